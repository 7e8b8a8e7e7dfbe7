// `World::explain`: says in plain words what a body or a squad is doing, and why.
#include <algorithm>
#include <cmath>
#include <string>

#include "base/space.hpp"
#include "base/text.hpp"
#include "units/agents/path_follower.hpp"
#include "units/ai/ai_control.hpp"
#include "units/ai/patrol.hpp"
#include "units/moves/lifecycle.hpp"
#include "units/moves/reservations.hpp"
#include "units/off_mesh/doors.hpp"
#include "units/traffic/progress_monitor.hpp"
#include "world/api/parts.hpp"

namespace maniple {
namespace {

constexpr float kMinStallTime = 1;    // s without progress
constexpr float kMinAddedLength = 1;  // m by which a route is longer than the shortest

std::string to_a_tenth(float value) { return text(std::floor(value * 10 + 0.5F) / 10); }

class Explainer {
 public:
  Explainer(const State& state, const Space& space, const std::function<std::string(Id)>& name_of)
      : state_(state), space_(space), name_of_(name_of) {}

  Explanation of_body(Row row) const {
    const Id owner = owner_of(state_.bodies, state_.agents, row);
    Explanation answer{.activity = activity_of(row)};
    if (const Move* move = move_of(state_.registry, state_.moves, owner)) {
      answer.owner = move->owner;
      answer.serial = move->ticket.serial;
    }
    answer.waits_for = awaited(row, answer.activity);
    answer.text =
        doing(row, answer) + choice_of_route(row) + ai_activity(row) + suspicions(row) + orders(row, owner);
    return answer;
  }

  Explanation of_squad(const Squad& squad) const {
    if (squad.soldiers.empty()) return {.text = "It has no soldiers."};
    const Row row = last_soldier(squad);
    Explanation answer = of_body(row);
    if (answer.activity == Activity::standing) return answer;
    if (squad.march.is_active && is_in_ranks(state_.agents[row])) return answer;
    const auto placed = std::ranges::count_if(squad.soldiers, [&](Id soldier) {
      return !squad.is_queued() && is_at_rest(state_.agents[state_.registry.row(soldier)]);
    });
    answer.text = std::to_string(placed) + " of " + std::to_string(squad.soldiers.size()) +
                  " are on their slots. Last is " + name_for(state_.bodies.ids[row]) + ": " + answer.text;
    return answer;
  }

 private:
  std::string name_for(Id id) const {
    if (!state_.registry.entities.contains(id)) return "a body that has since gone";
    std::string given = name_of_ ? name_of_(id) : std::string();
    return given.empty() ? "#" + std::to_string(id.index) : given;
  }

  /// The soldier who has been held up longest, or else the soldier with furthest to go.
  Row last_soldier(const Squad& squad) const {
    return state_.registry.row(std::ranges::max(squad.soldiers, {}, [&](Id soldier) {
      const Row row = state_.registry.row(soldier);
      const Agent& agent = state_.agents[row];
      if (state_.agents.combat[row].state == SoldierState::engage) return std::pair(kMinStallTime / 2, 0.0F);
      if (is_at_rest(agent)) return std::pair(-1.0F, 0.0F);
      if (is_in_ranks(agent)) return std::pair(-0.5F, state_.agents.slots[row].lag);
      const float stalled = stalled_for(state_.clock, state_.agents, row);
      return std::pair(stalled > kMinStallTime ? stalled : 0,
                       distance_to_go(agent, state_.bodies.floor_point(row)));
    }));
  }

  Activity activity_off_mesh(Row row) const {
    const Readiness readiness = state_.bodies.rows[row].readiness;
    if (readiness == Readiness::floor_missing ||
        state_.agents.off_mesh[state_.agents[row].off_mesh].traversal.paused)
      return Activity::waiting_for_world;
    if (readiness == Readiness::on_link) return Activity::crossing;
    return readiness == Readiness::escaping ? Activity::escaping : Activity::trapped;
  }

