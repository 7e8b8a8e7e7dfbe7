#include "units/ai/pastimes.hpp"

#include <algorithm>
#include <utility>

#include "units/agents/goals.hpp"
#include "units/ai/ai_control.hpp"
#include "units/ai/investigation.hpp"
#include "units/ai/patrol.hpp"
#include "units/ai/perception.hpp"
#include "units/ai/pursuit.hpp"
#include "units/moves/lifecycle.hpp"
#include "units/moves/reservations.hpp"

namespace maniple {
namespace {

constexpr float kShortPause = 0.4F;  // of the unit's pause, between a walk and the next pastime

/// Whether an order, a squad or a group has the unit.
bool is_owned(const UnitView& ctx, Row row, const UnitAi& unit_ai) {
  const bool is_busy = move_of(ctx.registry, ctx.moves, unit_ai.who) != nullptr &&
                       !is_on_ai_move(ctx.registry, ctx.moves, unit_ai);
  return is_busy || ctx.agents[row].squad || reserver_of(ctx.ledger, unit_ai.who);
}

class PastimeUpdate {
 public:
  /// `occupied` is null unless it is the unit's turn to plan.
  PastimeUpdate(const UnitContext& ctx, UnitAi& unit_ai, OccupiedPlaces* occupied, NavQuery& nav,
                Route& scratch)
      : ctx_(ctx),
        unit_ai_(unit_ai),
        row_(ctx.registry.row(unit_ai.who)),
        occupied_(occupied),
        nav_(nav),
        scratch_(scratch) {}

  void run() {
    if (unit_ai_.stunned && !ctx_.ledger.leases.contains(unit_ai_.stun_lease))
      end_stun(ctx_.registry, ctx_.ledger, unit_ai_);
    forget_removed_players(ctx_.registry, unit_ai_);
    keep_facing_if_stationary();
    if (ctx_.bodies.rows[row_].readiness == Readiness::floor_missing)
      unit_ai_.warm_up_ends = now() + 1 + ctx_.clock.ticks(unit_ai_.conduct.warm_up);
    if (!is_autonomous(ctx_, row_, unit_ai_)) {
      if (unit_ai_.pastime != Pastime::none) end_pastime(ctx_, row_, Outcome::cancelled);
      // A unit that has been given other work does not go back to where a noise found it.
      if (is_away_from_post(unit_ai_) && is_owned(ctx_, row_, unit_ai_)) unit_ai_.investigation = {};
      return;
    }
    switch (unit_ai_.pastime) {
      case Pastime::none: idle(roll(0)); break;
      case Pastime::idling: choose_when_due(); break;
      case Pastime::observing: observe(); break;
      case Pastime::roaming: roam(); break;
      case Pastime::docking: dock(); break;
      case Pastime::docked: charge(); break;
      case Pastime::watching: watch(); break;
      case Pastime::pursuing: keep_chasing(); break;
      case Pastime::patrolling: walk_patrol(ctx_, row_, unit_ai_); break;
      case Pastime::investigating: investigate(); break;
    }
  }

 private:
  Tick now() const { return ctx_.clock.tick; }
  bool is_on_own_move() const { return is_on_ai_move(ctx_.registry, ctx_.moves, unit_ai_); }
  RoamArea roam_area() const { return {ctx_, row_, unit_ai_, nav_, scratch_}; }
  float roll(std::uint64_t which) const { return roll_for(ctx_, unit_ai_, which); }

  /// If the unit may not plan yet, it is queued for its turn.
  bool may_plan() {
    if (occupied_ == nullptr && !std::exchange(unit_ai_.waits_to_choose, true))
      ctx_.agents.path_queue.backlog(Backlog::pastimes).waiting.push_back(unit_ai_.who);
    return occupied_ != nullptr;
  }

  void keep_facing_if_stationary() {
    Agent& agent = detach_agent(ctx_, row_);
    if (agent.is_stationary && !agent.has_move && agent.final_facing == Vec2{})
      agent.final_facing = flat(ctx_.bodies.facings[row_]);
  }

  void begin(Pastime pastime, float seconds) {
    end_pastime(ctx_, row_, Outcome::cancelled);
    unit_ai_.pastime = pastime;
    unit_ai_.until = now() + ctx_.clock.ticks(seconds);
    unit_ai_.next_glance = now();
  }

  void idle(float share_of_pause) {
    if (walks_patrol(unit_ai_)) {
      unit_ai_.investigation = {};
      begin(Pastime::patrolling, 0);
    } else if (is_away_from_post(unit_ai_)) {
      begin(Pastime::investigating, 0);
    } else if (weights_of(unit_ai_.conduct).has_activity()) {
      begin(Pastime::idling, share_of_pause * unit_ai_.conduct.pause);
    } else if (unit_ai_.pastime != Pastime::none) {
      end_pastime(ctx_, row_, Outcome::cancelled);
    }
  }

  void choose_when_due() {
    if (now() < unit_ai_.until || !may_plan()) return;
    const PastimeWeights weights = weights_of(unit_ai_.conduct);
    if (!weights.has_activity() || walks_patrol(unit_ai_) || is_away_from_post(unit_ai_)) {
      idle(0);
      return;
    }
    float pick = roll(1) * (weights.idle + weights.roam + weights.observe + weights.dock);
    const auto picks = [&](float weight) { return (pick -= weight) < 0 && pick + weight >= 0; };
    if (picks(weights.dock) && go_charging()) return;
    if (picks(weights.roam) && go_roaming()) return;
    if (picks(weights.observe)) {
      begin(Pastime::observing, (0.5F + roll(2)) * unit_ai_.conduct.pause);
    } else {
      idle(0.5F + roll(2));
    }
  }

