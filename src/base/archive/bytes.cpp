#include "base/archive/bytes.hpp"

#include <array>

namespace maniple::archive {

void put_varint(std::string& bytes, std::uint64_t value) {
  std::array<char, kLongestVarint> encoded = {};
  bytes.append(encoded.data(), encode_varint(encoded.data(), value));
}

}  // namespace maniple::archive
