// The keys of a profile, which a unit, a squad or a player may also set for itself.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "maniple/scene.hpp"

namespace maniple::scene {

struct ProfileKey {
  std::string_view key;
  std::variant<float Profile::*, std::optional<float> Profile::*, bool Profile::*, Operation Profile::*,
               Disposition Profile::*, Role Profile::*, Pattern Profile::*, SupportAt Profile::*,
               int Profile::*>
      field;

  void copy(const Profile& from, Profile& to) const;
  bool differs(const Profile& one, const Profile& other) const;
};

/// The keys of the body, the arms and the conduct. A player has only the first, and a `conduct` order the
/// last.
std::span<const ProfileKey> profile_keys();
std::span<const ProfileKey> body_keys();
std::span<const ProfileKey> arms_keys();
std::span<const ProfileKey> conduct_keys();
std::span<const ProfileKey> keys_of(ActorKind kind);

/// The name of `kSoldier`, in a scene that has no profile of its own by that name.
inline constexpr std::string_view kSoldierProfile = "soldier";

/// Among a scene's own, or else the ready-made one. Null if there is none.
const NamedProfile* find_profile(std::span<const NamedProfile> profiles, std::string_view name);
/// Whether the profile sets the key itself.
bool gives(const NamedProfile& named, const ProfileKey& entry);

/// Whether a `conduct` order sets the key itself.
bool sets(const Order& order, const ProfileKey& entry);

struct FilterKey {
  std::string_view key;
  std::vector<std::string> Filter::* words;
  Tags Profile::* bits;
};

inline constexpr std::array kFilterKeys = {FilterKey{"avoids", &Filter::avoids, &Profile::avoids},
                                           FilterKey{"ignores", &Filter::ignores, &Profile::ignores}};

}  // namespace maniple::scene
