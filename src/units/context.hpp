// The parts of the state that a function works on. A function that needs only a few parts takes them as
// parameters. Any other takes the narrowest context here, or its read-only view. Each converts from anything
// that has its members: the world's `State`, or a wider context.
#pragma once

#include <type_traits>

#include "ownership/ledger.hpp"
#include "registry/registry.hpp"
#include "units/agents/agents.hpp"
#include "units/ai/unit_ai.hpp"
#include "units/moves/move.hpp"
#include "units/traffic/traffic.hpp"

namespace maniple {

template <class Part, bool IsView>
using PartRef = std::conditional_t<IsView, const Part&, Part&>;

/// For giving agents goals and steering them.
template <bool IsView>
struct AgentParts {
  template <class Source>
    requires requires(Source& source) { source.agents; }
  AgentParts(Source&& source)
      : clock(source.clock),
        registry(source.registry),
        bodies(source.bodies),
        agents(source.agents),
        moves(source.moves) {}

  const Clock& clock;
  PartRef<Registry, IsView> registry;
  PartRef<Bodies, IsView> bodies;
  PartRef<Agents, IsView> agents;
  PartRef<Moves, IsView> moves;
};
using AgentContext = AgentParts<false>;
using AgentView = AgentParts<true>;

/// For turns at passages, priorities and routing by load.
template <bool IsView>
struct TrafficParts : AgentParts<IsView> {
  template <class Source>
    requires requires(Source& source) { source.traffic; }
  TrafficParts(Source&& source) : AgentParts<IsView>(source), traffic(source.traffic) {}

  PartRef<Traffic, IsView> traffic;
};
using TrafficContext = TrafficParts<false>;
using TrafficView = TrafficParts<true>;

/// For deciding who owns a unit, and starting and ending its moves.
template <bool IsView>
struct UnitParts : TrafficParts<IsView> {
  template <class Source>
    requires requires(Source& source) { source.ai; }
  UnitParts(Source&& source) : TrafficParts<IsView>(source), ledger(source.ledger), ai(source.ai) {}

  PartRef<Ledger, IsView> ledger;
  PartRef<Ai, IsView> ai;
};
using UnitContext = UnitParts<false>;
using UnitView = UnitParts<true>;

}  // namespace maniple
