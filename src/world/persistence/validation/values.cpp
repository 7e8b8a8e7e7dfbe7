// A rule about one value, wherever that occurs, is an overload of `is_valid`. What a call would have refused
// is held to that call's own check.
#include <algorithm>
#include <cmath>
#include <limits>

#include "base/archive/schema.hpp"
#include "world/api/checks.hpp"
#include "world/persistence/validation/rules.hpp"

namespace maniple {
namespace {

constexpr float kLargestFloat = std::numeric_limits<float>::max();
/// Beyond any length, speed or time that a world comes to, and yet its fourth power is finite.
constexpr float kLargestMeasure = 1e8F;

constexpr float kWidestNarrow = 1000;  // m

bool is_between(float value, float least, float most) { return value >= least && value <= most; }
bool is_time(float seconds) { return static_cast<bool>(check_seconds("", seconds)); }
bool is_heading(Vec2 heading) { return length_squared(heading) <= 1.1F; }
bool is_unit(Vec2 heading) { return is_between(length_squared(heading), 0.9F, 1.1F); }

/// `rotation` is a series, which runs away beyond a turn or so.
bool is_angle(float angle) { return std::abs(angle) <= 7; }

/// Something may have been put at the world's edge, and have reached or walked past it.
bool is_near_world(Vec3 at) { return in_world({at.x / 2, at.y / 2, at.z / 2}); }

template <class T>
bool is_valid(const T& value) {
  if constexpr (std::is_enum_v<T> && requires { name(value); }) return !name(value).empty();
  return true;
}

bool is_valid(Mover mover) { return static_cast<bool>(check(mover)); }
bool is_valid(Blocks blocks) { return blocks <= Blocks::sight; }
bool is_valid(const BodyParams& physique) { return static_cast<bool>(check(profile_of(physique))); }
bool is_valid(const Space& space) { return static_cast<bool>(check(space)); }
bool is_valid(const Clock& clock) { return clock.rate > 0 && clock.tick < kNever / 2; }
bool is_valid(const Ledger& ledger) { return ledger.last_serial < kNever / 2; }
bool is_valid(const LongSearch& search) {
  return search.restarts <= LongSearch::kMostRestarts && is_near_world(search.from) &&
         is_near_world(search.to);
}
bool is_valid(const SupportCall& call) { return is_near_world(call.at); }
bool is_valid(const Cue& cue) { return static_cast<bool>(check(cue.kind, cue.def)); }
bool is_valid(const PlayerControls& console) { return !console.has_camera || check(console.camera); }
bool is_valid(const Marker& spot) {
  return is_near_world(spot.at) && is_heading(spot.facing) && is_time(spot.cooling);
}
bool is_valid(const Area& area) { return is_between(area.cost, 0.1F, 1000); }

bool is_valid(const LinkTraversal& rail) {
  return rail.leg <= LinkTraversal::kLastLeg &&
         std::ranges::all_of(std::array{rail.entrance, rail.bend, rail.exit}, is_near_world);
}

/// A vacant walker's are blank.
bool is_valid(const CombatParams& arms) {
  return arms == CombatParams{} || check(with_combat_params({}, arms));
}

bool is_valid(const Layout& layout) {
  return check(MoveDef{.formation = layout.shape, .per_row = layout.per_row}) &&
         is_between(layout.spacing, 0.1F, 100) && is_heading(layout.facing);
}

bool is_valid(GoalReach reach) { return reach <= GoalReach::nearest; }
bool is_valid(const Fallback& fallback) {
  return is_near_world(fallback.asked) && is_near_world(fallback.place);
}
bool is_valid(const Tracking& tracking) { return is_near_world(tracking.at) && is_near_world(tracking.tail); }

bool is_valid(const Move& move) {
  if (move.purpose == Purpose::follow && !move.target) return false;
  return is_time(move.patience) && is_heading(move.facing) && is_near_world(move.destination);
}

bool is_valid(Phase phase) { return phase <= Phase::backing_out; }
bool is_valid(const RightOfWay& right) { return right.return_level <= level::kReturning; }
bool is_valid(const Push& push) { return push.priority >= 0; }
bool is_valid(const StaticBlocker& plug) {
  return is_near_world(plug.at) && is_near_world(raised(plug.shield, 0));
}
bool is_valid(const Chokepoint& narrow) {
  return is_near_world(narrow.middle) && is_heading(narrow.heading) &&
         is_between(narrow.width, 0, kWidestNarrow);
}
bool is_valid(const Flow& flow) {
  return is_near_world(flow.at) && is_heading(flow.heading) && is_between(flow.width, 0, kWidestNarrow);
}

bool is_valid(const Wheel& wheel) {
  return is_angle(wheel.angle) && (wheel.length == 0 || wheel.length > kTiny);
}
bool is_valid(const March& march) { return is_angle(march.heading_offset) && march.block.reach >= 0; }

bool is_valid(const Prism& prism) {
  return in_world(prism.base) && is_unit(prism.facing) &&
         std::ranges::all_of(std::array{2 * prism.half_length, 2 * prism.half_width, prism.height},
                             [](float side) { return is_between(side, 0.01F, 10000); });
}

bool is_valid(const Link& link) {
  return static_cast<bool>(
      check(LinkDef{.from = link.from, .to = link.to, .speed = link.speed, .cost = link.cost}));
}

/// Worlds on one level share baked tiles by the digest, so a wrong one would harm the others too.
bool is_valid(const Addition& addition) {
  const Mesh& mesh = addition.mesh;
  if (mesh.triangles.empty() || !check(mesh) || addition.digest != hash_of(mesh)) return false;
  std::vector<Vec3> corners;
  for (const auto& triangle : mesh.triangles) {
    for (const std::uint32_t vertex : triangle) corners.push_back(mesh.vertices[vertex]);
  }
  return addition.bounds == bounds_of(corners);
}

bool is_valid(const Scenery& scenery) {
  return std::ranges::all_of(scenery.missing, [](const Region& region) {
    return check(region) && is_near_world(region.min) && is_near_world(region.max);
  });
}

bool is_valid(const FormationSlot& post) {
  return is_heading(post.facing) &&
         std::ranges::all_of(std::array{post.at, post.aside, post.staging, post.gate_aside}, is_near_world);
}

bool is_valid(const Formation& formation) {
  return is_time(formation.escape_time) && is_time(formation.timeout) && is_time(formation.hold) &&
         is_time(formation.support.window) && is_time(formation.support.timeout) &&
         is_between(formation.subject_radius, 0, 10) && formation.pace >= 0 &&
         is_near_world(formation.centre) && is_heading(formation.facing) &&
         std::ranges::all_of(formation.path, is_near_world);
}

bool is_valid(const Body& body) {
  return is_near_world({body.sidestep, body.floor, 0}) && std::isfinite(body.queue_speed);
}

bool is_valid(const Bodies& bodies) {
  return std::ranges::all_of(bodies.facings, [](Vec3 facing) { return is_heading(flat(facing)); });
}

template <class T>
bool is_valid(const Pool<T>& pool) {
  if (pool.values.size() != pool.generations.size()) return false;
  std::vector<bool> listed(pool.values.size());
  for (const std::uint32_t index : pool.vacant) {
    if (index >= listed.size() || listed[index] || pool.generations[index] % 2 == 1) return false;
    listed[index] = true;
  }
  return true;
}

/// These hold health, or what a host gave in its own units or of any size.
template <class T>
constexpr bool kIsUnbounded =
    std::is_same_v<T, CombatParams> || std::is_same_v<T, CombatState> || std::is_same_v<T, CameraDef> ||
    std::is_same_v<T, Event> || std::is_same_v<T, Body>;

struct ValueChecker {
  bool all_valid = true;
  float largest = kLargestMeasure;