  static Activity activity_in_ranks(const March& march) {
    if (!march.is_waiting) return Activity::walking;
    return march.right_of_way.waits_since != 0 ? Activity::held : Activity::queueing;
  }

  Activity activity_of(Row row) const {
    const Agent& agent = state_.agents[row];
    const Squad* squad = state_.find_squad(agent.squad);
    const Move* move = move_of(state_.registry, state_.moves, owner_of(state_.bodies, state_.agents, row));
    const Body& body = state_.bodies.rows[row];
    if (body.readiness != Readiness::ready &&
        (body.mover != Mover::host_navigates || body.readiness != Readiness::adrift))
      return activity_off_mesh(row);
    if (body.mover == Mover::simulated && state_.bodies.positions[row].y > body.floor)
      return Activity::falling;
    if (move != nullptr && !move->planned &&
        state_.ledger.leases[move->ticket.lease].terms.deadline != kNever)
      return Activity::waiting_for_world;
    if (state_.agents.combat[row].state == SoldierState::engage) return Activity::fighting;
    if (move != nullptr && move->reach == GoalReach::failed) return Activity::planning;
    if (squad != nullptr && squad->plan_request == PlanRequest::slots) return Activity::planning;
    if (door_opened_by(state_.agents, state_.bodies.ids[row])) return Activity::opening_door;
    if (body.gives_way && !is_in_ranks(agent)) return Activity::yielding;
    if (agent.occupied_goal.by && agent.phase == Phase::standing) return Activity::displaced;
    switch (agent.phase) {
      case Phase::marching: return activity_in_ranks(squad->march);
      case Phase::on_slot:
      case Phase::standing: return move != nullptr && !move->target ? Activity::settling : Activity::standing;
      case Phase::stopping: return Activity::standing;
      case Phase::planning: return Activity::planning;
      case Phase::waiting_for_world: return Activity::waiting_for_world;
      case Phase::waiting_at_link:
      case Phase::waiting_turn: return Activity::held;
      case Phase::backing_out:
      case Phase::yielding: return Activity::yielding;
      case Phase::detouring: return Activity::detouring;
      case Phase::stuck: return Activity::displaced;
      case Phase::steered:
      case Phase::moving_straight: return Activity::walking;
      case Phase::following_path: break;
    }
    if (agent.trip == Trip::returning) return Activity::returning;
    return (agent.right_of_way.platoon != 0 || agent.path.at_link) && body.blocker ? Activity::queueing
                                                                                   : Activity::walking;
  }

  Id awaited(Row row, Activity activity) const {
    const Agent& agent = state_.agents[row];
    const Squad* squad = state_.find_squad(agent.squad);
    if (activity == Activity::settling && squad != nullptr) {
      const Row last = last_soldier(*squad);
      return is_at_rest(state_.agents[last]) ? Id{} : state_.bodies.ids[last];
    }
    if (activity == Activity::fighting) return state_.agents.combat[row].enemy;
    if (activity == Activity::opening_door) return door_opened_by(state_.agents, state_.bodies.ids[row]);
    if (const Lease* lease = state_.ledger.leases.find(lease_awaited_by(agent))) return lease->terms.owner;
    if (activity == Activity::trapped) return state_.agents.off_mesh[agent.off_mesh].obstacle;
    const Id other = awaited_in_traffic(row, activity);
    return state_.registry.entities.contains(other) ? other : Id{};
  }

  /// The door or the link before which the agent waits, if any.
  Id way_awaited_by(const Agent& agent) const {
    const Route* local_path = local_path_of(state_.agents, agent);
    return agent.phase == Phase::waiting_at_link && local_path != nullptr ? local_path->crossing.link : Id{};
  }

  Id lease_awaited_by(const Agent& agent) const {
    const Id way = way_awaited_by(agent);
    return way ? state_.ledger.holder(resource_of(way, ResourceKind::reservation)) : Id{};
  }

