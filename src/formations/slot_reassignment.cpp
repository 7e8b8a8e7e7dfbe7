#include "formations/slot_reassignment.hpp"

#include <algorithm>
#include <array>

#include "formations/members.hpp"
#include "formations/unit_selection.hpp"
#include "geometry/matching.hpp"
#include "units/agents/goals.hpp"
#include "units/moves/lifecycle.hpp"
#include "units/moves/reservations.hpp"

namespace maniple {
namespace {

constexpr float kHeldUpTime = 0.3F;              // s
constexpr std::uint32_t kMaxReassignments = 16;  // in one assembly
constexpr float kDetourPenalty = 3;          // m added for passing the subject, or for displacing a Blocker
constexpr float kBlockedPenalty = 12;        // m added if the subject is too near a wall to be passed
constexpr double kMaxCostShare = 0.9;        // of the current cost, which a new assignment must beat
constexpr float kBystanderClearance = 1.5F;  // of two radii, that a bystander must keep from each slot
constexpr double kUnreachableCost = 1e9;

class SlotRematcher {
 public:
  SlotRematcher(const Formation& formation, std::span<FormationSlot* const> slots,
                const FormationContext& ctx)
      : formation_(formation), slots_(slots), ctx_(ctx), is_measured_(slots.size() * slots.size()) {
    costs_.reserve(is_measured_.size());
    for (std::size_t pair = 0; pair < is_measured_.size(); ++pair)
      costs_.push_back(cost_of(pair, distance_xz(start_of(pair), end_of(pair))));
  }

  /// For each slot, the index of the slot whose unit it takes. Empty if the gain would be small.
  std::vector<std::size_t> solve() {
    const std::size_t count = slots_.size();
    std::vector<std::size_t> from;
    for (bool is_new = true; is_new;) {
      from = cheapest_matching(costs_, count).columns;
      ctx_.nav.add_work(costs_.size() * count / 64);
      is_new = false;
      for (std::size_t i = 0; i < count; ++i) is_new = measure(i * count + from[i]) || is_new;
    }
    double gain = 0;
    for (std::size_t i = 0; i < count; ++i) {
      if (from[i] == i) continue;
      measure(i * count + i);
      gain += kMaxCostShare * costs_[i * count + i] - costs_[i * count + from[i]];
    }
    if (gain <= 0) from.clear();
    return from;
  }

 private:
  const FormationSlot& slot_of(std::size_t pair) const { return *slots_[pair / slots_.size()]; }
  Row row_of(std::size_t pair) const { return ctx_.registry.row(slots_[pair % slots_.size()]->who); }
  Vec3 start_of(std::size_t pair) const { return ctx_.bodies.floor_point(row_of(pair)); }
  Vec3 end_of(std::size_t pair) const { return place_of(formation_, slot_of(pair)); }

  double cost_of(std::size_t pair, float walk) const {
    const Row row = row_of(pair);
    if (slot_of(pair).duty != Duty::post && conduct_of(ctx_.agents, ctx_.ai, row).role != Role::blocker &&
        conduct_of(ctx_.agents, ctx_.ai, ctx_.registry.row(slot_of(pair).who)).role == Role::blocker)
      walk += kDetourPenalty;
    return square(walk + subject_penalty(pair));
  }

  float subject_penalty(std::size_t pair) const {
    const Bodies& bodies = ctx_.bodies;
    const std::optional<Row> subject = ctx_.registry.find_row(formation_.subject);
    if (!subject) return 0;
    const Row row = row_of(pair);
    const Vec3 at = bodies.floor_point(*subject);
    const Vec2 aside = to_segment(at, start_of(pair), end_of(pair));
    const float clearance = bodies.rows[row].params.radius + formation_.subject_radius;
    if (length(aside) >= clearance) return 0;
    if (bodies.surface(row).locate(at + direction(aside) * clearance, 0.02F).found == Answer::no)
      return kBlockedPenalty;
    return length(aside) < 0.9F * clearance ? kDetourPenalty : 0;
  }

  /// Replaces a pair's straight-line cost with that of the real path. False if it was measured already.
  bool measure(std::size_t pair) {
    if (is_measured_[pair]) return false;
    is_measured_[pair] = true;
    const float walk = path_lengths_to(row_of(pair), std::array{end_of(pair)}, ctx_).front();
    costs_[pair] = walk < kEndless ? cost_of(pair, walk) : kUnreachableCost;
    return true;
  }

