// Levels of any size, for seeing how the cost of loading grows.
#pragma once

#include <fmt/os.h>

#include <array>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "maniple/scenery.hpp"

namespace maniple {

inline constexpr int kLotSide = 20;  // m

/// A house in a yard. Each of its six faces is cut into `across` by `along` squares.
inline Mesh make_lot(int across, int along) {
  constexpr float kSide = kLotSide;
  // A corner, and the two sides from it.
  constexpr std::array<std::array<Vec3, 3>, 6> kFaces = {{{{{0, 0, 0}, {0, 0, kSide}, {kSide, 0, 0}}},
                                                          {{{5, 6, 5}, {0, 0, 10}, {10, 0, 0}}},
                                                          {{{5, 0, 5}, {0, 6, 0}, {10, 0, 0}}},
                                                          {{{5, 0, 15}, {10, 0, 0}, {0, 6, 0}}},
                                                          {{{5, 0, 5}, {0, 0, 10}, {0, 6, 0}}},
                                                          {{{15, 0, 5}, {0, 6, 0}, {0, 0, 10}}}}};
  Mesh lot;
  const auto row = static_cast<std::uint32_t>(along + 1);
  for (const auto& [from, u, v] : kFaces) {
    for (int i = 0; i <= across; ++i) {
      for (int j = 0; j <= along; ++j) {
        const float s = static_cast<float>(i) / static_cast<float>(across);
        const float t = static_cast<float>(j) / static_cast<float>(along);
        const auto at = static_cast<std::uint32_t>(lot.vertices.size());
        lot.vertices.push_back(
            {from.x + s * u.x + t * v.x, from.y + s * u.y + t * v.y, from.z + s * u.z + t * v.z});
        if (i == across || j == along) continue;
        lot.triangles.push_back({at, at + row, at + 1});
        lot.triangles.push_back({at + 1, at + row, at + row + 1});
      }
    }
  }
  return lot;
}

inline std::vector<Vec3> lot_corners(int columns, int rows) {
  std::vector<Vec3> corners;
  for (int x = 0; x < columns; ++x) {
    for (int z = 0; z < rows; ++z)
      corners.push_back({static_cast<float>(x * kLotSide), 0, static_cast<float>(z * kLotSide)});
  }
  return corners;
}

inline void write_obj_town(const Mesh& lot, const std::vector<Vec3>& corners,
                           const std::filesystem::path& path) {
  auto file = fmt::output_file(path.string());
  std::size_t first = 1;
  for (const Vec3& corner : corners) {
    for (const Vec3& at : lot.vertices) file.print("v {} {} {}\n", corner.x + at.x, at.y, corner.z + at.z);
    for (const auto& [a, b, c] : lot.triangles) file.print("f {} {} {}\n", first + a, first + b, first + c);
    first += lot.vertices.size();
  }
}

/// One mesh, and a node for each lot.
inline void write_gltf_town(const Mesh& lot, const std::vector<Vec3>& corners,
                            const std::filesystem::path& path) {
  const auto points = static_cast<std::streamsize>(lot.vertices.size() * sizeof(Vec3));
  const auto indices = static_cast<std::streamsize>(lot.triangles.size() * sizeof lot.triangles[0]);
  std::ofstream(path.parent_path() / "lot.bin", std::ios::binary)
      .write(reinterpret_cast<const char*>(lot.vertices.data()), points)
      .write(reinterpret_cast<const char*>(lot.triangles.data()), indices);
  auto file = fmt::output_file(path.string());
  file.print(R"({{"asset": {{"version": "2.0"}}, "buffers": [{{"uri": "lot.bin", "byteLength": {0}}}],
      "bufferViews": [{{"buffer": 0, "byteLength": {0}}}],
      "accessors": [{{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": {1}}},
                    {{"bufferView": 0, "byteOffset": {2}, "componentType": 5125, "type": "SCALAR", "count": {3}}}],
      "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, "indices": 1}}]}}], "nodes": [{{}})",
             points + indices, lot.vertices.size(), points, 3 * lot.triangles.size());
  for (const Vec3& at : corners) file.print(R"(, {{"mesh": 0, "translation": [{}, 0, {}]}})", at.x, at.z);
  file.print("]}}\n");
}

}  // namespace maniple
