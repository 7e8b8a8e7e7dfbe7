#include "commands/audit/escape_bot.hpp"

#include <map>
#include <set>
#include <tuple>

#include "maniple/snapshot.hpp"

namespace maniple::cli::audit {
namespace {

constexpr float kAway = 4;           // m beyond the furthest slot
constexpr float kLeans = 0.5F;       // s on a gap, after it has come to a stop
constexpr float kPauses = 0.05F;     // s, likewise on anything else
constexpr float kGetsGoing = 0.15F;  // s
constexpr float kStopped = 0.1F;     // of its speed
constexpr float kLeastCell = 0.3F;   // m
constexpr float kCellsAcross = 60;   // at the most, over all that is not yet away
constexpr float kNearGap = 3;        // cells

/// A state that the player has got to, and how.
struct Foothold {
  Snapshot state;
  Vec3 at;
  std::vector<Walk> walks;
};

float reach_of(const FormationInfo& formation) {
  float reach = 0;
  for (const SlotInfo& slot : formation.slots) reach = std::max(reach, distance(formation.centre, slot.at));
  return reach + kAway;
}

class Prowler {
 public:
  Prowler(const Scope& scope, const FormationInfo& formation, std::span<const Gap> bounds)
      : scope_(scope),
        world_(scope.world),
        formation_(formation),
        bounds_(bounds),
        body_(world_.body(scope.subject)->profile),
        reach_(reach_of(formation)),
        cell_(std::max({body_.radius, kLeastCell, 2 * reach_ / kCellsAcross})) {}

  Attempt run() {
    Foothold start = {.at = position()};
    world_.snapshot(start.state);
    search(start);
    world_.restore(start.state);
    return attempt_;
  }

 private:
  Vec3 position() const { return world_.body(scope_.subject)->ground; }
  int ticks(float seconds) const {
    return 1 + static_cast<int>(seconds * static_cast<float>(scope_.tick_rate));
  }

  void search(const Foothold& start) {
    for (const Gap& gap : formation_.gaps) {
      const Vec3 mouth = middle(gap.from, gap.to);
      if (push(start, towards(start.at, mouth), distance(start.at, mouth) + 2 * cell_, kLeans)) return;
    }
    if (spread_from(start)) return;
    // The furthest out first, which ends the search soonest if there is a way.
    while (!frontier_.empty()) {
      if (spread_from(frontier_.extract(std::prev(frontier_.end())).mapped())) return;
    }
  }

  bool spread_from(const Foothold& here) {
    for (const Gap& gap : formation_.gaps) {
      const Vec3 mouth = middle(gap.from, gap.to);
      const float far = distance(here.at, mouth);
      if (far < kNearGap * cell_ && push(here, towards(here.at, mouth), far + cell_, kPauses)) return true;
    }
    return std::ranges::any_of(kCompass, [&](Flat way) { return push(here, way, 1.5F * cell_, kPauses); });
  }

  /// Whether that got it out.
  bool push(const Foothold& from, Flat way, float length, float persists) {
    ++attempt_.pushes;
    world_.restore(from.state);
    const Walk walk = {world_.tick(), moved(from.at, way, length + body_.speed)};
    world_.walk(scope_.subject, walk.to);
    const float creep = kStopped * body_.speed / static_cast<float>(scope_.tick_rate);
    Vec3 at = from.at;
    WayOut way_out = WayOut::none;
    int stopped = 0;
    for (int left = ticks(2 * length / body_.speed + kGetsGoing + persists);
         left > 0 && way_out == WayOut::none && stopped <= ticks(persists) && distance(from.at, at) < length;
         --left) {
      world_.step();
      const Vec3 before = std::exchange(at, position());
      stopped = distance(before, at) < creep ? stopped + 1 : 0;
      way_out = passed(before, at);
    }
    if (way_out == WayOut::none && dot(between(from.at, at), way) < length / 2)
      way_out = look_over_brink(scope_, formation_, at, way);
    if (way_out == WayOut::none && !visited_.insert(cell_of(at)).second) return false;

    std::vector<Walk> walks = from.walks;
    walks.push_back(walk);
    if (way_out != WayOut::none) {
      attempt_ = {way_out, attempt_.pushes, std::move(walks), at, world_.tick()};
      return true;
    }
    const auto next =
        frontier_.emplace(distance(formation_.centre, at), Foothold{.at = at, .walks = std::move(walks)});
    world_.snapshot(next->second.state);
    return false;
  }

  WayOut passed(Vec3 before, Vec3 at) const {
    const auto is_crossed = [&](const Gap& gap) { return do_cross(before, at, gap.from, gap.to); };
    if (std::ranges::any_of(bounds_, is_crossed)) return WayOut::gap;
    const auto is_reached = [&](Vec3 end) {
      return distance(at, end) < cell_ && std::abs(at.y - end.y) <= body_.step;
    };
    if (std::ranges::any_of(scope_.link_ends, is_reached)) return WayOut::link;
    return distance(formation_.centre, at) > reach_ ? WayOut::away : WayOut::none;
  }

  std::tuple<float, float, float> cell_of(Vec3 at) const {
    const Flat offset = between(formation_.centre, at);
    return {std::round(offset.x / cell_), std::round(offset.z / cell_),
            std::round((at.y - formation_.centre.y) / body_.height)};
  }

  const Scope& scope_;
  World& world_;
  const FormationInfo& formation_;
  std::span<const Gap> bounds_;
  Profile body_;
  float reach_;
  float cell_;
  std::set<std::tuple<float, float, float>> visited_;
  std::multimap<float, Foothold> frontier_;  ///< By distance from the centre.
  Attempt attempt_;
};

}  // namespace

Attempt prowl(const Scope& scope, const FormationInfo& formation, std::span<const Gap> bounds) {
  return Prowler(scope, formation, bounds).run();
}

}  // namespace maniple::cli::audit
