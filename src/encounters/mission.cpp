#include "encounters/mission.hpp"

#include <algorithm>
#include <optional>

#include "encounters/concealment.hpp"
#include "encounters/gate.hpp"
#include "encounters/gate_geometry.hpp"
#include "formations/lifecycle.hpp"
#include "formations/members.hpp"
#include "units/agents/goals.hpp"
#include "units/ai/ai_control.hpp"
#include "units/ai/pursuit.hpp"
#include "units/moves/lifecycle.hpp"
#include "units/moves/reservations.hpp"
#include "units/moves/unit_moves.hpp"

namespace maniple {
namespace {

using Verdict = std::optional<Conclusion>;

constexpr float kReplyTimeout = 2;        // s
constexpr float kMaxPatience = 5;         // s, at the most, that a leg waits for missing world
constexpr float kMovedOn = 4;             // m from where she should now stand
constexpr float kMarkerSnap = 1;          // m by which a marker's points may shift to where she can stand
constexpr float kPassingDistance = 0.8F;  // m from the ingress's end, where she goes on without stopping
constexpr float kStandOff = 2;            // m from the formation's furthest slot
constexpr float kMaxBarredTime = 3;       // s for which the subject may bar the gate
constexpr float kMaxStray = 0.6F;         // m from the line of the gate
constexpr std::uint8_t kMaxAttempts = 4;

bool owns_move(const Registry& registry, const Moves& moves, const Mission& mission) {
  return is_on_move(registry, moves, mission.request.owner, mission.move);
}

/// A Custodian who hunts by herself is not led past a subject that she sees within her reach.
bool has_met_subject(const UnitView& ctx, Row row, const Event& request) {
  const UnitAi& unit_ai = *ai_of(ctx.agents, ctx.ai, row);
  const auto memory = std::ranges::find(unit_ai.memories, request.target, &TargetMemory::target);
  return may_move_itself(unit_ai.conduct) && request.intent == SupportIntent::capture &&
         memory != unit_ai.memories.end() && memory->in_sight &&
         distance_3d(ctx.bodies.positions[row], memory->at) <=
             reach_for(ctx.registry, ctx.bodies, row, unit_ai, request.target);
}

/// Whether another order has taken the Custodian. Until the mission has her attention, her own moves do not
/// count, and nor do the game's orders to a Custodian that it commands.
bool is_taken_away(const UnitView& ctx, Row row, const Mission& mission) {
  const Id custodian = mission.request.owner;
  if (move_of(ctx.registry, ctx.moves, custodian) == nullptr || owns_move(ctx.registry, ctx.moves, mission))
    return false;
  const UnitAi& unit_ai = *ai_of(ctx.agents, ctx.ai, row);
  return mission.attention || (unit_ai.conduct.operation != Operation::commanded &&
                               !is_on_ai_move(ctx.registry, ctx.moves, unit_ai));
}

Verdict mission_fault(const EncounterContext& ctx, const Mission& mission) {
  const Id custodian = mission.request.owner;
  const std::optional<Row> row = ctx.registry.find_row(custodian);
  if (!row || !ctx.registry.find_row(mission.request.target)) return Conclusion::removed;
  const Formation* formation = find_formation(ctx.formations, mission.request.who);
  if (formation == nullptr || ctx.clock.tick < ctx.ai.grace_ends) return Conclusion::cancelled;
  if (!ctx.ledger.leases.contains(mission.lease)) return Conclusion::timed_out;
  const Readiness readiness = ctx.bodies.rows[*row].readiness;
  if (readiness == Readiness::floor_missing ||
      ctx.bodies.rows[ctx.registry.row(mission.request.target)].readiness == Readiness::floor_missing)
    return Conclusion::not_loaded;
  if (readiness == Readiness::trapped) return Conclusion::blocked;
  if (ctx.agents[*row].squad || reserver_of(ctx.ledger, custodian) ||
      conduct_of(ctx.agents, ctx.ai, *row).role != Role::custodian || is_taken_away(ctx, *row, mission))
    return Conclusion::busy;
  if (has_subject_left(ctx.registry, ctx.bodies, *formation)) return Conclusion::escaped;
  if (mission.attention && mission.stage < MissionStage::opening &&
      has_met_subject(ctx, *row, mission.request))
    return Conclusion::busy;
  return std::nullopt;
}

/// The state machine of a mission, for one tick. The mission must have no fault.
class MissionRunner {
 public:
  MissionRunner(const EncounterContext& ctx, Mission& mission)
      : ctx_(ctx),
        mission_(mission),
        formation_(*find_formation(ctx.formations, mission.request.who)),
        custodian_(mission.request.owner),
        row_(ctx_.registry.row(custodian_)) {}

