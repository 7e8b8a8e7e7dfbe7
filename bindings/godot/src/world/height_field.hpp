// A HeightMapShape3D as Maniple's height field, which takes far less memory than its triangles.
#pragma once

#include <maniple/maniple.h>

#include <vector>

#include "godot/variant.hpp"

namespace binding {

class HeightField {
 public:
  /// Whether a shape that is placed so has its columns along +X and its rows along +Z.
  static bool fits(const gd::Transform& transform);

  HeightField(const gd::Variant& shape, const gd::Transform& transform);

  /// `maniple_make_level`, with this under the mesh.
  maniple_status make_level(maniple_mesh mesh, maniple_level_def def, maniple_terrain** level) const;

 private:
  maniple_height_field field_ = maniple_default_height_field();
  std::vector<float> heights_;
};

}  // namespace binding
