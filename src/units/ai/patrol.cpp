#include "units/ai/patrol.hpp"

#include <algorithm>
#include <utility>

#include "units/ai/ai_control.hpp"
#include "units/moves/lifecycle.hpp"
#include "units/moves/unit_moves.hpp"

namespace maniple {
namespace {

constexpr float kPatrolSnap = 0.5F;  // m beyond its radius by which a point may shift to where there is room
constexpr float kPassingGap = 0.5F;  // m from a point at which a unit that does not stop turns for the next
constexpr float kTakenPointGap = 3;  // radii more, if another body stands on the point
constexpr float kTurningPause = 0.4F;  // s, at least, at a point with a facing

bool is_stop(const PatrolPoint& point) { return point.pause > 0 || point.facing != Vec3{}; }

class PatrolWalk {
 public:
  PatrolWalk(const UnitContext& ctx, Row row, UnitAi& unit_ai)
      : ctx_(ctx), row_(row), unit_ai_(unit_ai), patrol_(ctx.ai.patrols[unit_ai.patrol]) {}

  void run() {
    if (is_on_ai_move(ctx_.registry, ctx_.moves, unit_ai_)) {
      if (!is_passing()) return;
      reach_point();
    } else if (unit_ai_.move.serial != 0) {
      end_leg();
    }
    const bool has_set_out = ctx_.clock.tick >= unit_ai_.until && set_out();
    if (!has_set_out && is_on_ai_move(ctx_.registry, ctx_.moves, unit_ai_)) halt();
  }

 private:
  const PatrolPoint& point() const { return patrol_.points[next_point_of(patrol_)]; }
  const BodyParams& params() const { return ctx_.bodies.rows[row_].params; }
  Vec3 here() const { return ctx_.bodies.floor_point(row_); }
  void wait(float seconds) { unit_ai_.until = ctx_.clock.tick + ctx_.clock.ticks(seconds); }

  bool is_within(float gap, Vec3 place) const {
    return distance_xz(here(), place) <= std::max(gap, params().tolerance) &&
           std::abs(here().y - place.y) <= params().step + gap;
  }

  /// Whether the unit is as near to its point as it needs to come, without arriving there.
  bool is_passing() const {
    const Agent& agent = ctx_.agents[row_];
    if (!agent.path.last_leg || agent.phase == Phase::planning) return false;
    const Vec3 goal = unit_ai_.move.destination;
    if (agent.occupied_goal.by) return is_within(kPassingGap + kTakenPointGap * params().radius, goal);
    return !is_stop(point()) && is_within(kPassingGap, goal);
  }

  /// Ends a leg that no next one has taken over from.
  void halt() {
    const Vec2 facing = ctx_.agents[row_].final_facing;
    end_pastime(ctx_, row_, Outcome::superseded);
    unit_ai_.pastime = Pastime::patrolling;
    turn_to(ctx_, row_, facing);
  }

  void end_leg() {
    unit_ai_.move = {};
    const Outcome result = ctx_.registry.last_move(unit_ai_.who).result;
    if (result == Outcome::arrived) {
      reach_point();
    } else if (result == Outcome::cancelled) {
      wait(unit_ai_.conduct.pause);
    } else {
      take_next_point();
    }
  }

  void reach_point() {
    ctx_.registry.pending_events.push_back(
        {.kind = EventKind::patrol_point_reached, .who = unit_ai_.who, .destination = point().at});
    stand_at_point();
  }

  void stand_at_point() {
    if (is_stop(point())) wait(std::max(point().pause, point().facing != Vec3{} ? kTurningPause : 0));
    if (point().facing != Vec3{}) turn_to(ctx_, row_, direction(flat(point().facing)));
    take_next_point();
  }

  /// After a whole round of getting nowhere the unit rests, so that it does not search for ways in every
  /// tick.
  void take_next_point() {
    patrol_.leg = (patrol_.leg + 1) % legs_in_round(patrol_);
    patrol_.idle_legs = is_within(kPassingGap, patrol_.set_out_from) ? patrol_.idle_legs + 1 : 0;
    if (patrol_.idle_legs < legs_in_round(patrol_)) return;
    patrol_.idle_legs = 0;
    unit_ai_.until = std::max(unit_ai_.until, ctx_.clock.tick + ctx_.clock.ticks(unit_ai_.conduct.pause));
  }

  /// Starts the next leg. False if the unit is at its end already, or if there is no room there.
  bool set_out() {
    patrol_.set_out_from = here();
    const Move move = {.purpose = Purpose::patrol,
                       .destination = point().at,
                       .snap = params().radius + kPatrolSnap,
                       .facing = direction(flat(point().facing)),
                       .patience = kLeisurePatience,
                       .speed = unit_ai_.conduct.roam_speed};
    const ResolvedGoal goal = resolve_goal(ctx_.bodies, row_, move);
    if (goal.found == Answer::yes && is_within(is_stop(point()) ? 0 : kPassingGap, goal.destination)) {
      stand_at_point();
      return false;
    }
    if (start_ai_move(ctx_, row_, unit_ai_, move)) return true;
    unit_ai_.move = {};
    take_next_point();
    return false;
  }

  const UnitContext& ctx_;
  Row row_;
  UnitAi& unit_ai_;
  Patrol& patrol_;
};

}  // namespace

std::uint32_t legs_in_round(const Patrol& patrol) {
  const auto points = static_cast<std::uint32_t>(patrol.points.size());
  return patrol.mode == PatrolMode::to_and_fro && points > 1 ? 2 * points - 2 : points;
}

std::uint32_t next_point_of(const Patrol& patrol) {
  return patrol.leg < patrol.points.size() ? patrol.leg : legs_in_round(patrol) - patrol.leg;
}

void set_patrol(const UnitContext& ctx, Row row, const PatrolDef& def) {
  if (def.points.empty() && ai_of(ctx.agents, ctx.ai, row) == nullptr) return;
  UnitAi& unit_ai = ensure_ai(ctx, row);
  const bool is_alert = unit_ai.pastime == Pastime::pursuing || unit_ai.pastime == Pastime::watching ||
                        unit_ai.pastime == Pastime::investigating || unit_ai.hunting.hunt != Hunt::none;
  if (unit_ai.pastime == Pastime::patrolling || (!is_alert && !def.points.empty()))
    end_pastime(ctx, row, Outcome::cancelled);
  ctx.ai.patrols.remove(std::exchange(unit_ai.patrol, {}));
  if (!def.points.empty())
    unit_ai.patrol = ctx.ai.patrols.add({def.points, def.mode, static_cast<std::uint32_t>(def.start)});
}

void walk_patrol(const UnitContext& ctx, Row row, UnitAi& unit_ai) { PatrolWalk(ctx, row, unit_ai).run(); }

}  // namespace maniple
