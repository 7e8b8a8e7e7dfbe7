// The kinds of flag that several commands take.
#pragma once

#include <fmt/format.h>
#include <CLI/CLI.hpp>
#include <charconv>
#include <string>

#include "io/enum_names.hpp"
#include "io/examples.hpp"

namespace maniple::cli {

// CLI11's own conversions let "nan" through a range, wrap "-1" round and read "010" as octal.
template <class Number>
Number to_number(const std::string& flag, const std::string& text, Number low, Number high) {
  Number value{};
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc() || stop != end || !(value >= low && value <= high)) {
    throw CLI::ValidationError(fmt::format("{} must be a {}number from {} to {}, not \"{}\"", flag,
                                           std::is_integral_v<Number> ? "whole " : "", low, high, text));
  }
  return value;
}

template <class Enum>
Enum to_word(const std::string& flag, const std::string& text) {
  if (const std::optional<Enum> value = parse_enum<Enum>(CLI::detail::to_lower(text))) return *value;
  throw CLI::ValidationError(
      fmt::format("{} cannot be \"{}\"; use {}", flag, text, fmt::join(enum_names<Enum>(), ", ")));
}

template <class Number, class Target>
CLI::Option* add_number(CLI::App& command, const std::string& flag, Target& target, Number low, Number high,
                        const std::string& help) {
  const CLI::callback_t store = [&target, flag, low, high](const CLI::results_t& given) {
    target = to_number(flag, given.front(), low, high);
    return true;
  };
  return command.add_option(flag, store, help);
}

CLI::Option* add_metres(CLI::App& command, const std::string& flag, float& metres, float low, float high,
                        const std::string& help);
CLI::Option* add_file(CLI::App& command, const std::string& flag, std::string& path, const std::string& help);
void add_threads(CLI::App& command, int& threads);

/// A required argument that names a file or an example. `paths` gets the example's file in place of its name.
template <class Paths>
void add_input(CLI::App& command, const std::string& name, Paths& paths, const Examples& examples,
               const std::string& help) {
  command.add_option(name, paths, help)
      ->type_name("FILE")
      ->required()
      ->transform([&examples](const std::string& given) { return examples.file_for(given); });
}

}  // namespace maniple::cli
