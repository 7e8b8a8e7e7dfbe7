// Maniple's debug drawing, as a mesh in the scene.
#pragma once

#include <maniple/maniple.h>

#include "godot/type.hpp"

namespace binding {

class DebugView {
 public:
  /// A flag for each layer.
  static gd::Type layers_type();

  /// Draws those layers in a child of `parent`. With none there is no child.
  void draw(const gd::Variant& parent, std::uint32_t layers, maniple_world* world, maniple_terrain* level);
  void clear();

 private:
  gd::NodeLink node_;
};

}  // namespace binding
