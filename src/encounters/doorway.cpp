#include "encounters/doorway.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "formations/members.hpp"
#include "geometry/enclosure.hpp"

namespace maniple {
namespace {

constexpr float kGatesLead = 1.5F;  // m
constexpr std::size_t kMostTried = 12;
constexpr float kSpare = 0.04F;  // m to each side of her
constexpr float kBerth = 0.15F;  // m between her line and the unit that stands aside
constexpr float kInPlace = 0.02F;

/// m from a line to a unit that stands so, and to its shield if that counts.
float room_to(const Barrier& walk, const Units& units, Row row, Vec3 at, Vec2 facing, bool has_shield) {
  const float to_body = room_between(walk, {flat(at), {}, units.bodies.rows[row].profile.radius});
  const float shield = has_shield ? conduct_of(units, row).shield : 0;
  return shield > 0 ? std::min(to_body, room_between(walk, {flat(at), right_of(facing) * (shield / 2)}))
                    : to_body;
}

/// The same for all the units but one, each as it stands.
float room_along(const Formation& formation, const Units& units, const Barrier& walk, const Post* but) {
  float room = std::numeric_limits<float>::max();
  for (const Post& post : formation.posts) {
    const std::optional<Row> row = units.find_row(post.who);
    if (!row || &post == but) continue;
    room = std::min(room, room_to(walk, units, *row, units.bodies.positions[*row], post.facing,
                                  post.gate == GatePart::none));
  }
  return room;
}

/// Whether the point is inside the convex hull of the slots.
bool slots_surround(const std::vector<Post>& posts, Vec3 point) {
  return std::ranges::all_of(posts, [&](const Post& one) {
    return std::ranges::any_of(posts, [&](const Post& other) {
      return cross(between(point, one.at), between(point, other.at)) > 0;
    });
  });
}

/// Whether the straight way from one point to the other passes between two slots.
bool slots_part(const std::vector<Post>& posts, Vec3 from, Vec3 to) {
  const auto side = [](Vec3 a, Vec3 b, Vec3 point) { return cross(between(a, b), between(a, point)); };
  return std::ranges::any_of(posts, [&](const Post& one) {
    return side(from, to, one.at) > 0 && std::ranges::any_of(posts, [&](const Post& other) {
             return side(from, to, other.at) <= 0 &&
                    side(one.at, other.at, from) * side(one.at, other.at, to) < 0;
           });
  });
}

/// Whether the point is inside the convex hull of the slots and the centre. Where a wall or a drop takes the
/// place of some slots, the centre is outside the hull of the rest.
bool is_enclosed(const Formation& formation, Vec3 point) {
  const auto has_one_to_its_left = [&](Vec3 corner) {
    const auto is_left = [&](Vec3 other) { return cross(between(point, corner), between(point, other)) > 0; };
    return is_left(formation.centre) || std::ranges::any_of(formation.posts, is_left, &Post::at);
  };
  return has_one_to_its_left(formation.centre) &&
         std::ranges::all_of(formation.posts, has_one_to_its_left, &Post::at);
}

class Surveying {
 public:
  Surveying(const Formation& formation, Row custodian, std::uint32_t post, const Field& field)
      : formation_(formation),
        field_(field),
        units_(field.units),
        her_(custodian),
        post_(formation.posts[post]),
        unit_(units_.row(post_.who)),
        her_radius_(units_.bodies.rows[her_].profile.radius),
        radius_(units_.bodies.rows[unit_].profile.radius),
        doorway_{.post = post} {}

  std::optional<Doorway> find() {
    const Vec2 radial = direction(between(formation_.centre, post_.at));
    // In the side of a box the way in is square to that side.
    const float squareness = dot(post_.facing, radial);
    for (const Vec2 out :
         {std::abs(squareness) > 0.5F ? post_.facing * std::copysign(1.0F, squareness) : radial, radial}) {
      doorway_.out = out;
      if (find_outer() && find_inner() && find_aside()) return doorway_;
    }
    return std::nullopt;
  }

 private:
  std::optional<Vec3> walk(Row row, Vec3 from, Vec2 offset) const {
    const Surface& surface = units_.bodies.surface(row);
    const Trace trace = field_.surveyor.trace(surface, from, from + offset);
    if (trace.fraction < 1 || trace.clear == Answer::unknown) return std::nullopt;
    const Place place = surface.locate(raised(flat(from) + offset, trace.height), kInPlace);
    return place.found == Answer::yes ? std::optional(place.at) : std::nullopt;
  }

  bool find_outer() {
    const auto will_do = [&](float room) {
      const std::optional<Vec3> outer = walk(her_, post_.at, doorway_.out * (her_radius_ + radius_ + room));
      doorway_.outer = outer.value_or(Vec3{});
      return outer &&
             room_along(formation_, units_, segment(*outer, *outer), nullptr) >= her_radius_ + kBerth;
    };
    return will_do(2 * radius_ + 0.5F) || will_do(radius_ + 0.2F);
  }

