// Routing by load, after Chen, Harabor, Li and Stuckey (2024). A passage costs more for each body that plans
// to come through it the other way, and a little for each that goes the same way. Parallel streets thus
// become one-way by themselves.
#pragma once

#include "terrain/nav_query.hpp"
#include "units/traffic/flow_table.hpp"
#include "units/traffic/passage_list.hpp"

namespace maniple {

/// A body or a block, as load.
struct Load {
  float radius = 0;
  float bodies = 1;
  float length = 0;  ///< m behind its front, up to which it still counts
  bool keeps_right = false;
};

/// Counts it on the cross-sections that it has yet to pass, in this period.
void count_load(FlowTable& flows, std::span<const CrossSection> sections, const Load& load);

/// Adds it at once, or takes it off if its bodies are negative. It is for a change of route.
void shift_load(FlowTable& flows, std::span<const CrossSection> sections, const Load& load);

/// m of walking that the load on the cross-sections ahead is worth.
float load_cost(const FlowTable& flows, std::span<const CrossSection> sections, float radius);

/// Whether a route that costs `other` is worth changing to.
bool is_clear_gain(float present, float other);

/// Whether a stream plans to come the other way through a street ahead that has room for a block each way.
bool meets_oncoming(const FlowTable& flows, std::span<const CrossSection> sections, float radius);

/// Searches for a body of one radius, by load.
struct LoadRouter {
  const FlowTable& flows;
  const Surface& surface;
  float radius;
  NavQuery& nav;

  /// As `Surveyor::find`. It keeps out of `shunned` if there is another way nearby.
  std::optional<Answer> find(const PathQuery& query, Route& route,
                             std::span<const CrossSection> avoided = {}) const;
  /// Marks the narrows of a route from `from`, leaves its itinerary, and gives its metres and those of its
  /// load.
  float total_cost(Vec3 from, Route& route, PassageList& passages) const;
  /// For a block's shortest route: replaces it if another without a link costs less, with the crowds that
  /// each crosses at junctions, and leaves its itinerary. Returns the metres by which the route has grown.
  float choose_lighter_route(Vec3 from, Route& route, PassageList& passages) const;
};

}  // namespace maniple
