// Soldiers that have no nodes, drawn as one MultiMesh.
#pragma once

#include <maniple/c/base.h>

#include <span>

#include "godot/variant.hpp"

namespace binding {

class World;

class Crowd {
 public:
  /// Draws in a child of `parent`. Without a mesh there is none.
  void set_mesh(const gd::Variant& parent, const gd::Variant& mesh);
  /// Draws all the soldiers with one upload.
  void draw(World& world, std::span<const maniple_id> soldiers, float share);
  gd::Variant node() const { return node_.get(); }

 private:
  gd::NodeLink node_;
  float lift_ = 0;  ///< m by which the mesh is raised, to stand on its lowest point
  gd::Variant buffer_ = gd::Variant::empty(GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY);
};

}  // namespace binding
