// The debug layers of traffic: whose turn it is, and what load each passage has.
#include <algorithm>

#include "world/debug/overlays.hpp"
#include "world/state.hpp"

namespace maniple {
namespace {

constexpr Colour kHasTurn = {90, 220, 255, 230};
constexpr Colour kAwaitsTurn = {255, 90, 70, 255};
constexpr Colour kMakesWay = {255, 230, 90, 255};
constexpr Colour kStaticBlocker = {200, 90, 255, 255};
constexpr float kHeavyLoad = 100;   // bodies
constexpr float kMaxLoadArrow = 1;  // m

/// Opposed flows lie side by side, each on its own right.
Vec3 lane_of(const Flow& flow) { return flow.at + right_of(flow.heading) * std::max(flow.width / 4, 0.15F); }

void draw_turns(const State& state, DebugDraw& draw) {
  for (const Flow& flow : state.traffic.flows.list) {
    if (flow.is_held(state.clock)) {
      draw_arrow(draw, lane_of(flow), flow.heading * 0.6F, kHasTurn);
    } else if (flow.waiter.is_live(state.clock)) {
      draw_arrow(draw, lane_of(flow), flow.heading * 0.6F, kAwaitsTurn);
    }
  }
  const auto ring = [&](Row row, Colour colour) {
    draw.circle(state.bodies.floor_point(row), state.bodies.rows[row].params.radius * 1.3F, colour);
  };
  for (Row row = 0; row < state.bodies.size(); ++row) {
    const Agent& agent = state.agents[row];
    if (state.bodies.rows[row].gives_way || agent.phase == Phase::backing_out) {
      ring(row, kMakesWay);
    } else if (agent.phase == Phase::waiting_turn ||
               (agent.phase == Phase::marching && state.find_squad(agent.squad)->march.is_waiting)) {
      ring(row, kAwaitsTurn);
    }
  }
  for (const StaticBlocker& blocker : state.traffic.static_blockers) {
    if (const std::optional<Row> row = state.registry.find_row(blocker.who)) ring(*row, kStaticBlocker);
  }
}

/// From a short green arrow for one body to a long red one for a heavy load.
void draw_load(const FlowTable& flows, DebugDraw& draw) {
  for (const Flow& flow : flows.list) {
    if (flow.load.bodies() <= 0) continue;
    const float share = std::sqrt(std::min(flow.load.bodies() / kHeavyLoad, 1.0F));
    const auto channel = [](float part) {
      return static_cast<std::uint8_t>(60 + 195 * std::min(2 * part, 1.0F));
    };
    draw_arrow(draw, lane_of(flow), flow.heading * (kMaxLoadArrow * (0.3F + 0.7F * share)),
               {channel(share), channel(1 - share), 60, 230});
  }
}

}  // namespace

void draw_traffic(const State& state, DebugDraw& draw) {
  if (draw.begin_layer("right of way")) draw_turns(state, draw);
  if (draw.begin_layer("load")) draw_load(state.traffic.flows, draw);
}

}  // namespace maniple
