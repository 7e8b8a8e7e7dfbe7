#include "enums.hpp"

#include <algorithm>
#include <cctype>

#include "godot/class.hpp"

namespace binding {
namespace {

const std::vector<Enumeration>& enumerations() {
  static const std::vector<Enumeration> kAll = [] {
    std::vector<Enumeration> all = library_enumerations();
    all.push_back({"LevelSource", {"colliders", "meshes", "baked_file"}});
    return all;
  }();
  return kAll;
}

/// "SupportAt_never" gives "SUPPORT_AT_NEVER".
std::string as_constant(const std::string& text) {
  std::string constant;
  for (const char letter : text) {
    if (std::isupper(letter) != 0 && !constant.empty()) constant += '_';
    constant += static_cast<char>(std::toupper(letter));
  }
  return constant;
}

std::string labels(const std::string& enumeration) {
  std::string text;
  for (const char* word : std::ranges::find(enumerations(), enumeration, &Enumeration::name)->words)
    text += (text.empty() ? "" : ",") + gd::Variant(word).call("capitalize").as<std::string>();
  return text;
}

}  // namespace

gd::Type enum_type(const std::string& enumeration) {
  return {GDEXTENSION_VARIANT_TYPE_INT, gd::Hint::choice, labels(enumeration), "Maniple." + enumeration};
}

gd::Type flags_type(const std::string& enumeration) {
  return {GDEXTENSION_VARIANT_TYPE_INT, gd::Hint::flags, labels(enumeration)};
}

void register_enums() {
  const gd::AnyClass type("Maniple", "Object", nullptr);
  for (const auto& [name, words] : enumerations()) {
    // As in the C API.
    const std::string prefix = name == "EventKind" ? "Event_" : name + "_";
    for (std::int64_t i = 0; i < std::ssize(words); ++i)
      type.constant(name, as_constant(prefix + words[i]), i);
  }
}

}  // namespace binding
