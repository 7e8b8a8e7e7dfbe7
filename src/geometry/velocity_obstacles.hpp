// Sampled velocity obstacles (Fiorini and Shiller, 1998): chooses a velocity among moving discs and walls.
#pragma once

#include <span>
#include <vector>

#include "base/vec.hpp"
#include "maniple/terrain.hpp"

namespace maniple {

struct MovingDisc {
  Vec2 away;  ///< m from the disc to the choosing body
  Vec2 velocity;
  float touching = 0;  ///< m between the two centres at contact
  float weight = 0;    ///< The cost of a metre of penetration, in m/s of deviation from `desired`.
};

struct WallLimit {
  Vec2 normal;    ///< A unit vector.
  float gap = 0;  ///< m
};

/// Replaces `walls` with a limit for each edge within `reach` metres.
void find_walls(std::span<const Edge> edges, Vec3 from, float reach, std::vector<WallLimit>& walls);

struct VelocityQuery {
  Vec2 desired;
  Vec2 last;          ///< The previous choice, which is slightly preferred.
  Vec2 escape;        ///< A velocity that would do if nothing else were near. The samples surround it.
  float speed = 0;    ///< m/s at the most
  float horizon = 0;  ///< s
  std::span<const MovingDisc> discs;
  std::span<const WallLimit> walls;
};

/// A velocity near the desired one that avoids the walls, and penetrates the discs as little as possible.
Vec2 choose_velocity(const VelocityQuery& query);

}  // namespace maniple
