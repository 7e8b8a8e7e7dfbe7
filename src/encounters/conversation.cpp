#include "encounters/conversation.hpp"

#include <algorithm>

#include "units/ai/ai_control.hpp"
#include "units/ai/pastimes.hpp"
#include "units/moves/lifecycle.hpp"
#include "units/moves/reservations.hpp"

namespace maniple {
namespace {

constexpr std::uint8_t kBeats = 4;
constexpr float kBeat = 1.5F;        // s
constexpr float kTurning = 0.6F;     // s before the first
constexpr float kLooksEvery = 0.5F;  // s, for somebody to talk to
constexpr float kDrift = 1;          // m further apart that they may come to rest

/// `lease` is the conversation's own on its attention, if there is one yet.
bool is_busy(const UnitView& ctx, Row row, Id lease) {
  const Id who = ctx.bodies.ids[row];
  const Move* move = move_of(ctx.registry, ctx.moves, who);
  return ctx.bodies.rows[row].readiness != Readiness::ready || ctx.agents[row].squad ||
         reserver_of(ctx.ledger, who) ||
         ctx.ledger.holder(resource_of(who, ResourceKind::attention)) != lease ||
         ctx.ledger.holder(resource_of(who, ResourceKind::mission)) ||
         (move != nullptr && move->purpose != Purpose::roam && move->purpose != Purpose::dock);
}

std::optional<Conclusion> fault_in(const EncounterContext& ctx, const Conversation& talk) {
  const std::optional<Row> unit = ctx.registry.find_row(talk.unit);
  const std::optional<Row> her = ctx.registry.find_row(talk.custodian);
  if (!unit || !her) return Conclusion::removed;
  const Bodies& bodies = ctx.bodies;
  if (bodies.rows[*unit].readiness == Readiness::floor_missing ||
      bodies.rows[*her].readiness == Readiness::floor_missing)
    return Conclusion::not_loaded;
  const UnitAi* unit_ai = ai_of(ctx.agents, ctx.ai, *her);
  if (unit_ai == nullptr || unit_ai->conduct.role != Role::custodian) return Conclusion::cancelled;
  if (conduct_of(ctx.agents, ctx.ai, *unit).is_hostile() || unit_ai->hunting.hunt != Hunt::none ||
      std::ranges::any_of(unit_ai->memories, &TargetMemory::in_sight))
    return Conclusion::hostile;
  if (is_busy(ctx, *unit, talk.other) || is_busy(ctx, *her, talk.lease)) return Conclusion::busy;
  const float range = kTalkingRange + bodies.rows[*unit].params.radius + bodies.rows[*her].params.radius +
                      (talk.lease ? kDrift : 0);
  if (span_of(bodies.positions[*unit], bodies.positions[*her]) > range ||
      ctx.terrain.sight(ctx.scenery, eye_of(bodies, *unit), eye_of(bodies, *her)) != Answer::yes)
    return Conclusion::parted;
  return std::nullopt;
}

Event& report(Registry& registry, const Conversation& talk, EventKind kind) {
  return registry.pending_events.emplace_back(
      Event{.kind = kind, .who = talk.unit, .serial = talk.serial, .target = talk.custodian});
}

template <class Judge>
void end_conversations(const EncounterContext& ctx, const Judge& ending_of) {
  std::erase_if(ctx.encounters.conversations, [&](const Conversation& talk) {
    const std::optional<Conclusion> how = ending_of(talk);
    if (!how) return false;
    ctx.ledger.release(talk.lease, Outcome::cancelled);
    report(ctx.registry, talk, EventKind::conversation_ended).conclusion = *how;
    return true;
  });
}

void face(const UnitContext& ctx, Id who, Id whom) {
  const Row row = ctx.registry.row(who);
  if (conduct_of(ctx.agents, ctx.ai, row).operation != Operation::stationary)
    turn_to(ctx, row,
            direction(between(ctx.bodies.positions[row], ctx.bodies.positions[ctx.registry.row(whom)])));
}

void speak(const UnitContext& ctx, Conversation& talk) {
  face(ctx, talk.unit, talk.custodian);
  face(ctx, talk.custodian, talk.unit);
  if (ctx.clock.tick < talk.next_beat) return;
  talk.next_beat = ctx.clock.tick + ctx.clock.ticks(kBeat);
  if (++talk.beats > kBeats) return;
  Event& beat = report(ctx.registry, talk, EventKind::conversation_beat);
  if (talk.beats % 2 == 0) std::swap(beat.who, beat.target);
  beat.destination = ctx.bodies.positions[ctx.registry.row(beat.who)];
}

/// Only those who pass their own time are drawn into it, so no unit of an old level learns to chat.
void seek_company(const EncounterContext& ctx, const UnitAi& unit_ai) {
  const Row her = ctx.registry.row(unit_ai.who);
  bool has_found = false;
  ctx.ai.units.for_each([&](Id id) {
    const UnitAi& other = ctx.ai.units[id];
    const Row row = ctx.registry.row(other.who);
    if (has_found || other.conduct.role == Role::custodian || !weights_of(other.conduct).has_activity() ||
        other.pastime == Pastime::docked || !is_autonomous(ctx, row, other))
      return;
    has_found = !begin_conversation(ctx, row, her);
  });
}

}  // namespace

std::optional<Conclusion> begin_conversation(const EncounterContext& ctx, Row unit, Row custodian) {
  Conversation talk = {ctx.bodies.ids[unit], ctx.bodies.ids[custodian]};
  if (const std::optional<Conclusion> fault = fault_in(ctx, talk)) return fault;
  const auto hold = [&](Row row, Id owner, Id parent) {
    end_pastime(ctx, row, Outcome::cancelled);
    const std::uint32_t resource = resource_of(ctx.bodies.ids[row], ResourceKind::attention);
    return ctx.ledger.acquire({.resource = resource, .owner = owner, .parent = parent}).value_or(Id{});
  };
  talk.lease = hold(custodian, talk.unit, {});
  talk.other = hold(unit, talk.custodian, talk.lease);
  talk.serial = ctx.ledger.issue(talk.lease).value_or(Ticket{}).serial;
  talk.next_beat = ctx.clock.tick + ctx.clock.ticks(kTurning);
  UnitAi& unit_ai = ensure_ai(ctx, custodian);
  unit_ai.hunting.next_talk =
      talk.next_beat + ctx.clock.ticks(kBeats * kBeat + unit_ai.conduct.talk_interval);
  report(ctx.registry, talk, EventKind::conversation_started);
  ctx.encounters.conversations.push_back(talk);
  return std::nullopt;
}

void end_broken_conversations(const EncounterContext& ctx) {
  end_conversations(ctx, [&](const Conversation& talk) { return fault_in(ctx, talk); });
}

void update_conversations(const EncounterContext& ctx) {
  // She may have been asked for, or seen somebody, in this very step.
  end_broken_conversations(ctx);
  for (Conversation& talk : ctx.encounters.conversations) speak(ctx, talk);
  end_conversations(ctx, [](const Conversation& talk) {
    return talk.beats > kBeats ? std::optional(Conclusion::completed) : std::nullopt;
  });
  if (ctx.clock.tick % std::max<Tick>(1, ctx.clock.ticks(kLooksEvery)) != 0) return;
  ctx.ai.units.for_each([&](Id id) {
    const UnitAi& unit_ai = ctx.ai.units[id];
    if (unit_ai.conduct.role == Role::custodian && unit_ai.conduct.talk_interval > 0 &&
        unit_ai.conduct.may_move_itself() && ctx.clock.tick >= unit_ai.hunting.next_talk &&
        !unit_ai.hunting.has_search_point && is_autonomous(ctx, ctx.registry.row(unit_ai.who), unit_ai))
      seek_company(ctx, unit_ai);
  });
}

}  // namespace maniple
