#include "units/right_of_way.hpp"

#include <algorithm>
#include <utility>

#include "units/course.hpp"
#include "units/errands.hpp"

namespace maniple {
namespace {

// In radii of the walker.
constexpr float kClaimRange = 12;  // before a passage, and further at speed
constexpr float kHeedRange = 35;
constexpr float kSamePassage = 8;  // between two cross-sections
constexpr float kSameSection = 2;
constexpr float kFile = 2.3F;
constexpr float kWidestHalf = 6;
constexpr float kMouth = 8;  // kept clear in front of a passage ...
constexpr float kLane = 5;   // ... and to each side of its line

constexpr float kOpposed = -0.3F;   // cosine
constexpr float kLongestTurn = 20;  // s, after which newcomers let the other side have theirs
constexpr float kFreshStart = 2;    // s
constexpr float kAsideSpeed = 2;    // m/s

/// How many must be coming the other way before it is better to wait than to pass them.
float crowd_for(const Narrow& narrow, float radius) {
  const float files = 1 + narrow.width / (kFile * radius);
  return files < 2 ? 0 : files;
}

/// What the claims on a passage mean for one walker.
struct Standing {
  std::uint64_t turn = 0;  ///< The lowest going its way.
  Claim* rival = nullptr;  ///< The claim of the lowest turn going the other way.
  bool overdue = false;    ///< Its own side has had long enough.
  Tick progress = 0;
};

Standing read_claims(Units& units, std::span<const Narrow> passage, float radius, std::uint64_t turn) {
  Standing standing{.turn = turn};
  for (const Narrow& narrow : passage) {
    units.claims.for_each_near(narrow.middle, kSameSection * radius, [&](Claim& claim) {
      const float agreement = dot(claim.heading, narrow.heading);
      if (agreement > -kOpposed) {
        standing.turn = standing.turn == 0 ? claim.turn : std::min(standing.turn, claim.turn);
        standing.progress = std::max(standing.progress, claim.progress);
        standing.overdue |= claim.contested != 0 && units.clock.seconds_since(claim.contested) > kLongestTurn;
      } else if (agreement < kOpposed &&
                 (claim.traffic >= crowd_for(narrow, radius) || claim.contested != 0) &&
                 (standing.rival == nullptr || claim.turn < standing.rival->turn)) {
        standing.rival = &claim;
      }
    });
  }
  return standing;
}

/// The direction of those with right of way, if the walker stands in a passage that they have claimed.
std::optional<Vec2> stream_here(Units& units, Row row, Vec2 heading, std::uint64_t turn) {
  std::optional<Vec2> stream;
  const float radius = units.bodies.rows[row].profile.radius;
  const Vec3 here = units.bodies.footing(row);
  units.claims.for_each_near(here, (kWidestHalf + kSameSection) * radius, [&](const Claim& claim) {
    const Vec2 offset = between(claim.at, here);
    const bool within = std::abs(dot(offset, claim.heading)) < kSameSection * radius &&
                        length(offset) < claim.width / 2 + kSameSection * radius;
    if (within && claim.turn < turn && dot(claim.heading, heading) < kOpposed) stream = claim.heading;
  });
  return stream;
}

Vec2 way_aside(Units& units, Row row, const Narrow& mouth) {
  const float radius = units.bodies.rows[row].profile.radius;
  if (const std::optional<Vec2> stream = stream_here(units, row, mouth.heading, units.walkers[row].turn))
    return *stream;
  const Vec2 offset = between(mouth.middle, units.bodies.positions[row]);
  const float right = cross(mouth.heading, offset);
  const Vec2 sideways = right_of(mouth.heading) * (right >= -0.1F * radius ? 1.0F : -1.0F);
  if (length(offset) < kMouth * radius + mouth.width / 2) return direction(sideways - mouth.heading * 0.7F);
  return std::abs(right) < kLane * radius + mouth.width / 2 ? sideways : Vec2{};
}

/// Without a rival, it is held because its own side has had long enough.
void hold(Units& units, Row row, const Narrow& mouth, Claim* rival, Tick own_sides_progress) {
  Walker& walker = own_walker(units, row);
  if (walker.turn == 0) walker.turn = ++units.claims.last_turn;
  if (rival != nullptr && rival->contested == 0) rival->contested = units.clock.tick;
  walker.phase = Phase::held;
  walker.aside = way_aside(units, row, mouth) * std::min(kAsideSpeed, units.bodies.rows[row].profile.speed);
  walker.progress.when =
      std::max(walker.progress.when, rival != nullptr ? rival->progress : own_sides_progress);
  walker.progress.obstacle = rival != nullptr ? rival->holder : Id{};
}

void release(Units& units, Row row) {
  Walker& walker = own_walker(units, row);
  if (walker.phase != Phase::held) return;
  walker.phase = Phase::travelling;
  accept_setback(walker.progress, to_go(walker, units.bodies.footing(row)));
  walker.progress.obstacle = {};
  // If those that it waited for gave up, the time that they lost is not held against it; but only so often.
  if (units.clock.seconds_since(walker.progress.when) > kFreshStart &&
      walker.progress.setbacks < kMostSetbacks) {
    ++walker.progress.setbacks;
    walker.progress.when = units.clock.tick;
  }
  request_plan(units, row);
}

bool waits_on_a_walker(const Units& units, Row row) {
  const std::optional<Row> other = units.find_row(units.bodies.rows[row].blocker);
  return !other || under_way(units.walkers[*other]);
}

/// Takes a turn, and renews the claims on the passage, whose first cross-section is `ahead` metres off.
void join_queue(Units& units, Row row, std::span<const Narrow> passage, const Standing& standing,
                float ahead) {
  Walker& walker = own_walker(units, row);
  const Physique& profile = units.bodies.rows[row].profile;
  walker.turn = standing.turn != 0 ? standing.turn : ++units.claims.last_turn;
  walker.in_file = std::ranges::min(passage, {}, &Narrow::width).width < 2 * kFile * profile.radius;
  walker.in_passage = ahead <= 0;
  walker.waypoint = passage[std::min<std::size_t>(passage.size() - 1, 3)].middle +
                    passage.front().heading * (4 * profile.radius);
  // Whoever gets on in the passage shortens the wait before it, but may be no help to one wedged inside.
  if (ahead > kSameSection * profile.radius && waits_on_a_walker(units, row))
    walker.progress.hear(standing.progress);
  for (const Narrow& narrow : passage) {
    units.claims.stake({.at = narrow.middle,
                        .heading = narrow.heading,
                        .width = narrow.width,
                        .turn = walker.turn,
                        .holder = units.bodies.ids[row],
                        .renewed = units.clock.tick,
                        .progress = walker.progress.news},
                       kSameSection * profile.radius / 2);
  }
}

}  // namespace

/// Returns the metres to its first cross-section that is still ahead.
float RightOfWay::gather_next_passage(const Units& units, Row row) {
  const Walker& walker = units.walkers[row];
  const float radius = units.bodies.rows[row].profile.radius;
  const float left = to_go(walker, units.bodies.footing(row));
  passage_.clear();
  float first = 0;
  float last = -kSameSection * radius;
  const auto gather = [&](const Route* route, float beyond) {
    if (route == nullptr) return;
    const auto ahead = [&](const Narrow& narrow) { return left - beyond - narrow.to_go; };
    for (auto next = std::ranges::upper_bound(route->narrows, last, {}, ahead); next != route->narrows.end();
         ++next) {
      if (!passage_.empty() && ahead(*next) > last + kSamePassage * radius) return;
      last = ahead(*next);
      if (passage_.empty()) first = last;
      passage_.push_back(*next);
    }
  };
  gather(branch_of(units, walker), beyond_branch(units, walker));
  if (const Route* trunk = trunk_of(units, walker)) gather(trunk, distance(trunk->end, walker.goal));
  return first;
}

bool RightOfWay::attend(Units& units, Row row) {
  Walker& walker = own_walker(units, row);
  // One that is only going back to its place gives way to all as it is.
  const bool sets_out = walker.phase == Phase::travelling && walker.errand == Errand::outward;
  if (!sets_out && walker.phase != Phase::held) return false;
  const Physique& profile = units.bodies.rows[row].profile;
  const float ahead = gather_next_passage(units, row);
  if (passage_.empty() || ahead > kHeedRange * profile.radius + profile.speed) {
    release(units, row);
    return std::exchange(walker.turn, 0) != 0 && passage_.empty();
  }

  const Narrow mouth = passage_.front();
  const Standing standing = read_claims(units, passage_, profile.radius, walker.turn);
  const bool is_newcomer = walker.turn == 0 || walker.phase == Phase::held;
  const bool outranked =
      standing.rival != nullptr && (standing.turn == 0 || standing.rival->turn < standing.turn);
  // One who is as good as there passes nothing, and comrades on their slots must not hold each other off.
  const bool is_there = to_go(walker, units.bodies.footing(row)) < kSamePassage * profile.radius / 2;
  if (is_there && (outranked || walker.turn == 0)) {
    release(units, row);
    walker.turn = 0;
    return false;
  }
  if (outranked || (standing.overdue && is_newcomer)) {
    hold(units, row, mouth, outranked ? standing.rival : nullptr, standing.progress);
    return false;
  }
  release(units, row);
  if (walker.turn == 0 && ahead > kClaimRange * profile.radius + 0.4F * profile.speed) return false;

  join_queue(units, row, passage_, standing, ahead);
  return false;
}

}  // namespace maniple
