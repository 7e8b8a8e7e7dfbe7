// Locks on a player's controls. A lock is a shared lease on an axis. It never changes what the game has set,
// so nothing can be restored wrongly or twice.
#pragma once

#include <span>
#include <vector>

#include "base/api_fields.g.hpp"
#include "services/context.hpp"

namespace maniple {

MANIPLE_FIELDS(Controls, movement, look)

/// The game's settings for one player, and the state of that player's locks.
struct PlayerControls {
  Id player;
  Controls enabled = {true, true};
  Controls reported;  ///< The axes that the game was last told are locked.
  bool has_camera = false;
  CameraDef camera;
  Derived<Controls> locked;  ///< The axes that are locked while the bodies move in this step.
};
MANIPLE_FIELDS(PlayerControls, player, enabled, reported, has_camera, camera, locked)

Controls locks_on(const Ledger& ledger, Id player);

/// Returns the lease, whose ticket is the game's token; or the null id if no axis is requested.
Id acquire_lock(const ServiceContext& ctx, Id player, const LockDef& def, Id parent = {});

/// False if there is no such token.
bool release_token(Ledger& ledger, std::span<const PlayerControls> players, Serial token);

/// Releases the locks whose owners have been removed, and drops the entries of removed players.
void release_orphaned_locks(const ServiceContext& ctx, std::vector<PlayerControls>& players);

/// Records the locks for this step. Call after expired locks have ended and before the bodies move.
void latch_locks(const Ledger& ledger, std::vector<PlayerControls>& players);

/// At the end of a step, reports each axis that was locked or freed before `latch_locks`, and then since.
void report_locks(const ServiceContext& ctx, std::vector<PlayerControls>& players);

}  // namespace maniple
