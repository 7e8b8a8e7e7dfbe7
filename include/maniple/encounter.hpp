// The enumerations and definitions of encounters.
#pragma once

#include <cstdint>
#include <string_view>

#include "maniple/types.hpp"

namespace maniple {

/// The moment at which a formation asks for a Custodian. It asks once.
enum class SupportAt : std::uint8_t { never, accepted, established, contained };

/// What the formation would like of her. What she does about it is her own affair.
enum class SupportIntent : std::uint8_t { capture, observe };

/// How she is asked to come.
enum class Arrival : std::uint8_t {
  direct,     ///< To the edge of the formation.
  marker,     ///< The same, by way of a marker: to behind its arrow, and then along it.
  gate,       ///< In through a gate, by way of a marker if there is one.
  concealed,  ///< The same, and she is put behind the marker if nobody can see either place.
};

/// What a Custodian says to a `support_requested`.
enum class Reply : std::uint8_t {
  accepted,  ///< She lets the mission lead her there.
  adopted,   ///< She is pursuing that player already, and goes on. Only a gate is still to be led through.
  declined,
};

/// What the Custodian that Maniple ships is doing about a player.
enum class Hunt : std::uint8_t {
  none,
  searching,  ///< She walks to the place that a request named.
  stalking,   ///< She creeps up on one that she sees, who is far off and has not faced her.
  pursuing,
  attacking,
  holding,  ///< She has captured them.
};

/// How a mission, a gate, an action or a conversation ended.
enum class Conclusion : std::uint8_t {
  completed,
  failed,  ///< The game said so of an action.
  timed_out,
  cancelled,     ///< The formation, or whatever else it was for, has ended.
  removed,       ///< One who took part was removed.
  not_loaded,    ///< The floor under one of them, or the way, went missing.
  no_custodian,  ///< None is placed, loaded and available.
  declined,
  busy,     ///< One who took part was given an order, or summoned.
  blocked,  ///< She, or the gate's unit, could not get there.
  no_room,  ///< No gate would be wide enough for her, with room behind it.
  escaped,  ///< The subject has left the formation.
  hostile,  ///< One of the two turned hostile, or she saw a player.
  parted,   ///< They are no longer close and in sight of each other.
};

enum class Axis : std::uint8_t { movement, look };

std::string_view name(SupportAt moment);
std::string_view name(SupportIntent intent);
std::string_view name(Arrival arrival);
std::string_view name(Reply reply);
std::string_view name(Hunt hunt);
std::string_view name(Conclusion conclusion);
std::string_view name(Axis axis);

/// Of a player's two axes.
struct Controls {
  bool movement = false;
  bool look = false;

  friend bool operator==(const Controls&, const Controls&) = default;
};

/// A formation's request for a Custodian.
struct SupportDef {
  SupportAt at = SupportAt::never;
  SupportIntent intent = SupportIntent::capture;
  bool gate = false;       ///< One unit stands aside for her to walk in. The pattern must be one that closes.
  bool concealed = false;  ///< Only with a gate.
  /// The marker that she comes by; by default the nearest one within 30 m that is for `staging`, if any.
  Id marker = {};
  float window = 10;   ///< s after it in which no other formation may ask about that subject
  float timeout = 60;  ///< s in which the mission must be over
};

/// Asks for an `action_requested` to follow each event of one kind.
struct CueDef {
  float timeout =
      5;  ///< s, up to 3600, in which the game is to acknowledge it. With 0, no more are requested.
  /// Only for `staging_ready` and `formation_established`: the Custodian, or the formation's timers and its
  /// request for her, wait until the action has ended.
  bool holds = false;
  Controls locks = {};  ///< Of the event's player, until the action has ended.
};

struct LockDef {
  Controls axes = {.movement = true};
  Id owner = {};      ///< If it names anything, the lock ends when that is removed.
  float seconds = 0;  ///< After which it ends by itself. With 0, never.
};

/// What a player can see, for concealed staging.
struct CameraDef {
  Vec3 at = {};
  Vec3 facing = {1, 0, 0};    ///< It may point up or down.
  float field_of_view = 120;  ///< degrees, 0 to 360, of a cone that holds the whole picture
};

struct WakeDef {
  Tags tags = 0;     ///< The marker must have all of these.
  float grace = 10;  ///< s
};

/// Where a player has been put.
struct Wake {
  Id marker;
  Vec3 position;  ///< Of its pivot.
  Vec3 facing;
};

}  // namespace maniple
