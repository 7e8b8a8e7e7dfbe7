// What a World is made of.
#pragma once

#include <vector>

#include "maniple/world.hpp"
#include "terrain/landscape.hpp"
#include "world/chronicle.hpp"
#include "world/host_view.hpp"
#include "world/state.hpp"
#include "world/stepper.hpp"

namespace maniple {

struct World::Parts {
  Status fitness;  ///< Of the world's definition.
  Landscape landscape;
  State state;
  Stepper stepper;
  std::vector<Event> events;
  std::vector<std::uint64_t> user_data;                ///< By the index of an id.
  std::vector<std::pair<Id, std::uint64_t>> departed;  ///< That of those who died in the last step.
  Chronicle chronicle;
  HostView view;
  bool repeats_requests = false;                  ///< The host has not heard of the open ones in this epoch.
  std::vector<const Surface*> restored_surfaces;  ///< By row, while a restore may still fail.

  const Space& space() const { return landscape.space(); }
  Field field() { return stepper.field(state, landscape); }
  Theatre theatre() { return stepper.theatre(state, landscape); }

  /// The kind of what an id names.
  Result<Kind> kind_of(Id id) const;
  /// Succeeds if the id names that kind.
  Status expect(Id id, Kind kind) const;
  /// Succeeds for a unit, a player or a squad.
  Result<Kind> expect_actor(Id id) const;
  /// Succeeds for a squad with soldiers, and for a unit that is in none and is reserved by just this owner. A
  /// refusal is also an event.
  Status accept_order(Id id, Id owner);
  /// Gives what was just added, and any soldiers of it, the host's value.
  Result<Id> label(Result<Id> added, std::uint64_t value);
  Status remove_scenery(Id id, Kind kind);
  Result<Id> add_spot(Kind kind, const SpotDef& def);
  void remove_place(Id id, Kind kind);
  Status check_selection(const Selection& selection) const;
  Status stream(const Region& region, bool in);
  /// Brings all that is not state into line with a state that has just been put in.
  void after_restore();
};

}  // namespace maniple
