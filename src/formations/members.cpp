#include "formations/members.hpp"

#include <algorithm>
#include <utility>

#include "crowd/shields.hpp"
#include "formations/slot_assignment.hpp"
#include "units/agents/goals.hpp"
#include "units/ai/ai_control.hpp"
#include "units/moves/lifecycle.hpp"
#include "units/moves/reservations.hpp"
#include "units/moves/unit_moves.hpp"

namespace maniple {
namespace {

constexpr float kCeremonialSpeed = 2.5F;  // m/s
constexpr float kWalksBackIn = 1.5F;      // s that one who was pushed off has, before it is sent again
constexpr std::uint8_t kMostAttempts = 3;
constexpr std::uint8_t kMostReplacements = 3;
constexpr float kSquarely = 0.995F;  // cosine

bool replace(Formation& formation, FormationSlot& post, const FormationContext& ctx) {
  // The one that failed is still reserved, and so is no candidate.
  std::vector<Row> candidates = candidates_for(ctx, formation);
  // Nor is one that another post has just lost, and would take for its own again.
  std::erase_if(candidates, [&](Row row) {
    const Id unit = ctx.bodies.ids[row];
    return unit != post.who &&
           std::ranges::find(formation.slots, unit, &FormationSlot::who) != formation.slots.end();
  });
  const auto rows = post.replacements++ < kMostReplacements
                        ? assign_formation_slots(formation, {&post, 1}, candidates, ctx)
                        : std::nullopt;
  release_member(ctx, formation, post);
  const std::optional<Row> row = rows ? rows->front() : std::nullopt;
  if (!row) return !post.required;
  add_member(ctx, formation, post, *row);
  return true;
}

/// The body that blocked its last move leaves it no room on the place.
bool is_still_taken(const Registry& registry, const Bodies& bodies, const Agents& agents, Row row,
                    Vec3 place) {
  const std::optional<Row> other = registry.find_row(registry.last_move(bodies.ids[row]).blocker);
  if (!other) return false;
  const BodyParams& own = bodies.rows[row].params;
  const bool is_idle = !is_under_way(agents[*other]);
  return is_idle && span_of(bodies.positions[*other], place) <
                        own.radius + bodies.rows[*other].params.radius - own.tolerance;
}

/// False if it is time for another unit to try.
bool keep_at_it(const UnitContext& ctx, const Formation& formation, FormationSlot& post) {
  const Vec3 place = place_of(formation, post);
  if (!post.is_sent || post.sent_to != place) {
    const bool walks_in =
        post.is_sent && post.sent_to == post.staging && formation.assembly == Assembly::ceremonial;
    post.attempts = 0;
    send_member(ctx, formation, post, place, walks_in ? kCeremonialSpeed : 0);
    return true;
  }
  if (is_on_its_way(ctx.registry, ctx.moves, post)) return true;
  const Row row = ctx.registry.row(post.who);
  if (ctx.bodies.rows[row].readiness == Readiness::floor_missing) return true;
  post.ticks_out_of_place =
      is_in_place(ctx.registry, ctx.bodies, ctx.ledger, formation, post) ? 0 : post.ticks_out_of_place + 1;
  if (post.ticks_out_of_place == 0 && formation.state == FormationState::established) post.attempts = 0;
  const bool did_arrive = has_arrived(ctx.registry, post.move);
  if (post.ticks_out_of_place <= (did_arrive ? ctx.clock.ticks(kWalksBackIn) : 1)) return true;

  // A gate that cannot open is given up, and is no reason to lose the unit.
  if (post.gate == GatePhase::aside && !did_arrive) return true;
  const Outcome result = ctx.registry.last_move(post.who).result;
  const bool can_hope = did_arrive || result == Outcome::blocked || result == Outcome::cancelled;
  if (!can_hope) return false;
  if (!did_arrive && post.attempts < kMostAttempts) ++post.attempts;
  if (!did_arrive && post.attempts == kMostAttempts) {
    if (formation.state != FormationState::established) return false;
    // Once it stands, a formation outwaits whoever is in the way, and says meanwhile that it is open.
    if (is_still_taken(ctx.registry, ctx.bodies, ctx.agents, row, place)) return true;
  }
  send_member(ctx, formation, post, place, 0);
  return true;
}

bool should_shield(const UnitView& ctx, const Formation& formation, const FormationSlot& post) {
  const bool gives_way =
      post.gate == GatePhase::aside || post.gate == GatePhase::returning ||
      (post.way != Way::none && (post.way == formation.open_way || formation.escape == Escape::weak_link));
  return formation.state == FormationState::established && !gives_way &&
         is_in_place(ctx.registry, ctx.bodies, ctx.ledger, formation, post) &&
         conduct_of(ctx.agents, ctx.ai, ctx.registry.row(post.who)).shield > 0;
}

bool is_clear_of_strangers(const Bodies& bodies, const Agents& agents, const Ai& ai,
                           const Formation& formation, Row holder) {
  const Shield shield = {holder, conduct_of(agents, ai, holder).shield};
  for (Row row = 0; row < bodies.size(); ++row) {
    if (agents[row].group != formation.id &&
        length_squared(towards_shield(bodies, shield, row)) < square(bodies.rows[row].params.radius))
      return false;
  }
  return true;
}

}  // namespace

bool has_member(const Registry& registry, const Ledger& ledger, const Formation& formation,
                const FormationSlot& post) {
  return registry.find_row(post.who) && reserver_of(ledger, post.who) == formation.id;
}

void add_member(const UnitContext& ctx, const Formation& formation, FormationSlot& post, Row row) {
  reserve_unit(ctx, *ctx.registry.find(ctx.registry.groups, formation.id), row);
  post.who = ctx.bodies.ids[row];
  post.is_sent = false;
  post.settled = 0;
}

void release_member(const UnitContext& ctx, const Formation& formation, FormationSlot& post) {
  if (has_member(ctx.registry, ctx.ledger, formation, post))
    release_unit(ctx, ctx.registry.row(post.who), Outcome::cancelled);
  post.who = {};
  post.settled = 0;
  post.has_shield_up = false;
}

void send_member(const UnitContext& ctx, const Formation& formation, FormationSlot& post, Vec3 to,
                 float speed) {
  const Row row = ctx.registry.row(post.who);
  post.move = begin_move(ctx, row,
                         {.who = post.who,
                          .purpose = Purpose::formation,
                          .destination = to,
                          .facing = post.facing,
                          .patience = conduct_of(ctx.agents, ctx.ai, row).patience,
                          .speed = speed,
                          .owner = formation.id});
  post.is_sent = true;
  post.sent_to = to;
  post.settled = post.ticks_out_of_place = 0;
}

bool is_on_its_way(const Registry& registry, const Moves& moves, const FormationSlot& post) {
  return is_on_move(registry, moves, post.who, post.move);
}

bool update_members(Formation& formation, const FormationContext& ctx) {
  for (FormationSlot& post : formation.slots) {
    if (!post.who) continue;
    const bool is_lost = !has_member(ctx.registry, ctx.ledger, formation, post) ||
                         ctx.bodies.rows[ctx.registry.row(post.who)].readiness == Readiness::trapped;
    const bool is_due = ctx.clock.tick >= post.starts && formation.state != FormationState::advancing;
    if ((is_lost || (is_due && !keep_at_it(ctx, formation, post))) && !replace(formation, post, ctx))
      return false;
  }
  return true;
}

bool is_in_place(const Registry& registry, const Bodies& bodies, const Ledger& ledger,
                 const Formation& formation, const FormationSlot& post) {
  if (!has_member(registry, ledger, formation, post)) return false;
  const Row row = registry.row(post.who);
  const Body& body = bodies.rows[row];
  const Vec3 at = bodies.positions[row];
  const Vec3 place = place_of(formation, post);
  return body.readiness == Readiness::ready && distance(at, place) <= body.params.tolerance &&
         std::abs(at.y - place.y) <= body.params.step + body.params.tolerance;
}

void count_settling(const Registry& registry, const Bodies& bodies, const Ledger& ledger,
                    Formation& formation) {
  for (FormationSlot& post : formation.slots)
    post.settled = is_in_place(registry, bodies, ledger, formation, post) ? post.settled + 1 : 0;
}

bool has_settled(const AgentView& ctx, const FormationSlot& post) {
  return post.settled > 0 && post.is_sent && has_arrived(ctx.registry, post.move) &&
         has_settled_for(ctx.clock, ctx.bodies, ctx.agents, ctx.registry.row(post.who), post.settled);
}

void update_shields(const UnitContext& ctx, Formation& formation) {
  for (FormationSlot& post : formation.slots) {
    if (!has_member(ctx.registry, ctx.ledger, formation, post)) {
      post.has_shield_up = false;
      continue;
    }
    const Row row = ctx.registry.row(post.who);
    detach_agent(ctx, row).is_stationary = formation.state == FormationState::established &&
                                           is_in_place(ctx.registry, ctx.bodies, ctx.ledger, formation, post);
    post.has_shield_up =
        should_shield(ctx, formation, post) && dot(flat(ctx.bodies.facings[row]), post.facing) > kSquarely &&
        (post.has_shield_up || (ctx.agents[row].phase == Phase::standing &&
                                is_clear_of_strangers(ctx.bodies, ctx.agents, ctx.ai, formation, row)));
  }
}

float reach_of(const Registry& registry, const Agents& agents, const Ai& ai, const Formation& formation) {
  float reach = 0;
  for (const FormationSlot& post : formation.slots) {
    const std::optional<Row> row = registry.find_row(post.who);
    const Vec2 half = right_of(post.facing) * (row ? conduct_of(agents, ai, *row).shield / 2 : 0);
    reach = std::max(
        {reach, distance(formation.centre, post.at + half), distance(formation.centre, post.at + -half)});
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

bool awaits_shield(const UnitView& ctx, const Formation& formation, const FormationSlot& post) {
  return !post.has_shield_up && should_shield(ctx, formation, post);
}

}  // namespace maniple
