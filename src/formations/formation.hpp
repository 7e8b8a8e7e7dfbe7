// The state of a formation: one attempt to stand units in a pattern. A formation is a group, and its units
// are that group's reservations.
#pragma once

#include <vector>

#include "base/api_fields.g.hpp"
#include "crowd/neighbour_query.hpp"
#include "terrain/nav_query.hpp"
#include "terrain/terrain_adapter.hpp"
#include "units/context.hpp"

namespace maniple {

MANIPLE_FIELDS(Selection, zone, group)
MANIPLE_FIELDS(Gap, from, to, is_passable)
MANIPLE_FIELDS(Containment, opening, way_out, width)

/// What a unit is doing as a gate. Its shield may come up again only in `shutting`.
enum class GatePhase : std::uint8_t { none, aside, returning, shutting };

/// One slot, and the unit that has it.
struct FormationSlot {
  Vec2 offset;  ///< From the centre, as the pattern gives it.
  Vec2 facing;
  Duty duty = Duty::post;
  bool required = true;
  Vec3 at;                  ///< The slot's place on the ground.
  Way way = Way::none;      ///< The escape lane that the slot is in.
  Vec3 aside;               ///< Where the unit stands while that lane is open.
  Vec3 staging;             ///< The unit's place on the outer ring.
  bool is_staging = false;  ///< The unit waits at `staging` until its wave is called.
  GatePhase gate = GatePhase::none;
  Vec3 gate_aside;

  Id who;
  Tick start_tick = 0;  ///< The unit is not sent before this tick.
  bool is_sent = false;
  Vec3 sent_to;
  MoveHandle move;
  Tick settled = 0;             ///< Ticks for which the unit has been within its tolerance.
  Tick ticks_out_of_place = 0;  ///< Ticks for which it has been outside that, with no move.
  std::uint8_t attempts = 0;
  std::uint8_t replacements = 0;
  bool has_shield_up = false;
  Vec3 measured_at;  ///< The unit's pose when containment was last measured.
  Vec2 measured_facing;
  Vec2 pattern_facing;  ///< What `facing` was before the slot was fitted to the ground; zero if it is not.
};
MANIPLE_FIELDS(FormationSlot, offset, facing, duty, required, at, way, aside, staging, is_staging, gate,
               gate_aside, who, start_tick, is_sent, sent_to, move, settled, ticks_out_of_place, attempts,
               replacements, has_shield_up, measured_at, measured_facing, pattern_facing)

/// A place from which the subject could leave the floor that the formation stands on.
struct Exit {
  Vec3 at;
  Opening kind = Opening::drop;
};
MANIPLE_FIELDS(Exit, at, kind)

/// The walls, edges and exits that matter to the subject, in and near the formation.
struct WallSurvey {
  bool is_current = false;
  std::vector<Vec2> walls;  ///< Points on walls, relative to the centre and sorted by X.
  /// Likewise, points where the floor ends without a sure barrier: a drop, a bank, a ledge or an overhang.
  std::vector<Vec2> open_edges;
  std::vector<Exit> exits;
  /// For each slot, the m that the floor rises or falls where the unit and the subject could touch.
  std::vector<float> height_changes;
  std::uint32_t probed = 0;  ///< Until it is current: how many places along the edges have been looked at.
  float reach = 0;           ///< m from the centre, within which those places lie

  void restart() {
    is_current = false;
    probed = 0;
  }
};
MANIPLE_FIELDS(WallSurvey, is_current, walls, open_edges, exits, height_changes, probed, reach)

/// How the slots are placed.
enum class Fit : std::uint8_t {
  pattern,  ///< As the pattern has them.
  ground,   ///< Between the walls and along the drops, so as to seal.
  loose,    ///< Wherever there is room. It may not seal.
};

/// What a formation that tracks knows of its subject, and how the chase is going.
struct Chase {
  bool is_on = false;
  Vec3 subject_at;  ///< Where the subject is, or is thought to be.
  Vec2 subject_velocity;
  Tick seen = 0;           ///< When that was last known for certain.
  Vec2 velocity;           ///< m/s, of the centre
  bool is_barred = false;  ///< Units stand in the subject's way, so the centre does not go with it.
  Vec3 fitted_at;          ///< The centre for which the slots were last placed.
  Tick next_fit = 0;
  Tick phase_began = 0;  ///< When the search began, or when a unit last had a way to its slot.

  Vec3 lingers_at;  ///< The subject has stayed near this point ...
  Tick lingers_since = 0;

