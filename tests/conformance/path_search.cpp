#include "conformance/path_search.hpp"

#include <algorithm>
#include <limits>
#include <queue>
#include <utility>

namespace maniple::conformance {
namespace {

constexpr int kNone = FloorGrid::kNone;

bool clears_cylinders(const Pawn& pawn, Vec3 from, Vec3 to, const PathDef& def) {
  return std::ranges::all_of(
      def.cylinders, [&](const Cylinder& cylinder) { return gap_to(cylinder, pawn, from, to) >= def.spare; });
}

bool is_open(const GroundTruth& truth, const Pawn& pawn, const FloorGrid::Spot& spot, const PathDef& def) {
  const float needed = pawn.profile().radius + def.spare;
  if (def.from_missing && truth.is_missing(spot.at, *def.from_missing)) return false;
  return spot.room >= needed && truth.gap_to_scenery(pawn, spot.at, def.doors) >= needed &&
         clears_cylinders(pawn, spot.at, spot.at, def);
}

class GridSearch {
 public:
  GridSearch(const GroundTruth& truth, const Pawn& pawn, const PathDef& def)
      : truth_(truth),
        pawn_(pawn),
        def_(def),
        floors_(truth.floors(pawn.profile())),
        nodes_(floors_.spots().size()) {
    for (const Piece* piece : truth.links_for(pawn)) {
      const int from = spot_near(piece->link.from, 1);
      const int to = spot_near(piece->link.to, 1);
      if (from == kNone || to == kNone || !clears_cylinders(pawn, piece->link.from, piece->link.to, def))
        continue;
      link_edges_.push_back({from, to, piece});
      if (piece->link.two_way) link_edges_.push_back({to, from, piece});
    }
  }

  /// The nearest open spot, on the highest storey that is not over the point.
  int spot_near(Vec3 point, float reach) const {
    int best = kNone;
    const int cells = static_cast<int>(reach / FloorGrid::kCell);
    for (int i = 0; i < (2 * cells + 1) * (2 * cells + 1); ++i) {
      const auto [x, z] = std::div(i, 2 * cells + 1);
      const Vec3 offset =
          Vec3{static_cast<float>(x - cells), 0, static_cast<float>(z - cells)} * FloorGrid::kCell;
      const int spot = floors_.under(point + offset);
      if (spot == kNone || !is_open(truth_, pawn_, floors_.spots()[spot], def_)) continue;
      if (best == kNone || apart(at(spot), point) < apart(at(best), point)) best = spot;
    }
    return best;
  }

  /// Weighted A*. Returns every spot on the path, or none.
  std::vector<Waypoint> run(int start, int goal) {
    goal_ = goal;
    reach(start, kNone, nullptr);
    while (!open_.empty() && open_.top().second != goal) {
      const int spot = open_.top().second;
      open_.pop();
      if (!std::exchange(nodes_[spot].done, true)) expand(spot);
    }
    std::vector<Waypoint> path;
    for (int spot = open_.empty() ? kNone : goal; spot != kNone; spot = nodes_[spot].from)
      path.push_back({at(spot), nodes_[spot].link});
    std::ranges::reverse(path);
    return path;
  }

  std::vector<FloorGrid::Spot> flood(int start) {
    goal_ = start;
    reach(start, kNone, nullptr);
    std::vector<FloorGrid::Spot> reached;
    while (!open_.empty()) {
      const int spot = open_.top().second;
      open_.pop();
      if (std::exchange(nodes_[spot].done, true)) continue;
      reached.push_back(floors_.spots()[spot]);
      expand(spot);
    }
    return reached;
  }

 private:
  struct Node {
    float cost = std::numeric_limits<float>::max();
    int from = kNone;
    const Piece* link = nullptr;
    bool done = false;
  };
  struct LinkEdge {
    int from;
    int to;
    const Piece* link;
  };
  using Entry = std::pair<float, int>;

  Vec3 at(int spot) const { return floors_.spots()[spot].at; }

  void expand(int from) {
    for (const int next : floors_.spots()[from].next) {
      if (next != kNone && !nodes_[next].done && is_open(truth_, pawn_, floors_.spots()[next], def_))
        reach(next, from, nullptr);
    }
    for (const LinkEdge& edge : link_edges_) {
      if (edge.from == from) reach(edge.to, from, edge.link);
    }
  }

  void reach(int spot, int from, const Piece* link) {
    constexpr float kHeuristicWeight = 1.2F;  // A path that is a little long will do.
    const float cost = from == kNone ? 0 : nodes_[from].cost + norm(at(spot) - at(from));
    if (nodes_[spot].done || cost >= nodes_[spot].cost) return;
    nodes_[spot] = {cost, from, link};
    open_.emplace(cost + kHeuristicWeight * norm(at(goal_) - at(spot)), spot);
  }

