#include "commands/audit/ledge_probe.hpp"

namespace maniple::cli::audit {
namespace {

constexpr float kShortOfEdge = 0.35F;  // m more than its radius, by which a body may stop short
constexpr float kJustOver = 0.05F;     // m
constexpr float kRayEvery = 0.15F;     // m

class LedgeProbe {
 public:
  LedgeProbe(const EscapeContext& context, Vec3 at, Vec3 direction)
      : context_(context),
        body_(context.world.body(context.subject)->profile),
        at_(at),
        direction_(direction),
        reach_(2 * body_.radius + kShortOfEdge),
        beyond_(moved(at, direction, reach_)) {}

  WayOut probe(const FormationInfo& formation) const {
    const float knee = body_.step + kJustOver;
    const bool has_floor = is_solid(raised(beyond_, body_.height), raised(beyond_, -knee)) || leads_down();
    const bool can_jump = context_.jump > body_.step;
    const bool has_low_wall = can_jump && is_solid(raised(at_, knee), raised(beyond_, knee));
    if ((has_floor && !has_low_wall) || is_blocked_by_unit(formation)) return WayOut::none;
    if (!has_floor && is_clear(knee, body_.height)) return WayOut::drop;
    return has_low_wall && is_clear(context_.jump + kJustOver, context_.jump + body_.height)
               ? WayOut::low_wall
               : WayOut::none;
  }

 private:
  // The terrain knows the level's glass, and the world knows the scenery.
  bool is_solid(Vec3 from, Vec3 to) const {
    return context_.terrain.clearance(from, to) != Answer::yes ||
           *context_.world.sight(from, to) != Answer::yes;
  }

  /// Whether the floor goes all the way, as a slope or as stairs.
  bool leads_down() const {
    const auto strides = static_cast<int>(reach_ / kRayEvery) + 1;
    const auto notches = static_cast<int>((body_.step + kRayEvery) / kJustOver) + 1;
    float depth = 0;
    for (int stride = 1; stride <= strides; ++stride) {
      const Vec3 over =
          moved(at_, direction_, reach_ * static_cast<float>(stride) / static_cast<float>(strides));
      for (int notch = 0; !is_solid(raised(over, body_.step + kJustOver), raised(over, -depth)); ++notch) {
        if (notch == notches) return false;
        depth += kJustOver;
      }
    }
    return true;
  }

  bool is_blocked_by_unit(const FormationInfo& formation) const {
    return std::ranges::any_of(formation.slots, [&](const SlotInfo& slot) {
      const Result<BodyInfo> unit = context_.world.body(slot.who);
      if (!unit) return false;
      const Vec3 across = right_of(unit->facing);
      const Vec3 left = moved(unit->ground, across, -slot.shield / 2);
      const Vec3 right = moved(unit->ground, across, slot.shield / 2);
      const float to_shield =
          std::min({distance_to_segment(left, at_, beyond_), distance_to_segment(right, at_, beyond_),
                    distance_to_segment(beyond_, left, right)});
      return distance_to_segment(unit->ground, at_, beyond_) < unit->profile.radius + body_.radius ||
             to_shield < body_.radius || segments_cross(at_, beyond_, left, right);
    });
  }

  /// Whether a box as wide as the body is empty. Rays go along, across and up it, so that neither a post nor
  /// a rail is missed.
  bool is_clear(float low, float high) const {
    const auto corner = [&](float along, float up, float across) {
      return raised(moved(moved(at_, direction_, along * reach_), right_of(direction_),
                          (2 * across - 1) * body_.radius),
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

  const EscapeContext& context_;
  Profile body_;
  Vec3 at_;
  Vec3 direction_;
  float reach_;
  Vec3 beyond_;
};

}  // namespace

WayOut probe_ledge(const EscapeContext& context, const FormationInfo& formation, Vec3 at, Vec3 direction) {
  return LedgeProbe(context, at, direction).probe(formation);
}

}  // namespace maniple::cli::audit
