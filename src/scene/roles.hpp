// What a name in a scene can stand for.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "maniple/scene.hpp"

namespace maniple::scene {

/// The kinds of actor and then the kinds of piece, each in its own order. A soldier is a unit.
enum class Role : std::uint8_t { unit, squad, player, geometry, door, obstacle, area, link };

inline constexpr std::array kPieceKinds = {PieceKind::geometry, PieceKind::door, PieceKind::obstacle,
                                           PieceKind::area, PieceKind::link};

constexpr Role role_of(ActorKind kind) { return static_cast<Role>(kind); }

constexpr Role role_of(PieceKind kind) {
  return static_cast<Role>(static_cast<int>(Role::geometry) + static_cast<int>(kind));
}

constexpr bool is_among(Role role, std::span<const Role> roles) {
  return std::ranges::find(roles, role) != roles.end();
}

/// A door's `facing` is the way through it, so it is thin in that direction.
constexpr ObstacleDef usual_obstacle(PieceKind kind) {
  if (kind != PieceKind::door) return {};
  return {.volume = {.length = 0.2F, .width = 2, .height = 2.5F}};
}

}  // namespace maniple::scene
