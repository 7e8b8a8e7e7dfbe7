// The host's own units and axes. They are converted once, at the edge.
#pragma once

#include <cstdint>

namespace maniple {

enum class Up : std::uint8_t { y, z };
enum class Handedness : std::uint8_t { right, left };

/// The point of a body that its position names.
enum class Pivot : std::uint8_t {
  feet,    ///< The ground under it.
  centre,  ///< The middle of its capsule: the ground, plus `hover`, plus half its height.
};

/// Every `Vec3` that passes between a host and a world is in this space. A lone number, such as a radius or a
/// speed, is always in metres and seconds. Unreal's is `{100, Up::z, Handedness::left, Pivot::centre}`.
struct Space {
  float units_per_metre = 1;  ///< 0.001 to 1,000,000
  Up up = Up::y;
  Handedness handedness = Handedness::right;
  Pivot pivot = Pivot::feet;
  float hover = 0;  ///< m, 0 to 1, by which a capsule floats over the ground

  friend bool operator==(const Space&, const Space&) = default;
};

}  // namespace maniple
