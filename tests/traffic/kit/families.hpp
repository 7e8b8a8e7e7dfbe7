// Families of generated starts. In every start, all can arrive: goals are distinct, and every body fits.
#pragma once

#include <string>
#include <vector>

#include "traffic/kit/start.hpp"

namespace maniple::traffic_kit {

/// This many consecutive seeds give every width with every kind of crowd.
inline constexpr unsigned kSeedCycle = 24;

std::vector<std::string> family_names();

/// The seed modulo 8 chooses the width, from single file up. The seed modulo 3 chooses free units, squads or
/// both. Everything else is random.
Start make_start(const std::string& family, unsigned seed);

}  // namespace maniple::traffic_kit
