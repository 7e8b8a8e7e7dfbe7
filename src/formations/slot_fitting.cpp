#include "formations/slot_fitting.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "base/angle.hpp"
#include "formations/cage_fitting.hpp"
#include "formations/cut_off_areas.hpp"

namespace maniple {
namespace {

constexpr float kSnapDistance = 0.02F;  // m
constexpr float kMinSpacing = 1.02F;    // of two radii, between any two slots
constexpr float kMovedSpacing = 1.15F;  // the same, for a slot that is moved
constexpr float kMaxDetour = 2;         // m more than the straight line, to a slot that is behind something
constexpr float kSubjectGap = 0.1F;     // m between the subject and a slot that is moved
constexpr int kSearchRings = 24;        // of half a radius each, in which a free place is searched for
constexpr int kSearchSpokes = 16;
constexpr float kLaneMargin = 0.2F;  // m to each side of the subject
constexpr float kLaneBeyond = 1.5F;  // m that a lane must go on outside the formation
constexpr int kLaneBearings = 24;
constexpr float kFlare = 0.5F;     // m to the side for each metre that a funnel goes out
constexpr float kSidestep = 1.2F;  // m
constexpr float kOuterRing = 3;    // m beyond the slots

/// 0, 1, -1, 2, -2 and so on.
constexpr float alternating(int number) { return static_cast<float>(-fan_offset(number)); }

constexpr std::array kSpokeTurns = [] {
  std::array<Vec2, kSearchSpokes> turns;
  for (int spoke = 0; spoke < kSearchSpokes; ++spoke)
    turns[spoke] = rotation(2 * kPi * alternating(spoke) / kSearchSpokes);
  return turns;
}();

class SlotPlacer {
 public:
  SlotPlacer(Formation& formation, const Surface& surface, const FormationContext& ctx)
      : formation_(formation), surface_(surface), ctx_(ctx), radius_(formation.widest.radius) {
    const Place place = surface.locate(formation.centre, radius_ + formation.subject_radius);
    found_ = place.found;
    origin_ = place.at;
  }

  /// From now on, a place is not free if the subject stands in the only way to it.
  void avoid_dead_ends() { dead_ends_ = CutOffAreas(formation_, surface_, origin_, ctx_.nav); }
  bool is_in_dead_end(Vec3 place) const { return dead_ends_.may_contain(offset_xz(origin_, place)); }

  Answer found() const { return found_; }
  Answer failure() const { return met_unknown_ ? Answer::unknown : Answer::no; }

  /// The place at `offset` from the centre, if a straight walk gets there.
  std::optional<Vec3> in_view(Vec2 offset) { return walk(origin_, formation_.centre + offset); }

  std::optional<Vec3> walk(Vec3 from, Vec3 to) {
    const Trace trace = ctx_.nav.trace(surface_, from, with_y(flat(to), from.y));
    met_unknown_ = met_unknown_ || trace.clear == Answer::unknown;
    if (trace.clear == Answer::unknown || trace.fraction < 1) return std::nullopt;
    return standing_place(with_y(flat(to), trace.height));
  }

  /// The place at `offset` from the centre, even if a pillar or a corner is in between.
  std::optional<Vec3> exact_place(Vec2 offset) {
    if (const std::optional<Vec3> place = in_view(offset)) return place;
    const std::optional<Vec3> place = standing_place(formation_.centre + offset);
    if (!place || std::abs(place->y - origin_.y) > formation_.widest.height / 2) return std::nullopt;
    Route& route = ctx_.scratch;
    const bool is_near = ctx_.nav.find_nearby(surface_, origin_, *place, route) == Answer::yes &&
                         !route.crossing.link && route.length <= distance_xz(origin_, *place) + kMaxDetour;
    return is_near ? place : std::nullopt;
  }

  bool is_free(Vec3 place, float spacing) const {
    return distance_xz(place, formation_.centre) >= radius_ + formation_.subject_radius + kSubjectGap &&
           !is_in_dead_end(place) && std::ranges::none_of(taken, [&](Vec3 other) {
             return distance_xz(other, place) < spacing * 2 * radius_;
           });
  }

