#include "conformance/ways.hpp"

#include <algorithm>
#include <limits>
#include <queue>
#include <utility>

namespace maniple::conformance {
namespace {

constexpr int kNone = Floors::kNone;

bool clears_posts(const Pawn& pawn, Vec3 from, Vec3 to, const WayDef& def) {
  return std::ranges::all_of(def.posts,
                             [&](const Post& post) { return gap_to(post, pawn, from, to) >= def.spare; });
}

bool is_open(const Truth& truth, const Pawn& pawn, const Floors::Spot& spot, const WayDef& def) {
  const float needed = pawn.profile().radius + def.spare;
  if (def.from_missing && truth.is_missing(spot.at, *def.from_missing)) return false;
  return spot.room >= needed && truth.gap_to_scenery(pawn, spot.at) >= needed &&
         clears_posts(pawn, spot.at, spot.at, def);
}

class WaySearch {
 public:
  WaySearch(const Truth& truth, const Pawn& pawn, const WayDef& def)
      : truth_(truth),
        pawn_(pawn),
        def_(def),
        floors_(truth.floors(pawn.profile())),
        marks_(floors_.spots().size()) {
    for (const Piece* piece : truth.links_for(pawn)) {
      const int from = spot_near(piece->link.from, 1);
      const int to = spot_near(piece->link.to, 1);
      if (from == kNone || to == kNone || !clears_posts(pawn, piece->link.from, piece->link.to, def))
        continue;
      leaps_.push_back({from, to, piece});
      if (piece->link.two_way) leaps_.push_back({to, from, piece});
    }
  }

  /// The nearest open spot, on the highest storey that is not over the point.
  int spot_near(Vec3 point, float reach) const {
    int best = kNone;
    const int cells = static_cast<int>(reach / Floors::kCell);
    for (int i = 0; i < (2 * cells + 1) * (2 * cells + 1); ++i) {
      const auto [x, z] = std::div(i, 2 * cells + 1);
      const Vec3 offset =
          Vec3{static_cast<float>(x - cells), 0, static_cast<float>(z - cells)} * Floors::kCell;
      const int spot = floors_.under(point + offset);
      if (spot == kNone || !is_open(truth_, pawn_, floors_.spots()[spot], def_)) continue;
      if (best == kNone || apart(at(spot), point) < apart(at(best), point)) best = spot;
    }
    return best;
  }

  /// Every spot on the way, or none.
  std::vector<Waypoint> run(int start, int goal) {
    goal_ = goal;
    reach(start, kNone, nullptr);
    while (!open_.empty() && open_.top().second != goal) {
      const int spot = open_.top().second;
      open_.pop();
      if (!std::exchange(marks_[spot].done, true)) spread(spot);
    }
    std::vector<Waypoint> way;
    for (int spot = open_.empty() ? kNone : goal; spot != kNone; spot = marks_[spot].from)
      way.push_back({at(spot), marks_[spot].link});
    std::ranges::reverse(way);
    return way;
  }

  std::vector<Floors::Spot> flood(int start) {
    goal_ = start;
    reach(start, kNone, nullptr);
    std::vector<Floors::Spot> reached;
    while (!open_.empty()) {
      const int spot = open_.top().second;
      open_.pop();
      if (std::exchange(marks_[spot].done, true)) continue;
      reached.push_back(floors_.spots()[spot]);
      spread(spot);
    }
    return reached;
  }

 private:
  struct Mark {
    float cost = std::numeric_limits<float>::max();
    int from = kNone;
    const Piece* link = nullptr;
    bool done = false;
  };
  struct Leap {
    int from;
    int to;
    const Piece* link;
  };
  using Entry = std::pair<float, int>;

  Vec3 at(int spot) const { return floors_.spots()[spot].at; }

  void spread(int from) {
    for (const int next : floors_.spots()[from].next) {
      if (next != kNone && !marks_[next].done && is_open(truth_, pawn_, floors_.spots()[next], def_))
        reach(next, from, nullptr);
    }
    for (const Leap& leap : leaps_) {
      if (leap.from == from) reach(leap.to, from, leap.link);
    }
  }

