#include "formations/closing_in.hpp"

#include <algorithm>

#include "base/angle.hpp"
#include "formations/members.hpp"
#include "formations/moving_formation.hpp"
#include "formations/plugged_passage.hpp"
#include "formations/unit_selection.hpp"
#include "geometry/matching.hpp"
#include "units/agents/goals.hpp"
#include "units/agents/speed_limits.hpp"
#include "units/moves/lifecycle.hpp"
#include "units/moves/moving_goal.hpp"
#include "units/traffic/static_blockers.hpp"

namespace maniple {
namespace {

constexpr float kSteeringRange = 5;     // m from its slot, within which a unit is steered
constexpr float kWatchingRange = 2;     // m outside the slots, within which a unit faces the subject
constexpr float kSteeringTime = 0.1F;   // s in which a unit would close the last of its way
constexpr float kMaxIntercept = 1.2F;   // s of the subject's run that a distant unit aims ahead by
constexpr float kPassingBerth = 1.35F;  // of the two radii, at which a unit passes the subject if it can
constexpr float kTightBerth = 1.05F;
constexpr float kLeastSwing = 0.8F;    // cosine of the angle that a unit aims ahead by as it goes round
constexpr double kSpareWeight = 0.02;  // of a needed slot's cost
constexpr float kNoWayRound = 200;     // m that count for a slot behind a subject who plugs the only way
constexpr float kNoWay = 1000;         // m that count for a slot with no way to it at all
constexpr float kLoyalty = 0.15F;      // of the distance from a unit's last slot, against swapping
constexpr float kGoalSlack = 0.1F;     // of its walk, by which a unit's goal may be out of date

/// m by which a walk is longer for keeping `berth` metres from `round`.
float detour_round(Vec3 round, float berth, Vec3 from, Vec3 to) {
  if (length(to_segment(round, from, to)) >= berth) return 0;
  const float first = std::max(distance_xz(round, from), berth);
  const float last = std::max(distance_xz(round, to), berth);
  const auto tangent = [&](float far) { return std::sqrt(square(far) - square(berth)); };
  const auto wrap = [&](float far) { return angle_between({1, 0}, direction({berth, tangent(far)})); };
  const float turn = std::abs(
      angle_between(direction(offset_xz(round, from), {1, 0}), direction(offset_xz(round, to), {1, 0})));
  const float arc = std::max(turn - wrap(first) - wrap(last), 0.0F) * berth;
  return std::max(tangent(first) + tangent(last) + arc - distance_xz(from, to), 0.0F);
}

/// What a unit takes with it to another slot.
struct Member {
  Id who;
  Row row = 0;
  bool is_sent = false;
  Vec3 sent_to;
  MoveHandle move;
  bool has_shield_up = false;
  std::vector<float> walks;  ///< m to each slot; at first only a lower bound
  bool is_measured = false;
};

class MovingSlotMatcher {
 public:
  MovingSlotMatcher(Formation& formation, const Surface& surface, const FormationContext& ctx)
      : formation_(formation),
        ctx_(ctx),
        plug_(PluggedPassage::find(formation, surface, formation.chase.subject_at, ctx)) {
    for (const FormationSlot& slot : formation.slots) places_.push_back(slot.at);
    for (const FormationSlot& slot : formation.slots) {
      if (!has_member(ctx.registry, ctx.ledger, formation, slot)) continue;
      Member& member = members_.emplace_back(Member{slot.who, ctx.registry.row(slot.who), slot.is_sent,
                                                    slot.sent_to, slot.move, slot.has_shield_up});
      for (const Vec3 place : places_) member.walks.push_back(distance_xz(start_of(member), place));
    }
  }

  SlotReach assign() {
    const std::vector<std::size_t> slots = match();
    for (FormationSlot& slot : formation_.slots) slot.who = {};
    if (plug_ && !members_.empty())
      add_static_blocker(ctx_, members_.front().row, ctx_.registry.row(formation_.subject), ctx_.strangers);
    bool has_any = false;
    bool has_all = true;
    float lag = 0;
    for (std::size_t index = 0; index < members_.size(); ++index) {
      const Member& member = members_[index];
      FormationSlot& slot = formation_.slots[slots[index]];
      slot.who = member.who;
      slot.is_sent = member.is_sent;
      slot.sent_to = member.sent_to;
      slot.move = member.move;
      slot.has_shield_up = member.has_shield_up;
      const float walk = member.walks[slots[index]];
      has_all = has_all && (walk < kNoWayRound || !slot.required);
      if (walk == kEndless) continue;
      has_any = true;
      lag += std::min(walk, kNoWayRound) / static_cast<float>(members_.size());
      renew_path(slot, member.row, walk);
    }
    formation_.chase.lag = lag;
    if (!has_any) return SlotReach::none;
    return has_all ? SlotReach::all : SlotReach::some;
  }

