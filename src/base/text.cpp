#include "base/text.hpp"

#include <array>
#include <charconv>
#include <cmath>

namespace maniple {

std::string text(float value) {
  std::array<char, 64> digits{};
  const bool ordinary = std::abs(value) < 1e9F && (std::abs(value) >= 1e-4F || value == 0);
  const auto format = ordinary ? std::chars_format::fixed : std::chars_format::scientific;
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value, format).ptr};
}

std::string text(Vec3 point) {
  return "[" + text(point.x) + ", " + text(point.y) + ", " + text(point.z) + "]";
}

}  // namespace maniple
