#include "terrain/march_corridor.hpp"

#include <array>
#include <utility>

#include "base/angle.hpp"
#include "base/rate_limit.hpp"

namespace maniple {
namespace {

constexpr float kWallMargin = 0.04F;    // m
constexpr float kWideMargin = 0.22F;    // m; the margin instead of `kWallMargin` for a wide block
constexpr float kWideHalfWidth = 2.5F;  // m of half-width, from which a block is wide
constexpr float kOffCentre = 0.15F;     // m
constexpr float kMinSpacing = 0.5F;     // m
constexpr float kGapApproach = 1.6F;    // m before and after a gap that are as narrow as the gap
constexpr float kMinWideLength = 16;    // m; a block does not widen for a shorter stretch
constexpr float kEndFade = 8;           // m over which shifting fades in from each end
constexpr float kFullSmoothing = 3.5F;  // m of half-width, from which the line is fully smoothed

struct Round {
  float slope = 0;  ///< The limit on how fast the sideways shift changes along the line.
  int smoothings = 0;
};
/// The first round makes long ramps, and the last centres the line in a door.
constexpr std::array kRounds = {Round{0.2F, 16}, Round{0.5F, 10}, Round{1.5F, 3}};
/// In a bend, the extra share of ground that the outer file may cover compared with the middle file.
constexpr float kWheeling = 0.35F;
constexpr float kMaxWheeling = 0.85F;
constexpr float kExtraClearance = 0.3F;  // of the half-width; extra wall clearance where there is room
constexpr float kMaxOblique = radians(40);
constexpr float kOblique = 1.07F;       // of a street's width; a wheeling rank lies obliquely across it
constexpr float kCentreLineGap = 1.1F;  // radii from the middle of a two-way street

struct Room {
  float left = 0;
  float right = 0;
  bool is_traced = false;  ///< No edge is nearer than either side.
};

class CorridorBuilder {
 public:
  CorridorBuilder(const Surface& surface, const CorridorQuery& query, NavQuery& nav, MarchCorridor& corridor)
      : surface_(surface),
        wanted_(query.half_width + (query.half_width > kWideHalfWidth ? kWideMargin : kWallMargin)),
        half_width_(query.half_width),
        depth_(query.depth),
        radius_(query.radius),
        keeps_right_(query.keeps_right),
        // No obstacle is thinner than this on a surface, so none slips between two sections.
        max_spacing_(std::max(2 * query.radius, kMinSpacing)),
        nav_(nav),
        finder_(nav.uniform_finder(surface)),
        corridor_(corridor),
        sections_(corridor.sections) {}

  bool run(std::span<const Vec3> path) {
    points_.assign(path.begin(), path.end());
    for (const auto [slope, smoothings] : kRounds) {
      if (!sample()) return false;
      shift(slope);
      smooth(smoothings);
    }
    if (!sample()) return false;
    for (CorridorSection& section : sections_) measure_half_width(section);
    turn_gently();
    half_widths_.clear();
    for (const CorridorSection& section : sections_) half_widths_.push_back(section.half_width);
    even_out_widths();
    for (std::size_t i = 0; i < sections_.size(); ++i) sections_[i].half_width = half_widths_[i];
    return true;
  }

 private:
  /// Replaces the sections with evenly spaced sections along `points_`.
  bool sample() {
    float total = 0;
    for (std::size_t i = 1; i < points_.size(); ++i) total += distance_xz(points_[i - 1], points_[i]);
    const auto legs = static_cast<std::size_t>(std::max(2, ceil_to_int(total / max_spacing_)));
    corridor_.spacing = total / static_cast<float>(legs);
    sections_.resize(legs + 1);
    std::size_t next = 1;
    float passed = 0;
    float height = points_.front().y;
    for (std::size_t i = 0; i <= legs; ++i) {
      const float along = corridor_.spacing * static_cast<float>(i);
      for (; next + 1 < points_.size() && passed + distance_xz(points_[next - 1], points_[next]) < along;
           ++next)
        passed += distance_xz(points_[next - 1], points_[next]);
      const float share = (along - passed) / std::max(distance_xz(points_[next - 1], points_[next]), kTiny);
      if (!put_on_ground(sections_[i], with_y(flat(lerp(points_[next - 1], points_[next], share)), height)))
        return false;
      height = sections_[i].centre.y;
    }
    for (std::size_t i = 0; i <= legs; ++i) {
      const Vec2 chord = offset_xz(sections_[i - std::min<std::size_t>(i, 2)].centre,
                                   sections_[std::min(i + 2, legs)].centre);
      sections_[i].forward = direction(chord, {1, 0});
    }
    return corridor_.spacing > kTiny;
  }