  float lag = 0;          ///< m, the mean walk from a unit to its slot
  Tick close_since = 0;   ///< That has been short since this tick.
  float lag_before = 0;   ///< That, at `race_began`.
  float subject_run = 0;  ///< m that the subject has gone since then
  Tick race_began = 0;
};
MANIPLE_FIELDS(Chase, is_on, subject_at, subject_velocity, seen, velocity, is_barred, fitted_at, next_fit,
               phase_began, lingers_at, lingers_since, lag, close_since, lag_before, subject_run, race_began)

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the order is that of stored snapshots.
struct Formation {
  Id id;
  Pattern pattern = Pattern::ring;
  FormationPurpose purpose = {};
  Assembly assembly = {};
  Escape escape = {};
  float escape_time = 0;  ///< s
  float timeout = 0;      ///< s
  float hold = 0;         ///< s
  float jump = 0;         ///< m
  Selection among;
  SupportDef support;
  bool is_cinematic = false;
  Id subject;
  Id caller;          ///< The unit whose call for support started the formation, if any.
  BodyParams widest;  ///< The largest body that the slots have room for.
  float subject_radius = 0;
  Vec3 centre;
  Vec2 facing;
  std::vector<FormationSlot> slots;

  FormationState state = FormationState::assembling;
  Tick since = 0;          ///< When that state began.
  Tick escape_at = 0;      ///< Once established: when the escape policy acts. Can be postponed.
  Tick expires = 0;        ///< Once established: when the hold is over. Can be postponed.
  bool has_asked = false;  ///< For a Custodian.
  /// When units were last called in from the outer ring, or a unit last left a degrading formation.
  Tick last_wave = 0;
  std::uint32_t reassignments = 0;
  Way open_way = Way::none;
  Way wanted_way = Way::none;  ///< Opens once the other lane is shut.
  Tick pressed = 0;            ///< For how many ticks the subject has pressed on the weak link.
  std::vector<Vec3> path;      ///< While advancing: the remaining corners, the next one last.
  float pace = 0;              ///< m/s
  Tick progress_tick = 0;      ///< When the centre last advanced, or a unit was last on its way in.

  bool has_verdict = false;  ///< Containment has been reported since the formation was established.
  bool has_subject = false;  ///< The subject was inside at that verdict.
  bool is_measured = false;
  Vec3 subject_at;  ///< Where the subject was at the last measurement.
  Containment containment;
  std::vector<Gap> gaps;
  WallSurvey survey;

  /// m between two units' bodies that still seals. It is 0 if the pattern is not one that seals, and so is
  /// never fitted to the ground.
  float sealing_gap = 0;
  float least_gap = 0;  ///< m to which spare units may narrow the gaps
  Fit fit = Fit::pattern;
  Chase chase;
};
MANIPLE_FIELDS(Formation, id, pattern, purpose, assembly, escape, escape_time, timeout, hold, jump, among,
               support, is_cinematic, subject, caller, widest, subject_radius, centre, facing, slots, state,
               since, escape_at, expires, has_asked, last_wave, reassignments, open_way, wanted_way, pressed,
               path, pace, progress_tick, has_verdict, has_subject, is_measured, subject_at, containment,
               gaps, survey, sealing_gap, least_gap, fit, chase)

/// What cinematic formations have shown the player.
struct PatternHistory {
  bool has_shown_cross4 = false;
  Pattern last = Pattern::cross4;
};
MANIPLE_FIELDS(PatternHistory, has_shown_cross4, last)

/// What the formations' stages work with.
struct FormationContext : UnitContext {
  const TerrainAdapter& terrain;
  const Scenery& scenery;
  NavQuery& nav;
  Route& scratch;
  PatternHistory& pattern_history;
  NeighbourQuery& strangers;  ///< For finding the bodies in the way of a shield.
};

/// Whether the formation has yet to be established where it is.
constexpr bool is_gathering(const Formation& formation) {
  return formation.state != FormationState::established && formation.state != FormationState::advancing;
}

constexpr bool is_chasing(const Formation& formation) {
  return formation.state == FormationState::tracking || formation.state == FormationState::searching;
}

/// Whether the slot is that of a unit for which a fitted cage has no use. It stands by, and is no barrier.
constexpr bool is_spare(const Formation& formation, const FormationSlot& slot) {
  return formation.fit == Fit::ground && !slot.required;
}

/// Where a slot's unit should be now.
constexpr Vec3 place_of(const Formation& formation, const FormationSlot& slot) {
  if (slot.is_staging) return slot.staging;
  if (slot.gate == GatePhase::aside) return slot.gate_aside;
  return slot.way != Way::none && slot.way == formation.open_way ? slot.aside : slot.at;
}

/// m from the centre to the furthest slot.
inline float extent_of(const Formation& formation) {
  float extent = 0;
  for (const FormationSlot& slot : formation.slots) {
    if (!is_spare(formation, slot)) extent = std::max(extent, distance_xz(formation.centre, slot.at));
  }
  return extent;
}

inline Event& report(Registry& registry, const Formation& formation, EventKind kind) {
  return registry.pending_events.emplace_back(Event{.kind = kind,
                                                    .who = formation.id,
                                                    .destination = formation.centre,
                                                    .target = formation.subject,
                                                    .owner = formation.caller,
                                                    .pattern = formation.pattern});
}

}  // namespace maniple
