// What a host asks a world for. Every field has a default that works.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "maniple/battle.hpp"
#include "maniple/guard.hpp"
#include "maniple/profile.hpp"
#include "maniple/scenery.hpp"
#include "maniple/space.hpp"
#include "maniple/terrain.hpp"
#include "maniple/types.hpp"

namespace maniple {

struct WorldDef {
  Terrain* terrain = nullptr;  ///< Required; must outlive the world.
  int tick_rate = 30;          ///< Steps a second, 1 to 1000.
  std::uint64_t seed = 0;
  /// Planning work for each tick, in about the cost of looking at one polygon. Each kind of request has a
  /// share, and what it overspends is taken from its share of the ticks that follow.
  std::uint32_t path_budget = 20000;
  ParallelFor parallel_for = {};
  Space space = {};
  bool loaded = true;  ///< With false, all of a `Level` is missing until `load` brings parts of it in.
};

/// Who moves a body. Whoever does, arrival is judged on where it really is.
enum class Mover : std::uint8_t {
  simulated,       ///< Maniple does. The host draws it.
  host_collides,   ///< Maniple gives a velocity. The host moves it, and reports where it got to.
  host_navigates,  ///< Maniple requests a path. The host walks it, reports where it is, and answers.
};

struct UnitDef {
  Vec3 at = {};  ///< Its pivot, or a point on the floor. From higher up, it falls.
  Vec3 facing = {1, 0, 0};
  Profile profile = {};
  std::uint64_t user_data = 0;
  Mover mover = Mover::simulated;
  /// Its name in saves, which no other unit may have. With none, a save does not remember it.
  std::string identity = {};
};

/// A body that Maniple never steers. It and the units are solid to each other, and neither shoves the other.
struct PlayerDef {
  Vec3 at = {};
  Vec3 facing = {1, 0, 0};
  Profile profile = {.radius = 0.35F, .speed = 4};
  std::uint64_t user_data = 0;
  Mover mover = Mover::simulated;
};

enum class Shape : std::uint8_t { line, column, wedge };

struct SquadDef {
  int count = 1;  ///< 0 to 100,000
  Vec3 at = {};   ///< The anchor: the middle of the front rank, or a wedge's tip.
  Vec3 facing = {1, 0, 0};
  Shape formation = Shape::line;
  int per_row = 8;       ///< Files in a line, at least 1.
  float spacing = 1.5F;  ///< m between centres, from twice the radius to 100
  Profile profile = {};
  std::uint64_t user_data = 0;     ///< For the squad, and at first for each of its soldiers.
  Mover mover = Mover::simulated;  ///< Of its soldiers, at first.
  Tactics tactics = {};
};

struct MoveDef {
  Vec3 to = {};
  /// How to stand at the end. By default a unit faces the way it came, and a squad from its centre to `to`.
  std::optional<Vec3> facing = {};
  std::optional<Shape> formation = {};  ///< Squads only; by default as it is.
  std::optional<int> per_row = {};      ///< Squads only; by default as it is.
  /// If the body cannot stand at `to`, the destination may shift this many metres (0 to 100) to where it can.
  float snap = 0;
  std::optional<float> patience = {};  ///< s that it waits for missing world; by default as in its profile.
  Id owner = {};  ///< For a reserved unit, the group that has reserved it. Any other move is refused.
  std::optional<float> speed = {};  ///< m/s, 0.05 to 100, at the most; by default as in its profile.
  /// If `to` cannot be reached, go to the nearest place that can, and end as `Outcome::partial`.
  bool partial = false;
};

struct FollowDef {
  Id target = {};                      ///< A unit or a player.
  float gap = 1.5F;                    ///< m to leave between the two bodies, 0.1 to 100
  std::optional<float> patience = {};  ///< Both are as in `MoveDef`.
  Id owner = {};
};

/// It bounds the roaming of the units that are given it, and any selection that names it.
struct ZoneDef {
  Volume volume = {};
  std::uint64_t user_data = 0;
};

/// A charger, at which one idle unit at a time docks, or a marker.
struct SpotDef {
  Vec3 at = {};  ///< On the floor.
  Vec3 facing = {1, 0, 0};
  Tags tags = 0;
  std::uint64_t user_data = 0;

  /// The rest is for markers.
  bool staging =
      false;  ///< A Custodian may come to a formation by it, from `lead` behind it to `lead` ahead.
  bool conceals = false;      ///< She may be put there unseen.
  bool wake = false;          ///< The formations' shared wake may use it.
  float lead = 2;             ///< m, 0 to 100
  float cooling = 30;         ///< s after a wake in which it is not used for another
  std::string identity = {};  ///< As in `UnitDef`.
};

/// Which of the summonable units may be taken. An id that names nothing sets no bound.
struct Selection {
  Id zone = {};   ///< Only those that stand in it now.
  Id group = {};  ///< Only its members.
};

struct ReserveDef {
  int count = 1;         ///< 1 to 100,000
  Vec3 nearest_to = {};  ///< Those nearest to this point are taken.
  Selection among = {};
};

struct FormDef {
  Pattern pattern = Pattern::ring;
  Id around = {};               ///< The subject, whom it is sized for and may contain.
  std::optional<Vec3> at = {};  ///< Its centre; by default where the subject stands now.
  int count = 0;                ///< Up to 256. With 0, the pattern's own.
  float radius = 0;             ///< m, up to 100. With 0, the pattern's own for these bodies.
  Vec3 facing = {1, 0, 0};
  /// If there are any, they replace the pattern's slots, and the pattern only says whether they can close.
  std::vector<SlotDef> slots = {};
  FormationPurpose purpose = FormationPurpose::containment;
  Assembly assembly = Assembly::rapid;
  Escape escape = Escape::none;
  float escape_time = 5;  ///< s after it is established
  float jump = 0;         ///< m, 0 to 30, that the subject can jump. Anything lower is a way out.
  Selection among = {};
  float timeout = 60;  ///< s in which it must be established
  float hold = 0;      ///< s after that at which it is released. With 0, never.
  std::uint64_t user_data = 0;
  SupportDef support = {};
  /// What a `cinematic` one chooses among, after its Cross-4. By default ring, cordon and box_room.
  std::vector<Pattern> alternatives = {};
  bool track = false;  ///< It follows its subject and closes on it, until it is established.
};

}  // namespace maniple
