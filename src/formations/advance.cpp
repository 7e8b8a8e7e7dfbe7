#include "formations/advance.hpp"

#include <algorithm>

#include "formations/members.hpp"
#include "formations/siting.hpp"
#include "units/errands.hpp"
#include "units/moves.hpp"
#include "units/traffic/settings.hpp"

namespace maniple {
namespace {

constexpr float kRenewal = 0.2F;      // s
constexpr float kLead = 0.45F;        // s of the advance that each unit aims ahead of its slot
constexpr float kCatchingUp = 1.25F;  // of the pace
constexpr float kStraggling = 0.8F;   // m, on average, at which the centre waits
constexpr float kLagging = 0.6F;      // m that an escorted subject may be behind the centre
constexpr float kCrawl = 0.1F;        // of the pace, under which it stands

/// As far towards an offset from a point as a straight walk goes.
Vec3 towards(const Surface& surface, Surveyor& surveyor, Vec3 from, Vec2 offset) {
  const Trace walk = surveyor.trace(surface, from, from + offset);
  const float reached =
      walk.fraction == 1 ? 1 : std::max(walk.fraction - 0.05F / std::max(length(offset), 0.05F), 0.0F);
  return raised(flat(from) + offset * reached, walk.height);
}

/// The share of its pace at which the centre may go, for the units and an escorted subject to keep up.
float share_of_pace(const Formation& formation, const Units& units, Vec2 heading) {
  float behind = 0;
  for (const Post& post : formation.posts) {
    if (const std::optional<Row> row = units.find_row(post.who))
      behind += length(to_segment(units.bodies.positions[*row], post.at, post.sent_to));
  }
  float strain = behind / (kStraggling * static_cast<float>(formation.posts.size()));
  const std::optional<Row> subject = units.find_row(formation.subject);
  if (formation.pattern == Pattern::escort_cage && subject)
    strain = std::max(strain,
                      dot(between(units.bodies.positions[*subject], formation.centre), heading) / kLagging);
  const float share = std::min(2 * (1 - strain), 1.0F);
  return share < kCrawl ? 0 : share;
}

void lead_on(Formation& formation, Post& post, Vec2 lead, const Surface& surface, const Field& field) {
  Units& units = field.units;
  const auto place_at = [&](Vec2 offset) {
    const std::optional<Vec3> place = site_in_passing(formation, offset, surface, field);
    return place ? *place : towards(surface, field.surveyor, formation.centre, offset);
  };
  post.at = place_at(post.offset);
  const Place aim = surface.locate(place_at(post.offset + lead), formation.widest.radius);
  if (!post.who || aim.found != Answer::yes || (post.is_sent && distance(aim.at, post.sent_to) < 0.05F))
    return;
  if (Move* move = move_of(units, post.who); is_on_its_way(units, post) && move->planned && move->speed > 0) {
    move->destination = post.move.destination = post.sent_to = aim.at;
    move->settled = 0;
    redirect(units, units.row(post.who), aim.at);
  } else {
    send_member(units, formation, post, aim.at, kCatchingUp * formation.pace);
  }
}

}  // namespace

std::optional<Row> widest_member(const Units& units, const Formation& formation) {
  std::optional<Row> widest;
  for (const Post& post : formation.posts) {
    const std::optional<Row> row = units.find_row(post.who);
    if (row &&
        (!widest || units.bodies.rows[*row].profile.radius > units.bodies.rows[*widest].profile.radius))
      widest = row;
  }
  return widest;
}

Answer begin_advance(Formation& formation, Vec3 to, float pace, const Field& field) {
  const std::optional<Row> widest = widest_member(field.units, formation);
  if (!widest) return Answer::no;
  const Surface& surface = field.units.bodies.surface(*widest);
  const Place start = surface.locate(formation.centre, formation.widest.radius + formation.subject_radius);
  const Place end = surface.locate(to, formation.widest.radius + formation.subject_radius);
  if (start.found != Answer::yes) return start.found;
  if (end.found != Answer::yes) return end.found;
  Route& route = field.scratch;
  if (const Answer found = field.surveyor.find(surface, start.at, end.at, route); found != Answer::yes)
    return found;
  if (route.crossing.link) return Answer::no;
  field.surveyor.widen(surface, 2 * extent_of(formation), start.at, route);

  formation.course = {end.at};
  Vec3 next = end.at;
  for (auto corner = route.corners.rbegin(); corner != route.corners.rend(); ++corner) {
    // Well out from the wall, so that the inner side has room too.
    const Vec3 wide = lerp(corner->at, corner->outer, 0.5F);
    const Vec3 before = corner + 1 != route.corners.rend() ? (corner + 1)->at : start.at;
    const bool is_clear =
        surface.trace(wide, next).clear == Answer::yes && surface.trace(before, wide).clear == Answer::yes;
    formation.course.push_back(next = is_clear ? wide : corner->at);
  }
  formation.centre = start.at;
  formation.pace = pace;
  formation.state = FormationState::advancing;
  formation.since = formation.advanced = field.units.clock.tick;
  formation.open_way = Way::none;
  for (Post& post : formation.posts) post.is_sent = post.stages = false;
  return Answer::yes;
}

bool advance(Formation& formation, const Field& field) {
  const Clock& clock = field.units.clock;
  const std::optional<Row> widest = widest_member(field.units, formation);
  if (!widest || formation.course.empty() || clock.seconds_since(formation.advanced) > traffic::kBlockedAfter)
    return false;
  const Surface& surface = field.units.bodies.surface(*widest);
  const Vec2 to_corner = between(formation.centre, formation.course.back());
  const float pace = formation.pace * share_of_pace(formation, field.units, direction(to_corner));
  const Vec2 stride = at_most(to_corner, pace / static_cast<float>(clock.rate));
  const Trace walk = field.surveyor.trace(surface, formation.centre, formation.centre + stride);
  const bool moves = walk.clear == Answer::yes && pace > 0;
  if (moves) {
    formation.centre = raised(flat(formation.centre) + stride, walk.height);
    formation.advanced = clock.tick;
    if (stride == to_corner) formation.course.pop_back();
  }
  if ((clock.tick - formation.since) % std::max<Tick>(1, clock.ticks(kRenewal)) != 0) return true;
  // The lead does not shrink as the centre slows, or they would all step back.
  const Vec2 lead = at_most(to_corner, kLead * formation.pace);
  for (Post& post : formation.posts) lead_on(formation, post, lead, surface, field);
  return true;
}

}  // namespace maniple
