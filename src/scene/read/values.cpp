// The half of Table that turns one node into one typed value.
#include <fmt/core.h>

#include <cmath>
#include <limits>

#include "scene/messages.hpp"
#include "scene/read/table.hpp"

namespace maniple::scene {
namespace {

bool is_number(const Node& node) {
  return node.type == Node::Type::integer || node.type == Node::Type::decimal;
}

bool is_whole(const Node& node) { return is_number(node) && node.number == std::floor(node.number); }

std::string describe(const Node& node) {
  switch (node.type) {
    case Node::Type::text: return "the text " + quote(node.text);
    case Node::Type::integer: return fmt::format("{}", node.integer);
    case Node::Type::decimal: return fmt::format("{}", node.number);
    case Node::Type::list: return fmt::format("a list of {}", node.items.size());
    case Node::Type::table: return "a table";
    case Node::Type::boolean:
    case Node::Type::other: break;
  }
  return node.text;
}

/// One value will do for a list of one.
std::span<const Node> entries_of(const Node& node) {
  return node.type == Node::Type::list ? node.items : std::span(&node, 1);
}

}  // namespace

bool Table::wrong(const Node& node, std::string_view key, std::string_view wanted) {
  diagnostics_->add(node.line, fmt::format("{} must be {}, not {}", key, wanted, describe(node)));
  return false;
}

bool Table::convert(const Node& node, std::string_view key, bool& value) {
  if (node.type != Node::Type::boolean) return wrong(node, key, "true or false");
  value = node.text == "true";
  return true;
}

bool Table::convert(const Node& node, std::string_view key, double& value) {
  if (!is_number(node)) return wrong(node, key, "a number");
  if (!std::isfinite(node.number)) return wrong(node, key, "a finite number");
  value = node.number;
  return true;
}

bool Table::convert(const Node& node, std::string_view key, float& value) {
  double wide = 0;
  if (!convert(node, key, wide)) return false;
  if (std::abs(wide) > std::numeric_limits<float>::max()) return wrong(node, key, "a smaller number");
  value = static_cast<float>(wide);
  return true;
}

bool Table::convert(const Node& node, std::string_view key, int& value) {
  if (!is_whole(node)) return wrong(node, key, "a whole number");
  if (std::abs(node.number) > std::numeric_limits<int>::max()) return wrong(node, key, "a smaller number");
  value = static_cast<int>(node.number);
  return true;
}

bool Table::convert(const Node& node, std::string_view key, std::uint32_t& value) {
  std::uint64_t wide = 0;
  if (!convert(node, key, wide)) return false;
  if (wide > std::numeric_limits<std::uint32_t>::max()) return wrong(node, key, "a smaller number");
  value = static_cast<std::uint32_t>(wide);
  return true;
}

bool Table::convert(const Node& node, std::string_view key, std::uint64_t& value) {
  // Beyond this a decimal is no longer the whole number that was written.
  constexpr double kLargestExact = 0x1p53;
  const bool is_integer = node.type == Node::Type::integer;
  if (!is_whole(node) || node.number < 0 || (!is_integer && node.number > kLargestExact)) {
    return wrong(node, key, "a whole number, 0 or more");
  }
  value = is_integer ? static_cast<std::uint64_t>(node.integer) : static_cast<std::uint64_t>(node.number);
  return true;
}

bool Table::convert(const Node& node, std::string_view key, Vec3& value) {
  if (node.type != Node::Type::list || node.items.size() != 3) {
    return wrong(node, key, "three numbers, [x, y, z] with y up");
  }
  const std::string part = fmt::format("each part of {}", key);
  Vec3 point;
  if (!convert(node.items[0], part, point.x) || !convert(node.items[1], part, point.y) ||
      !convert(node.items[2], part, point.z)) {
    return false;
  }
  value = point;
  return true;
}

bool Table::convert(const Node& node, std::string_view key, std::string& value) {
  if (node.type != Node::Type::text) return wrong(node, key, "text in quotes");
  if (node.text.empty()) {
    diagnostics_->add(node.line, fmt::format("{} must not be empty", key));
    return false;
  }
  value = node.text;
  return true;
}

bool Table::convert(const Node& node, std::string_view key, std::vector<std::string>& value) {
  std::vector<std::string> texts;
  for (const Node& item : entries_of(node)) {
    if (!convert(item, fmt::format("each entry of {}", key), texts.emplace_back())) return false;
  }
  value = texts;
  return true;
}

bool Table::convert(const Node& node, std::string_view key, Controls& value) {
  Controls axes;
  for (const Node& item : entries_of(node)) {
    Axis axis = {};
    if (!convert(item, fmt::format("an entry of {}", key), axis)) return false;
    (axis == Axis::movement ? axes.movement : axes.look) = true;
  }
  value = axes;
  return true;
}

bool Table::convert(const Node& node, std::string_view key, std::vector<Pattern>& value) {
  std::vector<Pattern> patterns;
  for (const Node& item : entries_of(node)) {
    if (!convert(item, fmt::format("an entry of {}", key), patterns.emplace_back())) return false;
  }
  value = patterns;
  return true;
}

std::optional<std::size_t> Table::choose(const Node& node, std::string_view key,
                                         std::span<const std::string> words) {
  std::string given;
  if (!convert(node, key, given)) return std::nullopt;
  const std::string word = lower_case(given);
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words[i] == word) return i;
  }
  diagnostics_->add(node.line,
                    fmt::format("{} cannot be {}{}", key, quote(given), suggest_or_list(word, words)));
  return std::nullopt;
}

bool Table::convert(const Node& node, std::string_view key, std::vector<Vec3>& value) {
  if (node.type != Node::Type::list) return wrong(node, key, "a list of points");
  std::vector<Vec3> points;
  for (const Node& item : node.items) {
    if (!convert(item, fmt::format("an entry of {}", key), points.emplace_back())) return false;
  }
  value = points;
  return true;
}

}  // namespace maniple::scene
