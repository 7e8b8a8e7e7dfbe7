// A kind of unit: its body, and what it does when it is left alone.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "maniple/encounter.hpp"
#include "maniple/formation.hpp"

namespace maniple {

/// What a unit does without orders.
enum class Operation : std::uint8_t {
  detailed,          ///< Just what its own values switch on, which is nothing by default and always will be.
  commanded,         ///< It moves only when it is ordered or summoned.
  stationary,        ///< It also cannot be summoned or shoved, and keeps its facing.
  roaming,           ///< It idles, roams, observes and charges.
  friendly_roaming,  ///< The same, and friendly whatever its disposition.
};

/// Only a hostile unit watches for players.
enum class Disposition : std::uint8_t { friendly, hostile };

enum class Role : std::uint8_t {
  standard,
  blocker,   ///< Preferred for the walls and gates of formations.
  spotter,   ///< If hostile, it calls for support when it sees a player.
  general,   ///< Likewise.
  pacifier,  ///< If hostile, it pursues a player that it sees, and stuns on reaching them.
  /// Formations may ask for her, and never summon her. If hostile, she hunts a player that she sees; but if
  /// she is `commanded`, the game does that, and answers the requests.
  custodian,
};

/// The enumerator's own spelling, as scenes have it.
std::string_view name(Operation operation);
std::string_view name(Disposition disposition);
std::string_view name(Role role);

/// A player has a use only for the body's part.
struct Profile {
  float radius = 0.4F;      ///< m, 0.05 to 10
  float height = 1.8F;      ///< m, 0.2 to 30
  float step = 0.45F;       ///< m, the highest that it climbs; 0 to 10, and less than `height`
  float slope = 45;         ///< degrees, the steepest that it walks; 0 to 85
  float speed = 8;          ///< m/s, 0.05 to 100
  float tolerance = 0.12F;  ///< m, 0.01 to 10: it has arrived once it has been this close ...
  float settle = 0.25F;     ///< s, 0 to 60: ... for this long
  Tags avoids = 0;          ///< It keeps out of the areas, and off the links, that have any of these.
  Tags ignores = 0;         ///< The obstacles and areas that have any of these are nothing to it.

  float health = 100;  ///< 0.001 to 1e9
  float damage = 10;   ///< Of a hit, 0 to 1e9. With 0 no attack hits, and a game may judge them itself.
  float attack_interval = 1;  ///< s, 0.05 to 3600
  float attack_range = 1.8F;  ///< m between centres, 0 to 30; or from 0.2 m off, if the bodies are wider
  float wind_up = 0.3F;       ///< s, 0 to 3600, from an attack's start to its hit; never over the interval

  Operation operation = Operation::detailed;
  Disposition disposition = Disposition::friendly;
  Role role = Role::standard;

  float patience = 60;  ///< s, 0 to 1,000,000, that its moves wait for missing world at a stretch
  /// s, 0 to 3600, after it is added or its floor comes back, before it acts by itself or can be summoned.
  float warm_up = 0;

  /// How likely each pastime is to be chosen, 0 to 1000. Left out, they are 2, 5, 2 and 1 for a roaming unit,
  /// and 1, 0, 0 and 0 for a detailed one.
  std::optional<float> idle_weight = {};
  std::optional<float> roam_weight = {};
  std::optional<float> observe_weight = {};
  std::optional<float> dock_weight = {};
  float pause = 3;          ///< s, 0.1 to 3600, that it idles or observes on average
  float dock_time = 12;     ///< s, 0.1 to 3600, that it stays docked
  float roam_speed = 2.2F;  ///< m/s, 0.05 to 100; never more than `speed`
  float roam_radius = 10;   ///< m, 0.1 to 1000, round its home
  float roam_minimum = 2;   ///< m, 0 to 1000, the shortest roam; never more than half of `roam_radius`

  float sight_range = 20;     ///< m, 0 to 1000
  float field_of_view = 120;  ///< degrees, 0 to 360, the whole cone
  bool direct_sight = true;   ///< With false, nothing in the level hides a player from it.

  float call_interval = 10;       ///< s, 0.1 to 3600, after its call in which nobody calls about that player
  float repath_distance = 0.75F;  ///< m, 0.05 to 100, that its subject must move for a pursuer to plan again
  float stun_reach = 0.4F;        ///< m between the two bodies, 0.05 to 10
  float stun_time = 3;            ///< s, 0 to 3600

  float shield = 0;  ///< m, 0 to 10, the width of the shield that it raises in a formation
  /// The formation that its call for support summons, as in `FormDef`, from the units of its zone and group.
  Pattern support_pattern = Pattern::ring;
  int support_count = 0;
  float support_radius = 0;
  float support_time = 20;  ///< s, 0 to 1,000,000, that it is held. With 0 none is summoned.
  SupportAt support_custodian = SupportAt::never;  ///< Both are as in `SupportDef`.
  bool support_gate = false;

  /// A Custodian also has a Pacifier's `repath_distance` and `stun_reach`, and holds a captive for
  /// `stun_time`.
  float stalk_range = 8;     ///< m, 0 to 1000, within which she stops creeping and runs
  float attack_time = 0.6F;  ///< s, 0 to 60, for which a player must stay within her reach to be captured
  float talk_interval = 30;  ///< s, 0 to 3600, between conversations that she starts. With 0 she starts none.

  float hearing = 0;  ///< 0 to 100: if hostile, it hears a noise within this many times the noise's radius.
  /// s, 0 to 3600, that it takes to notice a player at the limit of its sight. With 0 it notices at once.
  float notice_time = 0;
  float calm_time = 5;  ///< s, 0 to 3600, in which full suspicion falls to none
  bool opens_doors =
      false;  ///< It plans through a shut door that is `operable`, and opens it on getting there.
  bool support_track = false;  ///< The formation that it calls tracks the player, by what its units see.

  friend bool operator==(const Profile&, const Profile&) = default;
};

inline constexpr Profile kSoldier = {.speed = 3.5F, .tolerance = 0.5F};

inline constexpr Profile kCustodian = {
    .speed = 4, .disposition = Disposition::hostile, .role = Role::custodian};

}  // namespace maniple
