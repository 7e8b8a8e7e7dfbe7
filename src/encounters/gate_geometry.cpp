#include "encounters/gate_geometry.hpp"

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
float room_to(const Barrier& walk, const Bodies& bodies, const Agents& agents, const Ai& ai, Row row, Vec3 at,
              Vec2 facing, bool has_shield) {
  const float to_body = room_between(walk, {flat(at), {}, bodies.rows[row].params.radius});
  const float shield = has_shield ? conduct_of(agents, ai, row).shield : 0;
  return shield > 0 ? std::min(to_body, room_between(walk, {flat(at), right_of(facing) * (shield / 2)}))
                    : to_body;
}

/// The same for all the units but one, each as it stands.
float room_along(const Formation& formation, const UnitView& ctx, const Barrier& walk,
                 const FormationSlot* but) {
  float room = std::numeric_limits<float>::max();
  for (const FormationSlot& post : formation.slots) {
    const std::optional<Row> row = ctx.registry.find_row(post.who);
    if (!row || &post == but) continue;
    room = std::min(room, room_to(walk, ctx.bodies, ctx.agents, ctx.ai, *row, ctx.bodies.positions[*row],
                                  post.facing, post.gate == GatePhase::none));
  }
  return room;
}

/// Whether the point is inside the convex hull of the slots.
bool slots_surround(const std::vector<FormationSlot>& posts, Vec3 point) {
  return std::ranges::all_of(posts, [&](const FormationSlot& one) {
    return std::ranges::any_of(posts, [&](const FormationSlot& other) {
      return cross(between(point, one.at), between(point, other.at)) > 0;
    });
  });
}

