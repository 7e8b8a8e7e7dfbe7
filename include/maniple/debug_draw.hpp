// Overlays, in a form that any renderer can take.
#pragma once

#include <cstdint>
#include <string_view>

#include "maniple/types.hpp"

namespace maniple {

/// sRGB, with straight alpha.
struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  std::uint8_t alpha = 255;
};

/// Shapes come in named layers. A host that offers a switch for each name that it meets will show the layers
/// of later releases too. Points lie on the floor; lift them a little to draw them.
class DebugDraw {
 public:
  virtual ~DebugDraw() = default;

  /// Starts a layer. Every layer is announced, even an empty one; return false to be spared its shapes.
  virtual bool begin_layer(std::string_view name) = 0;
  virtual void line(Vec3 from, Vec3 to, Colour colour) = 0;
  /// Filled, and seen from both sides.
  virtual void triangle(Vec3 a, Vec3 b, Vec3 c, Colour colour) = 0;
  /// A level outline.
  virtual void circle(Vec3 centre, float radius, Colour colour) = 0;
};

}  // namespace maniple
