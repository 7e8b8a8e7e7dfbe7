// What a world reports, and its twins.
#pragma once

#include "capi/defs.hpp"
#include "maniple/c/info.h"

namespace maniple {

MANIPLE_TWINS(Request, maniple_request, who, serial, epoch)
MANIPLE_TWINS(Event, maniple_event, kind, tick, who, serial, purpose, destination, result, blocker, reason,
              link, epoch, target, owner, speed, pattern, dismissal, opening, width, intent, arrival, reply,
              conclusion, hunt, cue, axis, enabled, timeout, stance, damage)
MANIPLE_TWINS_BUT(BodyInfo, maniple_body_info, (profile, ), position, facing, velocity, squad, is_player,
                  mover, readiness, ground, capsule_bottom, capsule_centre, safe_position, safe_facing,
                  is_stunned, controls, health, state, enemy)
MANIPLE_TWINS(Sighting, maniple_sighting, target, at, tick, in_sight)
MANIPLE_TWINS(UnitInfo, maniple_unit_info, pastime, home, zone, group, reserved_by, charger, is_summonable,
              sightings, hunt, engaged_by)
MANIPLE_TWINS(SpotInfo, maniple_spot_info, at, facing, tags, claimed_by)
MANIPLE_TWINS(GroupInfo, maniple_group_info, members, reserved)
MANIPLE_TWINS(Containment, maniple_containment, opening, way_out, width)
MANIPLE_TWINS(Gap, maniple_gap, from, to, is_passable)
MANIPLE_TWINS(SlotInfo, maniple_slot_info, who, at, facing, duty, required, is_moved, shield)
MANIPLE_TWINS(FormationInfo, maniple_formation_info, pattern, state, subject, centre, facing, open_way,
              containment, slots, gaps)
MANIPLE_TWINS_BUT(SquadInfo, maniple_squad_info, (tactics, ), anchor, facing, formation, per_row, spacing,
                  soldiers, slots, commander, is_in_step, stance, fallen)
MANIPLE_TWINS(Explanation, maniple_explanation, owner, serial, activity, waits_for, text)
MANIPLE_TWINS(Wake, maniple_wake, marker, position, facing)

}  // namespace maniple
