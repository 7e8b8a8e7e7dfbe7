#include "conformance/crowding.hpp"

#include <algorithm>
#include <numbers>
#include <utility>

#include "conformance/rays.hpp"

namespace maniple::conformance {
namespace {

constexpr float kElbowRoom = 0.2F;  // m that bodies at rest may leave between them

/// m² of floor that is joined to the spot within that distance of it.
float floor_within(const Floors& floors, Vec3 spot, float reach) {
  const int first = floors.under(spot);
  if (first == Floors::kNone) return 0;
  std::vector<bool> is_seen(floors.spots().size());
  std::vector<int> found = {first};
  is_seen[first] = true;
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (const int next : floors.spots()[found[i]].next) {
      if (next == Floors::kNone || is_seen[next] || apart(floors.spots()[next].at, spot) > reach) continue;
      is_seen[next] = true;
      found.push_back(next);
    }
  }
  return static_cast<float>(found.size()) * Floors::kCell * Floors::kCell;
}

}  // namespace

bool has_joined_cluster(const Truth& truth, const Pawn& pawn, Vec3 spot,
                        std::span<const Pawn* const> standing, float slack) {
  const float radius = pawn.profile().radius;
  const Vec3 waist = {0, pawn.profile().height / 2, 0};
  std::vector<Post> cluster = {{spot, radius}};
  const auto adjoins = [&](const Pawn& body, const Post& post, float gap) {
    return norm(body.feet - post.at) <= body.profile().radius + post.radius + gap &&
           is_clear(truth, body.feet + waist, post.at + waist, Blocks::bodies);
  };
  // A gap that the pawn does not fit into does not split the cluster.
  std::vector<const Pawn*> rest(standing.begin(), standing.end());
  std::erase(rest, &pawn);
  for (std::size_t i = 0; i < cluster.size(); ++i) {
    std::erase_if(rest, [&](const Pawn* body) {
      if (!adjoins(*body, cluster[i], 2 * (radius + kElbowRoom) + (i == 0 ? slack : 0))) return false;
      cluster.push_back({body->feet, body->profile().radius});
      return true;
    });
  }
  if (std::ranges::none_of(cluster, [&](const Post& post) { return adjoins(pawn, post, slack); }))
    return false;
  float filled = 0;
  for (const Post& post : cluster) {
    const float kept_off = post.radius + radius + kElbowRoom;
    filled += std::numbers::pi_v<float> * kept_off * kept_off;
  }
  return floor_within(truth.floors(pawn.profile()), spot, apart(pawn.feet, spot) - slack) <= filled;
}

bool can_make_way(const Truth& truth, const Pawn& other, const Pawn& pawn, std::span<const Waypoint> way,
                  std::vector<Post> posts) {
  // The grid has less room than there is, and would shut in a body that stands in a tight door.
  constexpr float kSqueeze = -Floors::kCell / 2;
  // Bodies are where they are, so there is no squeezing past those.
  constexpr float kPadding = kElbowRoom - kSqueeze;
  for (Post& post : posts) post.radius += kPadding;
  const auto is_wide_for_two = [&](const Floors::Spot& spot) {
    return truth.room(other, spot.at) >= pawn.profile().radius + other.profile().radius + kElbowRoom;
  };
  if (std::ranges::any_of(spots_in_reach(truth, other, {kSqueeze, 0, posts}), is_wide_for_two)) return true;

  posts.push_back({pawn.feet, pawn.profile().radius + kPadding, pawn.profile().height});
  const auto is_off_the_way = [&](const Floors::Spot& spot) {
    const Post aside = {spot.at, other.profile().radius, other.profile().height};
    Vec3 from = pawn.feet;
    return std::ranges::all_of(way, [&](const Waypoint& next) {
      return gap_to(aside, pawn, std::exchange(from, next.at), next.at) >= kElbowRoom;
    });
  };
  return std::ranges::any_of(spots_in_reach(truth, other, {kSqueeze, 0, posts}), is_off_the_way);
}

}  // namespace maniple::conformance
