// The calls that start, steer and read formations.
#include "base/space.hpp"
#include "formations/lifecycle.hpp"
#include "formations/moving_formation.hpp"
#include "units/ai/ai_control.hpp"
#include "units/off_mesh/readiness.hpp"
#include "world/api/checks.hpp"
#include "world/api/parts.hpp"

namespace maniple {
namespace {

constexpr float kMovedSlot = 0.03F;  // m from its pattern's place, beyond which a slot counts as moved

}  // namespace

Result<Id> World::form(const FormDef& def) {
  FormDef own = def;
  own.facing = direction_from_host(parts_->space(), def.facing);
  if (def.at) own.at = from_host(parts_->space(), *def.at);
  if (const Status valid = all_of({parts_->def_status, check(own), parts_->check_selection(def.among)});
      !valid)
    return valid.error();
  if (def.support.marker) {
    if (const Status valid = named("marker", parts_->expect(def.support.marker, Kind::marker)); !valid)
      return valid.error();
  }
  if (def.support.at != SupportAt::never) {
    if (const Status valid = named("around", parts_->expect(def.around, Kind::player)); !valid)
      return def.around ? valid.error() : wrong("around", "left out", "a player, for whom support is asked");
  }
  if (def.track && !def.around)
    return wrong("around", "left out", "the player or the unit that is to be tracked");
  State& state = parts_->state;
  if (def.around || !def.at) {
    const std::optional<Row> subject = state.registry.find_row(def.around);
    if (!def.around)
      return Error{ErrorCode::invalid_argument, "around and at are both left out; give a subject or a place"};
    if (!subject) return named("around", parts_->expect(def.around, Kind::player)).error();
    if (!def.at) own.at = path_start(state.bodies, state.agents, *subject);
  }
  const Id id = start_formation(state.formations, own, {}, parts_->formation_context());
  parts_->stepper.charge_path_work(state);
  return parts_->attach_user_data(id, def.user_data);
}

Status World::advance(Id formation, Vec3 to, float speed) {
  to = from_host(parts_->space(), to);
  if (Status valid = all_of({parts_->expect(formation, Kind::formation), check_point("to", to),
                             check(MoveDef{.speed = speed})});
      !valid)
    return valid;
  Formation& own = *find_formation(parts_->state.formations, formation);
  if (own.pattern != Pattern::escort_cage && own.pattern != Pattern::search_line)
    return Error{ErrorCode::invalid_argument,
                 "only an escort_cage or a search_line advances; release this one, and form another"};
  if (is_gathering(own))
    return Error{ErrorCode::refused, "the formation is not established; wait for formation_established"};
  const Answer found = begin_advance(own, to, speed, parts_->formation_context());
  if (found == Answer::yes) {
    parts_->stepper.charge_path_work(parts_->state);
    return Done{};
  }
  // A call that fails changes nothing, not even what the next search costs.
  parts_->formation_context().nav.take_work();
  parts_->formation_context().nav.reset();
  if (found == Answer::no)
    return Error{ErrorCode::off_level, "there is no way on foot to that place; choose another"};
  return Error{ErrorCode::off_level, "the way there is not loaded; load it first", Cause::not_loaded};
}

Status World::open_way(Id formation, Way way) {
  if (Status valid = parts_->expect(formation, Kind::formation); !valid) return valid;
  Formation& own = *find_formation(parts_->state.formations, formation);
  if (own.pattern != Pattern::airlock && own.escape != Escape::conditional)
    return Error{ErrorCode::invalid_argument,
                 "only an airlock, or a formation whose escape is conditional, opens on request"};
  if (own.chase.is_on)
    return Error{ErrorCode::refused, "the formation is still tracking; wait for formation_established"};
  if (way != Way::none && std::ranges::find(own.slots, way, &FormationSlot::way) == own.slots.end())
    return Error{ErrorCode::off_level,
                 "the formation has no unit to open that way with, or no room there; try the other"};
  own.wanted_way = way;
  return Done{};
}

Result<FormationInfo> World::formation(Id id) const {
  const State& state = parts_->state;
  const Formation* own = find_formation(state.formations, id);
  if (own == nullptr) return parts_->expect(id, Kind::formation).error();
  const Space& space = parts_->space();
  FormationInfo info{own->pattern,
                     own->state,
                     own->subject,
                     to_host(space, own->centre),
                     direction_to_host(space, with_y(own->facing)),
                     own->open_way,
                     own->containment};
  info.containment.way_out = to_host(space, info.containment.way_out);
  for (const Gap& gap : own->gaps)
    info.gaps.push_back({to_host(space, gap.from), to_host(space, gap.to), gap.is_passable});
  for (const FormationSlot& slot : own->slots) {
    const std::optional<Row> row = state.registry.find_row(slot.who);
    const bool has_shield = row && slot.has_shield_up && state.agents[*row].group == id;
    info.slots.push_back({row ? slot.who : Id{}, to_host(space, place_of(*own, slot)),
                          direction_to_host(space, with_y(slot.facing)), slot.duty, slot.required,
                          distance_xz(own->centre + slot.offset, slot.at) > kMovedSlot,
                          has_shield ? conduct_of(state.agents, state.ai, *row).shield : 0});
  }
  return info;
}

}  // namespace maniple
