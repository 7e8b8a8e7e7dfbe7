// The calls that change a world's level. Every later query sees a change, and bodies react in the next step.
#include <algorithm>
#include <type_traits>
#include <utility>

#include "base/space.hpp"
#include "terrain/unloaded_regions.hpp"
#include "world/api/checks.hpp"
#include "world/api/parts.hpp"
#include "world/doors_and_links.hpp"
#include "world/persistence/hash.hpp"

namespace maniple {
namespace {

using maniple::record_change;

void record_change(State& state, const Area& area) { state.terrain_changes.push_back(bounds_of(area.prism)); }

void record_change(State& state, const Addition& addition) {
  state.terrain_changes.push_back(addition.bounds);
}

/// Whether a host's own terrain can have the piece, as something that its paths lead through.
bool suits_any_terrain(const Obstacle& obstacle) { return obstacle.operable; }
bool suits_any_terrain(const Link& link) { return link.by_game; }
bool suits_any_terrain(const auto& /*piece*/) { return false; }

/// Only geometry needs a bake, which may fail. Other changes are carved together, when a surface is next
/// used.
template <class Piece>
Status apply_change(const State& state, TerrainAdapter& terrain, const Piece& piece) {
  if constexpr (std::is_same_v<Piece, Addition>) return terrain.apply(state.scenery);
  if (terrain.level() == nullptr && !suits_any_terrain(piece)) return terrain.check_editable();
  terrain.apply_later(state.scenery);
  return Done{};
}

template <class Piece>
Result<Id> add_piece(State& state, TerrainAdapter& terrain, Kind kind, std::vector<Piece>& list,
                     Piece piece) {
  Pool<Entity>& entities = state.registry.entities;
  piece.id = entities.next_id();
  list.push_back(std::move(piece));
  if (const Status applied = apply_change(state, terrain, list.back()); !applied) {
    list.pop_back();
    return applied.error();
  }
  record_change(state, list.back());
  return entities.add({.kind = kind, .row = static_cast<std::uint32_t>(list.size() - 1)});
}

template <class Piece>
Status remove_piece(State& state, TerrainAdapter& terrain, std::vector<Piece>& list, Id id) {
  Pool<Entity>& entities = state.registry.entities;
  const std::uint32_t row = entities[id].row;
  std::swap(list[row], list.back());
  Piece piece = std::move(list.back());
  list.pop_back();
  if (Status applied = apply_change(state, terrain, piece); !applied) {
    list.push_back(std::move(piece));
    std::swap(list[row], list.back());
    return applied;
  }
  record_change(state, piece);
  if (row < list.size()) entities[list[row].id].row = row;
  entities.remove(id);
  return Done{};
}

}  // namespace

Status World::Parts::remove_scenery(Id id, Kind kind) {
  Scenery& scenery = state.scenery;
  end_requests_about(state, id);
  if (kind == Kind::obstacle) return remove_piece(state, terrain, scenery.obstacles, id);
  if (kind == Kind::area) return remove_piece(state, terrain, scenery.areas, id);
  if (kind == Kind::link) return remove_piece(state, terrain, scenery.links, id);
  return remove_piece(state, terrain, scenery.additions, id);
}

Status World::Parts::stream(const Region& region, bool in) {
  if (Status valid = all_of({def_status, check(region)}); !valid) return valid;
  const Region rounded = rounded_outward(from_host(space(), region));
  std::vector<Region>& missing = state.scenery.missing;
  std::vector<Region> other = in ? with_loaded(missing, rounded) : with_missing(missing, rounded);
  if (other == missing) return Done{};
  std::swap(missing, other);
  Status applied = terrain.apply(state.scenery);
  if (applied) {
    state.terrain_changes.push_back(rounded);
  } else {
    std::swap(missing, other);
  }
  return applied;
}

Result<Id> World::add_obstacle(const ObstacleDef& def) {
  ObstacleDef own = def;
  own.volume = from_host(parts_->space(), def.volume);
  if (const Status valid = all_of({parts_->def_status, check(own)}); !valid) return valid.error();
  State& state = parts_->state;
  const Obstacle obstacle{{},       prism_of(own.volume), def.blocks, def.open,
                          def.tags, def.operable,         false,      def.open_time};
  return parts_->attach_user_data(
      add_piece(state, parts_->terrain, Kind::obstacle, state.scenery.obstacles, obstacle), def.user_data);
}

Status World::set_open(Id obstacle, bool open) {
  if (Status valid = parts_->expect(obstacle, Kind::obstacle); !valid) return valid;
  State& state = parts_->state;
  set_flag(state, parts_->terrain, state.scenery.obstacles[state.registry.row(obstacle)], &Obstacle::open,
           open);
  return Done{};
}

Result<bool> World::is_open(Id obstacle) const {
  if (const Status valid = parts_->expect(obstacle, Kind::obstacle); !valid) return valid.error();
  const State& state = parts_->state;
  return state.scenery.obstacles[state.registry.entities[obstacle].row].open;
}

Status World::set_locked(Id door_or_link, bool locked) {
  if (const Result<bool> valid = is_locked(door_or_link); !valid) return valid.error();
  State& state = parts_->state;
  if (Link* link = state.registry.find(state.scenery.links, door_or_link)) {
    set_flag(state, parts_->terrain, *link, &Link::locked, locked);
  } else {
    set_flag(state, parts_->terrain, state.scenery.obstacles[state.registry.row(door_or_link)],
             &Obstacle::locked, locked);
  }
  return Done{};
}

Result<bool> World::is_locked(Id door_or_link) const {
  if (const Result<Kind> kind = parts_->kind_of(door_or_link); !kind) return kind.error();
  const State& state = parts_->state;
  if (const Link* link = state.registry.find(state.scenery.links, door_or_link)) return link->locked;
  const Obstacle* door = state.registry.find(state.scenery.obstacles, door_or_link);
  if (door != nullptr && door->operable) return door->locked;
  return Error{ErrorCode::invalid_argument,
               "only a link or an operable door has a lock; name one of those, or add the door as operable"};
}

Result<Id> World::add_area(const AreaDef& def) {
  AreaDef own = def;
  own.volume = from_host(parts_->space(), def.volume);
  if (const Status valid = all_of({parts_->def_status, check(own)}); !valid) return valid.error();
  State& state = parts_->state;
  const Area area{{}, prism_of(own.volume), def.cost, def.tags};
  return parts_->attach_user_data(add_piece(state, parts_->terrain, Kind::area, state.scenery.areas, area),
                                  def.user_data);
}

Result<Id> World::add_link(const LinkDef& def) {
  LinkDef own = def;
  own.from = from_host(parts_->space(), def.from);
  own.to = from_host(parts_->space(), def.to);
  if (const Status valid = all_of({parts_->def_status, check(own)}); !valid) return valid.error();
  State& state = parts_->state;
  const Link link{{},       own.from, own.to,      def.two_way,  def.speed,  def.cost,
                  def.tags, false,    def.by_game, def.capacity, def.timeout};
  return parts_->attach_user_data(add_piece(state, parts_->terrain, Kind::link, state.scenery.links, link),
                                  def.user_data);
}

Result<Id> World::add_geometry(Mesh mesh) {
  mesh = from_host(parts_->space(), std::move(mesh));
  if (const Status valid = all_of({parts_->def_status, check(mesh)}); !valid) return valid.error();
  if (mesh.triangles.empty())
    return Error{ErrorCode::invalid_argument, "the mesh has no triangles; give it at least one"};
  std::vector<Vec3> corners;
  for (const auto& triangle : mesh.triangles) {
    for (const std::uint32_t vertex : triangle) corners.push_back(mesh.vertices[vertex]);
  }
  Addition addition{.bounds = bounds_of(corners), .digest = hash_of(mesh)};
  addition.mesh = std::move(mesh);
  State& state = parts_->state;
  return parts_->attach_user_data(
      add_piece(state, parts_->terrain, Kind::geometry, state.scenery.additions, std::move(addition)), 0);
}

Status World::unload(const Region& region) { return parts_->stream(region, false); }

Status World::load(const Region& region) { return parts_->stream(region, true); }

Status World::terrain_changed(const Region& region) {
  if (Status valid = all_of({parts_->def_status, check(region)}); !valid) return valid;
  parts_->state.terrain_changes.push_back(rounded_outward(from_host(parts_->space(), region)));
  return Done{};
}

Result<Answer> World::sight(Vec3 from, Vec3 to) const {
  from = from_host(parts_->space(), from);
  to = from_host(parts_->space(), to);
  if (!parts_->def_status) return parts_->def_status.error();
  if (const Status valid = check_point("from", from); !valid) return valid.error();
  if (const Status valid = check_point("to", to); !valid) return valid.error();
  return parts_->terrain.sight(parts_->state.scenery, from, to);
}

}  // namespace maniple
