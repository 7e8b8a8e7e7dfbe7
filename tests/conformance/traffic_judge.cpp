#include "conformance/traffic_judge.hpp"

#include <algorithm>
#include <iterator>

#include "conformance/crowding.hpp"
#include "conformance/rays.hpp"

namespace maniple::conformance {
namespace {

constexpr int kLongestStall = 20;      // s
constexpr float kStopsShort = 1;       // m that a body may leave between itself and what is in its way
constexpr float kFollowersLag = 1.5F;  // m beyond the gap

bool has(std::span<const Pawn* const> pawns, const Pawn* pawn) {
  return std::ranges::find(pawns, pawn) != pawns.end();
}

}  // namespace

TrafficJudge::TrafficJudge(const Stage& stage, const GroundTruth& truth, const Axes& axes,
                           const PathDef& clear_path, Faults& faults)
    : stage_(stage),
      truth_(truth),
      axes_(axes),
      spare_(clear_path.spare),
      faults_(faults),
      log_(stage, truth, axes) {}

void TrafficJudge::judge_blocked(const MoveRecord& record, std::span<const Pawn* const> members) {
  const Event& end = *record.end;
  const Vec3 goal = axes_.in(end.destination);
  // A squad has halted by now, so its slots are those of the tick before.
  const auto justifies_it = [&](const Pawn* pawn) {
    return is_justified({*pawn, pawn->id == end.who ? goal : log_.place_of(*pawn)}, end, members);
  };
  if (members.empty() || std::ranges::any_of(members, justifies_it)) return;

  const Pawn* blocker = truth_.find(end.blocker);
  std::string cause = "by nothing";
  if (blocker != nullptr) {
    const bool is_immovable = log_.is_immovable(*blocker, *members.front());
    cause = "by " + blocker->name + " at " + text(blocker->feet) +
            (is_immovable ? ", though there is a way round" : ", who could make way");
  }
  faults_.require(false, end.who,
                  "is called blocked " + cause + ", on its move (" + std::string(name(end.purpose)) +
                      ") to " + text(goal));
}

bool TrafficJudge::is_justified(const Trip& trip, const Event& end,
                                std::span<const Pawn* const> members) const {
  const Pawn* blocker = truth_.find(end.blocker);
  const bool is_immovable = blocker != nullptr && log_.is_immovable(*blocker, trip.pawn);
  if (log_.is_held_by_host(trip.pawn) && (!end.blocker || is_immovable)) return true;
  // A soldier does not walk round the enemy that it fights.
  if (blocker != nullptr && log_.are_enemies(*blocker, trip.pawn) && log_.has_fought(trip.pawn)) return true;
  // A soldier on its slot is not why its squad has failed.
  if (trip.pawn.id != end.who && trip.pawn.has_settled_at(trip.goal, stage_.scene().tick_rate)) return false;
  if (is_near_taken_goal(trip, members)) return true;
  if (blocker == nullptr) return !end.blocker && is_at_a_sliver(trip);
  if (is_immovable) return is_walled_off(trip);
  return blocker != &trip.pawn && has_no_passing_place(trip, *blocker);
}

/// `find_path` starts on the nearest open spot, which may be beyond a wall or a cylinder.
std::optional<std::vector<Waypoint>> TrafficJudge::path_of(const Trip& trip,
                                                           std::span<const Cylinder> cylinders) const {
  const Pawn& pawn = trip.pawn;
  auto path = find_path(truth_, pawn, pawn.feet, trip.goal, {spare_, kRoundedOut, cylinders});
  if (!path) return std::nullopt;
  const Vec3 first = path->front().at;
  const Vec3 waist = {0, pawn.profile().height / 2, 0};
  const auto is_passed_through = [&](const Cylinder& cylinder) {
    return gap_to(cylinder, pawn, pawn.feet, first) <
           std::min(0.0F, gap_to(cylinder, pawn, pawn.feet, pawn.feet)) - kRounding;
  };
  if (!is_clear(truth_, pawn.feet + waist, first + waist, Blocks::bodies) ||
      std::ranges::any_of(cylinders, is_passed_through))
    return std::nullopt;
  return path;
}

/// A body on the goal itself is no reason to give up far from the goal.
bool TrafficJudge::is_walled_off(const Trip& trip) const {
  if (log_.has_scenery_changed()) return true;  // The other way may only just have opened.
  std::vector<Cylinder> cylinders = log_.cylinders_for(trip.pawn);
  const auto is_on_goal = [&](const Cylinder& cylinder) {
    return gap_to(cylinder, trip.pawn, trip.goal, trip.goal) < spare_;
  };
  if (std::erase_if(cylinders, is_on_goal) > 0 && is_near(trip, kStopsShort)) return true;
  return !path_of(trip, cylinders);
}

bool TrafficJudge::is_near_taken_goal(const Trip& trip, std::span<const Pawn* const> members) const {
  const auto takes_it = [&](const Pawn& other) {
    return log_.takes(other, trip.pawn, trip.goal) &&
           (!has(members, &other) || (&other != &trip.pawn && log_.is_immovable(other, trip.pawn)));
  };
  return std::ranges::any_of(truth_.pawns, takes_it) && is_near(trip, kStopsShort);
}

bool TrafficJudge::is_near(const Trip& trip, float slack) const {
  std::vector<const Pawn*> standing;
  std::ranges::copy_if(truth_.living, std::back_inserter(standing), [&](const Pawn* other) {
    return log_.is_standing(*other) || log_.takes(*other, trip.pawn, trip.goal);
  });
  return has_joined_cluster(truth_, trip.pawn, trip.goal, standing, slack);
}

bool TrafficJudge::is_at_a_sliver(const Trip& trip) const {
  const float radius = trip.pawn.profile().radius;
  return truth_.room(trip.pawn, trip.goal) < radius + spare_ &&
         norm(trip.pawn.feet - trip.goal) < radius + kStopsShort;
}

bool TrafficJudge::has_no_passing_place(const Trip& trip, const Pawn& other) const {
  const float touching = trip.pawn.profile().radius + other.profile().radius;
  if (other.on_link || norm(other.feet - trip.pawn.feet) > touching + kStopsShort) return false;
  const auto path = find_path(truth_, trip.pawn, trip.pawn.feet, trip.goal, {.spare = -FloorGrid::kCell / 2});
  return path && !can_make_way(truth_, other, trip.pawn, *path, log_.cylinders_for(other));
}

void TrafficJudge::watch(std::span<const OpenMove> moves) {
  log_.record(moves);
  const std::uint64_t now = stage_.world().tick();
  const auto tick_rate = static_cast<std::uint64_t>(stage_.scene().tick_rate);
  if (now % tick_rate != 0) return;
  std::map<Serial, std::uint64_t> progressed;
  for (const OpenMove& move : moves) {
    const Event& start = move.record->start;
    std::uint64_t last = std::max({start.tick, progressed_[start.serial], last_progress(move)});
    const float settle = move.members.empty() ? 0 : move.members.front()->profile().settle;
    if (now - last > stage_.scene().tick_at(kLongestStall + settle)) {
      faults_.require(false, start.who,
                      "has a move (" + std::string(name(start.purpose)) + ") that has got nowhere for " +
                          std::to_string(kLongestStall) + " s, and nor has what it waits for");
      last = now;
    }
    progressed[start.serial] = last;
  }
  progressed_ = std::move(progressed);
}

std::uint64_t TrafficJudge::last_progress(const OpenMove& move) const {
  const std::vector<const Pawn*> chain = chain_of(move);
  if (may_wait(move, chain)) return stage_.world().tick();
  std::uint64_t last = 0;
  for (const Pawn* pawn : chain) last = std::max(last, log_.last_progress(*pawn));
  return last;
}

/// The move's own bodies, the bodies that they wait for, and so on down the chain.
std::vector<const Pawn*> TrafficJudge::chain_of(const OpenMove& move) const {
  std::vector<const Pawn*> chain = move.members;
  for (std::size_t i = 0; i < chain.size(); ++i) {
    const Pawn* next = truth_.find(stage_.world().explain(chain[i]->id)->waits_for);
    if (next != nullptr && next->exists && !has(chain, next)) chain.push_back(next);
  }
  return chain;
}

bool TrafficJudge::may_wait(const OpenMove& move, std::span<const Pawn* const> chain) const {
  if (std::ranges::any_of(move.members, [&](const Pawn* pawn) { return log_.waits_for_world(*pawn); }))
    return true;
  // A squad that its brain leads may also wait behind friends who are fighting.
  const Purpose purpose = move.record->start.purpose;
  const bool has_a_brain = purpose == Purpose::advance || purpose == Purpose::charge;
  if (std::ranges::any_of(has_a_brain ? chain : std::span<const Pawn* const>(move.members),
                          [&](const Pawn* pawn) { return log_.has_fought(*pawn); }))
    return true;
  if (const Result<BodyInfo> subject = stage_.world().body(move.record->start.target);
      purpose == Purpose::pursue && subject)
    return !subject->controls.movement;
  return purpose == Purpose::follow && has_caught_up(move);
}

/// Whether a follower is beside its target, is behind others who are, or has no path to the target.
bool TrafficJudge::has_caught_up(const OpenMove& move) const {
  const Order& order = move.record->order;
  const Pawn* target = truth_.find(stage_.id_of(order.target));
  if (target == nullptr) return true;
  const auto is_by_it = [&](const Pawn* pawn) {
    const float slack = order.gap + kFollowersLag + target->profile().radius;
    return norm(pawn->feet - target->feet) <= pawn->profile().radius + slack ||
           is_near({*pawn, target->feet}, slack);
  };
  const auto has_no_way = [&](const Pawn* pawn) {
    return log_.is_standing(*pawn) && !path_of({*pawn, target->feet}, {});
  };
  return std::ranges::any_of(move.members, is_by_it) || std::ranges::any_of(move.members, has_no_way);
}

}  // namespace maniple::conformance
