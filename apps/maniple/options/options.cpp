#include "options/options.hpp"

namespace maniple::cli {

CLI::Option* add_metres(CLI::App& command, const std::string& flag, float& metres, float low, float high,
                        const std::string& help) {
  return add_number(command, flag, metres, low, high, help)->type_name("METRES");
}

CLI::Option* add_file(CLI::App& command, const std::string& flag, std::string& path,
                      const std::string& help) {
  // CLI11 would take the "--json" of "--trace --json" for the file's name.
  const auto is_file_name = [](const std::string& text) {
    return text.empty() || text.starts_with('-') ? fmt::format("needs a file's name, not \"{}\"", text) : "";
  };
  return command.add_option(flag, path, help)->type_name("FILE")->check(is_file_name);
}

void add_threads(CLI::App& command, int& threads) {
  constexpr int kMostThreads = 256;
  add_number(command, "--threads", threads, 1, kMostThreads, "Threads to use; by default one for each core")
      ->type_name("N");
}

}  // namespace maniple::cli
