// The state of encounters, and the stage of a step that plays them.
#pragma once

#include <vector>

#include "formations/containment.hpp"
#include "services/presentation.hpp"

namespace maniple {

enum class MissionStage : std::uint8_t {
  requested,
  accepted,
  declined,
  adopted,   ///< She comes by her own pursuit.
  staging,   ///< To behind the marker ...
  ready,     ///< ... where presentation may hold her ...
  ingress,   ///< ... and along its arrow.
  approach,  ///< To the edge of the formation ...
  awaiting,  ///< ... which is not yet established.
  to_gate,
  at_gate,
  opening,
  crossing,
  rejoining,  ///< She was knocked off the line of the open gate, and goes back to its start.
  sealing,
};

/// Where one unit is to let her in.
struct GatePlan {
  std::uint32_t slot = 0;
  Vec2 out;
  Vec3 outer;  ///< She waits here, and walks straight ...
  Vec3 inner;  ///< ... to here.
  Vec3 aside;  ///< For the unit.
};
MANIPLE_FIELDS(GatePlan, slot, out, outer, inner, aside)

/// One formation's request for a Custodian, from the asking to its one ending.
struct Mission {
  Event request;  ///< Its `who` is the formation, its `target` the subject and its `owner` the Custodian.
  Id lease;       ///< Of her `mission`. Her attention and the marker are held under it.
  Id attention;
  Id marker;
  MissionStage stage = MissionStage::requested;
  Tick since = 0;
  MoveHandle move;  ///< The only move of hers that it owns.
  std::uint8_t attempts = 0;
  bool has_staged = false;
  GatePlan plan;
};
MANIPLE_FIELDS(Mission, request, lease, attention, marker, stage, since, move, attempts, has_staged, plan)

/// It outlives a mission that fails, since its unit must still go back.
struct Gate {
  Event request;  ///< That of its mission.
  GatePlan plan;
  Id unit;
  Tick since = 0;
  bool has_opened = false;
  Conclusion fault = Conclusion::completed;  ///< Why it shuts without having opened.
};
MANIPLE_FIELDS(Gate, request, plan, unit, since, has_opened, fault)

struct Conversation {
  Id unit;
  Id custodian;
  Id lease;  ///< Of her attention ...
  Id other;  ///< ... and, under that, of the unit's.
  Serial serial = 0;
  std::uint8_t beats = 0;
  Tick next_beat = 0;
};
MANIPLE_FIELDS(Conversation, unit, custodian, lease, other, serial, beats, next_beat)

struct Encounters {
  std::vector<PlayerControls> controls;
  Presentation presentation;
  std::vector<Mission> missions;
  std::vector<Gate> gates;
  std::vector<Conversation> conversations;
  Id last_wake;
};
MANIPLE_FIELDS(Encounters, controls, presentation, missions, gates, conversations, last_wake)

/// What the stages of encounters work with.
struct EncounterContext : FormationContext {
  Encounters& encounters;
  std::vector<Formation>& formations;
  ContainmentSolver& containment;

  ServiceContext services() const { return {ledger, registry, clock}; }
};

/// After all else in a step, on the bodies as they now stand. The moves that it starts begin in the next.
void update_encounters(const EncounterContext& ctx);

/// After something has been removed: ends whatever needed it, so that no lease outlives its owner.
void end_broken_encounters(const EncounterContext& ctx);

/// Puts before the events each request that is open and has none among them.
void repeat_requests(const Encounters& encounters, Tick tick, std::vector<Event>& events);

}  // namespace maniple
