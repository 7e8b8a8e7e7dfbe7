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

/// The body's keys and then the conduct's. A player has only the first, and a `conduct` order the second.
std::span<const ProfileKey> profile_keys();
std::span<const ProfileKey> body_keys();
std::span<const ProfileKey> conduct_keys();
std::span<const ProfileKey> keys_of(ActorKind kind);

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
