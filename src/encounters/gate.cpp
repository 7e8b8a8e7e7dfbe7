#include "encounters/gate.hpp"

#include <algorithm>
#include <optional>

#include "encounters/doorway.hpp"
#include "encounters/mission.hpp"
#include "formations/members.hpp"
#include "formations/summons.hpp"

namespace maniple {
namespace {

constexpr float kOpensWithin = 8;   // s
constexpr float kSealsWithin = 12;  // s

/// Null if the formation has ended.
Post* post_of(const Theatre& theatre, const Gateway& gateway) {
  Formation* formation = find_formation(theatre.formations, gateway.request.who);
  return formation != nullptr ? &formation->posts[gateway.doorway.post] : nullptr;
}

Event& report_gate(Units& units, const Gateway& gateway, const Post* post, EventKind kind) {
  Event& event = report(units.registry, gateway.request, kind);
  event.blocker = gateway.unit;
  if (post != nullptr) event.destination = post->at;
  return event;
}

std::optional<Conclusion> gate_fault(const Theatre& theatre, const Gateway& gateway) {
  const Units& units = theatre.units();
  const Formation* formation = find_formation(theatre.formations, gateway.request.who);
  const std::optional<Row> row = units.find_row(gateway.unit);
  if (!row) return Conclusion::removed;
  if (formation == nullptr || formation->state != FormationState::established) return Conclusion::cancelled;
  if (units.bodies.rows[*row].readiness == Readiness::floor_missing) return Conclusion::not_loaded;
  const Post& post = formation->posts[gateway.doorway.post];
  if (post.who != gateway.unit || !is_ours(units, *formation, post)) return Conclusion::removed;
  return std::nullopt;
}

void turn_back(Post& post, Gateway& gateway, const Clock& clock) {
  post.gate = GatePart::returning;
  gateway.since = clock.tick;
}

bool stands_at(const Units& units, const Post& post, Vec3 place) {
  return post.sent_to == place && has_settled(units, post);
}

void try_to_open(Units& units, const Formation& formation, Post& post, Gateway& gateway) {
  const std::optional<Row> her = units.find_row(gateway.request.owner);
  const bool is_outside =
      her && distance(units.bodies.positions[*her], formation.centre) > distance(post.at, formation.centre);
  if (is_outside && stands_at(units, post, post.gate_aside)) {
    const float width = width_of(formation, gateway.doorway, units);
    gateway.has_opened = width >= 2 * units.bodies.rows[*her].profile.radius;
    if (gateway.has_opened) {
      report_gate(units, gateway, &post, EventKind::gate_opened).width = width;
      return;
    }
    gateway.fault = Conclusion::no_room;
  } else if (units.clock.seconds_since(gateway.since) > kOpensWithin) {
    gateway.fault = Conclusion::blocked;
  } else {
    return;
  }
  turn_back(post, gateway, units.clock);
}

std::optional<Conclusion> work(const Theatre& theatre, Gateway& gateway) {
  Units& units = theatre.units();
  const Formation& formation = *find_formation(theatre.formations, gateway.request.who);
  Post& post = *post_of(theatre, gateway);
  if (post.gate == GatePart::aside) {
    if (!gateway.has_opened) try_to_open(units, formation, post, gateway);
    return std::nullopt;
  }
  if (place_of(formation, post) != post.at) return Conclusion::cancelled;  // A lane has opened there.
  if (stands_at(units, post, post.at)) {
    const bool was_shutting = std::exchange(post.gate, GatePart::shutting) == GatePart::shutting;
    if (was_shutting && !awaits_shield(units, formation, post)) return Conclusion::completed;
  }
  if (units.clock.seconds_since(gateway.since) > kSealsWithin) return Conclusion::blocked;
  return std::nullopt;
}

template <class Judge>
void end_gates(const Theatre& theatre, const Judge& ending_of) {
  std::vector<Gateway>& gateways = theatre.encounters.gateways;
  for (auto next = gateways.begin(); next != gateways.end();) {
    const std::optional<Conclusion> how = ending_of(theatre, *next);
    if (!how) {
      ++next;
      continue;
    }
    const Gateway gateway = *next;
    next = gateways.erase(next);
    Post* post = post_of(theatre, gateway);
    if (post != nullptr) post->gate = GatePart::none;
    if (gateway.has_opened) {
      report_gate(theatre.units(), gateway, post,
                  how == Conclusion::completed ? EventKind::gate_sealed : EventKind::gate_abandoned)
          .conclusion = *how;
    }
    end_mission(theatre, gateway.request.serial, *how);
  }
}

}  // namespace

Gateway* gateway_of(Encounters& encounters, Serial serial) {
  const auto found =
      std::ranges::find(encounters.gateways, serial, [](const Gateway& one) { return one.request.serial; });
  return found != encounters.gateways.end() ? &*found : nullptr;
}

void begin_gate(const Theatre& theatre, Formation& formation, const Mission& mission) {
  Post& post = formation.posts[mission.doorway.post];
  post.gate = GatePart::aside;
  post.gate_aside = mission.doorway.aside;
  brace(theatre.units(), formation);
  theatre.warden.judge(formation, theatre.field);
  theatre.encounters.gateways.push_back(
      {mission.request, mission.doorway, post.who, theatre.units().clock.tick});
}

void shut_gate(const Theatre& theatre, Serial serial) {
  Gateway* gateway = gateway_of(theatre.encounters, serial);
  Post* post = gateway != nullptr ? post_of(theatre, *gateway) : nullptr;
  if (post != nullptr && post->gate == GatePart::aside) turn_back(*post, *gateway, theatre.units().clock);
}

void sweep_gates(const Theatre& theatre) { end_gates(theatre, gate_fault); }

void work_gates(const Theatre& theatre) { end_gates(theatre, work); }

}  // namespace maniple
