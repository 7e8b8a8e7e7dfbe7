#include "viewer/packet.hpp"

#include <cmath>

namespace maniple::cli {

std::int32_t millimetres(float metres) {
  // A mesh may reach further than any body. Within this, differences of differences still fit.
  constexpr double kFurthest = 2e8;
  return static_cast<std::int32_t>(std::lrint(std::fmin(std::fmax(metres * 1000.0, -kFurthest), kFurthest)));
}

void append_point(Numbers& numbers, Vec3 point) {
  for (const float part : {point.x, point.y, point.z}) numbers.push_back(millimetres(part));
}

void Packet::append(std::span<const std::int32_t> numbers) {
  append_number(static_cast<std::int32_t>(numbers.size()));
  for (const std::int32_t number : numbers) append_number(number);
}

void Packet::append_number(std::int32_t number) {
  std::uint32_t bits = (static_cast<std::uint32_t>(number) << 1U) ^ static_cast<std::uint32_t>(number >> 31);
  for (; bits >= 0x80; bits >>= 7U) runs_ += static_cast<char>(bits | 0x80U);
  runs_ += static_cast<char>(bits);
}

std::string Packet::bytes() const { return json_text(header_) + '\n' + runs_; }

}  // namespace maniple::cli
