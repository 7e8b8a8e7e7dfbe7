#include "conformance/encounter_judge.hpp"

#include <algorithm>

#include "conformance/rays.hpp"

namespace maniple::conformance {
namespace {

constexpr float kReachSlack = 0.3F;  // m

/// m from a point to a pawn's body or its shield.
float room_beside(const Pawn& pawn, Vec3 point) {
  const Vec3 across = {-pawn.facing.z, 0, pawn.facing.x};
  const Vec3 offset = level(point - pawn.feet);
  const float along =
      std::clamp(offset.x * across.x + offset.z * across.z, -pawn.shield / 2, pawn.shield / 2);
  return std::min(norm(offset) - pawn.profile().radius, norm(offset - across * along));
}

/// Whether no straight line through the point has all the others on one side.
bool is_surrounded(Vec3 point, std::span<const Vec3> others) {
  return std::ranges::all_of(others, [&](Vec3 one) {
    return std::ranges::any_of(others, [&](Vec3 other) {
      return (one.x - point.x) * (other.z - point.z) > (one.z - point.z) * (other.x - point.x);
    });
  });
}

}  // namespace

EncounterJudge::EncounterJudge(const Stage& stage, const GroundTruth& truth, Axes axes, Faults& faults)
    : stage_(stage), truth_(truth), axes_(axes), faults_(faults) {}

Vec3 EncounterJudge::centre_of(const Event& event) const {
  return axes_.in(stage_.world().formation(event.who)->centre);
}

void EncounterJudge::on_event(const Event& event) {
  switch (event.kind) {
    case EventKind::support_requested:
      faults_.require(!missions_.contains(event.serial) || missions_.at(event.serial) != event.epoch,
                      event.who, "asks under a serial that is open");
      missions_[event.serial] = event.epoch;
      break;
    case EventKind::support_ended:
      faults_.require(missions_.erase(event.serial) == 1, event.who, "ends a mission that is not open");
      outcomes_ += std::string(name(event.conclusion)) + "; ";
      break;
    case EventKind::staging_ready:
      faults_.require(apart(truth_.find(event.owner)->feet, axes_.in(event.destination)) < 0.25F, event.owner,
                      "is not where it is said to be staged");
      break;
    case EventKind::gate_opened: on_gate_opened(event); break;
    case EventKind::gate_crossed: on_gate_crossed(event); break;
    case EventKind::gate_sealed:
    case EventKind::gate_abandoned: on_gate_shut(event); break;
    case EventKind::captured: {
      const Pawn& custodian = *truth_.find(event.who);
      const Pawn& player = *truth_.find(event.target);
      if (!outcomes_.ends_with("captured; ")) outcomes_ += "captured; ";
      const float reach =
          custodian.profile().radius + player.profile().radius + custodian.profile().stun_reach;
      faults_.require(can_touch(truth_, custodian, player, reach + kReachSlack), custodian.id,
                      "captures out of its reach");
      break;
    }
    default: break;
  }
}

void EncounterJudge::on_gate_opened(const Event& event) {
  faults_.require(missions_.contains(event.serial) && gates_.emplace(event.serial, event).second, event.who,
                  "opens a gate out of turn");
  const Pawn& custodian = *truth_.find(event.owner);
  const Vec3 slot = axes_.in(event.destination);
  faults_.require(apart(custodian.feet, centre_of(event)) > apart(slot, centre_of(event)), custodian.id,
                  "is inside before the gate opens");
  for (const Pawn* pawn : truth_.living) {
    faults_.require(pawn->formation != event.who || room_beside(*pawn, slot) >= custodian.profile().radius,
                    pawn->id, "is in the way of a gate that is called open");
  }
}

void EncounterJudge::on_gate_crossed(const Event& event) {
  const auto gate = gates_.find(event.serial);
  faults_.require(gate != gates_.end(), event.who, "has a gate crossed that is not open");
  if (gate == gates_.end()) return;
  const Pawn& custodian = *truth_.find(event.owner);
  const Vec3 doorway = axes_.in(gate->second.destination);
  std::vector<Vec3> outline;  // Of the formation's bodies, on their slots.
  const FormationInfo info = *stage_.world().formation(event.who);
  for (const SlotInfo& slot : info.slots) {
    const Pawn* pawn = truth_.find(slot.who);
    for (const Vec3 way : {Vec3{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}})
      outline.push_back(axes_.in(slot.at) + way * (pawn != nullptr ? pawn->profile().radius : 0));
  }
  const Vec3 gone = custodian.feet - doorway;
  const Vec3 inward = centre_of(event) - doorway;
  const float touching = custodian.profile().radius + truth_.find(gate->second.blocker)->profile().radius;
  faults_.require(is_surrounded(custodian.feet, outline) && gone.x * inward.x + gone.z * inward.z > 0 &&
                      apart(custodian.feet, doorway) >= touching,
                  custodian.id, "is said to be through the gate");
  outcomes_ += "crossed, ";
}

void EncounterJudge::on_gate_shut(const Event& event) {
  faults_.require(gates_.erase(event.serial) == 1, event.who, "shuts a gate that is not open");
  if (event.kind != EventKind::gate_sealed) return;
  const Pawn& unit = *truth_.find(event.blocker);
  faults_.require(apart(unit.feet, axes_.in(event.destination)) <= unit.profile().tolerance + kRounding &&
                      unit.shield == unit.profile().shield,
                  unit.id, "seals a gate, and is off its slot or has its shield down");
  outcomes_ += "sealed, ";
}

void EncounterJudge::watch() {
  for (const auto& [serial, opened] : gates_) {
    const Result<FormationInfo> formation = stage_.world().formation(opened.who);
    faults_.require(!formation || formation->containment.opening != Opening::none, opened.who,
                    "is called sealed with its gate open");
    const Pawn& unit = *truth_.find(opened.blocker);
    faults_.require(unit.shield == 0 || apart(unit.feet, axes_.in(opened.destination)) <=
                                            unit.profile().tolerance + kRounding,
                    unit.id, "has its shield up before it is back");
  }
}

void EncounterJudge::close() {
  faults_.require(missions_.empty() && gates_.empty(), {}, "A mission or a gate was left without an end");
}

}  // namespace maniple::conformance
