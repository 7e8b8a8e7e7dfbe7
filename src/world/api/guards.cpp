// The calls for guards: patrols, noises, and how well a player shows.
#include "base/space.hpp"
#include "units/ai/ai_control.hpp"
#include "units/ai/exposure.hpp"
#include "units/ai/patrol.hpp"
#include "units/ai/suspicion.hpp"
#include "world/api/checks.hpp"
#include "world/api/parts.hpp"

namespace maniple {

Status World::set_patrol(Id unit, const PatrolDef& def) {
  PatrolDef own = def;
  for (PatrolPoint& point : own.points) point = placed_from_host(parts_->space(), point);
  if (Status valid = all_of({parts_->expect(unit, Kind::unit), check(own)}); !valid) return valid;
  for (PatrolPoint& point : own.points) point.facing = with_y(direction(flat(point.facing)));
  maniple::set_patrol(parts_->state, parts_->state.registry.row(unit), own);
  return Done{};
}

Status World::noise(const NoiseDef& def) {
  const NoiseDef own = {from_host(parts_->space(), def.at), def.radius};
  if (Status valid = all_of({parts_->def_status, check(own)}); !valid) return valid;
  State& state = parts_->state;
  state.ai.noises.recent.push_back({own.at, own.radius, state.clock.tick});
  return Done{};
}

Status World::set_visibility(Id player, float visibility) {
  if (Status valid = all_of(
          {parts_->expect(player, Kind::player), in_range("visibility", visibility, 0, kMaxVisibility)});
      !valid)
    return valid;
  ensure_exposure(parts_->state.ai, player).visibility = visibility;
  return Done{};
}

Status World::set_height(Id player, float height) {
  if (Status valid = all_of(
          {parts_->expect(player, Kind::player), in_range("height", height, 0, kMaxShownHeight, " m")});
      !valid)
    return valid;
  ensure_exposure(parts_->state.ai, player).height = height;
  return Done{};
}

Result<float> World::suspicion(Id unit, Id player) const {
  if (const Status valid = all_of({named("unit", parts_->expect(unit, Kind::unit)),
                                   named("player", parts_->expect(player, Kind::player))});
      !valid)
    return valid.error();
  const State& state = parts_->state;
  const UnitAi* unit_ai = ai_of(state.agents, state.ai, state.registry.row(unit));
  return unit_ai != nullptr ? suspicion_of(*unit_ai, player) : 0.0F;
}

}  // namespace maniple
