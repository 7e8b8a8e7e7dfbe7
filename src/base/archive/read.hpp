// Reads what `write` wrote, perhaps for other versions of the same structs. Fields are matched by name: one
// that the struct has lost is skipped, and one that it has gained keeps its default. A number may go into any
// type that is wide enough.
#pragma once

#include <cstddef>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/archive/schema.hpp"
#include "maniple/result.hpp"

namespace maniple::archive {

class Reader {
 public:
  /// `bytes` must outlive it.
  explicit Reader(std::string_view bytes);

  template <class T>
  Status read_whole(T& value) {
    if (!cursor_.failed()) read(schema_.size() - 1, value);
    return finish();
  }

 private:
  static constexpr std::size_t kNoMember = std::numeric_limits<std::size_t>::max();

  /// Which member each field of a record goes into. It is worked out once, not for each value.
  struct Match {
    std::string_view names;
    std::vector<std::size_t> members;
  };

  struct Record {
    Reader& reader;
    std::size_t type;

    template <class... Members>
    void members(std::string_view names, Members&... members) {
      reader.read_members(type, names, members...);
    }
  };

  template <class T>
  void read(std::size_t type, T& value) {
    constexpr Form kForm = form_of<T>();
    const Form form = schema_[type].form;
    if constexpr (kIsDerived<T>) {
      skip(type);
    } else if constexpr (kForm < Form::text) {
      read_number(form, value);
    } else if (form != kForm) {
      fail_for_form();
    } else if constexpr (kForm == Form::text) {
      value = cursor_.text();
    } else if constexpr (kForm == Form::list) {
      read_list(schema_[type].element, value);
    } else {
      Record record{*this, type};
      visit_fields(record, value);
    }
  }

  template <class T>
  void read_number(Form form, T& value) {
    if constexpr (std::is_enum_v<T>) {
      std::underlying_type_t<T> number{};
      read_number(form, number);
      value = static_cast<T>(number);
    } else if constexpr (std::is_floating_point_v<T>) {
      value = form == form_of<T>() ? cursor_.fixed<T>() : static_cast<T>(other_real(form, form_of<T>()));
    } else {
      value = static_cast<T>(whole(form, std::numeric_limits<T>::min(), std::numeric_limits<T>::max()));
    }
  }

  template <class List>
  void read_list(std::size_t element_type, List& list) {
    const std::size_t count = count_of(element_type);
    if constexpr (requires { list.resize(count); }) {
      list.clear();
      list.resize(count);
    }
    std::size_t done = 0;
    for (; done < count && done < list.size() && !cursor_.failed(); ++done) read(element_type, list[done]);
    for (; done < count && !cursor_.failed(); ++done) skip(element_type);
  }

  template <class... Members>
  void read_members(std::size_t type, std::string_view names, Members&... members) {
    if (matches_[type].names.data() != names.data()) match(type, names);
    const std::span<const std::size_t> targets = matches_[type].members;
    const std::span<const Field> fields = schema_[type].fields;
    // One pass over the members takes all the fields, unless some have been lost or their order has changed.
    std::size_t next = 0;
    const auto goes_on = [&] { return next < fields.size() && !cursor_.failed(); };
    while (goes_on()) {
      if (targets[next] == kNoMember) skip(fields[next++].type);
      std::size_t member = 0;
      ((goes_on() && targets[next] == member++ ? read(fields[next++].type, members) : void()), ...);
    }
    if (cursor_.failed() && next > 0) trail_.push_back(fields[next - 1].name);
  }

  /// In two's complement, if it is negative.
  std::uint64_t whole(Form form, std::int64_t least, std::uint64_t most);
  double other_real(Form form, Form wanted);
  std::size_t count_of(std::size_t element_type);
  void match(std::size_t type, std::string_view names);
  void skip(std::size_t type);
  void fail_for_form();
  Status finish() const;

  Cursor cursor_;
  Schema schema_;
  std::vector<Match> matches_;            ///< By type.
  std::vector<std::size_t> least_bytes_;  ///< That a value takes, by type.
  std::vector<std::string_view> trail_;   ///< The fields that led to a failure, innermost first.
};

/// An error's message is a clause that names the value at fault.
template <class T>
Result<T> read(std::string_view bytes) {
  T value{};
  if (const Status whole = Reader(bytes).read_whole(value); !whole) return whole.error();
  return value;
}

}  // namespace maniple::archive
