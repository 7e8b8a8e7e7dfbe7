// The rules about single values. Each is an overload of `is_valid`, and applies wherever its type occurs. A
// value that comes from an API call is held to that call's own check.
#include <algorithm>
#include <cmath>
#include <limits>

#include "base/archive/schema.hpp"
#include "units/ai/exposure.hpp"
#include "world/api/checks.hpp"
#include "world/persistence/validation/rules.hpp"

namespace maniple {
namespace {

constexpr float kMaxFloat = std::numeric_limits<float>::max();
/// Larger than any length, speed or time in a world, yet small enough that its fourth power is finite.
constexpr float kMaxMeasure = 1e8F;

constexpr float kMaxChokepointWidth = 1000;  // m

bool is_between(float value, float min, float max) { return value >= min && value <= max; }
bool is_time(float seconds) { return static_cast<bool>(check_seconds("", seconds)); }
bool is_heading(Vec2 heading) { return length_squared(heading) <= 1.1F; }
bool is_unit(Vec2 heading) { return is_between(length_squared(heading), 0.9F, 1.1F); }

/// `rotation` is a power series, which diverges beyond about one turn.
bool is_angle(float angle) { return std::abs(angle) <= 7; }

/// Something may have been put at the world's edge, and have reached or walked past it.
bool is_near_world(Vec3 at) { return in_world({at.x / 2, at.y / 2, at.z / 2}); }

template <class T>
bool is_valid(const T& value) {
  if constexpr (std::is_enum_v<T> && requires { name(value); }) return !name(value).empty();
  return true;
}

bool is_valid(Mover mover) { return static_cast<bool>(check_enum("mover", mover)); }
bool is_valid(Blocks blocks) { return blocks <= Blocks::sight; }
bool is_valid(const BodyParams& params) { return static_cast<bool>(check(with(Profile{}, params))); }
bool is_valid(const Space& space) { return static_cast<bool>(check(space)); }
bool is_valid(const Clock& clock) { return clock.rate > 0 && clock.tick < kNever / 2; }
bool is_valid(const Ledger& ledger) { return ledger.last_serial < kNever / 2; }
bool is_valid(const LongSearch& search) {
  return search.restarts <= LongSearch::kMaxRestarts && is_near_world(search.from) &&
         is_near_world(search.to);
}
bool is_valid(const SupportCall& call) { return is_near_world(call.at); }
bool is_valid(const Suspicion& suspicion) { return is_between(suspicion.level, 0, 1); }
bool is_valid(const Exposure& exposure) {
  return is_between(exposure.visibility, 0, kMaxVisibility) &&
         is_between(exposure.height, 0, kMaxShownHeight);
}
bool is_valid(const Patrol& patrol) {
  return static_cast<bool>(check(PatrolDef{patrol.points, patrol.mode}));
}
bool is_valid(const Noise& noise) { return static_cast<bool>(check(NoiseDef{noise.at, noise.radius})); }
bool is_valid(const Investigation& investigation) {
  return investigation.stage <= InvestigationStage::returning && is_near_world(investigation.at) &&
         is_near_world(investigation.searched_round) && is_near_world(investigation.post) &&
         is_heading(investigation.post_facing);
}
bool is_valid(const Cue& cue) { return static_cast<bool>(check(cue.kind, cue.def)); }
bool is_valid(const PlayerControls& controls) { return !controls.has_camera || check(controls.camera); }
bool is_valid(const Marker& marker) {
  return is_near_world(marker.at) && is_heading(marker.facing) && is_time(marker.cooling);
}
bool is_valid(const Area& area) { return is_between(area.cost, 0.1F, 1000); }

bool is_valid(const LinkTraversal& traversal) {
  return traversal.leg <= LinkTraversal::kLastLeg &&
         std::ranges::all_of(std::array{traversal.entrance, traversal.bend, traversal.exit}, is_near_world);
}

/// A vacant agent record has blank parameters.
bool is_valid(const CombatParams& combat) {
  return combat == CombatParams{} || check(with(Profile{}, combat));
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

bool is_valid(Phase phase) { return phase <= Phase::steered; }
bool is_valid(Fit fit) { return fit <= Fit::loose; }
bool is_valid(const RightOfWay& right) { return right.return_level <= level::kReturning; }
bool is_valid(const Push& push) { return push.priority >= 0; }
bool is_valid(const StaticBlocker& blocker) {
  return is_near_world(blocker.at) && is_near_world(with_y(blocker.shield, 0));
}
bool is_valid(const Chokepoint& chokepoint) {
  return is_near_world(chokepoint.middle) && is_heading(chokepoint.heading) &&
         is_between(chokepoint.width, 0, kMaxChokepointWidth);
}
bool is_valid(const Flow& flow) {
  return is_near_world(flow.at) && is_heading(flow.heading) && is_between(flow.width, 0, kMaxChokepointWidth);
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
  return static_cast<bool>(check(LinkDef{.from = link.from,
                                         .to = link.to,
                                         .speed = link.speed,
                                         .cost = link.cost,
                                         .capacity = link.capacity,
                                         .timeout = link.timeout}));
}

bool is_valid(const Obstacle& obstacle) {
  return static_cast<bool>(check(ObstacleDef{.open_time = obstacle.open_time}));
}
bool is_valid(const DoorOpening& opening) { return is_near_world(opening.at); }

/// Worlds on one level share baked tiles by digest, so a wrong digest would harm the other worlds too.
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

bool is_valid(const FormationSlot& slot) {
  return is_heading(slot.facing) &&
         std::ranges::all_of(std::array{slot.at, slot.aside, slot.staging, slot.gate_aside}, is_near_world);
}

bool is_valid(const Chase& chase) {
  return std::ranges::all_of(std::array{chase.subject_at, chase.fitted_at, chase.lingers_at,
                                        with_y(chase.subject_velocity), with_y(chase.velocity)},
                             is_near_world);
}

bool is_valid(const Formation& formation) {
  return is_between(formation.sealing_gap, 0, 40) && is_between(formation.least_gap, 0, 40) &&
         (formation.chase.is_on ? static_cast<bool>(formation.subject) : !is_chasing(formation)) &&
         is_time(formation.escape_time) && is_time(formation.timeout) && is_time(formation.hold) &&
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

/// These types hold health, or values that a host gave in its own units or without a limit.
template <class T>
constexpr bool kIsUnbounded =
    std::is_same_v<T, CombatParams> || std::is_same_v<T, CombatState> || std::is_same_v<T, CameraDef> ||
    std::is_same_v<T, Event> || std::is_same_v<T, Body>;

struct ValueChecker {
  bool all_valid = true;
  float limit = kMaxMeasure;

  // The largest float means "not measured yet".
  void visit_value(float value) { all_valid = all_valid && (std::abs(value) <= limit || value == kMaxFloat); }
  void visit_value(Vec2 value) { visit_value(with_y(value)); }
  void visit_value(Vec3 value) {
    const float max = std::min(limit, kMaxFloat);
    all_valid = all_valid && std::abs(value.x) <= max && std::abs(value.y) <= max && std::abs(value.z) <= max;
  }
  /// A vertex that no triangle uses may be anything.
  static void visit_value(const Mesh& /*mesh*/) {}

  template <class T>
  void visit_value(const T& value) {
    const float outer = limit;
    if constexpr (kIsUnbounded<T>) limit = std::numeric_limits<float>::infinity();
    if constexpr (archive::form_of<T>() == archive::Form::list) {
      for (const auto& element : value) visit_value(element);
    } else if constexpr (archive::form_of<T>() == archive::Form::record) {
      visit_fields(*this, value);
    }
    limit = outer;
    all_valid = all_valid && is_valid(value);
  }

  template <class... Members>
  void members(std::string_view /*names*/, const Members&... members) {
    (visit_value(members), ...);
  }
};

}  // namespace

bool values_are_valid(const SnapshotData& saved) {
  ValueChecker checker;
  checker.visit_value(saved);
  return checker.all_valid;
}

}  // namespace maniple
