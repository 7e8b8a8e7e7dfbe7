#include "world/step/path_scheduler.hpp"

#include <algorithm>

#include "units/agents/goals.hpp"
#include "units/agents/path_follower.hpp"
#include "units/ai/pastimes.hpp"
#include "world/orders.hpp"
#include "world/step/long_search.hpp"
#include "world/step/path_budget.hpp"

namespace maniple {
namespace {

constexpr float kNearGoal = 40;  // m in a straight line
/// With more requests waiting than this, each gets a provisional route first, so that all set off sooner.
constexpr std::size_t kCrowded = 64;
constexpr std::uint64_t kRequestWork = 8;  // for giving an order and sorting it
constexpr std::uint64_t kMaxDebt = 8;      // budgets; debt beyond this is forgiven
constexpr float kRoughBeyond = 100;        // m; beyond this, a provisional route need not be the shortest

struct Share {
  Backlog backlog;
  std::uint64_t parts;
};
/// The weights by which the backlogs that have work share the budget. A body that stands waiting comes before
/// a body that already has a route to follow.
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
  Round(PathScheduler& scheduler, const PlanContext& ctx)
      : scheduler_(scheduler),
        ctx_(ctx),
        state_(ctx.state),
        queue_(state_.agents.path_queue),
        nav_(ctx.nav),
        budget_(state_.path_budget, state_.bodies.size()),
        left_(budget_.for_tick(queue_)) {}

  void run() {
    const std::uint64_t budget = left_;
    queue_.debt = std::min(queue_.debt + nav_.take_work(), kMaxDebt * budget_.full());
    pay_debt(budget - budget / 2);
    // A tick with very many orders is already expensive, so keep little more budget than short paths need.
    if (sort_requests() > budget / 2) pay_debt(budget / 5 + 1);
    while (share_out()) sort_requests();
    pay_debt(0);
    budget_.adapt(queue_);
  }

 private:
  /// Pays off debt from the remaining budget, but leaves `kept` unspent.
  void pay_debt(std::uint64_t kept) {
    const std::uint64_t paid = std::min(queue_.debt, left_ - std::min(left_, kept));
    queue_.debt -= paid;
    left_ -= paid;
  }

  /// Sorts all new requests into backlogs, whatever the budget. Returns the work, which is added to the debt.
  std::uint64_t sort_requests() {
    if (queue_.waiting.empty()) return 0;
    scheduler_.requests_.assign(queue_.waiting.begin(), queue_.waiting.end());
    queue_.waiting.clear();
    std::vector<NewRequest>& requests = scheduler_.new_requests_;
    requests.clear();
    std::uint64_t work = 0;
    for (const Id who : scheduler_.requests_) {
      if (const Squad* squad = state_.find_squad(who)) {
        const bool is_near =
            distance_xz(centre_of(state_.registry, state_.bodies, *squad), squad->anchor) <= kNearGoal;
        queue_.backlog(is_near ? Backlog::near_squads : Backlog::far_squads).waiting.push_back(who);
      } else if (const std::optional<Row> row = state_.registry.find_row(who);
                 row && !is_in_ranks(state_.agents[*row])) {
        const Backlog backlog = classify(*row, work <= left_ / 2);
        if (backlog != Backlog::none) requests.push_back(request_of(*row, backlog));
        work += nav_.take_work();
      }
    }
    // Requests for one goal become neighbours, and so can share a search. The shortest requests come last.
    std::ranges::sort(requests);
    for (const NewRequest& request : requests) join_backlog(state_, request.row, request.backlog);
    work += requests.size() * kRequestWork;
    queue_.debt += work;
    return work;
  }

  NewRequest request_of(Row row, Backlog backlog) const {
    const Vec3 goal = local_path_goal(state_.agents, state_.agents[row]);
    const bool is_short = distance_xz(state_.bodies.positions[row], goal) < kNearGoal / 4;
    return {is_short, floor_to_int(goal.x / 64), floor_to_int(goal.z / 64), goal.x, goal.z, row, backlog};
  }

  /// Starts an agent at once if it can walk straight. Returns the backlog for any work that remains.
  Backlog classify(Row row, bool can_spend) {
    Agent& agent = detach_agent(state_, row);
    agent.path.queued = false;
    if (!needs_route(state_, row)) {
      agent.path.backlog = Backlog::none;
      fail_if_stuck(state_, row);
      return Backlog::none;
    }
    if (try_straight_path(state_, row, can_spend, nav_, ctx_.scratch)) {
      if (can_spend) agent.path.backlog = Backlog::none;
      return can_spend ? Backlog::none : Backlog::refinement;
    }
    const Vec3 here = state_.bodies.floor_point(row);
    if (agent.phase == Phase::following_path &&
        exact_distance_to_go(state_.agents, agent, here) < kEndOfStretch)
      agent.phase = Phase::planning;
    if (agent.path.backlog == Backlog::long_search) return Backlog::long_search;
    return distance_xz(here, local_path_goal(state_.agents, agent)) <= kNearGoal ? Backlog::near
                                                                                 : far_backlog(agent);
  }

