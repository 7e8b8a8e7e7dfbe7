// The calls that set squads to fight, and that order many at once.
#include <algorithm>
#include <limits>

#include "base/angle.hpp"
#include "base/space.hpp"
#include "squads/combat.hpp"
#include "units/ai/suspicion.hpp"
#include "world/api/checks.hpp"
#include "world/api/parts.hpp"
#include "world/orders.hpp"
#include "world/step/battle.hpp"

namespace maniple {
namespace {

constexpr float kArmySnap = 10;         // m by which a squad's destination may shift to where there is room
constexpr float kMinSpeedShare = 0.3F;  // of the slowest squad's speed, for a squad with a short way
constexpr float kMaxDamage = 1e9F;

struct Arrangement {
  Vec3 front;  ///< The middle of the front line.
  Vec2 forward;
};

Arrangement arrangement_of(std::span<const Vec3> commanders, Vec2 forward) {
  float foremost = 0;
  float left = 0;
  float right = 0;
  for (const Vec3 commander : commanders) {
    const Vec2 offset = offset_xz(commanders.front(), commander);
    foremost = std::max(foremost, dot(forward, offset));
    left = std::min(left, cross(forward, offset));
    right = std::max(right, cross(forward, offset));
  }
  return {commanders.front() + turned(forward, {foremost, (left + right) / 2}), forward};
}

/// Splits one order into a move for each squad, in Maniple's own space. The squads keep their arrangement.
std::vector<MoveDef> split_move(const State& state, std::span<const Id> squads, const MoveDef& whole) {
  std::vector<Vec3> commanders;
  Vec2 bearings;
  for (const Id id : squads) {
    commanders.push_back(commander_of(state.registry, state.bodies, *state.find_squad(id)));
    bearings += state.find_squad(id)->bearing;
  }
  Arrangement now =
      arrangement_of(commanders, direction(bearings, state.find_squad(squads.front())->bearing));
  const Vec2 facing =
      direction(whole.facing ? flat(*whole.facing) : offset_xz(now.front, whole.to), now.forward);
  // In an about-face each squad turns where it is, and none crosses another.
  const float about = dot(facing, now.forward) < 0 ? -1 : 1;
  now = arrangement_of(commanders, now.forward * about);
  const auto carried = [&](Vec2 offset) {
    return turned(facing, {dot(now.forward, offset), cross(now.forward, offset)});
  };

  std::vector<MoveDef> defs(squads.size(), whole);
  float longest = kTiny;
  float slowest = std::numeric_limits<float>::max();
  for (std::size_t i = 0; i < squads.size(); ++i) {
    const Squad& squad = *state.find_squad(squads[i]);
    const Surface& surface = state.bodies.surface(widest_of(state.registry, state.bodies, squad));
    MoveDef& def = defs[i];
    def.to = whole.to + carried(offset_xz(now.front, commanders[i]));
    if (const Place ground = surface.locate(whole.to, kArmySnap); ground.found == Answer::yes)
      def.to.y = surface.trace(ground.at, def.to).height;
    def.facing = with_y(carried(squad.bearing * about));
    def.snap = std::max(whole.snap, kArmySnap);
    def.speed = std::min(slowest_speed_of(state.registry, state.bodies, squad),
                         whole.speed.value_or(std::numeric_limits<float>::max()));
    slowest = std::min(slowest, *def.speed);
    longest = std::max(longest, distance_xz(commanders[i], def.to) / *def.speed);
  }
  for (std::size_t i = 0; i < squads.size(); ++i) {
    const float own = defs[i].speed.value_or(0);
    defs[i].speed =
        std::clamp(distance_xz(commanders[i], defs[i].to) / longest, kMinSpeedShare * slowest, own);
  }
  return defs;
}

}  // namespace

Result<std::vector<Serial>> World::move_together(std::span<const Id> squads, const MoveDef& def) {
  const MoveDef whole = from_host(parts_->space(), def);
  if (const Status valid = check(whole); !valid) return valid.error();
  std::vector<std::uint32_t> indices;
  for (const Id id : squads) {
    const std::string place = "squads[" + std::to_string(indices.size()) + "]";
    if (const Status valid = named(place, parts_->expect(id, Kind::squad)); !valid) return valid.error();
    if (const Status accepted = named(place, parts_->accept_order(id, def.owner)); !accepted)
      return accepted.error();
    indices.push_back(id.index);
  }
  std::ranges::sort(indices);
  if (std::ranges::adjacent_find(indices) != indices.end())
    return Error{ErrorCode::invalid_argument, "squads names one squad twice; list each once"};
  std::vector<Serial> serials;
  if (squads.empty()) return serials;

  State& state = parts_->state;
  const std::vector<MoveDef> defs = split_move(state, squads, whole);
  for (const MoveDef& each : defs) {
    if (const Status valid = check_point("a squad's place round to", each.to); !valid) return valid.error();
  }
  for (std::size_t i = 0; i < squads.size(); ++i) {
    serials.push_back(order_move(state, squads[i], defs[i]));
    state.find_squad(squads[i])->waits_for = squads.back();
  }
  return serials;
}

Status World::set_tactics(Id squad, const Tactics& tactics) {
  const Tactics own = from_host(parts_->space(), tactics);
  if (Status valid = all_of({parts_->expect(squad, Kind::squad), check(own)}); !valid) return valid;
  apply_tactics(parts_->state, *parts_->state.find_squad(squad), tactics_params_of(own));
  return Done{};
}

Status World::damage(Id unit, float amount, Id by) {
  if (Status valid =
          all_of({parts_->expect(unit, Kind::unit), in_range("amount", amount, -kMaxDamage, kMaxDamage)});
      !valid)
    return valid;
  apply_damage(parts_->state, parts_->state.registry.row(unit), amount, by);
  if (amount > 0) note_hurt(parts_->state, parts_->state.registry.row(unit), by);
  return Done{};
}

}  // namespace maniple
