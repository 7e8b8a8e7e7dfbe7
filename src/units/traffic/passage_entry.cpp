#include "units/traffic/passage_entry.hpp"

#include <algorithm>
#include <utility>

#include "units/agents/goals.hpp"
#include "units/agents/path_follower.hpp"
#include "units/traffic/load_routing.hpp"
#include "units/traffic/settings.hpp"
#include "units/traffic/turn_taking.hpp"

namespace maniple {
namespace {

constexpr float kStoppingTime = 0.45F;  // s, including the wait for the next traffic check
constexpr float kHeldUpAfter = 0.5F;    // s
constexpr float kBackwards = 0.7F;      // for each metre sideways, out of a mouth
constexpr float kSpreading = 0.25F;     // of the overlap with others' space; more would overshoot
constexpr float kMinCrowding = 0.25F;   // radii of that overlap, below which a body stays put
constexpr std::size_t kQueueDepth = 3;  // cross-sections

class PassageEntry {
 public:
  PassageEntry(const TrafficContext& ctx, Row row, NeighbourQuery& neighbours,
               std::span<const CrossSection> sections)
      : ctx_(ctx),
        row_(row),
        agent_(detach_agent(ctx, row)),
        right_of_way_(agent_.right_of_way),
        body_(ctx.bodies.rows[row]),
        radius_(body_.params.radius),
        neighbours_(neighbours),
        sections_(sections) {}

  void run() {
    for (const CrossSection& section : sections_) {
      if (section.ahead > 0) break;
      right_of_way_.behind = {section.middle, section.heading, 0, section.width};
    }
    const bool is_idle = is_returning(agent_);
    const bool is_waiting = agent_.phase == Phase::waiting_turn;
    if (!is_idle) update_load();
    const TurnResult turn = request_turn(
        {ctx_.traffic.flows, ctx_.clock, ctx_.bodies, neighbours_}, sections_,
        {.row = row_,
         .priority_number = right_of_way_.priority_number,
         .waits_since = right_of_way_.waits_since,
         .lead = kStoppingTime * agent_.speed,
         .queues_for = queue(),
         .claims_turn = !is_idle && (is_waiting || !body_.gives_way),
         .is_stalled =
             !is_waiting && ctx_.clock.seconds_since(agent_.progress.own_progress_tick) > kHeldUpAfter,
         .is_idle = is_idle});
    right_of_way_.note_refusal(turn.is_refused, ctx_.clock.tick);
    if (turn.waits_at != nullptr) {
      wait(turn);
    } else {
      go(turn);
    }
  }

 private:
  void update_load() {
    FlowTable& flows = ctx_.traffic.flows;
    if (std::exchange(right_of_way_.counted_period, flows.period) == flows.period) return;
    count_load(flows, sections_, {radius_});
    // An agent that turned round in a platoon would meet those behind it.
    const auto periods = static_cast<std::uint32_t>(traffic::kReroutePeriod / traffic::kLoadPeriod);
    if ((flows.period + ctx_.bodies.ids[row_].index) % periods != 0 || right_of_way_.platoon != 0 ||
        shared_path_of(ctx_.agents, agent_) != nullptr || awaits_route(agent_) || agent_.stand_off > 0)
      return;
    const float left = distance_to_go(agent_, ctx_.bodies.floor_point(row_));
    if (is_clear_gain(left + load_cost(flows, sections_, radius_), left - right_of_way_.added_length))
      join_backlog(ctx_, row_, Backlog::reroutes);
  }

  /// An agent behind one that waits for its turn waits too, however far back the queue reaches.
  std::optional<Vec3> queue() const {
    const std::optional<Row> ahead = ctx_.registry.find_row(body_.blocker);
    const Agent& agent = ahead && agent_.phase != Phase::waiting_turn ? ctx_.agents[*ahead] : agent_;
    return agent.phase == Phase::waiting_turn ? std::optional(agent.right_of_way.queue_head) : std::nullopt;
  }

  /// The direction back from the mouth, and off the line of the bodies that come out.
  Vec2 way_aside(const TurnResult& turn) const {
    CrossSection mouth = *turn.waits_at;
    if (mouth.kind == PassageKind::junction) return {};
    const Route* local_path = local_path_of(ctx_.agents, agent_);
    if (mouth.width == 0 && local_path != nullptr && local_path->crossing.link)
      mouth.middle = local_path->crossing.from;
    const float spread = std::min((std::sqrt(turn.crowd) + 1) / 2, 2.0F) * radius_;
    const Vec2 offset = offset_xz(mouth.middle, ctx_.bodies.positions[row_]);
    const float right = cross(mouth.heading, offset);
    const Vec2 sideways =
        right_of(mouth.heading) * (right >= -0.1F * radius_ || mouth.follows_on ? 1.0F : -1.0F);
    if (length(offset) < traffic::kMouth * spread + mouth.width / 2)
      return direction(sideways - mouth.heading * kBackwards);
    return std::abs(right) < traffic::kExitLane * spread + mouth.width / 2 ? sideways : Vec2{};
  }

