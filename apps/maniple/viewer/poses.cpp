#include "viewer/poses.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <unordered_map>

#include "io/json.hpp"

namespace maniple::cli {
namespace {

std::int32_t heading_of(Vec3 facing) {
  return static_cast<std::int32_t>(
      std::lrint(std::atan2(facing.z, facing.x) * 180 / std::numbers::pi_v<float>));
}

std::uint32_t player_flags(const BodyInfo& player) {
  constexpr float kTallest = 2047;  // cm
  std::uint32_t flags = (player.is_stunned ? kStunned : 0) | (player.controls.movement ? 0 : kNoMovement) |
                        (player.controls.look ? 0 : kNoLook);
  if (player.height != player.profile.height)
    flags |= static_cast<std::uint32_t>(std::clamp(std::round(100 * player.height), 1.0F, kTallest))
             << kHeightShift;
  return flags;
}

std::uint32_t unit_flags(const World& world, Id id, const Profile& profile) {
  auto flags = static_cast<std::uint32_t>(profile.role);
  if (profile.disposition == Disposition::hostile && profile.operation != Operation::friendly_roaming)
    flags |= kHostile;
  const Result<UnitInfo> unit = world.unit(id);
  if (unit->pastime == Pastime::docked) flags |= kDocked;
  flags |= static_cast<std::uint32_t>(unit->hunt) << kHuntShift;
  // Rounded down, so that only a unit that has noticed shows 100%.
  if (unit->suspicion > 0)
    flags |= static_cast<std::uint32_t>(std::max(100 * unit->suspicion, 1.0F)) << kSuspicionShift;
  if (unit->pastime == Pastime::investigating) flags |= kInvestigating;
  if (profile.opens_doors && world.explain(id)->activity == Activity::opening_door) flags |= kOpeningDoor;
  return flags;
}

std::int32_t status_flags(const World& world, Id id) {
  const Result<BodyInfo> body = world.body(id);
  return static_cast<std::int32_t>(body->is_player ? player_flags(*body)
                                                   : unit_flags(world, id, body->profile));
}

}  // namespace

Poses take_poses(const Stage& stage) {
  const World& world = stage.world();
  const std::span<const NamedId> bodies = stage.bodies();
  Poses poses{.bodies = Numbers(bodies.size() * kPoseSize)};
  // By `Id::index`. Of two bodies that have had one index, only the later can still exist.
  std::vector<std::size_t> starts;
  for (std::size_t body = 0; body < bodies.size(); ++body) {
    const std::size_t index = bodies[body].id.index;
    if (index >= starts.size()) starts.resize(index + 1);
    starts[index] = body * kPoseSize;
    poses.bodies[starts[index] + kGroupInPose] = kAbsent;
  }

  const std::span<const Id> ids = world.ids();
  const std::span<const Vec3> positions = world.positions();
  const std::span<const Vec3> facings = world.facings();
  for (std::size_t row = 0; row < ids.size(); ++row) {
    const Vec3 at = positions[row];
    std::size_t next = starts[ids[row].index];
    for (const std::int32_t number :
         {millimetres(at.x), millimetres(at.y), millimetres(at.z), heading_of(facings[row]), kFree})
      poses.bodies[next++] = number;
  }

  std::int32_t group = 0;
  for (const Actor& actor : stage.scene().actors) {
    if (actor.kind != ActorKind::squad) continue;
    Result<SquadInfo> squad = world.squad(stage.id_of(actor.name));
    if (!squad) squad = SquadInfo{};
    for (const Id soldier : squad->soldiers) poses.bodies[starts[soldier.index] + kGroupInPose] = group;
    for (const int number : {static_cast<int>(squad->formation), squad->per_row, millimetres(squad->spacing),
                             squad->tactics.team, static_cast<int>(squad->stance), squad->fallen})
      poses.squads.push_back(number);
    append_point(poses.squads, squad->commander);
    ++group;
  }
  for (const Id id : ids) {
    const std::size_t start = starts[id.index];
    if (poses.bodies[start + kGroupInPose] == kFree)
      poses.bodies[start + kFlagsInPose] = status_flags(world, id);
  }
  return poses;
}

std::uint64_t end_of_grace(const Stage& stage) {
  const float left = stage.world().grace();
  return left > 0 ? stage.world().tick() + stage.scene().tick_at(left) : 0;
}

Json roster_json(const Stage& stage) {
  // The world no longer knows the dead, who are still drawn.
  std::unordered_map<std::string_view, const Actor*> actors;
  for (const Actor& actor : stage.scene().actors) actors.emplace(actor.name, &actor);
  Json bodies = Json::array();
  for (const NamedId& named : stage.bodies()) {
    const std::string_view name = named.name;
    const Actor& actor = *actors.at(actors.contains(name) ? name : name.substr(0, name.rfind('.')));
    const Profile& profile = actor.def.profile;
    bodies.push_back({{"name", name},
                      {"radius", shortest(profile.radius)},
                      {"height", shortest(profile.height)},
                      {"windUp", shortest(std::min(profile.wind_up, profile.attack_interval))},
                      {"isPlayer", actor.kind == ActorKind::player}});
  }
  Json squads = Json::array();
  for (const Actor& actor : stage.scene().actors) {
    if (actor.kind == ActorKind::squad) squads.push_back(actor.name);
  }
  return {{"bodies", std::move(bodies)}, {"squads", std::move(squads)}, {"teams", stage.scene().teams()}};
}

Json explanation_json(const Stage& stage, std::size_t body) {
  if (body >= stage.bodies().size()) return nullptr;
  const Result<Explanation> why = stage.world().explain(
      stage.bodies()[body].id, [&stage](Id id) { return std::string(stage.name_of(id)); });
  if (!why) return nullptr;
  return {{"body", body},
          {"owner", stage.name_of(why->owner)},
          {"serial", why->serial},
          {"state", name(why->activity)},
          {"waitsFor", stage.name_of(why->waits_for)},
          {"text", why->text}};
}

}  // namespace maniple::cli
