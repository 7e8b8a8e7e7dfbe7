#include "squads/brain.hpp"

#include "base/angle.hpp"
#include "squads/combat.hpp"
#include "squads/march/march_planner.hpp"
#include "units/moves/lifecycle.hpp"
#include "units/off_mesh/readiness.hpp"

namespace maniple {
namespace {

constexpr float kKeepsCharging = 1.5F;  // of the range at which it began
constexpr float kKeepsItsFoe = 0.85F;   // of the distance, that another must be nearer than
constexpr float kAsGoodAsThere = 1.5F;  // m
constexpr float kAimsAgain = 0.15F;     // of the distance, that its foe must have moved
constexpr float kSnap = 10;             // m
constexpr float kLeastFlight = 3;       // m
constexpr int kWaysOut = 3;             // to each side of straight back
constexpr float kBetweenWaysOut = radians(25);

class Brain {
 public:
  Brain(const AgentView& ctx, const Squad& squad)
      : ctx_(ctx),
        squad_(squad),
        doctrine_(squad.tactics),
        front_(squad.battle),
        move_(move_of(ctx.registry, ctx.moves, squad.id)) {}

  Decision think(std::span<const Squad> squads) const {
    if (move_ != nullptr && !is_brain_purpose(move_->purpose)) return {};
    const Squad* foe = nearest_foe(squads);
    if (is_broken() && (foe != nullptr || front_.stance == Stance::retreat)) return retreat(foe);
    if (foe == nullptr) return {};
    return attack(*foe, charges(*foe) ? Stance::charge : Stance::advance);
  }

 private:
  float gap_to(const Squad& other) const { return span_of(front_.commander, other.battle.commander); }

  bool shuns(Id id) const { return id == front_.ignored && ctx_.clock.tick < front_.ignored_until; }

  /// The survivors of a broad line may stand far from its anchor, so a charge is at them.
  Vec3 quarry_in(const Squad& foe) const {
    return ctx_.bodies.floor_point(
        nearest_to(ctx_.registry, ctx_.bodies, foe, centre_of(ctx_.registry, ctx_.bodies, squad_)));
  }

  bool charges(const Squad& foe) const {
    if (front_.stance != Stance::charge) return gap_to(foe) <= doctrine_.charge_range;
    const float allowance = foe.id == front_.enemy ? breadth_of(squad_) + breadth_of(foe) : 0;
    return front_.fighting > 0 || gap_to(foe) <= kKeepsCharging * doctrine_.charge_range + allowance;
  }

  /// m from its anchor to the middle of its front rank.
  static float breadth_of(const Squad& squad) {
    return std::abs(block_shape_of(squad.layout, squad.soldiers.size()).centre_offset);
  }

  const Squad* nearest_foe(std::span<const Squad> squads) const {
    const Squad* nearest = nullptr;
    float least = 0;
    for (const Squad& other : squads) {
      if (!are_at_war(squad_, other)) continue;
      const float gap = gap_to(other) * (other.id == front_.enemy ? kKeepsItsFoe : 1) +
                        (shuns(other.id) ? kWorldExtent : 0);
      if (nearest != nullptr && gap >= least) continue;
      nearest = &other;
      least = gap;
    }
    return nearest;
  }

  bool is_broken() const {
    const auto alive = static_cast<float>(squad_.soldiers.size());
    return alive / (alive + static_cast<float>(front_.fallen)) < doctrine_.retreat_below;
  }

  bool may_order(Stance stance) const {
    return stance != front_.stance || ctx_.clock.tick >= front_.next_order_tick;
  }

  Decision attack(const Squad& foe, Stance stance) const {
    Decision decision = {stance, foe.id};
    if (shuns(foe.id) || !may_order(stance) ||
        (move_ != nullptr && stance == front_.stance && front_.fighting > 0))
      return decision;
    const BlockShape block = block_shape_of(squad_.layout, squad_.soldiers.size());
    Vec3 to = stance == Stance::charge ? quarry_in(foe) : foe.battle.commander;
    const Vec2 facing = facing_to(
        foe, block, distance(front_.commander + right_of(squad_.bearing) * block.centre_offset, to));
    if (stance == Stance::charge) to = to + right_of(facing) * -block.centre_offset;
    const float gap = distance(front_.commander, to);
    const bool is_aimed = move_ != nullptr && stance == front_.stance &&
                          distance(move_->destination, to) < kAsGoodAsThere + kAimsAgain * gap;
    if (is_aimed || span_of(front_.commander, to) < kAsGoodAsThere) return decision;
    const float pace = stance == Stance::advance ? doctrine_.march_pace : 1;
    decision.order = {.to = to,
                      .facing = raised(facing),
                      .snap = kSnap,
                      .speed = pace * slowest_speed_of(ctx_.registry, ctx_.bodies, squad_)};
    return decision;
  }

