// What the page reads: a line of JSON, then runs of whole numbers. viewer/src/wire/ is the other end.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "maniple/types.hpp"

namespace maniple::cli {

using Numbers = std::vector<std::int32_t>;

std::int32_t millimetres(float metres);
void append_point(Numbers& numbers, Vec3 point);

/// A JSON list of `spell(item)`.
template <class Range, class Spell>
std::string json_list(const Range& items, Spell spell) {
  std::string list = "[";
  for (const auto& item : items) {
    if (list.size() > 1) list += ',';
    list += spell(item);
  }
  return list + ']';
}

class Packet {
 public:
  /// Adds a member to the line. `json` must hold no line feed.
  void set(std::string_view key, std::string_view json);
  /// Adds a run: its length and its numbers, each a zigzag varint.
  void append(std::span<const std::int32_t> numbers);
  std::string bytes() const;

 private:
  void append_number(std::int32_t number);

  std::string members_;
  std::string runs_;
};

}  // namespace maniple::cli
