#include "world/step/long_search.hpp"

#include <algorithm>

#include "units/agents/path_follower.hpp"

namespace maniple {
namespace {

struct LongRequest {
  Row row = 0;  ///< The body whose surface is searched.
  Vec3 from;
  Vec3 to;
  float spread = 0;  ///< m round the goal, within which the plan will ask for paths
};

std::optional<LongRequest> request_of(const State& state, Id who) {
  if (const std::optional<Row> row = waiting_in(state.registry, state.agents, Backlog::long_search, who))
    return LongRequest{*row, state.bodies.floor_point(*row),
                       local_path_goal(state.agents, state.agents[*row])};
  const Squad* squad = state.find_squad(who);
  if (squad == nullptr || !squad->is_queued() || squad->soldiers.empty()) return std::nullopt;
  const std::optional<PathQuery> query = path_query_of(state.registry, state.bodies, *squad);
  if (!query) return std::nullopt;
  const float spread = squad->layout.spacing * (2 + std::sqrt(static_cast<float>(squad->soldiers.size())));
  return LongRequest{widest_of(state.registry, state.bodies, *squad), query->from, query->to, spread};
}

bool plan_for(const PlanContext& ctx, Id who) {
  State& state = ctx.state;
  if (Squad* squad = state.find_squad(who)) return plan_squad(ctx, *squad, kUsualWork);
  const std::optional<Row> row = waiting_in(state.registry, state.agents, Backlog::long_search, who);
  return !row || plan_agent(ctx, *row, {.max_work = kUsualWork});
}

}  // namespace

bool serve_long_search(const PlanContext& ctx, std::span<const Id> waiting, std::uint64_t share) {
  State& state = ctx.state;
  LongSearch& search = state.agents.path_queue.long_search;
  const bool has_others = waiting.size() > 1;
  const std::optional<LongRequest> request = request_of(state, waiting.front());
  if (!request || ctx.level == nullptr) {
    if (!search.is_for_all || !has_others) search = {};
    plan_for(ctx, waiting.front());
    return true;
  }
  const Surface& surface = state.bodies.surface(request->row);
  if (const std::optional<Row> owner = state.registry.find_row(search.who);
      !owner || &state.bodies.surface(*owner) != &surface) {
    search = {state.bodies.ids[request->row], request->from, request->to,
              has_others && is_bound_for(state, waiting[1], request->to)};
  }

  PathFinder& finder = ctx.level->finder(surface, Finder::long_search);
  const auto max_work =
      static_cast<std::uint32_t>(std::min<std::uint64_t>(search.work + (share << search.restarts), kAnyWork));
  const bool is_finished = finder.advance({.from = search.from, .to = search.to, .max_work = max_work},
                                          search.is_for_all, search.work);
  const std::uint32_t work = finder.take_work();
  search.work += work;
  ctx.nav.add_work(1 + (work >> search.restarts));
  if (!is_finished) return false;

  ctx.nav.share_search({&surface, &finder, request->spread});
  const bool is_served = plan_for(ctx, waiting.front());
  ctx.nav.share_search({});
  if (!is_served || !search.is_for_all || !has_others) search = {};
  return is_served;
}

}  // namespace maniple