  Verdict update() {
    switch (mission_.stage) {
      case MissionStage::requested:
        return waited() >= kReplyTimeout ? Verdict(Conclusion::timed_out) : std::nullopt;
      case MissionStage::declined: return Conclusion::declined;
      case MissionStage::accepted: return set_off();
      case MissionStage::adopted: return follow_pursuit();
      case MissionStage::staging: return on_arrival([&] { return stand_ready(MissionStage::ready); });
      case MissionStage::ready: return is_held() ? std::nullopt : walk_in();
      case MissionStage::ingress:
        return distance_xz(here(), mission_.move.destination) < kPassingDistance
                   ? close_in()
                   : on_arrival([&] { return close_in(); });
      case MissionStage::approach: return approach();
      case MissionStage::awaiting: return is_established() ? close_in() : std::nullopt;
      case MissionStage::to_gate: return on_arrival([&] { return stand_ready(MissionStage::at_gate); });
      case MissionStage::at_gate: return is_held() ? std::nullopt : ask_for_gate();
      case MissionStage::opening: return wait_for_gate();
      case MissionStage::crossing: return cross();
      case MissionStage::rejoining: return on_arrival([&] { return wait_for_gate(); });
      case MissionStage::sealing: break;
    }
    return std::nullopt;
  }

 private:
  Vec3 here() const { return ctx_.bodies.floor_point(row_); }
  bool is_on_mission_move() const { return owns_move(ctx_.registry, ctx_.moves, mission_); }
  float waited() const { return ctx_.clock.seconds_since(mission_.since); }
  bool is_established() const {
    return formation_.state == FormationState::established && formation_.has_verdict;
  }
  float stand_off() const { return extent_of(formation_) + ctx_.bodies.rows[row_].params.radius + kStandOff; }
  const Marker* marker() const { return ctx_.registry.find(ctx_.registry.markers, mission_.marker); }

  bool is_held() const {
    const Presentation& presentation = ctx_.encounters.presentation;
    return is_held_for(presentation, formation_.id, EventKind::staging_ready) ||
           is_held_for(presentation, formation_.id, EventKind::formation_established);
  }

  Verdict enter(MissionStage stage) {
    mission_.stage = stage;
    mission_.since = ctx_.clock.tick;
    return std::nullopt;
  }

  /// Pauses the Custodian's autonomy, and ends any conversation of hers.
  void take_attention() {
    if (mission_.attention) return;
    const std::uint32_t resource = resource_of(custodian_, ResourceKind::attention);
    ctx_.ledger.release(ctx_.ledger.holder(resource), Outcome::superseded);
    mission_.attention =
        ctx_.ledger.acquire({.resource = resource, .owner = formation_.id, .parent = mission_.lease})
            .value_or(Id{});
    end_pastime(ctx_, row_, Outcome::superseded);
    end_move(ctx_.registry, ctx_.moves, ctx_.ledger, custodian_, Outcome::superseded);
    stop(ctx_, row_);
  }

  Verdict send(MissionStage stage, Vec3 to, Vec2 facing, float snap) {
    take_attention();
    mission_.move =
        start_owned_move(ctx_, row_,
                         {.who = custodian_,
                          .purpose = Purpose::support,
                          .destination = to,
                          .snap = snap,
                          .facing = facing,
                          .patience = std::min(conduct_of(ctx_.agents, ctx_.ai, row_).patience, kMaxPatience),
                          .owner = formation_.id});
    return enter(stage);
  }

  template <class Next>
  Verdict on_arrival(const Next& next) {
    if (is_on_mission_move()) {
      // A move that waited for the world learns its floor's height only later.
      mission_.move.destination = move_of(ctx_.registry, ctx_.moves, custodian_)->destination;
      return std::nullopt;
    }
    if (has_arrived(ctx_.registry, mission_.move)) return next();
    const LastMove last = ctx_.registry.last_move(custodian_);
    if (last.move.serial != mission_.move.serial || last.result == Outcome::cancelled ||
        last.result == Outcome::superseded)
      return Conclusion::busy;
    return last.result == Outcome::timed_out ? Conclusion::not_loaded : Conclusion::blocked;
  }

