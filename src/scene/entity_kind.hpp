// What a name in a scene can stand for.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "maniple/scene.hpp"

namespace maniple::scene {

/// The kinds of actor and then the kinds of piece, each in its own order, and what an order summons. A
/// soldier is a unit.
enum class EntityKind : std::uint8_t {
  unit,
  squad,
  player,
  geometry,
  door,
  obstacle,
  area,
  link,
  zone,
  charger,
  marker,
  group,
  formation
};

inline constexpr std::array kPieceKinds = {PieceKind::geometry, PieceKind::door,   PieceKind::obstacle,
                                           PieceKind::area,     PieceKind::link,   PieceKind::zone,
                                           PieceKind::charger,  PieceKind::marker, PieceKind::group};

constexpr EntityKind entity_kind_of(ActorKind kind) { return static_cast<EntityKind>(kind); }

constexpr EntityKind entity_kind_of(PieceKind kind) {
  return static_cast<EntityKind>(static_cast<int>(EntityKind::geometry) + static_cast<int>(kind));
}

inline std::vector<EntityKind> all_entity_kinds() {
  std::vector<EntityKind> entity_kinds = {EntityKind::unit, EntityKind::squad, EntityKind::player};
  for (const PieceKind kind : kPieceKinds) entity_kinds.push_back(entity_kind_of(kind));
  entity_kinds.push_back(EntityKind::formation);
  return entity_kinds;
}

constexpr bool is_among(EntityKind entity_kind, std::span<const EntityKind> entity_kinds) {
  return std::ranges::find(entity_kinds, entity_kind) != entity_kinds.end();
}

/// Whether profiles, or a wake, can filter it by its tags.
constexpr bool takes_tags(PieceKind kind) {
  return kind == PieceKind::marker || (kind != PieceKind::geometry && kind <= PieceKind::link);
}

/// A door's `facing` is the way through it, so it is thin in that direction.
constexpr ObstacleDef default_obstacle(PieceKind kind) {
  if (kind != PieceKind::door) return {};
  return {.volume = {.length = 0.2F, .width = 2, .height = 2.5F}};
}

}  // namespace maniple::scene
