// What a host asks a world for. Every field has a default that works.
#pragma once

#include <cstdint>
#include <optional>

#include "maniple/space.hpp"
#include "maniple/terrain.hpp"
#include "maniple/types.hpp"

namespace maniple {

struct WorldDef {
  Terrain* terrain = nullptr;  ///< Required; must outlive the world.
  int tick_rate = 30;          ///< Steps a second, 1 to 1000.
  std::uint64_t seed = 0;
  /// Planning work for each tick, in about the cost of looking at one polygon. A search always finishes in
  /// the tick that starts it, and what it overspends is taken from the ticks that follow.
  std::uint32_t path_budget = 20000;
  ParallelFor parallel_for = {};
  Space space = {};
  bool loaded = true;  ///< With false, all of a `Level` is missing until `load` brings parts of it in.
};

/// A kind of walker.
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

  friend bool operator==(const Profile&, const Profile&) = default;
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
};

struct MoveDef {
  Vec3 to = {};
  /// How to stand at the end. By default a unit faces the way it came, and a squad from its centre to `to`.
  std::optional<Vec3> facing = {};
  std::optional<Shape> formation = {};  ///< Squads only; by default as it is.
  std::optional<int> per_row = {};      ///< Squads only; by default as it is.
  /// If the body cannot stand at `to`, the destination may shift this many metres (0 to 100) to where it can.
  float snap = 0;
  float patience = 60;  ///< s, 0 to 1,000,000, that it waits for missing world at a stretch
};

struct FollowDef {
  Id target = {};    ///< A unit or a player.
  float gap = 1.5F;  ///< m to leave between the two bodies, 0.1 to 100
  float patience = MoveDef{}.patience;
};

}  // namespace maniple
