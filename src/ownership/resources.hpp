// The ledger's resources: what there is to own of each entity.
#pragma once

#include <cstdint>

#include "maniple/types.hpp"

namespace maniple {

enum class ResourceKind : std::uint8_t {
  movement,     ///< Of a unit or a squad. Its ticket is a move.
  path,         ///< Of a body that the host navigates. Its ticket is a request.
  reservation,  ///< A unit's reservation, a charger's user, or the right to call for support about a player.
  control,      ///< Shared by all who keep a player from moving ...
  look,         ///< ... or from looking round.
  mission,      ///< Of a Custodian, whose ticket is the request to her; or the right to ask for one about a
                ///< player.
  attention,    ///< Of a unit that is being led, or is in conversation. Its autonomy waits.
  action,       ///< Shared by the actions that present something. Their tickets are for the game to answer.
};
inline constexpr std::uint32_t kResourceKinds = 8;

constexpr std::uint32_t resource_of(Id id, ResourceKind aspect) {
  return id.index * kResourceKinds + static_cast<std::uint32_t>(aspect);
}

constexpr ResourceKind resource_kind_of(std::uint32_t resource) {
  return static_cast<ResourceKind>(resource % kResourceKinds);
}

}  // namespace maniple