 private:
  Vec3 start_of(const Member& member) const { return ctx_.bodies.floor_point(member.row); }

  double cost_of(const Member& member, std::size_t slot) const {
    const Vec3 subject = formation_.chase.subject_at;
    const float berth = std::min(distance_xz(subject, places_[slot]), extent_);
    const float walk =
        std::min(member.walks[slot], kNoWay) + detour_round(subject, berth, start_of(member), places_[slot]);
    const float swap =
        member.is_sent ? kLoyalty * std::min(distance_xz(member.sent_to, places_[slot]), 2 * extent_) : 0;
    return (formation_.slots[slot].required ? 1 : kSpareWeight) * square(walk + swap);
  }

  /// Each member's slot, for the least sum of squared walks. A path is measured only once a matching uses it.
  std::vector<std::size_t> match() {
    std::vector<double> costs(members_.size() * places_.size());
    for (;;) {
      for (std::size_t pair = 0; pair < costs.size(); ++pair) {
        // With too few units, it is the spare slots that stay empty.
        const double bounty = formation_.slots[pair % places_.size()].required ? 0 : 4 * square(kNoWay);
        costs[pair] = cost_of(members_[pair / places_.size()], pair % places_.size()) + bounty;
      }
      std::vector<std::size_t> slots = cheapest_matching(costs, places_.size()).columns;
      ctx_.nav.add_work(costs.size() * members_.size() / 64);
      bool is_exact = true;
      for (std::size_t index = 0; index < members_.size(); ++index)
        is_exact = !measure(members_[index], slots[index]) && is_exact;
      if (is_exact) return slots;
    }
  }

  /// Measures the member's walks, unless that to the slot is known. True if it did.
  bool measure(Member& member, std::size_t slot) {
    const Vec3 from = start_of(member);
    if (member.is_measured ||
        (!(plug_ && plug_->separates(from, places_[slot])) &&
         ctx_.nav.trace(ctx_.bodies.surface(member.row), from, places_[slot]).clear == Answer::yes))
      return false;
    member.is_measured = true;
    member.walks = path_lengths_to(member.row, places_, ctx_);
    if (plug_) plug_->go_round(member.row, places_, kNoWayRound, member.walks, ctx_);
    return true;
  }

  /// Sends a unit that is not steered to where its slot will be when it gets there.
  void renew_path(FormationSlot& slot, Row row, float walk) {
    const bool has_move = is_on_its_way(ctx_.registry, ctx_.moves, slot);
    if (has_move && ctx_.agents[row].phase == Phase::steered) {
      slot.sent_to = slot.at;
      return;
    }
    const Surface& surface = ctx_.bodies.surface(row);
    const BodyParams& params = ctx_.bodies.rows[row].params;
    const Vec2 lead = formation_.chase.velocity * std::min(walk / params.speed + kResponseLag, kMaxIntercept);
    const Place goal = surface.locate(walk_towards(surface, ctx_.nav, slot.at, lead), params.radius);
    if (goal.found != Answer::yes) return;
    if (!has_move) {
      if (distance_3d(ctx_.bodies.floor_point(row), goal.at) > params.tolerance)
        send_member(ctx_, formation_, slot, goal.at, 0);
      return;
    }
    Move& move = *move_of(ctx_.registry, ctx_.moves, slot.who);
    slot.sent_to = slot.at;
    if (!move.planned) return;
    if (distance_3d(move.destination, goal.at) >
        std::max(kGoalSlack * std::min(walk, kNoWayRound / 10), params.tolerance / 2)) {
      move.set_destination(slot.move.destination = goal.at);
      if (plug_) {
        change_goal(ctx_, row, goal.at);
      } else {
        move_goal(ctx_, row, goal.at, false, ctx_.nav, ctx_.scratch);
      }
    }
    detach_agent(ctx_, row).target_speed = std::min(length(formation_.chase.velocity), params.speed);
  }

