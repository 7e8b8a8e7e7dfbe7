#include "terrain/formation_corridor.hpp"

#include <array>
#include <utility>

#include "base/angle.hpp"
#include "base/slope_limit.hpp"

namespace maniple {
namespace {

constexpr float kWallMargin = 0.04F;   // m
constexpr float kBroadMargin = 0.22F;  // m, where it has ...
constexpr float kBroad = 2.5F;         // ... this much to each side
constexpr float kOffCentre = 0.15F;    // m
constexpr float kLeastPitch = 0.5F;    // m
constexpr float kThroat = 1.6F;        // m before a gap and after it
constexpr float kShortestSpread = 16;  // m
constexpr float kFreeFromEnd = 8;      // m
constexpr float kSmoothest = 3.5F;     // m of room, from which a way is smoothed in full

struct Round {
  float slope = 0;  ///< Of the shift from the way as it is.
  int smoothings = 0;
};
/// The first makes long ramps, and the last centres a door.
constexpr std::array kRounds = {Round{0.2F, 16}, Round{0.5F, 10}, Round{1.5F, 3}};
/// How much more ground the outer file may cover than the middle one, as a share, where the way turns.
constexpr float kWheeling = 0.35F;
constexpr float kSharpestWheeling = 0.85F;
constexpr float kBerth = 0.3F;  // of its half, that it keeps from walls as well where it can
constexpr float kMostOblique = radians(40);
constexpr float kOblique = 1.07F;    // of a street's width, across which a rank that is wheeling may lie
constexpr float kFromDivide = 1.1F;  // radii

struct Room {
  float left = 0;
  float right = 0;
};

class Broadener {
 public:
  Broadener(const Surface& surface, const CorridorQuery& query, NavQuery& nav, FormationCorridor& avenue)
      : surface_(surface),
        wanted_(query.half_width + (query.half_width > kBroad ? kBroadMargin : kWallMargin)),
        half_(query.half_width),
        depth_(query.depth),
        radius_(query.radius),
        keeps_right_(query.keeps_right),
        // No obstacle is thinner than this on a surface, so none slips between two sections.
        stride_(std::max(2 * query.radius, kLeastPitch)),
        nav_(nav),
        avenue_(avenue),
        sections_(avenue.sections) {}

  bool run(std::span<const Vec3> path) {
    points_.assign(path.begin(), path.end());
    for (const auto [slope, smoothings] : kRounds) {
      if (!sample()) return false;
      shift(slope);
      for (int pass = 0; pass < smoothings; ++pass) smooth();
    }
    if (!sample()) return false;
    for (CorridorSection& section : sections_) measure_half(section);
    turn_gently();
    halves_.clear();
    for (const CorridorSection& section : sections_) halves_.push_back(section.half_width);
    even_out_halves();
    for (std::size_t i = 0; i < sections_.size(); ++i) sections_[i].half_width = halves_[i];
    return true;
  }

