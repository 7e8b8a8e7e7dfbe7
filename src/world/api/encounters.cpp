// The calls for encounters: answering as a Custodian, presenting cues, and locking and waking the player.
#include <algorithm>

#include "base/space.hpp"
#include "base/text.hpp"
#include "encounters/conversation.hpp"
#include "encounters/support_reply.hpp"
#include "encounters/wake.hpp"
#include "units/ai/ai_control.hpp"
#include "units/moves/lifecycle.hpp"
#include "world/api/checks.hpp"
#include "world/api/parts.hpp"
#include "world/doors_and_links.hpp"

namespace maniple {
namespace {

PlayerControls& controls_of(State& state, Id player) {
  return *std::ranges::find(state.encounters.controls, player, &PlayerControls::player);
}

std::string conversation_refusal(Conclusion fault) {
  if (fault == Conclusion::hostile)
    return "the unit is hostile, or she is after a player; choose a calmer moment";
  if (fault == Conclusion::not_loaded) return "the floor under one of them is not loaded; load it first";
  if (fault == Conclusion::parted)
    return "they are over " + text(kTalkingRange) + " m apart, or cannot see each other; bring them together";
  return "one of them has an order, a mission or another conversation; wait for that to end";
}

}  // namespace

bool World::answer(const Request& request, Reply reply) {
  State& state = parts_->state;
  const bool is_accepted = reply <= Reply::declined && accept_reply(parts_->encounter_context().services(),
                                                                    state.encounters, request, reply);
  report_ended_tickets(state.registry, state.moves, state.ledger);
  return is_accepted;
}

Status World::set_cue(EventKind cue, const CueDef& def) {
  if (Status valid = all_of({parts_->def_status, check(cue, def)}); !valid) return valid;
  maniple::set_cue(parts_->state.encounters.presentation, cue, def);
  return Done{};
}

bool World::acknowledge(const Request& action, bool succeeded) {
  State& state = parts_->state;
  if (acknowledge_door_or_crossing(state, parts_->terrain, action, succeeded)) return true;
  const bool is_accepted = acknowledge_action(parts_->encounter_context().services(),
                                              state.encounters.presentation, action, succeeded);
  report_ended_tickets(state.registry, state.moves, state.ledger);
  return is_accepted;
}

Result<Serial> World::lock(Id player, const LockDef& def) {
  if (const Status valid = all_of({parts_->expect(player, Kind::player), check(def)}); !valid)
    return valid.error();
  if (const Result<Kind> owner = parts_->kind_of(def.owner); def.owner && !owner)
    return named("owner", owner.error()).error();
  const ServiceContext ctx = parts_->encounter_context().services();
  return ctx.ledger.issue(acquire_lock(ctx, player, def)).value_or(Ticket{}).serial;
}

bool World::unlock(Serial token) {
  State& state = parts_->state;
  const bool was_held = release_token(state.ledger, state.encounters.controls, token);
  report_ended_tickets(state.registry, state.moves, state.ledger);
  return was_held;
}

Status World::set_controls(Id player, Controls enabled) {
  if (Status valid = parts_->expect(player, Kind::player); !valid) return valid;
  controls_of(parts_->state, player).enabled = enabled;
  return Done{};
}

Status World::set_camera(Id player, const CameraDef& def) {
  const CameraDef own = placed_from_host(parts_->space(), def);
  if (Status valid = all_of({parts_->expect(player, Kind::player), check(own)}); !valid) return valid;
  PlayerControls& controls = controls_of(parts_->state, player);
  controls.has_camera = true;
  controls.camera = own;
  return Done{};
}

Status World::converse(Id unit, Id custodian) {
  if (Status valid = all_of({named("unit", parts_->expect(unit, Kind::unit)),
                             named("custodian", parts_->expect(custodian, Kind::unit))});
      !valid)
    return valid;
  State& state = parts_->state;
  const auto is_custodian = [&](Id id) {
    return conduct_of(state.agents, state.ai, state.registry.row(id)).role == Role::custodian;
  };
  if (is_custodian(unit) || !is_custodian(custodian))
    return Error{ErrorCode::invalid_argument, "just the second of the two must have the role of custodian"};
  const std::optional<Conclusion> fault = begin_conversation(
      parts_->encounter_context(), state.registry.row(unit), state.registry.row(custodian));
  if (!fault) return Done{};
  return Error{ErrorCode::refused, conversation_refusal(*fault),
               *fault == Conclusion::not_loaded ? Cause::not_loaded : Cause::unspecified};
}

Result<Wake> World::wake(Id player, const WakeDef& def) {
  if (const Status valid = all_of({parts_->expect(player, Kind::player), check(def)}); !valid)
    return valid.error();
  const Result<Id> marker = wake_player(parts_->encounter_context(), parts_->state.registry.row(player), def);
  if (!marker) return marker.error();
  parts_->note_moved(player);
  parts_->records.last_wake = identity_of(parts_->records, *marker);
  const BodyInfo woken = *body(player);
  return Wake{*marker, woken.position, woken.facing};
}

}  // namespace maniple
