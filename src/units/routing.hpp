// Finding one walker its branch. A long one is exact for the next stretch only, and is extended on the way.
// None of these may run in parallel.
#pragma once

#include "units/traffic/itinerary.hpp"
#include "units/units.hpp"

namespace maniple {

/// m of exact route that a walker should have ahead of it, in order to heed the narrow places there.
inline float known_ahead(const BodyParams& profile) { return std::max(20.0F, 3 * profile.speed); }

struct Effort {
  std::uint32_t most_work = kAnyWork;
  bool is_hasty = false;  ///< The route is provisional: it has a short stretch, and no narrows.
  bool is_rough = false;  ///< As in `PathQuery`.
};

/// False too if it has no floor to plan from, and has done what that calls for.
bool needs_route(Units& units, Row row);

/// For one that needs a route. False, with nothing changed, unless a straight walk is the best way.
bool set_off_straight(Units& units, Row row, bool marks_narrows, Surveyor& surveyor, Route& scratch);

/// Finds it a branch from where it is now, if it needs one. False if that takes more than `most_work`.
bool plan_branch(Units& units, Row row, Surveyor& surveyor, Route& scratch, const Effort& effort = {});

/// For one that is under way: changes its branch for one with less load, if that is a clear gain.
void reroute(Units& units, Row row, std::uint32_t most_work, Surveyor& surveyor, Route& scratch,
             Itinerary& itinerary);

/// For one that needs a route: refines the next stretch of its branch. False if it must be planned afresh.
bool extend_branch(Units& units, Row row, Surveyor& surveyor, Route& scratch);

}  // namespace maniple