  const GroundTruth& truth_;
  const Pawn& pawn_;
  PathDef def_;
  const FloorGrid& floors_;
  std::vector<Node> nodes_;
  std::vector<LinkEdge> link_edges_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;
  int goal_ = kNone;
};

}  // namespace

float gap_to(const Cylinder& cylinder, const Pawn& pawn, Vec3 from, Vec3 to) {
  if (cylinder.at.y >= std::max(from.y, to.y) + pawn.profile().height ||
      cylinder.at.y + cylinder.height <= std::min(from.y, to.y))
    return std::numeric_limits<float>::max();
  const Vec3 line = level(to - from);
  const Vec3 offset = level(cylinder.at - from);
  const float share =
      (offset.x * line.x + offset.z * line.z) / std::max(line.x * line.x + line.z * line.z, 1e-9F);
  return norm(offset - line * std::clamp(share, 0.0F, 1.0F)) - cylinder.radius - pawn.profile().radius;
}

std::vector<FloorGrid::Spot> spots_in_reach(const GroundTruth& truth, const Pawn& pawn, const PathDef& def) {
  GridSearch search(truth, pawn, def);
  const int start = search.spot_near(pawn.feet, pawn.profile().radius + FloorGrid::kCell);
  return start == kNone ? std::vector<FloorGrid::Spot>{} : search.flood(start);
}

bool is_straight(const GroundTruth& truth, const Pawn& pawn, Vec3 from, Vec3 to, const PathDef& def) {
  const FloorGrid& floors = truth.floors(pawn.profile());
  const int samples = 1 + static_cast<int>(2 * apart(from, to) / FloorGrid::kCell);
  float height = from.y;
  for (int i = 1; i <= samples; ++i) {
    const Vec3 point = from + (to - from) * (static_cast<float>(i) / static_cast<float>(samples));
    const int spot = floors.under({point.x, height, point.z});
    if (spot == kNone || !is_open(truth, pawn, floors.spots()[spot], def)) return false;
    height = floors.spots()[spot].at.y;
  }
  return std::abs(height - to.y) <= pawn.profile().step;
}

std::optional<std::vector<Waypoint>> find_path(const GroundTruth& truth, const Pawn& pawn, Vec3 from, Vec3 to,
                                               const PathDef& def) {
  if (is_straight(truth, pawn, from, to, def)) return std::vector<Waypoint>{{to}};
  GridSearch search(truth, pawn, def);
  // Either end may be nearer to a wall than the grid can tell, and a door may have shut on the start.
  const int start = search.spot_near(from, 2 * pawn.profile().radius + FloorGrid::kCell);
  const int goal = search.spot_near(to, 2 * FloorGrid::kCell);
  if (start == kNone || goal == kNone) return std::nullopt;
  const std::vector<Waypoint> spots = search.run(start, goal);
  if (spots.empty()) return std::nullopt;
  std::vector<Waypoint> path = {spots.front()};
  for (std::size_t i = 1; i + 1 < spots.size(); ++i) {
    if (spots[i].link != nullptr || spots[i + 1].link != nullptr ||
        !is_straight(truth, pawn, path.back().at, spots[i + 1].at, def))
      path.push_back(spots[i]);
  }
  path.insert(path.end(), {spots.back(), {to}});
  return path;
}

Vec3 slide_along_formations(const GroundTruth& truth, const Pawn& pawn, Vec3 step) {
  const auto dot = [](Vec3 a, Vec3 b) { return a.x * b.x + a.z * b.z; };
  bool is_stopped = false;
  const auto keep_off = [&](Vec3 point, float keep) {
    const float off = apart(point, pawn.feet);
    const Vec3 towards = level(point - pawn.feet) * (1 / std::max(off, kRounding));
    const float excess = dot(step, towards) - std::max(off - keep, 0.0F);
    if (excess <= kRounding / 100) return;
    step = step - towards * excess;
    is_stopped = true;
  };
  for (int slide = 0; slide < 3; ++slide) {
    is_stopped = false;
    for (const Pawn* living : truth.living) {
      const Pawn& other = *living;
      if (!other.formation || other.formation == pawn.formation) continue;
      keep_off(other.feet, pawn.profile().radius + other.profile().radius);
      const Vec3 right = {-other.facing.z, 0, other.facing.x};
      const float along = std::clamp(dot(pawn.feet - other.feet, right), -other.shield / 2, other.shield / 2);
      keep_off(other.feet + right * along, pawn.profile().radius);
    }
    if (!is_stopped) return step;
  }
  return {};
}

Vec3 stride(const GroundTruth& truth, const Pawn& pawn, Vec3 step) {
  const FloorGrid& floors = truth.floors(pawn.profile());
  const float radius = pawn.profile().radius;
  // A pawn that is already in a wall or an obstacle may go anywhere but deeper.
  const float from_walls = std::min(radius - 1.5F * FloorGrid::kCell, truth.gap_to_walls(pawn, pawn.feet));
  const float from_scenery = std::min(radius - FloorGrid::kCell, truth.gap_to_scenery(pawn, pawn.feet));
  for (const Vec3 part : {level(step), Vec3{step.x, 0, 0}, Vec3{0, 0, step.z}}) {
    const Vec3 to = pawn.feet + part;
    const int spot = floors.under(to);
    if (spot != kNone && floors.spots()[spot].room >= from_walls &&
        truth.gap_to_scenery(pawn, to) >= from_scenery)
      return {to.x, floors.spots()[spot].at.y, to.z};
  }
  return pawn.feet;
}

}  // namespace maniple::conformance
