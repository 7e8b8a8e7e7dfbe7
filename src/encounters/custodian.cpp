#include "encounters/custodian.hpp"

#include "encounters/support_reply.hpp"
#include "formations/members.hpp"
#include "units/ai/pastimes.hpp"
#include "units/ai/pursuit.hpp"
#include "units/moves/lifecycle.hpp"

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

void set_hunt(const Clock& clock, Registry& registry, Ledger& ledger, UnitAi& unit_ai, Hunt hunt, Id quarry) {
  HuntState& hunting = unit_ai.hunting;
  if (hunting.hunt == hunt && hunting.target == quarry) return;
  if (hunting.hunt == Hunt::holding) unit_ai.cooldown_ends = clock.tick + clock.ticks(kHeadStart);
  ledger.release(std::exchange(hunting.capture_lock, {}), Outcome::cancelled);
  hunting.hunt = hunt;
  hunting.target = quarry;
  hunting.since = clock.tick;
  registry.pending_events.push_back(
      {.kind = EventKind::hunt_changed, .who = unit_ai.who, .target = quarry, .hunt = hunt});
}

class Huntress {
 public:
  Huntress(const EncounterContext& ctx, const Perception& perception, UnitAi& unit_ai)
      : ctx_(ctx),
        perception_(perception),
        unit_ai_(unit_ai),
        own_(unit_ai.hunting),
        row_(ctx_.registry.row(unit_ai.who)) {}

  void reply_to(const Event& request) {
    const bool is_after_them = own_.target == request.target && own_.hunt != Hunt::holding;
    Reply reply = is_after_them ? Reply::adopted : Reply::accepted;
    if (!unit_ai_.conduct.is_hostile() || (own_.target && !is_after_them)) reply = Reply::declined;
    if (reply != Reply::declined) {
      own_.has_search_point = true;
      if (reply == Reply::accepted) own_.since = now();
      own_.search_point = request.destination;
      own_.observed =
          request.intent == SupportIntent::observe && reply == Reply::accepted ? request.target : Id{};
      own_.observe_until = now() + ctx_.clock.ticks(kObserves);
    }
    accept_reply(ctx_.services(), ctx_.encounters, {request.who, request.serial, ctx_.ledger.epoch.value},
                 reply);
  }

  void act(const std::optional<Evidence>& evidence) {
    if (own_.hunt == Hunt::holding) {
      hold(evidence);
    } else if (!is_autonomous(ctx_, row_, unit_ai_)) {
      set_hunt(ctx_.clock, ctx_.registry, ctx_.ledger, unit_ai_, Hunt::none, {});
      own_.since = now();
      if (now() < own_.observe_until) own_.observe_until = now() + ctx_.clock.ticks(kObserves);
      if (now() < ctx_.ai.grace_ends) own_.has_search_point = false;
    } else if (evidence) {
      own_.has_search_point = false;
      hunt(*evidence);
    } else if (unit_ai_.pastime == Pastime::pursuing) {
      if (own_.hunt == Hunt::attacking)
        set_hunt(ctx_.clock, ctx_.registry, ctx_.ledger, unit_ai_, Hunt::pursuing, own_.target);
      go_to_last_seen(ctx_, row_, unit_ai_);
    } else if (own_.has_search_point) {
      search();
    } else if (own_.hunt != Hunt::searching || !is_on_ai_move(ctx_.registry, ctx_.moves, unit_ai_)) {
      set_hunt(ctx_.clock, ctx_.registry, ctx_.ledger, unit_ai_, Hunt::none, {});
    }
  }

 private:
  Tick now() const { return ctx_.clock.tick; }
  Vec3 here() const { return ctx_.bodies.positions[row_]; }

  bool can_touch(const Evidence& evidence, float slack) const {
    if (!has_reached(ctx_.registry, ctx_.bodies, row_, unit_ai_, evidence, perception_, slack)) return false;
    bool is_shielded = false;
    for_each_shield(ctx_.registry, ctx_.agents, ctx_.ai, ctx_.formations, [&](const Shield& shield) {
      is_shielded = is_shielded || is_blocked_by_shield(ctx_.bodies, row_, evidence, shield);
    });
    return !is_shielded;
  }

  bool may_creep(const Evidence& evidence) const {
    const Vec2 gaze = flat(ctx_.bodies.facings[ctx_.registry.row(evidence.target())]);
    const bool has_broken_cover = own_.target == evidence.target() && own_.hunt != Hunt::stalking;
    return !has_broken_cover && distance(here(), evidence.at()) > unit_ai_.conduct.stalk_range &&
           dot(gaze, direction(between(evidence.at(), here()))) < kFacesHer;
  }

  bool is_captive(Id player) const {
    bool found = false;
    ctx_.ai.units.for_each([&](Id id) {
      const HuntState& other = ctx_.ai.units[id].hunting;
      found = found || (other.hunt == Hunt::holding && other.target == player);
    });
    return found;
  }

