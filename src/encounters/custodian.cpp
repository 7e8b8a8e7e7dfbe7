#include "encounters/custodian.hpp"

#include "encounters/support_reply.hpp"
#include "formations/members.hpp"
#include "units/ai/pastimes.hpp"
#include "units/ai/pursuit.hpp"
#include "units/ai/reactions.hpp"
#include "units/moves/lifecycle.hpp"

namespace maniple {
namespace {

constexpr float kFacingCosine = 0.5F;   // cosine within which a player faces her
constexpr float kStandingSpeed = 0.5F;  // m/s, up to which a target counts as standing
constexpr float kAttackSlack = 0.25F;   // m more reach, once an attack has begun
constexpr float kHoldingSlack = 1;      // m
constexpr float kObserveTime = 10;      // s after she has arrived
constexpr float kLookTime = 0.8F;       // s for which she faces a search point before she walks to it
constexpr float kSearchRadius = 3;      // m from the search point
constexpr float kSearchPatience = 5;    // s

void set_hunt(const Clock& clock, Registry& registry, Ledger& ledger, UnitAi& unit_ai, Hunt hunt, Id target) {
  HuntState& hunting = unit_ai.hunting;
  if (hunting.hunt == hunt && hunting.target == target) return;
  if (hunting.hunt == Hunt::holding) unit_ai.cooldown_ends = clock.tick + clock.ticks(kHeadStart);
  ledger.release(std::exchange(hunting.capture_lock, {}), Outcome::cancelled);
  hunting.hunt = hunt;
  hunting.target = target;
  hunting.since = clock.tick;
  registry.pending_events.push_back(
      {.kind = EventKind::hunt_changed, .who = unit_ai.who, .target = target, .hunt = hunt});
}

class CustodianAi {
 public:
  CustodianAi(const EncounterContext& ctx, const Perception& perception, UnitAi& unit_ai)
      : ctx_(ctx),
        perception_(perception),
        unit_ai_(unit_ai),
        hunting_(unit_ai.hunting),
        row_(ctx_.registry.row(unit_ai.who)) {}

  void reply_to(const Event& request) {
    const bool is_hunting_target = hunting_.target == request.target && hunting_.hunt != Hunt::holding;
    Reply reply = is_hunting_target ? Reply::adopted : Reply::accepted;
    if (!is_hostile(unit_ai_.conduct) || (hunting_.target && !is_hunting_target)) reply = Reply::declined;
    if (reply != Reply::declined) {
      hunting_.has_search_point = true;
      if (reply == Reply::accepted) hunting_.since = now();
      hunting_.search_point = request.destination;
      hunting_.observed =
          request.intent == SupportIntent::observe && reply == Reply::accepted ? request.target : Id{};
      hunting_.observe_until = now() + ctx_.clock.ticks(kObserveTime);
    }
    accept_reply(ctx_.services(), ctx_.encounters, {request.who, request.serial, ctx_.ledger.epoch.value},
                 reply);
  }

  void act(const std::optional<Evidence>& evidence) {
    if (hunting_.hunt == Hunt::holding) {
      hold(evidence);
    } else if (!is_autonomous(ctx_, row_, unit_ai_)) {
      enter(Hunt::none, {});
      hunting_.since = now();
      if (now() < hunting_.observe_until) hunting_.observe_until = now() + ctx_.clock.ticks(kObserveTime);
      if (now() < ctx_.ai.grace_ends) hunting_.has_search_point = false;
    } else if (evidence) {
      hunting_.has_search_point = false;
      hunt(*evidence);
    } else if (unit_ai_.pastime == Pastime::pursuing) {
      if (hunting_.hunt == Hunt::attacking) enter(Hunt::pursuing, hunting_.target);
      go_to_last_seen(ctx_, row_, unit_ai_);
    } else if (hunting_.has_search_point) {
      search();
    } else if (hunting_.hunt != Hunt::searching || !is_on_ai_move(ctx_.registry, ctx_.moves, unit_ai_)) {
      enter(Hunt::none, {});
    }
  }

 private:
  Tick now() const { return ctx_.clock.tick; }
  Vec3 here() const { return ctx_.bodies.positions[row_]; }
  void enter(Hunt phase, Id target) {
    set_hunt(ctx_.clock, ctx_.registry, ctx_.ledger, unit_ai_, phase, target);
  }

  bool can_touch(const Evidence& evidence, float slack) const {
    if (!has_reached(ctx_, row_, unit_ai_, evidence, perception_, slack)) return false;
    bool is_shielded = false;
    for_each_shield(ctx_.registry, ctx_.agents, ctx_.ai, ctx_.formations, [&](const Shield& shield) {
      is_shielded = is_shielded || is_blocked_by_shield(ctx_.bodies, row_, evidence, shield);
    });
    return !is_shielded;
  }

  bool may_stalk(const Evidence& evidence) const {
    const Vec2 gaze = flat(ctx_.bodies.facings[ctx_.registry.row(evidence.target())]);
    const bool has_broken_cover = hunting_.target == evidence.target() && hunting_.hunt != Hunt::stalking;
    return !has_broken_cover && distance_xz(here(), evidence.at()) > unit_ai_.conduct.stalk_range &&
           dot(gaze, direction(offset_xz(evidence.at(), here()))) < kFacingCosine;
  }

