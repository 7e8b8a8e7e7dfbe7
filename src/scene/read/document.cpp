#include "scene/read/document.hpp"

#include <toml++/toml.h>

#include <utility>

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

}  // namespace

std::optional<Node> parse_document(std::string_view text, Mistakes& mistakes) {
  toml::table table;
  try {
    table = toml::parse(text);
  } catch (const toml::parse_error& error) {
    const int line = line_of(error.source());
    mistakes.add(line, explain_syntax(error.description(), text, line));
    return std::nullopt;
  }
  Node root;
  std::vector<std::pair<const toml::node*, Node*>> pending = {{&table, &root}};
  while (!pending.empty()) {
    const auto [source, node] = pending.back();
    pending.pop_back();
    convert(*source, *node, pending);
  }
  return root;
}

}  // namespace maniple::scene
