// What a World is made of.
#pragma once

#include <vector>

#include "maniple/world.hpp"
#include "terrain/terrain_adapter.hpp"
#include "world/api/body_search.hpp"
#include "world/api/host_view.hpp"
#include "world/persistence/records.hpp"
#include "world/state.hpp"
#include "world/step/stepper.hpp"

namespace maniple {

/// Rows of bodies that have one surface.
struct SurfaceRun {
  Row first = 0;
  Row end = 0;
  const Surface* surface = nullptr;
};

struct World::Parts {
  Status def_status;  ///< The result of checking the `WorldDef`.
  TerrainAdapter terrain;
  State state;
  Stepper stepper;
  std::vector<Event> events;
  std::vector<std::uint64_t> user_data;                         ///< By the index of an id.
  std::vector<std::pair<Id, std::uint64_t>> removed_user_data;  ///< Of the units that died last step.
  bool is_removed_user_data_sorted = false;                     ///< By the index of the id.
  PersistentRecords records;
  HostView view;
  BodySearch body_search;
  bool repeats_requests = false;              ///< Open requests must be sent again in this epoch.
  std::vector<SurfaceRun> restored_surfaces;  ///< While a restore may still fail.

  const Space& space() const { return terrain.space(); }
  FormationContext formation_context() { return stepper.formation_context(state, terrain); }
  EncounterContext encounter_context() { return stepper.encounter_context(state, terrain); }

  /// The kind of what an id names.
  Result<Kind> kind_of(Id id) const;
  /// Succeeds if the id names that kind.
  Status expect(Id id, Kind kind) const;
  /// Succeeds for a unit, a player or a squad.
  Result<Kind> expect_actor(Id id) const;
  /// Succeeds for a squad with soldiers, and for a unit that is in no squad and is reserved by `owner`, or by
  /// no group if `owner` is null. A refusal is also reported as an event.
  Status accept_order(Id id, Id owner);
  /// Stores the host's value for a new entity, and for its soldiers if it is a squad.
  Result<Id> attach_user_data(Result<Id> added, std::uint64_t value);
  Status remove_scenery(Id id, Kind kind);
  Result<Id> add_marker(Kind kind, const SpotDef& def);
  void remove_place(Id id, Kind kind);
  Status check_selection(const Selection& selection) const;
  Status stream(const Region& region, bool in);
  /// Call when a body, or each soldier of a squad, is added, moved or removed between steps.
  void note_moved(Id id);
  /// Resets the parts that are not state, after a restore.
  void after_restore();
};

}  // namespace maniple
