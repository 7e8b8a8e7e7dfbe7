// A player's controls. A lock is a shared lease on an axis, and never touches what the game has set, so there
// is nothing that could be restored wrongly or twice.
#pragma once

#include <vector>

#include "services/context.hpp"

namespace maniple {

MANIPLE_FIELDS(Controls, movement, look)
MANIPLE_FIELDS(CameraDef, at, facing, field_of_view)

/// What the game has said of one player.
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

/// The lease, whose ticket is the token. It names nothing if no axis is asked for.
Id acquire_lock(const ServiceContext& ctx, Id player, const LockDef& def, Id parent = {});

/// False if there is no such token.
bool release_token(Ledger& ledger, Serial token);

/// Releases the locks whose owners are gone, and forgets the players that are.
void release_orphaned_locks(const ServiceContext& ctx, std::vector<PlayerControls>& consoles);

/// Before the bodies move, once the locks whose time is up have ended.
void latch_locks(const Ledger& ledger, std::vector<PlayerControls>& consoles);

/// At the end of a step. Reports each axis that was locked or freed before `note_locks`, and then each since.
void report_locks(const ServiceContext& ctx, std::vector<PlayerControls>& consoles);

}  // namespace maniple
