#include "terrain/avenue.hpp"

#include <array>
#include <utility>

#include "base/angle.hpp"
#include "base/envelope.hpp"

namespace maniple {
namespace {

constexpr float kWallMargin = 0.1F;  // m
constexpr float kLeastPitch = 0.5F;  // m
/// Of the shift from the path, in each round. The first makes long ramps, and the last centres a door.
constexpr std::array kShiftSlopes = {0.2F, 0.5F, 1.5F};
constexpr int kSmoothings = 3;
/// How much more ground the outer file may cover than the middle one, as a share, where the way turns.
constexpr float kWheeling = 0.8F;
constexpr float kMostOblique = radians(40);

struct Room {
  float left = 0;
  float right = 0;
};

class Broadener {
 public:
  Broadener(const Surface& surface, float half, float radius, Surveyor& surveyor, Avenue& avenue)
      : surface_(surface),
        wanted_(half + kWallMargin),
        // No obstacle is thinner than this on a surface, so none slips between two sections.
        stride_(std::max(2 * radius, kLeastPitch)),
        surveyor_(surveyor),
        avenue_(avenue),
        sections_(avenue.sections) {}

  bool run(std::span<const Vec3> path) {
    points_.assign(path.begin(), path.end());
    for (const float slope : kShiftSlopes) {
      if (!sample()) return false;
      shift(slope);
      for (int pass = 0; pass < kSmoothings; ++pass) smooth();
    }
    if (!sample()) return false;
    for (Section& section : sections_) measure_half(section);
    turn_gently();
    return true;
  }

 private:
  /// Replaces the sections with evenly spaced ones along the points.
  bool sample() {
    float total = 0;
    for (std::size_t i = 1; i < points_.size(); ++i) total += distance(points_[i - 1], points_[i]);
    const auto legs = static_cast<std::size_t>(std::max(2, ceil_to_int(total / stride_)));
    avenue_.pitch = total / static_cast<float>(legs);
    sections_.resize(legs + 1);
    std::size_t next = 1;
    float passed = 0;
    float height = points_.front().y;
    for (std::size_t i = 0; i <= legs; ++i) {
      const float along = avenue_.pitch * static_cast<float>(i);
      for (; next + 1 < points_.size() && passed + distance(points_[next - 1], points_[next]) < along; ++next)
        passed += distance(points_[next - 1], points_[next]);
      const float share = (along - passed) / std::max(distance(points_[next - 1], points_[next]), kTiny);
      if (!stand(sections_[i], raised(flat(lerp(points_[next - 1], points_[next], share)), height)))
        return false;
      height = sections_[i].centre.y;
    }
    for (std::size_t i = 0; i <= legs; ++i) {
      const Vec2 chord =
          between(sections_[i - std::min<std::size_t>(i, 2)].centre, sections_[std::min(i + 2, legs)].centre);
      sections_[i].forward = direction(chord, {1, 0});
    }
    return avenue_.pitch > kTiny;
  }

  /// For the while, `half` is how far round it there is known to be no edge.
  bool stand(Section& section, Vec3 point) {
    surveyor_.charge(2);
    if (const Ground ground = surface_.ground(point); ground.found == Answer::yes) {
      section = {.centre = raised(flat(point), ground.height), .half = ground.open};
      return true;
    }
    const Place place = surface_.locate(point, stride_);
    section = {.centre = place.at};
    return place.found == Answer::yes;
  }

  float free_way(const Section& section, float right) {
    const Vec3 end = section.centre + right_of(section.forward) * right;
    return surveyor_.trace(surface_, section.centre, end).fraction * std::abs(right);
  }

  Room room_of(const Section& section) {
    const float plenty = 2 * wanted_ + 1;
    if (section.half >= wanted_) return {plenty, plenty};
    return {free_way(section, -plenty), free_way(section, plenty)};
  }

  /// Replaces the points with the sections' centres, shifted to the right by as little as gives them room.
  void shift(float slope) {
    low_.clear();
    high_.clear();
    for (const Section& section : sections_) {
      const Room room = room_of(section);
      const float half = std::min(wanted_, (room.left + room.right) / 2);
      low_.push_back(half - room.left);
      high_.push_back(room.right - half);
    }
    raise_to_slope(low_, slope * avenue_.pitch);
    lower_to_slope(high_, slope * avenue_.pitch);
    points_.clear();
    for (std::size_t i = 0; i < sections_.size(); ++i) {
      const Section& section = sections_[i];
      const float right = low_[i] > high_[i] ? (low_[i] + high_[i]) / 2 : std::clamp(0.0F, low_[i], high_[i]);
      Vec3 point = section.centre;
      if (right != 0) {
        const Vec2 aside = right_of(section.forward) * right;
        const Trace walk = surveyor_.trace(surface_, point, point + aside);
        point = raised(flat(point) + aside * (walk.fraction == 1 ? 1 : 0.9F * walk.fraction), walk.height);
      }
      points_.push_back(point);
    }
  }

  void smooth() {
    Vec3 before = points_.front();
    for (std::size_t i = 1; i + 1 < points_.size(); ++i)
      before = std::exchange(points_[i], lerp(points_[i], lerp(before, points_[i + 1], 0.5F), 0.5F));
  }

  void measure_half(Section& section) {
    const Room room = room_of(section);
    section.half = std::clamp(std::min(room.left, room.right), kWallMargin, wanted_) - kWallMargin;
  }

  /// Ranks start to wheel before a bend and finish after it, so that the inner file keeps walking.
  void turn_gently() {
    std::vector<float> bearings = {0};
    for (std::size_t i = 1; i < sections_.size(); ++i)
      bearings.push_back(bearings.back() + angle_between(sections_[i - 1].forward, sections_[i].forward));
    low_ = high_ = bearings;
    const auto most = [&](std::size_t i) {
      return kWheeling * avenue_.pitch / std::max(sections_[i].half, kTiny);
    };
    const auto limit = [&](std::size_t i, std::size_t by) {
      high_[i] = std::max(high_[i], high_[by] - most(i));
      low_[i] = std::min(low_[i], low_[by] + most(i));
    };
    for (std::size_t i = 1; i < sections_.size(); ++i) limit(i, i - 1);
    for (std::size_t i = sections_.size(); i-- > 1;) limit(i - 1, i);

    for (std::size_t i = 0; i < sections_.size(); ++i) {
      const float oblique = std::clamp((low_[i] + high_[i]) / 2 - bearings[i], -kMostOblique, kMostOblique);
      bearings[i] += oblique;
      if (std::abs(oblique) < 0.01F) continue;
      Section& section = sections_[i];
      section.forward = turned(section.forward, rotation(oblique));
      section.half = 0;
      measure_half(section);
    }
    // Where it must turn sharply all the same, it is narrower.
    for (std::size_t i = 1; i < sections_.size(); ++i) {
      const float turn = std::max(std::abs(bearings[i] - bearings[i - 1]), kTiny);
      sections_[i].half = std::min(sections_[i].half, kWheeling * avenue_.pitch / turn);
    }
  }

  const Surface& surface_;
  float wanted_;
  float stride_;
  Surveyor& surveyor_;
  Avenue& avenue_;
  std::vector<Section>& sections_;
  std::vector<Vec3> points_;
  std::vector<float> low_;
  std::vector<float> high_;
};

}  // namespace

bool broaden(const Surface& surface, std::span<const Vec3> path, float half, float radius, Surveyor& surveyor,
             Avenue& avenue) {
  return Broadener(surface, half, radius, surveyor, avenue).run(path);
}

}  // namespace maniple
