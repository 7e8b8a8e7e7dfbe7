// The calls that only read a world.
#include <algorithm>
#include <utility>

#include "base/space.hpp"
#include "maniple/world.hpp"
#include "units/ai/ai_control.hpp"
#include "units/ai/exposure.hpp"
#include "world/api/parts.hpp"

namespace maniple {
namespace {

Controls controls_of(const State& state, Id player) {
  const auto found = std::ranges::find(state.encounters.controls, player, &PlayerControls::player);
  if (found == state.encounters.controls.end()) return {};
  const Controls locked = locks_on(state.ledger, player);
  return {found->enabled.movement && !locked.movement, found->enabled.look && !locked.look};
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
  const State& state = parts_->state;
  const std::optional<Row> row = state.registry.find_row(id);
  if (!row) return parts_->expect(id, Kind::unit).error();
  const Bodies& bodies = state.bodies;
  const Agent& agent = state.agents[*row];
  const BodyParams& params = bodies.rows[*row].params;
  const Space& space = parts_->space();
  const Vec3 feet = bodies.positions[*row];
  const auto over_feet = [&](float height) { return to_host(space, {feet.x, feet.y + height, feet.z}); };
  const OffMeshState* off_mesh = state.agents.off_mesh.find(agent.off_mesh);
  const CombatState& combat = state.agents.combat[*row];
  const HostedBody* hosted = state.agents.hosted.find(agent.hosted);
  const Vec3 floor = hosted != nullptr ? hosted->surface_point : bodies.floor_point(*row);
  return BodyInfo{
      .position = pivot_to_host(space, feet, params),
      .facing = direction_to_host(space, bodies.facings[*row]),
      .velocity = to_host(space, bodies.velocities[*row]),
      .profile = with(with(with(Profile{}, params), conduct_of(state.agents, state.ai, *row)), agent.combat),
      .squad = agent.squad,
      .is_player = agent.is_player,
      .mover = bodies.rows[*row].mover,
      .readiness = bodies.rows[*row].readiness,
      .ground = to_host(space, bodies.floor_point(*row)),
      .capsule_bottom = over_feet(space.hover),
      .capsule_centre = over_feet(space.hover + params.height / 2),
      .safe_position = pivot_to_host(space, off_mesh != nullptr ? off_mesh->safe : floor, params),
      .safe_facing = direction_to_host(
          space, off_mesh != nullptr ? with_y(off_mesh->safe_facing) : bodies.facings[*row]),
      .is_stunned = is_stunned(state, id),
      .controls = agent.is_player ? controls_of(state, id) : Controls{},
      .health = agent.combat.health - combat.wounds,
      .state = combat.state,
      .enemy = exists(combat.enemy) ? combat.enemy : Id{},
      .visibility = agent.is_player ? exposure_of(state.ai, id).visibility : 0,
      .height = shown_height(state, *row)};
}

Result<Tactics> World::tactics(Id squad) const {
  const Squad* found = parts_->state.find_squad(squad);
  if (found == nullptr) return parts_->expect(squad, Kind::squad).error();
  static constexpr Tactics kDefaults;
  Tactics own = with(kDefaults, found->tactics);
  if (own.rally) own.rally = to_host(parts_->space(), *own.rally);
  return own;
}

Result<SquadInfo> World::squad(Id id) const {
  const State& state = parts_->state;
  const Squad* squad = state.find_squad(id);
  if (squad == nullptr) return parts_->expect(id, Kind::squad).error();
  const Layout& layout = squad->layout;
  const Space& space = parts_->space();
  SquadInfo info{to_host(space, squad->anchor),
                 direction_to_host(space, with_y(layout.facing)),
                 layout.shape,
                 layout.per_row,
                 layout.spacing,
                 squad->soldiers};
  for (const Id soldier : squad->soldiers)
    info.slots.push_back(to_host(space, slot_of(state.agents, *squad, state.registry.row(soldier))));
  info.commander = to_host(space, commander_of(state.registry, state.bodies, *squad));
  info.is_in_step = squad->march.is_active;
  info.tactics = *tactics(id);
  info.stance = squad->battle.stance;
  info.fallen = static_cast<int>(squad->battle.fallen);
  return info;
}

std::vector<Id> World::bodies_within(Vec3 point, float radius) const {
  const State& state = parts_->state;
  return parts_->body_search.find_within(state.registry, state.bodies, from_host(parts_->space(), point),
                                         radius);
}

Result<std::uint64_t> World::user_data(Id id) const {
  if (exists(id)) return parts_->user_data[id.index];
  auto& removed = parts_->removed_user_data;
  const auto index_of = [](const auto& entry) { return entry.first.index; };
  if (!std::exchange(parts_->is_removed_user_data_sorted, true)) std::ranges::sort(removed, {}, index_of);
  const auto dead = std::ranges::lower_bound(removed, id.index, {}, index_of);
  if (dead != removed.end() && dead->first == id) return dead->second;
  return parts_->kind_of(id).error();
}

}  // namespace maniple
