// What can be put into a level, and taken out, while a world runs.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "maniple/types.hpp"

namespace maniple {

/// All that lies between two corners.
struct Region {
  Vec3 min = {};
  Vec3 max = {};

  friend bool operator==(const Region&, const Region&) = default;
};

/// What a thing stops. Glass and bars stop `bodies`; smoke and a curtain stop `sight`.
enum class Blocks : std::uint8_t { both, bodies, sight };

/// Triangles, anticlockwise when seen from the side that can be stood on, in a space of either hand.
struct Mesh {
  std::vector<Vec3> vertices;
  std::vector<std::array<std::uint32_t, 3>> triangles;
  std::vector<Blocks> blocks = {};  ///< One for each triangle, or empty if all block both.
};

/// An upright block, turned to any heading.
struct Volume {
  Vec3 at = {};  ///< The middle of its underside.
  Vec3 facing = {1, 0, 0};
  float length = 1;  ///< m along `facing`; all three are from 0.01 to 10,000
  float width = 1;   ///< m across it
  float height = 2;  ///< m
};

/// A crate, a force field or a door: a door is an obstacle that opens. Nothing stands on top of one.
struct ObstacleDef {
  Volume volume = {};
  Blocks blocks = Blocks::both;
  bool open = false;  ///< While it is open it blocks nothing.
  Tags tags = 0;      ///< A body whose profile `ignores` any of these walks through it.
  std::uint64_t user_data = 0;
  bool operable = false;   ///< A unit that `opens_doors` may open it, unless it `avoids` one of the tags.
  float open_time = 0.8F;  ///< s, 0 to 3600, for which that unit stands at it first
};

/// The floor within a volume. Where areas overlap, the highest cost counts.
struct AreaDef {
  Volume volume = {};
  float cost = 1;  ///< 0.1 to 1000: a metre here counts as this many when a path is chosen.
  Tags tags = 0;   ///< A profile that `avoids` any of these keeps out; one that `ignores` any pays no cost.
  std::uint64_t user_data = 0;
};

/// A way between two places on the floor that is no walk: a ladder, a drop, a vent.
struct LinkDef {
  Vec3 from = {};
  Vec3 to = {};
  bool two_way = true;
  float speed = 2;  ///< m/s along it, 0.05 to 1000, whatever the body's own
  float cost = 1;   ///< 1 to 1000: a metre of it counts as this many when a path is chosen.
  Tags tags = 0;    ///< A profile that `avoids` any of these does not take it.
  std::uint64_t user_data = 0;
  bool by_game = false;  ///< The game carries out each crossing, and answers its `crossing_requested`.
  int capacity = 1;      ///< 1 to 1000: how many bodies the game carries across at once.
  float timeout = 30;    ///< s, 0.1 to 3600, that the game has for a crossing
};

}  // namespace maniple
