// Random trips of four squads at once, on any level.
#pragma once

#include <filesystem>

#include "traffic/kit/start.hpp"

namespace maniple::traffic_kit {

inline constexpr unsigned kTripsForEachLevel = 100;

/// In each trip all starts and goals are connected, every slot has room, and no two squads overlap at their
/// starts or at their goals.
class SquadTrips {
 public:
  /// Loads the level, and chooses the largest squads that it has room for. It throws if there are none.
  explicit SquadTrips(std::filesystem::path file);

  Start make_start(unsigned seed);
  Level& level() { return level_; }

 private:
  std::filesystem::path file_;
  Level level_;
  SquadDef squad_;
};

}  // namespace maniple::traffic_kit
