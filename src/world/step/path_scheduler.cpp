#include "world/step/path_scheduler.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "units/agents/goals.hpp"
#include "units/agents/path_follower.hpp"
#include "units/ai/pastimes.hpp"
#include "world/orders.hpp"
#include "world/step/long_search.hpp"
#include "world/step/partial_moves.hpp"

namespace maniple {
namespace {

constexpr float kNearGoal = 40;  // m in a straight line
/// With more waiting than this, each gets a provisional route first, and so all set off sooner.
constexpr std::size_t kCrowded = 64;
constexpr std::uint64_t kArrivalWork = 8;  // for giving an order and sorting it
constexpr std::uint64_t kLongestDebt = 8;  // budgets; older work is not held against the planner
constexpr float kRoughBeyond = 100;  // m; a provisional route to a goal further off need not be the shortest

struct Share {
  Backlog backlog;
  std::uint64_t parts;
};
/// Of the budget, among those that have work. A body that stands comes before one that has a route to go on
/// with.
constexpr std::array<Share, kBacklogs> kShares = {{{Backlog::near, 64},
                                                   {Backlog::near_squads, 32},
                                                   {Backlog::far_squads, 16},
                                                   {Backlog::far, 16},
                                                   {Backlog::followers, 8},
                                                   {Backlog::fallbacks, 8},
                                                   {Backlog::long_search, 8},
                                                   {Backlog::pastimes, 4},
                                                   {Backlog::reroutes, 2},
                                                   {Backlog::refinement, 1}}};

}  // namespace

/// One tick's planning.
class PathScheduler::Round {
 public:
  Round(PathScheduler& planner, const PlanContext& context)
      : planner_(planner),
        context_(context),
        state_(context.state),
        ctx_(state_),
        plans_(ctx_.agents.path_queue),
        nav_(context.nav),
        left_(state_.path_budget) {}

  void run() {
    const std::uint64_t budget = left_;
    plans_.debt = std::min(plans_.debt + nav_.take_work(), kLongestDebt * budget);
    pay_debt(budget - budget / 2);
    // The tick of a great many orders is dear enough already, so it is left little more than short ones need.
    if (take_in_requests() > budget / 2) pay_debt(budget / 5 + 1);
    while (share_out()) take_in_requests();
    pay_debt(0);
  }

 private:
  /// From what is left of the budget, all but `kept`.
  void pay_debt(std::uint64_t kept) {
    const std::uint64_t paid = std::min(plans_.debt, left_ - std::min(left_, kept));
    plans_.debt -= paid;
    left_ -= paid;
  }

  /// Every request is looked at in the tick that it comes, whatever the budget. Returns the work, which is
  /// debt.
  std::uint64_t take_in_requests() {
    if (plans_.waiting.empty()) return 0;
    planner_.requests_.assign(plans_.waiting.begin(), plans_.waiting.end());
    plans_.waiting.clear();
    std::vector<NewRequest>& arrivals = planner_.arrivals_;
    arrivals.clear();
    std::uint64_t work = 0;
    for (const Id who : planner_.requests_) {
      if (const Squad* squad = state_.find_squad(who)) {
        const bool is_near =
            distance(centre_of(ctx_.registry, ctx_.bodies, *squad), squad->anchor) <= kNearGoal;
        plans_.backlog(is_near ? Backlog::near_squads : Backlog::far_squads).waiting.push_back(who);
      } else if (const std::optional<Row> row = ctx_.registry.find_row(who);
                 row && !is_in_ranks(ctx_.agents[*row])) {
        const Backlog backlog = look_at(*row, work <= left_ / 2);
        if (backlog != Backlog::none) arrivals.push_back(arrival_of(*row, backlog));
        work += nav_.take_work();
      }
    }
    // Those that are bound for one goal then come one after another, and share a search. The shortest come
    // last.
    std::ranges::sort(arrivals, {}, [](const NewRequest& one) {
      return std::tuple(one.is_few_steps, floor_to_int(one.goal.x / 64), floor_to_int(one.goal.z / 64),
                        one.goal.x, one.goal.z, one.row, one.backlog);
    });
    for (const NewRequest& arrival : arrivals) join_backlog(ctx_, arrival.row, arrival.backlog);
    work += arrivals.size() * kArrivalWork;
    plans_.debt += work;
    return work;
  }

