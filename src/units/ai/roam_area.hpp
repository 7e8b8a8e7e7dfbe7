// Where a unit may roam: the whole path must be within its roam radius of home, and inside its zone.
#pragma once

#include <optional>

#include "units/ai/occupied_places.hpp"

namespace maniple {

/// m from a charger within which there must be room to stand.
inline float charger_reach(const BodyParams& params) { return params.radius + 0.5F; }

class RoamArea {
 public:
  RoamArea(const UnitView& ctx, Row row, const UnitAi& unit_ai, NavQuery& nav, Route& scratch);

  /// A reachable point that is far enough to be worth the walk, and that no other body occupies.
  std::optional<Vec3> pick_roam_point(OccupiedPlaces& occupied);
  /// The nearest charger that is free and can be walked to.
  const Marker* pick_charger(OccupiedPlaces& occupied);
  /// Whether the unit is inside the area, but a change to the level has given it a path that leaves it.
  bool is_path_outside() const;

 private:
  bool is_within(Vec3 point) const;
  bool can_roam_to(Vec3 point);
  bool has_charger_near(OccupiedPlaces& occupied, Vec3 point, float reach) const;
  bool can_dock_at(OccupiedPlaces& occupied, const Marker& charger);
  Vec3 random_point(std::uint64_t attempt) const;
  Place random_place(std::uint64_t attempt);

  UnitView ctx_;
  Row row_;
  const UnitAi& unit_ai_;
  NavQuery& nav_;
  Route& route_;
  const Zone* zone_;
  bool has_radius_ = true;  ///< False if the zone lies beyond the radius, and so replaces it.
};

}  // namespace maniple
