// The state of encounters, and the stage of a step that updates them.
#pragma once

#include <vector>

#include "crowd/neighbour_query.hpp"
#include "formations/containment.hpp"
#include "services/presentation.hpp"

namespace maniple {

enum class MissionStage : std::uint8_t {
  requested,
  accepted,
  declined,
  adopted,   ///< The Custodian comes by her own pursuit.
  staging,   ///< She walks to a point behind the marker.
  ready,     ///< She is there, and presentation may hold her.
  ingress,   ///< She walks along the marker's arrow.
  approach,  ///< She walks to the edge of the formation.
  awaiting,  ///< She waits there until the formation is established.
  to_gate,
  at_gate,
  opening,
  crossing,
  rejoining,  ///< She was knocked off the line of the open gate, and goes back to its start.
  sealing,
};

/// Which unit lets the Custodian in, and where.
struct GatePlan {
  std::uint32_t slot = 0;
  Vec2 out;
  Vec3 outer;  ///< The Custodian waits here.
  Vec3 inner;  ///< She walks straight to here.
  Vec3 aside;  ///< Where the unit stands meanwhile.
};
MANIPLE_FIELDS(GatePlan, slot, out, outer, inner, aside)

/// One formation's request for a Custodian, from the request until it ends, exactly once.
struct Mission {
  Event request;  ///< Its `who` is the formation, its `target` the subject and its `owner` the Custodian.
  Id lease;       ///< On the Custodian's `mission`. Parent of the leases on her attention and the marker.
  Id attention;
  Id marker;
  MissionStage stage = MissionStage::requested;
  Tick since = 0;
  MoveHandle move;  ///< The only move of hers that the mission owns.
  std::uint8_t attempts = 0;
  bool has_staged = false;
  GatePlan plan;
};
MANIPLE_FIELDS(Mission, request, lease, attention, marker, stage, since, move, attempts, has_staged, plan)

/// A gate outlives a mission that fails, since its unit must still walk back.
struct Gate {
  Event request;  ///< The mission's request.
  GatePlan plan;
  Id unit;
  Tick since = 0;
  bool has_opened = false;
  Conclusion fault = Conclusion::completed;  ///< Why the gate shuts without having opened.
};
MANIPLE_FIELDS(Gate, request, plan, unit, since, has_opened, fault)

struct Conversation {
  Id unit;
  Id custodian;
  Id lease;       ///< On the Custodian's attention.
  Id unit_lease;  ///< On the unit's attention; a child of `lease`.
  Serial serial = 0;
  std::uint8_t beats = 0;
  Tick next_beat = 0;
};
MANIPLE_FIELDS(Conversation, unit, custodian, lease, unit_lease, serial, beats, next_beat)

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
  NeighbourQuery& neighbours;

  ServiceContext services() const { return {ledger, registry, clock}; }
};

/// Runs last in a step, on the bodies' final positions. The moves that it starts begin in the next step.
void update_encounters(const EncounterContext& ctx);

/// Call after a removal. Ends whatever needed the removed entity, so that no lease outlives its owner.
void end_broken_encounters(const EncounterContext& ctx);

/// Appends the event of each open request for a Custodian or an action.
void list_encounter_requests(const Encounters& encounters, std::vector<Event>& open);

}  // namespace maniple