  // The largest float stands for what has not been measured.
  void look_at(float value) {
    all_valid = all_valid && (std::abs(value) <= largest || value == kLargestFloat);
  }
  void look_at(Vec2 value) { look_at(raised(value)); }
  void look_at(Vec3 value) {
    const float most = std::min(largest, kLargestFloat);
    all_valid =
        all_valid && std::abs(value.x) <= most && std::abs(value.y) <= most && std::abs(value.z) <= most;
  }
  /// A vertex that no triangle uses may be anything.
  static void look_at(const Mesh& /*mesh*/) {}

  template <class T>
  void look_at(const T& value) {
    const float outer = largest;
    if constexpr (kIsUnbounded<T>) largest = std::numeric_limits<float>::infinity();
    if constexpr (archive::form_of<T>() == archive::Form::list) {
      for (const auto& element : value) look_at(element);
    } else if constexpr (archive::form_of<T>() == archive::Form::record) {
      visit_fields(*this, value);
    }
    largest = outer;
    all_valid = all_valid && is_valid(value);
  }

  template <class... Members>
  void members(std::string_view /*names*/, const Members&... members) {
    (look_at(members), ...);
  }
};

}  // namespace

bool values_are_possible(const SavedWorld& saved) {
  ValueChecker checker;
  checker.look_at(saved);
  return checker.all_valid;
}

}  // namespace maniple
