// Reads what `write` wrote, possibly for other versions of the same structs. Fields are matched by name: a
// removed field is skipped, and a new field keeps its default. A number may be read into any type that is
// wide enough. A migration carries removed fields into the present struct.
#pragma once

#include <array>
#include <cstddef>
#include <limits>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/archive/schema.hpp"
#include "maniple/result.hpp"

namespace maniple::archive {

/// Functions `void(const Former&, Present&)`, where `Former` lists under `MANIPLE_FIELDS` fields that
/// `Present` once had. If a record of the file has a field that `Present` lacks and `Former` names, the
/// record is also read as a `Former`, and the function is called once. Inner records are migrated first, and
/// several functions for one struct run in this order. The values come from a file, so a function must not
/// trust them.
///
/// The list is an argument, and not a trait of `Present`, so that sources which read the same struct with and
/// without it do not break the one-definition rule.
template <auto... Functions>
struct Migrations {};

class Reader {
 public:
  /// `bytes` must outlive it.
  explicit Reader(std::string_view bytes, StoredNames stored_names = {});

  template <class Set = Migrations<>, class T>
  Status read_whole(T& value) {
    if (!cursor_.failed()) read<Set>(schema_.size() - 1, value);
    return finish();
  }

 private:
  static constexpr std::size_t kNoMember = std::numeric_limits<std::size_t>::max();

  /// A struct's name, and its members as `MANIPLE_FIELDS` lists them.
  struct Names {
    std::string_view record;
    std::string_view members;
  };

  /// Maps each field of a stored record to a member. Computed once for each type, not for each value.
  struct Match {
    std::string_view names;
    std::vector<std::size_t> members;
    bool loses_fields = false;
  };

  /// Members are read through these, so that the loop over a record's fields is compiled only once.
  using ReadMember = void (*)(Reader& reader, std::size_t type, void* member);

  struct NameFinder {
    std::string_view found;

    template <class... Members>
    void members(std::string_view names, const Members&... /*members*/) {
      found = names;
    }
  };

  template <class Set>
  struct Record {
    Reader& reader;
    std::size_t type;
    std::string_view name;

    template <class... Members>
    void members(std::string_view names, Members&... members) {
      reader.read_members<Set>(type, {name, names}, members...);
    }
  };

  template <class Set, class T>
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
      read_list<Set>(schema_[type].element, value);
    } else {
      read_record(Set{}, type, value);
    }
  }

  template <auto... Functions, class T>
  void read_record(Migrations<Functions...> /*set*/, std::size_t type, T& value) {
    using Set = Migrations<Functions...>;
    [[maybe_unused]] const Cursor start = cursor_;
    Record<Set> record{*this, type, record_name(&value)};
    visit_fields(record, value);
    (migrate<Set>(Functions, start, type, value), ...);
  }

  /// Reads the record that began at `start` a second time, which leaves the cursor where it was.
  template <class Set, class Former, class Present, class T>
  void migrate(void (*function)(const Former&, Present&), const Cursor& start, std::size_t type, T& value) {
    if constexpr (std::is_same_v<Present, T>) {
      if (cursor_.failed() || !match(type, names_of(value)).loses_fields) return;
      Former former{};
      if (!takes_lost_field(type, names_of(former), names_of(value))) return;
      cursor_ = start;
      read<Set>(type, former);
      if (!cursor_.failed()) function(former, value);
    }
  }

  template <class T>
  static Names names_of(T& value) {
    NameFinder finder;
    visit_fields(finder, value);
    return {record_name(&value), finder.found};
  }

  template <class T>
  void read_number(Form form, T& value) {
    if constexpr (std::is_enum_v<T>) {
      std::underlying_type_t<T> number{};
      read_number(form, number);
      value = static_cast<T>(number);
    } else if constexpr (std::is_floating_point_v<T>) {
      value =
          form == form_of<T>() ? cursor_.fixed<T>() : static_cast<T>(read_converted_real(form, form_of<T>()));
    } else {
      value =
          static_cast<T>(read_integer(form, std::numeric_limits<T>::min(), std::numeric_limits<T>::max()));
    }
  }

  template <class Set, class List>
  void read_list(std::size_t element_type, List& list) {
    const std::size_t count = count_of(element_type);
    if constexpr (requires { list.resize(count); }) {
      list.clear();
      list.resize(count);
    }
    std::size_t done = 0;
    for (; done < count && done < list.size() && !cursor_.failed(); ++done)
      read<Set>(element_type, list[done]);
    for (; done < count && !cursor_.failed(); ++done) skip(element_type);
  }

  template <class Set, class... Members>
  void read_members(std::size_t type, Names names, Members&... members) {
    static constexpr std::array<ReadMember, sizeof...(Members)> kReaders = {&read_member<Set, Members>...};
    const std::array<void*, sizeof...(Members)> addresses = {&members...};
    read_fields(type, names, kReaders.data(), addresses.data());
  }

  template <class Set, class Member>
  static void read_member(Reader& reader, std::size_t type, void* member) {
    reader.read<Set>(type, *static_cast<Member*>(member));
  }

  /// Valid until the next call for the same type, which cannot come while the record's own fields are read.
  const Match& match(std::size_t type, Names names) {
    for (const Match& known : matches_[type]) {
      if (known.names.data() == names.members.data()) return known;
    }
    return add_match(type, names);
  }

  void read_fields(std::size_t type, Names names, const ReadMember* readers, void* const* members);
  /// Reads an integer within a range. A negative value is returned in two's complement.
  std::uint64_t read_integer(Form form, std::int64_t min, std::uint64_t max);
  double read_converted_real(Form form, Form wanted);
  std::size_t count_of(std::size_t element_type);
  const Match& add_match(std::size_t type, Names names);
  bool takes_lost_field(std::size_t type, Names former, Names present);
  void skip(std::size_t type);
  void fail_for_form();
  Status finish() const;

  Cursor cursor_;
  Schema schema_;
  StoredNames stored_names_;
  std::vector<std::vector<Match>> matches_;     ///< By type, one for each struct that it is read into.
  std::vector<std::size_t> min_bytes_;          ///< By type, the fewest bytes that a value takes.
  std::vector<std::string_view> failure_path_;  ///< The fields that led to a failure, innermost first.
};

/// On failure, the error's message is a clause that names the faulty value.
template <class T, class Set = Migrations<>>
Result<T> read(std::string_view bytes, StoredNames stored_names = {}) {
  T value{};
  if (const Status status = Reader(bytes, stored_names).read_whole<Set>(value); !status)
    return status.error();
  return value;
}

}  // namespace maniple::archive
