#include "units/traffic/passage_list.hpp"

#include <algorithm>

#include "units/traffic/settings.hpp"

namespace maniple {
namespace {

constexpr float kJunctionStep = 0.6F;  // m; two crossing lines of such steps share a cell
constexpr float kStraightOn = 0.9F;    // cosine
constexpr float kInLine = 0.5F;        // cosine
constexpr float kHeadOn = -0.9F;       // cosine
constexpr float kSideStreet = 1.2F;    // m by which cross-sections are further apart where a wall ends
constexpr float kUpright = 0.1F;       // m between the ends of a ladder, seen from above

}  // namespace

bool crosses(const CrossSection& section, const Flow& flow, float radius) {
  return flow.is_in_junction && dot(flow.heading, section.heading) > kHeadOn &&
         length(flow.origin - section.origin) > section.width / 2 + radius;
}

Chokepoint chokepoint_of_link(Vec3 from, Vec3 to) {
  const Vec2 by_height = {to.y > from.y ? 1.0F : -1.0F, 0};
  return {.middle = lerp(from, to, 0.5F),
          .heading = distance_xz(from, to) > kUpright ? direction(offset_xz(from, to)) : by_height};
}

void PassageList::begin(float radius, bool keeps_right) {
  chokepoints_.clear();
  behind_.reset();
  radius_ = radius;
  keeps_right_ = keeps_right;
}

// Sections are filled in place, since a copy of a new one would wait for the stores of its narrow members.
inline void PassageList::append(const Chokepoint& chokepoint, float ahead) {
  const bool is_tight = chokepoint.width + 2 * radius_ < traffic::kPassingWidth * 2 * radius_;
  const PassageKind kind = is_tight ? PassageKind::single_file : PassageKind::street;
  const FlowCell cell = cell_of(chokepoint.middle);
  if (std::exchange(last_cell_, cell) != cell || chokepoints_.empty() ||
      dot(chokepoints_.back().heading, chokepoint.heading) <= kInLine) {
    CrossSection& section = chokepoints_.emplace_back();
    section.middle = chokepoint.middle;
    section.heading = chokepoint.heading;
    section.width = chokepoint.width;
    section.ahead = ahead;
    section.kind = kind;
  } else if (CrossSection& last = chokepoints_.back(); chokepoint.width < last.width) {
    last = {last.middle, chokepoint.heading, chokepoint.width, last.ahead, kind};
  }
}

void PassageList::add(const Chokepoint& chokepoint, float ahead) {
  if (behind_ && ahead > 0) append(behind_->first, behind_->second);
  behind_.reset();
  append(chokepoint, ahead);
}

void PassageList::add(const Route& route, float end) {
  const auto ahead = [&](const Chokepoint& chokepoint) { return end - chokepoint.to_go; };
  const float from = chokepoints_.empty() ? -kLookBehind : chokepoints_.back().ahead;
  for (auto next = std::ranges::upper_bound(route.chokepoints, from, {}, ahead);
       next != route.chokepoints.end(); ++next)
    add(*next, ahead(*next));
  if (route.crossing.link) add(chokepoint_of_link(route.crossing.from, route.crossing.to), end);
}

void PassageList::read(const Route& route, float radius, bool keeps_right) {
  begin(radius, keeps_right);
  add(route, route.length);
  finish();
}

inline bool PassageList::is_unbroken(const CrossSection& last, const CrossSection& next) const {
  return length_squared(offset_xz(last.middle, next.middle)) <=
         square(section_spacing(radius_, std::max(last.width, next.width)) + kSideStreet);
}

/// A room has cross-sections too, but is about as long as it is wide.
void PassageList::mark_streets() {
  const auto goes_on = [&](const CrossSection& last, const CrossSection& next) {
    return next.kind == last.kind && dot(last.heading, next.heading) > kStraightOn && is_unbroken(last, next);
  };
  for (auto first = chokepoints_.begin(); first != chokepoints_.end();) {
    auto last = first;
    while (last + 1 != chokepoints_.end() && goes_on(*last, *(last + 1))) ++last;
    const float shortest =
        std::max(traffic::kStreetShape * first->width, traffic::kMinStreetLength * radius_);
    const bool is_street =
        first->kind == PassageKind::street && distance_xz(first->middle, last->middle) >= shortest;
    for (; first != last + 1; ++first) first->is_in_street = is_street;
  }
}

void PassageList::finish(Junctions junctions) {
  mark_streets();
  sections_.clear();
  bool lists_junctions = true;
  const CrossSection* last = nullptr;
  for (const CrossSection& next : chokepoints_) {
    if (!next.is_in_street && next.width > traffic::kMaxDoorWidth * radius_) continue;
    bool follows_on = false;
    if (last != nullptr) {
      const float width = std::max(last->width, next.width);
      const bool joins_streets = last->is_in_street && next.is_in_street;
      const float gap = joins_streets ? traffic::kMaxJunctionGap * width : section_spacing(0, width);
      follows_on = next.ahead - last->ahead < gap + traffic::kSamePassage * radius_;
      if (lists_junctions && follows_on && joins_streets && !is_unbroken(*last, next)) {
        add_junction(*last, next);
        lists_junctions = junctions == Junctions::all || last->ahead <= 0;
      }
    }
    sections_.emplace_back(next).follows_on = follows_on;
    last = &next;
  }
}

void PassageList::add_junction(const CrossSection& last, const CrossSection& next) {
  const auto lane_of = [&](const CrossSection& section) {
    const bool is_split = keeps_right_ && can_split(section, radius_);
    return section.middle + right_of(section.heading) * (is_split ? section.width / 4 : 0);
  };
  const Vec3 from = lane_of(last);
  const Vec3 to = lane_of(next);
  const int steps = ceil_to_int(distance_xz(from, to) / kJunctionStep);
  const Vec2 heading = direction(offset_xz(from, to));
  FlowCell last_cell = cell_of(last.middle);
  // The last step is in the mouth of the next street, where it meets the flows from all other streets.
  for (int step = 1; step <= steps; ++step) {
    const float share = static_cast<float>(step) / static_cast<float>(steps);
    const Vec3 middle = step == steps ? next.middle : lerp(from, to, share);
    if (const FlowCell cell = cell_of(middle); std::exchange(last_cell, cell) == cell) continue;
    CrossSection& section = sections_.emplace_back();
    section.middle = middle;
    section.heading = heading;
    section.width = std::min(last.width, next.width);
    section.ahead = last.ahead + (next.ahead - last.ahead) * share;
    section.kind = PassageKind::junction;
    section.follows_on = true;
    section.origin = flat(last.middle);
  }
}

}  // namespace maniple
