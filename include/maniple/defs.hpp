// What a host asks a world for. Every field has a default that works.
#pragma once

#include <cstdint>
#include <optional>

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

  friend bool operator==(const Profile&, const Profile&) = default;
};

struct UnitDef {
  Vec3 at = {};  ///< Above the floor, it falls to it.
  Vec3 facing = {1, 0, 0};
  Profile profile = {};
  std::uint64_t user_data = 0;
};

/// A body that Maniple never steers. It and the units are solid to each other, and neither shoves the other.
struct PlayerDef {
  Vec3 at = {};
  Vec3 facing = {1, 0, 0};
  Profile profile = {.radius = 0.35F, .speed = 4};
  std::uint64_t user_data = 0;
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
  std::uint64_t user_data = 0;  ///< For the squad, and at first for each of its soldiers.
};

struct MoveDef {
  Vec3 to = {};
  /// How to stand at the end. By default a unit faces the way it came, and a squad from its centre to `to`.
  std::optional<Vec3> facing = {};
  std::optional<Shape> formation = {};  ///< Squads only; by default as it is.
  std::optional<int> per_row = {};      ///< Squads only; by default as it is.
  /// If the body cannot stand at `to`, the destination may shift this many metres (0 to 100) to where it can.
  float snap = 0;
};

struct FollowDef {
  Id target = {};    ///< A unit or a player.
  float gap = 1.5F;  ///< m to leave between the two bodies, 0.1 to 100
};

}  // namespace maniple
