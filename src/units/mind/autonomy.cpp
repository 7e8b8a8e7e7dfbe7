#include "units/mind/autonomy.hpp"

#include <algorithm>
#include <utility>

#include "base/angle.hpp"
#include "base/random.hpp"
#include "units/mind/haunts.hpp"
#include "units/mind/minds.hpp"
#include "units/mind/pursuit.hpp"
#include "units/moves.hpp"
#include "units/reservations.hpp"

namespace maniple {
namespace {

constexpr float kLookPeriod = 0.2F;               // s
constexpr float kBreather = 0.4F;                 // of its pause, between a walk and whatever comes next
constexpr float kGlance = 1.1F;                   // s
constexpr float kStrollsPatience = 1;             // s that it waits for missing world
constexpr float kStares = 1;                      // s that it goes on watching after it last saw
constexpr std::uint64_t kOwnStream = 0x6d696e64;  // Keeps these rolls apart from the others of a tick.

void act_on_evidence(Units& units, Row row, Mind& mind, const Evidence& evidence,
                     const Perception& perception, std::span<const Shield> shields) {
  const Conduct& conduct = mind.conduct;
  const bool may_call = units.clock.tick >= std::max(units.grace_ends, mind.warm_from) &&
                        units.bodies.rows[row].readiness == Readiness::ready;
  if (may_call && (conduct.role == Role::spotter || conduct.role == Role::general))
    call_for_support(units, mind, evidence);
  if (!conduct.may_move_itself() || !is_left_alone(units, row, mind)) return;
  if (conduct.role == Role::pacifier && pursue(units, row, mind, evidence, perception, shields)) return;
  if (conduct.role == Role::pacifier || weights_of(conduct).is_restless())
    start_watching(units, row, mind, evidence);
}

class Whim {
 public:
  /// `taken` is null unless it is the unit's turn to plan.
  Whim(Units& units, Mind& mind, TakenPlaces* taken, Surveyor& surveyor, Route& scratch)
      : units_(units),
        mind_(mind),
        row_(units.row(mind.who)),
        taken_(taken),
        surveyor_(surveyor),
        scratch_(scratch) {}

  void follow() {
    if (mind_.stunned && !units_.ledger.leases.contains(mind_.stun)) end_stun(units_, mind_);
    forget_the_gone(units_, mind_);
    keep_facing_if_rooted();
    if (units_.bodies.rows[row_].readiness == Readiness::floor_missing)
      mind_.warm_from = now() + 1 + units_.clock.ticks(mind_.conduct.warm_up);
    if (!is_left_alone(units_, row_, mind_)) {
      if (mind_.pastime != Pastime::none) drop_pastime(units_, row_, Outcome::cancelled);
      return;
    }
    switch (mind_.pastime) {
      case Pastime::none: idle(roll(0)); break;
      case Pastime::idling: choose_when_due(); break;
      case Pastime::observing: observe(); break;
      case Pastime::roaming: roam(); break;
      case Pastime::docking: dock(); break;
      case Pastime::docked: charge(); break;
      case Pastime::watching: watch(); break;
      case Pastime::pursuing: keep_chasing(); break;
    }
  }

 private:
  Tick now() const { return units_.clock.tick; }
  float roll(std::uint64_t which) const {
    return chance(units_.seed ^ (kOwnStream << 8U | which), mind_.who.index, now());
  }

  /// If not, it waits for its turn.
  bool may_plan() {
    if (taken_ == nullptr && !std::exchange(mind_.waits_to_choose, true))
      units_.plans.backlog(Backlog::pastimes).waiting.push_back(mind_.who);
    return taken_ != nullptr;
  }

  void keep_facing_if_rooted() {
    Walker& walker = own_walker(units_, row_);
    if (walker.is_rooted && !walker.on_duty && walker.final_facing == Vec2{})
      walker.final_facing = flat(units_.bodies.facings[row_]);
  }

  void begin(Pastime pastime, float seconds) {
    drop_pastime(units_, row_, Outcome::cancelled);
    mind_.pastime = pastime;
    mind_.until = now() + units_.clock.ticks(seconds);
    mind_.glance = now();
  }

  void idle(float share_of_pause) {
    if (weights_of(mind_.conduct).is_restless()) {
      begin(Pastime::idling, share_of_pause * mind_.conduct.pause);
    } else if (mind_.pastime != Pastime::none) {
      drop_pastime(units_, row_, Outcome::cancelled);
    }
  }

  void choose_when_due() {
    if (now() < mind_.until || !may_plan()) return;
    const Weights weights = weights_of(mind_.conduct);
    if (!weights.is_restless()) {
      idle(0);
      return;
    }
    float pick = roll(1) * (weights.idle + weights.roam + weights.observe + weights.charge);
    const auto picks = [&](float weight) { return (pick -= weight) < 0 && pick + weight >= 0; };
    if (picks(weights.charge) && go_charging()) return;
    if (picks(weights.roam) && go_roaming()) return;
    if (picks(weights.observe)) {
      begin(Pastime::observing, (0.5F + roll(2)) * mind_.conduct.pause);
    } else {
      idle(0.5F + roll(2));
    }
  }

  Move stroll(Purpose purpose, Vec3 to) const {
    return {.purpose = purpose,
            .destination = to,
            .patience = kStrollsPatience,
            .speed = mind_.conduct.roam_speed};
  }

  bool go_roaming() {
    const std::optional<Vec3> place = Haunts(units_, row_, mind_, surveyor_, scratch_).pick_stroll(*taken_);
    if (!place) return false;
    begin(Pastime::roaming, 0);
    return set_out(units_, row_, mind_, stroll(Purpose::roam, *place));
  }