  std::string crossing(Row row, const std::string& other) const {
    const OffMeshState& off_mesh = state_.agents.off_mesh[state_.agents[row].off_mesh];
    if (off_mesh.by_game.request != 0) {
      return "On " + name_for(off_mesh.traversal.link) + ", until the game answers request " +
             std::to_string(off_mesh.by_game.request) + ".";
    }
    return other.empty() ? "Crossing a link." : "On a link, behind " + other + ".";
  }

  Id awaited_in_traffic(Row row, Activity activity) const {
    const Agent& agent = state_.agents[row];
    const Body& body = state_.bodies.rows[row];
    if (activity == Activity::yielding && body.gives_way) return body.push.by;
    if (activity == Activity::displaced && agent.occupied_goal.by) return agent.occupied_goal.by;
    if (const Squad* squad = state_.find_squad(agent.squad);
        agent.phase == Phase::marching && squad->march.is_waiting)
      return state_.agents.table.at(squad->shared_agent).progress.obstacle;
    const bool remembers = activity == Activity::held || activity == Activity::yielding ||
                           activity == Activity::detouring || activity == Activity::displaced;
    return remembers ? agent.progress.obstacle : body.blocker;
  }

  std::string waiting_for_turn(Row row, const std::string& other) const {
    const Agent& agent = state_.agents[row];
    if (const Id way = way_awaited_by(agent))
      return "Waiting at " + name_for(way) + ", which " + other + " is using.";
    if (is_returning(agent)) return "Waiting to walk back to its place, until " + other + " has passed.";
    return std::string("Waiting for its turn at a narrow place") +
           (is_in_ranks(agent) ? ", in the ranks" : "") + ". It is the turn of " + other + ".";
  }

  std::string yielding(Row row, const std::string& other) const {
    const Phase phase = state_.agents[row].phase;
    if (state_.bodies.rows[row].gives_way) return "Making way for " + other + ".";
    return phase == Phase::backing_out ? "Walking out of a dead end, to let " + other + " in."
                                       : "Giving way to " + other + ".";
  }

  std::string choice_of_route(Row row) const {
    const Agent& agent = state_.agents[row];
    if (!is_under_way(agent)) return "";
    if (agent.path.avoids_bodies) return " Its route goes round bodies that will not make way.";
    const RightOfWay& right =
        is_in_ranks(agent) ? state_.find_squad(agent.squad)->march.right_of_way : agent.right_of_way;
    if (right.added_length < kMinAddedLength) return "";
    return " It has chosen a way that is " + to_a_tenth(right.added_length) +
           " m longer, because the short one is crowded.";
  }

  std::string walking(Row row, const std::string& other) const {
    const Agent& agent = state_.agents[row];
    if (is_in_ranks(agent)) {
      const March& march = state_.find_squad(agent.squad)->march;
      float left = distance_xz(state_.bodies.floor_point(row), state_.agents.slots[row].goal);
      if (!march.lanes.empty()) left = std::max(left, march.end - march.along);
      return to_a_tenth(left) + " m to go, in the ranks.";
    }
    std::string words = to_a_tenth(distance_to_go(agent, state_.bodies.floor_point(row))) + " m to go";
    if (!other.empty()) words += ", behind " + other;
    if (!agent.is_player && stalled_for(state_.clock, state_.agents, row) > kMinStallTime) {
      words += ", and no further for " + to_a_tenth(stalled_for(state_.clock, state_.agents, row)) + " s";
    }
    return words + ".";
  }

