// Zones, chargers, markers and groups: what a designer places for the units' AI.
#pragma once

#include <vector>

#include "base/clock.hpp"
#include "geometry/volumes.hpp"

namespace maniple {

struct Zone {
  Id id;
  Prism prism;
  std::vector<Id> players;  ///< The players that were inside after the last step.
};
MANIPLE_FIELDS(Zone, id, prism, players)

/// A charger or a marker.
struct Marker {
  Id id;
  Vec3 at;
  Vec2 facing;
  Tags tags = 0;
  bool staging = false;  ///< From here to `cooling`, as in `SpotDef`.
  bool conceals = false;
  bool wake = false;
  float lead = 0;
  float cooling = 0;
  Tick cooldown_ends = 0;  ///< 0 until a player has woken there.
};
MANIPLE_FIELDS(Marker, id, at, facing, tags, staging, conceals, wake, lead, cooling, cooldown_ends)

/// Members refer to their group; the group does not list them.
struct Group {
  Id id;
  std::vector<Id> reserved;
};
MANIPLE_FIELDS(Group, id, reserved)

/// Whether feet at this point are in the zone. A zone placed on an uneven floor still contains that floor.
inline bool contains(const Zone& zone, Vec3 feet) {
  constexpr float kUnevenness = 0.3F;  // m
  const Prism& prism = zone.prism;
  return gap_to(prism, feet) == 0 && feet.y >= prism.base.y - kUnevenness &&
         feet.y < prism.base.y + prism.height;
}

}  // namespace maniple