  NewRequest arrival_of(Row row, Backlog backlog) const {
    const Vec3 goal = local_path_goal(ctx_.agents, ctx_.agents[row]);
    return {backlog, distance(ctx_.bodies.positions[row], goal) < kNearGoal / 4, goal, row};
  }

  /// Sends a walker off at once if it can walk straight. Returns the backlog for what remains to be done.
  Backlog look_at(Row row, bool can_spend) {
    Agent& agent = detach_agent(ctx_, row);
    agent.path.queued = false;
    if (!needs_route(ctx_, row)) {
      agent.path.backlog = Backlog::none;
      fail_if_stuck(state_, row);
      return Backlog::none;
    }
    if (try_straight_path(ctx_, row, can_spend, nav_, context_.scratch)) {
      if (can_spend) agent.path.backlog = Backlog::none;
      return can_spend ? Backlog::none : Backlog::refinement;
    }
    const Vec3 here = ctx_.bodies.floor_point(row);
    if (agent.phase == Phase::following_path &&
        exact_distance_to_go(ctx_.agents, agent, here) < kEndOfStretch)
      agent.phase = Phase::planning;
    if (agent.path.backlog == Backlog::long_search) return Backlog::long_search;
    return distance(here, local_path_goal(ctx_.agents, agent)) <= kNearGoal ? Backlog::near
                                                                            : far_backlog(agent);
  }

  static Backlog far_backlog(const Agent& agent) {
    return agent.stand_off > 0 ? Backlog::followers : Backlog::far;
  }

  /// Gives each backlog that has work its share of what is left. False if there was nothing to share or to
  /// do.
  bool share_out() {
    const auto parts_of = [&](const Share& share) {
      const PathBacklog& backlog = plans_.backlog(share.backlog);
      return backlog.debt > 0 || !backlog.waiting.empty() ? share.parts : 0;
    };
    std::array<std::uint64_t, kBacklogs> parts{};
    std::ranges::transform(kShares, parts.begin(), parts_of);
    std::uint64_t all_parts = 0;
    for (const std::uint64_t own : parts) all_parts += own;
    if (all_parts == 0 || left_ == 0) return false;
    const std::uint64_t budget = left_;
    for (std::size_t i = 0; i < kBacklogs; ++i) {
      if (parts[i] > 0)
        left_ -= std::min(left_, serve(kShares[i].backlog, (budget * parts[i] + all_parts - 1) / all_parts));
    }
    return true;
  }

  /// Returns how much of the share it used, which is at least 1. What it overspends is its own debt.
  std::uint64_t serve(Backlog kind, std::uint64_t share) {
    PathBacklog& backlog = plans_.backlog(kind);
    std::vector<Id>& waiting = backlog.waiting;
    // Many goals that look near can be a long way round. So these two backlogs are served from both ends, and
    // a new order does not wait for those.
    const bool is_near = kind == Backlog::near || kind == Backlog::near_squads;
    std::size_t served = 0;
    for (bool takes_newest = is_near; served < waiting.size() && backlog.debt < share;
         takes_newest = is_near && !takes_newest) {
      const std::span<const Id> rest = std::span(waiting).subspan(served);
      if (kind == Backlog::long_search) {
        served += serve_long_search(context_, rest, share - backlog.debt) ? 1 : 0;
      } else if (takes_newest) {
        serve_one(kind, rest.back(), rest.first(rest.size() - 1));
        waiting.pop_back();
      } else {
        serve_one(kind, rest.front(), rest.subspan(1));
        ++served;
      }
      backlog.debt += nav_.take_work();
    }
    waiting.erase(waiting.begin(), waiting.begin() + static_cast<std::ptrdiff_t>(served));
    const std::uint64_t used = std::min(backlog.debt, share);
    backlog.debt -= used;
    return std::max<std::uint64_t>(used, 1);
  }

