#include "formations/containment.hpp"

#include <algorithm>
#include <utility>

#include "crowd/shields.hpp"
#include "formations/members.hpp"
#include "formations/surroundings.hpp"
#include "units/mind/minds.hpp"

namespace maniple {
namespace {

/// The share of their radii that is sure to part two bodies: a little under what the solver guarantees.
constexpr float kSolidity = kLeastSeparation - 0.01F;
constexpr float kShieldsTake = 0.6F;  // s to come up, for which the first verdict waits
constexpr float kSureToMeet = 0.75F;  // of the lower body's height, by which their floors may differ
constexpr Vec2 kFarAway = {1531, 977};

bool is_inside(const Formation& formation, const Units& units, Row subject) {
  const Body& body = units.bodies.rows[subject];
  const Vec3 at = units.bodies.positions[subject];
  const float off = distance(at, formation.centre);
  const bool has_floor =
      body.readiness == Readiness::ready && at.y - body.floor <= std::max(body.profile.step, formation.jump);
  return has_floor && off <= reach_of(units, formation) &&
         std::abs(body.floor - formation.centre.y) <=
             std::min(body.profile.step + off, 0.9F * body.profile.height);
}

/// Of the reasons that need no geometry, the first.
Opening plain_reason(const Formation& formation, const Units& units, bool has_subject) {
  if (formation.state == FormationState::assembling) return Opening::assembling;
  if (formation.state == FormationState::advancing) return Opening::advancing;
  if (formation.purpose == FormationPurpose::display) return Opening::display;
  if (!can_close(formation.pattern)) return Opening::open_pattern;
  if (formation.open_way != Way::none || formation.escape == Escape::weak_link) return Opening::escape;
  if (std::ranges::any_of(formation.posts, [](const Post& post) { return post.gate != GatePart::none; }))
    return Opening::gate;
  const auto is_off = [&](const Post& post) { return post.required && !is_in_place(units, formation, post); };
  if (std::ranges::any_of(formation.posts, is_off)) return Opening::unit_off_slot;
  return has_subject ? Opening::none : Opening::subject_away;
}

/// On steep stairs the subject may pass over a unit's head, or under its feet.
bool might_be_passed(const Formation& formation, std::size_t slot, const Units& units,
                     const BodyParams& subject) {
  const std::optional<Row> row = units.find_row(formation.posts[slot].who);
  return row && formation.surroundings.reliefs[slot] >
                    kSureToMeet * std::min(units.bodies.rows[*row].profile.height, subject.height);
}

/// Of the things that would be barriers if they were sure, one that is near a way out.
std::optional<Containment> doubt_near(Vec3 way_out, const Formation& formation, const Units& units,
                                      const BodyParams& subject) {
  for (std::size_t slot = 0; slot < formation.posts.size(); ++slot) {
    if (might_be_passed(formation, slot, units, subject))
      return Containment{Opening::other_floor, formation.posts[slot].at, 0};
  }
  const std::vector<Vec2>& verges = formation.surroundings.verges;
  if (verges.empty()) return std::nullopt;
  const Vec2 to = between(formation.centre, way_out);
  const Vec2 nearest = std::ranges::min(verges, {}, [&](Vec2 verge) { return length_squared(verge - to); });
  return Containment{Opening::low_wall, formation.centre + nearest, 0};
}

/// Whether any unit has moved or turned since this was last asked.
bool note_poses(Formation& formation, const Units& units) {
  bool any = false;
  for (Post& post : formation.posts) {
    const std::optional<Row> row = units.find_row(post.who);
    const Vec3 at = row ? units.bodies.positions[*row] : Vec3{};
    const Vec2 facing = row && post.has_shield_up ? flat(units.bodies.facings[*row]) : Vec2{};
    any = std::exchange(post.measured_at, at) != at || any;
    any = std::exchange(post.measured_facing, facing) != facing || any;
  }
  return any;
}

}  // namespace

void Warden::forget_all_but(std::span<const Formation> formations) {
  std::erase_if(enclosures_, [&](const Enclosures& kept) {
    return std::ranges::find(formations, kept.formation, &Formation::id) == formations.end();
  });
}

Warden::Enclosures& Warden::enclosures_of(Id formation) {
  const auto kept = std::ranges::find(enclosures_, formation, &Enclosures::formation);
  return kept != enclosures_.end() ? *kept : enclosures_.emplace_back(Enclosures{formation});
}

void Warden::gather_barriers(const Formation& formation, const Units& units, const BodyParams& subject,
                             Trust trust) {
  barriers_.clear();
  for (std::size_t slot = 0; slot < formation.posts.size(); ++slot) {
    const Post& post = formation.posts[slot];
    const std::optional<Row> row = units.find_row(post.who);
    if (!row || !is_in_place(units, formation, post)) continue;
    const BodyParams& body = units.bodies.rows[*row].profile;
    if (body.height <= std::max(subject.step, formation.jump)) continue;
    if (trust == Trust::sure && might_be_passed(formation, slot, units, subject)) continue;
    const Vec2 at = between(formation.centre, units.bodies.positions[*row]);
    barriers_.push_back({at, {}, body.radius, kSolidity * (body.radius + subject.radius)});
    if (post.has_shield_up)
      barriers_.push_back(
          {at, half_of(units.bodies, {*row, conduct_of(units, *row).shield}), 0, kSolidity * subject.radius});
  }
  const std::span<const Vec2> walls = formation.surroundings.walls;
  const std::span<const Vec2> verges =
      trust == Trust::sure ? std::span<const Vec2>() : formation.surroundings.verges;
  for (std::size_t wall = 0, verge = 0; wall + verge < walls.size() + verges.size();) {
    const bool is_wall = verge == verges.size() || (wall < walls.size() && walls[wall].x <= verges[verge].x);
    barriers_.push_back({is_wall ? walls[wall++] : verges[verge++], {}, 0, kSolidity * subject.radius, true});
  }
}

Gap Warden::gap_of(const Formation& formation, const Passage& passage) const {
  const Vec2 across = passage.to - passage.from;
  const float first = barriers_[passage.a].radius;
  const float last = std::max(first, length(across) - barriers_[passage.b].radius);
  const Vec3 start = formation.centre + passage.from;
  return {start + direction(across) * first, start + direction(across) * last, passage.spare >= 0};
}

Containment Warden::widest_gap(Formation& formation, Enclosure& enclosure, Vec2 inside) {
  enclosure.set(barriers_);
  const std::optional<Passage> widest = enclosure.widest_way(inside, kFarAway);
  formation.gaps.clear();
  for (const Passage& passage : enclosure.joined()) {
    const Gap gap = gap_of(formation, passage);
    if (!barriers_[passage.a].is_wall && gap.from != gap.to) formation.gaps.push_back(gap);
  }
  if (!widest) return {Opening::gap, formation.centre, 0};
  const Gap gap = gap_of(formation, *widest);
  return {gap.is_passable ? Opening::gap : Opening::none, lerp(gap.from, gap.to, 0.5F),
          distance(gap.from, gap.to)};
}

Containment Warden::measure(Formation& formation, Row subject, bool is_inside, const Field& field) {
  const Units& units = field.units;
  const BodyParams& body = units.bodies.rows[subject].profile;
  if (!formation.surroundings.is_current) survey_surroundings(formation, subject, field);
  auto& [id, sure, walked] = enclosures_of(formation.id);
  const Vec2 inside = is_inside ? between(formation.centre, units.bodies.positions[subject]) : Vec2{};
  gather_barriers(formation, units, body, Trust::sure);
  Containment answer = widest_gap(formation, sure, inside);
  Enclosure* bounds = &sure;
  if (answer.opening == Opening::gap) {
    const std::optional<Containment> doubt = doubt_near(answer.way_out, formation, units, body);
    if (!doubt) return answer;
    // A gap is one that it can walk through. If there is none, the answer names what is in doubt.
    gather_barriers(formation, units, body, Trust::doubtful_too);
    answer = widest_gap(formation, walked, inside);
    if (answer.opening == Opening::gap) return answer;
    answer = *doubt;
    bounds = &walked;
  }
  for (const Exit& exit : formation.surroundings.exits) {
    if (!bounds->parts(inside, between(formation.centre, exit.at))) return {exit.kind, exit.at, 0};
  }
  return answer;
}

void Warden::judge(Formation& formation, const Field& field) {
  Units& units = field.units;
  const bool is_established = formation.state == FormationState::established;
  if (!is_established && !formation.has_verdict) return;
  if (!formation.has_verdict && units.clock.tick < formation.since + units.clock.ticks(kShieldsTake) &&
      std::ranges::any_of(
          formation.posts, [&](const Post& post) { return awaits_shield(units, formation, post); }))
    return;

  const std::optional<Row> subject = units.find_row(formation.subject);
  const bool has_subject = subject && is_inside(formation, units, *subject);
  formation.has_subject = has_subject;
  const Opening plain = plain_reason(formation, units, has_subject);
  const Vec3 subject_at = has_subject ? units.bodies.positions[*subject] : formation.centre;
  const Opening was = formation.containment.opening;
  const bool has_moved = note_poses(formation, units) || subject_at != formation.subject_at;
  const bool was_plain = was != Opening::none && was < Opening::gap;
  if (!has_moved && formation.is_measured && formation.has_verdict &&
      (was_plain ? was == plain : plain == Opening::none))
    return;

  formation.subject_at = subject_at;
  formation.is_measured = true;
  formation.containment = {plain, formation.centre, 0};
  formation.gaps.clear();
  if (subject && is_established) formation.containment = measure(formation, *subject, has_subject, field);
  if (plain != Opening::none) formation.containment.opening = plain;

  const Containment& now = formation.containment;
  if (std::exchange(formation.has_verdict, true) && now.opening == was) return;
  Event& event =
      report(units, formation,
             now.opening == Opening::none ? EventKind::containment_confirmed : EventKind::containment_open);
  event.opening = now.opening;
  event.destination = now.way_out;
  event.width = now.width;
}

}  // namespace maniple
