// The byte encoding of numbers and strings in a file: little-endian, with integers in LEB128.
#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

namespace maniple::archive {

static_assert(std::endian::native == std::endian::little,
              "fixed-size numbers are copied as they lie in memory");

template <class Number>
void put_fixed(std::string& bytes, Number value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

inline constexpr std::size_t kLongestVarint = 10;  // bytes

/// Returns the end of what it wrote.
inline char* encode_varint(char* to, std::uint64_t value) {
  for (; value >= 0x80; value >>= 7U) *to++ = static_cast<char>(value | 0x80U);
  *to++ = static_cast<char>(value);
  return to;
}

/// So that a small negative number is short too.
inline std::uint64_t zigzag(std::int64_t value) {
  const std::uint64_t doubled = static_cast<std::uint64_t>(value) << 1U;
  return value < 0 ? ~doubled : doubled;
}

void put_varint(std::string& bytes, std::uint64_t value);

inline void put_integer(std::string& bytes, std::int64_t value) { put_varint(bytes, zigzag(value)); }

inline void put_text(std::string& bytes, std::string_view text) {
  put_varint(bytes, text.size());
  bytes.append(text);
}

/// Reads values from the front of a byte string. After the first failure it is empty, and returns zeros.
class Cursor {
 public:
  explicit Cursor(std::string_view bytes) : rest_(bytes) {}

  template <class Number>
  Number fixed() {
    Number value{};
    if (rest_.size() < sizeof value) {
      fail("runs past the end");
      return value;
    }
    rest_.copy(reinterpret_cast<char*>(&value), sizeof value);
    rest_.remove_prefix(sizeof value);
    return value;
  }

  std::uint64_t natural() {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
      const std::uint64_t byte = fixed<std::uint8_t>();
      if (shift == 63 && byte > 1) break;
      value |= (byte & 0x7fU) << shift;
      if (byte < 0x80) return value;
    }
    fail("has more than 64 bits");
    return 0;
  }

  std::int64_t integer() {
    const std::uint64_t folded = natural();
    return static_cast<std::int64_t>(folded % 2 == 1 ? ~(folded >> 1U) : folded >> 1U);
  }

  /// Reads an element count. Every value takes at least a byte, so a count cannot exceed the bytes left.
  std::size_t count() {
    const std::uint64_t value = natural();
    if (value <= rest_.size()) return static_cast<std::size_t>(value);
    fail("runs past the end");
    return 0;
  }

  std::string_view text() {
    const std::size_t length = count();
    const std::string_view result = rest_.substr(0, length);
    rest_.remove_prefix(length);
    return result;
  }

  /// `why` is a literal, worded to follow the name of a value.
  void fail(std::string_view why) {
    if (!failed()) failure_ = why;
    rest_ = {};
  }

  bool failed() const { return !failure_.empty(); }
  std::string_view failure() const { return failure_; }
  std::size_t left() const { return rest_.size(); }

 private:
  std::string_view rest_;
  std::string_view failure_;
};

}  // namespace maniple::archive
