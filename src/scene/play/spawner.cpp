#include "scene/play/spawner.hpp"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include <algorithm>
#include "base/space.hpp"
#include "scene/diagnostics.hpp"
#include "scene/messages.hpp"
#include "scene/play/space_conversion.hpp"
#include "scene/profile_keys.hpp"
#include "scene/teams.hpp"

namespace maniple::scene {
namespace {

// A bake that failed would be tried again, and fail again, for each later spawn.
bool has_fatal_failure(const std::vector<Spawner::Failure>& failures) {
  return !failures.empty() && failures.back().error.code != ErrorCode::off_level;
}

/// Whether a save gave a newly spawned unit its home. Otherwise the home is where the unit stands.
bool has_saved_home(const World& world, const Space& space, Id unit) {
  constexpr float kRounding = 0.01F;  // m
  const Vec3 home = from_host(space, world.unit(unit)->home);
  const Vec3 at = feet_position(space, *world.body(unit));
  return std::abs(home.x - at.x) > kRounding || std::abs(home.z - at.z) > kRounding;
}

}  // namespace

Spawner::Spawner(const Scene& scene, StageDef def, std::vector<Mesh> meshes)
    : scene_(&scene),
      def_(std::move(def)),
      meshes_(std::move(meshes)),
      tags_(scene.pieces),
      teams_(scene.teams()) {
  for (const PieceKind kind : kPieceKinds) {
    for (std::size_t index = 0; index < scene.pieces.size(); ++index) {
      const Piece& piece = scene.pieces[index];
      if (piece.kind == kind) spawns_.emplace(scene.tick_at(piece.time), Spawn{false, index});
    }
  }
  for (std::size_t index = 0; index < scene.actors.size(); ++index)
    spawns_.emplace(scene.tick_at(scene.actors[index].time), Spawn{true, index});
}

void Spawner::schedule(std::size_t actor) {
  spawns_.emplace(scene_->tick_at(scene_->actors[actor].time), Spawn{true, actor});
  if (!scene_->actors[actor].team.empty()) teams_ = scene_->teams();
}

int Spawner::team_of(const Actor& actor) const {
  // A squad that is added live may change the teams' numbers, and `teams_` is refreshed only after it has
  // spawned.
  if (!actor.team.empty() && &actor == &scene_->actors.back())
    return team_number(scene_->teams(), actor.team);
  return team_number(teams_, actor.team);
}

Result<Id> Spawner::add_piece(std::size_t index, World& world) const {
  const Piece& piece = scene_->pieces[index];
  const Space& space = def_.space;
  const auto tagged = [&](auto def) {
    def.tags = tags_.of(piece.tags);
    return def;
  };
  const auto placed = [&](auto def) {
    def.volume = to_host_space(space, def.volume);
    return tagged(def);
  };
  SpotDef spot = tagged(piece.spot);
  spot.at = to_host(space, spot.at);
  spot.facing = direction_to_host(space, spot.facing);
  spot.identity = piece.kind == PieceKind::marker ? piece.name : "";
  switch (piece.kind) {
    case PieceKind::geometry: return world.add_geometry(to_host(space, meshes_[index]));
    case PieceKind::door:
    case PieceKind::obstacle: return world.add_obstacle(placed(piece.obstacle));
    case PieceKind::area: return world.add_area(placed(piece.area));
    case PieceKind::zone: return world.add_zone({.volume = to_host_space(space, piece.zone.volume)});
    case PieceKind::charger: return world.add_charger(spot);
    case PieceKind::marker: return world.add_marker(spot);
    case PieceKind::group: return world.add_group();
    case PieceKind::link: break;
  }
  LinkDef link = tagged(piece.link);
  link.from = to_host(space, link.from);
  link.to = to_host(space, link.to);
  return world.add_link(link);
}

Result<Id> Spawner::add_actor(const Actor& actor, World& world) const {
  SquadDef def = actor.def;
  for (const FilterKey& entry : kFilterKeys) def.profile.*entry.bits = tags_.of(actor.filter.*entry.words);
  def.mover = def_.mover ? def_.mover(actor) : Mover::simulated;
  def.facing = direction_to_host(def_.space, def.facing);
  if (actor.kind == ActorKind::squad) {
    def.at = to_host(def_.space, def.at);
    if (def.tactics.rally) def.tactics.rally = to_host(def_.space, *def.tactics.rally);
    def.tactics.team = team_of(actor);
    return world.add_squad(def);
  }
  const Vec3 at = pivot_position(def_.space, def.at, def.profile.height);
  if (actor.kind == ActorKind::player)
    return world.add_player({.at = at, .facing = def.facing, .profile = def.profile, .mover = def.mover});
  return world.add_unit(
      {.at = at, .facing = def.facing, .profile = def.profile, .mover = def.mover, .identity = actor.name});
}

Status Spawner::add(const Actor& actor, World& world, Names& names) const {
  const Result<Id> id = add_actor(actor, world);
  if (!id) {
    return Error{id.error().code, fmt::format("{} {} cannot start at {}: {}", spell(actor.kind),
                                              quote(actor.name), spell(actor.def.at), id.error().message)};
  }
  if (actor.kind == ActorKind::squad) {
    names.add_squad(actor.name, *id, world.squad(*id)->soldiers);
  } else {
    names.add_body(actor.name, *id);
  }
  // A zone or a group that is gone already counts as removed just after the actor spawned.
  if (const Id zone = names.id_of(actor.zone)) world.set_zone(*id, zone);
  if (const Id group = names.id_of(actor.group)) world.set_group(*id, group);
  if (actor.home && !has_saved_home(world, def_.space, *id))
    world.set_home(*id, to_host(def_.space, *actor.home));
  if (!actor.patrol.points.empty()) world.set_patrol(*id, to_host_space(def_.space, actor.patrol));
  return Done{};
}

std::optional<Spawner::Failure> Spawner::try_spawn(Spawn spawn, World& world, Names& names) const {
  if (spawn.is_actor) {
    const Actor& actor = scene_->actors[spawn.index];
    const Status added = add(actor, world, names);
    if (added) return std::nullopt;
    const bool is_misplaced = added.error().code == ErrorCode::off_level;
    return Failure{actor.name, is_misplaced ? actor.lines.of("at") : actor.lines.table, added.error()};
  }
  const Piece& piece = scene_->pieces[spawn.index];
  const Result<Id> id = add_piece(spawn.index, world);
  if (!id) {
    const std::string why =
        fmt::format("{} {} cannot be added: {}", spell(piece.kind), quote(piece.name), id.error().message);
    return Failure{piece.name, piece.lines.table, {id.error().code, why}};
  }
  names.add_piece(piece.name, *id);
  return std::nullopt;
}

std::vector<Spawner::Failure> Spawner::spawn_due(std::uint64_t tick, World& world, Names& names) const {
  std::vector<Failure> failures;
  const auto [first, end] = spawns_.equal_range(tick);
  for (auto due = first; due != end; ++due) {
    if (std::optional<Failure> failure = try_spawn(due->second, world, names))
      failures.push_back(*std::move(failure));
    if (tick == 0 && has_fatal_failure(failures)) break;
  }
  return failures;
}

// A late actor may stand on added geometry, so geometry is added and removed here as it will be in the run.
// Other scenery is left out: whether a door is shut by then depends on what happens in the run.
void Spawner::try_later_spawns(World& world, std::vector<Failure>& failures) const {
  std::multimap<std::uint64_t, std::string_view> removals;
  for (const Order& order : scene_->orders) {
    if (order.verb == "remove") removals.emplace(scene_->tick_at(order.time), order.who);
  }
  Names geometry;
  Names actors;
  for (const auto& [tick, spawn] : spawns_) {
    if (has_fatal_failure(failures)) return;
    while (!removals.empty() && removals.begin()->first < tick) {
      if (const Id id = geometry.id_of(removals.begin()->second)) world.remove(id);
      removals.erase(removals.begin());
    }
    if (spawn.is_actor ? tick == 0 : scene_->pieces[spawn.index].kind != PieceKind::geometry) continue;
    if (std::optional<Failure> failure = try_spawn(spawn, world, spawn.is_actor ? actors : geometry))
      failures.push_back(*std::move(failure));
  }
}

std::optional<ErrorCode> Spawner::open(World& world, Names& names, World& scratch,
                                       Diagnostics& diagnostics) const {
  for (const SceneCue& cue : scene_->cues) {
    if (Status set = world.set_cue(cue.event, cue.def); !set) {
      diagnostics.add(cue.lines.table, set.error().message);
      return set.error().code;
    }
  }
  std::vector<Failure> failures = spawn_due(0, world, names);
  if (spawns_.upper_bound(0) != spawns_.end()) try_later_spawns(scratch, failures);
  if (failures.empty()) return std::nullopt;
  for (const Failure& failure : failures) diagnostics.add(failure.line, failure.error.message, failure.name);
  return failures.back().error.code;
}

}  // namespace maniple::scene
