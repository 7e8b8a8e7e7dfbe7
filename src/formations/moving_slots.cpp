#include "formations/moving_slots.hpp"

#include <algorithm>

#include "base/angle.hpp"
#include "formations/members.hpp"
#include "formations/moving_formation.hpp"
#include "formations/plugged_passage.hpp"
#include "formations/spare_units.hpp"
#include "formations/unit_selection.hpp"
#include "geometry/matching.hpp"
#include "units/agents/goals.hpp"
#include "units/agents/speed_limits.hpp"
#include "units/moves/lifecycle.hpp"
#include "units/moves/moving_goal.hpp"
#include "units/traffic/static_blockers.hpp"

namespace maniple {
namespace {

constexpr float kMaxIntercept = 1.2F;  // s of the subject's run that a distant unit aims ahead by
constexpr double kSpareWeight = 0.02;  // of a needed slot's cost
constexpr float kNoWayRound = 200;     // m that count for a slot behind a subject who plugs the only way
constexpr float kNoWay = 1000;         // m that count for a slot with no way to it at all
constexpr float kLoyalty = 0.15F;      // of the distance from a unit's last slot, against swapping
constexpr int kMaxRounds = 4;          // of matching and measuring; the next matching comes soon
constexpr float kGoalSlack = 0.1F;     // of its walk, by which a unit's goal may be out of date
constexpr float kFarWalk = 20;         // m, beyond which that slack grows no more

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
    if (plug_ && !members_.empty() && formation_.chase.seen == ctx_.clock.tick)
      add_static_blocker(ctx_, members_.front().row, ctx_.registry.row(formation_.subject), ctx_.strangers);
    for (std::size_t index = 0; index < members_.size(); ++index) {
      const Member& member = members_[index];
      FormationSlot& slot = formation_.slots[slots[index]];
      slot.who = member.who;
      slot.is_sent = member.is_sent;
      slot.sent_to = member.sent_to;
      slot.move = member.move;
      slot.has_shield_up = member.has_shield_up;
    }
    place_spares(formation_, ctx_);
    return send_to(slots);
  }

 private:
  SlotReach send_to(std::span<const std::size_t> slots) {
    const auto required =
        static_cast<float>(std::ranges::count(formation_.slots, true, &FormationSlot::required));
    SlotReach reach;
    formation_.chase.lag = 0;
    for (std::size_t index = 0; index < members_.size(); ++index) {
      const Member& member = members_[index];
      FormationSlot& slot = formation_.slots[slots[index]];
      const float walk = member.walks[slots[index]];
      const bool is_ready = ctx_.bodies.rows[member.row].readiness == Readiness::ready;
      reach.is_waiting = reach.is_waiting || (slot.required && !is_ready);
      if (walk == kEndless) {
        if (is_ready) reach.stranded.push_back(slots[index]);
        continue;
      }
      reach.has_any = true;
      reach.is_plugged = reach.is_plugged || (slot.required && walk >= kNoWayRound);
      if (slot.required) formation_.chase.lag += (walk < kNoWayRound ? walk : walk - kNoWayRound) / required;
      renew_path(slot, member.row, walk);
    }
    return reach;
  }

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
    const auto price = [&](std::size_t member) {
      for (std::size_t slot = 0; slot < places_.size(); ++slot) {
        // With too few units, it is the spare slots that stay empty.
        const double bounty = formation_.slots[slot].required ? 0 : 4 * square(kNoWay);
        costs[member * places_.size() + slot] = cost_of(members_[member], slot) + bounty;
      }
    };
    for (std::size_t member = 0; member < members_.size(); ++member) {
      // Otherwise each round would send the next unit at a slot behind the subject.
      for (std::size_t slot = 0; plug_ && slot < places_.size(); ++slot) {
        if (formation_.slots[slot].required) measure(members_[member], slot);
      }
      price(member);
    }
    for (int round = 1;; ++round) {
      std::vector<std::size_t> slots = cheapest_matching(costs, places_.size()).columns;
      ctx_.nav.add_work(costs.size() * members_.size() / 64);
      bool is_exact = true;
      for (std::size_t member = 0; member < members_.size(); ++member) {
        if (!measure(members_[member], slots[member])) continue;
        price(member);
        is_exact = false;
      }
      if (is_exact || round == kMaxRounds) return slots;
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
        std::max(kGoalSlack * std::min(walk, kFarWalk), params.tolerance / 2)) {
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

}  // namespace

SlotReach assign_moving_slots(Formation& formation, const Surface& surface, const FormationContext& ctx) {
  return MovingSlotMatcher(formation, surface, ctx).assign();
}

}  // namespace maniple