  void serve_one(Backlog kind, Id who, std::span<const Id> others) {
    if (kind == Backlog::near_squads || kind == Backlog::far_squads) {
      if (Squad* squad = state_.find_squad(who)) serve_squad(kind, *squad);
    } else if (kind == Backlog::fallbacks) {
      if (Move* move = ctx_.moves.find(who))
        planner_.fallbacks_.search(state_, *move, nav_, context_.scratch);
    } else if (kind == Backlog::pastimes) {
      const std::optional<Row> row = ctx_.registry.find_row(who);
      if (UnitAi* unit_ai = row ? ctx_.ai.units.find(ctx_.agents[*row].ai) : nullptr)
        choose_pastime(ctx_, *unit_ai, planner_.taken_, nav_, context_.scratch);
    } else if (kind == Backlog::reroutes) {
      reroute(context_, who, planner_.itinerary_);
    } else if (const std::optional<Row> row = waiting_in(ctx_.registry, ctx_.agents, kind, who)) {
      serve_walker(kind, *row, others);
    }
  }

  /// One search of the long backlog serves all who wait there for its goal.
  bool is_awaited(Vec3 goal) const {
    const std::vector<Id>& waiting = plans_.backlog(Backlog::long_search).waiting;
    return !waiting.empty() && is_bound_for(state_, waiting.back(), goal);
  }

  void serve_squad(Backlog kind, Squad& squad) {
    if (kind == Backlog::near_squads) {
      if (!plan_squad(context_, squad, kNearWork, 2 * kNearGoal))
        plans_.backlog(Backlog::far_squads).waiting.push_back(squad.id);
    } else if (is_awaited(squad.anchor) || !plan_squad(context_, squad, kUsualWork)) {
      plans_.backlog(Backlog::long_search).waiting.push_back(squad.id);
    }
  }

  void serve_walker(Backlog kind, Row row, std::span<const Id> others) {
    const Agent& agent = ctx_.agents[row];
    const bool is_near = kind == Backlog::near;
    SearchEffort effort = {.max_work = is_near ? kNearWork : kUsualWork};
    // One that has had a provisional route gains more by waiting for a whole stretch.
    effort.is_provisional = context_.level != nullptr && agent.phase == Phase::planning &&
                            local_path_of(ctx_.agents, agent) == nullptr &&
                            others.size() >= (is_near ? 8 * kCrowded : kCrowded);
    effort.is_rough = effort.is_provisional &&
                      distance(ctx_.bodies.positions[row], agent.goal) > kRoughBeyond &&
                      !is_bound_for(state_, others.front(), agent.goal);
    const bool joins_others = !is_near && kind != Backlog::refinement && is_awaited(agent.goal);
    if (joins_others || !plan_agent(context_, row, effort))
      join_backlog(ctx_, row, is_near ? far_backlog(agent) : Backlog::long_search);
  }

  PathScheduler& planner_;
  PlanContext context_;
  State& state_;
  UnitContext ctx_;
  PathQueue& plans_;
  NavQuery& nav_;
  std::uint64_t left_;  ///< Of this tick's budget.
};

void PathScheduler::plan(State& state, const TerrainAdapter& terrain, NavQuery& nav, Route& scratch) {
  // So that no jam makes a step allocate.
  const std::size_t walkers = state.agents.table.pages.size() * AgentTable::kPage;
  reserve_tight(state.agents.path_queue.waiting, walkers);
  taken_.invalidate();
  Round(*this, {state, terrain.level(), nav, scratch}).run();
}

}  // namespace maniple
