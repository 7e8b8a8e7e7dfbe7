// The host's own units and axes. They are converted once, at the edge.
#pragma once

#include <cstdint>

namespace maniple {

enum class Up : std::uint8_t { y, z };

/// The hand of the axes, and the way that the corners of a host's triangle run when seen from its front.
enum class Handedness : std::uint8_t {
  right,            ///< Anticlockwise.
  left,             ///< Anticlockwise, as in Unreal. X points the way that it does in a file.
  right_clockwise,  ///< As in Godot.
  left_clockwise,   ///< As in Unity. X points against a file's X.
};

/// The point of a body that its position names.
enum class Pivot : std::uint8_t {
  feet,    ///< The ground under it.
  centre,  ///< The middle of its capsule: the ground, plus `hover`, plus half its height.
};

/// Every `Vec3` that passes between a host and a world is in this space. A lone number, such as a radius or a
/// speed, is always in metres and seconds.
struct Space {
  float units_per_metre = 1;  ///< 0.001 to 1,000,000
  Up up = Up::y;
  Handedness handedness = Handedness::right;
  Pivot pivot = Pivot::feet;
  float hover = 0;  ///< m, 0 to 1, by which a capsule floats over the ground

  friend bool operator==(const Space&, const Space&) = default;
};

/// Each engine's units, axes and winding. A file lies where that engine's importer puts it.
inline constexpr Space kGodotSpace = {1, Up::y, Handedness::right_clockwise};
inline constexpr Space kUnitySpace = {1, Up::y, Handedness::left_clockwise};
inline constexpr Space kUnrealSpace = {100, Up::z, Handedness::left, Pivot::centre, 0.02F};

}  // namespace maniple
