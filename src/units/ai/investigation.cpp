#include "units/ai/investigation.hpp"

#include <algorithm>

#include "base/angle.hpp"
#include "units/ai/ai_control.hpp"
#include "units/ai/pastimes.hpp"
#include "units/ai/patrol.hpp"
#include "units/moves/lifecycle.hpp"
#include "units/off_mesh/readiness.hpp"

namespace maniple {
namespace {

constexpr float kStartleTime = 0.5F;                   // s for which a unit faces a noise before it sets out
constexpr float kLookRoundTime = 2 * kGlanceInterval;  // s at each place
constexpr std::uint8_t kPlacesSearched = 3;            // the noise's own, and two near it
constexpr float kSearchReach = 4;                      // m from the noise, or from as near as the unit got
constexpr float kSameNoise = 1.5F;    // m within which a noise does not turn a unit on its way
constexpr float kNoiseSnap = 1;       // m beyond its radius by which a goal may shift
constexpr float kShareOfWalk = 0.8F;  // of the way to a wall
constexpr std::uint64_t kPlaceAttempts = 8;
constexpr std::uint64_t kFirstPlaceRoll = 8;

void walk_to(const UnitContext& ctx, Row row, UnitAi& unit_ai, Vec3 to, Vec2 facing) {
  start_ai_move(ctx, row, unit_ai,
                {.purpose = Purpose::investigate,
                 .destination = to,
                 .snap = ctx.bodies.rows[row].params.radius + kNoiseSnap,
                 .facing = facing,
                 .patience = kLeisurePatience,
                 .speed = unit_ai.conduct.roam_speed,
                 .is_partial = true});
}

/// A free place that is a straight walk from `centre`, and so in the same room.
std::optional<Vec3> free_place_near(const UnitView& ctx, Row row, const UnitAi& unit_ai, Vec3 centre,
                                    OccupiedPlaces& occupied, NavQuery& nav) {
  const Surface& surface = ctx.bodies.surface(row);
  const float radius = ctx.bodies.rows[row].params.radius;
  const Place from = surface.locate(centre, radius + kNoiseSnap);
  for (std::uint64_t attempt = 0; from.found == Answer::yes && attempt < kPlaceAttempts; ++attempt) {
    const auto roll = [&](std::uint64_t which) {
      return roll_for(ctx, unit_ai, kFirstPlaceRoll + 2 * attempt + which);
    };
    const Vec2 offset = rotation((2 * roll(0) - 1) * kPi) * (kSearchReach * (0.5F + 0.5F * roll(1)));
    const float fraction = nav.trace(surface, from.at, from.at + offset).fraction;
    const Vec3 end = from.at + offset * (fraction < 1 ? kShareOfWalk * fraction : 1);
    const Vec3 place = with_y(flat(end), nav.trace(surface, from.at, end).height);
    if (distance_xz(ctx.bodies.positions[row], place) > 2 * radius &&
        occupied.is_vacant(ctx.bodies, ctx.agents, row, place, nav))
      return place;
  }
  return std::nullopt;
}

void enter_stage(const Clock& clock, UnitAi& unit_ai, InvestigationStage stage, float seconds) {
  unit_ai.investigation.stage = stage;
  unit_ai.until = clock.tick + clock.ticks(seconds);
  unit_ai.next_glance = clock.tick;
}

}  // namespace

void investigate_noise(const UnitContext& ctx, Row row, UnitAi& unit_ai, Vec3 at) {
  const bool has_player = unit_ai.pastime == Pastime::pursuing || unit_ai.hunting.hunt != Hunt::none ||
                          std::ranges::any_of(unit_ai.memories, &TargetMemory::in_sight);
  if (has_player || !may_move_itself(unit_ai.conduct) || !is_autonomous(ctx, row, unit_ai)) return;
  Investigation& investigation = unit_ai.investigation;
  const InvestigationStage stage = investigation.stage;
  if (stage == InvestigationStage::none) {
    investigation.post = path_start(ctx.bodies, ctx.agents, row);
    investigation.post_facing = flat(ctx.bodies.facings[row]);
  }
  // A string of noises, such as footsteps, must not keep a unit standing.
  if (stage == InvestigationStage::walking && is_on_ai_move(ctx.registry, ctx.moves, unit_ai)) {
    const bool is_on_way_there =
        investigation.places_left == kPlacesSearched - 1 && distance_3d(investigation.at, at) < kSameNoise;
    if (is_on_way_there) return;
    investigation.places_left = kPlacesSearched - 1;
    investigation.at = at;
    walk_to(ctx, row, unit_ai, at, {});
    return;
  }
  investigation.places_left = kPlacesSearched;
  investigation.at = at;
  if (stage != InvestigationStage::turning) {
    end_pastime(ctx, row, Outcome::superseded);
    unit_ai.pastime = Pastime::investigating;
    enter_stage(ctx.clock, unit_ai, InvestigationStage::turning, kStartleTime);
  }
  turn_to(ctx, row, direction(offset_xz(ctx.bodies.positions[row], at)));
}

bool needs_place_to_search(const Clock& clock, const UnitAi& unit_ai) {
  const Investigation& investigation = unit_ai.investigation;
  return (investigation.stage == InvestigationStage::turning ||
          investigation.stage == InvestigationStage::looking) &&
         investigation.places_left > 0 && clock.tick >= unit_ai.until;
}

void go_searching(const UnitContext& ctx, Row row, UnitAi& unit_ai, OccupiedPlaces& occupied, NavQuery& nav) {
  Investigation& investigation = unit_ai.investigation;
  const bool is_first = investigation.stage == InvestigationStage::turning;
  std::optional<Vec3> place;
  if (!is_first || !occupied.is_vacant(ctx.bodies, ctx.agents, row, investigation.at, nav))
    place = free_place_near(ctx, row, unit_ai, is_first ? investigation.at : investigation.searched_round,
                            occupied, nav);
  if (is_first && !place) place = investigation.at;
  --investigation.places_left;
  investigation.stage = InvestigationStage::walking;
  if (place) walk_to(ctx, row, unit_ai, *place, {});
}

bool keep_investigating(const UnitContext& ctx, Row row, UnitAi& unit_ai) {
  if (is_on_ai_move(ctx.registry, ctx.moves, unit_ai)) return true;
  Investigation& investigation = unit_ai.investigation;
  switch (investigation.stage) {
    case InvestigationStage::walking:
      if (investigation.places_left == kPlacesSearched - 1)
        investigation.searched_round = ctx.bodies.floor_point(row);
      enter_stage(ctx.clock, unit_ai, InvestigationStage::looking, kLookRoundTime);
      return true;
    case InvestigationStage::turning:
    case InvestigationStage::looking:
      if (investigation.stage == InvestigationStage::looking) look_around(ctx, row, unit_ai);
      if (ctx.clock.tick >= unit_ai.until) investigation.stage = InvestigationStage::leaving;
      return true;
    case InvestigationStage::leaving:
      if (walks_patrol(unit_ai)) break;
      investigation.stage = InvestigationStage::returning;
      walk_to(ctx, row, unit_ai, investigation.post, investigation.post_facing);
      return true;
    case InvestigationStage::returning:
    case InvestigationStage::none: break;
  }
  investigation = {};
  return false;
}

}  // namespace maniple
