// Random trips of four squads at once, on any level.
#pragma once

#include <filesystem>

#include "traffic/kit/start.hpp"

namespace maniple::traffic_kit {

inline constexpr unsigned kTripsForEachLevel = 100;

/// `level` is that of `file`. All starts and goals are connected, every slot has room, and no two squads
/// overlap at their starts or at their goals. It throws if the level has no such places.
Start make_squad_trip(const std::filesystem::path& file, Level& level, unsigned seed);

}  // namespace maniple::traffic_kit
