#include "encounters/conversation.hpp"

#include <algorithm>

#include "units/mind/autonomy.hpp"
#include "units/mind/minds.hpp"
#include "units/moves.hpp"
#include "units/reservations.hpp"

namespace maniple {
namespace {

constexpr std::uint8_t kBeats = 4;
constexpr float kBeat = 1.5F;        // s
constexpr float kTurning = 0.6F;     // s before the first
constexpr float kLooksEvery = 0.5F;  // s, for somebody to talk to
constexpr float kDrift = 1;          // m further apart that they may come to rest

/// `lease` is the conversation's own on its attention, if there is one yet.
bool is_busy(const Units& units, Row row, Id lease) {
  const Id who = units.bodies.ids[row];
  const Move* move = move_of(units, who);
  return units.bodies.rows[row].readiness != Readiness::ready || units.walkers[row].squad ||
         reserver_of(units, who) || units.ledger.holder(resource_of(who, Aspect::attention)) != lease ||
         units.ledger.holder(resource_of(who, Aspect::mission)) ||
         (move != nullptr && move->purpose != Purpose::roam && move->purpose != Purpose::dock);
}

std::optional<Conclusion> fault_in(const Theatre& theatre, const Conversation& talk) {
  const Units& units = theatre.units();
  const std::optional<Row> unit = units.find_row(talk.unit);
  const std::optional<Row> her = units.find_row(talk.custodian);
  if (!unit || !her) return Conclusion::removed;
  const Bodies& bodies = units.bodies;
  if (bodies.rows[*unit].readiness == Readiness::floor_missing ||
      bodies.rows[*her].readiness == Readiness::floor_missing)
    return Conclusion::not_loaded;
  const Mind* mind = mind_of(units, *her);
  if (mind == nullptr || mind->conduct.role != Role::custodian) return Conclusion::cancelled;
  if (conduct_of(units, *unit).is_hostile() || mind->hunting.hunt != Hunt::none ||
      std::ranges::any_of(mind->memories, &Memory::in_sight))
    return Conclusion::hostile;
  if (is_busy(units, *unit, talk.other) || is_busy(units, *her, talk.lease)) return Conclusion::busy;
  const float range = kTalkingRange + bodies.rows[*unit].profile.radius + bodies.rows[*her].profile.radius +
                      (talk.lease ? kDrift : 0);
  if (span_of(bodies.positions[*unit], bodies.positions[*her]) > range ||
      theatre.field.landscape.sight(theatre.field.scenery, eye_of(bodies, *unit), eye_of(bodies, *her)) !=
          Answer::yes)
    return Conclusion::parted;
  return std::nullopt;
}

Event& report(Units& units, const Conversation& talk, EventKind kind) {
  return units.registry.pending.emplace_back(
      Event{.kind = kind, .who = talk.unit, .serial = talk.serial, .target = talk.custodian});
}

template <class Judge>
void end_conversations(const Theatre& theatre, const Judge& ending_of) {
  Units& units = theatre.units();
  std::erase_if(theatre.encounters.conversations, [&](const Conversation& talk) {
    const std::optional<Conclusion> how = ending_of(talk);
    if (!how) return false;
    units.ledger.release(talk.lease, Outcome::cancelled);
    report(units, talk, EventKind::conversation_ended).conclusion = *how;
    return true;
  });
}

void face(Units& units, Id who, Id whom) {
  const Row row = units.row(who);
  if (conduct_of(units, row).operation != Operation::stationary)
    turn_to(units, row,
            direction(between(units.bodies.positions[row], units.bodies.positions[units.row(whom)])));
}

void speak(Units& units, Conversation& talk) {
  face(units, talk.unit, talk.custodian);
  face(units, talk.custodian, talk.unit);
  if (units.clock.tick < talk.next_beat) return;
  talk.next_beat = units.clock.tick + units.clock.ticks(kBeat);
  if (++talk.beats > kBeats) return;
  Event& beat = report(units, talk, EventKind::conversation_beat);
  if (talk.beats % 2 == 0) std::swap(beat.who, beat.target);
  beat.destination = units.bodies.positions[units.row(beat.who)];
}

/// Only those who pass their own time are drawn into it, so no unit of an old level learns to chat.
void seek_company(const Theatre& theatre, const Mind& mind) {
  Units& units = theatre.units();
  const Row her = units.row(mind.who);
  bool has_found = false;
  units.minds.for_each([&](Id id) {
    const Mind& other = units.minds[id];
    const Row row = units.row(other.who);
    if (has_found || other.conduct.role == Role::custodian || !weights_of(other.conduct).is_restless() ||
        other.pastime == Pastime::docked || !is_left_alone(units, row, other))
      return;
    has_found = !begin_conversation(theatre, row, her);
  });
}

}  // namespace

std::optional<Conclusion> begin_conversation(const Theatre& theatre, Row unit, Row custodian) {
  Units& units = theatre.units();
  Conversation talk = {units.bodies.ids[unit], units.bodies.ids[custodian]};
  if (const std::optional<Conclusion> fault = fault_in(theatre, talk)) return fault;
  const auto hold = [&](Row row, Id owner, Id parent) {
    drop_pastime(units, row, Outcome::cancelled);
    const std::uint32_t resource = resource_of(units.bodies.ids[row], Aspect::attention);
    return units.ledger.acquire({.resource = resource, .owner = owner, .parent = parent}).value_or(Id{});
  };
  talk.lease = hold(custodian, talk.unit, {});
  talk.other = hold(unit, talk.custodian, talk.lease);
  talk.serial = units.ledger.issue(talk.lease).value_or(Ticket{}).serial;
  talk.next_beat = units.clock.tick + units.clock.ticks(kTurning);
  Mind& mind = need_mind(units, custodian);
  mind.hunting.talks_from = talk.next_beat + units.clock.ticks(kBeats * kBeat + mind.conduct.talk_interval);
  report(units, talk, EventKind::conversation_started);
  theatre.encounters.conversations.push_back(talk);
  return std::nullopt;
}

void sweep_conversations(const Theatre& theatre) {
  end_conversations(theatre, [&](const Conversation& talk) { return fault_in(theatre, talk); });
}

void play_conversations(const Theatre& theatre) {
  Units& units = theatre.units();
  // She may have been asked for, or seen somebody, in this very step.
  sweep_conversations(theatre);
  for (Conversation& talk : theatre.encounters.conversations) speak(units, talk);
  end_conversations(theatre, [](const Conversation& talk) {
    return talk.beats > kBeats ? std::optional(Conclusion::completed) : std::nullopt;
  });
  if (units.clock.tick % std::max<Tick>(1, units.clock.ticks(kLooksEvery)) != 0) return;
  units.minds.for_each([&](Id id) {
    const Mind& mind = units.minds[id];
    if (mind.conduct.role == Role::custodian && mind.conduct.talk_interval > 0 &&
        mind.conduct.may_move_itself() && units.clock.tick >= mind.hunting.talks_from &&
        !mind.hunting.has_lead && is_left_alone(units, units.row(mind.who), mind))
      seek_company(theatre, mind);
  });
}

}  // namespace maniple
