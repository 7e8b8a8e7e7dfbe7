// Families of generated starts. In every start, all can arrive: goals are distinct, and every body fits.
#pragma once

#include <string>
#include <vector>

#include "traffic/kit/start.hpp"

namespace maniple::traffic_kit {

/// So many seeds in a row give every width with every kind of crowd.
inline constexpr unsigned kSeedCycle = 24;

std::vector<std::string> family_names();

/// The seed's remainder by 8 chooses the width, from single file up. Its remainder by 3 chooses free units,
/// squads or both. All else is drawn.
Start make_start(const std::string& family, unsigned seed);

}  // namespace maniple::traffic_kit
