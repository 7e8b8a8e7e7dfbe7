// Routing by load, after Chen, Harabor, Li and Stuckey (2024). A passage costs more for each body that plans
// to come through it the other way, and a little for each that goes the same way. Parallel streets thus
// become one-way by themselves.
#pragma once

#include "terrain/nav_query.hpp"
#include "units/traffic/flow_claims.hpp"

namespace maniple {

/// The load that a body or a block puts on a passage.
struct Load {
  float radius = 0;
  float bodies = 1;
  float length = 0;  ///< m behind its front for which it still counts
  bool keeps_right = false;
};

/// Counts the load, for this period, on the cross-sections that it has yet to pass.
void count_load(FlowTable& flows, const Clock& clock, std::span<const CrossSection> sections,
                const Load& load);
/// Whether each of those cross-sections has a flow already.
bool has_flows_for(const FlowTable& flows, std::span<const CrossSection> sections, const Load& load);
/// Counts the load in a buffer, once `has_flows_for` has said yes.
void count_load(ClaimBuffer& claims, std::span<const CrossSection> sections, const Load& load);

/// Adds the load at once, or removes it if `bodies` is negative. Used when a route changes.
void shift_load(FlowTable& flows, std::span<const CrossSection> sections, const Load& load);

/// The cost of the load on the cross-sections ahead, in metres of walking.
float load_cost(const FlowTable& flows, std::span<const CrossSection> sections, float radius);

/// Whether a route that costs `other` is worth changing to.
bool is_clear_gain(float present, float other);

/// Whether a stream plans to come the other way through a street ahead that has room for a block each way.
bool meets_oncoming(const FlowTable& flows, std::span<const CrossSection> sections, float radius);

/// Path searches that include the cost of load, for a body of one radius.
struct LoadRouter {
  const FlowTable& flows;
  const Surface& surface;
  float radius;
  NavQuery& nav;

  /// As `NavQuery::find`. The route keeps out of `avoided` if there is another way nearby.
  std::optional<Answer> find(const PathQuery& query, Route& route,
                             std::span<const CrossSection> avoided = {}) const;
  /// Finds the chokepoints of a route from `from`, fills `passages`, and returns length plus load cost in m.
  float total_cost(Vec3 from, Route& route, PassageList& passages) const;
  /// Replaces a block's shortest route if another without a link costs less, counting the crowds that each
  /// crosses at junctions. Fills `passages`, and returns the metres by which the route has grown.
  float choose_lighter_route(Vec3 from, Route& route, PassageList& passages) const;
};

}  // namespace maniple
