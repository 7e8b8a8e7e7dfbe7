#include "conformance/guard_judge.hpp"

#include <algorithm>
#include <limits>
#include <queue>

#include "conformance/path_search.hpp"

namespace maniple::conformance {
namespace {

constexpr float kPointShift = 0.5F;     // m beyond its radius by which a patrol's point may shift
constexpr float kPassedWithin = 0.5F;   // m from there
constexpr float kBesideTakenPoint = 3;  // radii more
constexpr float kGridExcess = 1.09F;    // by which a walk on the grid may be longer than a straight one
constexpr float kEndsOffTheWay = 2.6F;  // m from either end to the floor
constexpr double kNoiseLasts = 2.5;     // s

/// Where the pawn was when the step began, since units hear before they move.
Vec3 feet_before(const Pawn& pawn) {
  const bool has_moved = pawn.mover == Mover::simulated && !pawn.was_placed && pawn.track.size() > 1;
  return has_moved ? pawn.track[pawn.track.size() - 2] : pawn.feet;
}

float passing_reach(const Pawn& pawn) {
  return pawn.profile().radius + kPointShift + std::max(kPassedWithin, pawn.profile().tolerance) + kRounding;
}

}  // namespace

GuardJudge::GuardJudge(const Stage& stage, const GroundTruth& truth, Axes axes, Faults& faults)
    : stage_(stage), truth_(truth), axes_(axes), faults_(faults) {}

GuardJudge::Beat& GuardJudge::beat_of(const Pawn& pawn) {
  Beat& beat = beats_.try_emplace(&pawn, Beat{pawn.actor->patrol}).first->second;
  const auto points = static_cast<int>(beat.def.points.size());
  if (!beat.round.empty() || points == 0) return beat;
  for (int point = 0; point < points; ++point) beat.round.push_back(point);
  for (int point = points - 2; beat.def.mode == PatrolMode::to_and_fro && point > 0; --point)
    beat.round.push_back(point);
  beat.next = beat.def.start;
  beat.was_near.assign(points, false);
  return beat;
}

void GuardJudge::take_orders() {
  const std::uint64_t now = stage_.world().tick();
  std::erase_if(sounds_,
                [&](const Sound& sound) { return now > sound.tick + stage_.scene().tick_at(kNoiseLasts); });
  for (const Order& order : stage_.given()) {
    if (const Pawn* pawn = order.verb == "patrol" ? truth_.find(stage_.id_of(order.who)) : nullptr)
      beats_[pawn] = {order.patrol};
    if (order.verb != "noise") continue;
    const Pawn* body = truth_.find(stage_.id_of(order.place));
    const Piece* marker = truth_.piece(order.place);
    if (order.place.empty()) sounds_.push_back({order.move.to, order.radius, now});
    if (marker != nullptr) sounds_.push_back({marker->spot.at, order.radius, now});
    if (body != nullptr) sounds_.push_back({feet_before(*body), order.radius, now});
  }
  for (const Pawn* pawn : truth_.living) {
    Beat& beat = beat_of(*pawn);
    for (std::size_t point = 0; point < beat.was_near.size(); ++point) {
      if (apart(feet_before(*pawn), beat.def.points[point].at) <= passing_reach(*pawn))
        beat.was_near[point] = true;
    }
  }
}

void GuardJudge::on_event(const Event& event) {
  const Pawn* pawn = truth_.find(event.who);
  if (pawn == nullptr || !pawn->exists) return;
  const Vec3 at = axes_.in(event.destination);
  if (event.kind == EventKind::noise_heard) on_heard(*pawn, at);
  if (event.kind == EventKind::patrol_point_reached) on_point_reached(*pawn, at);
  if (event.kind != EventKind::move_started) return;
  if (event.purpose == Purpose::patrol) begin_leg(*pawn, at);
  if (event.purpose == Purpose::investigate)
    faults_.require(has_heard_[pawn], pawn->id, "investigates, and has heard nothing");
}

/// A point may be left out only if the unit was at it already, or has tried for it.
void GuardJudge::begin_leg(const Pawn& pawn, Vec3 goal) {
  Beat& beat = beat_of(pawn);
  const std::size_t legs = beat.round.size();
  for (std::size_t skipped = 0; skipped < legs; ++skipped) {
    const std::size_t leg = (beat.next + skipped) % legs;
    const int point = beat.round[leg];
    if (apart(goal, beat.def.points[point].at) <= pawn.profile().radius + kPointShift + kRounding) {
      beat.next = leg;
      beat.may_go_again = true;
      beat.was_near.assign(beat.was_near.size(), false);
      return;
    }
    if (!beat.was_near[point] && (skipped > 0 || !beat.may_go_again)) break;
  }
  faults_.require(false, pawn.id, "patrols to " + text(goal) + ", which is not its next point");
}

void GuardJudge::on_point_reached(const Pawn& pawn, Vec3 at) {
  Beat& beat = beat_of(pawn);
  const bool is_next = !beat.round.empty() && beat.may_go_again &&
                       norm(beat.def.points[beat.round[beat.next]].at - at) <= kRounding;
  faults_.require(is_next, pawn.id, "reaches " + text(at) + ", which it had not set out for");
  faults_.require(
      apart(feet_before(pawn), at) <= passing_reach(pawn) + kBesideTakenPoint * pawn.profile().radius,
      pawn.id, "is not at its patrol's point " + text(at));
  if (!is_next) return;
  beat.next = (beat.next + 1) % beat.round.size();
  beat.may_go_again = false;
}

float GuardJudge::earshot(const Pawn& pawn, const Sound& sound) const {
  const Profile conduct = pawn.has_new_conduct ? stage_.world().body(pawn.id)->profile : pawn.profile();
  const bool is_hostile =
      conduct.disposition == Disposition::hostile && conduct.operation != Operation::friendly_roaming;
  return is_hostile ? conduct.hearing * sound.radius : 0;
}

void GuardJudge::on_heard(const Pawn& pawn, Vec3 at) {
  has_heard_[&pawn] = true;
  const auto sound = std::ranges::find_if(sounds_, [&](const Sound& one) {
    return apart(one.at, at) <= pawn.profile().radius && std::ranges::count(one.heard_by, &pawn) == 0;
  });
  faults_.require(sound != sounds_.end(), pawn.id, "hears a noise at " + text(at) + " that nobody made");
  if (sound == sounds_.end()) return;
  sound->heard_by.push_back(&pawn);
  const float limit = earshot(pawn, *sound);
  faults_.require(limit > 0 && (pawn.on_link || least_walk(pawn, feet_before(pawn), at, limit) <= limit),
                  pawn.id, "hears a noise at " + text(at) + ", which is too far to walk");
}

float GuardJudge::least_walk(const Pawn& pawn, Vec3 from, Vec3 to, float limit) const {
  const std::vector<FloorGrid::Spot>& spots = truth_.floors(pawn.profile()).spots();
  std::vector<bool> is_done(spots.size());
  std::priority_queue<std::pair<float, int>, std::vector<std::pair<float, int>>, std::greater<>> open;
  const auto spread_round = [&](Vec3 point, float length) {
    for (int spot = 0; spot < std::ssize(spots); ++spot) {
      if (apart(spots[spot].at, point) <= pawn.profile().radius + FloorGrid::kCell)
        open.emplace(length, spot);
    }
  };
  // A link may be taken from a metre off, and so each end is joined to the floor all round it.
  std::vector<std::pair<Vec3, Vec3>> links;
  for (const Piece* piece : truth_.pieces(PieceKind::link))
    links.emplace_back(piece->link.from, piece->link.to);
  for (std::size_t i = links.size(); i-- > 0;) links.emplace_back(links[i].second, links[i].first);
  spread_round(from, 0);
  while (!open.empty() && open.top().first <= limit) {
    const auto [length, spot] = open.top();
    open.pop();
    if (is_done[spot]) continue;
    is_done[spot] = true;
    const Vec3 at = spots[spot].at;
    if (apart(at, to) <= kEndsOffTheWay && at.y <= to.y + kEndsOffTheWay) return length;
    for (const int next : spots[spot].next) {
      if (next != FloorGrid::kNone) open.emplace(length + norm(spots[next].at - at) / kGridExcess, next);
    }
    std::erase_if(links, [&](const std::pair<Vec3, Vec3>& link) {
      if (apart(link.first, at) > kEndsOffTheWay) return false;
      spread_round(link.second, length + std::max(norm(link.second - link.first) - kEndsOffTheWay, 0.0F));
      return true;
    });
  }
  return std::numeric_limits<float>::max();
}

void GuardJudge::require_heard(const Sound& sound, const Pawn& pawn) {
  const Vec3 feet = feet_before(pawn);
  const PathDef clear = {.spare = 2 * FloorGrid::kCell, .from_missing = kRoundedOut + 1};
  const bool must_hear = norm(feet - sound.at) + pawn.profile().radius < earshot(pawn, sound) &&
                         !pawn.on_link && pawn.actor->filter.ignores.empty() &&
                         stage_.world().body(pawn.id)->readiness == Readiness::ready &&
                         is_straight(truth_, pawn, feet, sound.at, clear);
  faults_.require(!must_hear || std::ranges::count(sound.heard_by, &pawn) > 0, pawn.id,
                  "misses the noise at " + text(sound.at));
}

void GuardJudge::watch() {
  for (const Sound& sound : sounds_) {
    if (sound.tick != stage_.world().tick()) continue;
    for (const Pawn* pawn : truth_.living) require_heard(sound, *pawn);
  }
}

}  // namespace maniple::conformance
