#include "commands/run/import_advice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <vector>

#include "level_files/level_hints.hpp"

namespace maniple::cli {
namespace {

struct Reading {
  float factor = 1;  ///< On the scale.
  bool other_up = false;
  bool reversed = false;  ///< The winding.
};

constexpr std::size_t kMostStartsTried = 16;

/// The likeliest first.
std::vector<Reading> other_readings() {
  std::vector<Reading> readings = {{.reversed = true}, {.other_up = true}};
  for (const FileUnit& unit : kFileUnits)
    readings.insert(readings.end(), {{.factor = unit.metres}, {.factor = unit.metres, .other_up = true}});
  return readings;
}

Vec3 as_read(Vec3 at, const Reading& reading, Up up) {
  if (reading.other_up) at = with_other_up(at, up);
  return {at.x * reading.factor, at.y * reading.factor, at.z * reading.factor};
}

bool bears(const std::array<Vec3, 3>& face, Vec3 feet) {
  constexpr float kNear = 0.5F;  // m
  float whole = 0;
  float height = 0;
  for (std::size_t i = 0; i < 3; ++i) {
    const Vec3 from = face[(i + 1) % 3];
    const Vec3 to = face[(i + 2) % 3];
    const float share = (from.z - feet.z) * (to.x - feet.x) - (from.x - feet.x) * (to.z - feet.z);
    if (share < 0) return false;
    whole += share;
    height += share * face[i].y;
  }
  return whole > 0 && std::abs(height / whole - feet.y) <= kNear;
}

std::size_t count_standing(std::vector<Vec3> starts, const Mesh& mesh, const Reading& reading, Up up) {
  std::size_t standing = 0;
  for (const auto& [a, b, c] : mesh.triangles) {
    const std::array face = {as_read(mesh.vertices[a], reading, up),
                             as_read(mesh.vertices[reading.reversed ? c : b], reading, up),
                             as_read(mesh.vertices[reading.reversed ? b : c], reading, up)};
    standing += std::erase_if(starts, [&](Vec3 feet) { return bears(face, feet); });
  }
  return standing;
}

std::string fix_for(const Reading& reading, const ImportDef& import) {
  if (reading.reversed)
    return "as the floor where they start faces down; reverse the winding of its faces (flip their normals)";
  const std::string scale =
      reading.factor == 1 ? "" : fmt::format("scale = {:g}", import.scale * reading.factor);
  const std::string up = reading.other_up ? fmt::format("up = \"{}\"", import.up == Up::y ? 'z' : 'y') : "";
  return fmt::format("but they would stand on its floor with {}{}{} in [level]", scale,
                     scale.empty() || up.empty() ? "" : " and ", up);
}

}  // namespace

std::string why_off_level(const Scene& scene, const Mesh& mesh) {
  // The other readings are of a mesh file, and would move a map along with it.
  if (scene.level.file.empty() || is_baked(scene.level_path()) || is_tile_map(scene.level.file) ||
      !scene.map_paths().empty())
    return {};
  std::vector<Vec3> starts;
  for (const Actor& actor : std::span(scene.actors).first(std::min(scene.actors.size(), kMostStartsTried)))
    starts.push_back(actor.def.at);
  const ImportDef& import = scene.level.import;
  // One may stand on the side of a wall by chance.
  const auto suits = [&](const Reading& reading) {
    return 2 * count_standing(starts, mesh, reading, import.up) > starts.size();
  };
  if (suits({})) return {};
  for (const Reading& reading : other_readings()) {
    if (suits(reading))
      return fmt::format("\n{}: most bodies are off this level, {}", scene.level_path(),
                         fix_for(reading, import));
  }
  return {};
}

}  // namespace maniple::cli