  Formation& formation_;
  const FormationContext& ctx_;
  std::optional<PluggedPassage> plug_;
  float extent_ = length(formation_.slots.front().offset);
  std::vector<Vec3> places_;
  std::vector<Member> members_;
};

/// The point that a unit heads for on its way to `goal`: that itself, or one that takes it round the subject.
/// Nothing if the level is in the way.
std::optional<Vec3> aim_of(const Formation& formation, Row row, Vec3 goal, const FormationContext& ctx) {
  const Vec3 here = ctx.bodies.floor_point(row);
  const float radius = ctx.bodies.rows[row].params.radius;
  const auto is_walkable = [&](Vec3 to) {
    const Trace walk = ctx.nav.trace(ctx.bodies.surface(row), here, to);
    return (1 - walk.fraction) * distance_xz(here, to) < radius / 4 &&
           std::abs(walk.height - goal.y) < ctx.bodies.rows[row].params.height / 2 + distance_xz(to, goal);
  };
  const Vec3 subject = formation.chase.subject_at;
  const float touching = radius + formation.subject_radius;
  const float off = distance_xz(subject, here);
  const float clear = length(to_segment(subject, here, goal));
  const Vec2 out = direction(offset_xz(subject, here), formation.facing);
  const Vec2 wanted = direction(offset_xz(subject, goal), out);
  for (const float berth : {std::max(distance_xz(subject, goal), kPassingBerth * touching),
                            kPassingBerth * touching, kTightBerth * touching}) {
    const float cosine = std::min(berth / std::max(off, berth), kLeastSwing);
    if (dot(out, wanted) >= cosine || clear >= berth)
      return is_walkable(goal) ? std::optional(goal) : std::nullopt;
    const Vec3 aim = subject + turn_towards(out, wanted, {cosine, std::sqrt(1 - square(cosine))}) *
                                   (off > 1.25F * berth ? berth : berth / kLeastSwing * 0.9F);
    if (is_walkable(aim)) return aim;
  }
  return std::nullopt;
}

/// The slot's own velocity, and as much speed along `way` as is wanted and the unit has left.
Vec2 closing_velocity(Vec2 carried, Vec2 way, float wanted, float top_speed) {
  carried = clamp_length(carried, top_speed);
  const float along = dot(carried, way);
  const float left =
      std::sqrt(std::max(square(along) + square(top_speed) - length_squared(carried), 0.0F)) - along;
  return carried + way * std::min(wanted, left);
}

void steer_member(Formation& formation, FormationSlot& slot, const FormationContext& ctx) {
  const Row row = ctx.registry.row(slot.who);
  const Body& body = ctx.bodies.rows[row];
  const Vec3 here = ctx.bodies.floor_point(row);
  const Chase& chase = formation.chase;
  const bool is_near = !is_pinned(body) && distance_3d(here, slot.at) < kSteeringRange;
  const std::optional<Vec3> aim = is_near ? aim_of(formation, row, slot.at, ctx) : std::nullopt;
  Move& move = *move_of(ctx.registry, ctx.moves, slot.who);
  Agent& agent = detach_agent(ctx, row);
  agent.strafes = chase.seen == ctx.clock.tick && distance_3d(here, chase.subject_at) <
                                                      distance_xz(slot.at, chase.subject_at) + kWatchingRange;
  agent.final_facing = distance_xz(here, slot.at) < 2 * body.params.radius && chase.is_barred
                           ? slot.facing
                           : direction(offset_xz(here, chase.subject_at), slot.facing);
  if (!aim || !move.planned) {
    if (agent.phase != Phase::steered) return;
    const Place goal = ctx.bodies.surface(row).locate(slot.at, 2 * body.params.radius);
    move.set_destination(slot.move.destination = goal.found == Answer::yes ? goal.at : here);
    change_goal(ctx, row, move.destination);
    return;
  }
  if (agent.phase != Phase::steered) release_paths(ctx.agents, agent);
  agent.phase = Phase::steered;
  agent.progress = Progress::from(ctx.clock.tick);
  const float left = distance_xz(here, *aim) + distance_xz(*aim, slot.at);
  const float wanted = std::min(braking_speed(ctx.clock, body.params, left, 0),
                                left / std::max(kSteeringTime, 1.5F * closing_time(ctx.clock, body)));
  agent.manoeuvre.velocity =
      closing_velocity(chase.velocity, direction(offset_xz(here, *aim)), wanted, body.params.speed);
}

}  // namespace

SlotReach assign_moving_slots(Formation& formation, const Surface& surface, const FormationContext& ctx) {
  return MovingSlotMatcher(formation, surface, ctx).assign();
}

void steer_members(Formation& formation, const FormationContext& ctx) {
  for (FormationSlot& slot : formation.slots) {
    if (has_member(ctx.registry, ctx.ledger, formation, slot) && is_on_its_way(ctx.registry, ctx.moves, slot))
      steer_member(formation, slot, ctx);
  }
}

bool is_near_slot(const FormationContext& ctx, const Formation& formation, const FormationSlot& slot,
                  float distance) {
  if (!has_member(ctx.registry, ctx.ledger, formation, slot)) return false;
  const Row row = ctx.registry.row(slot.who);
  const Vec3 at = ctx.bodies.floor_point(row);
  return distance_xz(at, slot.at) <= distance &&
         std::abs(at.y - slot.at.y) < ctx.bodies.rows[row].params.height / 2;
}

}  // namespace maniple
