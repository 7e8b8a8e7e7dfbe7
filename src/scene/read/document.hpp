// A TOML file as a plain tree with line numbers. It keeps the parser's large header to one source file.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scene/diagnostics.hpp"

namespace maniple::scene {

struct Node {
  enum class Type : std::uint8_t { text, integer, decimal, boolean, list, table, other };

  Type type = Type::other;
  int line = 0;
  std::string key;           ///< Empty in a list.
  std::string text;          ///< For `boolean` and `other`, what to call it in a message.
  double number = 0;         ///< integer, decimal
  std::int64_t integer = 0;  ///< Exact, where `number` may not be.
  std::vector<Node> items;   ///< list, table
};

/// The root table of a file's bytes. Bad syntax is a mistake; where that is confined to its lines, the rest
/// is still given.
std::optional<Node> read_document(std::string_view bytes, Diagnostics& diagnostics);

}  // namespace maniple::scene
