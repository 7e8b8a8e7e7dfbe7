#include "squads/brain.hpp"

#include <limits>

#include "base/angle.hpp"
#include "squads/combat.hpp"
#include "squads/march/march_planner.hpp"
#include "units/moves/lifecycle.hpp"
#include "units/off_mesh/readiness.hpp"

namespace maniple {
namespace {

constexpr float kChargeHysteresis = 1.5F;  // times the range at which a charge begins
constexpr float kEnemyHysteresis = 0.85F;  // of the enemy's distance, that a new enemy must be within
constexpr float kNearEnough = 1.5F;        // m
constexpr float kRetargetShare = 0.15F;    // of the distance, that the enemy must move before a retarget
constexpr float kSnap = 10;                // m
constexpr float kMinRetreat = 3;           // m
constexpr int kRetreatDirections = 3;      // on each side of straight back
constexpr float kRetreatAngleStep = radians(25);

class Brain {
 public:
  Brain(const AgentView& ctx, const Squad& squad)
      : ctx_(ctx),
        squad_(squad),
        tactics_(squad.tactics),
        battle_(squad.battle),
        move_(move_of(ctx.registry, ctx.moves, squad.id)) {}

  Decision think(std::span<const Squad> squads, EnemyIndex& enemies) const {
    if (move_ != nullptr && !is_brain_purpose(move_->purpose)) return {};
    const Squad* enemy = nearest_enemy(squads, enemies);
    if (should_retreat() && (enemy != nullptr || battle_.stance == Stance::retreat)) return retreat(enemy);
    if (enemy == nullptr) return {};
    return attack(*enemy, should_charge(*enemy) ? Stance::charge : Stance::advance);
  }

 private:
  Vec3 centre(const Squad& squad) const { return centre_of(ctx_.registry, ctx_.bodies, squad); }
  float gap_to(const Squad& other) const { return distance_3d(battle_.commander, other.battle.commander); }

  bool is_ignored(Id id) const { return id == battle_.ignored && ctx_.clock.tick < battle_.ignored_until; }

  /// The survivors of a wide line may stand far from its anchor, so a charge aims at the nearest soldier.
  Vec3 charge_target(const Squad& enemy) const {
    return ctx_.bodies.floor_point(nearest_to(ctx_.registry, ctx_.bodies, enemy, centre(squad_)));
  }

  bool should_charge(const Squad& enemy) const {
    if (battle_.stance != Stance::charge) return gap_to(enemy) <= tactics_.charge_range;
    const float allowance = enemy.id == battle_.enemy ? anchor_offset(squad_) + anchor_offset(enemy) : 0;
    return battle_.fighting > 0 || gap_to(enemy) <= kChargeHysteresis * tactics_.charge_range + allowance;
  }

  /// m from the squad's anchor to the middle of its front rank.
  static float anchor_offset(const Squad& squad) {
    return std::abs(centre_offset_of(squad.layout, squad.soldiers.size()));
  }

  /// Of two that are equally near, the earlier.
  const Squad* nearest_enemy(std::span<const Squad> squads, EnemyIndex& enemies) const {
    const Squad* nearest = nullptr;
    float min_gap = std::numeric_limits<float>::max();
    const auto consider = [&](std::uint32_t row) {
      const Squad& other = squads[row];
      const float gap = gap_to(other) * (other.id == battle_.enemy ? kEnemyHysteresis : 1) +
                        (is_ignored(other.id) ? kWorldExtent : 0);
      if (nearest == nullptr || gap < min_gap || (gap == min_gap && &other < nearest)) {
        nearest = &other;
        min_gap = gap;
      }
      return min_gap;
    };
    // The present enemy counts as nearer than it is, so the search could pass it by.
    if (const Squad* present = ctx_.registry.find(squads, battle_.enemy);
        present != nullptr && are_at_war(squad_, *present))
      consider(ctx_.registry.row(present->id));
    enemies.search_near(squads, squad_, min_gap, consider);
    return nearest;
  }

  bool should_retreat() const {
    const auto alive = static_cast<float>(squad_.soldiers.size());
    return alive / (alive + static_cast<float>(battle_.fallen)) < tactics_.retreat_below;
  }

  bool may_order(Stance stance) const {
    return stance != battle_.stance || ctx_.clock.tick >= battle_.next_order_tick;
  }

