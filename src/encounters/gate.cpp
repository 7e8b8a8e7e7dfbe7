#include "encounters/gate.hpp"

#include <algorithm>
#include <optional>

#include "encounters/gate_geometry.hpp"
#include "encounters/mission.hpp"
#include "formations/lifecycle.hpp"
#include "formations/members.hpp"

namespace maniple {
namespace {

constexpr float kOpensWithin = 8;   // s
constexpr float kSealsWithin = 12;  // s

/// Null if the formation has ended.
FormationSlot* post_of(const EncounterContext& ctx, const Gate& gateway) {
  Formation* formation = find_formation(ctx.formations, gateway.request.who);
  return formation != nullptr ? &formation->slots[gateway.plan.slot] : nullptr;
}

Event& report_gate(Registry& registry, const Gate& gateway, const FormationSlot* post, EventKind kind) {
  Event& event = report(registry, gateway.request, kind);
  event.blocker = gateway.unit;
  if (post != nullptr) event.destination = post->at;
  return event;
}

std::optional<Conclusion> gate_fault(const EncounterContext& ctx, const Gate& gateway) {
  const Formation* formation = find_formation(ctx.formations, gateway.request.who);
  const std::optional<Row> row = ctx.registry.find_row(gateway.unit);
  if (!row) return Conclusion::removed;
  if (formation == nullptr || formation->state != FormationState::established) return Conclusion::cancelled;
  if (ctx.bodies.rows[*row].readiness == Readiness::floor_missing) return Conclusion::not_loaded;
  const FormationSlot& post = formation->slots[gateway.plan.slot];
  if (post.who != gateway.unit || !has_member(ctx.registry, ctx.ledger, *formation, post))
    return Conclusion::removed;
  return std::nullopt;
}

void turn_back(FormationSlot& post, Gate& gateway, const Clock& clock) {
  post.gate = GatePhase::returning;
  gateway.since = clock.tick;
}

bool stands_at(const AgentView& ctx, const FormationSlot& post, Vec3 place) {
  return post.sent_to == place && has_settled(ctx, post);
}

void try_to_open(const UnitContext& ctx, const Formation& formation, FormationSlot& post, Gate& gateway) {
  const std::optional<Row> her = ctx.registry.find_row(gateway.request.owner);
  const bool is_outside =
      her && distance(ctx.bodies.positions[*her], formation.centre) > distance(post.at, formation.centre);
  if (is_outside && stands_at(ctx, post, post.gate_aside)) {
    const float width = width_of(formation, gateway.plan, ctx);
    gateway.has_opened = width >= 2 * ctx.bodies.rows[*her].params.radius;
    if (gateway.has_opened) {
      report_gate(ctx.registry, gateway, &post, EventKind::gate_opened).width = width;
      return;
    }
    gateway.fault = Conclusion::no_room;
  } else if (ctx.clock.seconds_since(gateway.since) > kOpensWithin) {
    gateway.fault = Conclusion::blocked;
  } else {
    return;
  }
  turn_back(post, gateway, ctx.clock);
}

std::optional<Conclusion> work(const EncounterContext& ctx, Gate& gateway) {
  const Formation& formation = *find_formation(ctx.formations, gateway.request.who);
  FormationSlot& post = *post_of(ctx, gateway);
  if (post.gate == GatePhase::aside) {
    if (!gateway.has_opened) try_to_open(ctx, formation, post, gateway);
    return std::nullopt;
  }
  if (place_of(formation, post) != post.at) return Conclusion::cancelled;  // A lane has opened there.
  if (stands_at(ctx, post, post.at)) {
    const bool was_shutting = std::exchange(post.gate, GatePhase::shutting) == GatePhase::shutting;
    if (was_shutting && !awaits_shield(ctx, formation, post)) return Conclusion::completed;
  }
  if (ctx.clock.seconds_since(gateway.since) > kSealsWithin) return Conclusion::blocked;
  return std::nullopt;
}

template <class Judge>
void end_gates(const EncounterContext& ctx, const Judge& ending_of) {
  std::vector<Gate>& gateways = ctx.encounters.gates;
  for (auto next = gateways.begin(); next != gateways.end();) {
    const std::optional<Conclusion> how = ending_of(ctx, *next);
    if (!how) {
      ++next;
      continue;
    }
    const Gate gateway = *next;
    next = gateways.erase(next);
    FormationSlot* post = post_of(ctx, gateway);
    if (post != nullptr) post->gate = GatePhase::none;
    if (gateway.has_opened) {
      report_gate(ctx.registry, gateway, post,
                  how == Conclusion::completed ? EventKind::gate_sealed : EventKind::gate_abandoned)
          .conclusion = *how;
    }
    end_mission(ctx, gateway.request.serial, *how);
  }
}

}  // namespace

Gate* gate_of(Encounters& encounters, Serial serial) {
  const auto found =
      std::ranges::find(encounters.gates, serial, [](const Gate& one) { return one.request.serial; });
  return found != encounters.gates.end() ? &*found : nullptr;
}

void begin_gate(const EncounterContext& ctx, Formation& formation, const Mission& mission) {
  FormationSlot& post = formation.slots[mission.plan.slot];
  post.gate = GatePhase::aside;
  post.gate_aside = mission.plan.aside;
  update_shields(ctx, formation);
  ctx.containment.update(formation, ctx);
  ctx.encounters.gates.push_back({mission.request, mission.plan, post.who, ctx.clock.tick});
}

void shut_gate(const EncounterContext& ctx, Serial serial) {
  Gate* gateway = gate_of(ctx.encounters, serial);
  FormationSlot* post = gateway != nullptr ? post_of(ctx, *gateway) : nullptr;
  if (post != nullptr && post->gate == GatePhase::aside) turn_back(*post, *gateway, ctx.clock);
}

void end_broken_gates(const EncounterContext& ctx) { end_gates(ctx, gate_fault); }

void update_gates(const EncounterContext& ctx) { end_gates(ctx, work); }

}  // namespace maniple
