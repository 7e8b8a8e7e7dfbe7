#include "encounters/custodian.hpp"

#include "encounters/seam.hpp"
#include "formations/members.hpp"
#include "units/mind/autonomy.hpp"
#include "units/mind/pursuit.hpp"
#include "units/moves.hpp"

namespace maniple {
namespace {

constexpr float kFacesHer = 0.5F;      // cosine
constexpr float kStandsStill = 0.5F;   // m/s
constexpr float kAttackSlack = 0.25F;  // m more reach, once an attack has begun
constexpr float kHoldingSlack = 1;     // m
constexpr float kObserves = 10;        // s after she has come
constexpr float kLooksFirst = 0.8F;    // s for which she faces a lead before she walks to it
constexpr float kSearchesWithin = 3;   // m of it
constexpr float kSearchPatience = 5;   // s

void set_hunt(Units& units, Mind& mind, Hunt hunt, Id quarry) {
  Hunting& hunting = mind.hunting;
  if (hunting.hunt == hunt && hunting.quarry == quarry) return;
  if (hunting.hunt == Hunt::holding) mind.rests_until = units.clock.tick + units.clock.ticks(kHeadStart);
  units.ledger.release(std::exchange(hunting.grip, {}), Outcome::cancelled);
  hunting.hunt = hunt;
  hunting.quarry = quarry;
  hunting.since = units.clock.tick;
  units.registry.pending.push_back(
      {.kind = EventKind::hunt_changed, .who = mind.who, .target = quarry, .hunt = hunt});
}

class Huntress {
 public:
  Huntress(const Theatre& theatre, const Perception& perception, Mind& mind)
      : theatre_(theatre),
        perception_(perception),
        units_(theatre.units()),
        mind_(mind),
        own_(mind.hunting),
        row_(units_.row(mind.who)) {}

  void reply_to(const Event& request) {
    const bool is_after_them = own_.quarry == request.target && own_.hunt != Hunt::holding;
    Reply reply = is_after_them ? Reply::adopted : Reply::accepted;
    if (!mind_.conduct.is_hostile() || (own_.quarry && !is_after_them)) reply = Reply::declined;
    if (reply != Reply::declined) {
      own_.has_lead = true;
      if (reply == Reply::accepted) own_.since = now();
      own_.lead = request.destination;
      own_.spared =
          request.intent == SupportIntent::observe && reply == Reply::accepted ? request.target : Id{};
      own_.spared_until = now() + units_.clock.ticks(kObserves);
    }
    take_reply(theatre_.books(), theatre_.encounters,
               {request.who, request.serial, units_.ledger.epoch.value}, reply);
  }

  void act(const std::optional<Evidence>& evidence) {
    if (own_.hunt == Hunt::holding) {
      hold(evidence);
    } else if (!is_left_alone(units_, row_, mind_)) {
      set_hunt(units_, mind_, Hunt::none, {});
      own_.since = now();
      if (now() < own_.spared_until) own_.spared_until = now() + units_.clock.ticks(kObserves);
      if (now() < units_.grace_ends) own_.has_lead = false;
    } else if (evidence) {
      own_.has_lead = false;
      hunt(*evidence);
    } else if (mind_.pastime == Pastime::pursuing) {
      if (own_.hunt == Hunt::attacking) set_hunt(units_, mind_, Hunt::pursuing, own_.quarry);
      go_to_last_seen(units_, row_, mind_);
    } else if (own_.has_lead) {
      search();
    } else if (own_.hunt != Hunt::searching || !is_on_own_move(units_, mind_)) {
      set_hunt(units_, mind_, Hunt::none, {});
    }
  }

 private:
  Tick now() const { return units_.clock.tick; }
  Vec3 here() const { return units_.bodies.positions[row_]; }

  bool can_touch(const Evidence& evidence, float slack) const {
    if (!has_reached(units_, row_, mind_, evidence, perception_, slack)) return false;
    bool is_shielded = false;
    for_each_shield(units_, theatre_.formations, [&](const Shield& shield) {
      is_shielded = is_shielded || is_fended_off(units_.bodies, row_, evidence, shield);
    });
    return !is_shielded;
  }

  bool may_creep(const Evidence& evidence) const {
    const Vec2 gaze = flat(units_.bodies.facings[units_.row(evidence.target())]);
    const bool has_broken_cover = own_.quarry == evidence.target() && own_.hunt != Hunt::stalking;
    return !has_broken_cover && distance(here(), evidence.at()) > mind_.conduct.stalk_range &&
           dot(gaze, direction(between(evidence.at(), here()))) < kFacesHer;
  }

