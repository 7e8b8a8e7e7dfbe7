/* What a host asks a world for. A null `profile`, `tactics` or `support` stands for the default one, and a
 * null text for an empty one. A `_check` function gives the first thing that is wrong with a definition. */
#ifndef MANIPLE_C_DEFS_H
#define MANIPLE_C_DEFS_H

#include "maniple/c/structs.g.h"

/* These three are about the same failure as `maniple_last_error`: its text without the function's name,
 * `Error::cause` and `Error::field`. Neither text is ever null. */
MANIPLE_API const char* maniple_last_error_reason(void);
MANIPLE_API maniple_cause maniple_last_error_cause(void);
MANIPLE_API const char* maniple_last_error_field(void);

/* These give `kGodotSpace`, `kUnitySpace` and `kUnrealSpace`. */
MANIPLE_API maniple_status maniple_godot_space(maniple_space* space);
MANIPLE_API maniple_status maniple_unity_space(maniple_space* space);
MANIPLE_API maniple_status maniple_unreal_space(maniple_space* space);

/* These fill a profile whose `size` is set: with `kSoldier`, with `kCustodian`, or as a player's is by
 * default. */
MANIPLE_API maniple_status maniple_soldier_profile(maniple_profile* profile);
MANIPLE_API maniple_status maniple_custodian_profile(maniple_profile* profile);
MANIPLE_API maniple_status maniple_player_profile(maniple_profile* profile);

static inline maniple_slot_def maniple_default_slot_def(void) {
  const maniple_slot_def slot = {0, 0, 180, MANIPLE_DUTY_CONTAINMENT, true};
  return slot;
}

#endif