  /// For as long as the captive is kept still, by her or by the game. A grace for another does not end it.
  void hold(const std::optional<Evidence>& evidence) {
    const bool is_there =
        evidence && evidence->target() == own_.target && can_touch(*evidence, kHoldingSlack);
    if (is_there && locks_on(ctx_.ledger, own_.target).movement &&
        move_of(ctx_.registry, ctx_.moves, unit_ai_.who) == nullptr) {
      start_watching(ctx_, row_, unit_ai_, *evidence);
    } else {
      set_hunt(ctx_.clock, ctx_.registry, ctx_.ledger, unit_ai_, Hunt::none, {});
    }
  }

  void hunt(const Evidence& evidence) {
    const Id target = evidence.target();
    const bool is_hers = own_.target == target;
    if (now() < unit_ai_.cooldown_ends || (own_.observed == target && now() < own_.observe_until) ||
        is_captive(target)) {
      set_hunt(ctx_.clock, ctx_.registry, ctx_.ledger, unit_ai_, Hunt::none, {});
      start_watching(ctx_, row_, unit_ai_, evidence);
    } else if (can_touch(evidence, is_hers && own_.hunt == Hunt::attacking ? kAttackSlack : 0)) {
      attack(evidence);
    } else {
      const bool creeps = may_creep(evidence);
      set_hunt(ctx_.clock, ctx_.registry, ctx_.ledger, unit_ai_, creeps ? Hunt::stalking : Hunt::pursuing,
               target);
      chase(ctx_, row_, unit_ai_, evidence, creeps ? unit_ai_.conduct.roam_speed : 0);
    }
  }

  /// She runs with one who flees. Before one who stands she stands too, or she would be steered round them.
  void stay_on(const Evidence& evidence) {
    if (length(evidence.velocity()) > kStandsStill) {
      chase(ctx_, row_, unit_ai_, evidence, 0);
      return;
    }
    if (unit_ai_.pastime == Pastime::pursuing) stop_for_capture(ctx_, row_, unit_ai_, evidence.target());
    start_watching(ctx_, row_, unit_ai_, evidence);
  }

  void attack(const Evidence& evidence) {
    const Id target = evidence.target();
    set_hunt(ctx_.clock, ctx_.registry, ctx_.ledger, unit_ai_, Hunt::attacking, target);
    if (now() < own_.since + ctx_.clock.ticks(unit_ai_.conduct.attack_time)) {
      stay_on(evidence);
      return;
    }
    stop_for_capture(ctx_, row_, unit_ai_, target);
    set_hunt(ctx_.clock, ctx_.registry, ctx_.ledger, unit_ai_, Hunt::holding, target);
    if (unit_ai_.conduct.stun_time > 0)
      own_.capture_lock =
          acquire_lock(ctx_.services(), target, {{true, true}, unit_ai_.who, unit_ai_.conduct.stun_time});
    ctx_.registry.pending_events.push_back({.kind = EventKind::captured,
                                            .who = unit_ai_.who,
                                            .destination = evidence.ground(),
                                            .target = target});
    start_watching(ctx_, row_, unit_ai_, evidence);
  }

  /// A request tells her of a place, and never of where a player is.
  void search() {
    if (ctx_.clock.seconds_since(own_.since) < kLooksFirst) {
      turn_to(ctx_, row_, direction(between(here(), own_.search_point)));
      return;
    }
    own_.has_search_point = false;
    end_pastime(ctx_, row_, Outcome::superseded);
    unit_ai_.pastime = Pastime::roaming;
    if (start_ai_move(ctx_, row_, unit_ai_,
                      {.purpose = Purpose::search,
                       .destination = own_.search_point,
                       .snap = kSearchesWithin,
                       .patience = kSearchPatience}))
      set_hunt(ctx_.clock, ctx_.registry, ctx_.ledger, unit_ai_, Hunt::searching, {});
  }

  const EncounterContext& ctx_;
  const Perception& perception_;
  UnitAi& unit_ai_;
  HuntState& own_;
  Row row_;
};

}  // namespace

void give_up_hunt(const Clock& clock, Registry& registry, Ledger& ledger, UnitAi& unit_ai) {
  set_hunt(clock, registry, ledger, unit_ai, Hunt::none, {});
}

void update_custodians(const EncounterContext& ctx) {
  const Perception perception(ctx.terrain, ctx.scenery);
  ctx.ai.units.for_each([&](Id id) {
    UnitAi& unit_ai = ctx.ai.units[id];
    const bool is_custodian = unit_ai.conduct.role == Role::custodian;
    const std::optional<Evidence> evidence =
        is_custodian ? perception.update(ctx, ctx.registry.row(unit_ai.who), unit_ai) : std::nullopt;
    if (!is_custodian || !unit_ai.conduct.may_move_itself()) {
      give_up_hunt(ctx.clock, ctx.registry, ctx.ledger, unit_ai);
      return;
    }
    Huntress huntress(ctx, perception, unit_ai);
    huntress.act(evidence);
    if (const Event* request = request_for(ctx.encounters, unit_ai.who)) huntress.reply_to(*request);
  });
}

}  // namespace maniple
