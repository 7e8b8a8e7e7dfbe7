// One attempt to stand units in a pattern. It is a group, and its units are that group's reservations.
#pragma once

#include <vector>

#include "terrain/nav_query.hpp"
#include "terrain/terrain_adapter.hpp"
#include "units/context.hpp"

namespace maniple {

MANIPLE_FIELDS(Selection, zone, group)
MANIPLE_FIELDS(Gap, from, to, is_passable)
MANIPLE_FIELDS(Containment, opening, way_out, width)

MANIPLE_FIELDS(SupportDef, at, intent, gate, concealed, marker, window, timeout)

/// What a unit is doing as a gate. Its shield may come up again only at the last.
enum class GatePhase : std::uint8_t { none, aside, returning, shutting };

/// One slot, and the unit that has it.
struct FormationSlot {
  Vec2 offset;  ///< From the centre, as the pattern has it.
  Vec2 facing;
  Duty duty = Duty::post;
  bool required = true;
  Vec3 at;              ///< Its place on the ground.
  Way way = Way::none;  ///< The lane that it stands in ...
  Vec3 aside;           ///< ... and where it stands while that is open.
  Vec3 staging;         ///< Its place on the outer ring ...
  bool stages = false;  ///< ... which it is to stand on until its wave is called.
  GatePhase gate = GatePhase::none;
  Vec3 gate_aside;

  Id who;
  Tick starts = 0;  ///< It is not sent before then.
  bool is_sent = false;
  Vec3 sent_to;
  MoveHandle move;
  Tick settled = 0;             ///< For how many ticks it has been within its tolerance ...
  Tick ticks_out_of_place = 0;  ///< ... or outside it with no move.
  std::uint8_t attempts = 0;
  std::uint8_t replacements = 0;
  bool has_shield_up = false;
  Vec3 measured_at;  ///< Its pose when containment was last worked out.
  Vec2 measured_facing;
};
MANIPLE_FIELDS(FormationSlot, offset, facing, duty, required, at, way, aside, staging, stages, gate,
               gate_aside, who, starts, is_sent, sent_to, move, settled, ticks_out_of_place, attempts,
               replacements, has_shield_up, measured_at, measured_facing)

/// A place from which the subject could leave the floor that the formation stands on.
struct Exit {
  Vec3 at;
  Opening kind = Opening::drop;
};
MANIPLE_FIELDS(Exit, at, kind)

/// What the level means for the subject, in and near the formation.
struct WallSurvey {
  bool is_current = false;
  std::vector<Vec2> walls;  ///< Points of them, from the centre, in order of X.
  /// Likewise where its floor ends at no sure barrier: a drop, a bank, a ledge or an overhang.
  std::vector<Vec2> open_edges;
  std::vector<Exit> exits;
  std::vector<float>
      height_changes;  ///< For each post, m that the floor rises or falls where they could touch.
};
MANIPLE_FIELDS(WallSurvey, is_current, walls, open_edges, exits, height_changes)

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
  Id caller;          ///< The unit whose call for support it answers, if any.
  BodyParams widest;  ///< The body that its slots have room for.
  float subject_radius = 0;
  Vec3 centre;
  Vec2 facing;
  std::vector<FormationSlot> slots;

  FormationState state = FormationState::assembling;
  Tick since = 0;          ///< When that state began.
  Tick escape_at = 0;      ///< Once it is established, when its escape policy acts ...
  Tick expires = 0;        ///< ... and when its hold is over. Both are put off while it waits.
  bool has_asked = false;  ///< For a Custodian.
  Tick last_wave =
      0;  ///< When units were last called in from the outer ring, or one last left as it degrades.
  std::uint32_t reassignments = 0;
  Way open_way = Way::none;
  Way wanted_way = Way::none;  ///< It opens once the other is shut.
  Tick pressed = 0;            ///< For how many ticks the subject has pressed on the weak link.
  std::vector<Vec3> path;      ///< While it advances, the corners that are left, the next one last.
  float pace = 0;              ///< m/s
  Tick progress_tick = 0;      ///< When it last got further.

  bool has_verdict = false;  ///< Since it was last established.
  bool has_subject = false;  ///< Among its units, at that verdict.
  bool is_measured = false;
  Vec3 subject_at;  ///< When it was.
  Containment containment;
  std::vector<Gap> gaps;
  WallSurvey survey;
};
MANIPLE_FIELDS(Formation, id, pattern, purpose, assembly, escape, escape_time, timeout, hold, jump, among,
               support, is_cinematic, subject, caller, widest, subject_radius, centre, facing, slots, state,
               since, escape_at, expires, has_asked, last_wave, reassignments, open_way, wanted_way, pressed,
               path, pace, progress_tick, has_verdict, has_subject, is_measured, subject_at, containment,
               gaps, survey)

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
};

/// Where a post's unit should be now.
constexpr Vec3 place_of(const Formation& formation, const FormationSlot& post) {
  if (post.stages) return post.staging;
  if (post.gate == GatePhase::aside) return post.gate_aside;
  return post.way != Way::none && post.way == formation.open_way ? post.aside : post.at;
}

/// m from the centre to the furthest slot.
inline float extent_of(const Formation& formation) {
  float extent = 0;
  for (const FormationSlot& post : formation.slots)
    extent = std::max(extent, distance(formation.centre, post.at));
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
