#include "world/planner.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "squads/commander.hpp"
#include "units/course.hpp"
#include "units/errands.hpp"
#include "units/mind/autonomy.hpp"
#include "units/moves.hpp"
#include "units/routing.hpp"
#include "world/fallback.hpp"
#include "world/orders.hpp"

namespace maniple {
namespace {

constexpr float kNearGoal = 40;  // m in a straight line
/// A search that takes more work moves on: from the near backlog to the far one, and from any other to the
/// long one.
constexpr std::uint32_t kNearWork = 600;
constexpr std::uint32_t kUsualWork = 5000;
/// With more waiting than this, each gets a provisional route first, and so all set off sooner.
constexpr std::size_t kCrowded = 64;
constexpr std::uint64_t kArrivalWork = 4;  // for giving an order and sorting it
constexpr float kRoughBeyond = 100;  // m; a provisional route to a goal further off need not be the shortest
constexpr float kSameGoal = 4;       // m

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
                                                   {Backlog::upkeep, 1}}};

void lead_off(State& state, Squad& squad, Need need, Surveyor& surveyor, Route& scratch) {
  Units& units = state.units;
  Move* move = move_of(units, squad.id);
  const Answer found = give_out_slots(units, squad, move, need, surveyor, scratch);
  if (move == nullptr || squad.is_queued()) return;
  move->planned = found == Answer::yes;
  move->settled = 0;
  if (found == Answer::no) {
    fail_to_reach(state, squad.id);
    return;
  }
  if (found == Answer::yes) {
    for (const Id soldier : squad.soldiers) fail_if_stuck(state, units.row(soldier));
    return;
  }
  squad.march.is_on = squad.is_dressed = false;
  for (const Id soldier : squad.soldiers) halt(units, units.row(soldier));
  await_world(units, *move);
}

}  // namespace

/// One tick's planning.
class Planner::Round {
 public:
  Round(Planner& planner, State& state, const Landscape& landscape, Surveyor& surveyor, Route& scratch)
      : planner_(planner),
        state_(state),
        units_(state.units),
        plans_(state.units.plans),
        level_(landscape.level()),
        surveyor_(surveyor),
        scratch_(scratch),
        left_(state.path_budget) {}

  void run() {
    plans_.debt += surveyor_.take_work();
    pay_debt(left_ / 2);
    do {
      take_in_requests();
    } while (share_out());
    take_in_requests();
    pay_debt(left_);
  }

 private:
  void pay_debt(std::uint64_t most) {
    const std::uint64_t paid = std::min(plans_.debt, most);
    plans_.debt -= paid;
    left_ -= paid;
  }

  /// Every request is looked at in the tick that it comes, whatever the budget.
  void take_in_requests() {
    if (plans_.waiting.empty()) return;
    planner_.requests_.assign(plans_.waiting.begin(), plans_.waiting.end());
    plans_.waiting.clear();
    std::vector<Arrival>& arrivals = planner_.arrivals_;
    arrivals.clear();
    std::uint64_t work = 0;
    for (const Id who : planner_.requests_) {
      if (const Squad* squad = state_.find_squad(who)) {
        const bool is_near = distance(centre_of(units_, *squad), squad->anchor) <= kNearGoal;
        plans_.backlog(is_near ? Backlog::near_squads : Backlog::far_squads).waiting.push_back(who);
      } else if (const std::optional<Row> row = units_.find_row(who);
                 row && !is_in_ranks(units_.walkers[*row])) {
        const Backlog backlog = look_at(*row, work <= left_ / 2);
        if (backlog != Backlog::none)
          arrivals.push_back({backlog, joining_point(units_, units_.walkers[*row]), *row});
        work += surveyor_.take_work();
      }
    }
    // Those that are bound for one goal then come one after another, and share a search.
    std::ranges::sort(arrivals, {}, [](const Arrival& one) {
      return std::tuple(floor_to_int(one.goal.x / 64), floor_to_int(one.goal.z / 64), one.goal.x, one.goal.z,
                        one.row, one.backlog);
    });
    for (const Arrival& arrival : arrivals) join_backlog(units_, arrival.row, arrival.backlog);
    // The tick of a great many orders is dear enough already, so it is left little more than short ones need.
    plans_.debt += work;
    left_ -= std::min<std::uint64_t>(arrivals.size() * kArrivalWork, left_ / 2);
    pay_debt(std::min(work, left_ * 3 / 4));
  }

