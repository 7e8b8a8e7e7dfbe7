#include "scene/profile_keys.hpp"

#include <algorithm>

#include "scene/messages.hpp"

namespace maniple::scene {

const NamedProfile* find_profile(std::span<const NamedProfile> profiles, std::string_view name) {
  static const NamedProfile kReadyMade = {.name = std::string(kSoldierProfile), .profile = kSoldier};
  const auto found = std::ranges::find(profiles, name, &NamedProfile::name);
  if (found != profiles.end()) return &*found;
  // It is a fixed word, so any case will do, unless that could be a typo for a profile of the scene's own.
  const auto is_soldier = [](std::string_view word) {
    return word.size() == kSoldierProfile.size() && lower_case(std::string(word)) == kSoldierProfile;
  };
  const bool is_meant = is_soldier(name) && std::ranges::none_of(profiles, is_soldier, &NamedProfile::name);
  return is_meant ? &kReadyMade : nullptr;
}

std::vector<std::string> given_keys(const NamedProfile& named) {
  std::vector<std::string> keys;
  keys.reserve(named.lines.keys.size());
  for (const auto& [key, line] : named.lines.keys) keys.push_back(key);
  return keys;
}

void inherit(const NamedProfile& named, ActorKind kind, Profile& profile) {
  for_each_change(
      profile_keys(kind), named.profile, given_keys(named),
      [](const Key&, const auto& from, auto& to) { to = from; }, profile);
}

}  // namespace maniple::scene