  static Backlog far_backlog(const Agent& agent) {
    return agent.stand_off > 0 ? Backlog::followers : Backlog::far;
  }

  /// Gives each backlog that has work its share of the remaining budget. False if no budget or work is left.
  bool share_out() {
    const auto parts_of = [&](const Share& share) {
      const PathBacklog& backlog = queue_.backlog(share.backlog);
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

  /// Returns how much of the share was used, at least 1. Overspending becomes the backlog's own debt.
  std::uint64_t serve(Backlog kind, std::uint64_t share) {
    PathBacklog& backlog = queue_.backlog(kind);
    std::vector<Id>& waiting = backlog.waiting;
    // Many goals that look near can be a long way round. The near backlogs are therefore served from both
    // ends, so that a new order does not wait behind such goals.
    const bool is_near = kind == Backlog::near || kind == Backlog::near_squads;
    std::size_t served = 0;
    for (bool takes_newest = is_near; served < waiting.size() && backlog.debt < share;
         takes_newest = is_near && !takes_newest) {
      const std::span<const Id> rest = std::span(waiting).subspan(served);
      if (kind == Backlog::long_search) {
        served += serve_long_search(ctx_, rest, share - backlog.debt) ? 1 : 0;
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
      if (Move* move = state_.moves.find(who))
        scheduler_.fallbacks_.search(state_, *move, nav_, ctx_.scratch);
    } else if (kind == Backlog::pastimes) {
      const std::optional<Row> row = state_.registry.find_row(who);
      if (UnitAi* unit_ai = row ? state_.ai.units.find(state_.agents[*row].ai) : nullptr)
        choose_pastime(state_, *unit_ai, scheduler_.occupied_places_, nav_, ctx_.scratch);
    } else if (kind == Backlog::reroutes) {
      reroute(ctx_, who, scheduler_.passages_);
    } else if (const std::optional<Row> row = waiting_in(state_.registry, state_.agents, kind, who)) {
      serve_agent(kind, *row, others);
    }
  }

  /// Whether the long search's last request has this goal. One search serves all the requests for a goal.
  bool has_long_search_to(Vec3 goal) const {
    const std::vector<Id>& waiting = queue_.backlog(Backlog::long_search).waiting;
    return !waiting.empty() && is_bound_for(state_, waiting.back(), goal);
  }

  void serve_squad(Backlog kind, Squad& squad) {
    if (kind == Backlog::near_squads) {
      if (!plan_squad(ctx_, squad, kNearWork, 2 * kNearGoal))
        queue_.backlog(Backlog::far_squads).waiting.push_back(squad.id);
    } else if (has_long_search_to(squad.anchor) || !plan_squad(ctx_, squad, kUsualWork)) {
      queue_.backlog(Backlog::long_search).waiting.push_back(squad.id);
    }
  }

  void serve_agent(Backlog kind, Row row, std::span<const Id> others) {
    const Agent& agent = state_.agents[row];
    const bool is_near = kind == Backlog::near;
    SearchEffort effort = {.max_work = is_near ? kNearWork : kUsualWork};
    // An agent that has had a provisional route gains more by waiting for a whole stretch.
    effort.is_provisional = ctx_.level != nullptr && agent.phase == Phase::planning &&
                            local_path_of(state_.agents, agent) == nullptr &&
                            others.size() >= (is_near ? 8 * kCrowded : kCrowded);
    effort.is_rough = effort.is_provisional &&
                      distance_xz(state_.bodies.positions[row], agent.goal) > kRoughBeyond &&
                      !is_bound_for(state_, others.front(), agent.goal);
    const bool joins_others = !is_near && kind != Backlog::refinement && has_long_search_to(agent.goal);
    if (joins_others || !plan_agent(ctx_, row, effort))
      join_backlog(state_, row, is_near ? far_backlog(agent) : Backlog::long_search);
  }

  PathScheduler& scheduler_;
  PlanContext ctx_;
  State& state_;
  PathQueue& queue_;
  NavQuery& nav_;
  PathBudget budget_;
  std::uint64_t left_;  ///< Of this tick's budget.
};

void PathScheduler::plan(State& state, const TerrainAdapter& terrain, NavQuery& nav, Route& scratch) {
  // Reserve for every agent, so that no traffic jam makes a step allocate.
  reserve_tight(state.agents.path_queue.waiting, state.agents.table.capacity());
  occupied_places_.invalidate(state.bodies.stats().max_radius);
  Round(*this, {state, terrain.level(), nav, scratch}).run();
}

}  // namespace maniple