/// Whether the straight way from one point to the other passes between two slots.
bool slots_part(const std::vector<FormationSlot>& posts, Vec3 from, Vec3 to) {
  const auto side = [](Vec3 a, Vec3 b, Vec3 point) { return cross(between(a, b), between(a, point)); };
  return std::ranges::any_of(posts, [&](const FormationSlot& one) {
    return side(from, to, one.at) > 0 && std::ranges::any_of(posts, [&](const FormationSlot& other) {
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
    return is_left(formation.centre) || std::ranges::any_of(formation.slots, is_left, &FormationSlot::at);
  };
  return has_one_to_its_left(formation.centre) &&
         std::ranges::all_of(formation.slots, has_one_to_its_left, &FormationSlot::at);
}

class Surveying {
 public:
  Surveying(const Formation& formation, Row custodian, std::uint32_t post, const FormationContext& ctx)
      : formation_(formation),
        ctx_(ctx),
        her_(custodian),
        post_(formation.slots[post]),
        unit_(ctx_.registry.row(post_.who)),
        her_radius_(ctx_.bodies.rows[her_].params.radius),
        radius_(ctx_.bodies.rows[unit_].params.radius),
        doorway_{.slot = post} {}

  std::optional<GatePlan> find() {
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
    const Surface& surface = ctx_.bodies.surface(row);
    const Trace trace = ctx_.nav.trace(surface, from, from + offset);
    if (trace.fraction < 1 || trace.clear == Answer::unknown) return std::nullopt;
    const Place place = surface.locate(raised(flat(from) + offset, trace.height), kInPlace);
    return place.found == Answer::yes ? std::optional(place.at) : std::nullopt;
  }

  bool find_outer() {
    const auto will_do = [&](float room) {
      const std::optional<Vec3> outer = walk(her_, post_.at, doorway_.out * (her_radius_ + radius_ + room));
      doorway_.outer = outer.value_or(Vec3{});
      return outer && room_along(formation_, ctx_, segment(*outer, *outer), nullptr) >= her_radius_ + kBerth;
    };
    return will_do(2 * radius_ + 0.5F) || will_do(radius_ + 0.2F);
  }

  /// Wherever within her tolerance of it she stops, the unit must be able to come back.
  bool will_do_inside(Vec3 inner) const {
    const float needed = her_radius_ + ctx_.bodies.rows[her_].params.tolerance + kSpare;
    const Barrier way = segment(doorway_.outer, inner);
    const std::optional<Row> subject = ctx_.registry.find_row(formation_.subject);
    return room_to(segment(inner, inner), ctx_.bodies, ctx_.agents, ctx_.ai, unit_, post_.at, post_.facing,
                   true) >= needed &&
           is_within(formation_, inner) && is_enclosed(formation_, inner) &&
           room_along(formation_, ctx_, way, &post_) >= her_radius_ + kSpare &&
           (!subject ||
            room_between(way, {flat(ctx_.bodies.positions[*subject]), {}, formation_.subject_radius}) >=
                her_radius_);
  }

  bool find_inner() {
    const float least = her_radius_ + radius_ + ctx_.bodies.rows[her_].params.tolerance + 2 * kSpare;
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
    const float off = her_radius_ + radius_ + ctx_.bodies.rows[unit_].params.tolerance + kBerth;
    for (const float out : {2.3F, 3.5F, 5.0F}) {
      for (const float side : {off, -off, off + radius_, -off - radius_}) {
        const Vec2 offset = doorway_.out * (out * radius_) + right_of(doorway_.out) * side;
        const Vec3 spot = post_.at + offset;
        if (length(to_segment(spot, doorway_.outer, doorway_.inner)) < off - kSpare ||
            room_along(formation_, ctx_, segment(spot, spot), &post_) < radius_ + kSpare)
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
  const FormationContext& ctx_;
  Row her_;
  const FormationSlot& post_;
  Row unit_;
  float her_radius_;
  float radius_;  ///< The unit's.
  GatePlan doorway_;
};

}  // namespace

std::optional<GatePlan> plan_gate(const Formation& formation, Row custodian, Vec3 from,
                                  const FormationContext& ctx) {
  std::vector<std::uint32_t> order(formation.slots.size());
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order, [&](std::uint32_t post) {
    const FormationSlot& one = formation.slots[post];
    return !is_in_place(ctx.registry, ctx.bodies, ctx.ledger, formation, one) ||
           place_of(formation, one) != one.at || one.gate != GatePhase::none;
  });
  std::ranges::sort(order, {}, [&](std::uint32_t post) {
    const FormationSlot& one = formation.slots[post];
    return std::pair(distance(from, one.at) + (one.duty == Duty::gate ? 0 : kGatesLead), post);
  });
  order.resize(std::min(order.size(), kMostTried));
  for (const std::uint32_t post : order) {
    if (const std::optional<GatePlan> doorway = Surveying(formation, custodian, post, ctx).find())
      return doorway;
  }
  return std::nullopt;
}

float width_of(const Formation& formation, const GatePlan& doorway, const UnitView& ctx) {
  return 2 * room_along(formation, ctx, segment(doorway.outer, doorway.inner), nullptr);
}

bool has_crossed(const Formation& formation, const GatePlan& doorway, const UnitView& ctx, Row row) {
  const FormationSlot& post = formation.slots[doorway.slot];
  const BodyParams& body = ctx.bodies.rows[row].params;
  const Vec3 at = ctx.bodies.positions[row];
  const std::optional<Row> unit = ctx.registry.find_row(post.who);
  return unit && ctx.bodies.rows[row].readiness == Readiness::ready &&
         std::abs(at.y - doorway.inner.y) < body.height / 2 && dot(between(post.at, at), doorway.out) < 0 &&
         is_within(formation, at) && is_enclosed(formation, at) &&
         room_to(segment(at, at), ctx.bodies, ctx.agents, ctx.ai, *unit, post.at, post.facing, true) >=
             body.radius + kSpare / 2;
}

bool is_within(const Formation& formation, Vec3 point) {
  const FormationSlot& nearest = *std::ranges::min_element(
      formation.slots, {}, [&](const FormationSlot& post) { return distance(post.at, point); });
  return std::abs(point.y - nearest.at.y) < formation.widest.height &&
         distance(formation.centre, point) < distance(formation.centre, nearest.at) &&
         (slots_surround(formation.slots, point) || !slots_part(formation.slots, point, formation.centre));
}

}  // namespace maniple
