#include "world/debug_view.hpp"

#include <numbers>

#include "godot/instance.hpp"

namespace binding {
namespace {

using gd::Variant;
using gd::Vec3;

constexpr std::array<std::string_view, 17> kLayers = {
    "navmesh", "paths", "slots",   "right of way", "doors",      "links", "areas",   "unloaded", "geometry",
    "sight",   "zones", "shields", "gaps",         "encounters", "load",  "patrols", "noises"};

struct Surface {
  std::vector<Vec3> corners;
  std::vector<gd::Colour> colours;

  void add(Vec3 corner, maniple_colour colour) {
    constexpr Vec3 kClearOfTheFloor = {0, 0.04F, 0};
    const auto share = [](std::uint8_t part) { return static_cast<float>(part) / 255; };
    corners.push_back(corner + kClearOfTheFloor);
    colours.push_back({share(colour.red), share(colour.green), share(colour.blue), share(colour.alpha)});
  }

  void add_to(const Variant& mesh, int primitive) const {
    constexpr int kVertexArray = 0;
    constexpr int kColourArray = 3;
    constexpr int kArrays = 13;
    if (corners.empty()) return;
    Variant arrays = Variant::empty(GDEXTENSION_VARIANT_TYPE_ARRAY);
    arrays.call("resize", kArrays);
    arrays.set_at(kVertexArray, Variant::packed<Vec3>(corners));
    arrays.set_at(kColourArray, Variant::packed<gd::Colour>(colours));
    mesh.call("add_surface_from_arrays", primitive, arrays);
  }
};

struct Drawing {
  std::uint32_t layers = 0;
  Surface lines;
  Surface triangles;
};

bool begin_layer(void* context, const char* name) {
  for (std::size_t i = 0; i < kLayers.size(); ++i) {
    // With several builds of body there are "navmesh 0.35 m" and so on.
    if (std::string_view(name).starts_with(kLayers[i]))
      return (static_cast<Drawing*>(context)->layers >> i & 1U) != 0;
  }
  return false;
}

void line(void* context, Vec3 from, Vec3 to, maniple_colour colour) {
  for (const Vec3 end : {from, to}) static_cast<Drawing*>(context)->lines.add(end, colour);
}

void triangle(void* context, Vec3 a, Vec3 b, Vec3 c, maniple_colour colour) {
  for (const Vec3 corner : {a, b, c}) static_cast<Drawing*>(context)->triangles.add(corner, colour);
}

void circle(void* context, Vec3 centre, float radius, maniple_colour colour) {
  constexpr int kSides = 24;
  const auto point = [&](int side) {
    const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(side) / kSides;
    return centre + Vec3{std::cos(angle), 0, std::sin(angle)} * radius;
  };
  for (int side = 0; side < kSides; ++side) line(context, point(side), point(side + 1), colour);
}

Variant make_node() {
  constexpr int kUnshaded = 0;
  constexpr int kAlpha = 1;
  constexpr int kBothSides = 2;
  constexpr int kNoShadow = 0;
  const Variant material = Variant::create("StandardMaterial3D");
  material.set("shading_mode", kUnshaded);
  material.set("transparency", kAlpha);
  material.set("cull_mode", kBothSides);
  material.set("vertex_color_use_as_albedo", true);
  material.set("vertex_color_is_srgb", true);
  Variant node = Variant::create("MeshInstance3D");
  node.set("mesh", Variant::create("ArrayMesh"));
  node.set("material_override", material);
  node.set("cast_shadow", kNoShadow);
  node.call("add_to_group", "maniple_ignore");
  return node;
}

}  // namespace

gd::Type DebugView::layers_type() {
  std::string labels;
  for (const std::string_view layer : kLayers)
    labels += (labels.empty() ? "" : ",") + Variant(std::string(layer)).call("capitalize").as<std::string>();
  return {.hint = gd::Hint::flags, .hint_text = labels};
}

void DebugView::draw(const Variant& parent, std::uint32_t layers, maniple_world* world,
                     maniple_terrain* level) {
  constexpr int kLines = 1;
  constexpr int kTriangles = 3;
  if (layers == 0) {
    clear();
    return;
  }
  Drawing drawing = {.layers = layers};
  const maniple_debug_draw callbacks = {sizeof callbacks, begin_layer, line, triangle, circle, &drawing};
  maniple_level_draw(level, &callbacks);
  maniple_world_draw(world, &callbacks);

  if (!node_.get()) {
    node_ = gd::NodeLink(make_node());
    gd::add_free_child(parent, node_.get(), "DebugDraw");
  }
  const Variant mesh = node_.get().get("mesh");
  mesh.call("clear_surfaces");
  drawing.lines.add_to(mesh, kLines);
  drawing.triangles.add_to(mesh, kTriangles);
}

void DebugView::clear() {
  node_.get().call("queue_free");
  node_ = {};
}

}  // namespace binding
