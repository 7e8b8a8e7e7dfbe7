// `World::draw`, and the debug layers of paths and slots.
#include "world/debug/overlays.hpp"

#include "base/space.hpp"
#include "units/agents/path_follower.hpp"
#include "world/api/parts.hpp"

namespace maniple {
namespace {

constexpr Colour kLocalPath = {255, 196, 60, 220};
constexpr Colour kCoarsePath = {255, 196, 60, 70};
constexpr Colour kSharedPath = {255, 120, 30, 255};
constexpr Colour kDetour = {255, 70, 160, 255};
constexpr Colour kEmptySlot = {255, 255, 255, 230};
constexpr Colour kFilledSlot = {110, 235, 130, 230};
constexpr Colour kBoundFor = {255, 255, 255, 70};

/// A leg that climbs is drawn in pieces, so that it follows the stairs instead of sinking into them.
void draw_leg(const Surface& surface, Vec3 from, Vec3 to, Colour colour, DebugDraw& draw) {
  constexpr int kMaxPieces = 24;
  const int pieces =
      std::abs(to.y - from.y) < 0.2F ? 1 : std::min(ceil_to_int(distance_xz(from, to)), kMaxPieces);
  for (int left = pieces; left > 1; --left) {
    Vec3 next = lerp(from, to, 1 / static_cast<float>(left));
    if (const Trace walk = surface.trace(from, next); walk.fraction == 1) next.y = walk.height;
    draw.line(from, next, colour);
    from = next;
  }
  draw.line(from, to, colour);
}

void draw_local_path(const Bodies& bodies, const Agents& agents, Row row, DebugDraw& draw) {
  const Agent& agent = agents[row];
  Vec3 from = bodies.floor_point(row);
  const auto go_to = [&](Vec3 to, Colour colour) {
    draw_leg(bodies.surface(row), from, to, colour, draw);
    from = to;
  };
  if (agent.phase == Phase::detouring) {
    go_to(agent.path.steer_target, kDetour);
    go_to(agent.manoeuvre.onward, kDetour);
    return;
  }
  if (const Route* local_path = local_path_of(agents, agent)) {
    for (std::size_t leg = agent.path.local_corner; leg < local_path->corners.size(); ++leg)
      go_to(local_path->corners[leg].at, leg <= local_path->exact_until ? kLocalPath : kCoarsePath);
    if (!local_path->is_exact()) {
      go_to(local_path_end(agents, agent), kCoarsePath);
      return;
    }
  }
  go_to(local_path_end(agents, agent), kLocalPath);
}

void draw_march(const Registry& registry, const Bodies& bodies, const Squad& squad, DebugDraw& draw) {
  const March& march = squad.march;
  const Surface& surface = bodies.surface(widest_of(registry, bodies, squad));
  Vec3 from = commander_of(registry, bodies, squad);
  for (std::size_t point = leg_at(march, march.along) + 1; point < march.points.size(); ++point)
    draw_leg(surface, std::exchange(from, march.points[point].centre), march.points[point].centre,
             kSharedPath, draw);
}

void draw_paths(const State& state, DebugDraw& draw) {
  for (Row row = 0; row < state.bodies.size(); ++row) {
    if (is_under_way(state.agents[row]) && !is_in_ranks(state.agents[row]))
      draw_local_path(state.bodies, state.agents, row, draw);
  }
  for (const Squad& squad : state.squads) {
    if (squad.march.is_active) draw_march(state.registry, state.bodies, squad, draw);
    const auto marches = [&](Id soldier) {
      return shared_path_of(state.agents, state.agents[state.registry.row(soldier)]) != nullptr;
    };
    const Route* shared_path =
        std::ranges::any_of(squad.soldiers, marches) ? state.agents.routes.find(squad.shared_path) : nullptr;
    for (std::size_t leg = 1; shared_path != nullptr && leg < shared_path->corners.size(); ++leg) {
      draw_leg(state.bodies.surface(widest_of(state.registry, state.bodies, squad)),
               shared_path->corners[leg - 1].at, shared_path->corners[leg].at, kSharedPath, draw);
    }
  }
}

void draw_slots(const State& state, DebugDraw& draw) {
  for (Row row = 0; row < state.bodies.size(); ++row) {
    const Agent& agent = state.agents[row];
    if (!agent.has_move && !is_under_way(agent)) continue;
    const bool filled = is_at_rest(agent);
    const Vec3 goal = goal_of(state.agents, row);
    draw.circle(goal, state.bodies.rows[row].params.radius * 1.15F, filled ? kFilledSlot : kEmptySlot);
    if (!filled && !is_in_ranks(agent)) draw.line(state.bodies.floor_point(row), goal, kBoundFor);
  }
  for (const Squad& squad : state.squads) {
    if (state.registry.entities[squad.id].move)
      draw_arrow(draw, squad.anchor + squad.layout.facing, squad.layout.facing * 2, kEmptySlot);
  }
}

class HostSpaceDraw final : public DebugDraw {
 public:
  HostSpaceDraw(DebugDraw& host, const Space& space) : host_(host), space_(space) {}

  bool begin_layer(std::string_view name) override { return host_.begin_layer(name); }
  void line(Vec3 from, Vec3 to, Colour colour) override { host_.line(out(from), out(to), colour); }
  void triangle(Vec3 a, Vec3 b, Vec3 c, Colour colour) override {
    host_.triangle(out(a), out(b), out(c), colour);
  }
  void circle(Vec3 centre, float radius, Colour colour) override {
    host_.circle(out(centre), radius, colour);
  }

 private:
  Vec3 out(Vec3 point) const { return to_host(space_, point); }

  DebugDraw& host_;
  Space space_;
};

}  // namespace

void draw_arrow(DebugDraw& draw, Vec3 from, Vec2 along, Colour colour) {
  const Vec3 tip = from + along;
  draw.line(from, tip, colour);
  for (const float side : {-0.2F, 0.2F})
    draw.line(tip, tip + (right_of(along) * side - along * 0.3F), colour);
}

void World::draw(DebugDraw& draw) const {
  const State& state = parts_->state;
  HostSpaceDraw host(draw, parts_->space());
  if (host.begin_layer("paths")) draw_paths(state, host);
  if (host.begin_layer("slots")) draw_slots(state, host);
  draw_traffic(state, host);
  draw_scenery(state.scenery, host);
  draw_ecosystem(state, parts_->terrain, state.scenery, host);
  draw_guards(state, host);
  draw_formations(state, state.formations, host);
  draw_encounters(state.clock, state.registry, state.encounters, host);
}

}  // namespace maniple
