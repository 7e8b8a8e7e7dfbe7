#include "squads/march/march_controller.hpp"

#include <algorithm>

#include "squads/march/block_passages.hpp"
#include "squads/ranks.hpp"
#include "squads/slot_steering.hpp"
#include "units/agents/goals.hpp"
#include "units/moves/lifecycle.hpp"
#include "units/traffic/progress_monitor.hpp"
#include "units/traffic/settings.hpp"

namespace maniple {
namespace {

constexpr float kStartingShare = 0.5F;  // of a soldier's acceleration
constexpr float kStoppingShare = 0.35F;

// The block slows a little for the soldier that lags most, and halts when all lag.
constexpr float kInStep = 0.25F;  // m
constexpr float kLagSlowdown = 0.15F;
constexpr float kStragglerSlowdown = 0.3F;
constexpr float kMeanLagToSlow = 0.6F;  // m
constexpr float kMeanLagToHalt = 3;     // m

constexpr float kStalledAfter = 2.5F;     // s
constexpr float kMaxSettleTime = 1.5F;    // s
constexpr float kRejoinDistance = 1.5F;   // m
constexpr float kRecentProgress = 1;      // s
constexpr float kRecallPeriod = 1;        // s
constexpr float kRetryAfter = 2;          // s, and longer each time
constexpr float kMinReformDistance = 15;  // m
constexpr std::uint8_t kMaxMarchAttempts = 12;

struct Tally {
  std::uint32_t in_ranks = 0;
  std::uint32_t stragglers = 0;
  std::uint32_t fighting = 0;  ///< Soldiers that are fighting an enemy ahead.
  bool is_held_back = false;   ///< One of those soldiers has been left far behind.
  float total_lag = 0;
  float worst_lag = 0;

  float mean_lag() const { return total_lag / static_cast<float>(std::max(in_ranks, 1U)); }
};

class MarchCheck {
 public:
  MarchCheck(const TrafficContext& ctx, std::span<const Squad> squads, Squad& squad, NavQuery& nav)
      : ctx_(ctx),
        squads_(squads),
        squad_(squad),
        march_(squad.march),
        nav_(nav),
        pose_(pose_at(march_, march_.along)) {}

  void run(const BlockAvoidance::Limit& limit, NeighbourQuery& neighbours, PassageList& passages) {
    squad_.bearing = pose_.forward;
    for (const Id soldier : squad_.soldiers) count(ctx_.registry.row(soldier));
    if (march_.along >= march_.end) {
      finish();
      return;
    }
    const Id awaited = update_passages(ctx_, squad_, neighbours, passages);
    const bool is_fighting = tally_.is_held_back || 3 * tally_.fighting >= march_.block.files;
    const bool halts = waits_for_other_squad() || is_fighting;
    march_.throttle = halts || awaited ? 0 : std::min(throttle_for_lag(), limit.throttle);
    march_.progress_tick = std::max(march_.progress_tick, halts ? ctx_.clock.tick : limit.progress);
    if (awaited)
      march_.progress_tick = std::max(
          march_.progress_tick,
          follow_wait_chain(ctx_, ctx_.registry.row(squad_.soldiers.front()), awaited).progress_tick);
    note_progress();
    Progress& shared = ctx_.agents.table.at(squad_.shared_agent).progress;
    shared.obstacle = awaited;
    shared.wait_on(march_.progress_tick);

    const auto soldiers = static_cast<std::uint32_t>(squad_.soldiers.size());
    const bool is_stalled =
        ctx_.clock.seconds_since(march_.progress_tick) > (awaited ? 2 : 1) * kStalledAfter;
    if (is_stalled || 3 * tally_.stragglers > soldiers + 1) break_ranks();
  }

 private:
  void count(Row row) {
    const SlotState& state = ctx_.agents.slots[row];
    if (ctx_.agents.combat[row].state == SoldierState::engage) {
      count_fighter(row);
    } else if (!is_in_ranks(ctx_.agents[row])) {
      recall_straggler(row);
    } else {
      // A soldier with its own agent must show the same progress to waiting agents as the shared agent does.
      if (!ctx_.agents[row].is_shared)
        ctx_.agents.table.edit(row).progress = ctx_.agents.table.at(squad_.shared_agent).progress;
      ++tally_.in_ranks;
      tally_.total_lag += std::max(state.lag, 0.0F);
      tally_.worst_lag = std::max(tally_.worst_lag, state.lag);
    }
  }

