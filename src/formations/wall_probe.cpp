#include "formations/wall_probe.hpp"

#include "base/angle.hpp"

namespace maniple {
namespace {

constexpr float kRayMargin = 0.05F;         // m
constexpr float kFloorSearchRadius = 0.9F;  // subject radii
constexpr float kMaxWallLean = 0.5F;        // m that a wall may lean back for each metre that it rises
constexpr int kHeightBearings = 12;
constexpr float kMaxFloorDifference = 0.75F;  // of the shorter body's height, for sure contact

}  // namespace

float height_change_round(const Surface& surface, NavQuery& nav, Vec3 place, float touch) {
  const Place near = surface.locate(place, touch);
  if (near.found != Answer::yes || surface.ground(near.at).flat >= 2 * touch) return 0;
  float change = 0;
  for (int bearing = 0; bearing < kHeightBearings; ++bearing) {
    const Vec2 way = rotation(2 * kPi * static_cast<float>(bearing) / kHeightBearings - kPi);
    change = std::max(change, std::abs(nav.trace(surface, near.at, place + way * touch).height - place.y));
  }
  return change;
}

bool might_pass(float height_change, const BodyParams& unit, const BodyParams& subject) {
  return height_change > kMaxFloorDifference * std::min(unit.height, subject.height);
}

WallProbe::WallProbe(const Formation& formation, Row subject, float low, float high,
                     const FormationContext& ctx)
    : ctx_(ctx),
      surface_(ctx.bodies.surface(subject)),
      body_(ctx.bodies.rows[subject].params),
      climb_(std::max(body_.step, formation.jump)),
      low_(low),
      high_(high) {}

bool WallProbe::is_solid(Vec3 from, Vec3 to) {
  ctx_.nav.add_work(1);
  ++rays_;
  const Answer clear = ctx_.terrain.clearance(ctx_.scenery, from, to, body_.ignores);
  met_unknown_ = met_unknown_ || clear == Answer::unknown;
  return clear == Answer::no;
}

std::optional<float> WallProbe::distance_to_wall(Vec3 foot, Vec2 way, float range, int bisections) {
  const float high = climb_ + body_.radius;
  if (!is_solid(offset_y(foot, high), way * range)) return std::nullopt;
  float far = range;
  for (float clear = 0; bisections > 0; --bisections) {
    const float middle = (clear + far) / 2;
    (is_solid(offset_y(foot, high), way * middle) ? far : clear) = middle;
  }
  const float shoulder = body_.height - body_.radius;
  if (high > shoulder && !is_solid(offset_y(foot, std::max(shoulder, kRayMargin)), way * (far + kRayMargin)))
    return std::nullopt;
  // Anything that juts out lower down is a slope, or a ledge to climb from.
  const float short_of = far - kMaxWallLean * body_.radius;
  const bool has_ledge =
      short_of > 0 && is_solid(offset_y(foot, 2 * kRayMargin + body_.step / 2), way * short_of);
  if (has_ledge && !is_solid(offset_y(foot, high + climb_), way * (far + kRayMargin))) return std::nullopt;
  return far;
}

bool WallProbe::can_stand_at(Vec3 point) const {
  const float margin = kOtherFloorHeight * body_.height;
  const auto is_floor_under = [&](float height) {
    const Place place = surface_.locate(with_y(flat(point), height), kFloorSearchRadius * body_.radius);
    return place.found == Answer::yes && place.at.y > low_ - margin && place.at.y < high_ + margin;
  };
  return is_floor_under(high_ + margin) || is_floor_under(low_);
}

Opening WallProbe::opening_at(Vec3 foot, Vec2 out, float range) {
  if (is_solid(offset_y(foot, climb_ + kRayMargin), out * range)) return Opening::none;
  if (is_solid(offset_y(foot, body_.step + kRayMargin), out * range)) return Opening::low_wall;
  // A kerb, a slope or an area that the subject avoids is neither an exit nor a barrier.
  const Vec3 beyond = foot + out * range;
  return is_solid(offset_y(beyond, body_.step + kRayMargin), offset_y(beyond, -body_.step - kRayMargin))
             ? Opening::none
             : Opening::drop;
}

}  // namespace maniple