  /// Prefers a nearby place in view of the centre, and otherwise searches round corners too.
  std::optional<Vec3> nearest_free(Vec2 offset) {
    const std::optional<Vec3> place = nearest_free(offset, kSearchRings / 2, &SlotPlacer::in_view);
    return place ? place : nearest_free(offset, kSearchRings, &SlotPlacer::exact_place);
  }

  std::optional<Vec3> nearest_free(Vec2 offset, int rings, std::optional<Vec3> (SlotPlacer::*find)(Vec2)) {
    const Trace walk = ctx_.nav.trace(surface_, origin_, origin_ + offset);
    const Vec2 start =
        offset_xz(formation_.centre, origin_) + offset * walk.fraction - direction(offset) * kSnapDistance;
    for (int ring = 0; ring <= rings; ++ring) {
      for (int spoke = 0; spoke < (ring == 0 ? 1 : kSearchSpokes); ++spoke) {
        const Vec2 shift = turned(direction(offset, {1, 0}), kSpokeTurns[spoke]);
        const Vec2 spot = start + shift * (radius_ / 2 * static_cast<float>(ring));
        if (!is_free(formation_.centre + spot, kMovedSpacing)) continue;
        if (const std::optional<Vec3> place = (this->*find)(spot)) return place;
      }
    }
    return std::nullopt;
  }

  /// Marks the slots in a lane. False, with nothing marked, if there is no room for the lane or beside it.
  bool cut_lane(Way way, Vec2 along, float shield) {
    if (!in_view(along * (reach_along(along) + kLaneBeyond))) return false;
    const bool flares = formation_.escape == Escape::funnel && way == Way::front;
    const float half = formation_.subject_radius + kLaneMargin + radius_;
    const float cleared = half + std::max(shield / 2 - radius_, 0.0F) + (flares ? 2 * radius_ : 0);
    const std::size_t taken_before = taken.size();
    std::vector<FormationSlot> slots = formation_.slots;
    float last_side = 1;
    for (FormationSlot& slot : slots) {
      const Vec2 offset = offset_xz(formation_.centre, slot.at);
      const float right = cross(along, offset);
      if (is_spare(formation_, slot) || dot(along, offset) <= 0 || std::abs(right) >= cleared) continue;
      last_side = std::abs(right) > kSnapDistance ? std::copysign(1.0F, right) : -last_side;
      const std::optional<Vec3> aside = beside_lane(slot.at, along, last_side * half, flares ? kFlare : 0);
      if (!aside) {
        taken.resize(taken_before);
        return false;
      }
      slot.way = way;
      taken.push_back(slot.aside = *aside);
    }
    formation_.slots = std::move(slots);
    return true;
  }

  std::vector<Vec3> taken;

 private:
  std::optional<Vec3> standing_place(Vec3 point) {
    const Place place = surface_.locate(point, kSnapDistance);
    met_unknown_ = met_unknown_ || place.found == Answer::unknown;
    return place.found == Answer::yes ? std::optional(place.at) : std::nullopt;
  }

  float reach_along(Vec2 along) const {
    float reach = 0;
    for (const FormationSlot& slot : formation_.slots) {
      const Vec2 offset = offset_xz(formation_.centre, slot.at);
      if (!is_spare(formation_, slot) && std::abs(cross(along, offset)) < 4 * radius_)
        reach = std::max(reach, dot(along, offset));
    }
    return reach;
  }

  /// A place outside the formation, at least `right` metres to that side of the lane's middle.
  std::optional<Vec3> beside_lane(Vec3 home, Vec2 along, float right, float flare) {
    const float out = dot(along, offset_xz(formation_.centre, home));
    const std::optional<Vec3> mouth = in_view(along * (out + 2 * radius_));
    for (int step = 0; mouth && step < 12; ++step) {
      const float further = radius_ * static_cast<float>(2 + step);
      for (const float side : {right, -right}) {
        const Vec3 spot =
            formation_.centre +
            (along * (out + further) + right_of(along) * (side + std::copysign(flare * further, side)));
        // The far side of the lane is a last resort.
        if ((side != right && step < 6) || !is_free(spot, kMovedSpacing)) continue;
        if (const std::optional<Vec3> place = walk(*mouth, spot)) return place;
      }
    }
    return std::nullopt;
  }