  bool is_captive(Id player) const {
    bool found = false;
    ctx_.ai.custodians.value.for_each(ctx_.ai.units, [&](Id id) {
      const HuntState& other = ctx_.ai.units[id].hunting;
      found = found || (other.hunt == Hunt::holding && other.target == player);
    });
    return found;
  }

  /// The hold lasts while the captive's movement is locked, by her or by the game. A grace period for another
  /// player does not end it.
  void hold(const std::optional<Evidence>& evidence) {
    const bool is_there =
        evidence && evidence->target() == hunting_.target && can_touch(*evidence, kHoldingSlack);
    if (is_there && locks_on(ctx_.ledger, hunting_.target).movement &&
        move_of(ctx_.registry, ctx_.moves, unit_ai_.who) == nullptr) {
      start_watching(ctx_, row_, unit_ai_, *evidence);
    } else {
      enter(Hunt::none, {});
    }
  }

  void hunt(const Evidence& evidence) {
    const Id target = evidence.target();
    const bool is_current_target = hunting_.target == target;
    const bool may_hunt =
        now() >= unit_ai_.cooldown_ends && (hunting_.observed != target || now() >= hunting_.observe_until);
    const bool may_take = may_hunt && !is_captive(target);
    if (may_take &&
        can_touch(evidence, is_current_target && hunting_.hunt == Hunt::attacking ? kAttackSlack : 0)) {
      attack(evidence);
    } else if (may_take && may_chase(ctx_, unit_ai_, evidence)) {
      const bool stalks = may_stalk(evidence);
      enter(stalks ? Hunt::stalking : Hunt::pursuing, target);
      chase(ctx_, row_, unit_ai_, evidence, stalks ? unit_ai_.conduct.roam_speed : 0);
    } else if (may_hunt && is_pursuing(unit_ai_, target)) {
      enter(Hunt::pursuing, target);
      close_in(ctx_, row_, unit_ai_, evidence);
    } else {
      enter(Hunt::none, {});
      start_watching(ctx_, row_, unit_ai_, evidence);
    }
  }

  /// Keeps up with a fleeing target. She stops at a standing target, or avoidance would steer her round it.
  void keep_up_with(const Evidence& evidence) {
    if (length(evidence.velocity()) > kStandingSpeed) {
      chase(ctx_, row_, unit_ai_, evidence, 0);
      return;
    }
    if (unit_ai_.pastime == Pastime::pursuing) stop_for_capture(ctx_, row_, unit_ai_, evidence.target());
    start_watching(ctx_, row_, unit_ai_, evidence);
  }

  void attack(const Evidence& evidence) {
    const Id target = evidence.target();
    enter(Hunt::attacking, target);
    if (now() < hunting_.since + ctx_.clock.ticks(unit_ai_.conduct.attack_time)) {
      keep_up_with(evidence);
      return;
    }
    stop_for_capture(ctx_, row_, unit_ai_, target);
    enter(Hunt::holding, target);
    if (unit_ai_.conduct.stun_time > 0)
      hunting_.capture_lock =
          acquire_lock(ctx_.services(), target, {{true, true}, unit_ai_.who, unit_ai_.conduct.stun_time});
    ctx_.registry.pending_events.push_back({.kind = EventKind::captured,
                                            .who = unit_ai_.who,
                                            .destination = evidence.ground(),
                                            .target = target});
    start_watching(ctx_, row_, unit_ai_, evidence);
  }

  /// Walks to the place that a request named. A request never tells her where a player is.
  void search() {
    if (ctx_.clock.seconds_since(hunting_.since) < kLookTime) {
      turn_to(ctx_, row_, direction(offset_xz(here(), hunting_.search_point)));
      return;
    }
    hunting_.has_search_point = false;
    end_pastime(ctx_, row_, Outcome::superseded);
    unit_ai_.pastime = Pastime::roaming;
    if (start_ai_move(ctx_, row_, unit_ai_,
                      {.purpose = Purpose::search,
                       .destination = hunting_.search_point,
                       .snap = kSearchRadius,
                       .patience = kSearchPatience}))
      enter(Hunt::searching, {});
  }

  const EncounterContext& ctx_;
  const Perception& perception_;
  UnitAi& unit_ai_;
  HuntState& hunting_;
  Row row_;
};

}  // namespace

void give_up_hunt(const Clock& clock, Registry& registry, Ledger& ledger, UnitAi& unit_ai) {
  set_hunt(clock, registry, ledger, unit_ai, Hunt::none, {});
}

void update_custodians(const EncounterContext& ctx) {
  const Perception perception(ctx.terrain, ctx.scenery);
  ctx.ai.custodians.value.sweep(ctx.ai.units, [&](Id id) {
    UnitAi& unit_ai = ctx.ai.units[id];
    const bool is_custodian = unit_ai.conduct.role == Role::custodian;
    const std::optional<Evidence> evidence =
        is_custodian ? perception.update(ctx, ctx.registry.row(unit_ai.who), unit_ai, ctx.agents.players)
                     : std::nullopt;
    if (!is_custodian || !may_move_itself(unit_ai.conduct)) {
      give_up_hunt(ctx.clock, ctx.registry, ctx.ledger, unit_ai);
      return is_custodian;
    }
    CustodianAi custodian(ctx, perception, unit_ai);
    custodian.act(evidence);
    if (const Event* request = request_for(ctx.encounters, unit_ai.who)) custodian.reply_to(*request);
    return true;
  });
}

}  // namespace maniple
