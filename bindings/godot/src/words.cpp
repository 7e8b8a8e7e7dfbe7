#include "words.hpp"

#include <maniple/maniple.h>

#include <algorithm>
#include <cctype>

#include "godot/class.hpp"

namespace binding {
namespace {

struct Enumeration {
  std::string name;
  std::vector<std::string> words;
};

std::vector<std::string> all(const char* (*name_of)(std::int32_t)) {
  std::vector<std::string> words;
  for (std::int32_t value = 0; *name_of(value) != '\0'; ++value) words.emplace_back(name_of(value));
  return words;
}

const std::vector<Enumeration>& enumerations() {
  static const std::vector<Enumeration> kAll = {
      {"Answer", {"no", "yes", "unknown"}},
      {"Arrival", all(maniple_arrival_name)},
      {"Assembly", all(maniple_assembly_name)},
      {"Axis", all(maniple_axis_name)},
      {"Blocks", {"both", "bodies", "sight"}},
      {"Conclusion", all(maniple_conclusion_name)},
      {"Dismissal", all(maniple_dismissal_name)},
      {"Disposition", all(maniple_disposition_name)},
      {"Escape", all(maniple_escape_name)},
      {"EventKind", all(maniple_event_kind_name)},
      {"FormationPurpose", all(maniple_formation_purpose_name)},
      {"Hunt", all(maniple_hunt_name)},
      {"LevelSource", {"colliders", "meshes", "baked_file"}},
      {"Mover", {"simulated", "host_collides", "host_navigates"}},
      {"Opening", all(maniple_opening_name)},
      {"Operation", all(maniple_operation_name)},
      {"Outcome", all(maniple_outcome_name)},
      {"Pastime", all(maniple_pastime_name)},
      {"PathResult", {"reached", "failed", "unknown"}},
      {"Pattern", all(maniple_pattern_name)},
      {"Purpose", all(maniple_purpose_name)},
      {"Readiness", all(maniple_readiness_name)},
      {"Refusal", all(maniple_refusal_name)},
      {"Reply", all(maniple_reply_name)},
      {"Role", all(maniple_role_name)},
      {"Shape", {"line", "column", "wedge"}},
      {"Stance", all(maniple_stance_name)},
      {"SupportAt", all(maniple_support_at_name)},
      {"SupportIntent", all(maniple_support_intent_name)},
      {"Way", all(maniple_way_name)},
  };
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
  for (const std::string& word : std::ranges::find(enumerations(), enumeration, &Enumeration::name)->words)
    text += (text.empty() ? "" : ",") + gd::Variant(word).call("capitalize").as<std::string>();
  return text;
}

}  // namespace

gd::Type choice(const std::string& enumeration) {
  return {GDEXTENSION_VARIANT_TYPE_INT, gd::Hint::choice, labels(enumeration), "Maniple." + enumeration};
}

gd::Type choices(const std::string& enumeration) {
  return {GDEXTENSION_VARIANT_TYPE_INT, gd::Hint::flags, labels(enumeration)};
}

void register_words() {
  const gd::AnyClass type("Maniple", "Object", nullptr);
  for (const auto& [name, words] : enumerations()) {
    // As in the C API.
    const std::string prefix = name == "EventKind" ? "Event_" : name + "_";
    for (std::int64_t i = 0; i < std::ssize(words); ++i)
      type.constant(name, as_constant(prefix + words[i]), i);
  }
}

}  // namespace binding