  /// Wherever within her tolerance of it she stops, the unit must be able to come back.
  bool will_do_inside(Vec3 inner) const {
    const float needed = her_radius_ + units_.bodies.rows[her_].profile.tolerance + kSpare;
    const Barrier way = segment(doorway_.outer, inner);
    const std::optional<Row> subject = units_.find_row(formation_.subject);
    return room_to(segment(inner, inner), units_, unit_, post_.at, post_.facing, true) >= needed &&
           is_within(formation_, inner) && is_enclosed(formation_, inner) &&
           room_along(formation_, units_, way, &post_) >= her_radius_ + kSpare &&
           (!subject ||
            room_between(way, {flat(units_.bodies.positions[*subject]), {}, formation_.subject_radius}) >=
                her_radius_);
  }

  bool find_inner() {
    const float least = her_radius_ + radius_ + units_.bodies.rows[her_].profile.tolerance + 2 * kSpare;
    for (const float deeper : {0.3F, 0.0F, 0.7F}) {
      for (const float across : {0.0F, 0.4F, -0.4F, 0.8F, -0.8F}) {
        const Vec3 spot = post_.at + (doorway_.out * -(least + deeper) + right_of(doorway_.out) * across);
        if (!will_do_inside(spot)) continue;
        const std::optional<Vec3> inner = walk(her_, doorway_.outer, between(doorway_.outer, spot));
        if (!inner) continue;
        doorway_.inner = *inner;
        return true;
      }
    }
    return false;
  }

  bool find_aside() {
    const float off = her_radius_ + radius_ + units_.bodies.rows[unit_].profile.tolerance + kBerth;
    for (const float out : {2.3F, 3.5F, 5.0F}) {
      for (const float side : {off, -off, off + radius_, -off - radius_}) {
        const Vec2 offset = doorway_.out * (out * radius_) + right_of(doorway_.out) * side;
        const Vec3 spot = post_.at + offset;
        if (length(to_segment(spot, doorway_.outer, doorway_.inner)) < off - kSpare ||
            room_along(formation_, units_, segment(spot, spot), &post_) < radius_ + kSpare)
          continue;
        const std::optional<Vec3> aside = walk(unit_, post_.at, offset);
        if (!aside) continue;
        doorway_.aside = *aside;
        return true;
      }
    }
    return false;
  }

  const Formation& formation_;
  const Field& field_;
  const Units& units_;
  Row her_;
  const Post& post_;
  Row unit_;
  float her_radius_;
  float radius_;  ///< The unit's.
  Doorway doorway_;
};

}  // namespace

std::optional<Doorway> choose_doorway(const Formation& formation, Row custodian, Vec3 from,
                                      const Field& field) {
  std::vector<std::uint32_t> order(formation.posts.size());
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order, [&](std::uint32_t post) {
    const Post& one = formation.posts[post];
    return !is_in_place(field.units, formation, one) || place_of(formation, one) != one.at ||
           one.gate != GatePart::none;
  });
  std::ranges::sort(order, {}, [&](std::uint32_t post) {
    const Post& one = formation.posts[post];
    return std::pair(distance(from, one.at) + (one.duty == Duty::gate ? 0 : kGatesLead), post);
  });
  order.resize(std::min(order.size(), kMostTried));
  for (const std::uint32_t post : order) {
    if (const std::optional<Doorway> doorway = Surveying(formation, custodian, post, field).find())
      return doorway;
  }
  return std::nullopt;
}

float width_of(const Formation& formation, const Doorway& doorway, const Units& units) {
  return 2 * room_along(formation, units, segment(doorway.outer, doorway.inner), nullptr);
}

bool has_crossed(const Formation& formation, const Doorway& doorway, const Units& units, Row row) {
  const Post& post = formation.posts[doorway.post];
  const BodyParams& body = units.bodies.rows[row].profile;
  const Vec3 at = units.bodies.positions[row];
  const std::optional<Row> unit = units.find_row(post.who);
  return unit && units.bodies.rows[row].readiness == Readiness::ready &&
         std::abs(at.y - doorway.inner.y) < body.height / 2 && dot(between(post.at, at), doorway.out) < 0 &&
         is_within(formation, at) && is_enclosed(formation, at) &&
         room_to(segment(at, at), units, *unit, post.at, post.facing, true) >= body.radius + kSpare / 2;
}

bool is_within(const Formation& formation, Vec3 point) {
  const Post& nearest = *std::ranges::min_element(formation.posts, {},
                                                  [&](const Post& post) { return distance(post.at, point); });
  return std::abs(point.y - nearest.at.y) < formation.widest.height &&
         distance(formation.centre, point) < distance(formation.centre, nearest.at) &&
         (slots_surround(formation.posts, point) || !slots_part(formation.posts, point, formation.centre));
}

}  // namespace maniple
