#include "scene/write/toml.hpp"

#include <fmt/core.h>

#include <charconv>

namespace maniple::scene {

std::string to_toml(double value) {
  const std::string text = fmt::format("{}", value);
  // As a whole number it would lose its sign.
  return text == "-0" ? "-0.0" : text;
}

// The reader rounds to a double and then to a float, which takes a very few short spellings to a neighbour.
std::string to_toml(float value) {
  const std::string shortest = fmt::format("{}", value);
  double wide = 0;
  std::from_chars(shortest.data(), shortest.data() + shortest.size(), wide);
  return to_toml(static_cast<float>(wide) == value ? wide : static_cast<double>(value));
}

std::string to_toml(int value) { return std::to_string(value); }
std::string to_toml(std::uint64_t value) { return std::to_string(value); }

std::string to_toml(Vec3 point) {
  return fmt::format("[{}, {}, {}]", to_toml(point.x), to_toml(point.y), to_toml(point.z));
}

std::string to_toml(Controls axes) {
  std::vector<std::string> words;
  if (axes.movement) words.emplace_back(name(Axis::movement));
  if (axes.look) words.emplace_back(name(Axis::look));
  return to_toml(words);
}

std::string to_toml(std::uint32_t value) { return std::to_string(value); }

std::string to_toml(const Box& box) {
  const std::string blocks = box.blocks == Blocks::both ? "" : ", blocks = " + to_toml(box.blocks);
  return fmt::format("{{ min = {}, max = {}{} }}", to_toml(box.min), to_toml(box.max), blocks);
}

std::string to_toml(const SlotDef& slot) {
  return fmt::format("{{ forward = {}, right = {}, heading = {}, duty = {}{} }}", to_toml(slot.forward),
                     to_toml(slot.right), to_toml(slot.heading), to_toml(slot.duty),
                     slot.required ? "" : ", required = false");
}

std::string to_toml(const PatrolPoint& point) {
  std::string more;
  if (point.pause != 0) more += ", pause = " + to_toml(point.pause);
  if (point.facing != Vec3{}) more += ", facing = " + to_toml(point.facing);
  return more.empty() ? to_toml(point.at) : fmt::format("{{ at = {}{} }}", to_toml(point.at), more);
}

std::string to_toml(std::string_view text) {
  std::string result = "\"";
  for (const char letter : text) {
    const auto code = static_cast<unsigned char>(letter);
    if (letter == '"' || letter == '\\') result += '\\';
    result += code < ' ' || code == 0x7F ? fmt::format("\\u{:04X}", code) : std::string(1, letter);
  }
  return result + '"';
}

void Writer::heading(std::string_view title) { text_ += fmt::format("\n{}\n", title); }
void Writer::line(std::string_view key, std::string_view value) {
  text_ += fmt::format("{} = {}\n", key, value);
}

}  // namespace maniple::scene
