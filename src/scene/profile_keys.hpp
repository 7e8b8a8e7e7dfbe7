// The keys of a profile, which a unit, a squad or a player may also set for itself.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "maniple/scene.hpp"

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

struct FilterKey {
  std::string_view key;
  std::vector<std::string> Filter::* words;
  Tags Profile::* bits;
};

inline constexpr std::array kFilterKeys = {FilterKey{"avoids", &Filter::avoids, &Profile::avoids},
                                           FilterKey{"ignores", &Filter::ignores, &Profile::ignores}};

}  // namespace maniple::scene