 private:
  /// Replaces the sections with evenly spaced ones along the points.
  bool sample() {
    float total = 0;
    for (std::size_t i = 1; i < points_.size(); ++i) total += distance(points_[i - 1], points_[i]);
    const auto legs = static_cast<std::size_t>(std::max(2, ceil_to_int(total / stride_)));
    avenue_.spacing = total / static_cast<float>(legs);
    sections_.resize(legs + 1);
    std::size_t next = 1;
    float passed = 0;
    float height = points_.front().y;
    for (std::size_t i = 0; i <= legs; ++i) {
      const float along = avenue_.spacing * static_cast<float>(i);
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
    return avenue_.spacing > kTiny;
  }

  /// For the while, `half` is how far round it there is known to be no edge.
  bool stand(CorridorSection& section, Vec3 point) {
    nav_.add_work(2);
    if (const Ground ground = surface_.ground(point); ground.found == Answer::yes) {
      section = {.centre = raised(flat(point), ground.height), .half_width = ground.open};
      return true;
    }
    const Place place = surface_.locate(point, stride_);
    section = {.centre = place.at};
    return place.found == Answer::yes;
  }

  Trace walk_aside(const CorridorSection& section, float right) {
    return nav_.trace(surface_, section.centre, section.centre + right_of(section.forward) * right);
  }

  /// Up to a wall; or to dear ground, unless the way itself is on that.
  float free_way(const CorridorSection& section, float right) {
    const Trace walk = walk_aside(section, right);
    if (walk.cheapest || !walk_aside(section, right * kTiny).cheapest) return walk.fraction * std::abs(right);
    float cheap = 0;
    for (float stride = walk.fraction / 2; stride * std::abs(right) > kWallMargin; stride /= 2)
      cheap += walk_aside(section, right * (cheap + stride)).cheapest ? stride : 0;
    return cheap * std::abs(right);
  }

  Room room_of(const CorridorSection& section, float wanted) {
    if (keeps_right_) {
      const float widest = kOblique * chokepoint_width(radius_);
      const Room room = {free_way(section, -widest), free_way(section, widest)};
      const float whole = room.left + room.right;
      if (whole < widest && whole >= min_two_way_width(radius_))
        return {room.left - whole / 2 - kFromDivide * radius_, room.right};
    }
    const float plenty = 2 * wanted + 1;
    const Vec2 aside = right_of(section.forward) * wanted;
    if (section.half_width >= wanted &&
        nav_.trace(surface_, section.centre + -aside, section.centre + aside).cheapest)
      return {plenty, plenty};
    return {free_way(section, -plenty), free_way(section, plenty)};
  }

  /// A block goes straight through a gap, and does not spread where there is room only for a moment.
  void even_out_halves() {
    const auto over = [&](float metres, const auto& pick) {
      const auto reach = static_cast<std::size_t>(floor_to_int(metres / avenue_.spacing + 0.5F));
      const std::vector<float> was = halves_;
      for (std::size_t i = 0; i < was.size(); ++i) {
        const std::size_t first = i - std::min(i, reach);
        halves_[i] = pick(std::span(was).subspan(first, std::min(i + reach + 1, was.size()) - first));
      }
    };
    over(kThroat + kShortestSpread / 2, std::ranges::min);
    over(kShortestSpread / 2, std::ranges::max);
  }

  /// From 0 at the two ends, where the block must stand as it was told to, to 1.
  float freedom(std::size_t i) const {
    const float from_end = avenue_.spacing * static_cast<float>(std::min(i, sections_.size() - 1 - i));
    return std::clamp((from_end - depth_) / kFreeFromEnd, 0.0F, 1.0F);
  }

  /// Replaces the points with the sections' centres, shifted to the right by as little as gives them room.
  void shift(float slope) {
    std::vector<Room> rooms;
    halves_.clear();
    for (std::size_t i = 0; i < sections_.size(); ++i) {
      const float wanted = wanted_ * (1 + kBerth * freedom(i));
      rooms.push_back(room_of(sections_[i], wanted));
      halves_.push_back(std::min(wanted, (rooms[i].left + rooms[i].right) / 2));
    }
    even_out_halves();
    lower_to_slope(halves_, kCorridorTaper * avenue_.spacing);
    low_.clear();
    high_.clear();
    for (std::size_t i = 0; i < sections_.size(); ++i) {
      low_.push_back(halves_[i] - rooms[i].left);
      high_.push_back(rooms[i].right - halves_[i]);
    }
    raise_to_slope(low_, slope * avenue_.spacing);
    lower_to_slope(high_, slope * avenue_.spacing);
    points_.clear();
    for (std::size_t i = 0; i < sections_.size(); ++i) {
      const CorridorSection& section = sections_[i];
      const float ramp = low_[i] > high_[i] ? (low_[i] + high_[i]) / 2 : std::clamp(0.0F, low_[i], high_[i]);
      const float right =
          std::min(std::max(ramp * freedom(i), halves_[i] - rooms[i].left), rooms[i].right - halves_[i]);
      Vec3 point = section.centre;
      if (right != 0) {
        const Vec2 aside = right_of(section.forward) * right;
        const Trace walk = nav_.trace(surface_, point, point + aside);
        point = raised(flat(point) + aside * (walk.fraction == 1 ? 1 : 0.9F * walk.fraction), walk.height);
      }
      points_.push_back(point);
    }
  }

  void smooth() {
    Vec3 before = points_.front();
    for (std::size_t i = 1; i + 1 < points_.size(); ++i) {
      const float share = std::clamp(square(halves_[i] / kSmoothest), 0.1F, 1.0F) / 2;
      before = std::exchange(points_[i], lerp(points_[i], lerp(before, points_[i + 1], 0.5F), share));
    }
  }

  void measure_half(CorridorSection& section) {
    const Room room = room_of(section, wanted_);
    // A wall will ease the outer file over by the little that the middle is off.
    const float half = std::min((room.left + room.right) / 2, std::min(room.left, room.right) + kOffCentre);
    section.half_width = std::clamp(half - kWallMargin, 0.0F, half_);
    // A broad block can spare its outer files from brushing the walls.
    section.half_width = std::min(section.half_width, std::max(half - kBroadMargin, kBroad));
  }

  /// Ranks start to wheel before a bend and finish after it, so that the inner file keeps walking.
  void turn_gently() {
    std::vector<float> bearings = {0};
    for (std::size_t i = 1; i < sections_.size(); ++i)
      bearings.push_back(bearings.back() + angle_between(sections_[i - 1].forward, sections_[i].forward));
    low_ = high_ = bearings;
    const auto most = [&](std::size_t i) {
      return kWheeling * avenue_.spacing / std::max(sections_[i].half_width, kTiny);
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
      CorridorSection& section = sections_[i];
      section.forward = turned(section.forward, rotation(oblique));
      section.half_width = 0;
      measure_half(section);
    }
    // Where it must turn sharply all the same, it is narrower.
    for (std::size_t i = 1; i < sections_.size(); ++i) {
      const float turn = std::max(std::abs(bearings[i] - bearings[i - 1]), kTiny);
      sections_[i].half_width = std::min(sections_[i].half_width, kSharpestWheeling * avenue_.spacing / turn);
    }
  }

  const Surface& surface_;
  float wanted_;  ///< m of room to each side, margin included
  float half_;
  float depth_;
  float radius_;
  bool keeps_right_;
  float stride_;
  NavQuery& nav_;
  FormationCorridor& avenue_;
  std::vector<CorridorSection>& sections_;
  std::vector<Vec3> points_;
  std::vector<float> halves_;
  std::vector<float> low_;
  std::vector<float> high_;
};

}  // namespace

bool build_corridor(const Surface& surface, const CorridorQuery& query, NavQuery& nav,
                    FormationCorridor& avenue) {
  return Broadener(surface, query, nav, avenue).run(query.path);
}

}  // namespace maniple