  std::string doing(Row row, const Explanation& answer) const {
    const std::string other = answer.waits_for ? name_for(answer.waits_for) : "";
    const auto or_else = [&](const char* unnamed) { return other.empty() ? unnamed : other; };
    switch (answer.activity) {
      case Activity::standing:
        return answer.owner ? "Standing, as near as it was told to come." : "Standing.";
      case Activity::falling: return "Falling to the floor.";
      case Activity::planning: return "Waiting for its turn to have a path found.";
      case Activity::waiting_for_world: return "Waiting for a part of the world that is not loaded.";
      case Activity::walking: return "Walking, with " + walking(row, other);
      case Activity::queueing: return "Queueing for a narrow place, with " + walking(row, other);
      case Activity::held: return waiting_for_turn(row, or_else("the other side"));
      case Activity::yielding: return yielding(row, or_else("whatever holds it up"));
      case Activity::detouring: return "Walking round " + or_else("what held it up") + ".";
      case Activity::settling:
        return other.empty() ? "On its goal, and settling." : "On its slot, waiting for " + other + ".";
      case Activity::returning: return "Pushed off its place and walking back, with " + walking(row, other);
      case Activity::displaced: return "Kept from its place by " + or_else("something in the way") + ".";
      case Activity::crossing: return crossing(row, other);
      case Activity::opening_door: return "Opening " + or_else("a door") + ".";
      case Activity::fighting: return "Fighting " + or_else("nobody") + ".";
      case Activity::escaping: return "Walking out from under an obstacle.";
      case Activity::trapped:
        return other.empty() ? "Away from any floor that it could walk on."
                             : "Trapped under " + other + ", with no way out.";
    }
    return {};
  }

  std::string ai_activity(Row row) const {
    if (state_.agents[row].is_player) return "";
    if (const Id group = reserver_of(state_.ledger, state_.bodies.ids[row]))
      return " It is reserved by " + name_for(group) + ".";
    if (const Id other = attention_holder_of(state_.ledger, state_.bodies.ids[row]))
      return (state_.registry.find_row(other) ? " It is talking with " : " It is on a mission for ") +
             name_for(other) + ".";
    const UnitAi* unit_ai = ai_of(state_.agents, state_.ai, row);
    if (unit_ai == nullptr) return "";
    if (const HuntState& hunting = unit_ai->hunting; hunting.hunt != Hunt::none)
      return " It is " + std::string(name(hunting.hunt)) +
             (hunting.target ? " " + name_for(hunting.target) : "") + ".";
    switch (unit_ai->pastime) {
      case Pastime::idling: return " It is idling.";
      case Pastime::roaming: return " It is roaming.";
      case Pastime::observing: return " It is looking about.";
      case Pastime::docking: return " It has claimed " + name_for(unit_ai->charger) + ".";
      case Pastime::docked: return " It is docked at " + name_for(unit_ai->charger) + ".";
      case Pastime::watching: return " It is watching " + name_for(unit_ai->subject) + ".";
      case Pastime::pursuing:
        return (unit_ai->waits_for_subject ? " It is waiting until it may take " : " It is pursuing ") +
               name_for(unit_ai->subject) + ".";
      case Pastime::patrolling: return patrolling(*unit_ai);
      case Pastime::investigating: return investigating(unit_ai->investigation);
      case Pastime::none: break;
    }
    if (unit_ai->patrol && !may_move_itself(unit_ai->conduct))
      return " It has a patrol, which a " + std::string(name(unit_ai->conduct.operation)) +
             " unit does not walk.";
    if (state_.clock.tick < unit_ai->warm_up_ends) return " It is warming up.";
    return state_.clock.tick < state_.ai.grace_ends ? " A grace keeps it from acting by itself." : "";
  }

  std::string patrolling(const UnitAi& unit_ai) const {
    const Patrol& patrol = state_.ai.patrols[unit_ai.patrol];
    return std::string(is_on_ai_move(state_.registry, state_.moves, unit_ai)
                           ? " It is patrolling"
                           : " It is pausing on its patrol") +
           ", and its next point is number " + std::to_string(next_point_of(patrol)) + ".";
  }

  std::string investigating(const Investigation& investigation) const {
    return (investigation.stage >= InvestigationStage::leaving ? " It is going back from"
                                                               : " It is looking into") +
           (" a noise at " + rounded(to_host(space_, investigation.at))) + ".";
  }