  /// Sends a walker off at once if it can walk straight. Returns the backlog for what remains to be done.
  Backlog look_at(Row row, bool can_spend) {
    Walker& walker = own_walker(units_, row);
    walker.course.queued = false;
    if (!needs_route(units_, row)) {
      walker.course.backlog = Backlog::none;
      fail_if_stuck(state_, row);
      return Backlog::none;
    }
    if (set_off_straight(units_, row, can_spend, surveyor_, scratch_)) {
      if (can_spend) walker.course.backlog = Backlog::none;
      return can_spend ? Backlog::none : Backlog::upkeep;
    }
    const Vec3 here = units_.bodies.footing(row);
    if (walker.phase == Phase::travelling && exact_to_go(units_, walker, here) < kEndOfStretch)
      walker.phase = Phase::planning;
    if (walker.course.backlog == Backlog::long_search) return Backlog::long_search;
    return distance(here, joining_point(units_, walker)) <= kNearGoal ? Backlog::near : far_backlog(walker);
  }

  static Backlog far_backlog(const Walker& walker) {
    return walker.stand_off > 0 ? Backlog::followers : Backlog::far;
  }

  /// Gives each backlog that has work its share of what is left. False if there was nothing to share or to
  /// do.
  bool share_out() {
    const auto parts_of = [&](const Share& share) {
      const PlanBacklog& backlog = plans_.backlog(share.backlog);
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
    PlanBacklog& backlog = plans_.backlog(kind);
    std::size_t served = 0;
    while (served < backlog.waiting.size() && backlog.debt < share) {
      const bool is_done = kind == Backlog::long_search
                               ? serve_long(std::span(backlog.waiting).subspan(served), share - backlog.debt)
                               : serve_one(kind, std::span(backlog.waiting).subspan(served));
      backlog.debt += surveyor_.take_work();
      if (is_done) ++served;
    }
    backlog.waiting.erase(backlog.waiting.begin(),
                          backlog.waiting.begin() + static_cast<std::ptrdiff_t>(served));
    const std::uint64_t used = std::min(backlog.debt, share);
    backlog.debt -= used;
    return std::max<std::uint64_t>(used, 1);
  }

  /// The row of a walker that still waits in this backlog.
  std::optional<Row> waiting_in(Backlog kind, Id who) const {
    const std::optional<Row> row = units_.find_row(who);
    return row && !is_in_ranks(units_.walkers[*row]) && units_.walkers[*row].course.backlog == kind
               ? row
               : std::nullopt;
  }

  bool is_bound_for(Id who, Vec3 goal) const {
    const std::optional<Row> row = units_.find_row(who);
    return row && distance(units_.walkers[*row].goal, goal) < kSameGoal;
  }

  /// Serves the first of those who wait.
  bool serve_one(Backlog kind, std::span<const Id> waiting) {
    const Id who = waiting.front();
    if (kind == Backlog::near_squads || kind == Backlog::far_squads) {
      Squad* squad = state_.find_squad(who);
      if (squad != nullptr && !plan_squad(*squad))
        plans_.backlog(Backlog::long_search).waiting.push_back(who);
    } else if (kind == Backlog::fallbacks) {
      if (Move* move = units_.moves.find(who)) planner_.fallbacks_.search(state_, *move, surveyor_, scratch_);
    } else if (kind == Backlog::pastimes) {
      const std::optional<Row> row = units_.find_row(who);
      if (Mind* mind = row ? units_.minds.find(units_.walkers[*row].mind) : nullptr)
        choose_pastime(units_, *mind, planner_.taken_, surveyor_, scratch_);
    } else if (const std::optional<Row> row = waiting_in(kind, who)) {
      const Walker& walker = units_.walkers[*row];
      Effort effort = {.most_work = kind == Backlog::near ? kNearWork : kUsualWork};
      effort.is_hasty = kind != Backlog::upkeep && level_ != nullptr && walker.phase == Phase::planning &&
                        branch_of(units_, walker) == nullptr &&
                        waiting.size() > (kind == Backlog::near ? 8 * kCrowded : kCrowded);
      effort.is_rough = effort.is_hasty &&
                        distance(units_.bodies.positions[*row], walker.goal) > kRoughBeyond &&
                        !is_bound_for(waiting[1], walker.goal);
      // One search of the long backlog serves all who wait there for its goal.
      const std::vector<Id>& in_long = plans_.backlog(Backlog::long_search).waiting;
      const bool joins_others = (kind == Backlog::far || kind == Backlog::followers) && !in_long.empty() &&
                                is_bound_for(in_long.back(), walker.goal);
      if (joins_others || !plan_walker(*row, effort))
        join_backlog(units_, *row, kind == Backlog::near ? far_backlog(walker) : Backlog::long_search);
    }
    return true;
  }

  /// False if the search needs more work than it was allowed.
  bool plan_walker(Row row, const Effort& effort) {
    const bool is_upkeep =
        std::exchange(own_walker(units_, row).course.backlog, Backlog::none) == Backlog::upkeep;
    if (is_upkeep && needs_route(units_, row) && extend_branch(units_, row, surveyor_, scratch_)) return true;
    if (!plan_branch(units_, row, surveyor_, scratch_, effort)) return false;
    if (effort.is_hasty && under_way(units_.walkers[row])) join_backlog(units_, row, Backlog::upkeep);
    fail_if_stuck(state_, row);
    return true;
  }

  /// The way of a squad's first soldier to its anchor, which is what its plan will search for.
  std::optional<PathQuery> way_of(const Squad& squad) const {
    const Row widest = widest_of(units_, squad);
    const Surface& surface = units_.bodies.surface(widest);
    const Place goal = surface.locate(squad.anchor, kAnchorReach + units_.bodies.rows[widest].profile.radius);
    if (goal.found != Answer::yes) return std::nullopt;
    return PathQuery{.from = units_.bodies.footing(widest),
                     .to = goal.at,
                     .horizon = 0,
                     .has_waypoints = false,
                     .most_work = kUsualWork};
  }

  /// False if the search needs more work than it was allowed.
  bool plan_squad(Squad& squad) {
    if (squad.need == Need::nothing || squad.soldiers.empty()) {
      squad.need = Need::nothing;
      return true;
    }
    const std::optional<PathQuery> way =
        level_ != nullptr && squad.allotment.passes == 0 ? way_of(squad) : std::nullopt;
    if (way && !surveyor_.find(units_.bodies.surface(widest_of(units_, squad)), *way, scratch_)) return false;
    lead_off(state_, squad, std::exchange(squad.need, Need::nothing), surveyor_, scratch_);
    return true;
  }

  /// What the long backlog's first waits for, and the row on whose surface that is.
  std::optional<std::pair<Row, PathQuery>> long_request(Id who) const {
    if (const Squad* squad = state_.find_squad(who);
        squad != nullptr && squad->is_queued() && !squad->soldiers.empty()) {
      if (const std::optional<PathQuery> way = way_of(*squad))
        return std::pair(widest_of(units_, *squad), *way);
    } else if (const std::optional<Row> row = waiting_in(Backlog::long_search, who)) {
      return std::pair(*row, PathQuery{.from = units_.bodies.footing(*row),
                                       .to = joining_point(units_, units_.walkers[*row])});
    }
    return std::nullopt;
  }

  bool plan_from_long_search(Id who) {
    if (Squad* squad = state_.find_squad(who)) return plan_squad(*squad);
    const std::optional<Row> row = waiting_in(Backlog::long_search, who);
    if (!row || plan_walker(*row, {.most_work = kUsualWork})) return true;
    own_walker(units_, *row).course.backlog = Backlog::long_search;
    return false;
  }

  /// Takes the long search a share further. True if the first of those who wait has been served.
  bool serve_long(std::span<const Id> waiting, std::uint64_t share) {
    const Id who = waiting.front();
    LongSearch& search = plans_.long_search;
    const auto request = long_request(who);
    if (!request || level_ == nullptr) {
      if (!search.is_for_all || waiting.size() == 1) search = {};
      plan_from_long_search(who);
      return true;
    }
    const auto& [row, query] = *request;
    const std::optional<Row> owner = units_.find_row(search.who);
    const Surface& surface = units_.bodies.surface(row);
    if (!owner || &units_.bodies.surface(*owner) != &surface)
      search = {units_.bodies.ids[row], query.from, query.to,
                waiting.size() > 1 && is_bound_for(waiting[1], query.to)};

    PathFinder& finder = level_->finder(surface, Finder::long_search);
    const std::uint64_t most = std::min<std::uint64_t>(search.work + (share << search.restarts), kAnyWork);
    const bool is_finished =
        finder.advance({.from = search.from, .to = search.to, .most_work = static_cast<std::uint32_t>(most)},
                       search.is_for_all, search.work);
    const std::uint32_t work = finder.take_work();
    search.work += work;
    surveyor_.charge(1 + (work >> search.restarts));
    if (!is_finished) return false;
    surveyor_.offer_search(&surface, &finder);
    const bool is_served = plan_from_long_search(who);
    surveyor_.offer_search(nullptr, nullptr);
    if (!is_served || !search.is_for_all || waiting.size() == 1) search = {};
    return is_served;
  }

  Planner& planner_;
  State& state_;
  Units& units_;
  PlanQueue& plans_;
  EditableTerrain* level_;
  Surveyor& surveyor_;
  Route& scratch_;
  std::uint64_t left_;  ///< Of this tick's budget.
};

void Planner::plan(State& state, const Landscape& landscape, Surveyor& surveyor, Route& scratch) {
  // So that no jam makes a step allocate.
  const std::size_t walkers = state.units.walkers.pages.size() * Walkers::kPage;
  make_room(state.units.plans.waiting, walkers);
  taken_.forget();
  Round(*this, state, landscape, surveyor, scratch).run();
}

}  // namespace maniple
