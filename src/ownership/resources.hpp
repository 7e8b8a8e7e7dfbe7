// The ledger's resources: the parts of each entity that can be owned.
#pragma once

#include <cstdint>

#include "maniple/types.hpp"

namespace maniple {

enum class ResourceKind : std::uint8_t {
  movement,  ///< Of a unit or a squad. Its ticket is a move.
  path,      ///< Of a body that the host navigates. Its ticket is a request.
  /// A unit's reservation, a charger's user, or the right to call for support about a player. Of a door, its
  /// opener; of a link, shared by those whom the game carries. The game answers the tickets of those two.
  reservation,
  control,  ///< Shared by all who lock a player's movement.
  look,     ///< Shared by all who lock a player's view.
  /// A Custodian's mission, whose ticket is the request; or the right to request one about a player.
  mission,
  attention,  ///< Of a unit that is being led or is in conversation. Pauses its autonomy.
  action,     ///< Shared by presentation actions. The game answers their tickets.
};
inline constexpr std::uint32_t kResourceKinds = 8;

constexpr std::uint32_t resource_of(Id id, ResourceKind kind) {
  return id.index * kResourceKinds + static_cast<std::uint32_t>(kind);
}

constexpr ResourceKind resource_kind_of(std::uint32_t resource) {
  return static_cast<ResourceKind>(resource % kResourceKinds);
}

}  // namespace maniple
