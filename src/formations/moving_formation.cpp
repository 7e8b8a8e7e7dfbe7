#include "formations/moving_formation.hpp"

#include <algorithm>

#include "formations/cage_fitting.hpp"
#include "formations/members.hpp"
#include "formations/slot_fitting.hpp"
#include "units/agents/goals.hpp"
#include "units/moves/lifecycle.hpp"
#include "units/traffic/settings.hpp"

namespace maniple {
namespace {

constexpr float kRetargetPeriod = 0.2F;  // s between updates of the units' goals
constexpr float kLeadTime = 0.45F;       // s of the advance by which each unit aims ahead of its slot
constexpr float kCatchUpSpeed = 1.25F;   // of the pace, for units that are behind
constexpr float kMaxMemberLag = 0.8F;    // m of mean lag at which the centre waits
constexpr float kMaxSubjectLag = 0.6F;   // m that an escorted subject may be behind the centre
constexpr float kMinPaceShare = 0.1F;    // of the pace, under which the centre stops

/// The share of its pace at which the centre may go, so that the units and an escorted subject keep up.
float share_of_pace(const Formation& formation, const Registry& registry, const Bodies& bodies,
                    Vec2 heading) {
  float behind = 0;
  for (const FormationSlot& slot : formation.slots) {
    if (const std::optional<Row> row = registry.find_row(slot.who))
      behind += length(to_segment(bodies.positions[*row], slot.at, slot.sent_to));
  }
  float lag = behind / (kMaxMemberLag * static_cast<float>(formation.slots.size()));
  const std::optional<Row> subject = registry.find_row(formation.subject);
  if (formation.pattern == Pattern::escort_cage && subject)
    lag =
        std::max(lag, dot(offset_xz(bodies.positions[*subject], formation.centre), heading) / kMaxSubjectLag);
  const float share = std::min(2 * (1 - lag), 1.0F);
  return share < kMinPaceShare ? 0 : share;
}

void retarget_member(Formation& formation, FormationSlot& slot, Vec2 lead, const Surface& surface,
                     const FormationContext& ctx) {
  slot.at = nearest_moving_place(formation, slot.offset, surface, ctx);
  const Place goal = surface.locate(nearest_moving_place(formation, slot.offset + lead, surface, ctx),
                                    formation.widest.radius);
  if (!slot.who || goal.found != Answer::yes || (slot.is_sent && distance_xz(goal.at, slot.sent_to) < 0.05F))
    return;
  if (Move* move = move_of(ctx.registry, ctx.moves, slot.who);
      is_on_its_way(ctx.registry, ctx.moves, slot) && move->planned && move->speed > 0) {
    slot.move.destination = slot.sent_to = goal.at;
    move->set_destination(goal.at);
    change_goal(ctx, ctx.registry.row(slot.who), goal.at);
  } else {
    send_member(ctx, formation, slot, goal.at, kCatchUpSpeed * formation.pace);
  }
}

}  // namespace

Vec3 walk_towards(const Surface& surface, NavQuery& nav, Vec3 from, Vec2 offset) {
  const Trace walk = nav.trace(surface, from, from + offset);
  const float reached =
      walk.fraction == 1 ? 1 : std::max(walk.fraction - 0.05F / std::max(length(offset), 0.05F), 0.0F);
  return with_y(flat(from) + offset * reached, walk.height);
}

Vec3 nearest_moving_place(Formation& formation, Vec2 offset, const Surface& surface,
                          const FormationContext& ctx) {
  if (const std::optional<Vec3> place = place_moving_slot(formation, offset, surface, ctx)) return *place;
  const Place origin = surface.locate(formation.centre, formation.widest.radius + formation.subject_radius);
  return walk_towards(surface, ctx.nav, origin.found == Answer::yes ? origin.at : formation.centre, offset);
}

std::optional<Row> widest_member(const Registry& registry, const Bodies& bodies, const Formation& formation) {
  std::optional<Row> widest;
  for (const FormationSlot& slot : formation.slots) {
    const std::optional<Row> row = registry.find_row(slot.who);
    if (row && (!widest || bodies.rows[*row].params.radius > bodies.rows[*widest].params.radius))
      widest = row;
  }
  return widest;
}

Answer begin_advance(Formation& formation, Vec3 to, float pace, const FormationContext& ctx) {
  const std::optional<Row> widest = widest_member(ctx.registry, ctx.bodies, formation);
  if (!widest) return Answer::no;
  const Surface& surface = ctx.bodies.surface(*widest);
  const Place start = surface.locate(formation.centre, formation.widest.radius + formation.subject_radius);
  const Place end = surface.locate(to, formation.widest.radius + formation.subject_radius);
  if (start.found != Answer::yes) return start.found;
  if (end.found != Answer::yes) return end.found;
  Route& route = ctx.scratch;
  if (const Answer found = ctx.nav.find(surface, start.at, end.at, route); found != Answer::yes) return found;
  if (route.crossing.link) return Answer::no;
  ctx.nav.widen(surface, 2 * extent_of(formation), start.at, route);

  formation.path = {end.at};
  Vec3 next = end.at;
  for (auto corner = route.corners.rbegin(); corner != route.corners.rend(); ++corner) {
    // Keep well out from the wall, so that the formation's inner side has room too.
    const Vec3 wide = lerp(corner->at, corner->outer, 0.5F);
    const Vec3 before = corner + 1 != route.corners.rend() ? (corner + 1)->at : start.at;
    const bool is_clear =
        surface.trace(wide, next).clear == Answer::yes && surface.trace(before, wide).clear == Answer::yes;
    formation.path.push_back(next = is_clear ? wide : corner->at);
  }
  unfit_slots(formation);
  formation.centre = start.at;
  formation.pace = pace;
  formation.state = FormationState::advancing;
  formation.since = formation.progress_tick = ctx.clock.tick;
  formation.open_way = Way::none;
  for (FormationSlot& slot : formation.slots) slot.is_sent = slot.is_staging = false;
  return Answer::yes;
}

bool advance(Formation& formation, const FormationContext& ctx) {
  const Clock& clock = ctx.clock;
  const std::optional<Row> widest = widest_member(ctx.registry, ctx.bodies, formation);
  if (!widest || formation.path.empty() ||
      clock.seconds_since(formation.progress_tick) > traffic::kBlockedAfter)
    return false;
  const Surface& surface = ctx.bodies.surface(*widest);
  const Vec2 to_corner = offset_xz(formation.centre, formation.path.back());
  const float pace =
      formation.pace * share_of_pace(formation, ctx.registry, ctx.bodies, direction(to_corner));
  const Vec2 stride = clamp_length(to_corner, pace / static_cast<float>(clock.rate));
  const Trace walk = ctx.nav.trace(surface, formation.centre, formation.centre + stride);
  const bool moves = walk.clear == Answer::yes && pace > 0;
  if (moves) {
    formation.centre = with_y(flat(formation.centre) + stride, walk.height);
    formation.progress_tick = clock.tick;
    if (stride == to_corner) formation.path.pop_back();
  }
  if ((clock.tick - formation.since) % std::max<Tick>(1, clock.ticks(kRetargetPeriod)) != 0) return true;
  // The lead does not shrink as the centre slows, or all the units would step back.
  const Vec2 lead = clamp_length(to_corner, kLeadTime * formation.pace);
  for (FormationSlot& slot : formation.slots) retarget_member(formation, slot, lead, surface, ctx);
  return true;
}

}  // namespace maniple