  Verdict set_off() {
    const Marker* entry = marker();
    if (entry == nullptr) return close_in();
    const Vec3 behind = entry->at + entry->facing * -entry->lead;
    take_attention();
    if (mission_.request.arrival == Arrival::concealed && stage_unseen(ctx_, row_, behind, entry->facing))
      report(ctx_.registry, mission_.request, EventKind::staged_unseen).destination = here();
    return send(MissionStage::staging, behind, entry->facing, kMarkerSnap);
  }

  Verdict follow_pursuit() {
    const Hunt hunt = ai_of(ctx_.agents, ctx_.ai, row_)->hunting.hunt;
    if (hunt == Hunt::holding) return Conclusion::completed;
    if (hunt == Hunt::attacking) return std::nullopt;
    const bool has_given_up = move_of(ctx_.registry, ctx_.moves, custodian_) == nullptr &&
                              may_move_itself(conduct_of(ctx_.agents, ctx_.ai, row_));
    const bool is_near = distance_3d(here(), formation_.centre) <= stand_off() + kStandOff;
    if (is_near && !formation_.support.gate) return Conclusion::completed;
    const bool is_to_be_led = is_near ? is_established() : has_given_up;
    return is_to_be_led ? close_in() : std::nullopt;
  }

  Verdict stand_ready(MissionStage stage) {
    if (!std::exchange(mission_.has_staged, true))
      report(ctx_.registry, mission_.request, EventKind::staging_ready).destination = here();
    return enter(stage);
  }

  Verdict walk_in() {
    const Marker* entry = marker();
    if (entry == nullptr) return close_in();
    return send(MissionStage::ingress, entry->at + entry->facing * entry->lead, entry->facing, kMarkerSnap);
  }

  /// Finds where her path to the centre first comes within the stand-off distance.
  Answer find_edge(Vec3& edge) const {
    const Surface& surface = ctx_.bodies.surface(row_);
    const float radius = ctx_.bodies.rows[row_].params.radius;
    const Place start = surface.locate(here(), radius);
    const Place end = surface.locate(formation_.centre, extent_of(formation_) + radius);
    if (end.found != Answer::yes) return end.found;
    Route& route = ctx_.scratch;
    edge = start.found == Answer::yes ? start.at : here();
    for (int links = 0; links < 16; ++links, edge = route.crossing.to) {
      if (const Answer found = ctx_.nav.find(surface, edge, end.at, route); found != Answer::yes)
        return found;
      if (!route.crossing.link) break;
    }
    route.corners.push_back({route.end});
    Vec3 from = edge;
    for (const Corner& corner : route.corners) {
      // Measure along the path, since a point behind a wall may be as near in a straight line.
      const float spare = distance_xz(from, corner.at) + corner.to_go - stand_off();
      if (spare > 0)
        edge = lerp(from, corner.at, std::min(spare / std::max(distance_xz(from, corner.at), kTiny), 1.0F));
      from = corner.at;
    }
    return Answer::yes;
  }

  Verdict close_in() {
    Vec3 edge;
    if (const Answer found = find_edge(edge); found != Answer::yes)
      return found == Answer::no ? Conclusion::blocked : Conclusion::not_loaded;
    if (!formation_.support.gate || !is_established())
      return send(MissionStage::approach, edge, direction(offset_xz(edge, formation_.centre)), kMarkerSnap);
    if (is_inside_formation(formation_, here())) return Conclusion::completed;
    const std::optional<GatePlan> plan = plan_gate(formation_, row_, edge, ctx_);
    if (!plan) return Conclusion::no_room;
    mission_.plan = *plan;
    return send(MissionStage::to_gate, plan->outer, -plan->out, 0);
  }

  bool has_moved_on() {
    Vec3 edge;
    return find_edge(edge) == Answer::yes && distance_xz(edge, here()) > kMovedOn;
  }

  Verdict approach() {
    // A formation that tracks may have moved on since she was sent.
    if (!formation_.support.gate && !formation_.chase.is_on)
      return on_arrival([&] { return has_moved_on() ? close_in() : Verdict(Conclusion::completed); });
    if (is_established() && is_on_mission_move() && ctx_.bodies.rows[row_].readiness == Readiness::ready)
      return close_in();
    return on_arrival([&] { return enter(MissionStage::awaiting); });
  }

