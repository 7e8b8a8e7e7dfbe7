#include "level/import/gltf/physics.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace maniple::importer {
namespace {

using tinygltf::Value;

constexpr double kRoundingError = 0.01;  // m that the side of a round shape may cut in, with sides to spare.
constexpr std::size_t kLeastSides = 16;
constexpr std::size_t kMostSides = 64;

const Value& nth_shape(const tinygltf::Model& model, const char* name, const char* list, int index) {
  const Value& shapes = member(extension(model.extensions, name), list);
  if (static_cast<std::size_t>(index) >= shapes.ArrayLen())
    throw damaged(fmt::format("there is no physics shape {}", index));
  return shapes.Get(index);
}

const std::string& type_of(const Value& shape) {
  if (!member(shape, "type").IsString()) throw damaged("a physics shape has no \"type\"");
  return shape.Get("type").Get<std::string>();
}

// A shape's sizes are under the name of its type, or in older files beside the type.
Value sizes_of(const Value& shape) { return shape.Has(type_of(shape)) ? shape.Get(type_of(shape)) : shape; }

double length_of(const Value& value, std::string_view key) {
  if (!value.IsNumber() || value.GetNumberAsDouble() < 0)
    throw damaged(fmt::format("the \"{}\" of a physics shape is not a length", key));
  return value.GetNumberAsDouble();
}

double length_or(const Value& sizes, const std::string& key, double otherwise) {
  return sizes.Has(key) ? length_of(sizes.Get(key), key) : otherwise;
}

// The cosine and sine of even steps round a circle. Halving takes only square roots, whose bits are the same
// on every platform.
std::vector<std::pair<double, double>> circle_for(double radius) {
  std::vector<std::pair<double, double>> circle = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
  while (circle.size() < kMostSides) {
    const double half_step_cosine = std::sqrt((1 + circle[1].first) / 2);
    if (circle.size() >= kLeastSides && radius * (1 - half_step_cosine) <= kRoundingError) break;
    std::vector<std::pair<double, double>> finer;
    for (std::size_t i = 0; i < circle.size(); ++i) {
      const auto [x, y] = circle[i];
      const auto [next_x, next_y] = circle[(i + 1) % circle.size()];
      finer.emplace_back(x, y);
      finer.emplace_back((x + next_x) / (2 * half_step_cosine), (y + next_y) / (2 * half_step_cosine));
    }
    circle = std::move(finer);
  }
  return circle;
}

void add_disc(double radius, double height, std::vector<Point>& points) {
  for (const auto& [x, z] : circle_for(radius)) points.push_back({radius * x, height, radius * z});
}

void add_ball(double radius, double height, std::vector<Point>& points) {
  const auto circle = circle_for(radius);
  for (const auto& [across, up] : circle) {
    if (across < 0) continue;
    for (const auto& [x, z] : circle)
      points.push_back({radius * across * x, height + radius * up, radius * across * z});
  }
}

std::vector<Point> box_corners(const Value& sizes) {
  Point half = {0.5, 0.5, 0.5};
  if (sizes.Has("size")) {
    const Value& size = sizes.Get("size");
    if (size.ArrayLen() != 3) throw damaged("the \"size\" of a physics shape is not three lengths");
    for (int axis = 0; axis < 3; ++axis) half[axis] = length_of(size.Get(axis), "size") / 2;
  }
  std::vector<Point> corners;
  for (const double x : {-half[0], half[0]}) {
    for (const double y : {-half[1], half[1]})
      corners.insert(corners.end(), {{x, y, -half[2]}, {x, y, half[2]}});
  }
  return corners;
}

std::vector<Point> round_points(const std::string& type, const Value& sizes) {
  const double radius = length_or(sizes, "radius", 0.5);
  std::vector<Point> points;
  if (type == "sphere") {
    add_ball(radius, 0, points);
    return points;
  }
  // A capsule with one radius is measured from tip to tip; a tapered capsule, between the centres of its
  // ends.
  const bool is_capsule = type == "capsule";
  const bool tapers = sizes.Has("radiusTop") || sizes.Has("radiusBottom");
  double half = length_or(sizes, "height", is_capsule && tapers ? 1 : 2) / 2;
  if (is_capsule && !tapers) half = std::max(half - radius, 0.0);
  const auto add_end = is_capsule ? add_ball : add_disc;
  add_end(length_or(sizes, "radiusTop", radius), half, points);
  add_end(length_or(sizes, "radiusBottom", radius), -half, points);
  return points;
}

}  // namespace

std::optional<BodyKind> body_of(const tinygltf::Node& node) {
  const Value& body = extension(node.extensions, kBodyExtension);
  const Value& type = member(body.Has("motion") ? body.Get("motion") : body, "type");
  if (type.IsString() && type.Get<std::string>() == "trigger") return BodyKind::trigger;
  if (type.IsString() && type.Get<std::string>() != "static") return BodyKind::moving;
  if (body.Has("trigger") && !body.Has("collider") && !type.IsString()) return BodyKind::trigger;
  return type.IsString() ? std::optional(BodyKind::fixed) : std::nullopt;
}

const Value* collider_of(const tinygltf::Model& model, const tinygltf::Node& node) {
  const Value& collider = member(extension(node.extensions, kBodyExtension), "collider");
  const Value& owner = collider.IsObject() ? collider : extension(node.extensions, kShapeExtension);
  const Value& older = extension(node.extensions, kColliderExtension);
  const Value* shape = nullptr;
  // A collider with no shape, or with -1, only groups those under it.
  if (owner.Has("shape") && !(owner.Get("shape") == Value(-1))) {
    shape = &nth_shape(model, kShapeExtension, "shapes", integer_member(owner, "shape"));
  } else if (older.IsObject()) {
    shape = older.Has("collider")
                ? &nth_shape(model, kColliderExtension, "colliders", integer_member(older, "collider"))
                : &older;
  }
  return shape != nullptr && member(*shape, "isTrigger") == Value(true) ? nullptr : shape;
}

std::optional<int> mesh_of_shape(const Value& shape) {
  const std::string& type = type_of(shape);
  if (type != "convex" && type != "hull" && type != "trimesh") return std::nullopt;
  return integer_member(sizes_of(shape), "mesh");
}

bool is_convex_shape(const Value& shape) { return type_of(shape) != "trimesh"; }

std::vector<Point> points_of_shape(const Value& shape) {
  const std::string& type = type_of(shape);
  if (type == "box") return box_corners(sizes_of(shape));
  if (type == "sphere" || type == "capsule" || type == "cylinder") return round_points(type, sizes_of(shape));
  // Godot writes this, and nothing more, for a shape that glTF lacks, such as a height map.
  if (type.empty()) return {};
  throw BadFile(
      fmt::format("a physics shape is of the unknown type \"{}\"; use a box, a sphere, a capsule, a "
                  "cylinder or a mesh, or name its node in `leave_out`",
                  type));
}

}  // namespace maniple::importer
