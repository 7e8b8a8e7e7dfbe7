/* Maniple's C API, for C99 and later. It is all that the shared library exports.
 *
 * Names are those of the C++ API: `World::add_squad` is `maniple_world_add_squad`, `SquadDef` is
 * `maniple_squad_def` and `Shape::wedge` is `MANIPLE_SHAPE_WEDGE`. The C++ headers give each one's meaning,
 * unit and range; a comment here says what differs. These rules hold everywhere:
 *
 * - A call returns a status. After a failure `maniple_last_error` has the cause, and nothing has changed.
 * - A pointer that is null, a handle that was destroyed, an id that is stale, a number that is not finite and
 *   an enumerator that does not exist are all failures. Only the pointers that are said to may be null, and
 *   those that receive a new id or serial.
 * - A struct that starts with `size` may grow in later releases. Start a definition from its
 *   `maniple_default_...()`. Before asking for an info or an event, set its `size` to its `sizeof`.
 * - What is passed in is copied. Callbacks and their contexts must last as long as what they were given to.
 * - A list or a text that comes out is good until that function is next called with that handle, or the
 *   handle is destroyed. Text is UTF-8, and ends with a zero.
 * - Use a handle from one thread at a time. Worlds on several threads may share a terrain.
 */
#ifndef MANIPLE_MANIPLE_H
#define MANIPLE_MANIPLE_H

#include "maniple/c/base.h"
#include "maniple/c/defs.h"
#include "maniple/c/info.h"
#include "maniple/c/level.h"
#include "maniple/c/scene.h"
#include "maniple/c/speech.h"
#include "maniple/c/terrain.h"
#include "maniple/c/words.h"
#include "maniple/c/world.h"

#endif
