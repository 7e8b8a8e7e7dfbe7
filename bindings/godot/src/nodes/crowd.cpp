#include "nodes/crowd.hpp"

#include <algorithm>

#include "world/world.hpp"

namespace binding {

using gd::Variant;

void Crowd::set_mesh(const Variant& parent, const Variant& mesh) {
  constexpr int kTransform3d = 1;
  if (!mesh) {
    node().call("queue_free");
    node_ = {};
    return;
  }
  if (!node()) {
    const Variant many = Variant::create("MultiMesh");
    many.set("transform_format", kTransform3d);
    node_ = gd::NodeLink(Variant::create("MultiMeshInstance3D"));
    node().set("multimesh", many);
    gd::add_free_child(parent, node(), "Crowd");
  }
  node().get("multimesh").set("mesh", mesh);
  lift_ = -mesh.call("get_aabb").as<gd::Aabb>().position.y;
}

void Crowd::draw(World& world, std::span<const maniple_id> soldiers, float share) {
  constexpr std::size_t kFloatsEach = 12;
  const Variant many = node().get("multimesh");
  if (!many) return;
  // The MultiMesh only grows, as a new size makes Godot allocate again.
  if (soldiers.size() > many.get("instance_count").as<std::uint64_t>())
    many.set("instance_count", soldiers.size());
  const auto room = many.get("instance_count").as<std::uint64_t>();
  buffer_.call("resize", room * kFloatsEach);
  const std::span<float> floats = buffer_.elements<float>();
  std::size_t shown = 0;
  for (const maniple_id soldier : soldiers) {
    const Pose* pose = world.pose(soldier);
    if (pose == nullptr) continue;
    const gd::Vec3 at = pose->position_at(share);
    const auto [x, y, z] = gd::Transform::upright(at, pose->facing_at(share)).rows;
    const std::array<float, kFloatsEach> rows = {x.x, x.y,          x.z, at.x, y.x, y.y,
                                                 y.z, at.y + lift_, z.x, z.y,  z.z, at.z};
    std::ranges::copy(rows, floats.subspan(shown++ * kFloatsEach).begin());
  }
  many.set("visible_instance_count", shown);
  if (room > 0) many.set("buffer", buffer_);
}

}  // namespace binding
