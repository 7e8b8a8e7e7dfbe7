#include "world/step/long_search.hpp"

#include <algorithm>

#include "units/agents/path_follower.hpp"

namespace maniple {
namespace {

struct LongRequest {
  Row row = 0;  ///< On whose surface it is.
  Vec3 from;
  Vec3 to;
  float spread = 0;  ///< m round the goal, in which the places lie that its plan will ask the way to
};

std::optional<LongRequest> request_of(const State& state, Id who) {
  if (const std::optional<Row> row = waiting_in(state.registry, state.agents, Backlog::long_search, who))
    return LongRequest{*row, state.bodies.floor_point(*row),
                       local_path_goal(state.agents, state.agents[*row])};
  const Squad* squad = state.find_squad(who);
  if (squad == nullptr || !squad->is_queued() || squad->soldiers.empty()) return std::nullopt;
  const std::optional<PathQuery> way = path_query_of(state.registry, state.bodies, *squad);
  if (!way) return std::nullopt;
  const float spread = squad->layout.spacing * (2 + std::sqrt(static_cast<float>(squad->soldiers.size())));
  return LongRequest{widest_of(state.registry, state.bodies, *squad), way->from, way->to, spread};
}

bool plan_for(const PlanContext& context, Id who) {
  if (Squad* squad = context.state.find_squad(who)) return plan_squad(context, *squad, kUsualWork);
  const std::optional<Row> row =
      waiting_in(context.state.registry, context.state.agents, Backlog::long_search, who);
  return !row || plan_agent(context, *row, {.max_work = kUsualWork});
}

}  // namespace

bool serve_long_search(const PlanContext& context, std::span<const Id> waiting, std::uint64_t share) {
  LongSearch& search = context.state.agents.path_queue.long_search;
  const bool has_others = waiting.size() > 1;
  const std::optional<LongRequest> request = request_of(context.state, waiting.front());
  if (!request || context.level == nullptr) {
    if (!search.is_for_all || !has_others) search = {};
    plan_for(context, waiting.front());
    return true;
  }
  const Surface& surface = context.state.bodies.surface(request->row);
  if (const std::optional<Row> owner = context.state.registry.find_row(search.who);
      !owner || &context.state.bodies.surface(*owner) != &surface) {
    search = {context.state.bodies.ids[request->row], request->from, request->to,
              has_others && is_bound_for(context.state, waiting[1], request->to)};
  }

  PathFinder& finder = context.level->finder(surface, Finder::long_search);
  const auto max_work =
      static_cast<std::uint32_t>(std::min<std::uint64_t>(search.work + (share << search.restarts), kAnyWork));
  const bool is_finished = finder.advance({.from = search.from, .to = search.to, .max_work = max_work},
                                          search.is_for_all, search.work);
  const std::uint32_t work = finder.take_work();
  search.work += work;
  context.nav.add_work(1 + (work >> search.restarts));
  if (!is_finished) return false;

  context.nav.share_search({&surface, &finder, request->spread});
  const bool is_served = plan_for(context, waiting.front());
  context.nav.share_search({});
  if (!is_served || !search.is_for_all || !has_others) search = {};
  return is_served;
}

}  // namespace maniple