  /// At the body of the enemy, as far as it can wheel before it gets there.
  Vec2 facing_to(const Squad& foe, const BlockShape& block, float gap) const {
    const Vec2 wanted = direction(
        between(centre_of(ctx_.registry, ctx_.bodies, squad_), centre_of(ctx_.registry, ctx_.bodies, foe)),
        squad_.bearing);
    const float reach = std::max(block.reach, kTiny);
    const Vec2 from = dot(wanted, squad_.bearing) < 0 ? -squad_.bearing : squad_.bearing;
    return turn_towards(from, wanted, rotation(std::min(kWheelRate * gap / (2 * reach), kPi / 2)));
  }

  Decision retreat(const Squad* foe) const {
    Decision decision = {Stance::retreat, foe != nullptr ? foe->id : Id{}};
    const bool begins = front_.stance != Stance::retreat;
    if (!begins && (move_ != nullptr || !may_order(Stance::retreat))) return decision;
    if (doctrine_.has_rally && !shuns(squad_.id)) {
      if (distance(front_.commander, doctrine_.rally) > kLeastFlight)
        decision.order = {.to = doctrine_.rally, .snap = kSnap};
    } else if (foe != nullptr && (begins || gap_to(*foe) < 2 * doctrine_.charge_range)) {
      decision.order = flight_from(*foe);
    }
    return decision;
  }

  /// The straight walk that ends furthest from the foe. A squad that has none stands and fights.
  std::optional<MoveDef> flight_from(const Squad& foe) const {
    const Row row = widest_of(ctx_.registry, ctx_.bodies, squad_);
    const Surface& surface = ctx_.bodies.surface(row);
    const Vec3 centre = centre_of(ctx_.registry, ctx_.bodies, squad_);
    const Place place = surface.locate(centre, 1);
    const Vec3 from = place.found == Answer::yes ? place.at : path_start(ctx_.bodies, ctx_.agents, row);
    const Vec3 enemy = centre_of(ctx_.registry, ctx_.bodies, foe);
    const Vec2 away = direction(between(enemy, centre), -squad_.bearing);
    std::optional<MoveDef> best;
    float furthest = distance(enemy, from) + kLeastFlight;
    for (int way = 0; way <= 2 * kWaysOut; ++way) {
      const int notch = (way + 1) / 2 * (way % 2 == 0 ? 1 : -1);
      const Vec2 heading = turned(away, rotation(kBetweenWaysOut * static_cast<float>(notch)));
      const Trace walk = surface.trace(from, from + heading * doctrine_.retreat_distance);
      const float free =
          doctrine_.retreat_distance * walk.fraction - (walk.fraction < 1 ? kAsGoodAsThere : 0);
      const Vec3 to = raised(flat(from) + heading * free, walk.height);
      if (free <= 0 || distance(to, front_.commander) < kLeastFlight || distance(enemy, to) <= furthest)
        continue;
      furthest = distance(enemy, to) + kAsGoodAsThere;
      best = {.to = to, .facing = raised(heading), .snap = kSnap};
    }
    return best;
  }

  AgentView ctx_;
  const Squad& squad_;
  const TacticsParams& doctrine_;
  const BattleState& front_;
  const Move* move_;
};

}  // namespace

Decision decide(const AgentView& ctx, std::span<const Squad> squads, const Squad& squad) {
  if (squad.soldiers.empty()) return {squad.battle.stance};
  return squad.tactics.brain ? Brain(ctx, squad).think(squads) : Decision{};
}

Purpose purpose_of(Stance stance) {
  if (stance == Stance::advance) return Purpose::advance;
  return stance == Stance::charge ? Purpose::charge : Purpose::retreat;
}

}  // namespace maniple