  /// Puts a section on the ground. Until measured, `half_width` is the radius known to be free of edges.
  bool put_on_ground(CorridorSection& section, Vec3 point) {
    nav_.add_work(2);
    if (const Ground ground = surface_.ground(point); ground.found == Answer::yes) {
      section = {.centre = with_y(flat(point), ground.height), .half_width = ground.open};
      return true;
    }
    const Place place = surface_.locate(point, max_spacing_);
    section = {.centre = place.at};
    return place.found == Answer::yes;
  }

  Trace trace_sideways(const CorridorSection& section, float right) {
    return nav_.trace(surface_, section.centre, section.centre + right_of(section.forward) * right);
  }

  /// m of room up to a wall, or up to costly ground unless the section is on costly ground itself.
  float free_distance(const CorridorSection& section, float right) {
    const Trace hit = trace_sideways(section, right);
    if (hit.cheapest || !trace_sideways(section, right * kTiny).cheapest)
      return hit.fraction * std::abs(right);
    float cheap = 0;
    for (float stride = hit.fraction / 2; stride * std::abs(right) > kWallMargin; stride /= 2)
      cheap += trace_sideways(section, right * (cheap + stride)).cheapest ? stride : 0;
    return cheap * std::abs(right);
  }

  Room room_within(const CorridorSection& section, float reach) {
    if (finder_ == nullptr) return {free_distance(section, -reach), free_distance(section, reach), true};
    const auto [right, left] = finder_->trace_both_ways(section.centre, right_of(section.forward) * reach);
    nav_.add_work(finder_->take_work());
    return {left * reach, right * reach, true};
  }

  bool is_in_the_open(const CorridorSection& section, float wanted) {
    const Vec2 aside = right_of(section.forward) * wanted;
    return section.half_width >= wanted &&
           (finder_ != nullptr ||
            nav_.trace(surface_, section.centre + -aside, section.centre + aside).cheapest);
  }

  Room room_of(const CorridorSection& section, float wanted) {
    const float plenty = 2 * wanted + 1;
    const float widest = kOblique * chokepoint_width(radius_);
    if (keeps_right_ && 2 * section.half_width < widest) {
      const Room room = room_within(section, widest);
      const float whole = room.left + room.right;
      if (whole < widest && whole >= min_two_way_width(radius_))
        return {room.left - whole / 2 - kCentreLineGap * radius_, room.right, true};
      if (whole < widest && section.half_width < wanted)
        return {std::min(room.left, plenty), std::min(room.right, plenty), true};
    }
    return is_in_the_open(section, wanted) ? Room{plenty, plenty} : room_within(section, plenty);
  }

  /// Narrows the corridor so that a block goes straight through a gap, and never widens only briefly.
  void even_out_widths() {
    const auto over = [&](float metres, const auto& pick) {
      const auto reach = static_cast<std::size_t>(floor_to_int(metres / corridor_.spacing + 0.5F));
      // Each pass makes the window up to three times as wide.
      for (std::size_t covered = 0; covered < reach;) {
        const std::size_t stride = std::min(2 * covered + 1, reach - covered);
        low_ = half_widths_;
        const std::size_t last = low_.size() - 1;
        for (std::size_t i = 0; i <= last; ++i)
          half_widths_[i] =
              pick(low_[i], pick(low_[i - std::min(i, stride)], low_[std::min(i + stride, last)]));
        covered += stride;
      }
    };
    over(kGapApproach + kMinWideLength / 2, [](float a, float b) { return std::min(a, b); });
    over(kMinWideLength / 2, [](float a, float b) { return std::max(a, b); });
  }

  /// How freely a section may shift: from 0 at both ends, where the block must stand as ordered, to 1.
  float freedom(std::size_t i) const {
    const float from_end = corridor_.spacing * static_cast<float>(std::min(i, sections_.size() - 1 - i));
    return std::clamp((from_end - depth_) / kEndFade, 0.0F, 1.0F);
  }

  /// Replaces `points_` with the sections' centres, each shifted sideways by the least that gives it room.
  void shift(float slope) {
    std::vector<Room> rooms;
    half_widths_.clear();
    for (std::size_t i = 0; i < sections_.size(); ++i) {
      const float wanted = wanted_ * (1 + kExtraClearance * freedom(i));
      rooms.push_back(room_of(sections_[i], wanted));
      half_widths_.push_back(std::min(wanted, (rooms[i].left + rooms[i].right) / 2));
    }
    even_out_widths();
    lower_to_slope(half_widths_, kCorridorTaper * corridor_.spacing);
    low_.clear();
    high_.clear();
    for (std::size_t i = 0; i < sections_.size(); ++i) {
      low_.push_back(half_widths_[i] - rooms[i].left);
      high_.push_back(rooms[i].right - half_widths_[i]);
    }
    raise_to_slope(low_, slope * corridor_.spacing);
    lower_to_slope(high_, slope * corridor_.spacing);
    points_.clear();
    for (std::size_t i = 0; i < sections_.size(); ++i) {
      const float ramp = low_[i] > high_[i] ? (low_[i] + high_[i]) / 2 : std::clamp(0.0F, low_[i], high_[i]);
      const float right = std::min(std::max(ramp * freedom(i), half_widths_[i] - rooms[i].left),
                                   rooms[i].right - half_widths_[i]);
      points_.push_back(shifted(i, rooms[i], right));
    }
  }