  bool is_captive(Id player) const {
    bool found = false;
    units_.minds.for_each([&](Id id) {
      const Hunting& other = units_.minds[id].hunting;
      found = found || (other.hunt == Hunt::holding && other.quarry == player);
    });
    return found;
  }

  /// For as long as the captive is kept still, by her or by the game. A grace for another does not end it.
  void hold(const std::optional<Evidence>& evidence) {
    const bool is_there =
        evidence && evidence->target() == own_.quarry && can_touch(*evidence, kHoldingSlack);
    if (is_there && locks_on(units_.ledger, own_.quarry).movement && move_of(units_, mind_.who) == nullptr) {
      start_watching(units_, row_, mind_, *evidence);
    } else {
      set_hunt(units_, mind_, Hunt::none, {});
    }
  }

  void hunt(const Evidence& evidence) {
    const Id target = evidence.target();
    const bool is_hers = own_.quarry == target;
    if (now() < mind_.rests_until || (own_.spared == target && now() < own_.spared_until) ||
        is_captive(target)) {
      set_hunt(units_, mind_, Hunt::none, {});
      start_watching(units_, row_, mind_, evidence);
    } else if (can_touch(evidence, is_hers && own_.hunt == Hunt::attacking ? kAttackSlack : 0)) {
      attack(evidence);
    } else {
      const bool creeps = may_creep(evidence);
      set_hunt(units_, mind_, creeps ? Hunt::stalking : Hunt::pursuing, target);
      chase(units_, row_, mind_, evidence, creeps ? mind_.conduct.roam_speed : 0);
    }
  }

  /// She runs with one who flees. Before one who stands she stands too, or she would be steered round them.
  void stay_on(const Evidence& evidence) {
    if (length(evidence.velocity()) > kStandsStill) {
      chase(units_, row_, mind_, evidence, 0);
      return;
    }
    if (mind_.pastime == Pastime::pursuing) seize(units_, row_, mind_, evidence.target());
    start_watching(units_, row_, mind_, evidence);
  }

  void attack(const Evidence& evidence) {
    const Id target = evidence.target();
    set_hunt(units_, mind_, Hunt::attacking, target);
    if (now() < own_.since + units_.clock.ticks(mind_.conduct.attack_time)) {
      stay_on(evidence);
      return;
    }
    seize(units_, row_, mind_, target);
    set_hunt(units_, mind_, Hunt::holding, target);
    if (mind_.conduct.stun_time > 0)
      own_.grip = take_lock(theatre_.books(), target, {{true, true}, mind_.who, mind_.conduct.stun_time});
    units_.registry.pending.push_back(
        {.kind = EventKind::captured, .who = mind_.who, .destination = evidence.ground(), .target = target});
    start_watching(units_, row_, mind_, evidence);
  }

  /// A request tells her of a place, and never of where a player is.
  void search() {
    if (units_.clock.seconds_since(own_.since) < kLooksFirst) {
      turn_to(units_, row_, direction(between(here(), own_.lead)));
      return;
    }
    own_.has_lead = false;
    drop_pastime(units_, row_, Outcome::superseded);
    mind_.pastime = Pastime::roaming;
    if (set_out(units_, row_, mind_,
                {.purpose = Purpose::search,
                 .destination = own_.lead,
                 .snap = kSearchesWithin,
                 .patience = kSearchPatience}))
      set_hunt(units_, mind_, Hunt::searching, {});
  }

  const Theatre& theatre_;
  const Perception& perception_;
  Units& units_;
  Mind& mind_;
  Hunting& own_;
  Row row_;
};

}  // namespace

void give_up_hunt(Units& units, Mind& mind) { set_hunt(units, mind, Hunt::none, {}); }

void play_custodians(const Theatre& theatre) {
  Units& units = theatre.units();
  const Perception perception(theatre.field.landscape, theatre.field.scenery);
  units.minds.for_each([&](Id id) {
    Mind& mind = units.minds[id];
    const bool is_custodian = mind.conduct.role == Role::custodian;
    const std::optional<Evidence> evidence =
        is_custodian ? perception.look(units, units.row(mind.who), mind) : std::nullopt;
    if (!is_custodian || !mind.conduct.may_move_itself()) {
      give_up_hunt(units, mind);
      return;
    }
    Huntress huntress(theatre, perception, mind);
    huntress.act(evidence);
    if (const Event* request = request_for(theatre.encounters, mind.who)) huntress.reply_to(*request);
  });
}

}  // namespace maniple
