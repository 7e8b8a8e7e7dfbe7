#include "commands/audit/ledge_probe.hpp"

namespace maniple::cli::audit {
namespace {

constexpr float kShortOfEdge = 0.35F;  // m more than its radius, by which a body may stop short
constexpr float kJustOver = 0.05F;     // m
constexpr float kRayEvery = 0.15F;     // m

class Brink {
 public:
  Brink(const Scope& scope, Vec3 at, Flat way)
      : scope_(scope),
        body_(scope.world.body(scope.subject)->profile),
        at_(at),
        way_(way),
        reach_(2 * body_.radius + kShortOfEdge),
        beyond_(moved(at, way, reach_)) {}

  WayOut look(const FormationInfo& formation) const {
    const float knee = body_.step + kJustOver;
    const bool has_floor = is_solid(lifted(beyond_, body_.height), lifted(beyond_, -knee)) || leads_down();
    const bool can_jump = scope_.jump > body_.step;
    const bool has_hurdle = can_jump && is_solid(lifted(at_, knee), lifted(beyond_, knee));
    if ((has_floor && !has_hurdle) || is_guarded(formation)) return WayOut::none;
    if (!has_floor && is_clear(knee, body_.height)) return WayOut::drop;
    return has_hurdle && is_clear(scope_.jump + kJustOver, scope_.jump + body_.height) ? WayOut::low_wall
                                                                                       : WayOut::none;
  }

 private:
  // The terrain knows the level's glass, and the world knows the scenery.
  bool is_solid(Vec3 from, Vec3 to) const {
    return scope_.terrain.clearance(from, to) != Answer::yes || *scope_.world.sight(from, to) != Answer::yes;
  }

  /// Whether the floor goes all the way, as a slope or as stairs.
  bool leads_down() const {
    const auto strides = static_cast<int>(reach_ / kRayEvery) + 1;
    const auto notches = static_cast<int>((body_.step + kRayEvery) / kJustOver) + 1;
    float depth = 0;
    for (int stride = 1; stride <= strides; ++stride) {
      const Vec3 over = moved(at_, way_, reach_ * static_cast<float>(stride) / static_cast<float>(strides));
      for (int notch = 0; !is_solid(lifted(over, body_.step + kJustOver), lifted(over, -depth)); ++notch) {
        if (notch == notches) return false;
        depth += kJustOver;
      }
    }
    return true;
  }

  bool is_guarded(const FormationInfo& formation) const {
    return std::ranges::any_of(formation.slots, [&](const SlotInfo& slot) {
      const Result<BodyInfo> unit = scope_.world.body(slot.who);
      if (!unit) return false;
      const Flat across = right_of({unit->facing.x, unit->facing.z});
      const Vec3 left = moved(unit->ground, across, -slot.shield / 2);
      const Vec3 right = moved(unit->ground, across, slot.shield / 2);
      const float to_shield =
          std::min({distance_to_segment(left, at_, beyond_), distance_to_segment(right, at_, beyond_),
                    distance_to_segment(beyond_, left, right)});
      return distance_to_segment(unit->ground, at_, beyond_) < unit->profile.radius + body_.radius ||
             to_shield < body_.radius || do_cross(at_, beyond_, left, right);
    });
  }

  /// A box as wide as the body. Rays go along, across and up it, so that neither a post nor a rail is missed.
  bool is_clear(float low, float high) const {
    const auto corner = [&](float along, float up, float across) {
      return lifted(moved(moved(at_, way_, along * reach_), right_of(way_), (2 * across - 1) * body_.radius),
                    low + up * (high - low));
    };
    const int rays = static_cast<int>(std::max(reach_, high - low) / kRayEvery) + 1;
    for (int i = 0; i <= rays; ++i) {
      for (int j = 0; j <= rays; ++j) {
        const float u = static_cast<float>(i) / static_cast<float>(rays);
        const float v = static_cast<float>(j) / static_cast<float>(rays);
        if (is_solid(corner(0, u, v), corner(1, u, v)) || is_solid(corner(u, 0, v), corner(u, 1, v)) ||
            is_solid(corner(u, v, 0), corner(u, v, 1)))
          return false;
      }
    }
    return true;
  }

  const Scope& scope_;
  Profile body_;
  Vec3 at_;
  Flat way_;
  float reach_;
  Vec3 beyond_;
};

}  // namespace

WayOut look_over_brink(const Scope& scope, const FormationInfo& formation, Vec3 at, Flat way) {
  return Brink(scope, at, way).look(formation);
}

}  // namespace maniple::cli::audit
