// A stage as the page sees it, live or replayed. A body's number is its place in `Stage::bodies`.
#pragma once

#include <cstddef>
#include <cstdint>

#include "maniple/scene.hpp"
#include "viewer/packet.hpp"

namespace maniple::cli {

/// A pose is x, y and z in mm, a heading in degrees from +X towards +Z, a group, flags, and the ticks of the
/// body's last attack and of its last hit or its death.
inline constexpr std::size_t kPoseSize = 8;
inline constexpr std::size_t kHeadingInPose = 3;
inline constexpr std::size_t kAttackTickInPose = 6;
inline constexpr std::size_t kHitTickInPose = 7;
inline constexpr std::size_t kGroupInPose = 4;
/// A soldier's group is its squad's number among the scene's squads. The groups below are for other bodies.
inline constexpr std::int32_t kFree = -1;
inline constexpr std::int32_t kAbsent = -2;
/// A free unit that has died. A dead soldier's group is `kDead - 1 - squad`.
inline constexpr std::int32_t kDead = -3;

inline constexpr std::size_t kFlagsInPose = 5;
/// The flags have a `Role` in their lowest three bits, and then these. A soldier has only a state and damage.
inline constexpr std::uint32_t kHostile = 8;
inline constexpr std::uint32_t kDocked = 16;
inline constexpr std::uint32_t kStunned = 32;
/// Of a player whose axis is locked, or disabled by the game.
inline constexpr std::uint32_t kNoMovement = 64;
inline constexpr std::uint32_t kNoLook = 128;
/// A Custodian's `Hunt` is in the three bits from this one, ...
inline constexpr std::uint32_t kHuntShift = 8;
/// ... a `SoldierState` in the next two, and the percentage of its health that it has lost in seven more.
inline constexpr std::uint32_t kSoldierStateShift = 11;
inline constexpr std::uint32_t kDamageShift = 13;
/// A unit's highest suspicion, as a percentage, is in the seven bits from this one.
inline constexpr std::uint32_t kSuspicionShift = 20;
inline constexpr std::uint32_t kInvestigating = 1U << 27U;
inline constexpr std::uint32_t kOpeningDoor = 1U << 28U;
/// In place of those three a player has its height in cm, in eleven bits, or 0 if that is its profile's.
inline constexpr std::uint32_t kHeightShift = 20;

/// A squad is its shape, its files, its spacing in mm, its team, its `Stance`, how many of it have fallen,
/// and its commander's x, y and z in mm.
inline constexpr std::size_t kSquadSize = 9;
inline constexpr std::size_t kTeamInSquad = 3;

struct Poses {
  Numbers bodies;
  Numbers squads;
};

/// The poses of the living. `CombatTracker` adds attacks, damage and the dead.
Poses take_poses(const Stage& stage);

/// The tick at which the grace ends, or 0 if none is on.
std::uint64_t end_of_grace(const Stage& stage);

/// What never changes about the bodies and the squads.
Json roster_json(const Stage& stage);

/// Why a body does what it does; `null` if there is no such body.
Json explanation_json(const Stage& stage, std::size_t body);

}  // namespace maniple::cli