  /// Only an enemy ahead holds a block up. If the block is ordered away, the leash brings its fighters along.
  void count_fighter(Row row) {
    const std::optional<Row> enemy = ctx_.registry.find_row(ctx_.agents.combat[row].enemy);
    if (!enemy) return;
    const Vec3 here = ctx_.bodies.positions[row];
    const Vec2 offset = offset_xz(here, ctx_.bodies.positions[*enemy]);
    if (dot(offset, pose_.heading) <= 0 ||
        length(offset) > attack_range_of(ctx_.bodies, ctx_.agents, row, *enemy))
      return;
    const float lag = dot(place_at(march_, pose_, ctx_.agents.slots[row]) - flat(here), pose_.heading);
    tally_.fighting += lag > -kInStep ? 1 : 0;
    tally_.is_held_back = tally_.is_held_back || lag > squad_.tactics.leash / 3;
  }

  /// Sends a straggler to where its slot will be, and back into the ranks once the slot is near and in view.
  void recall_straggler(Row row) {
    const Agent& agent = ctx_.agents[row];
    const Body& body = ctx_.bodies.rows[row];
    const Vec3 here = ctx_.bodies.floor_point(row);
    SlotState& state = ctx_.agents.slots[row];
    const float off = length(place_at(march_, pose_, state) - flat(here));
    ++tally_.stragglers;
    if (is_pinned(body) || agent.phase == Phase::stuck || agent.phase == Phase::waiting_for_world) return;
    if (off < kRejoinDistance &&
        nav_.trace(ctx_.bodies.surface(row), here, ground_of_slot(row, 0)).clear == Answer::yes) {
      state.lag = state.behind = 0;
      join_ranks(ctx_.clock, ctx_.agents, squad_, row);
    } else if (agent.goal == state.goal
                   ? ctx_.clock.seconds_since(agent.progress.own_progress_tick) < kRecentProgress
                   : is_retarget_due(row)) {
      const Vec3 goal = ground_of_slot(row, march_.pace * kRecallPeriod + march_.throttle * off);
      if (distance_xz(goal, agent.goal) > kInStep) change_goal(ctx_, row, goal);
    }
  }

  bool is_retarget_due(Row row) const {
    constexpr int kChecks = floor_to_int(kRecallPeriod / kMarchCheckPeriod + 0.5F);
    const std::uint64_t check = ctx_.clock.substep / StaggeredTimer(ctx_.clock, kMarchCheckPeriod).substeps();
    return (check + ctx_.bodies.ids[row].index) % kChecks == 0;
  }

  /// Where the slot will be after `ahead` more of `along`, or as near as a walk from the centre line gets.
  Vec3 ground_of_slot(Row row, float ahead) {
    const SlotState& state = ctx_.agents.slots[row];
    const float along = std::min(march_.along + ahead, march_.end);
    const Vec3 base = march_.points[leg_at(march_, along - state.back)].centre;
    const Vec2 offset = place_at(march_, pose_at(march_, along), state) - flat(base);
    const Trace walk = nav_.trace(ctx_.bodies.surface(row), base, base + offset);
    const float share = walk.fraction == 1 ? 1 : std::max(walk.fraction - kInStep / length(offset), 0.0F);
    return with_y(flat(base) + offset * share, walk.height);
  }

  bool waits_for_other_squad() {
    const Entity* other = ctx_.registry.entities.find(squad_.waits_for);
    if (other != nullptr && other->kind == Kind::squad && squads_[other->row].is_queued()) return true;
    squad_.waits_for = {};
    return false;
  }

  float throttle_for_lag() const {
    const float for_one = tally_.stragglers > 0
                              ? kStragglerSlowdown
                              : kLagSlowdown * std::clamp(tally_.worst_lag - kInStep, 0.0F, 1.0F);
    const float for_all =
        std::max(tally_.mean_lag() - kMeanLagToSlow, 0.0F) / (kMeanLagToHalt - kMeanLagToSlow);
    return std::max(1 - std::max(for_one, for_all), 0.0F);
  }

