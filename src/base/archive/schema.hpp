// A file's schema: the names and forms of its values, given once for each type.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/archive/bytes.hpp"
#include "base/fields.hpp"

namespace maniple::archive {

/// Files store these values. An integer's width is not part of its form, so the width may change.
enum class Form : std::uint8_t { natural, integer, float32, float64, text, list, record };

struct Field {
  std::string_view name;
  std::size_t type = 0;

  friend bool operator==(const Field&, const Field&) = default;
};

struct Type {
  Form form = Form::natural;
  std::size_t element = 0;    ///< Of a list.
  std::vector<Field> fields;  ///< Of a record; at least one.

  friend bool operator==(const Type&, const Type&) = default;
};

/// A type refers only to earlier types. The last type is the root.
using Schema = std::vector<Type>;

void put_schema(std::string& bytes, const Schema& schema);
/// The names are views of the cursor's bytes. The result is meaningless if the cursor has failed.
Schema take_schema(Cursor& cursor);

/// Removes and returns the first name of a comma-separated list from `MANIPLE_FIELDS`.
std::string_view take_name(std::string_view& names);

/// A member that has been renamed, and the old name that files still use.
struct StoredName {
  std::string_view record;
  std::string_view member;
  std::string_view stored;
};
using StoredNames = std::span<const StoredName>;

/// The part of the table from a record's first row to its last, in which to look up its members.
StoredNames rows_of(StoredNames table, std::string_view record);
std::string_view stored_name(StoredNames table, std::string_view record, std::string_view member);

template <class T>
inline constexpr bool kIsDerived = false;
template <class T>
inline constexpr bool kIsDerived<Derived<T>> = true;

template <class T>
constexpr Form form_of() {
  if constexpr (std::is_enum_v<T>) {
    return form_of<std::underlying_type_t<T>>();
  } else if constexpr (std::is_integral_v<T>) {
    return std::is_signed_v<T> ? Form::integer : Form::natural;
  } else if constexpr (std::is_floating_point_v<T>) {
    return std::is_same_v<T, float> ? Form::float32 : Form::float64;
  } else if constexpr (std::is_same_v<T, std::string>) {
    return Form::text;
  } else {
    return requires(T list) { list.begin(); } ? Form::list : Form::record;
  }
}

/// Returns the index of a type in the schema, and adds the type if it is new.
std::size_t intern_type(Schema& schema, const Type& type);

template <class T>
std::size_t describe(Schema& schema, const T& sample, StoredNames stored_names);

struct RecordDescriber {
  Schema& schema;
  std::vector<Field>& fields;
  std::string_view record;
  StoredNames stored_names;
  StoredNames own_rows = rows_of(stored_names, record);

  template <class... Members>
  void members(std::string_view names, const Members&... members) {
    (member(take_name(names), members), ...);
  }

  template <class Member>
  void member([[maybe_unused]] std::string_view name, [[maybe_unused]] const Member& sample) {
    if constexpr (!kIsDerived<Member>) add_field(name, describe(schema, sample, stored_names));
  }

  void add_field(std::string_view name, std::size_t type) const;
};

/// Adds a type and all the types in it to the schema, and returns its index.
template <class T>
std::size_t describe(Schema& schema, [[maybe_unused]] const T& sample,
                     [[maybe_unused]] StoredNames stored_names) {
  Type type{.form = form_of<T>()};
  if constexpr (form_of<T>() == Form::list) {
    type.element = describe(schema, typename T::value_type{}, stored_names);
  } else if constexpr (form_of<T>() == Form::record) {
    RecordDescriber describer{schema, type.fields, record_name(&sample), stored_names};
    visit_fields(describer, sample);
  }
  return intern_type(schema, type);
}

}  // namespace maniple::archive
