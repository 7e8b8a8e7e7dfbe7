#include "encounters/gate.hpp"

#include <algorithm>
#include <optional>

#include "encounters/gate_geometry.hpp"
#include "encounters/mission.hpp"
#include "formations/lifecycle.hpp"
#include "formations/members.hpp"

namespace maniple {
namespace {

constexpr float kOpenTimeout = 8;   // s
constexpr float kSealTimeout = 12;  // s

/// Null if the formation has ended.
FormationSlot* slot_of(const EncounterContext& ctx, const Gate& gate) {
  Formation* formation = find_formation(ctx.formations, gate.request.who);
  return formation != nullptr ? &formation->slots[gate.plan.slot] : nullptr;
}

Event& report_gate(Registry& registry, const Gate& gate, const FormationSlot* slot, EventKind kind) {
  Event& event = report(registry, gate.request, kind);
  event.blocker = gate.unit;
  if (slot != nullptr) event.destination = slot->at;
  return event;
}

std::optional<Conclusion> gate_fault(const EncounterContext& ctx, const Gate& gate) {
  const Formation* formation = find_formation(ctx.formations, gate.request.who);
  const std::optional<Row> row = ctx.registry.find_row(gate.unit);
  if (!row) return Conclusion::removed;
  if (formation == nullptr || formation->state != FormationState::established) return Conclusion::cancelled;
  if (ctx.bodies.rows[*row].readiness == Readiness::floor_missing) return Conclusion::not_loaded;
  const FormationSlot& slot = formation->slots[gate.plan.slot];
  if (slot.who != gate.unit || !has_member(ctx.registry, ctx.ledger, *formation, slot))
    return Conclusion::removed;
  return std::nullopt;
}

void turn_back(FormationSlot& slot, Gate& gate, const Clock& clock) {
  slot.gate = GatePhase::returning;
  gate.since = clock.tick;
}

bool stands_at(const AgentView& ctx, const FormationSlot& slot, Vec3 place) {
  return slot.sent_to == place && has_settled(ctx, slot);
}

void try_to_open(const UnitContext& ctx, const Formation& formation, FormationSlot& slot, Gate& gate) {
  const std::optional<Row> custodian = ctx.registry.find_row(gate.request.owner);
  const bool is_outside = custodian && distance_xz(ctx.bodies.positions[*custodian], formation.centre) >
                                           distance_xz(slot.at, formation.centre);
  if (is_outside && stands_at(ctx, slot, slot.gate_aside)) {
    const float width = gate_width(formation, gate.plan, ctx);
    gate.has_opened = width >= 2 * ctx.bodies.rows[*custodian].params.radius;
    if (gate.has_opened) {
      report_gate(ctx.registry, gate, &slot, EventKind::gate_opened).width = width;
      return;
    }
    gate.fault = Conclusion::no_room;
  } else if (ctx.clock.seconds_since(gate.since) > kOpenTimeout) {
    gate.fault = Conclusion::blocked;
  } else {
    return;
  }
  turn_back(slot, gate, ctx.clock);
}

std::optional<Conclusion> update_gate(const EncounterContext& ctx, Gate& gate) {
  const Formation& formation = *find_formation(ctx.formations, gate.request.who);
  FormationSlot& slot = *slot_of(ctx, gate);
  if (slot.gate == GatePhase::aside) {
    if (!gate.has_opened) try_to_open(ctx, formation, slot, gate);
    return std::nullopt;
  }
  if (place_of(formation, slot) != slot.at) return Conclusion::cancelled;  // A lane has opened there.
  if (stands_at(ctx, slot, slot.at)) {
    const bool was_shutting = std::exchange(slot.gate, GatePhase::shutting) == GatePhase::shutting;
    if (was_shutting && !awaits_shield(ctx, formation, slot)) return Conclusion::completed;
  }
  if (ctx.clock.seconds_since(gate.since) > kSealTimeout) return Conclusion::blocked;
  return std::nullopt;
}

template <class Check>
void end_gates(const EncounterContext& ctx, const Check& conclusion_of) {
  std::vector<Gate>& gates = ctx.encounters.gates;
  for (auto next = gates.begin(); next != gates.end();) {
    const std::optional<Conclusion> conclusion = conclusion_of(ctx, *next);
    if (!conclusion) {
      ++next;
      continue;
    }
    const Gate gate = *next;
    next = gates.erase(next);
    FormationSlot* slot = slot_of(ctx, gate);
    if (slot != nullptr) slot->gate = GatePhase::none;
    if (gate.has_opened) {
      report_gate(ctx.registry, gate, slot,
                  conclusion == Conclusion::completed ? EventKind::gate_sealed : EventKind::gate_abandoned)
          .conclusion = *conclusion;
    }
    end_mission(ctx, gate.request.serial, *conclusion);
  }
}

}  // namespace

Gate* gate_of(Encounters& encounters, Serial serial) {
  const auto found =
      std::ranges::find(encounters.gates, serial, [](const Gate& one) { return one.request.serial; });
  return found != encounters.gates.end() ? &*found : nullptr;
}

void begin_gate(const EncounterContext& ctx, Formation& formation, const Mission& mission) {
  FormationSlot& slot = formation.slots[mission.plan.slot];
  slot.gate = GatePhase::aside;
  slot.gate_aside = mission.plan.aside;
  update_shields(ctx, formation);
  ctx.containment.update(formation, ctx);
  ctx.encounters.gates.push_back({mission.request, mission.plan, slot.who, ctx.clock.tick});
}

void shut_gate(const EncounterContext& ctx, Serial serial) {
  Gate* gate = gate_of(ctx.encounters, serial);
  FormationSlot* slot = gate != nullptr ? slot_of(ctx, *gate) : nullptr;
  if (slot != nullptr && slot->gate == GatePhase::aside) turn_back(*slot, *gate, ctx.clock);
}

void end_broken_gates(const EncounterContext& ctx) { end_gates(ctx, gate_fault); }

void update_gates(const EncounterContext& ctx) { end_gates(ctx, update_gate); }

}  // namespace maniple
