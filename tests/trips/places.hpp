// Levels in a folder, random places on a level, and the routes between places.
#pragma once

#include <algorithm>
#include <array>
#include <filesystem>
#include <optional>
#include <random>
#include <set>
#include <utility>
#include <vector>

#include "base/vec.hpp"
#include "geometry/edge_sliding.hpp"
#include "maniple/level.hpp"

namespace maniple::test {

inline std::set<std::filesystem::path> level_files(const std::filesystem::path& folder) {
  std::set<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const std::filesystem::path kind = entry.path().extension();
    if (kind == ".obj" || kind == ".gltf" || kind == ".glb" || kind == ".mlevel") files.insert(entry.path());
  }
  return files;
}

/// The solver keeps a body `kSkin` from every edge, so a body cannot enter a thinner strip of surface.
inline bool is_in_sliver(const Surface& surface, Vec3 place) {
  constexpr float kAside = 3 * kSkin;
  return std::ranges::none_of(std::array<Vec2, 4>{{{kAside, 0}, {-kAside, 0}, {0, kAside}, {0, -kAside}}},
                              [&](Vec2 step) { return surface.ground(place + step).open > kSkin; });
}

inline std::optional<Vec3> draw_place(const Mesh& mesh, const Surface& surface, std::mt19937& rng) {
  const auto share = [&] { return static_cast<float>(rng() % 1000) / 1000; };
  const auto& [a, b, c] = mesh.triangles[rng() % mesh.triangles.size()];
  const Vec3 on_side = lerp(mesh.vertices[a], mesh.vertices[b], share());
  const Place place = surface.locate(lerp(on_side, mesh.vertices[c], share()), 1);
  return place.found == Answer::yes && !is_in_sliver(surface, place.at) ? std::optional(place.at)
                                                                        : std::nullopt;
}

/// The route's length in m, if there is a route.
inline std::optional<float> route_length(const Surface& surface, Vec3 from, Vec3 to) {
  std::vector<Vec3> corners;
  if (surface.find_path(from, to, corners).found != Answer::yes) return std::nullopt;
  corners.push_back(to);
  float size = 0;
  for (const Vec3 corner : corners) size += distance_xz(std::exchange(from, corner), corner);
  return size;
}

}  // namespace maniple::test
