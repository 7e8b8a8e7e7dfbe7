// The enumerations and slots of formations.
#pragma once

#include <cstdint>
#include <string_view>

#include "maniple/types.hpp"

namespace maniple {

/// The first six can close round a subject. The next eight never claim to.
enum class Pattern : std::uint8_t {
  cross4,
  ring,
  cordon,
  box_room,
  escort_cage,
  airlock,
  horseshoe,
  corridor,
  funnel,
  wall,
  search_line,
  pincer,
  tribunal,
  guard_of_honour,
  cinematic,  ///< Only in a request: Cross-4 until one has been established in this save, and then another.
};

constexpr bool can_close(Pattern pattern) { return pattern <= Pattern::airlock; }

/// Blockers are preferred for all but a plain `post`.
enum class Duty : std::uint8_t { post, wall, gate, containment };

enum class FormationPurpose : std::uint8_t { containment, display };

enum class Assembly : std::uint8_t {
  rapid,       ///< All set off at once.
  balanced,    ///< One whose route would cross another's too closely sets off later.
  ceremonial,  ///< They gather on an outer ring, and walk in from it a few at a time.
};

/// A way out that is left on purpose. Each is a lane that units really stand aside from, wide enough for the
/// subject, and as near to the formation's facing as the level allows.
enum class Escape : std::uint8_t {
  none,
  gap,          ///< It is always open.
  funnel,       ///< The same, and the units beside it splay outward.
  weak_link,    ///< It opens when the subject presses on a unit that stands in it.
  delayed,      ///< It closes after the `escape_time`.
  degrading,    ///< It opens after the `escape_time`, and then the units leave one by one.
  conditional,  ///< It opens when the game says so.
};

/// A lane through a formation. An airlock has both; an escape policy's is the `front`.
enum class Way : std::uint8_t { none, front, back };

/// Why a formation does not contain its subject. The first that applies is given.
enum class Opening : std::uint8_t {
  none,  ///< It does.
  assembling,
  advancing,
  display,
  open_pattern,
  escape,  ///< A lane is open, or is a weak link.
  gate,    ///< A unit has left its slot for the Custodian, and has not yet sealed it again.
  unit_off_slot,
  subject_away,  ///< It has no subject among its units and on their floor.
  gap,           ///< The subject could squeeze through.
  drop,          ///< It could reach one of these without passing the units ...
  low_wall,
  link,
  other_floor,
  unknown_terrain,  ///< ... or a place of which the terrain cannot say.
};

/// Why a formation ended.
enum class Dismissal : std::uint8_t {
  released,      ///< formation_released: the game released it,
  expired,       ///< its `hold` ran out,
  degraded,      ///< its last unit left,
  subject_gone,  ///< or its subject was removed.
  too_few,       ///< formation_failed: not enough units are summonable and can get there,
  no_room,       ///< a slot or an escape lane has no place,
  not_loaded,    ///< the world there is missing,
  grace,         ///< a grace is on,
  unit_lost,     ///< a unit was removed, released or could not get there, and there is no other,
  timed_out,     ///< it was not established within its `timeout`,
  outrun,        ///< the subject that it tracks is too fast,
  out_of_reach,  ///< is where no unit can get to,
  lost,          ///< or is out of sight, and a search has not found it.
};

std::string_view name(Pattern pattern);
std::string_view name(Duty duty);
std::string_view name(FormationPurpose purpose);
std::string_view name(Assembly assembly);
std::string_view name(Escape escape);
std::string_view name(Way way);
std::string_view name(Opening opening);
std::string_view name(Dismissal dismissal);

/// One slot of a formation's own making.
struct SlotDef {
  float forward = 0;  ///< m from the centre, along the formation's facing
  float right = 0;
  float heading = 180;  ///< degrees to the right of the formation's facing, -180 to 180, that the unit faces
  Duty duty = Duty::containment;
  bool required = true;  ///< If not, it is left empty when units are short, and nothing waits for it.

  friend bool operator==(const SlotDef&, const SlotDef&) = default;
};

}  // namespace maniple
