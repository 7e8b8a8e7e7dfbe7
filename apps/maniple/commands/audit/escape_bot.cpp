#include "commands/audit/escape_bot.hpp"

#include <map>
#include <set>
#include <tuple>

#include "maniple/snapshot.hpp"

namespace maniple::cli::audit {
namespace {

constexpr float kAway = 4;               // m beyond the furthest slot
constexpr float kPushOnGap = 0.5F;       // s of pushing on a gap after the player has stopped
constexpr float kPushElsewhere = 0.05F;  // s, likewise on anything else
constexpr float kStartUp = 0.15F;        // s
constexpr float kStopped = 0.1F;         // of its speed
constexpr float kLeastCell = 0.3F;       // m
constexpr float kCellsAcross = 60;       // at the most, over the whole area of the search
constexpr float kNearGap = 3;            // cells

/// A state that the player has got to, and how.
struct SearchNode {
  Snapshot state;
  Vec3 at;
  std::vector<Walk> walks;
};

float reach_of(const FormationInfo& formation) {
  float reach = 0;
  for (const SlotInfo& slot : formation.slots)
    reach = std::max(reach, distance_xz(formation.centre, slot.at));
  return reach + kAway;
}

class EscapeBot {
 public:
  EscapeBot(const EscapeContext& context, const FormationInfo& formation, std::span<const Gap> bounds)
      : context_(context),
        world_(context.world),
        formation_(formation),
        bounds_(bounds),
        body_(world_.body(context.subject)->profile),
        reach_(reach_of(formation)),
        cell_(std::max({body_.radius, kLeastCell, 2 * reach_ / kCellsAcross})) {}

  EscapeAttempt run() {
    SearchNode start = {.at = position()};
    world_.snapshot(start.state);
    search(start);
    world_.restore(start.state);
    return attempt_;
  }

 private:
  Vec3 position() const { return world_.body(context_.subject)->ground; }
  int ticks(float seconds) const {
    return 1 + static_cast<int>(seconds * static_cast<float>(context_.tick_rate));
  }

  void search(const SearchNode& start) {
    for (const Gap& gap : formation_.gaps) {
      const Vec3 gap_centre = midpoint_of(gap.from, gap.to);
      if (push(start, direction_xz(start.at, gap_centre), distance_xz(start.at, gap_centre) + 2 * cell_,
               kPushOnGap))
        return;
    }
    if (expand(start)) return;
    // The furthest out first, which ends the search soonest if there is a way.
    while (!frontier_.empty()) {
      if (expand(frontier_.extract(std::prev(frontier_.end())).mapped())) return;
    }
  }

  bool expand(const SearchNode& here) {
    for (const Gap& gap : formation_.gaps) {
      const Vec3 gap_centre = midpoint_of(gap.from, gap.to);
      const float far = distance_xz(here.at, gap_centre);
      if (far < kNearGap * cell_ &&
          push(here, direction_xz(here.at, gap_centre), far + cell_, kPushElsewhere))
        return true;
    }
    return std::ranges::any_of(
        kCompass, [&](Vec3 direction) { return push(here, direction, 1.5F * cell_, kPushElsewhere); });
  }

  /// Walks the player one way from a node. True if the player escaped.
  bool push(const SearchNode& from, Vec3 direction, float length, float push_time) {
    ++attempt_.pushes;
    world_.restore(from.state);
    const Walk walk = {world_.tick(), moved(from.at, direction, length + body_.speed)};
    world_.walk(context_.subject, walk.to);
    const float stopped_step = kStopped * body_.speed / static_cast<float>(context_.tick_rate);
    Vec3 at = from.at;
    WayOut way_out = WayOut::none;
    int stopped = 0;
    for (int left = ticks(2 * length / body_.speed + kStartUp + push_time);
         left > 0 && way_out == WayOut::none && stopped <= ticks(push_time) &&
         distance_xz(from.at, at) < length;
         --left) {
      world_.step();
      const Vec3 before = std::exchange(at, position());
      stopped = distance_xz(before, at) < stopped_step ? stopped + 1 : 0;
      way_out = way_out_between(before, at);
    }
    if (way_out == WayOut::none && dot_xz(offset_xz(from.at, at), direction) < length / 2)
      way_out = probe_ledge(context_, formation_, at, direction);
    if (way_out == WayOut::none && !visited_.insert(cell_of(at)).second) return false;

    std::vector<Walk> walks = from.walks;
    walks.push_back(walk);
    if (way_out != WayOut::none) {
      attempt_ = {way_out, attempt_.pushes, std::move(walks), at, world_.tick()};
      return true;
    }
    const auto next = frontier_.emplace(distance_xz(formation_.centre, at),
                                        SearchNode{.at = at, .walks = std::move(walks)});
    world_.snapshot(next->second.state);
    return false;
  }

  WayOut way_out_between(Vec3 before, Vec3 at) const {
    const auto is_crossed = [&](const Gap& gap) { return segments_cross(before, at, gap.from, gap.to); };
    if (std::ranges::any_of(bounds_, is_crossed)) return WayOut::gap;
    const auto is_reached = [&](Vec3 end) {
      return distance_xz(at, end) < cell_ && std::abs(at.y - end.y) <= body_.step;
    };
    if (std::ranges::any_of(context_.link_ends, is_reached)) return WayOut::link;
    return distance_xz(formation_.centre, at) > reach_ ? WayOut::away : WayOut::none;
  }

  std::tuple<float, float, float> cell_of(Vec3 at) const {
    const Vec3 offset = offset_xz(formation_.centre, at);
    return {std::round(offset.x / cell_), std::round(offset.z / cell_),
            std::round((at.y - formation_.centre.y) / body_.height)};
  }

  const EscapeContext& context_;
  World& world_;
  const FormationInfo& formation_;
  std::span<const Gap> bounds_;
  Profile body_;
  float reach_;
  float cell_;
  std::set<std::tuple<float, float, float>> visited_;
  std::multimap<float, SearchNode> frontier_;  ///< By distance from the centre.
  EscapeAttempt attempt_;
};

}  // namespace

EscapeAttempt try_to_escape(const EscapeContext& context, const FormationInfo& formation,
                            std::span<const Gap> bounds) {
  return EscapeBot(context, formation, bounds).run();
}

}  // namespace maniple::cli::audit