  /// Only the first point needs its true height, from which `sample` finds the others.
  Vec3 shifted(std::size_t i, const Room& room, float right) {
    const CorridorSection& section = sections_[i];
    const Vec2 aside = right_of(section.forward) * right;
    const float beside = right > 0 ? room.right : room.left;
    const float known = room.is_traced ? beside : section.half_width;
    if (right == 0 || (i > 0 && std::abs(right) + kWallMargin < known)) return section.centre + aside;
    const Trace hit = nav_.trace(surface_, section.centre, section.centre + aside);
    return with_y(flat(section.centre) + aside * (hit.fraction == 1 ? 1 : 0.9F * hit.fraction), hit.height);
  }

  void smooth(int passes) {
    shares_.clear();
    for (const float half_width : half_widths_)
      shares_.push_back(std::clamp(square(half_width / kFullSmoothing), 0.1F, 1.0F) / 2);
    for (int pass = 0; pass < passes; ++pass) {
      Vec2 before = flat(points_.front());
      for (std::size_t i = 1; i + 1 < points_.size(); ++i) {
        const Vec2 here = flat(points_[i]);
        const Vec2 between = before + (flat(points_[i + 1]) - before) * 0.5F;
        points_[i] = with_y(here + (between - here) * shares_[i], points_[i].y);
        before = here;
      }
    }
  }

  void measure_half_width(CorridorSection& section) {
    const Room room = room_of(section, wanted_);
    // If the centre is slightly off, the wall pushes the outer file over by that much.
    const float half = std::min((room.left + room.right) / 2, std::min(room.left, room.right) + kOffCentre);
    section.half_width = std::clamp(half - kWallMargin, 0.0F, half_width_);
    // A wide block can afford a margin, so that its outer files do not brush the walls.
    section.half_width = std::min(section.half_width, std::max(half - kWideMargin, kWideHalfWidth));
  }

  /// Ranks start to wheel before a bend and finish after it, so that the inner file keeps walking.
  void turn_gently() {
    std::vector<float> angles = {0};
    for (std::size_t i = 1; i < sections_.size(); ++i)
      angles.push_back(angles.back() + angle_between(sections_[i - 1].forward, sections_[i].forward));
    low_ = high_ = angles;
    const auto max_turn = [&](std::size_t i) {
      return kWheeling * corridor_.spacing / std::max(sections_[i].half_width, kTiny);
    };
    const auto limit = [&](std::size_t i, std::size_t by) {
      high_[i] = std::max(high_[i], high_[by] - max_turn(i));
      low_[i] = std::min(low_[i], low_[by] + max_turn(i));
    };
    for (std::size_t i = 1; i < sections_.size(); ++i) limit(i, i - 1);
    for (std::size_t i = sections_.size(); i-- > 1;) limit(i - 1, i);

    for (std::size_t i = 0; i < sections_.size(); ++i) {
      const float oblique = std::clamp((low_[i] + high_[i]) / 2 - angles[i], -kMaxOblique, kMaxOblique);
      angles[i] += oblique;
      if (std::abs(oblique) < 0.01F) continue;
      CorridorSection& section = sections_[i];
      section.forward = turned(section.forward, rotation(oblique));
      section.half_width = 0;
      measure_half_width(section);
    }
    // The corridor narrows where it must still turn sharply.
    for (std::size_t i = 1; i < sections_.size(); ++i) {
      const float turn = std::max(std::abs(angles[i] - angles[i - 1]), kTiny);
      sections_[i].half_width = std::min(sections_[i].half_width, kMaxWheeling * corridor_.spacing / turn);
    }
  }

  const Surface& surface_;
  float wanted_;  ///< m of room to each side, margin included
  float half_width_;
  float depth_;
  float radius_;
  bool keeps_right_;
  float max_spacing_;
  NavQuery& nav_;
  PathFinder* finder_;  ///< Null if costs must be looked for.
  MarchCorridor& corridor_;
  std::vector<CorridorSection>& sections_;
  std::vector<Vec3> points_;
  std::vector<float> half_widths_;
  std::vector<float> shares_;
  std::vector<float> low_;
  std::vector<float> high_;
};

}  // namespace

bool build_corridor(const Surface& surface, const CorridorQuery& query, NavQuery& nav,
                    MarchCorridor& corridor) {
  return CorridorBuilder(surface, query, nav, corridor).run(query.path);
}

}  // namespace maniple
