#include "encounters/conversation.hpp"

#include <algorithm>

#include "units/ai/ai_control.hpp"
#include "units/ai/pastimes.hpp"
#include "units/ai/perception.hpp"
#include "units/moves/lifecycle.hpp"
#include "units/moves/reservations.hpp"

namespace maniple {
namespace {

constexpr std::uint8_t kBeatCount = 4;
constexpr float kBeatTime = 1.5F;             // s
constexpr float kTurnTime = 0.6F;             // s before the first beat
constexpr float kPartnerSearchPeriod = 0.5F;  // s between searches for a partner
constexpr float kRangeSlack = 1;              // m of extra range once a conversation has begun

/// `lease` is the conversation's own lease on this unit's attention, if it has one yet.
bool is_busy(const UnitView& ctx, Row row, Id lease) {
  const Id who = ctx.bodies.ids[row];
  const Move* move = move_of(ctx.registry, ctx.moves, who);
  return ctx.bodies.rows[row].readiness != Readiness::ready || ctx.agents[row].squad ||
         reserver_of(ctx.ledger, who) ||
         ctx.ledger.holder(resource_of(who, ResourceKind::attention)) != lease ||
         ctx.ledger.holder(resource_of(who, ResourceKind::mission)) ||
         (move != nullptr && !is_leisure(move->purpose));
}

std::optional<Conclusion> conversation_fault(const EncounterContext& ctx, const Conversation& talk) {
  const std::optional<Row> unit = ctx.registry.find_row(talk.unit);
  const std::optional<Row> custodian = ctx.registry.find_row(talk.custodian);
  if (!unit || !custodian) return Conclusion::removed;
  const Bodies& bodies = ctx.bodies;
  if (bodies.rows[*unit].readiness == Readiness::floor_missing ||
      bodies.rows[*custodian].readiness == Readiness::floor_missing)
    return Conclusion::not_loaded;
  const UnitAi* unit_ai = ai_of(ctx.agents, ctx.ai, *custodian);
  if (unit_ai == nullptr || unit_ai->conduct.role != Role::custodian) return Conclusion::cancelled;
  if (is_hostile(conduct_of(ctx.agents, ctx.ai, *unit)) || unit_ai->hunting.hunt != Hunt::none ||
      std::ranges::any_of(unit_ai->memories, &TargetMemory::in_sight))
    return Conclusion::hostile;
  if (is_busy(ctx, *unit, talk.unit_lease) || is_busy(ctx, *custodian, talk.lease)) return Conclusion::busy;
  const float range = kTalkingRange + bodies.rows[*unit].params.radius +
                      bodies.rows[*custodian].params.radius + (talk.lease ? kRangeSlack : 0);
  if (distance_3d(bodies.positions[*unit], bodies.positions[*custodian]) > range ||
      ctx.terrain.sight(ctx.scenery, eye_of(bodies, *unit), eye_of(bodies, *custodian)) != Answer::yes)
    return Conclusion::parted;
  return std::nullopt;
}

Event& report(Registry& registry, const Conversation& talk, EventKind kind) {
  return registry.pending_events.emplace_back(
      Event{.kind = kind, .who = talk.unit, .serial = talk.serial, .target = talk.custodian});
}

template <class Check>
void end_conversations(const EncounterContext& ctx, const Check& conclusion_of) {
  std::erase_if(ctx.encounters.conversations, [&](const Conversation& talk) {
    const std::optional<Conclusion> conclusion = conclusion_of(talk);
    if (!conclusion) return false;
    ctx.ledger.release(talk.lease, Outcome::cancelled);
    report(ctx.registry, talk, EventKind::conversation_ended).conclusion = *conclusion;
    return true;
  });
}

void face(const UnitContext& ctx, Id who, Id whom) {
  const Row row = ctx.registry.row(who);
  if (conduct_of(ctx.agents, ctx.ai, row).operation != Operation::stationary)
    turn_to(ctx, row,
            direction(offset_xz(ctx.bodies.positions[row], ctx.bodies.positions[ctx.registry.row(whom)])));
}

void speak(const UnitContext& ctx, Conversation& talk) {
  face(ctx, talk.unit, talk.custodian);
  face(ctx, talk.custodian, talk.unit);
  if (ctx.clock.tick < talk.next_beat) return;
  talk.next_beat = ctx.clock.tick + ctx.clock.ticks(kBeatTime);
  if (++talk.beats > kBeatCount) return;
  Event& beat = report(ctx.registry, talk, EventKind::conversation_beat);
  if (talk.beats % 2 == 0) std::swap(beat.who, beat.target);
  beat.destination = ctx.bodies.positions[ctx.registry.row(beat.who)];
}

/// Picks only units that have pastimes, so that the units of a level without pastimes never start to chat.
void find_partner(const EncounterContext& ctx, const UnitAi& unit_ai) {
  const Row custodian = ctx.registry.row(unit_ai.who);
  const Bodies& bodies = ctx.bodies;
  const float reach = kTalkingRange + bodies.rows[custodian].params.radius + ctx.bodies.stats().max_radius;
  std::optional<Row> partner;
  ctx.neighbours.for_each_within(bodies, bodies.positions[custodian], reach, [&](Row row) {
    const UnitAi* other = ai_of(ctx.agents, ctx.ai, row);
    if (other == nullptr || (partner && ctx.agents[*partner].ai.index < ctx.agents[row].ai.index)) return;
    if (other->conduct.role != Role::custodian && weights_of(other->conduct).has_activity() &&
        other->pastime != Pastime::docked && is_autonomous(ctx, row, *other) &&
        !conversation_fault(ctx, {other->who, unit_ai.who}))
      partner = row;
  });
  if (partner) begin_conversation(ctx, *partner, custodian);
}

}  // namespace

std::optional<Conclusion> begin_conversation(const EncounterContext& ctx, Row unit, Row custodian) {
  Conversation talk = {ctx.bodies.ids[unit], ctx.bodies.ids[custodian]};
  if (const std::optional<Conclusion> fault = conversation_fault(ctx, talk)) return fault;
  const auto hold = [&](Row row, Id owner, Id parent) {
    end_pastime(ctx, row, Outcome::cancelled);
    const std::uint32_t resource = resource_of(ctx.bodies.ids[row], ResourceKind::attention);
    return ctx.ledger.acquire({.resource = resource, .owner = owner, .parent = parent}).value_or(Id{});
  };
  talk.lease = hold(custodian, talk.unit, {});
  talk.unit_lease = hold(unit, talk.custodian, talk.lease);
  talk.serial = ctx.ledger.issue(talk.lease).value_or(Ticket{}).serial;
  talk.next_beat = ctx.clock.tick + ctx.clock.ticks(kTurnTime);
  UnitAi& unit_ai = ensure_ai(ctx, custodian);
  unit_ai.hunting.next_talk =
      talk.next_beat + ctx.clock.ticks(kBeatCount * kBeatTime + unit_ai.conduct.talk_interval);
  report(ctx.registry, talk, EventKind::conversation_started);
  ctx.encounters.conversations.push_back(talk);
  return std::nullopt;
}

void end_broken_conversations(const EncounterContext& ctx) {
  end_conversations(ctx, [&](const Conversation& talk) { return conversation_fault(ctx, talk); });
}

void update_conversations(const EncounterContext& ctx) {
  // In this very step, a Custodian may have been requested or have seen a player.
  end_broken_conversations(ctx);
  for (Conversation& talk : ctx.encounters.conversations) speak(ctx, talk);
  end_conversations(ctx, [](const Conversation& talk) {
    return talk.beats > kBeatCount ? std::optional(Conclusion::completed) : std::nullopt;
  });
  if (ctx.clock.tick % std::max<Tick>(1, ctx.clock.ticks(kPartnerSearchPeriod)) != 0) return;
  ctx.neighbours.invalidate();
  ctx.ai.custodians.value.for_each(ctx.ai.units, [&](Id id) {
    const UnitAi& unit_ai = ctx.ai.units[id];
    if (unit_ai.conduct.role == Role::custodian && unit_ai.conduct.talk_interval > 0 &&
        may_move_itself(unit_ai.conduct) && ctx.clock.tick >= unit_ai.hunting.next_talk &&
        !unit_ai.hunting.has_search_point && is_autonomous(ctx, ctx.registry.row(unit_ai.who), unit_ai))
      find_partner(ctx, unit_ai);
  });
  ctx.neighbours.invalidate();
}

}  // namespace maniple
