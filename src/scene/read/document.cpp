#include "scene/read/document.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <utility>

#include "scene/limits.hpp"
#include "scene/read/encoding.hpp"
#include "scene/read/size_limits.hpp"
#include "scene/read/syntax.hpp"

namespace maniple::scene {
namespace {

int line_of(const toml::source_region& region) { return static_cast<int>(region.begin.line); }

// Fills in all of `node` but the contents of its items, which join `pending`.
void convert(const toml::node& source, Node& node,
             std::vector<std::pair<const toml::node*, Node*>>& pending) {
  if (const auto* table = source.as_table()) {
    node.type = Node::Type::table;
    node.items.reserve(table->size());
    for (const auto& [key, value] : *table) {
      node.items.push_back({.line = line_of(key.source()), .key = std::string(key.str())});
      pending.emplace_back(&value, &node.items.back());
    }
  } else if (const auto* array = source.as_array()) {
    node.type = Node::Type::list;
    node.items.reserve(array->size());
    for (const toml::node& value : *array) {
      node.items.push_back({.line = line_of(value.source())});
      pending.emplace_back(&value, &node.items.back());
    }
  } else if (const auto* text = source.as_string()) {
    node.type = Node::Type::text;
    node.text = text->get();
  } else if (const auto* integer = source.as_integer()) {
    node.type = Node::Type::integer;
    node.integer = integer->get();
    node.number = static_cast<double>(node.integer);
  } else if (const auto* decimal = source.as_floating_point()) {
    node.type = Node::Type::decimal;
    node.number = decimal->get();
  } else if (const auto* boolean = source.as_boolean()) {
    node.type = Node::Type::boolean;
    node.text = boolean->get() ? "true" : "false";
  } else {
    node.text = "a date or a time of day";
  }
}

/// Reports each bad line and replaces it with a valid one, so that one run lists all of a scene's errors.
std::optional<toml::table> parse_with_recovery(std::string text, Diagnostics& diagnostics) {
  // Each try starts from the top.
  const std::size_t most_tries = std::min<std::size_t>(100, 1 + (kMostFileBytes / (text.size() + 1)));
  bool has_all_tables = true;
  for (std::size_t tries = 0; tries < most_tries; ++tries) {
    try {
      toml::table table = toml::parse(text);
      if (has_all_tables) return table;
      break;
    } catch (const toml::parse_error& error) {
      const int line = line_of(error.source());
      if (diagnostics.has(line)) break;
      diagnostics.add(line, explain_syntax(error.description(), text, line));
      diagnostics.close(line);
      const Patch patch = patch_line(error.description(), text, line);
      if (patch == Patch::none || !is_within_limits(text, diagnostics)) break;
      has_all_tables = has_all_tables && patch == Patch::value;
    }
  }
  return std::nullopt;
}

bool is_short_enough(const Node& node, Diagnostics& diagnostics) {
  const bool is_key = node.key.size() > kMostNameBytes;
  if (!is_key && node.text.size() <= kMostTextBytes) return true;
  diagnostics.add(node.line, fmt::format("a {} may have {} bytes at most; shorten this one",
                                         is_key ? "key" : "text", is_key ? kMostNameBytes : kMostTextBytes));
  return false;
}

}  // namespace

std::optional<Node> read_document(std::string_view bytes, Diagnostics& diagnostics) {
  std::optional<std::string> text = decode(bytes, diagnostics);
  if (!text || !is_within_limits(*text, diagnostics)) return std::nullopt;
  const std::optional<toml::table> table = parse_with_recovery(*std::move(text), diagnostics);
  if (!table) return std::nullopt;
  Node root;
  std::vector<std::pair<const toml::node*, Node*>> pending = {{&*table, &root}};
  while (!pending.empty()) {
    const auto [source, node] = pending.back();
    pending.pop_back();
    convert(*source, *node, pending);
    if (!is_short_enough(*node, diagnostics)) return std::nullopt;
  }
  return root;
}

}  // namespace maniple::scene
