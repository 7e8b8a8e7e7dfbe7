#include "viewer/level_packet.hpp"

#include <array>
#include <filesystem>

#include "viewer/debug_layers.hpp"
#include "viewer/scenery_layers.hpp"

namespace maniple::cli {
namespace {

/// Of a height field. A page takes some seconds to shade so many.
constexpr std::size_t kMostDrawnRectangles = std::size_t{512} * 512;

void write_triangles(const Mesh& mesh, Packet& packet) {
  Numbers vertices;
  for (const Vec3 vertex : mesh.vertices) append_point(vertices, vertex);
  packet.append(vertices);
  // In the order of `Blocks`.
  std::array<Numbers, 3> corners;
  for (std::size_t index = 0; index < mesh.triangles.size(); ++index) {
    Numbers& run = corners.at(mesh.blocks.empty() ? 0 : static_cast<std::size_t>(mesh.blocks[index]));
    for (const std::uint32_t corner : mesh.triangles[index]) run.push_back(static_cast<std::int32_t>(corner));
  }
  for (const Numbers& run : corners) packet.append(run);
}

void write_level_layers(const Level& level, bool has_navmesh, Packet& packet) {
  LayerRecorder overlays([&](std::string_view name) { return has_navmesh && !is_scenery_layer(name); });
  LayerRecorder scenery_layers(is_scenery_layer);
  const auto write = [&](LayerRecorder& recorder, std::string_view key) {
    level.draw(recorder);
    recorder.drop_unwanted();
    write_layers(recorder.layers(), key, packet);
  };
  write(overlays, "layers");
  write(scenery_layers, "fixtures");
}

}  // namespace

Packet level_packet(const Scene& scene, const Level& level) {
  const std::optional<Mesh> simplified = simplified_mesh(level, kMostDrawnRectangles);
  Packet packet;
  const std::string name = std::filesystem::path(scene.path).filename().string();
  packet.set("title", simplified ? name + " (simplified)" : name);
  packet.set("tickRate", scene.tick_rate);
  write_triangles(simplified ? *simplified : level.mesh(), packet);
  write_level_layers(level, !simplified, packet);
  return packet;
}

}  // namespace maniple::cli
