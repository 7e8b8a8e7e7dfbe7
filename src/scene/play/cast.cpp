#include "scene/play/cast.hpp"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include <algorithm>
#include "base/space.hpp"
#include "scene/mistakes.hpp"
#include "scene/play/host.hpp"
#include "scene/profile_keys.hpp"
#include "scene/tactics_keys.hpp"
#include "scene/wording.hpp"

namespace maniple::scene {
namespace {

// A bake that failed would be tried again, and fail again, for each one that follows.
bool is_hopeless(const std::vector<Cast::Absence>& absences) {
  return !absences.empty() && absences.back().error.code != ErrorCode::off_level;
}

/// For a unit that has just entered, whose home is otherwise where it stands.
bool has_saved_home(const World& world, const Space& space, Id unit) {
  constexpr float kRounding = 0.01F;  // m
  const Vec3 home = from_host(space, world.unit(unit)->home);
  const Vec3 at = feet_of(space, *world.body(unit));
  return std::abs(home.x - at.x) > kRounding || std::abs(home.z - at.z) > kRounding;
}

}  // namespace

Cast::Cast(const Scene& scene, StageDef def, std::vector<Mesh> meshes)
    : scene_(&scene),
      def_(std::move(def)),
      meshes_(std::move(meshes)),
      tags_(scene.pieces),
      teams_(scene.teams()) {
  for (const PieceKind kind : kPieceKinds) {
    for (std::size_t index = 0; index < scene.pieces.size(); ++index) {
      const Piece& piece = scene.pieces[index];
      if (piece.kind == kind) entrances_.emplace(scene.tick_at(piece.time), Entrance{false, index});
    }
  }
  for (std::size_t index = 0; index < scene.actors.size(); ++index)
    entrances_.emplace(scene.tick_at(scene.actors[index].time), Entrance{true, index});
}

void Cast::book(std::size_t actor) {
  entrances_.emplace(scene_->tick_at(scene_->actors[actor].time), Entrance{true, actor});
  if (!scene_->actors[actor].team.empty()) teams_ = scene_->teams();
}

int Cast::team_of(const Actor& actor) const {
  // A squad that is added live may bring its team forward, and is booked only once it has entered.
  if (actor.team.empty() || &actor == &scene_->actors.back()) return team_number(*scene_, actor.team);
  return static_cast<int>(std::ranges::find(teams_, actor.team) - teams_.begin()) + 1;
}

Result<Id> Cast::add_piece(std::size_t index, World& world) const {
  const Piece& piece = scene_->pieces[index];
  const Space& space = def_.space;
  const auto tagged = [&](auto def) {
    def.tags = tags_.of(piece.tags);
    return def;
  };
  const auto placed = [&](auto def) {
    def.volume = in_host(space, def.volume);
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
    case PieceKind::zone: return world.add_zone({.volume = in_host(space, piece.zone.volume)});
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

Result<Id> Cast::add_actor(const Actor& actor, World& world) const {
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
  const Vec3 at = pivot_over(def_.space, def.at, def.profile.height);
  if (actor.kind == ActorKind::player)
    return world.add_player({.at = at, .facing = def.facing, .profile = def.profile, .mover = def.mover});
  return world.add_unit(
      {.at = at, .facing = def.facing, .profile = def.profile, .mover = def.mover, .identity = actor.name});
}

Status Cast::add(const Actor& actor, World& world, Names& names) const {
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
  // If its zone or its group has been removed already, it is as if that had happened just after it entered.
  if (const Id zone = names.id_of(actor.zone)) world.set_zone(*id, zone);
  if (const Id group = names.id_of(actor.group)) world.set_group(*id, group);
  if (actor.home && !has_saved_home(world, def_.space, *id))
    world.set_home(*id, to_host(def_.space, *actor.home));
  return Done{};
}

std::optional<Cast::Absence> Cast::enter(Entrance entrance, World& world, Names& names) const {
  if (entrance.is_actor) {
    const Actor& actor = scene_->actors[entrance.index];
    const Status added = add(actor, world, names);
    if (added) return std::nullopt;
    const bool is_misplaced = added.error().code == ErrorCode::off_level;
    return Absence{actor.name, is_misplaced ? actor.lines.of("at") : actor.lines.table, added.error()};
  }
  const Piece& piece = scene_->pieces[entrance.index];
  const Result<Id> id = add_piece(entrance.index, world);
  if (!id) {
    const std::string why =
        fmt::format("{} {} cannot be added: {}", spell(piece.kind), quote(piece.name), id.error().message);
    return Absence{piece.name, piece.lines.table, {id.error().code, why}};
  }
  names.add_piece(piece.name, *id);
  return std::nullopt;
}

std::vector<Cast::Absence> Cast::admit(std::uint64_t tick, World& world, Names& names) const {
  std::vector<Absence> absences;
  const auto [first, end] = entrances_.equal_range(tick);
  for (auto due = first; due != end; ++due) {
    if (std::optional<Absence> absence = enter(due->second, world, names))
      absences.push_back(*std::move(absence));
    if (tick == 0 && is_hopeless(absences)) break;
  }
  return absences;
}

// A late actor may stand on added geometry, so that comes and goes here as it will in the play. Other scenery
// is left out: whether a door is shut on a place is a matter of the story.
void Cast::rehearse(World& world, std::vector<Absence>& absences) const {
  std::multimap<std::uint64_t, std::string_view> removals;
  for (const Order& order : scene_->orders) {
    if (order.verb == "remove") removals.emplace(scene_->tick_at(order.time), order.who);
  }
  Names geometry;
  Names understudies;
  for (const auto& [tick, entrance] : entrances_) {
    if (is_hopeless(absences)) return;
    while (!removals.empty() && removals.begin()->first < tick) {
      if (const Id id = geometry.id_of(removals.begin()->second)) world.remove(id);
      removals.erase(removals.begin());
    }
    if (entrance.is_actor ? tick == 0 : scene_->pieces[entrance.index].kind != PieceKind::geometry) continue;
    if (std::optional<Absence> absence = enter(entrance, world, entrance.is_actor ? understudies : geometry))
      absences.push_back(*std::move(absence));
  }
}

std::optional<ErrorCode> Cast::open(World& world, Names& names, World& rehearsal, Mistakes& mistakes) const {
  for (const SceneCue& cue : scene_->cues) {
    if (Status set = world.set_cue(cue.event, cue.def); !set) {
      mistakes.add(cue.lines.table, set.error().message);
      return set.error().code;
    }
  }
  std::vector<Absence> absences = admit(0, world, names);
  if (entrances_.upper_bound(0) != entrances_.end()) rehearse(rehearsal, absences);
  if (absences.empty()) return std::nullopt;
  for (const Absence& absence : absences) mistakes.add(absence.line, absence.error.message);
  return absences.back().error.code;
}

}  // namespace maniple::scene
