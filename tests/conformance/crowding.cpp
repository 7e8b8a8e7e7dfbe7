#include "conformance/crowding.hpp"

#include <algorithm>
#include <numbers>
#include <utility>

#include "conformance/rays.hpp"

namespace maniple::conformance {
namespace {

constexpr float kRestingGap = 0.2F;  // m that bodies at rest may leave between them

/// The area in m² of the floor that is connected to the spot and within `reach` of it.
float floor_within(const FloorGrid& floors, Vec3 spot, float reach) {
  const int first = floors.under(spot);
  if (first == FloorGrid::kNone) return 0;
  std::vector<bool> is_seen(floors.spots().size());
  std::vector<int> found = {first};
  is_seen[first] = true;
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (const int next : floors.spots()[found[i]].next) {
      if (next == FloorGrid::kNone || is_seen[next] || apart(floors.spots()[next].at, spot) > reach) continue;
      is_seen[next] = true;
      found.push_back(next);
    }
  }
  return static_cast<float>(found.size()) * FloorGrid::kCell * FloorGrid::kCell;
}

}  // namespace

bool has_joined_cluster(const GroundTruth& truth, const Pawn& pawn, Vec3 spot,
                        std::span<const Pawn* const> standing, float slack) {
  const float radius = pawn.profile().radius;
  const Vec3 waist = {0, pawn.profile().height / 2, 0};
  std::vector<Cylinder> cluster = {{spot, radius}};
  const auto adjoins = [&](const Pawn& body, const Cylinder& cylinder, float gap) {
    return norm(body.feet - cylinder.at) <= body.profile().radius + cylinder.radius + gap &&
           is_clear(truth, body.feet + waist, cylinder.at + waist, Blocks::bodies);
  };
  // A gap that the pawn does not fit into does not split the cluster.
  std::vector<const Pawn*> rest(standing.begin(), standing.end());
  std::erase(rest, &pawn);
  for (std::size_t i = 0; i < cluster.size(); ++i) {
    std::erase_if(rest, [&](const Pawn* body) {
      if (!adjoins(*body, cluster[i], 2 * (radius + kRestingGap) + (i == 0 ? slack : 0))) return false;
      cluster.push_back({body->feet, body->profile().radius});
      return true;
    });
  }
  if (std::ranges::none_of(cluster, [&](const Cylinder& cylinder) { return adjoins(pawn, cylinder, slack); }))
    return false;
  float filled = 0;
  for (const Cylinder& cylinder : cluster) {
    const float kept_off = cylinder.radius + radius + kRestingGap;
    filled += std::numbers::pi_v<float> * kept_off * kept_off;
  }
  return floor_within(truth.floors(pawn.profile()), spot, apart(pawn.feet, spot) - slack) <= filled;
}

bool can_make_way(const GroundTruth& truth, const Pawn& other, const Pawn& pawn,
                  std::span<const Waypoint> path, std::vector<Cylinder> cylinders) {
  // The grid underestimates clearance, and would shut in a body that stands in a tight door.
  constexpr float kSqueeze = -FloorGrid::kCell / 2;
  // Bodies' positions are exact, so the squeeze is taken back for them.
  constexpr float kPadding = kRestingGap - kSqueeze;
  for (Cylinder& cylinder : cylinders) cylinder.radius += kPadding;
  const auto is_wide_for_two = [&](const FloorGrid::Spot& spot) {
    return truth.room(other, spot.at) >= pawn.profile().radius + other.profile().radius + kRestingGap;
  };
  if (std::ranges::any_of(spots_in_reach(truth, other, {kSqueeze, 0, cylinders}), is_wide_for_two))
    return true;

  cylinders.push_back({pawn.feet, pawn.profile().radius + kPadding, pawn.profile().height});
  const auto is_off_the_way = [&](const FloorGrid::Spot& spot) {
    const Cylinder aside = {spot.at, other.profile().radius, other.profile().height};
    Vec3 from = pawn.feet;
    return std::ranges::all_of(path, [&](const Waypoint& next) {
      return gap_to(aside, pawn, std::exchange(from, next.at), next.at) >= kRestingGap;
    });
  };
  return std::ranges::any_of(spots_in_reach(truth, other, {kSqueeze, 0, cylinders}), is_off_the_way);
}

}  // namespace maniple::conformance
