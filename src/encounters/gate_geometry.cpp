#include "encounters/gate_geometry.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "formations/members.hpp"
#include "geometry/enclosure.hpp"

namespace maniple {
namespace {

constexpr float kGateDutyBonus = 1.5F;  // m
constexpr std::size_t kMaxSlotsTried = 12;
constexpr float kBodyMargin = 0.04F;   // m to each side of the Custodian
constexpr float kAsideMargin = 0.15F;  // m between her line and the unit that stands aside
constexpr float kSnapDistance = 0.02F;

/// m from a segment to a unit with the given pose, and to its shield if `has_shield`.
float clearance_to(const Barrier& walk, const Bodies& bodies, const Agents& agents, const Ai& ai, Row row,
                   Vec3 at, Vec2 facing, bool has_shield) {
  const float to_body = room_between(walk, {flat(at), {}, bodies.rows[row].params.radius});
  const float shield = has_shield ? conduct_of(agents, ai, row).shield : 0;
  return shield > 0 ? std::min(to_body, room_between(walk, {flat(at), right_of(facing) * (shield / 2)}))
                    : to_body;
}

/// The least such distance over all the units where they stand, except for the unit of `skipped`.
float clearance_along(const Formation& formation, const UnitView& ctx, const Barrier& walk,
                      const FormationSlot* skipped) {
  float room = std::numeric_limits<float>::max();
  for (const FormationSlot& slot : formation.slots) {
    const std::optional<Row> row = ctx.registry.find_row(slot.who);
    if (!row || &slot == skipped) continue;
    room = std::min(room, clearance_to(walk, ctx.bodies, ctx.agents, ctx.ai, *row, ctx.bodies.positions[*row],
                                       slot.facing, slot.gate == GatePhase::none));
  }
  return room;
}

/// The places of the slots that make up the cage.
std::vector<Vec3> outline_of(const Formation& formation) {
  std::vector<Vec3> outline;
  for (const FormationSlot& slot : formation.slots) {
    if (!is_spare(formation, slot)) outline.push_back(slot.at);
  }
  return outline;
}

/// Whether the point is inside the convex hull of the corners.
bool surround(std::span<const Vec3> corners, Vec3 point) {
  return std::ranges::all_of(corners, [&](Vec3 corner) {
    return std::ranges::any_of(
        corners, [&](Vec3 other) { return cross(offset_xz(point, corner), offset_xz(point, other)) > 0; });
  });
}

/// Whether the segment from `from` to `to` passes between two corners.
bool separate(std::span<const Vec3> corners, Vec3 from, Vec3 to) {
  const auto side = [](Vec3 a, Vec3 b, Vec3 point) { return cross(offset_xz(a, b), offset_xz(a, point)); };
  return std::ranges::any_of(corners, [&](Vec3 corner) {
    return side(from, to, corner) > 0 && std::ranges::any_of(corners, [&](Vec3 other) {
             return side(from, to, other) <= 0 && side(corner, other, from) * side(corner, other, to) < 0;
           });
  });
}

/// Whether the point is inside the convex hull of the slots and the centre. Where a wall or a drop takes the
/// place of some slots, the centre is outside the hull of the rest.
bool is_enclosed(const Formation& formation, Vec3 point) {
  std::vector<Vec3> corners = outline_of(formation);
  corners.push_back(formation.centre);
  return surround(corners, point);
}

class GatePlanner {
 public:
  GatePlanner(const Formation& formation, Row custodian, std::uint32_t index, const FormationContext& ctx)
      : formation_(formation),
        ctx_(ctx),
        custodian_(custodian),
        slot_(formation.slots[index]),
        unit_(ctx_.registry.row(slot_.who)),
        custodian_radius_(ctx_.bodies.rows[custodian_].params.radius),
        unit_radius_(ctx_.bodies.rows[unit_].params.radius),
        plan_{.slot = index} {}

  std::optional<GatePlan> find() {
    const Vec2 radial = direction(offset_xz(formation_.centre, slot_.at));
    // In the side of a box, the way in is perpendicular to that side.
    const float squareness = dot(slot_.facing, radial);
    for (const Vec2 out :
         {std::abs(squareness) > 0.5F ? slot_.facing * std::copysign(1.0F, squareness) : radial, radial}) {
      plan_.out = out;
      if (find_outer() && find_inner() && find_aside()) return plan_;
    }
    return std::nullopt;
  }

 private:
  std::optional<Vec3> walk(Row row, Vec3 from, Vec2 offset) const {
    const Surface& surface = ctx_.bodies.surface(row);
    const Trace trace = ctx_.nav.trace(surface, from, from + offset);
    if (trace.fraction < 1 || trace.clear == Answer::unknown) return std::nullopt;
    const Place place = surface.locate(with_y(flat(from) + offset, trace.height), kSnapDistance);
    return place.found == Answer::yes ? std::optional(place.at) : std::nullopt;
  }

  bool find_outer() {
    const auto fits = [&](float room) {
      const std::optional<Vec3> outer =
          walk(custodian_, slot_.at, plan_.out * (custodian_radius_ + unit_radius_ + room));
      plan_.outer = outer.value_or(Vec3{});
      return outer && clearance_along(formation_, ctx_, segment(*outer, *outer), nullptr) >=
                          custodian_radius_ + kAsideMargin;
    };
    return fits(2 * unit_radius_ + 0.5F) || fits(unit_radius_ + 0.2F);
  }

