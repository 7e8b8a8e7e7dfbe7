#include "units/traffic/passage_entry.hpp"

#include <algorithm>
#include <utility>

#include "units/agents/goals.hpp"
#include "units/agents/path_follower.hpp"
#include "units/off_mesh/doors.hpp"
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

bool takes_turns(const Agent& agent) {
  return agent.phase == Phase::following_path || agent.phase == Phase::waiting_turn ||
         agent.phase == Phase::waiting_at_link;
}

class PassageEntry {
 public:
  PassageEntry(const TrafficContext& ctx, Row row, PassageList& scratch)
      : ctx_(ctx),
        flows_(ctx.traffic.flows),
        row_(row),
        agent_(detach_agent(ctx, row)),
        right_of_way_(agent_.right_of_way),
        body_(ctx.bodies.rows[row]),
        radius_(body_.params.radius),
        counts_load_(!is_returning(agent_) && right_of_way_.counted_period != flows_.period) {
    list_passages(ctx.bodies, ctx.agents, row, scratch,
                  counts_load_ ? Junctions::all : Junctions::up_to_next);
    sections_ = scratch.sections();
  }

  /// Whether the agent is in a platoon, with all the passages of its path behind it.
  bool is_through() const {
    return right_of_way_.platoon != 0 && (sections_.empty() || sections_.back().ahead < 0);
  }

  void update(NeighbourQuery& neighbours) {
    if (counts_load_) count_load(flows_, ctx_.clock, sections_, {radius_});
    if (wants_lighter_route()) join_backlog(ctx_, row_, Backlog::reroutes);
    const TurnResult turn = request_turn({flows_, ctx_.clock, ctx_.bodies, neighbours}, sections_, request());
    obey(turn);
    if (turn.waits_at == nullptr) return;
    agent_.phase = Phase::waiting_turn;
    right_of_way_.queue_head = turn.waits_at->middle;
    spread_out(ctx_, row_, neighbours);
  }

  bool renew(PassageRenewals& renewals) {
    if ((agent_.squad && is_through()) || (counts_load_ && !has_flows_for(flows_, sections_, {radius_})))
      return false;
    const std::optional<TurnResult> turn = renew_turn(flows_, ctx_.clock, ctx_.bodies, sections_, request(),
                                                      renewals.waiting_areas, renewals.claims);
    if (!turn) return false;
    if (counts_load_) count_load(renewals.claims, sections_, {radius_});
    if (wants_lighter_route()) renewals.reroutes.push_back(row_);
    obey(*turn);
    if (turn->waits_at != nullptr) renewals.waiting.push_back(row_);
    return true;
  }

 private:
  TurnRequest request() const {
    const bool is_idle = is_returning(agent_);
    const bool is_waiting = agent_.phase == Phase::waiting_turn;
    return {.row = row_,
            .priority_number = right_of_way_.priority_number,
            .waits_since = right_of_way_.waits_since,
            .lead = kStoppingTime * agent_.speed,
            .queues_for = queue(),
            .is_waiting = is_waiting,
            .claims_turn = !is_idle && (is_waiting || !body_.gives_way),
            .is_stalled =
                !is_waiting && ctx_.clock.seconds_since(agent_.progress.own_progress_tick) > kHeldUpAfter,
            .is_idle = is_idle,
            .is_committed =
                agent_.phase == Phase::waiting_at_link && door_opened_by(ctx_.agents, ctx_.bodies.ids[row_])};
  }

  bool wants_lighter_route() const {
    // An agent that turned round in a platoon would meet those behind it.
    const auto periods = static_cast<std::uint32_t>(traffic::kReroutePeriod / traffic::kLoadPeriod);
    if (!counts_load_ || (flows_.period + ctx_.bodies.ids[row_].index) % periods != 0 ||
        right_of_way_.platoon != 0 || shared_path_of(ctx_.agents, agent_) != nullptr ||
        awaits_route(agent_) || agent_.stand_off > 0)
      return false;
    const float left = distance_to_go(agent_, ctx_.bodies.floor_point(row_));
    return is_clear_gain(left + load_cost(flows_, sections_, radius_), left - right_of_way_.added_length);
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

  void obey(const TurnResult& turn) {
    for (const CrossSection& section : sections_) {
      if (section.ahead > 0) break;
      right_of_way_.behind = {section.middle, section.heading, 0, section.width};
    }
    if (counts_load_) right_of_way_.counted_period = flows_.period;
    right_of_way_.note_refusal(turn.is_refused, ctx_.clock.tick);
    if (turn.waits_at != nullptr) {
      wait(turn);
    } else {
      go(turn);
    }
  }

  void wait(const TurnResult& turn) {
    right_of_way_.platoon = 0;
    agent_.manoeuvre.velocity = way_aside(turn) * traffic::kAsideSpeed;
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
  FlowTable& flows_;
  Row row_;
  Agent& agent_;
  RightOfWay& right_of_way_;
  const Body& body_;
  float radius_;
  bool counts_load_;
  std::span<const CrossSection> sections_;
};

}  // namespace

void list_passages(const Bodies& bodies, const Agents& agents, Row row, PassageList& passages,
                   Junctions junctions) {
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
  passages.finish(junctions);
}

bool update_passages(const TrafficContext& ctx, Row row, NeighbourQuery& neighbours, PassageList& scratch) {
  if (!takes_turns(ctx.agents[row])) return false;
  PassageEntry entry(ctx, row, scratch);
  const bool is_through = entry.is_through();
  entry.update(neighbours);
  return is_through && ctx.agents[row].right_of_way.platoon == 0;
}

bool renew_passages(const TrafficContext& ctx, Row row, PassageList& scratch, PassageRenewals& renewals) {
  return takes_turns(ctx.agents[row]) && PassageEntry(ctx, row, scratch).renew(renewals);
}

void spread_out(const AgentContext& ctx, Row row, NeighbourQuery& neighbours) {
  const Bodies& bodies = ctx.bodies;
  const BodyParams& params = bodies.rows[row].params;
  const Vec3 here = bodies.positions[row];
  const float widest = traffic::kWaitingSpace * (params.radius + bodies.stats().max_radius);
  Vec2 apart;  // radii
  neighbours.for_each_close(bodies, here, params.radius, traffic::kWaitingSpace, [&](Row other) {
    const Vec2 away = offset_xz(bodies.positions[other], here);
    if (length_squared(away) >= square(widest)) return;  // Saves fetching the body.
    const float wanted = traffic::kWaitingSpace * (params.radius + bodies.rows[other].params.radius);
    if (length_squared(away) < square(wanted) && std::abs(bodies.positions[other].y - here.y) < params.height)
      apart += direction(away) * ((wanted - length(away)) / params.radius);
  });
  Agent& agent = detach_agent(ctx, row);
  Vec2& velocity = agent.manoeuvre.velocity;
  if (length(apart) > kMinCrowding) velocity += apart * (kSpreading * params.radius / traffic::kPeriod);
  velocity = clamp_length(velocity, std::min(traffic::kAsideSpeed, agent.speed));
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
