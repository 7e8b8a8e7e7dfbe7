#include "base/archive/schema.hpp"

#include <algorithm>

namespace maniple::archive {
namespace {

/// The limit on nested types. Reading recurses, so a file must not control the depth of the stack.
constexpr int kMaxDepth = 32;

/// `depths` has an entry for each earlier type. This type's depth is appended.
Type take_type(Cursor& cursor, std::vector<int>& depths) {
  int depth = 0;
  const auto take_reference = [&]() -> std::size_t {
    const std::uint64_t index = cursor.natural();
    if (index >= depths.size()) {
      cursor.fail("refers to a type that it has not defined");
      return 0;
    }
    depth = std::max(depth, depths[index] + 1);
    return static_cast<std::size_t>(index);
  };

  Type type{.form = cursor.fixed<Form>()};
  if (type.form > Form::record) cursor.fail("has an unknown form of value");
  if (type.form == Form::list) type.element = take_reference();
  if (type.form == Form::record) {
    type.fields.resize(cursor.count());
    if (type.fields.empty()) cursor.fail("has a record without fields");
    for (Field& field : type.fields) field = {cursor.text(), take_reference()};
  }
  if (depth > kMaxDepth) cursor.fail("is nested too deeply");
  depths.push_back(depth);
  return type;
}

}  // namespace

void put_schema(std::string& bytes, const Schema& schema) {
  put_varint(bytes, schema.size());
  for (const Type& type : schema) {
    put_fixed(bytes, type.form);
    if (type.form == Form::list) put_varint(bytes, type.element);
    if (type.form == Form::record) put_varint(bytes, type.fields.size());
    for (const Field& field : type.fields) {
      put_text(bytes, field.name);
      put_varint(bytes, field.type);
    }
  }
}

Schema take_schema(Cursor& cursor) {
  const std::size_t count = cursor.count();
  if (count == 0) cursor.fail("is empty");
  Schema schema;
  std::vector<int> depths;
  while (schema.size() < count && !cursor.failed()) schema.push_back(take_type(cursor, depths));
  return schema;
}

std::string_view take_name(std::string_view& names) {
  const std::string_view name = names.substr(0, names.find_first_of(", "));
  names.remove_prefix(std::min(names.find_first_not_of(", ", name.size()), names.size()));
  return name;
}

StoredNames rows_of(StoredNames table, std::string_view record) {
  while (!table.empty() && table.front().record != record) table = table.subspan(1);
  while (!table.empty() && table.back().record != record) table = table.first(table.size() - 1);
  return table;
}

std::string_view stored_name(StoredNames table, std::string_view record, std::string_view member) {
  const auto row = std::ranges::find_if(
      table, [&](const StoredName& name) { return name.record == record && name.member == member; });
  return row != table.end() ? row->stored : member;
}

void RecordDescriber::add_field(std::string_view name, std::size_t type) const {
  fields.push_back({stored_name(own_rows, record, name), type});
}

std::size_t intern_type(Schema& schema, const Type& type) {
  const auto index = static_cast<std::size_t>(std::ranges::find(schema, type) - schema.begin());
  if (index == schema.size()) schema.push_back(type);
  return index;
}

}  // namespace maniple::archive
