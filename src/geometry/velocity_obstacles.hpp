// Choosing a velocity among moving discs and walls, by sampling (velocity obstacles; Fiorini and Shiller,
// 1998).
#pragma once

#include <span>
#include <vector>

#include "base/vec.hpp"
#include "maniple/terrain.hpp"

namespace maniple {

struct MovingDisc {
  Vec2 away;  ///< m from it to the body that chooses
  Vec2 velocity;
  float touching = 0;  ///< m between the two centres
  float weight = 0;    ///< What running a metre into it costs, in m/s of distance from the wish.
};

struct WallLimit {
  Vec2 normal;    ///< A unit vector.
  float gap = 0;  ///< m
};

/// Replaces the walls with one for each edge within `reach` metres.
void find_walls(std::span<const Edge> edges, Vec3 from, float reach, std::vector<WallLimit>& walls);

struct VelocityQuery {
  Vec2 desired;
  Vec2 last;          ///< What it chose before. It prefers to keep to that.
  Vec2 escape;        ///< A velocity that would do if nothing else were near. The samples are laid round it.
  float speed = 0;    ///< m/s at the most
  float horizon = 0;  ///< s
  std::span<const MovingDisc> discs;
  std::span<const WallLimit> walls;
};

/// A velocity near the wish that keeps off the walls, and runs into the discs as little as it can.
Vec2 choose_velocity(const VelocityQuery& choice);

}  // namespace maniple