  std::string suspicions(Row row) const {
    const UnitAi* unit_ai = ai_of(state_.agents, state_.ai, row);
    if (unit_ai == nullptr) return "";
    std::string words;
    for (const Suspicion& suspicion : unit_ai->suspicions) {
      if (suspicion.level < 1)
        words += " Its suspicion of " + name_for(suspicion.target) + " is " +
                 std::to_string(floor_to_int(100 * suspicion.level)) + "%.";
    }
    return words;
  }

  std::string orders(Row row, Id owner) const {
    const Agent& agent = state_.agents[row];
    if (agent.is_player && state_.ledger.holder(resource_of(owner, ResourceKind::control)))
      return is_stunned(state_, owner) ? " It is stunned." : " Its movement is locked.";
    if (agent.is_player) return " It is a player, which Maniple never steers.";
    const std::string whose = agent.squad ? " Its squad, " + name_for(owner) + "," : " It";
    if (const Move* move = move_of(state_.registry, state_.moves, owner)) {
      const std::string what = move->purpose == Purpose::follow
                                   ? "following " + name_for(move->target)
                                   : verb_for(move->purpose) + rounded(to_host(space_, move->destination));
      return whose + " is " + what + " under move " + std::to_string(move->ticket.serial) + "." +
             shortfall(*move);
    }
    const LastMove last = state_.registry.last_move(owner);
    if (last.move.serial == 0) return whose + " has had no orders.";
    return whose + " has no orders; move " + std::to_string(last.move.serial) + " " + ending(last) + ".";
  }

  std::string shortfall(const Move& move) const {
    if (move.reach != GoalReach::nearest) return "";
    if (move.purpose == Purpose::follow) return " The target is out of reach, so it goes as near as it can.";
    return " That is as near as it can get to " +
           rounded(to_host(space_, fallback_of(state_.registry, move).asked)) + ".";
  }

  static std::string verb_for(Purpose purpose) {
    if (purpose == Purpose::advance) return "advancing on ";
    if (purpose == Purpose::charge) return "charging at ";
    return purpose == Purpose::retreat ? "retreating to " : "bound for ";
  }

  static std::string rounded(Vec3 point) {
    return "[" + to_a_tenth(point.x) + ", " + to_a_tenth(point.y) + ", " + to_a_tenth(point.z) + "]";
  }

  std::string ending(const LastMove& last) const {
    switch (last.result) {
      case Outcome::arrived: return "arrived";
      case Outcome::superseded: return "was superseded";
      case Outcome::cancelled: return "was cancelled";
      case Outcome::unreachable: return "failed, as there is no room at its destination or no way there";
      case Outcome::blocked:
        return last.blocker ? "failed, blocked by " + name_for(last.blocker) : "failed, blocked";
      case Outcome::removed: return "ended when its last soldier left";
      case Outcome::target_lost: return "ended when the body that it followed went, or was lost";
      case Outcome::timed_out:
        return "failed, after waiting too long for the world to load, or for the game to carry it";
      case Outcome::trapped: return "failed, as a body was trapped";
      case Outcome::fell_short: return "failed, as the host's paths kept ending short of the goal";
      case Outcome::caught: return "ended when it reached its subject";
      case Outcome::partial: return "ended as near as it could get to a goal that was out of reach";
    }
    return {};
  }

  const State& state_;

  const Space& space_;
  const std::function<std::string(Id)>& name_of_;
};

}  // namespace

Result<Explanation> World::explain(Id id, const std::function<std::string(Id)>& name_of) const {
  if (const Result<Kind> kind = parts_->expect_actor(id); !kind) return kind.error();
  const State& state = parts_->state;
  const Explainer explainer(state, parts_->space(), name_of);
  const Squad* squad = state.find_squad(id);
  return squad != nullptr ? explainer.of_squad(*squad) : explainer.of_body(state.registry.row(id));
}

}  // namespace maniple
