#include "formations/search.hpp"

#include "base/angle.hpp"
#include "base/random.hpp"
#include "formations/members.hpp"

namespace maniple {
namespace {

constexpr float kSearchTime = 8;      // s
constexpr float kSearchRadius = 10;   // m from the last seen place
constexpr float kSearchWalk = 16;     // m on foot from there
constexpr float kSearchPace = 0.45F;  // of a unit's speed
constexpr float kSearchPeriod = 1;    // s between sending units on
constexpr int kSearchTries = 6;
constexpr std::uint64_t kSearchStream = 0x73656172;  // Keeps these rolls apart from the others of a tick.

/// The first leg goes straight out from the unit's slot, so that all sides are looked at.
void send_searching(const Formation& formation, FormationSlot& slot, bool is_first,
                    const FormationContext& ctx) {
  const Row row = ctx.registry.row(slot.who);
  const Surface& surface = ctx.bodies.surface(row);
  const Place from = surface.locate(formation.centre, formation.widest.radius + formation.subject_radius);
  for (int attempt = 0; attempt < kSearchTries && from.found == Answer::yes; ++attempt) {
    const auto roll = [&](std::uint64_t which) {
      return random01(ctx.ai.seed ^ (kSearchStream << 8U | (2 * static_cast<std::uint64_t>(attempt) + which)),
                      slot.who.index, ctx.clock.tick);
    };
    const float spread = is_first ? kPi * static_cast<float>(attempt) / kSearchTries : kPi;
    const Vec2 way = turned(direction(slot.offset, formation.facing), rotation(spread * (2 * roll(0) - 1)));
    const float far = kSearchRadius * (0.4F + 0.6F * roll(1));
    const Place place = surface.locate(offset_y(from.at + way * far, far / 4), far / 2);
    if (place.found != Answer::yes ||
        ctx.nav.find_nearby(surface, from.at, place.at, ctx.scratch) != Answer::yes ||
        ctx.scratch.length > kSearchWalk)
      continue;
    slot.at = place.at;
    break;
  }
  send_member(ctx, formation, slot, slot.at, kSearchPace * ctx.bodies.rows[row].params.speed);
}

}  // namespace

void begin_search(Formation& formation, const FormationContext& ctx) {
  formation.state = FormationState::searching;
  formation.chase.phase_began = ctx.clock.tick;
  formation.chase.velocity = {};
  formation.chase.is_barred = false;
  for (FormationSlot& slot : formation.slots) {
    if (has_member(ctx.registry, ctx.ledger, formation, slot)) send_searching(formation, slot, true, ctx);
  }
}

bool keep_searching(Formation& formation, const FormationContext& ctx) {
  const bool is_due =
      (ctx.clock.tick - formation.chase.phase_began) % std::max<Tick>(1, ctx.clock.ticks(kSearchPeriod)) == 0;
  for (FormationSlot& slot : formation.slots) {
    if (is_due && has_member(ctx.registry, ctx.ledger, formation, slot) &&
        !is_on_its_way(ctx.registry, ctx.moves, slot))
      send_searching(formation, slot, false, ctx);
  }
  return ctx.clock.seconds_since(formation.chase.phase_began) < kSearchTime;
}

}  // namespace maniple
