// The calls that only read a world.
#include <algorithm>
#include <tuple>

#include "base/space.hpp"
#include "maniple/world.hpp"
#include "ownership/resources.hpp"
#include "units/ai/ai_control.hpp"
#include "world/api/parts.hpp"

namespace maniple {
namespace {

Controls controls_of(const State& state, Id player) {
  const auto console = std::ranges::find(state.encounters.controls, player, &PlayerControls::player);
  if (console == state.encounters.controls.end()) return {};
  const Controls locked = locks_on(state.ledger, player);
  return {console->enabled.movement && !locked.movement, console->enabled.look && !locked.look};
}

}  // namespace

std::span<const Event> World::events() const { return parts_->events; }
std::uint64_t World::tick() const { return parts_->state.clock.tick; }
std::uint64_t World::hash() const { return hash_of(parts_->state); }

std::span<const Id> World::ids() const { return parts_->state.bodies.ids; }
std::span<const Vec3> World::positions() const {
  return parts_->view.get(HostView::Array::positions, parts_->state.bodies, parts_->space());
}
std::span<const Vec3> World::facings() const {
  return parts_->view.get(HostView::Array::facings, parts_->state.bodies, parts_->space());
}
std::span<const Vec3> World::velocities() const {
  return parts_->view.get(HostView::Array::velocities, parts_->state.bodies, parts_->space());
}
std::span<const Vec3> World::previous_positions() const {
  return parts_->view.get(HostView::Array::previous_positions, parts_->state.bodies, parts_->space());
}
std::span<const Vec3> World::previous_facings() const {
  return parts_->view.get(HostView::Array::previous_facings, parts_->state.bodies, parts_->space());
}

bool World::exists(Id id) const { return parts_->state.registry.entities.contains(id); }

Result<BodyInfo> World::body(Id id) const {
  const std::optional<Row> row = parts_->state.registry.find_row(id);
  if (!row) return parts_->expect(id, Kind::unit).error();
  const Bodies& bodies = parts_->state.bodies;
  const BodyParams& profile = bodies.rows[*row].params;
  const Space& space = parts_->space();
  const Vec3 feet = bodies.positions[*row];
  const auto over_feet = [&](float height) { return to_host(space, {feet.x, feet.y + height, feet.z}); };
  const OffMeshState* lapse = parts_->state.agents.off_mesh.find(parts_->state.agents[*row].off_mesh);
  const HostedBody* hosted = parts_->state.agents.hosted.find(parts_->state.agents[*row].hosted);
  const Vec3 footing = hosted != nullptr ? hosted->surface_point : bodies.floor_point(*row);
  return BodyInfo{
      .position = pivot_to_host(space, feet, profile),
      .facing = direction_to_host(space, bodies.facings[*row]),
      .velocity = to_host(space, bodies.velocities[*row]),
      .profile =
          with_combat_params(profile_of(profile, conduct_of(parts_->state.agents, parts_->state.ai, *row)),
                             parts_->state.agents[*row].combat),
      .squad = parts_->state.agents[*row].squad,
      .is_player = parts_->state.agents[*row].is_player,
      .mover = bodies.rows[*row].mover,
      .readiness = bodies.rows[*row].readiness,
      .ground = to_host(space, bodies.floor_point(*row)),
      .capsule_bottom = over_feet(space.hover),
      .capsule_centre = over_feet(space.hover + profile.height / 2),
      .safe_position = pivot_to_host(space, lapse != nullptr ? lapse->safe : footing, profile),
      .safe_facing =
          direction_to_host(space, lapse != nullptr ? raised(lapse->safe_facing) : bodies.facings[*row]),
      .is_stunned = is_stunned(parts_->state, id),
      .controls = controls_of(parts_->state, id),
      .health = parts_->state.agents[*row].combat.health - parts_->state.agents.combat[*row].wounds,
      .state = parts_->state.agents.combat[*row].state,
      .enemy =
          exists(parts_->state.agents.combat[*row].enemy) ? parts_->state.agents.combat[*row].enemy : Id{}};
}

Result<SquadInfo> World::squad(Id id) const {
  const Squad* squad = parts_->state.find_squad(id);
  if (squad == nullptr) return parts_->expect(id, Kind::squad).error();
  const Layout& layout = squad->layout;
  const Space& space = parts_->space();
  SquadInfo info{to_host(space, squad->anchor),
                 direction_to_host(space, raised(layout.facing)),
                 layout.shape,
                 layout.per_row,
                 layout.spacing,
                 squad->soldiers};
  for (const Id soldier : squad->soldiers)
    info.slots.push_back(
        to_host(space, slot_of(parts_->state.agents, *squad, parts_->state.registry.row(soldier))));
  info.commander = to_host(space, commander_of(parts_->state.registry, parts_->state.bodies, *squad));
  info.is_in_step = squad->march.is_active;
  info.tactics = tactics_of(squad->tactics);
  if (info.tactics.rally) info.tactics.rally = to_host(space, *info.tactics.rally);
  info.stance = squad->battle.stance;
  info.fallen = static_cast<int>(squad->battle.fallen);
  return info;
}

std::vector<Id> World::bodies_within(Vec3 point, float radius) const {
  point = from_host(parts_->space(), point);
  const Bodies& bodies = parts_->state.bodies;
  std::vector<std::tuple<float, std::uint32_t, Row>> near;
  for (Row row = 0; row < bodies.size() && radius >= 0; ++row) {
    const Vec3 at = bodies.positions[row];
    const float squared = length_squared(between(point, at)) + square(at.y - point.y);
    if (squared <= square(radius)) near.emplace_back(squared, bodies.ids[row].index, row);
  }
  std::ranges::sort(near);
  std::vector<Id> found;
  found.reserve(near.size());
  for (const auto& [squared, index, row] : near) found.push_back(bodies.ids[row]);
  return found;
}

Result<std::uint64_t> World::user_data(Id id) const {
  const auto& departed = parts_->removed_user_data;
  if (const auto dead = std::ranges::find(departed, id, &std::pair<Id, std::uint64_t>::first);
      dead != departed.end())
    return dead->second;
  if (const Result<Kind> kind = parts_->kind_of(id); !kind) return kind.error();
  return parts_->user_data[id.index];
}

}  // namespace maniple
