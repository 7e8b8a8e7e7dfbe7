#include "world/faces.hpp"

#include <algorithm>

namespace binding {
namespace {

using gd::Variant;
using gd::Vec3;

std::vector<Vec3> corners_in(Variant array) {
  const std::span<Vec3> corners = array.elements<Vec3>();
  return {corners.begin(), corners.end()};
}

Variant round_mesh(const char* class_name, const Variant& height) {
  constexpr int kSides = 16;
  constexpr int kRings = 8;
  Variant mesh = Variant::create(class_name);
  mesh.set("radial_segments", kSides);
  mesh.set("rings", kRings);
  mesh.set("height", height);
  return mesh;
}

/// Null unless the shape is a box, a sphere, a capsule or a cylinder.
Variant primitive_like(const Variant& shape) {
  Variant mesh;
  if (shape.is_a("BoxShape3D")) {
    mesh = Variant::create("BoxMesh");
    mesh.set("size", shape.get("size"));
  } else if (shape.is_a("SphereShape3D")) {
    mesh = round_mesh("SphereMesh", 2 * shape.get("radius").as<float>());
    mesh.set("radius", shape.get("radius"));
  } else if (shape.is_a("CapsuleShape3D")) {
    mesh = round_mesh("CapsuleMesh", shape.get("height"));
    mesh.set("radius", shape.get("radius"));
  } else if (shape.is_a("CylinderShape3D")) {
    mesh = round_mesh("CylinderMesh", shape.get("height"));
    mesh.set("top_radius", shape.get("radius"));
    mesh.set("bottom_radius", shape.get("radius"));
  }
  return mesh;
}

/// Godot gives a hull only as the mesh that it draws it with, whose winding is not promised.
std::vector<Vec3> convex_faces(const Variant& shape) {
  const Variant filled = Variant::create("ConvexPolygonShape3D");
  filled.set("points", shape.get("points"));
  std::vector<Vec3> faces = faces_of_mesh(filled.call("get_debug_mesh"));
  Vec3 middle = {};
  for (const Vec3 corner : faces) middle = middle + corner * (1 / static_cast<float>(faces.size()));
  for (std::size_t i = 0; i + 2 < faces.size(); i += 3) {
    const Vec3 inward = gd::cross(faces[i + 1] - faces[i], faces[i + 2] - faces[i]);
    if (gd::dot(inward, middle - faces[i]) < 0) std::swap(faces[i + 1], faces[i + 2]);
  }
  return faces;
}

std::vector<Vec3> concave_faces(const Variant& shape) {
  std::vector<Vec3> faces = corners_in(shape.call("get_faces"));
  if (shape.get("backface_collision").is_true()) {
    const std::vector<Vec3> backs(faces.rbegin(), faces.rend());
    faces.insert(faces.end(), backs.begin(), backs.end());
  }
  return faces;
}

std::vector<Vec3> height_map_faces(const Variant& shape) {
  const int width = shape.get("map_width").as<int>();
  const int depth = shape.get("map_depth").as<int>();
  Variant data = shape.get("map_data");
  const std::span<float> heights = data.elements<float>();
  const auto corner = [&](int x, int z) {
    return Vec3{static_cast<float>(2 * x - width + 1) / 2, heights[static_cast<std::size_t>(z) * width + x],
                static_cast<float>(2 * z - depth + 1) / 2};
  };
  std::vector<Vec3> faces;
  for (int z = 0; z + 1 < depth; ++z) {
    for (int x = 0; x + 1 < width; ++x) {
      const std::array cell = {corner(x, z),     corner(x + 1, z),     corner(x, z + 1),
                               corner(x + 1, z), corner(x + 1, z + 1), corner(x, z + 1)};
      // A height that is no number is a hole.
      if (std::ranges::all_of(cell, [](Vec3 at) { return std::isfinite(at.y); }))
        faces.insert(faces.end(), cell.begin(), cell.end());
    }
  }
  return faces;
}

}  // namespace

std::vector<Vec3> faces_of_mesh(const Variant& mesh) { return corners_in(mesh.call("get_faces")); }

std::vector<Vec3> faces_of_shape(const Variant& shape) {
  if (shape.is_a("ConvexPolygonShape3D")) return convex_faces(shape);
  if (shape.is_a("ConcavePolygonShape3D")) return concave_faces(shape);
  if (shape.is_a("HeightMapShape3D")) return height_map_faces(shape);
  return faces_of_mesh(primitive_like(shape));
}

}  // namespace binding
