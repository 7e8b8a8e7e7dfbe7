// A simulated player that walks or runs away while a formation closes on it.
#pragma once

#include <optional>
#include <vector>

#include "commands/audit/settings.hpp"
#include "commands/audit/xz_math.hpp"
#include "maniple/world.hpp"

namespace maniple::cli::audit {

/// It sees every unit, knows the level, and keeps to the navmesh.
class Runaway {
 public:
  /// `surface` is the player's, without the scenery.
  Runaway(const World& world, const Surface& surface, Id subject, Behaviour behaviour, int tick_rate);

  /// Call it before each step. Gives a point to walk at, whenever the player changes its direction.
  std::optional<Vec3> steer();

 private:
  struct Hunter {
    Vec3 at;
    float radius = 0;  ///< m, with the player's
    float speed = 0;   ///< m/s
  };
  using Route = std::vector<Vec3>;

  void choose_route(Vec3 here);
  std::vector<Route> routes_from(Vec3 here) const;
  float merit_of(Vec3 here, const Route& route) const;

  const World& world_;
  const Surface& surface_;
  Id subject_;
  Behaviour behaviour_;
  int tick_rate_;
  float speed_;
  std::vector<Hunter> hunters_;
  Route route_;  ///< The corners that are left.
  Vec3 heading_;
  Vec3 checked_at_;  ///< Where the player was when it last thought about its route.
};

}  // namespace maniple::cli::audit
