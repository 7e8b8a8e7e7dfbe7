// The values that every other header uses. Metres and seconds, Y up and right-handed, unless a `Space` says
// otherwise.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

namespace maniple {

/// A point or a direction. A body's point is on the ground, under its feet.
struct Vec3 {
  float x = 0;
  float y = 0;
  float z = 0;

  friend bool operator==(const Vec3&, const Vec3&) = default;
};

enum class Kind : std::uint8_t {
  unit,
  player,
  squad,
  obstacle,
  area,
  link,
  geometry,
  zone,
  charger,
  marker,
  group,
  formation
};

/// Names a thing of any `Kind`. An id is never given out twice, so a stale one is always
/// detected.
struct Id {
  std::uint32_t index = 0;
  std::uint32_t generation = 0;  ///< 0 in the id that names nothing.

  explicit operator bool() const { return generation != 0; }
  friend bool operator==(const Id&, const Id&) = default;
};

/// Numbers the moves and path requests of one world, rising from 1.
using Serial = std::uint64_t;

/// A set of up to 32 labels, one to a bit, whose meanings are the host's.
using Tags = std::uint32_t;

/// No coordinate may be further from the origin than this many metres, where a float still resolves 2 mm.
inline constexpr float kWorldExtent = 32000;

/// The host's job system: calls `task(i)` once for each i below `count`, on any threads and in any order, and
/// returns when all have finished. Left empty, the work runs on the calling thread.
using ParallelFor = std::function<void(std::size_t count, const std::function<void(std::size_t)>& task)>;

}  // namespace maniple