  Decision attack(const Squad& enemy, Stance stance) const {
    Decision decision = {stance, enemy.id};
    if (is_ignored(enemy.id) || !may_order(stance) ||
        (move_ != nullptr && stance == battle_.stance && battle_.fighting > 0))
      return decision;
    const BlockShape block = block_shape_of(squad_.layout, squad_.soldiers.size());
    Vec3 to = stance == Stance::charge ? charge_target(enemy) : enemy.battle.commander;
    const Vec2 facing = facing_to(
        enemy, block, distance_xz(battle_.commander + right_of(squad_.bearing) * block.centre_offset, to));
    if (stance == Stance::charge) to = to + right_of(facing) * -block.centre_offset;
    const float gap = distance_xz(battle_.commander, to);
    const bool is_aimed = move_ != nullptr && stance == battle_.stance &&
                          distance_xz(move_->destination, to) < kNearEnough + kRetargetShare * gap;
    if (is_aimed || distance_3d(battle_.commander, to) < kNearEnough) return decision;
    const float pace = stance == Stance::advance ? tactics_.march_pace : 1;
    decision.order = {.to = to,
                      .facing = with_y(facing),
                      .snap = kSnap,
                      .speed = pace * slowest_speed_of(ctx_.registry, ctx_.bodies, squad_)};
    return decision;
  }

  /// Faces the enemy's centre, as far as the block can wheel before it arrives.
  Vec2 facing_to(const Squad& enemy, const BlockShape& block, float gap) const {
    const Vec2 wanted = direction(offset_xz(centre(squad_), centre(enemy)), squad_.bearing);
    const float reach = std::max(block.reach, kTiny);
    const Vec2 from = dot(wanted, squad_.bearing) < 0 ? -squad_.bearing : squad_.bearing;
    return turn_towards(from, wanted, rotation(std::min(kWheelRate * gap / (2 * reach), kPi / 2)));
  }

  Decision retreat(const Squad* enemy) const {
    Decision decision = {Stance::retreat, enemy != nullptr ? enemy->id : Id{}};
    const bool begins = battle_.stance != Stance::retreat;
    if (!begins && (move_ != nullptr || !may_order(Stance::retreat))) return decision;
    if (tactics_.has_rally && !is_ignored(squad_.id)) {
      if (distance_xz(battle_.commander, tactics_.rally) > kMinRetreat)
        decision.order = {.to = tactics_.rally, .snap = kSnap};
    } else if (enemy != nullptr && (begins || gap_to(*enemy) < 2 * tactics_.charge_range)) {
      decision.order = retreat_from(*enemy);
    }
    return decision;
  }

  /// The straight walk that ends furthest from the enemy. A squad that has no such walk stands and fights.
  std::optional<MoveDef> retreat_from(const Squad& enemy) const {
    const Row row = widest_of(ctx_.registry, ctx_.bodies, squad_);
    const Surface& surface = ctx_.bodies.surface(row);
    const Vec3 here = centre(squad_);
    const Place place = surface.locate(here, 1);
    const Vec3 from = place.found == Answer::yes ? place.at : path_start(ctx_.bodies, ctx_.agents, row);
    const Vec3 threat = centre(enemy);
    const Vec2 away = direction(offset_xz(threat, here), -squad_.bearing);
    std::optional<MoveDef> best;
    float furthest = distance_xz(threat, from) + kMinRetreat;
    for (int i = 0; i <= 2 * kRetreatDirections; ++i) {
      const Vec2 heading = turned(away, rotation(kRetreatAngleStep * static_cast<float>(fan_offset(i))));
      const Trace walk = surface.trace(from, from + heading * tactics_.retreat_distance);
      const float free = tactics_.retreat_distance * walk.fraction - (walk.fraction < 1 ? kNearEnough : 0);
      const Vec3 to = with_y(flat(from) + heading * free, walk.height);
      if (free <= 0 || distance_xz(to, battle_.commander) < kMinRetreat ||
          distance_xz(threat, to) <= furthest)
        continue;
      furthest = distance_xz(threat, to) + kNearEnough;
      best = {.to = to, .facing = with_y(heading), .snap = kSnap};
    }
    return best;
  }

  AgentView ctx_;
  const Squad& squad_;
  const TacticsParams& tactics_;
  const BattleState& battle_;
  const Move* move_;
};

}  // namespace

Decision decide(const AgentView& ctx, std::span<const Squad> squads, EnemyIndex& enemies,
                const Squad& squad) {
  if (squad.soldiers.empty()) return {squad.battle.stance};
  return squad.tactics.brain ? Brain(ctx, squad).think(squads, enemies) : Decision{};
}

Purpose purpose_of(Stance stance) {
  if (stance == Stance::advance) return Purpose::advance;
  return stance == Stance::charge ? Purpose::charge : Purpose::retreat;
}

}  // namespace maniple
