#include "formations/members.hpp"

#include <algorithm>

#include "crowd/shields.hpp"
#include "formations/unit_selection.hpp"
#include "units/agents/goals.hpp"
#include "units/ai/ai_control.hpp"
#include "units/moves/lifecycle.hpp"
#include "units/moves/reservations.hpp"
#include "units/moves/unit_moves.hpp"

namespace maniple {
namespace {

constexpr float kCeremonialSpeed = 2.5F;  // m/s
constexpr float kResendDelay = 1.5F;      // s before a unit that was pushed off its place is sent again
constexpr std::uint8_t kMaxAttempts = 3;
constexpr std::uint8_t kMaxReplacements = 3;
constexpr float kMinShieldFacing = 0.995F;  // cosine of the facing error that still allows a shield

bool is_lost(const UnitView& ctx, const Formation& formation, const FormationSlot& slot) {
  return !has_member(ctx.registry, ctx.ledger, formation, slot) ||
         ctx.bodies.rows[ctx.registry.row(slot.who)].readiness == Readiness::trapped;
}

/// A spare slot that was left empty is required again once the cage is fitted elsewhere.
bool needs_member(const UnitView& ctx, const Formation& formation, const FormationSlot& slot) {
  return slot.who ? is_lost(ctx, formation, slot) : slot.required && is_gathering(formation);
}

bool is_within_reach(Row row, Vec3 place, const FormationContext& ctx) {
  return path_lengths_to(row, {&place, 1}, ctx).front() < kEndless;
}

/// Whether the body that blocked the unit's last move still stands idle on `place`.
bool is_still_taken(const Registry& registry, const Bodies& bodies, const Agents& agents, Row row,
                    Vec3 place) {
  const std::optional<Row> other = registry.find_row(registry.last_move(bodies.ids[row]).blocker);
  if (!other) return false;
  const BodyParams& own = bodies.rows[row].params;
  const bool is_idle = !is_under_way(agents[*other]);
  return is_idle && distance_3d(bodies.positions[*other], place) <
                        own.radius + bodies.rows[*other].params.radius - own.tolerance;
}

/// Sends the unit to its place whenever that is needed. False if another unit should take the slot.
bool update_member_move(const UnitContext& ctx, const Formation& formation, FormationSlot& slot) {
  const Vec3 place = place_of(formation, slot);
  if (!slot.is_sent || slot.sent_to != place) {
    const bool walks_in =
        slot.is_sent && slot.sent_to == slot.staging && formation.assembly == Assembly::ceremonial;
    slot.attempts = 0;
    send_member(ctx, formation, slot, place, walks_in ? kCeremonialSpeed : 0);
    return true;
  }
  if (is_on_its_way(ctx.registry, ctx.moves, slot)) return true;
  const Row row = ctx.registry.row(slot.who);
  if (ctx.bodies.rows[row].readiness == Readiness::floor_missing) return true;
  slot.ticks_out_of_place =
      is_in_place(ctx.registry, ctx.bodies, ctx.ledger, formation, slot) ? 0 : slot.ticks_out_of_place + 1;
  if (slot.ticks_out_of_place == 0 && formation.state == FormationState::established) slot.attempts = 0;
  const bool did_arrive = has_arrived(ctx.registry, slot.move);
  if (slot.ticks_out_of_place <= (did_arrive ? ctx.clock.ticks(kResendDelay) : 1)) return true;

  // A gate that cannot open is abandoned, and is no reason to replace the unit.
  if (slot.gate == GatePhase::aside && !did_arrive) return true;
  const Outcome result = ctx.registry.last_move(slot.who).result;
  const bool can_retry = did_arrive || result == Outcome::blocked || result == Outcome::cancelled;
  if (!can_retry) return false;
  if (!did_arrive && slot.attempts < kMaxAttempts) ++slot.attempts;
  if (!did_arrive && slot.attempts == kMaxAttempts) {
    if (formation.state != FormationState::established) return false;
    // An established formation waits for the blocker to leave, and meanwhile reports that it is open.
    if (is_still_taken(ctx.registry, ctx.bodies, ctx.agents, row, place)) return true;
  }
  send_member(ctx, formation, slot, place, 0);
  return true;
}

bool should_shield(const UnitView& ctx, const Formation& formation, const FormationSlot& slot) {
  const bool gives_way =
      slot.gate == GatePhase::aside || slot.gate == GatePhase::returning ||
      (slot.way != Way::none && (slot.way == formation.open_way || formation.escape == Escape::weak_link));
  // A tracked subject would run out between the units, if they waited to be established.
  const bool stands =
      formation.state == FormationState::established ||
      (formation.chase.is_on && (formation.chase.is_barred || formation.state == FormationState::assembling));
  return stands && !gives_way && !is_spare(formation, slot) &&
         is_in_place(ctx.registry, ctx.bodies, ctx.ledger, formation, slot) &&
         conduct_of(ctx.agents, ctx.ai, ctx.registry.row(slot.who)).shield > 0;
}

bool is_shield_clear(const FormationContext& ctx, const Formation& formation, Row holder) {
  const Bodies& bodies = ctx.bodies;
  const Shield shield = {holder, conduct_of(ctx.agents, ctx.ai, holder).shield};
  bool is_clear = true;
  // A body that is wide enough to touch the shield from further off is found anyway.
  ctx.strangers.for_each_within(bodies, bodies.positions[holder], shield.width * 2 / 3, [&](Row row) {
    is_clear = is_clear && (ctx.agents[row].group == formation.id ||
                            length_squared(towards_shield(bodies, shield, row)) >=
                                square(bodies.rows[row].params.radius));
  });
  return is_clear;
}

}  // namespace

bool has_member(const Registry& registry, const Ledger& ledger, const Formation& formation,
                const FormationSlot& slot) {
  return registry.find_row(slot.who) && reserver_of(ledger, slot.who) == formation.id;
}

void add_member(const UnitContext& ctx, const Formation& formation, FormationSlot& slot, Row row) {
  reserve_unit(ctx, *ctx.registry.find(ctx.registry.groups, formation.id), row);
  slot.who = ctx.bodies.ids[row];
  slot.is_sent = false;
  slot.settled = 0;
}

void release_member(const UnitContext& ctx, const Formation& formation, FormationSlot& slot) {
  if (has_member(ctx.registry, ctx.ledger, formation, slot))
    release_unit(ctx, ctx.registry.row(slot.who), Outcome::cancelled);
  slot.who = {};
  slot.settled = 0;
  slot.has_shield_up = false;
}

void send_member(const UnitContext& ctx, const Formation& formation, FormationSlot& slot, Vec3 to,
                 float speed) {
  const Row row = ctx.registry.row(slot.who);
  slot.move = start_owned_move(ctx, row,
                               {.who = slot.who,
                                .purpose = Purpose::formation,
                                .destination = to,
                                .facing = slot.facing,
                                .patience = conduct_of(ctx.agents, ctx.ai, row).patience,
                                .speed = speed,
                                .owner = formation.id});
  slot.is_sent = true;
  slot.sent_to = to;
  slot.settled = slot.ticks_out_of_place = 0;
}

bool is_on_its_way(const Registry& registry, const Moves& moves, const FormationSlot& slot) {
  return is_on_move(registry, moves, slot.who, slot.move);
}

bool replace_member(Formation& formation, FormationSlot& slot, const FormationContext& ctx) {
  const auto spare = std::ranges::find_if(formation.slots, [&](const FormationSlot& other) {
    return is_spare(formation, other) && !is_lost(ctx, formation, other);
  });
  if (slot.required && spare != formation.slots.end() &&
      is_within_reach(ctx.registry.row(spare->who), slot.at, ctx)) {
    release_member(ctx, formation, slot);
    slot.who = std::exchange(spare->who, {});
    slot.is_sent = false;
    return true;
  }
  // The unit that failed is still reserved, and so is no candidate.
  std::vector<Row> candidates = candidates_for(ctx, formation);
  // Skip a unit that another slot has just lost, or that slot would count it as a member again.
  std::erase_if(candidates, [&](Row row) {
    const Id unit = ctx.bodies.ids[row];
    return unit != slot.who &&
           std::ranges::find(formation.slots, unit, &FormationSlot::who) != formation.slots.end();
  });
  const auto rows = slot.replacements++ < kMaxReplacements
                        ? assign_formation_slots(formation, {&slot, 1}, candidates, ctx)
                        : std::nullopt;
  release_member(ctx, formation, slot);
  const std::optional<Row> row = rows ? rows->front() : std::nullopt;
  if (!row) return !slot.required;
  add_member(ctx, formation, slot, *row);
  return true;
}

bool replace_lost_members(Formation& formation, const FormationContext& ctx) {
  return std::ranges::all_of(formation.slots, [&](FormationSlot& slot) {
    return !needs_member(ctx, formation, slot) || replace_member(formation, slot, ctx);
  });
}

bool update_members(Formation& formation, const FormationContext& ctx) {
  for (FormationSlot& slot : formation.slots) {
    const bool is_due =
        slot.who && ctx.clock.tick >= slot.start_tick && formation.state != FormationState::advancing;
    if ((needs_member(ctx, formation, slot) || (is_due && !update_member_move(ctx, formation, slot))) &&
        !replace_member(formation, slot, ctx))
      return false;
  }
  return true;
}

bool is_in_place(const Registry& registry, const Bodies& bodies, const Ledger& ledger,
                 const Formation& formation, const FormationSlot& slot) {
  if (!has_member(registry, ledger, formation, slot)) return false;
  const Row row = registry.row(slot.who);
  const Body& body = bodies.rows[row];
  const Vec3 at = bodies.positions[row];
  const Vec3 place = place_of(formation, slot);
  return body.readiness == Readiness::ready && distance_xz(at, place) <= body.params.tolerance &&
         std::abs(at.y - place.y) <= body.params.step + body.params.tolerance;
}

bool is_near_slot(const UnitContext& ctx, const Formation& formation, const FormationSlot& slot,
                  float distance) {
  if (!has_member(ctx.registry, ctx.ledger, formation, slot)) return false;
  const Row row = ctx.registry.row(slot.who);
  const Vec3 at = ctx.bodies.floor_point(row);
  return distance_xz(at, slot.at) <= distance &&
         std::abs(at.y - slot.at.y) < ctx.bodies.rows[row].params.height / 2;
}

void count_settling(const Registry& registry, const Bodies& bodies, const Ledger& ledger,
                    Formation& formation) {
  for (FormationSlot& slot : formation.slots)
    slot.settled = is_in_place(registry, bodies, ledger, formation, slot) ? slot.settled + 1 : 0;
}

bool has_settled(const AgentView& ctx, const FormationSlot& slot) {
  return slot.settled > 0 && slot.is_sent && has_arrived(ctx.registry, slot.move) &&
         has_settled_for(ctx.clock, ctx.bodies, ctx.agents, ctx.registry.row(slot.who), slot.settled);
}

void update_shields(const FormationContext& ctx, Formation& formation) {
  for (FormationSlot& slot : formation.slots) {
    if (!has_member(ctx.registry, ctx.ledger, formation, slot)) {
      slot.has_shield_up = false;
      continue;
    }
    const Row row = ctx.registry.row(slot.who);
    detach_agent(ctx, row).is_stationary = formation.state == FormationState::established &&
                                           !is_spare(formation, slot) &&
                                           is_in_place(ctx.registry, ctx.bodies, ctx.ledger, formation, slot);
    slot.has_shield_up =
        should_shield(ctx, formation, slot) &&
        dot(flat(ctx.bodies.facings[row]), slot.facing) > kMinShieldFacing &&
        (slot.has_shield_up || ((ctx.agents[row].phase == Phase::standing || formation.chase.is_on) &&
                                is_shield_clear(ctx, formation, row)));
  }
}

float reach_of(const Registry& registry, const Agents& agents, const Ai& ai, const Formation& formation) {
  float reach = 0;
  for (const FormationSlot& slot : formation.slots) {
    if (is_spare(formation, slot)) continue;
    const std::optional<Row> row = registry.find_row(slot.who);
    const Vec2 half = right_of(slot.facing) * (row ? conduct_of(agents, ai, *row).shield / 2 : 0);
    reach = std::max({reach, distance_xz(formation.centre, slot.at + half),
                      distance_xz(formation.centre, slot.at + -half)});
  }
  return reach;
}

bool has_subject_left(const Registry& registry, const Bodies& bodies, const Formation& formation) {
  const std::optional<Row> row = registry.find_row(formation.subject);
  if (!row || formation.state != FormationState::established || !formation.has_verdict ||
      formation.has_subject)
    return false;
  const Body& body = bodies.rows[*row];
  return body.readiness == Readiness::ready && bodies.positions[*row].y - body.floor <= body.params.step;
}

bool awaits_shield(const UnitView& ctx, const Formation& formation, const FormationSlot& slot) {
  return !slot.has_shield_up && should_shield(ctx, formation, slot);
}

}  // namespace maniple