  /// The offset, in radii, away from bodies that stand too near.
  Vec2 way_apart() const {
    const Bodies& bodies = ctx_.bodies;
    const Vec3 here = bodies.positions[row_];
    Vec2 apart;
    neighbours_.for_each_near(bodies, here, radius_, [&](Row other) {
      const Vec2 away = offset_xz(bodies.positions[other], here);
      const float wanted = traffic::kWaitingSpace * (radius_ + bodies.rows[other].params.radius);
      if (length_squared(away) < square(wanted) &&
          std::abs(bodies.positions[other].y - here.y) < body_.params.height)
        apart += direction(away) * ((wanted - length(away)) / radius_);
    });
    return length(apart) > kMinCrowding ? apart : Vec2{};
  }

  void wait(const TurnResult& turn) {
    right_of_way_.platoon = 0;
    right_of_way_.queue_head = turn.waits_at->middle;
    agent_.phase = Phase::waiting_turn;
    const Vec2 spreading = way_apart() * (kSpreading * radius_ / traffic::kPeriod);
    agent_.manoeuvre.velocity = clamp_length(way_aside(turn) * traffic::kAsideSpeed + spreading,
                                             std::min(traffic::kAsideSpeed, agent_.speed));
    agent_.progress.obstacle = turn.waits_for;
  }

  void go(const TurnResult& turn) {
    if (agent_.phase == Phase::waiting_turn) {
      agent_.phase = Phase::following_path;
      agent_.progress.end_wait();
    }
    right_of_way_.platoon = turn.platoon;
    if (turn.remaining.empty()) return;
    const std::span<const CrossSection> near =
        turn.remaining.first(std::min(turn.remaining.size(), kQueueDepth));
    right_of_way_.in_file =
        std::ranges::min(near, {}, &CrossSection::width).width < 2 * traffic::kFileWidth * radius_;
    right_of_way_.queue_head = near.back().middle + near.back().heading * (traffic::kMouth * radius_);
  }

  TrafficContext ctx_;
  Row row_;
  Agent& agent_;
  RightOfWay& right_of_way_;
  const Body& body_;
  float radius_;
  NeighbourQuery& neighbours_;
  std::span<const CrossSection> sections_;
};

}  // namespace

void list_passages(const Bodies& bodies, const Agents& agents, Row row, PassageList& passages) {
  const Agent& agent = agents[row];
  const Vec3 here = bodies.floor_point(row);
  const float left = distance_to_go(agent, here);
  passages.begin(bodies.rows[row].params.radius);
  const Chokepoint& behind = agent.right_of_way.behind;
  if (const float back = distance_3d(behind.middle, here);
      behind.heading != Vec2{} && back < PassageList::kLookBehind)
    passages.start_after(behind, -back);
  if (const Route* local_path = local_path_of(agents, agent))
    passages.add(*local_path, left - distance_beyond_local_path(agents, agent));
  if (const Route* shared_path = shared_path_of(agents, agent))
    passages.add(*shared_path, left - distance_xz(shared_path->end, agent.goal));
  passages.finish();
}

bool update_passages(const TrafficContext& ctx, Row row, NeighbourQuery& neighbours, PassageList& scratch) {
  const Agent& agent = ctx.agents[row];
  if (agent.phase != Phase::following_path && agent.phase != Phase::waiting_turn) return false;
  const bool was_in_platoon = agent.right_of_way.platoon != 0;
  list_passages(ctx.bodies, ctx.agents, row, scratch);
  const std::span<const CrossSection> sections = scratch.sections();
  PassageEntry(ctx, row, neighbours, sections).run();
  return was_in_platoon && agent.right_of_way.platoon == 0 && (sections.empty() || sections.back().ahead < 0);
}

void hold_link(const TrafficContext& ctx, Row row, const LinkTraversal& traversal,
               NeighbourQuery& neighbours) {
  const Chokepoint link = chokepoint_of_link(traversal.entrance, traversal.exit);
  const CrossSection section = {
      .middle = link.middle, .heading = link.heading, .kind = PassageKind::single_file};
  request_turn({ctx.traffic.flows, ctx.clock, ctx.bodies, neighbours}, {&section, 1},
               {.row = row, .priority_number = ctx.agents[row].right_of_way.priority_number});
}

}  // namespace maniple