  bool go_charging() {
    const Spot* charger = Haunts(units_, row_, mind_, surveyor_, scratch_).pick_charger(*taken_);
    if (charger == nullptr) return false;
    begin(Pastime::docking, 0);
    units_.ledger.acquire({.resource = resource_of(charger->id, Aspect::claim), .owner = mind_.who});
    mind_.charger = charger->id;
    Move move = stroll(Purpose::dock, charger->at);
    move.snap = charger_reach(units_.bodies.rows[row_].profile);
    move.facing = charger->facing;
    return set_out(units_, row_, mind_, move);
  }

  void observe() {
    if (now() >= mind_.glance && now() < mind_.until) {
      // Always the same way round, so that a few glances take in all sides.
      const Vec2 turn = rotation((0.3F + 0.4F * roll(3)) * (mind_.until % 2 == 0 ? kPi : -kPi));
      const Vec2 facing = flat(units_.bodies.facings[row_]);
      turn_to(units_, row_, direction(turned(facing, turn)));
      mind_.glance = now() + units_.clock.ticks(kGlance * (0.7F + 0.6F * roll(4)));
    }
    choose_when_due();
  }

  bool strolls_on() const {
    return is_on_own_move(units_, mind_) && !Haunts(units_, row_, mind_, surveyor_, scratch_).is_led_out();
  }

  void roam() {
    // A Custodian's search is held by no bounds.
    const bool searches =
        is_on_own_move(units_, mind_) && move_of(units_, mind_.who)->purpose == Purpose::search;
    if (!searches && !strolls_on()) idle(kBreather * (0.5F + roll(2)));
  }

  bool has_lost_charger() const { return !units_.registry.entities.contains(mind_.charger); }

  void dock() {
    if (strolls_on() && !has_lost_charger()) return;
    if (has_lost_charger() || !has_arrived(units_, mind_.move)) {
      idle(kBreather);
      return;
    }
    mind_.pastime = Pastime::docked;
    mind_.until = now() + units_.clock.ticks(mind_.conduct.dock_time);
    units_.registry.pending.push_back({.kind = EventKind::docked, .who = mind_.who, .target = mind_.charger});
  }

  /// It keeps the charger until it has somewhere else to go, as it would be in the way of the next.
  void charge() {
    const BodyParams& physique = units_.bodies.rows[row_].profile;
    if (has_lost_charger() || distance(units_.bodies.positions[row_], mind_.move.destination) >
                                  physique.radius + physique.tolerance) {
      idle(kBreather);
    } else if (now() >= mind_.until && weights_of(mind_.conduct).roam > 0 && may_plan() && !go_roaming()) {
      mind_.until = now() + units_.clock.ticks(mind_.conduct.pause);
    }
  }

  void watch() {
    if (now() >= mind_.until) idle(kBreather);
  }

  void keep_chasing() {
    if (!keep_pursuing(units_, row_, mind_)) begin(Pastime::observing, 4 * kGlance);
  }

  Units& units_;
  Mind& mind_;
  Row row_;
  TakenPlaces* taken_;
  Surveyor& surveyor_;
  Route& scratch_;
};

}  // namespace

bool is_left_alone(const Units& units, Row row, const Mind& mind) {
  const Readiness readiness = units.bodies.rows[row].readiness;
  const bool is_able =
      readiness == Readiness::ready || (readiness == Readiness::on_link && is_on_own_move(units, mind));
  const bool is_busy = move_of(units, mind.who) != nullptr && !is_on_own_move(units, mind);
  return is_able && !is_busy && !units.walkers[row].squad && !reserver_of(units, mind.who) &&
         !units.ledger.holder(resource_of(mind.who, Aspect::attention)) &&
         units.clock.tick >= std::max(units.grace_ends, mind.warm_from);
}

void start_watching(Units& units, Row row, Mind& mind, const Evidence& evidence) {
  if (mind.pastime != Pastime::watching) drop_pastime(units, row, Outcome::cancelled);
  mind.pastime = Pastime::watching;
  mind.subject = evidence.target();
  mind.until = units.clock.tick + units.clock.ticks(kStares);
  turn_to(units, row, direction(between(units.bodies.positions[row], evidence.at())));
}

void pass_the_time(Units& units, Surveyor& surveyor, Route& scratch) {
  units.minds.for_each([&](Id mind) { Whim(units, units.minds[mind], nullptr, surveyor, scratch).follow(); });
}

void choose_pastime(Units& units, Mind& mind, TakenPlaces& taken, Surveyor& surveyor, Route& scratch) {
  mind.waits_to_choose = false;
  Whim(units, mind, &taken, surveyor, scratch).follow();
  taken.note(units, units.row(mind.who));
}

void watch_for_players(Units& units, const Perception& perception, std::span<const Shield> shields) {
  if (units.players.empty()) return;
  const Tick period = std::max<Tick>(1, units.clock.ticks(kLookPeriod));
  units.minds.for_each([&](Id id) {
    Mind& mind = units.minds[id];
    const bool is_due = mind.pastime == Pastime::pursuing || (units.clock.tick + id.index) % period == 0;
    if (!is_due || mind.conduct.role == Role::custodian ||
        (!mind.conduct.is_hostile() && mind.memories.empty()))
      return;
    const Row row = units.row(mind.who);
    if (const std::optional<Evidence> evidence = perception.look(units, row, mind)) {
      act_on_evidence(units, row, mind, *evidence, perception, shields);
    } else if (mind.pastime == Pastime::pursuing) {
      go_to_last_seen(units, row, mind);
    }
  });
}

}  // namespace maniple