  void note_progress() {
    const float got = march_.along - tally_.mean_lag();
    if (got < march_.best_along + std::min(0.3F, march_.speed / 10)) return;
    march_.best_along = got;
    march_.progress_tick = squad_.battle.progress_tick = ctx_.clock.tick;
  }

  void finish() {
    if (!march_.ends_on_slots) {
      break_ranks();
      return;
    }
    if (march_.arrived_tick == 0) march_.arrived_tick = ctx_.clock.tick;
    const bool is_settled = tally_.worst_lag < kArrivalEpsilon;
    if ((is_settled && ctx_.clock.tick > march_.arrived_tick) ||
        ctx_.clock.seconds_since(march_.arrived_tick) > kMaxSettleTime)
      end_march(ctx_, squad_);
  }

  void break_ranks() {
    if (!squad_.is_queued()) request_slots(ctx_.agents, squad_, PlanRequest::loose);
  }

  TrafficContext ctx_;
  std::span<const Squad> squads_;
  Squad& squad_;
  March& march_;
  NavQuery& nav_;
  BlockPose pose_;
  Tally tally_;
};

void advance(March& march, float dt) {
  const float max_acceleration = acceleration({.speed = march.speed});
  const float rate = 1 + (rate_at(march, march.along) - 1) * (march.hurries ? traffic::kSlowingInTraffic : 1);
  float wanted = march.speed * march.throttle / rate;
  if (march.ends_on_slots)
    wanted =
        std::min(wanted, std::sqrt(2 * kStoppingShare * max_acceleration / rate * (march.end - march.along)));
  march.pace = std::clamp(wanted, march.pace - max_acceleration * dt,
                          march.pace + kStartingShare * max_acceleration / rate * dt);
  march.along += march.pace * dt;
  if (march.along < march.end || !march.ends_on_slots) return;
  march.along = march.end;
  march.pace = 0;
}

/// A loose squad forms a block again once all its soldiers are past whatever broke it up.
void try_to_form_up(const AgentContext& ctx, Squad& squad) {
  if (ctx.clock.tick < squad.next_march_tick || squad.march_attempts >= kMaxMarchAttempts ||
      squad.is_queued())
    return;
  squad.next_march_tick = ctx.clock.tick + ctx.clock.ticks(kRetryAfter / 2);
  const Move& move = *move_of(ctx.registry, ctx.moves, squad.id);
  const auto is_free = [&](Id soldier) {
    const Row row = ctx.registry.row(soldier);
    const Agent& agent = ctx.agents[row];
    return agent.phase == Phase::following_path && agent.right_of_way.platoon == 0 &&
           !ctx.bodies.rows[row].in_counterflow &&
           ctx.clock.seconds_since(agent.progress.own_progress_tick) < kRecentProgress;
  };
  if (!move.planned || move.target || !std::ranges::all_of(squad.soldiers, is_free) ||
      distance_xz(centre_of(ctx.registry, ctx.bodies, squad), squad.anchor) < kMinReformDistance)
    return;
  ++squad.march_attempts;
  squad.next_march_tick =
      ctx.clock.tick + ctx.clock.ticks(kRetryAfter + static_cast<float>(squad.march_attempts));
  request_slots(ctx.agents, squad, PlanRequest::march);
}

}  // namespace

void control_march(const TrafficContext& ctx, std::span<Squad> squads, Squad& squad,
                   BlockAvoidance& avoidance, NeighbourQuery& neighbours, PassageList& passages,
                   NavQuery& nav) {
  if (!squad.march.is_active) {
    try_to_form_up(ctx, squad);
    return;
  }
  if (StaggeredTimer(ctx.clock, kMarchCheckPeriod).is_due(squad.id))
    MarchCheck(ctx, squads, squad, nav).run(avoidance.avoid(ctx, squads, squad), neighbours, passages);
  if (squad.march.is_active) advance(squad.march, ctx.clock.substep_length);
}

}  // namespace maniple
