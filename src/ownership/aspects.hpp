// The ledger's resources: what there is to own of each entity.
#pragma once

#include <cstdint>

#include "maniple/types.hpp"

namespace maniple {

enum class Aspect : std::uint8_t {
  movement,  ///< Of a unit or a squad. Its ticket is a move.
  path,      ///< Of a body that the host navigates. Its ticket is a request.
  claim,     ///< A unit's reservation, a charger's user, or the right to call for support about a player.
  control,   ///< Shared by all who keep a player from moving.
};
inline constexpr std::uint32_t kAspects = 4;

constexpr std::uint32_t resource_of(Id id, Aspect aspect) {
  return id.index * kAspects + static_cast<std::uint32_t>(aspect);
}

}  // namespace maniple
