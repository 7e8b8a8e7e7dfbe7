// Where a unit may go of its own accord: within its radius of home and inside its zone, all the way.
#pragma once

#include <optional>

#include "units/ai/occupied_places.hpp"

namespace maniple {

/// m from a charger within which there must be room to stand.
inline float charger_reach(const BodyParams& params) { return params.radius + 0.5F; }

class RoamArea {
 public:
  RoamArea(const UnitView& ctx, Row row, const UnitAi& unit_ai, NavQuery& nav, Route& scratch);

  /// A place that can be walked to, is worth the walk, and is nobody else's.
  std::optional<Vec3> pick_roam_point(OccupiedPlaces& occupied);
  /// The nearest charger that is free and can be walked to.
  const Marker* pick_charger(OccupiedPlaces& occupied);
  /// Whether it is within them, and a change to the level has given it a way that leaves them.
  bool is_path_outside() const;

 private:
  bool is_within(Vec3 point) const;
  bool can_roam_to(Vec3 point);
  Vec3 random_point(std::uint64_t attempt) const;
  Place random_place(std::uint64_t attempt);

  UnitView ctx_;
  Row row_;
  const UnitAi& unit_ai_;
  NavQuery& nav_;
  Route& route_;
  const Zone* zone_;
  bool has_radius_ = true;  ///< A zone that lies beyond the radius takes its place.
};

}  // namespace maniple
