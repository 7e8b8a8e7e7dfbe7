// Serialises plain data under `MANIPLE_FIELDS`: the schema, and then the values in the schema's order.
#pragma once

#include <string>
#include <string_view>

#include "base/archive/schema.hpp"

namespace maniple::archive {

class Writer {
 public:
  explicit Writer(std::string& bytes) : bytes_(&bytes) {}

  template <class T>
  void write(const T& value) {
    constexpr Form kForm = form_of<T>();
    if constexpr (kForm == Form::natural) {
      put_varint(*bytes_, static_cast<std::uint64_t>(value));
    } else if constexpr (kForm == Form::integer) {
      put_integer(*bytes_, static_cast<std::int64_t>(value));
    } else if constexpr (kForm == Form::text) {
      put_text(*bytes_, value);
    } else if constexpr (kForm == Form::list) {
      put_varint(*bytes_, value.size());
      for (const auto& element : value) write(element);
    } else if constexpr (kForm == Form::record) {
      visit_fields(*this, value);
    } else {
      put_fixed(*bytes_, value);
    }
  }

  template <class... Members>
  void members(std::string_view /*names*/, const Members&... members) {
    (write(members), ...);
  }

 private:
  std::string* bytes_;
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
