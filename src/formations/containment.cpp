#include "formations/containment.hpp"

#include <algorithm>
#include <utility>

#include "crowd/shields.hpp"
#include "formations/members.hpp"
#include "formations/wall_probe.hpp"
#include "formations/wall_survey.hpp"
#include "units/ai/ai_control.hpp"

namespace maniple {
namespace {

/// The share of their radii that always separates two bodies: a little under the solver's guarantee.
constexpr float kSureSeparation = kMinSeparation - 0.01F;
constexpr float kShieldRaiseTime = 0.6F;  // s that the first verdict waits for shields to come up
constexpr Vec2 kFarAway = {1531, 977};

bool is_inside(const Formation& formation, const UnitView& ctx, Row subject) {
  const Body& body = ctx.bodies.rows[subject];
  const Vec3 at = ctx.bodies.positions[subject];
  const float off = distance_xz(at, formation.centre);
  const bool has_floor =
      body.readiness == Readiness::ready && at.y - body.floor <= std::max(body.params.step, formation.jump);
  return has_floor && off <= reach_of(ctx.registry, ctx.agents, ctx.ai, formation) &&
         std::abs(body.floor - formation.centre.y) <=
             std::min(body.params.step + off, 0.9F * body.params.height);
}

/// The first reason for being open that needs no geometry.
Opening simple_reason(const Formation& formation, const Registry& registry, const Bodies& bodies,
                      const Ledger& ledger, bool has_subject) {
  if (is_gathering(formation)) return Opening::assembling;
  if (formation.state == FormationState::advancing) return Opening::advancing;
  if (formation.purpose == FormationPurpose::display) return Opening::display;
  if (!can_close(formation.pattern)) return Opening::open_pattern;
  const bool is_about_to_open = !formation.has_verdict && formation.wanted_way != Way::none;
  if (formation.open_way != Way::none || is_about_to_open || formation.escape == Escape::weak_link)
    return Opening::escape;
  if (std::ranges::any_of(formation.slots,
                          [](const FormationSlot& slot) { return slot.gate != GatePhase::none; }))
    return Opening::gate;
  const auto is_off = [&](const FormationSlot& slot) {
    return slot.required && !is_in_place(registry, bodies, ledger, formation, slot);
  };
  if (std::ranges::any_of(formation.slots, is_off)) return Opening::unit_off_slot;
  return has_subject ? Opening::none : Opening::subject_away;
}

/// Whether the subject might pass over the slot's unit or under its feet, as on steep stairs.
bool might_be_passed(const Formation& formation, std::size_t index, const Registry& registry,
                     const Bodies& bodies, const BodyParams& subject) {
  const std::optional<Row> row = registry.find_row(formation.slots[index].who);
  return row && !is_spare(formation, formation.slots[index]) &&
         might_pass(formation.survey.height_changes[index], bodies.rows[*row].params, subject);
}

/// A doubtful barrier that could explain the way out: a unit on another floor, or the nearest open edge.
std::optional<Containment> doubt_near(Vec3 way_out, const Formation& formation, const Registry& registry,
                                      const Bodies& bodies, const BodyParams& subject) {
  for (std::size_t index = 0; index < formation.slots.size(); ++index) {
    if (might_be_passed(formation, index, registry, bodies, subject))
      return Containment{Opening::other_floor, formation.slots[index].at, 0};
  }
  const std::vector<Vec2>& edges = formation.survey.open_edges;
  if (edges.empty()) return std::nullopt;
  const Vec2 to = offset_xz(formation.centre, way_out);
  const Vec2 nearest = std::ranges::min(edges, {}, [&](Vec2 edge) { return length_squared(edge - to); });
  return Containment{Opening::low_wall, formation.centre + nearest, 0};
}

/// Records the units' poses. True if any unit has moved or turned since the last call.
bool record_poses(Formation& formation, const Registry& registry, const Bodies& bodies) {
  bool any = false;
  for (FormationSlot& slot : formation.slots) {
    if (is_spare(formation, slot)) continue;
    const std::optional<Row> row = registry.find_row(slot.who);
    const Vec3 at = row ? bodies.positions[*row] : Vec3{};
    const Vec2 facing = row && slot.has_shield_up ? flat(bodies.facings[*row]) : Vec2{};
    any = std::exchange(slot.measured_at, at) != at || any;
    any = std::exchange(slot.measured_facing, facing) != facing || any;
  }
  return any;
}

}  // namespace

void ContainmentSolver::prune(const Registry& registry) {
  std::erase_if(enclosures_,
                [&](const Enclosures& cached) { return !registry.entities.contains(cached.formation); });
}

ContainmentSolver::Enclosures& ContainmentSolver::enclosures_of(Id formation) {
  auto cached = std::ranges::lower_bound(enclosures_, formation.index, {},
                                         [](const Enclosures& one) { return one.formation.index; });
  if (cached == enclosures_.end() || cached->formation.index != formation.index)
    cached = enclosures_.emplace(cached);
  cached->formation = formation;
  return *cached;
}

void ContainmentSolver::gather_barriers(const Formation& formation, const UnitView& ctx,
                                        const BodyParams& subject, Certainty certainty) {
  barriers_.clear();
  for (std::size_t index = 0; index < formation.slots.size(); ++index) {
    const FormationSlot& slot = formation.slots[index];
    const std::optional<Row> row = ctx.registry.find_row(slot.who);
    if (!row || is_spare(formation, slot) ||
        !is_in_place(ctx.registry, ctx.bodies, ctx.ledger, formation, slot))
      continue;
    const BodyParams& body = ctx.bodies.rows[*row].params;
    if (body.height <= std::max(subject.step, formation.jump)) continue;
    if (certainty == Certainty::sure && might_be_passed(formation, index, ctx.registry, ctx.bodies, subject))
      continue;
    const Vec2 at = offset_xz(formation.centre, ctx.bodies.positions[*row]);
    barriers_.push_back({at, {}, body.radius, kSureSeparation * (body.radius + subject.radius)});
    if (slot.has_shield_up)
      barriers_.push_back({at,
                           half_extent_of(ctx.bodies, {*row, conduct_of(ctx.agents, ctx.ai, *row).shield}), 0,
                           kSureSeparation * subject.radius});
  }
  const std::span<const Vec2> walls = formation.survey.walls;
  const std::span<const Vec2> edges =
      certainty == Certainty::sure ? std::span<const Vec2>() : formation.survey.open_edges;
  for (std::size_t wall = 0, edge = 0; wall + edge < walls.size() + edges.size();) {
    const bool is_wall = edge == edges.size() || (wall < walls.size() && walls[wall].x <= edges[edge].x);
    barriers_.push_back(
        {is_wall ? walls[wall++] : edges[edge++], {}, 0, kSureSeparation * subject.radius, true});
  }
}

Gap ContainmentSolver::gap_of(const Formation& formation, const BarrierGap& opening) const {
  const Vec2 across = opening.to - opening.from;
  const float first = barriers_[opening.a].radius;
  const float last = std::max(first, length(across) - barriers_[opening.b].radius);
  const Vec3 start = formation.centre + opening.from;
  return {start + direction(across) * first, start + direction(across) * last, opening.slack >= 0};
}

Containment ContainmentSolver::widest_gap(Formation& formation, Enclosure& enclosure, Vec2 inside) {
  enclosure.set(barriers_);
  const std::optional<BarrierGap> widest = enclosure.widest_gap(inside, kFarAway);
  formation.gaps.clear();
  for (const BarrierGap& opening : enclosure.joined()) {
    const Gap gap = gap_of(formation, opening);
    if (!barriers_[opening.a].is_wall && gap.from != gap.to) formation.gaps.push_back(gap);
  }
  if (!widest) return {Opening::gap, formation.centre, 0};
  const Gap gap = gap_of(formation, *widest);
  return {gap.is_passable ? Opening::gap : Opening::none, lerp(gap.from, gap.to, 0.5F),
          distance_xz(gap.from, gap.to)};
}

Containment ContainmentSolver::measure(Formation& formation, Row subject, bool is_inside,
                                       std::optional<Vec3> held_at, const FormationContext& ctx) {
  const BodyParams& body = ctx.bodies.rows[subject].params;
  if (!formation.survey.is_current) finish_survey(formation, subject, ctx);
  auto& [id, sure, with_doubtful] = enclosures_of(formation.id);
  const Vec2 inside = is_inside ? offset_xz(formation.centre, ctx.bodies.positions[subject]) : Vec2{};
  gather_barriers(formation, ctx, body, Certainty::sure);
  Containment answer = widest_gap(formation, sure, inside);
  Enclosure* bounds = &sure;
  if (answer.opening == Opening::gap) {
    const std::optional<Containment> doubt =
        doubt_near(answer.way_out, formation, ctx.registry, ctx.bodies, body);
    if (!doubt) return answer;
    // Report a gap only if the subject can surely walk through it. Otherwise name the doubtful barrier.
    gather_barriers(formation, ctx, body, Certainty::with_doubtful);
    answer = widest_gap(formation, with_doubtful, inside);
    if (answer.opening == Opening::gap) return answer;
    answer = *doubt;
    bounds = &with_doubtful;
  }
  // The exits may be many, and none comes within reach while the subject stays behind the same barriers.
  if (held_at && answer.opening == Opening::none &&
      !sure.separates(inside, offset_xz(formation.centre, *held_at)))
    return answer;
  for (const Exit& exit : formation.survey.exits) {
    if (!bounds->separates(inside, offset_xz(formation.centre, exit.at))) return {exit.kind, exit.at, 0};
  }
  return answer;
}

void ContainmentSolver::update(Formation& formation, const FormationContext& ctx) {
  const bool is_established = formation.state == FormationState::established;
  if (!is_established && !formation.has_verdict) return;
  if (!formation.has_verdict && ctx.clock.tick < formation.since + ctx.clock.ticks(kShieldRaiseTime) &&
      std::ranges::any_of(
          formation.slots, [&](const FormationSlot& slot) { return awaits_shield(ctx, formation, slot); }))
    return;

  const std::optional<Row> subject = ctx.registry.find_row(formation.subject);
  const bool has_subject = subject && is_inside(formation, ctx, *subject);
  formation.has_subject = has_subject;
  const Opening simple = simple_reason(formation, ctx.registry, ctx.bodies, ctx.ledger, has_subject);
  const Vec3 subject_at = has_subject ? ctx.bodies.positions[*subject] : formation.centre;
  const Opening was = formation.containment.opening;
  const bool have_units_moved = record_poses(formation, ctx.registry, ctx.bodies);
  const bool has_moved = have_units_moved || subject_at != formation.subject_at;
  const bool was_simple = was != Opening::none && was < Opening::gap;
  if (!has_moved && formation.is_measured && formation.has_verdict &&
      (was_simple ? was == simple : simple == Opening::none))
    return;

  const bool was_held =
      was == Opening::none && formation.has_verdict && formation.is_measured && formation.survey.is_current;
  const std::optional<Vec3> held_at =
      was_held && !have_units_moved ? std::optional(formation.subject_at) : std::nullopt;
  formation.subject_at = subject_at;
  formation.is_measured = true;
  formation.containment = {simple, formation.centre, 0};
  formation.gaps.clear();
  if (subject && is_established)
    formation.containment = measure(formation, *subject, has_subject, held_at, ctx);
  if (simple != Opening::none) formation.containment.opening = simple;

  const Containment& now = formation.containment;
  if (std::exchange(formation.has_verdict, true) && now.opening == was) return;
  Event& event =
      report(ctx.registry, formation,
             now.opening == Opening::none ? EventKind::containment_confirmed : EventKind::containment_open);
  event.opening = now.opening;
  event.destination = now.way_out;
  event.width = now.width;
}

}  // namespace maniple
