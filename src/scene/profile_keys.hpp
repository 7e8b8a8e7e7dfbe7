// The keys of a profile, which a unit, a squad or a player may also set for itself.
#pragma once

#include <array>
#include <string_view>

#include "maniple/defs.hpp"

namespace maniple::scene {

struct ProfileKey {
  std::string_view key;
  float Profile::* field;
};

inline constexpr std::array kProfileKeys = {
    ProfileKey{"radius", &Profile::radius}, ProfileKey{"height", &Profile::height},
    ProfileKey{"step", &Profile::step},     ProfileKey{"slope", &Profile::slope},
    ProfileKey{"speed", &Profile::speed},   ProfileKey{"tolerance", &Profile::tolerance},
    ProfileKey{"settle", &Profile::settle},
};

}  // namespace maniple::scene
