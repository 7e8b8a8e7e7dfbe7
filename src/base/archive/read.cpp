#include "base/archive/read.hpp"

#include <algorithm>
#include <span>

namespace maniple::archive {

Reader::Reader(std::string_view bytes, StoredNames stored_names)
    : cursor_(bytes), schema_(take_schema(cursor_)), stored_names_(stored_names), matches_(schema_.size()) {
  if (cursor_.failed()) {
    failure_path_.emplace_back("schema");
    return;
  }
  for (const Type& type : schema_) {
    std::size_t min = type.form == Form::float32 ? sizeof(float) : 0;
    // Capped, since the sum for nested records could overflow.
    for (const Field& field : type.fields) min = std::min(min + min_bytes_[field.type], bytes.size());
    min_bytes_.push_back(std::max<std::size_t>(min, 1));
  }
}

void Reader::read_fields(std::size_t type, Names names, const ReadMember* readers, void* const* members) {
  const std::span<const std::size_t> targets = match(type, names).members;
  const std::span<const Field> fields = schema_[type].fields;
  std::size_t next = 0;
  for (; next < fields.size() && !cursor_.failed(); ++next) {
    if (const std::size_t member = targets[next]; member == kNoMember) {
      skip(fields[next].type);
    } else {
      readers[member](*this, fields[next].type, members[member]);
    }
  }
  if (cursor_.failed() && next > 0) failure_path_.push_back(fields[next - 1].name);
}

std::uint64_t Reader::read_integer(Form form, std::int64_t min, std::uint64_t max) {
  if (form == Form::natural) {
    if (const std::uint64_t value = cursor_.natural(); value <= max) return value;
  } else if (form == Form::integer) {
    const std::int64_t value = cursor_.integer();
    if (value >= min && std::cmp_less_equal(value, max)) return static_cast<std::uint64_t>(value);
  } else {
    fail_for_form();
  }
  cursor_.fail("is out of range");
  return 0;
}

double Reader::read_converted_real(Form form, Form wanted) {
  if (form == Form::natural) return static_cast<double>(cursor_.natural());
  if (form == Form::integer) return static_cast<double>(cursor_.integer());
  if (form == Form::float32 && wanted == Form::float64) return cursor_.fixed<float>();
  fail_for_form();
  return 0;
}

std::size_t Reader::count_of(std::size_t element_type) {
  const std::size_t count = cursor_.count();
  if (count <= cursor_.left() / min_bytes_[element_type]) return count;
  cursor_.fail("runs past the end");
  return 0;
}

const Reader::Match& Reader::add_match(std::size_t type, Names names) {
  const std::vector<Field>& fields = schema_[type].fields;
  Match& found = matches_[type].emplace_back();
  found.names = names.members;
  found.members.assign(fields.size(), kNoMember);
  const StoredNames rows = rows_of(stored_names_, names.record);
  for (std::size_t member = 0; !names.members.empty(); ++member) {
    const auto field =
        std::ranges::find(fields, stored_name(rows, names.record, take_name(names.members)), &Field::name);
    if (field != fields.end()) found.members[field - fields.begin()] = member;
  }
  found.loses_fields = std::ranges::count(found.members, kNoMember) > 0;
  return found;
}

bool Reader::takes_lost_field(std::size_t type, Names former, Names present) {
  // `present` has been matched already, so looking it up second leaves `taken` in place.
  const std::vector<std::size_t>& taken = match(type, former).members;
  const std::vector<std::size_t>& kept = match(type, present).members;
  for (std::size_t field = 0; field < kept.size(); ++field) {
    if (kept[field] == kNoMember && taken[field] != kNoMember) return true;
  }
  return false;
}

void Reader::skip(std::size_t type) {
  if (cursor_.failed()) return;
  const Type& skipped = schema_[type];
  switch (skipped.form) {
    case Form::natural:
    case Form::integer: cursor_.natural(); break;
    case Form::float32: cursor_.fixed<float>(); break;
    case Form::float64: cursor_.fixed<double>(); break;
    case Form::text: cursor_.text(); break;
    case Form::list:
      for (std::size_t left = count_of(skipped.element); left > 0; --left) skip(skipped.element);
      break;
    case Form::record:
      for (const Field& field : skipped.fields) skip(field.type);
      break;
  }
}

void Reader::fail_for_form() { cursor_.fail("is of a type that this release cannot take it from"); }

Status Reader::finish() const {
  if (!cursor_.failed()) {
    if (cursor_.left() == 0) return Done{};
    return Error{ErrorCode::bad_file, "it has bytes after its last value"};
  }
  std::string path;
  for (const std::string_view name : failure_path_)
    path.insert(0, std::string(name) + (path.empty() ? "" : "."));
  return Error{ErrorCode::bad_file,
               (path.empty() ? "its content" : "its " + path) + " " + std::string(cursor_.failure())};
}

}  // namespace maniple::archive
