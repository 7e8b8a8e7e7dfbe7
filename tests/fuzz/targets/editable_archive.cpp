#include "fuzz/targets/editable_archive.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <sstream>
#include <tuple>

namespace maniple::fuzz {
namespace {

using archive::Form;

constexpr std::size_t kMostEdits = 6;
constexpr std::array kEdgeCaseReals = {"0",      "-1",  "1e-30", "1e-5",  "0.04",  "3",
                                       "-7",     "90",  "999",   "-9999", "31999", "-9e4",
                                       "999999", "3e9", "1e20",  "-3e38", "inf",   "nan"};
constexpr std::array kEdgeCaseIntegers = {
    "0",     "1",          "2",          "3",          "7",  "40",          "255",
    "65535", "2147483647", "2147483648", "4294967295", "-1", "-2147483648", "9223372036854775807"};

std::optional<std::string> encoded(Form form, const std::string& word) {
  std::string bytes;
  switch (form) {
    case Form::natural: archive::put_varint(bytes, std::strtoull(word.c_str(), nullptr, 10)); break;
    case Form::integer: archive::put_integer(bytes, std::strtoll(word.c_str(), nullptr, 10)); break;
    case Form::float32: archive::put_fixed(bytes, std::strtof(word.c_str(), nullptr)); break;
    case Form::float64: archive::put_fixed(bytes, std::strtod(word.c_str(), nullptr)); break;
    case Form::text: archive::put_text(bytes, word); break;
    default: return std::nullopt;
  }
  return bytes;
}

}  // namespace

std::vector<std::string> lines_of(std::string_view text) {
  std::vector<std::string> lines;
  std::istringstream stream{std::string(text)};
  for (std::string line; std::getline(stream, line);) {
    if (!line.empty() && line.front() != '#') lines.push_back(line);
  }
  return lines;
}

std::string joined(std::span<const std::string> lines) {
  std::string text;
  for (const std::string& line : lines) text += line + '\n';
  return text;
}

EditableArchive::EditableArchive(std::string archive) : bytes_(std::move(archive)) {
  archive::Cursor cursor(bytes_);
  schema_ = archive::take_schema(cursor);
  names_by_type_.resize(schema_.size());
  for (const archive::Field& field : schema_.back().fields)
    index(cursor, field.type, std::string(field.name));
  require(!cursor.failed() && cursor.left() == 0, "the archive to edit is whole");
}

void EditableArchive::index(archive::Cursor& cursor, std::size_t type, const std::string& name) {
  const auto place = [&] { return bytes_.size() - cursor.left(); };
  const archive::Type& layout = schema_[type];
  Value value{.type = type, .from = place()};
  if (layout.form <= Form::integer) cursor.natural();
  if (layout.form == Form::float32) cursor.fixed<float>();
  if (layout.form == Form::float64) cursor.fixed<double>();
  if (layout.form == Form::text) cursor.text();
  if (layout.form == Form::list) value.count = cursor.count();
  value.first = value.last = place();
  for (std::size_t element = 0; element < value.count; ++element) {
    value.last = place();
    index(cursor, layout.element, name + "[]");
  }
  for (const archive::Field& field : layout.fields) {
    const std::string owner = name.substr(0, name.find('['));
    index(cursor, field.type, owner + "." + std::string(field.name));
  }
  value.to = place();
  std::vector<Value>& same_named = values_[name];
  if (same_named.empty()) {
    names_.push_back(name);
    names_by_type_[type].push_back(name);
  }
  same_named.push_back(value);
}

const EditableArchive::Value* EditableArchive::find(const std::string& name, std::size_t number) const {
  const auto found = values_.find(name);
  return found != values_.end() && number < found->second.size() ? &found->second[number] : nullptr;
}

std::string EditableArchive::blank(std::size_t type) const {
  std::string bytes;
  for (const archive::Field& field : schema_[type].fields) bytes += blank(field.type);
  return bytes.empty() ? encoded(schema_[type].form, "").value_or(std::string(1, '\0')) : bytes;
}

std::optional<std::string> EditableArchive::resized(const Value& list, std::string_view verb) const {
  if (schema_[list.type].form != Form::list) return std::nullopt;
  std::string bytes;
  if (verb == "repeat") {
    archive::put_varint(bytes, list.count + 1);
    return bytes + between(list.first, list.to) +
           (list.count > 0 ? between(list.last, list.to) : blank(schema_[list.type].element));
  }
  if (list.count == 0) return std::nullopt;
  if (verb == "clear") return blank(list.type);
  archive::put_varint(bytes, list.count - 1);
  return verb == "drop" ? std::optional(bytes + between(list.first, list.last)) : std::nullopt;
}

std::optional<EditableArchive::Splice> EditableArchive::splice_for(const std::string& edit) const {
  std::string name;
  std::string verb;
  std::string word;
  std::size_t number = 0;
  std::size_t other_number = 0;
  std::istringstream(edit) >> name >> number >> verb >> word >> other_number;
  if (name == "bytes" && number < bytes_.size())
    return Splice{number, number + 1, {static_cast<char>(std::strtol(word.c_str(), nullptr, 10))}};
  const Value* value = find(name, number);
  if (value == nullptr) return std::nullopt;
  std::optional<std::string> bytes = resized(*value, verb);
  if (verb == "set") bytes = encoded(schema_[value->type].form, word);
  if (const Value* other = find(word, other_number); verb == "take" && other != nullptr)
    bytes = between(other->from, other->to);
  if (!bytes) return std::nullopt;
  return Splice{value->from, value->to, *bytes};
}

std::optional<std::string> EditableArchive::edited(std::span<const std::string> edits) const {
  std::vector<Splice> splices;
  for (const std::string& edit : edits) {
    const std::optional<Splice> splice = splice_for(edit);
    if (!splice) return std::nullopt;
    splices.push_back(*splice);
  }
  std::ranges::sort(splices, std::greater(),
                    [](const Splice& one) { return std::tie(one.from, one.to, one.bytes); });
  std::string bytes = bytes_;
  std::size_t untouched = bytes.size();
  for (const Splice& splice : splices) {
    if (splice.to > untouched) continue;
    bytes.replace(splice.from, splice.to - splice.from, splice.bytes);
    untouched = splice.from;
  }
  return bytes;
}

/// An extreme value, or a value near the present one.
std::string EditableArchive::random_number(const Value& value, Rng& rng) const {
  const Form form = schema_[value.type].form;
  archive::Cursor cursor(std::string_view(bytes_).substr(value.from));
  const bool is_near = rng() % 3 == 0;
  if (form == Form::float32 && is_near) {
    constexpr std::array kShifts = {-8.0F, -1.0F, -0.01F, 0.01F, 1.0F, 8.0F};
    return std::to_string(cursor.fixed<float>() + one_of(kShifts, rng));
  }
  if (form == Form::float32 || form == Form::float64) return one_of(kEdgeCaseReals, rng);
  if (form != Form::natural) return one_of(kEdgeCaseIntegers, rng);
  const std::uint64_t now = cursor.natural();
  // Most values that are 0 or 1 are flags, which can be nothing else.
  if (now <= 1 && rng() % 2 == 0) return std::to_string(1 - now);
  if (now < 32 && rng() % 4 != 0) return std::to_string(rng() % (now + 10));
  return is_near ? std::to_string(now + (rng() % 7) - 3) : one_of(kEdgeCaseIntegers, rng);
}

std::string EditableArchive::random_edit(Rng& rng) const {
  if (rng() % 50 == 0)
    return "bytes " + std::to_string(rng() % bytes_.size()) + " set " + std::to_string(rng() % 256);
  const std::string* name = &one_of(names_, rng);
  // Coordinates, and the many fields of events and of profiles, would otherwise take most of the turns.
  const auto is_common = [](const std::string& one) {
    return std::ranges::any_of(
        std::array{".x", ".y", ".z", "events.", "request.", "conduct.", "profile.", "widest."},
        [&](const char* part) { return one.find(part) != std::string::npos; });
  };
  for (int again = 0; again < 2 && is_common(*name); ++again) name = &one_of(names_, rng);
  const std::vector<Value>& same_named = values_.at(*name);
  const std::size_t number = rng() % same_named.size();
  const Value& value = same_named[number];
  const Form form = schema_[value.type].form;
  const std::string start = *name + " " + std::to_string(number);
  if (form == Form::record || rng() % (form == Form::text ? 2 : 8) == 0) {
    const std::string& other = rng() % 3 == 0 ? *name : one_of(names_by_type_[value.type], rng);
    return start + " take " + other + " " + std::to_string(rng() % values_.at(other).size());
  }
  if (form != Form::list) return start + " set " + random_number(value, rng);
  constexpr std::array kVerbs = {" repeat", " drop", " clear"};
  return start + (value.count == 0 ? kVerbs.front() : one_of(kVerbs, rng));
}

void mutate_edits(std::vector<std::string>& lines, std::size_t first, const EditableArchive& original,
                  Rng& rng) {
  const std::size_t edits = lines.size() - first;
  if (edits >= kMostEdits || (edits > 0 && rng() % 2 == 0))
    lines.erase(lines.begin() + static_cast<std::ptrdiff_t>(first + (rng() % edits)));
  lines.push_back(original.random_edit(rng));
}

}  // namespace maniple::fuzz
