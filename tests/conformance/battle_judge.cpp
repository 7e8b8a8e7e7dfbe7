#include "conformance/battle_judge.hpp"

#include <algorithm>

#include "conformance/rays.hpp"

namespace maniple::conformance {
namespace {

constexpr float kMinReach = 0.2F;        // m between two bodies, within which they can always strike
constexpr float kHealthEpsilon = 0.01F;  // of health

}  // namespace

BattleJudge::BattleJudge(const Stage& stage, const GroundTruth& truth, Faults& faults)
    : stage_(stage), truth_(truth), faults_(faults) {}

void BattleJudge::on_event(const Event& event) {
  const Pawn* pawn = truth_.find(event.who);
  if (event.kind == EventKind::attack_started) judge_attack(*pawn, *truth_.find(event.target));
  if (event.kind == EventKind::hit) {
    const Pawn& enemy = *truth_.find(event.target);
    wounds_[&enemy] += event.damage;
    const bool is_dealt = std::ranges::any_of(stage_.given(), [&](const Order& order) {
      return order.verb == "damage" && stage_.id_of(order.target) == event.who &&
             order.amount == event.damage;
    });
    faults_.require(is_dealt || (pawn != nullptr && event.damage == pawn->profile().damage), enemy.id,
                    "takes damage that nobody dealt");
    if (!is_dealt && pawn != nullptr) judge_attack(*pawn, enemy);
  }
  if (event.kind == EventKind::unit_died) {
    faults_.require(wounds_[pawn] >= pawn->profile().health - kHealthEpsilon, pawn->id,
                    "dies with health left");
    faults_.require(!pawn->exists, pawn->id, "is dead, and still there");
    wounds_.erase(pawn);
  }
}

void BattleJudge::judge_attack(const Pawn& pawn, const Pawn& enemy) {
  const float touching = pawn.profile().radius + enemy.profile().radius;
  const float range = std::max(pawn.profile().attack_range, touching + kMinReach);
  faults_.require(norm(pawn.feet - enemy.feet) <= range + kRounding, pawn.id,
                  "strikes " + enemy.name + " out of its range");
  // A body that ignores an obstacle could walk straight through it.
  if (!pawn.actor->filter.ignores.empty() || !enemy.actor->filter.ignores.empty()) return;
  const Vec3 chest = {0, std::min(pawn.profile().height, enemy.profile().height) / 2, 0};
  faults_.require(is_clear(truth_, pawn.feet + chest, enemy.feet + chest, Blocks::bodies), pawn.id,
                  "strikes " + enemy.name + " through a wall");
}

void BattleJudge::watch() {
  has_healed_ =
      has_healed_ || std::ranges::any_of(stage_.given(), [](const Order& order) { return order.amount < 0; });
  std::erase_if(wounds_, [&](const auto& entry) {
    const auto [pawn, wounds] = entry;
    const bool should_be_dead =
        pawn->exists && !has_healed_ && wounds > pawn->profile().health + kHealthEpsilon;
    if (should_be_dead) faults_.require(false, pawn->id, "lives with no health left");
    return should_be_dead || !pawn->exists;
  });
}

}  // namespace maniple::conformance
