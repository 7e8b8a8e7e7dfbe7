// The world's debug layers.
#include "world/overlays.hpp"

#include "base/space.hpp"
#include "units/course.hpp"
#include "world/parts.hpp"

namespace maniple {
namespace {

constexpr Colour kOwnPath = {255, 196, 60, 220};
constexpr Colour kCoarsePath = {255, 196, 60, 70};
constexpr Colour kSharedPath = {255, 120, 30, 255};
constexpr Colour kDetour = {255, 70, 160, 255};
constexpr Colour kEmptySlot = {255, 255, 255, 230};
constexpr Colour kFilledSlot = {110, 235, 130, 230};
constexpr Colour kBoundFor = {255, 255, 255, 70};

/// A leg that climbs is drawn in pieces, so that it follows the stairs instead of sinking into them.
void draw_leg(const Surface& surface, Vec3 from, Vec3 to, Colour colour, DebugDraw& draw) {
  constexpr int kMostPieces = 24;
  const int pieces =
      std::abs(to.y - from.y) < 0.2F ? 1 : std::min(ceil_to_int(distance(from, to)), kMostPieces);
  for (int left = pieces; left > 1; --left) {
    Vec3 next = lerp(from, to, 1 / static_cast<float>(left));
    if (const Trace walk = surface.trace(from, next); walk.fraction == 1) next.y = walk.height;
    draw.line(from, next, colour);
    from = next;
  }
  draw.line(from, to, colour);
}

void draw_own_path(const Units& units, Row row, DebugDraw& draw) {
  const Walker& walker = units.walkers[row];
  Vec3 from = units.bodies.footing(row);
  const auto go_to = [&](Vec3 to, Colour colour) {
    draw_leg(units.bodies.surface(row), from, to, colour, draw);
    from = to;
  };
  if (walker.phase == Phase::detouring) {
    go_to(walker.course.aim, kDetour);
    go_to(walker.manoeuvre.onward, kDetour);
    return;
  }
  if (const Route* branch = branch_of(units, walker)) {
    for (std::size_t leg = walker.course.branch_leg; leg < branch->corners.size(); ++leg)
      go_to(branch->corners[leg].at, leg <= branch->exact_until ? kOwnPath : kCoarsePath);
    if (!branch->is_exact()) {
      go_to(end_of_branch(units, walker), kCoarsePath);
      return;
    }
  }
  go_to(end_of_branch(units, walker), kOwnPath);
}

void draw_march(const Units& units, const Squad& squad, DebugDraw& draw) {
  const March& march = squad.march;
  const Surface& surface = units.bodies.surface(widest_of(units, squad));
  Vec3 from = commander_of(units, squad);
  for (std::size_t mark = leg_at(march, march.along) + 1; mark < march.marks.size(); ++mark)
    draw_leg(surface, std::exchange(from, march.marks[mark].centre), march.marks[mark].centre, kSharedPath,
             draw);
}

void draw_paths(const State& state, DebugDraw& draw) {
  const Units& units = state.units;
  for (Row row = 0; row < units.bodies.size(); ++row) {
    if (under_way(units.walkers[row]) && !is_in_ranks(units.walkers[row])) draw_own_path(units, row, draw);
  }
  for (const Squad& squad : state.squads) {
    if (squad.march.is_on) draw_march(units, squad, draw);
    const auto marches = [&](Id soldier) {
      return trunk_of(units, units.walkers[units.row(soldier)]) != nullptr;
    };
    const Route* trunk =
        std::ranges::any_of(squad.soldiers, marches) ? units.routes.find(squad.trunk) : nullptr;
    for (std::size_t leg = 1; trunk != nullptr && leg < trunk->corners.size(); ++leg) {
      draw_leg(units.bodies.surface(widest_of(units, squad)), trunk->corners[leg - 1].at,
               trunk->corners[leg].at, kSharedPath, draw);
    }
  }
}

void draw_slots(const State& state, DebugDraw& draw) {
  const Units& units = state.units;
  for (Row row = 0; row < units.bodies.size(); ++row) {
    const Walker& walker = units.walkers[row];
    if (!walker.on_duty && !under_way(walker)) continue;
    const bool filled = is_placed(walker);
    const Vec3 goal = goal_of(units, row);
    draw.circle(goal, units.bodies.rows[row].profile.radius * 1.15F, filled ? kFilledSlot : kEmptySlot);
    if (!filled && !is_in_ranks(walker)) draw.line(units.bodies.footing(row), goal, kBoundFor);
  }
  for (const Squad& squad : state.squads) {
    if (units.registry.entities[squad.id].move)
      draw_arrow(draw, squad.anchor + squad.layout.facing, squad.layout.facing * 2, kEmptySlot);
  }
}

class InHostSpace final : public DebugDraw {
 public:
  InHostSpace(DebugDraw& host, const Space& space) : host_(host), space_(space) {}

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
  InHostSpace host(draw, parts_->space());
  if (host.begin_layer("paths")) draw_paths(parts_->state, host);
  if (host.begin_layer("slots")) draw_slots(parts_->state, host);
  draw_traffic(parts_->state, host);
  draw_scenery(parts_->state.scenery, host);
  draw_ecosystem(parts_->state.units, parts_->landscape, parts_->state.scenery, host);
  draw_formations(parts_->state.units, parts_->state.formations, host);
  draw_encounters(parts_->state.units, parts_->state.encounters, host);
}

}  // namespace maniple