  Move roam_move(Purpose purpose, Vec3 to) const {
    return {.purpose = purpose,
            .destination = to,
            .patience = kLeisurePatience,
            .speed = unit_ai_.conduct.roam_speed};
  }

  bool go_roaming() {
    const std::optional<Vec3> place = roam_area().pick_roam_point(*occupied_);
    if (!place) return false;
    begin(Pastime::roaming, 0);
    return start_ai_move(ctx_, row_, unit_ai_, roam_move(Purpose::roam, *place));
  }

  bool go_charging() {
    const Marker* charger = roam_area().pick_charger(*occupied_);
    if (charger == nullptr) return false;
    begin(Pastime::docking, 0);
    ctx_.ledger.acquire(
        {.resource = resource_of(charger->id, ResourceKind::reservation), .owner = unit_ai_.who});
    unit_ai_.charger = charger->id;
    Move move = roam_move(Purpose::dock, charger->at);
    move.snap = charger_reach(ctx_.bodies.rows[row_].params);
    move.facing = charger->facing;
    return start_ai_move(ctx_, row_, unit_ai_, move);
  }

  void observe() {
    look_around(ctx_, row_, unit_ai_);
    choose_when_due();
  }

  bool is_still_roaming() const { return is_on_own_move() && !roam_area().is_path_outside(); }

  void roam() {
    // A Custodian's search is not limited to the roam area.
    const bool searches =
        is_on_own_move() && move_of(ctx_.registry, ctx_.moves, unit_ai_.who)->purpose == Purpose::search;
    if (!searches && !is_still_roaming()) idle(kShortPause * (0.5F + roll(2)));
  }

  bool has_lost_charger() const { return !ctx_.registry.entities.contains(unit_ai_.charger); }

  void dock() {
    if (is_still_roaming() && !has_lost_charger()) return;
    if (has_lost_charger() || !has_arrived(ctx_.registry, unit_ai_.move)) {
      idle(kShortPause);
      return;
    }
    unit_ai_.pastime = Pastime::docked;
    unit_ai_.until = now() + ctx_.clock.ticks(unit_ai_.conduct.dock_time);
    ctx_.registry.pending_events.push_back(
        {.kind = EventKind::docked, .who = unit_ai_.who, .target = unit_ai_.charger});
  }

  /// The unit keeps the charger until it has somewhere else to go, since it would block the next user.
  void charge() {
    const BodyParams& params = ctx_.bodies.rows[row_].params;
    if (has_lost_charger() || distance_xz(ctx_.bodies.positions[row_], unit_ai_.move.destination) >
                                  params.radius + params.tolerance) {
      idle(kShortPause);
    } else if (now() >= unit_ai_.until && weights_of(unit_ai_.conduct).roam > 0 && may_plan() &&
               !go_roaming()) {
      unit_ai_.until = now() + ctx_.clock.ticks(unit_ai_.conduct.pause);
    }
  }

  void watch() {
    if (now() >= unit_ai_.until) idle(kShortPause);
  }

  void investigate() {
    if (needs_place_to_search(ctx_.clock, unit_ai_)) {
      if (may_plan()) go_searching(ctx_, row_, unit_ai_, *occupied_, nav_);
    } else if (!keep_investigating(ctx_, row_, unit_ai_)) {
      idle(kShortPause);
    }
  }

  void keep_chasing() {
    if (keep_pursuing(ctx_, row_, unit_ai_)) return;
    // To look round would be to turn away from a player who is still in sight.
    if (const Id subject = unit_ai_.subject; has_in_sight(unit_ai_, subject)) {
      begin(Pastime::watching, kGlanceInterval);
      unit_ai_.subject = subject;
    } else {
      begin(Pastime::observing, 4 * kGlanceInterval);
    }
  }

  UnitContext ctx_;
  UnitAi& unit_ai_;
  Row row_;
  OccupiedPlaces* occupied_;
  NavQuery& nav_;
  Route& scratch_;
};

}  // namespace

bool is_autonomous(const UnitView& ctx, Row row, const UnitAi& unit_ai) {
  const Readiness readiness = ctx.bodies.rows[row].readiness;
  const bool is_able = readiness == Readiness::ready ||
                       (readiness == Readiness::on_link && is_on_ai_move(ctx.registry, ctx.moves, unit_ai));
  return is_able && !is_owned(ctx, row, unit_ai) &&
         !ctx.ledger.holder(resource_of(unit_ai.who, ResourceKind::attention)) &&
         ctx.clock.tick >= std::max(ctx.ai.grace_ends, unit_ai.warm_up_ends);
}

void update_pastimes(const UnitContext& ctx, NavQuery& nav, Route& scratch) {
  ctx.ai.units.for_each(
      [&](Id unit_ai) { PastimeUpdate(ctx, ctx.ai.units[unit_ai], nullptr, nav, scratch).run(); });
}

void choose_pastime(const UnitContext& ctx, UnitAi& unit_ai, OccupiedPlaces& occupied, NavQuery& nav,
                    Route& scratch) {
  unit_ai.waits_to_choose = false;
  PastimeUpdate(ctx, unit_ai, &occupied, nav, scratch).run();
  occupied.note(ctx.bodies, ctx.agents, ctx.registry.row(unit_ai.who));
}

}  // namespace maniple
