#include "formations/slot_placement.hpp"

#include <algorithm>
#include <optional>

#include "base/angle.hpp"
#include "formations/dead_ends.hpp"

namespace maniple {
namespace {

constexpr float kInPlace = 0.02F;   // m
constexpr float kSnug = 1.02F;      // of two radii, the nearest that two slots may be
constexpr float kRoomy = 1.15F;     // the same, for one that is moved
constexpr float kLongestWay = 2;    // m more than the straight line, to a slot that is behind something
constexpr float kElbowRoom = 0.1F;  // m between the subject and a slot that is moved
constexpr int kRings = 24;          // of half a radius each, in which a place is looked for
constexpr int kSpokes = 16;
constexpr float kLaneMargin = 0.2F;  // m to each side of the subject
constexpr float kLaneBeyond = 1.5F;  // m that a lane must go on outside the formation
constexpr int kLaneBearings = 24;
constexpr float kFlare = 0.5F;     // m to the side for each metre that a funnel goes out
constexpr float kSidestep = 1.2F;  // m
constexpr float kOuterRing = 3;    // m beyond the slots

/// 0, 1, -1, 2, -2 and so on.
float notch(int number) {
  const int size = (number + 1) / 2;
  return static_cast<float>(number % 2 == 1 ? size : -size);
}

class Site {
 public:
  Site(Formation& formation, const Surface& surface, const FormationContext& ctx)
      : formation_(formation), surface_(surface), ctx_(ctx), radius_(formation.widest.radius) {
    const Place place = surface.locate(formation.centre, radius_ + formation.subject_radius);
    found_ = place.found;
    origin_ = place.at;
  }

  /// From now on no place is free that the subject stands in the only way to.
  void keep_out_of_nooks() { nooks_ = DeadEnds(formation_, surface_, origin_, ctx_.nav); }
  bool is_in_a_nook(Vec3 place) const { return nooks_.contains(between(origin_, place)); }

  Answer found() const { return found_; }
  Answer failure() const { return met_unknown_ ? Answer::unknown : Answer::no; }

  /// Where a straight walk from the centre to an offset from it gets to.
  std::optional<Vec3> in_view(Vec2 offset) { return walk(origin_, formation_.centre + offset); }

  std::optional<Vec3> walk(Vec3 from, Vec3 to) {
    const Trace trace = ctx_.nav.trace(surface_, from, raised(flat(to), from.y));
    met_unknown_ = met_unknown_ || trace.clear == Answer::unknown;
    if (trace.clear == Answer::unknown || trace.fraction < 1) return std::nullopt;
    return stand(raised(flat(to), trace.height));
  }

  /// The very place, though a pillar or a corner may be in between.
  std::optional<Vec3> in_place(Vec2 offset) {
    if (const std::optional<Vec3> place = in_view(offset)) return place;
    const std::optional<Vec3> place = stand(formation_.centre + offset);
    if (!place || std::abs(place->y - origin_.y) > formation_.widest.height / 2) return std::nullopt;
    Route& route = ctx_.scratch;
    const bool is_near = ctx_.nav.find_nearby(surface_, origin_, *place, route) == Answer::yes &&
                         !route.crossing.link && route.length <= distance(origin_, *place) + kLongestWay;
    return is_near ? place : std::nullopt;
  }

  bool is_free(Vec3 place, float berth) const {
    return distance(place, formation_.centre) >= radius_ + formation_.subject_radius + kElbowRoom &&
           !is_in_a_nook(place) && std::ranges::none_of(taken, [&](Vec3 other) {
             return distance(other, place) < berth * 2 * radius_;
           });
  }

  /// In view if there is such a place near by, and otherwise round a corner too.
  std::optional<Vec3> nearest_free(Vec2 offset) {
    const std::optional<Vec3> place = nearest_free(offset, kRings / 2, &Site::in_view);
    return place ? place : nearest_free(offset, kRings, &Site::in_place);
  }

  std::optional<Vec3> nearest_free(Vec2 offset, int rings, std::optional<Vec3> (Site::*find)(Vec2)) {
    const Trace walk = ctx_.nav.trace(surface_, origin_, origin_ + offset);
    const Vec2 start =
        between(formation_.centre, origin_) + offset * walk.fraction - direction(offset) * kInPlace;
    for (int ring = 0; ring <= rings; ++ring) {
      for (int spoke = 0; spoke < (ring == 0 ? 1 : kSpokes); ++spoke) {
        const Vec2 shift = turned(direction(offset, {1, 0}), rotation(2 * kPi * notch(spoke) / kSpokes));
        const Vec2 spot = start + shift * (radius_ / 2 * static_cast<float>(ring));
        if (!is_free(formation_.centre + spot, kRoomy)) continue;
        if (const std::optional<Vec3> place = (this->*find)(spot)) return place;
      }
    }
    return std::nullopt;
  }

  /// False, with nothing marked, if the level or the room beside it does not allow a lane that way.
  bool cut_lane(Way way, Vec2 along, float shield) {
    if (!in_view(along * (reach_along(along) + kLaneBeyond))) return false;
    const bool splays = formation_.escape == Escape::funnel && way == Way::front;
    const float half = formation_.subject_radius + kLaneMargin + radius_;
    const float cleared = half + std::max(shield / 2 - radius_, 0.0F) + (splays ? 2 * radius_ : 0);
    const std::size_t were_taken = taken.size();
    std::vector<FormationSlot> posts = formation_.slots;
    float last_side = 1;
    for (FormationSlot& post : posts) {
      const Vec2 offset = between(formation_.centre, post.at);
      const float right = cross(along, offset);
      if (dot(along, offset) <= 0 || std::abs(right) >= cleared) continue;
      last_side = std::abs(right) > kInPlace ? std::copysign(1.0F, right) : -last_side;
      const std::optional<Vec3> aside = beside_lane(post.at, along, last_side * half, splays ? kFlare : 0);
      if (!aside) {
        taken.resize(were_taken);
        return false;
      }
      post.way = way;
      taken.push_back(post.aside = *aside);
    }
    formation_.slots = std::move(posts);
    return true;
  }

