// Serialises plain data under `MANIPLE_FIELDS`: the schema, and then the values in the schema's order.
#pragma once

#include <array>
#include <cstring>
#include <string>
#include <string_view>

#include "base/archive/schema.hpp"

namespace maniple::archive {

/// Numbers are gathered in a buffer, since to append each to the string costs several times as much.
class Writer {
 public:
  explicit Writer(std::string& bytes) : bytes_(&bytes) {}

  template <class T>
  void write(const T& value) {
    put(value);
    flush();
  }

  template <class... Members>
  void members(std::string_view /*names*/, const Members&... members) {
    (put(members), ...);
  }

 private:
  template <class T>
  void put(const T& value) {
    constexpr Form kForm = form_of<T>();
    if constexpr (kForm == Form::natural) {
      put_natural(static_cast<std::uint64_t>(value));
    } else if constexpr (kForm == Form::integer) {
      put_natural(zigzag(static_cast<std::int64_t>(value)));
    } else if constexpr (kForm == Form::text) {
      flush();
      put_text(*bytes_, value);
    } else if constexpr (kForm == Form::list) {
      put_natural(value.size());
      for (const auto& element : value) put(element);
    } else if constexpr (kForm == Form::record) {
      visit_fields(*this, value);
    } else {
      advance_to(static_cast<char*>(std::memcpy(&buffer_[used_], &value, sizeof value)) + sizeof value);
    }
  }

  void put_natural(std::uint64_t value) { advance_to(encode_varint(&buffer_[used_], value)); }

  /// Leaves room for another number.
  void advance_to(const char* end) {
    used_ = static_cast<std::size_t>(end - buffer_.data());
    if (used_ > buffer_.size() - kLongestVarint) flush();
  }

  void flush() {
    bytes_->append(buffer_.data(), used_);
    used_ = 0;
  }

  std::string* bytes_;
  std::array<char, 2048> buffer_ = {};
  std::size_t used_ = 0;
};

/// Equal values give equal bytes.
template <class T>
std::string write(const T& value, StoredNames stored_names = {}) {
  Schema schema;
  describe(schema, value, stored_names);
  std::string bytes;
  put_schema(bytes, schema);
  Writer(bytes).write(value);
  return bytes;
}

}  // namespace maniple::archive