  Formation& formation_;
  const Surface& surface_;
  const FormationContext& ctx_;
  float radius_;
  Vec3 origin_;  ///< The nearest place to the centre where the widest unit can stand.
  CutOffAreas dead_ends_;
  Answer found_ = Answer::no;
  bool met_unknown_ = false;
};

}  // namespace

bool are_too_close(const Formation& formation) {
  const std::vector<FormationSlot>& slots = formation.slots;
  for (std::size_t i = 0; i < slots.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (length(slots[i].offset - slots[j].offset) < 2 * formation.widest.radius) return true;
    }
    if (formation.subject && length(slots[i].offset) < formation.widest.radius + formation.subject_radius)
      return true;
  }
  return false;
}

Answer place_formation_slots(Formation& formation, const Surface& surface, const FormationContext& ctx) {
  SlotPlacer placer(formation, surface, ctx);
  if (placer.found() != Answer::yes) return placer.found();
  if (are_too_close(formation)) return Answer::no;
  if (formation.sealing_gap > 0 && place_cage(formation, surface, formation.centre, ctx)) return Answer::yes;
  unfit_slots(formation);
  if (formation.subject) placer.avoid_dead_ends();
  std::vector<FormationSlot*> unplaced;
  for (FormationSlot& slot : formation.slots) {
    if (const std::optional<Vec3> place = placer.exact_place(slot.offset);
        place && !placer.is_in_dead_end(*place)) {
      placer.taken.push_back(slot.at = *place);
    } else {
      unplaced.push_back(&slot);
    }
  }
  // Terrain that is not loaded must not be treated as a wall.
  if (!unplaced.empty() && placer.failure() == Answer::unknown) return Answer::unknown;
  if (!unplaced.empty()) formation.fit = Fit::loose;
  for (FormationSlot* slot : unplaced) {
    const std::optional<Vec3> place = placer.nearest_free(slot->offset);
    if (!place) return placer.failure();
    placer.taken.push_back(slot->at = *place);
  }
  return Answer::yes;
}

Answer place_escape_lanes(Formation& formation, const Surface& surface, float shield,
                          const FormationContext& ctx) {
  SlotPlacer placer(formation, surface, ctx);
  for (const FormationSlot& slot : formation.slots) placer.taken.push_back(slot.at);
  // An airlock with an end against a wall is still a box.
  if (formation.pattern == Pattern::airlock) {
    placer.cut_lane(Way::back, -formation.facing, shield);
    return placer.cut_lane(Way::front, formation.facing, shield) || formation.escape == Escape::none
               ? Answer::yes
               : placer.failure();
  }
  if (formation.escape == Escape::none) return Answer::yes;
  for (int bearing = 0; bearing < kLaneBearings; ++bearing) {
    const Vec2 along = turned(formation.facing, rotation(2 * kPi * alternating(bearing) / kLaneBearings));
    if (placer.cut_lane(Way::front, along, shield)) return Answer::yes;
  }
  return placer.failure();
}

std::optional<Vec3> place_moving_slot(Formation& formation, Vec2 offset, const Surface& surface,
                                      const FormationContext& ctx) {
  SlotPlacer placer(formation, surface, ctx);
  const Place beside = surface.locate(formation.centre + offset, kSidestep);
  if (placer.found() != Answer::yes || beside.found != Answer::yes) return std::nullopt;
  return placer.exact_place(offset_xz(formation.centre, beside.at));
}

void place_staging_slots(Formation& formation, const Surface& surface, const FormationContext& ctx) {
  SlotPlacer placer(formation, surface, ctx);
  for (const FormationSlot& slot : formation.slots) placer.taken.push_back(place_of(formation, slot));
  const float ring = extent_of(formation) + kOuterRing;
  for (FormationSlot& slot : formation.slots) {
    if (is_spare(formation, slot)) continue;
    const Vec3 home = place_of(formation, slot);
    const Vec2 out = direction(offset_xz(formation.centre, home), formation.facing);
    const float furthest = ring - distance_xz(formation.centre, home);
    for (const float share : {1.0F, 1.35F, 0.7F, 1.7F, 0.4F}) {
      const std::optional<Vec3> place = placer.walk(home, home + out * (furthest * share));
      if (!place || !placer.is_free(*place, kMinSpacing)) continue;
      placer.taken.push_back(slot.staging = *place);
      slot.is_staging = true;
      break;
    }
  }
}

}  // namespace maniple