  const Formation& formation_;
  std::span<FormationSlot* const> slots_;
  const FormationContext& ctx_;
  std::vector<double> costs_;  ///< A row for each slot, and a column for each slot's unit.
  std::vector<bool> is_measured_;
};

/// Gives an idle, unreserved unit that stands on or beside a slot a new resting place further out.
void move_bystander(const Formation& formation, Id who, const FormationContext& ctx) {
  const std::optional<Row> row = ctx.registry.find_row(who);
  if (!row || !is_summonable(ctx, *row) || move_of(ctx.registry, ctx.moves, who) != nullptr ||
      ctx.bodies.rows[*row].mover == Mover::host_navigates)
    return;
  const BodyParams& body = ctx.bodies.rows[*row].params;
  const float clearance = kBystanderClearance * (body.radius + formation.widest.radius);
  const auto is_clear = [&](Vec3 place) {
    return std::ranges::none_of(formation.slots, [&](const FormationSlot& slot) {
      return std::min(distance_xz(place, slot.at), distance_xz(place, place_of(formation, slot))) < clearance;
    });
  };
  if (is_clear(ctx.agents[*row].goal)) return;
  const Vec3 here = ctx.bodies.floor_point(*row);
  const Vec2 out = direction(offset_xz(formation.centre, here), formation.facing);
  for (const float far : {1.5F, 2.5F, 4.0F}) {
    for (const Vec2 way : {out, direction(out + right_of(out)), direction(out - right_of(out)), right_of(out),
                           -right_of(out), -out}) {
      const Vec3 spot = here + way * (far * clearance);
      const Trace walk = ctx.nav.trace(ctx.bodies.surface(*row), here, spot);
      if (walk.clear != Answer::yes || !is_clear(spot)) continue;
      set_goal(ctx, *row, {.goal = with_y(flat(spot), walk.height), .tolerance = clearance / 4});
      request_path(ctx.bodies, ctx.agents, *row);
      return;
    }
  }
}

}  // namespace

void reassign_slots(Formation& formation, const FormationContext& ctx) {
  const auto is_held_up = [&](const FormationSlot& slot) {
    return has_member(ctx.registry, ctx.ledger, formation, slot) &&
           is_on_its_way(ctx.registry, ctx.moves, slot) &&
           ctx.bodies.rows[ctx.registry.row(slot.who)].blocker &&
           ctx.clock.seconds_since(ctx.agents[ctx.registry.row(slot.who)].progress.own_progress_tick) >=
               kHeldUpTime;
  };
  if (ctx.clock.tick % std::max<Tick>(1, ctx.clock.ticks(kHeldUpTime)) != 0) return;
  for (FormationSlot& slot : formation.slots) {
    if (!is_held_up(slot)) continue;
    const Row row = ctx.registry.row(slot.who);
    if (!is_spare(formation, slot)) {
      move_bystander(formation, ctx.bodies.rows[row].blocker, ctx);
    } else if (formation.state == FormationState::established) {
      slot.at = ctx.bodies.floor_point(row);
    }
  }
  const auto late = std::ranges::find_if(formation.slots, [&](const FormationSlot& slot) {
    return !is_spare(formation, slot) && is_held_up(slot);
  });
  if (late == formation.slots.end() || formation.reassignments >= kMaxReassignments) return;

  std::vector<FormationSlot*> slots;
  std::vector<Id> holders;
  for (FormationSlot& slot : formation.slots) {
    if (!has_member(ctx.registry, ctx.ledger, formation, slot) || !slot.is_sent ||
        slot.is_staging != late->is_staging || slot.gate != GatePhase::none)
      continue;
    slots.push_back(&slot);
    holders.push_back(slot.who);
  }
  const std::vector<std::size_t> from = SlotRematcher(formation, slots, ctx).solve();
  formation.reassignments += from.empty() ? 0 : 1;
  for (std::size_t i = 0; i < from.size(); ++i) {
    if (from[i] == i) continue;
    slots[i]->who = holders[from[i]];
    send_member(ctx, formation, *slots[i], place_of(formation, *slots[i]), 0);
  }
}

}  // namespace maniple