  /// The unit must be able to come back, wherever the Custodian stops within her tolerance of `inner`.
  bool fits_inside(Vec3 inner) const {
    const float needed = custodian_radius_ + ctx_.bodies.rows[custodian_].params.tolerance + kBodyMargin;
    const Barrier way = segment(plan_.outer, inner);
    const std::optional<Row> subject = ctx_.registry.find_row(formation_.subject);
    return clearance_to(segment(inner, inner), ctx_.bodies, ctx_.agents, ctx_.ai, unit_, slot_.at,
                        slot_.facing, true) >= needed &&
           is_inside_formation(formation_, inner) && is_enclosed(formation_, inner) &&
           clearance_along(formation_, ctx_, way, &slot_) >= custodian_radius_ + kBodyMargin &&
           (!subject ||
            room_between(way, {flat(ctx_.bodies.positions[*subject]), {}, formation_.subject_radius}) >=
                custodian_radius_);
  }

  bool find_inner() {
    const float min_depth =
        custodian_radius_ + unit_radius_ + ctx_.bodies.rows[custodian_].params.tolerance + 2 * kBodyMargin;
    for (const float deeper : {0.3F, 0.0F, 0.7F}) {
      for (const float across : {0.0F, 0.4F, -0.4F, 0.8F, -0.8F}) {
        const Vec3 spot = slot_.at + (plan_.out * -(min_depth + deeper) + right_of(plan_.out) * across);
        if (!fits_inside(spot)) continue;
        const std::optional<Vec3> inner = walk(custodian_, plan_.outer, offset_xz(plan_.outer, spot));
        if (!inner) continue;
        plan_.inner = *inner;
        return true;
      }
    }
    return false;
  }

  bool find_aside() {
    const float off =
        custodian_radius_ + unit_radius_ + ctx_.bodies.rows[unit_].params.tolerance + kAsideMargin;
    for (const float out : {2.3F, 3.5F, 5.0F}) {
      for (const float side : {off, -off, off + unit_radius_, -off - unit_radius_}) {
        const Vec2 offset = plan_.out * (out * unit_radius_) + right_of(plan_.out) * side;
        const Vec3 spot = slot_.at + offset;
        if (length(to_segment(spot, plan_.outer, plan_.inner)) < off - kBodyMargin ||
            clearance_along(formation_, ctx_, segment(spot, spot), &slot_) < unit_radius_ + kBodyMargin)
          continue;
        const std::optional<Vec3> aside = walk(unit_, slot_.at, offset);
        if (!aside) continue;
        plan_.aside = *aside;
        return true;
      }
    }
    return false;
  }

  const Formation& formation_;
  const FormationContext& ctx_;
  Row custodian_;
  const FormationSlot& slot_;
  Row unit_;
  float custodian_radius_;
  float unit_radius_;
  GatePlan plan_;
};

}  // namespace

std::optional<GatePlan> plan_gate(const Formation& formation, Row custodian, Vec3 from,
                                  const FormationContext& ctx) {
  std::vector<std::uint32_t> order(formation.slots.size());
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order, [&](std::uint32_t index) {
    const FormationSlot& slot = formation.slots[index];
    return is_spare(formation, slot) || !is_in_place(ctx.registry, ctx.bodies, ctx.ledger, formation, slot) ||
           place_of(formation, slot) != slot.at || slot.gate != GatePhase::none;
  });
  std::ranges::sort(order, {}, [&](std::uint32_t index) {
    const FormationSlot& slot = formation.slots[index];
    return std::pair(distance_xz(from, slot.at) + (slot.duty == Duty::gate ? 0 : kGateDutyBonus), index);
  });
  order.resize(std::min(order.size(), kMaxSlotsTried));
  for (const std::uint32_t index : order) {
    if (const std::optional<GatePlan> plan = GatePlanner(formation, custodian, index, ctx).find())
      return plan;
  }
  return std::nullopt;
}

float gate_width(const Formation& formation, const GatePlan& plan, const UnitView& ctx) {
  return 2 * clearance_along(formation, ctx, segment(plan.outer, plan.inner), nullptr);
}

bool has_crossed(const Formation& formation, const GatePlan& plan, const UnitView& ctx, Row row) {
  const FormationSlot& slot = formation.slots[plan.slot];
  const BodyParams& body = ctx.bodies.rows[row].params;
  const Vec3 at = ctx.bodies.positions[row];
  const std::optional<Row> unit = ctx.registry.find_row(slot.who);
  return unit && ctx.bodies.rows[row].readiness == Readiness::ready &&
         std::abs(at.y - plan.inner.y) < body.height / 2 && dot(offset_xz(slot.at, at), plan.out) < 0 &&
         is_inside_formation(formation, at) && is_enclosed(formation, at) &&
         clearance_to(segment(at, at), ctx.bodies, ctx.agents, ctx.ai, *unit, slot.at, slot.facing, true) >=
             body.radius + kBodyMargin / 2;
}

bool is_inside_formation(const Formation& formation, Vec3 point) {
  const std::vector<Vec3> outline = outline_of(formation);
  const Vec3 nearest = std::ranges::min(outline, {}, [&](Vec3 corner) { return distance_xz(corner, point); });
  return std::abs(point.y - nearest.y) < formation.widest.height &&
         distance_xz(formation.centre, point) < distance_xz(formation.centre, nearest) &&
         (surround(outline, point) || !separate(outline, point, formation.centre));
}

}  // namespace maniple