  std::vector<Vec3> taken;

 private:
  std::optional<Vec3> stand(Vec3 point) {
    const Place place = surface_.locate(point, kInPlace);
    met_unknown_ = met_unknown_ || place.found == Answer::unknown;
    return place.found == Answer::yes ? std::optional(place.at) : std::nullopt;
  }

  float reach_along(Vec2 along) const {
    float reach = 0;
    for (const FormationSlot& post : formation_.slots) {
      const Vec2 offset = between(formation_.centre, post.at);
      if (std::abs(cross(along, offset)) < 4 * radius_) reach = std::max(reach, dot(along, offset));
    }
    return reach;
  }

  /// Outside the formation, at least `right` metres to that side of the lane's middle.
  std::optional<Vec3> beside_lane(Vec3 home, Vec2 along, float right, float flare) {
    const float out = dot(along, between(formation_.centre, home));
    const std::optional<Vec3> mouth = in_view(along * (out + 2 * radius_));
    for (int step = 0; mouth && step < 12; ++step) {
      const float further = radius_ * static_cast<float>(2 + step);
      for (const float side : {right, -right}) {
        const Vec3 spot =
            formation_.centre +
            (along * (out + further) + right_of(along) * (side + std::copysign(flare * further, side)));
        // The far side of the lane is a last resort.
        if ((side != right && step < 6) || !is_free(spot, kRoomy)) continue;
        if (const std::optional<Vec3> place = walk(*mouth, spot)) return place;
      }
    }
    return std::nullopt;
  }

  Formation& formation_;
  const Surface& surface_;
  const FormationContext& ctx_;
  float radius_;
  Vec3 origin_;  ///< The nearest place to the centre where the widest can stand.
  DeadEnds nooks_;
  Answer found_ = Answer::no;
  bool met_unknown_ = false;
};

bool are_too_close(const Formation& formation) {
  const std::vector<FormationSlot>& posts = formation.slots;
  for (std::size_t i = 0; i < posts.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (length(posts[i].offset - posts[j].offset) < 2 * formation.widest.radius) return true;
    }
    if (formation.subject && length(posts[i].offset) < formation.widest.radius + formation.subject_radius)
      return true;
  }
  return false;
}

}  // namespace

Answer place_formation_slots(Formation& formation, const Surface& surface, const FormationContext& ctx) {
  Site site(formation, surface, ctx);
  if (site.found() != Answer::yes) return site.found();
  if (are_too_close(formation)) return Answer::no;
  if (formation.subject) site.keep_out_of_nooks();
  std::vector<FormationSlot*> homeless;
  for (FormationSlot& post : formation.slots) {
    post.way = Way::none;
    if (const std::optional<Vec3> place = site.in_place(post.offset); place && !site.is_in_a_nook(*place)) {
      site.taken.push_back(post.at = *place);
    } else {
      homeless.push_back(&post);
    }
  }
  // Missing world is not a wall to stand along.
  if (!homeless.empty() && site.failure() == Answer::unknown) return Answer::unknown;
  for (FormationSlot* post : homeless) {
    const std::optional<Vec3> place = site.nearest_free(post->offset);
    if (!place) return site.failure();
    site.taken.push_back(post->at = *place);
  }
  return Answer::yes;
}

Answer place_escape_lanes(Formation& formation, const Surface& surface, float shield,
                          const FormationContext& ctx) {
  Site site(formation, surface, ctx);
  for (const FormationSlot& post : formation.slots) site.taken.push_back(post.at);
  // An airlock with an end against a wall is still a box.
  if (formation.pattern == Pattern::airlock) {
    site.cut_lane(Way::back, -formation.facing, shield);
    return site.cut_lane(Way::front, formation.facing, shield) || formation.escape == Escape::none
               ? Answer::yes
               : site.failure();
  }
  if (formation.escape == Escape::none) return Answer::yes;
  for (int bearing = 0; bearing < kLaneBearings; ++bearing) {
    const Vec2 along = turned(formation.facing, rotation(2 * kPi * notch(bearing) / kLaneBearings));
    if (site.cut_lane(Way::front, along, shield)) return Answer::yes;
  }
  return site.failure();
}

std::optional<Vec3> place_moving_slot(Formation& formation, Vec2 offset, const Surface& surface,
                                      const FormationContext& ctx) {
  Site site(formation, surface, ctx);
  const Place beside = surface.locate(formation.centre + offset, kSidestep);
  if (site.found() != Answer::yes || beside.found != Answer::yes) return std::nullopt;
  return site.in_place(between(formation.centre, beside.at));
}

void place_staging_slots(Formation& formation, const Surface& surface, const FormationContext& ctx) {
  Site site(formation, surface, ctx);
  for (const FormationSlot& post : formation.slots) site.taken.push_back(place_of(formation, post));
  const float ring = extent_of(formation) + kOuterRing;
  for (FormationSlot& post : formation.slots) {
    const Vec3 home = place_of(formation, post);
    const Vec2 out = direction(between(formation.centre, home), formation.facing);
    const float furthest = ring - distance(formation.centre, home);
    for (const float share : {1.0F, 1.35F, 0.7F, 1.7F, 0.4F}) {
      const std::optional<Vec3> place = site.walk(home, home + out * (furthest * share));
      if (!place || !site.is_free(*place, kSnug)) continue;
      site.taken.push_back(post.staging = *place);
      post.stages = true;
      break;
    }
  }
}

}  // namespace maniple
