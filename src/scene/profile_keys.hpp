// The keys of a profile, which a unit, a squad or a player may also set for itself.
#pragma once

#include <array>

#include <span>
#include <string>
#include <string_view>

#include <vector>

#include "maniple/scene.hpp"
#include "scene/keys.g.hpp"

namespace maniple::scene {

/// The key list of an actor's profile. A player has only the keys of the body.
constexpr auto profile_keys(ActorKind kind) {
  return [kind](const auto& visit, auto&... profiles) {
    if (kind == ActorKind::player) {
      kBodyKeys(visit, profiles...);
    } else {
      kProfileKeys(visit, profiles...);
    }
  };
}

/// The name of `kSoldier`, in a scene that has no profile of its own by that name.
inline constexpr std::string_view kSoldierProfile = "soldier";

/// Among a scene's own, or else the ready-made one. Null if there is none.
const NamedProfile* find_profile(std::span<const NamedProfile> profiles, std::string_view name);
/// Copies only the keys that `named` sets, so that a player or a Custodian keeps its own defaults for the
/// rest.
void inherit(const NamedProfile& named, ActorKind kind, Profile& profile);
/// The keys that its file gives.
std::vector<std::string> given_keys(const NamedProfile& named);

struct FilterKey {
  std::string_view key;
  std::vector<std::string> Filter::* words;
  Tags Profile::* bits;
};

inline constexpr std::array kFilterKeys = {FilterKey{"avoids", &Filter::avoids, &Profile::avoids},
                                           FilterKey{"ignores", &Filter::ignores, &Profile::ignores}};

}  // namespace maniple::scene