  /// Plans the gate again, since the subject or the formation may have moved while she came.
  Verdict ask_for_gate() {
    if (!is_established()) return enter(MissionStage::awaiting);
    const std::optional<GatePlan> plan = plan_gate(formation_, row_, here(), ctx_);
    if (!plan) return Conclusion::no_room;
    mission_.plan = *plan;
    if (distance_xz(plan->outer, here()) > kPassingDistance / 2) {
      if (++mission_.attempts > kMaxAttempts) return Conclusion::blocked;
      return send(MissionStage::to_gate, plan->outer, -plan->out, 0);
    }
    begin_gate(ctx_, formation_, mission_);
    return enter(MissionStage::opening);
  }

  Verdict wait_for_gate() {
    const Gate* gate = gate_of(ctx_.encounters, mission_.request.serial);
    if (gate == nullptr) return Conclusion::cancelled;
    if (gate->fault != Conclusion::completed) return gate->fault;
    if (!gate->has_opened)
      return is_inside_formation(formation_, here()) ? Verdict(Conclusion::completed) : std::nullopt;
    const Vec3 inner = gate->plan.inner;
    return send(MissionStage::crossing, inner, direction(offset_xz(inner, formation_.centre)), 0);
  }

  Verdict cross() {
    const GatePlan& plan = mission_.plan;
    const bool has_walked = is_on_mission_move() || has_arrived(ctx_.registry, mission_.move);
    if (has_walked && has_crossed(formation_, plan, ctx_, row_)) {
      report(ctx_.registry, mission_.request, EventKind::gate_crossed).destination = here();
      shut_gate(ctx_, mission_.request.serial);
      return enter(MissionStage::sealing);
    }
    const BodyParams& body = ctx_.bodies.rows[row_].params;
    const auto off_line = [&](Vec3 at) { return length(to_segment(at, plan.outer, plan.inner)); };
    // Only the subject counts here. Other blockers may move on, and her move ends by itself if they do not.
    if (off_line(ctx_.bodies.positions[ctx_.registry.row(mission_.request.target)]) <
        body.radius + formation_.subject_radius) {
      if (waited() > kMaxBarredTime + distance_xz(plan.outer, plan.inner) / body.speed)
        return Conclusion::blocked;
    } else if (off_line(here()) > kMaxStray && !is_inside_formation(formation_, here()) &&
               is_on_mission_move() && ++mission_.attempts <= kMaxAttempts) {
      return send(MissionStage::rejoining, plan.outer, -plan.out, 0);
    }
    return on_arrival([] { return Verdict(Conclusion::blocked); });
  }

  const EncounterContext& ctx_;
  Mission& mission_;
  Formation& formation_;
  Id custodian_;
  Row row_;
};

template <class Check>
void end_missions(const EncounterContext& ctx, const Check& conclusion_of) {
  std::vector<Mission>& missions = ctx.encounters.missions;
  for (std::size_t next = 0; next < missions.size();) {
    if (const Verdict conclusion = conclusion_of(missions[next])) {
      end_mission(ctx, missions[next].request.serial, *conclusion);
    } else {
      ++next;
    }
  }
}

}  // namespace

void end_broken_missions(const EncounterContext& ctx) {
  end_missions(ctx, [&](const Mission& mission) { return mission_fault(ctx, mission); });
}

void update_missions(const EncounterContext& ctx) {
  end_missions(ctx, [&](Mission& mission) { return MissionRunner(ctx, mission).update(); });
}

void end_mission(const EncounterContext& ctx, Serial serial, Conclusion conclusion) {
  std::vector<Mission>& missions = ctx.encounters.missions;
  const auto mission =
      std::ranges::find(missions, serial, [](const Mission& one) { return one.request.serial; });
  if (mission == missions.end()) return;
  if (const Id custodian = mission->request.owner; owns_move(ctx.registry, ctx.moves, *mission)) {
    end_move(ctx.registry, ctx.moves, ctx.ledger, custodian, Outcome::cancelled);
    stop(ctx, ctx.registry.row(custodian));
  }
  shut_gate(ctx, serial);
  cancel_hold(ctx.services(), ctx.encounters.presentation, mission->request.who, EventKind::staging_ready);
  ctx.ledger.release(mission->lease, Outcome::cancelled);
  report(ctx.registry, mission->request, EventKind::support_ended).conclusion = conclusion;
  missions.erase(mission);
}

}  // namespace maniple
