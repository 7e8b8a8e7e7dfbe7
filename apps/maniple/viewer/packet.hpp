// What the page reads: a line of JSON, then runs of whole numbers. viewer/src/wire/ is the other end.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "io/json.hpp"

namespace maniple::cli {

using Numbers = std::vector<std::int32_t>;

std::int32_t millimetres(float metres);
void append_point(Numbers& numbers, Vec3 point);

class Packet {
 public:
  /// Adds a member to the JSON header.
  void set(const std::string& key, Json value) { header_[key] = std::move(value); }
  /// Adds a run: its length and its numbers, each a zigzag varint.
  void append(std::span<const std::int32_t> numbers);
  std::string bytes() const;

 private:
  void append_number(std::int32_t number);

  Json header_ = Json::object();
  std::string runs_;
};

}  // namespace maniple::cli