  void reach(int spot, int from, const Piece* link) {
    constexpr float kGreed = 1.2F;  // A way that is a little long will do.
    const float cost = from == kNone ? 0 : marks_[from].cost + norm(at(spot) - at(from));
    if (marks_[spot].done || cost >= marks_[spot].cost) return;
    marks_[spot] = {cost, from, link};
    open_.emplace(cost + kGreed * norm(at(goal_) - at(spot)), spot);
  }

  const Truth& truth_;
  const Pawn& pawn_;
  WayDef def_;
  const Floors& floors_;
  std::vector<Mark> marks_;
  std::vector<Leap> leaps_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;
  int goal_ = kNone;
};

}  // namespace

float gap_to(const Post& post, const Pawn& pawn, Vec3 from, Vec3 to) {
  if (post.at.y >= std::max(from.y, to.y) + pawn.profile().height ||
      post.at.y + post.height <= std::min(from.y, to.y))
    return std::numeric_limits<float>::max();
  const Vec3 line = level(to - from);
  const Vec3 offset = level(post.at - from);
  const float share =
      (offset.x * line.x + offset.z * line.z) / std::max(line.x * line.x + line.z * line.z, 1e-9F);
  return norm(offset - line * std::clamp(share, 0.0F, 1.0F)) - post.radius - pawn.profile().radius;
}

std::vector<Floors::Spot> spots_in_reach(const Truth& truth, const Pawn& pawn, const WayDef& def) {
  WaySearch search(truth, pawn, def);
  const int start = search.spot_near(pawn.feet, pawn.profile().radius + Floors::kCell);
  return start == kNone ? std::vector<Floors::Spot>{} : search.flood(start);
}

bool is_straight(const Truth& truth, const Pawn& pawn, Vec3 from, Vec3 to, const WayDef& def) {
  const Floors& floors = truth.floors(pawn.profile());
  const int samples = 1 + static_cast<int>(2 * apart(from, to) / Floors::kCell);
  float height = from.y;
  for (int i = 1; i <= samples; ++i) {
    const Vec3 point = from + (to - from) * (static_cast<float>(i) / static_cast<float>(samples));
    const int spot = floors.under({point.x, height, point.z});
    if (spot == kNone || !is_open(truth, pawn, floors.spots()[spot], def)) return false;
    height = floors.spots()[spot].at.y;
  }
  return std::abs(height - to.y) <= pawn.profile().step;
}

std::optional<std::vector<Waypoint>> find_way(const Truth& truth, const Pawn& pawn, Vec3 from, Vec3 to,
                                              const WayDef& def) {
  if (is_straight(truth, pawn, from, to, def)) return std::vector<Waypoint>{{to}};
  WaySearch search(truth, pawn, def);
  // Either end may be nearer to a wall than the grid can tell, and a door may have shut on the start.
  const int start = search.spot_near(from, 2 * pawn.profile().radius + Floors::kCell);
  const int goal = search.spot_near(to, 2 * Floors::kCell);
  if (start == kNone || goal == kNone) return std::nullopt;
  const std::vector<Waypoint> spots = search.run(start, goal);
  if (spots.empty()) return std::nullopt;
  std::vector<Waypoint> way = {spots.front()};
  for (std::size_t i = 1; i + 1 < spots.size(); ++i) {
    if (spots[i].link != nullptr || spots[i + 1].link != nullptr ||
        !is_straight(truth, pawn, way.back().at, spots[i + 1].at, def))
      way.push_back(spots[i]);
  }
  way.insert(way.end(), {spots.back(), {to}});
  return way;
}

Vec3 past_formations(const Truth& truth, const Pawn& pawn, Vec3 step) {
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

Vec3 stride(const Truth& truth, const Pawn& pawn, Vec3 step) {
  const Floors& floors = truth.floors(pawn.profile());
  const float radius = pawn.profile().radius;
  // One that is in something already may go anywhere but deeper.
  const float from_walls = std::min(radius - 1.5F * Floors::kCell, truth.gap_to_walls(pawn, pawn.feet));
  const float from_scenery = std::min(radius - Floors::kCell, truth.gap_to_scenery(pawn, pawn.feet));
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
