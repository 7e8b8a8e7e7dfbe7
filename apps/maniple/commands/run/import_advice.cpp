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

struct ImportGuess {
  float factor = 1;  ///< On the scale.
  bool other_up = false;
  bool reversed = false;  ///< The winding.
};

constexpr std::size_t kMostStartsTried = 16;

/// The likeliest first.
std::vector<ImportGuess> import_guesses() {
  std::vector<ImportGuess> guesses = {{.reversed = true}, {.other_up = true}};
  for (const FileUnit& unit : kFileUnits)
    guesses.insert(guesses.end(), {{.factor = unit.metres}, {.factor = unit.metres, .other_up = true}});
  return guesses;
}

Vec3 transformed(Vec3 at, const ImportGuess& guess, Up up) {
  if (guess.other_up) at = with_other_up(at, up);
  return {at.x * guess.factor, at.y * guess.factor, at.z * guess.factor};
}

bool is_under(const std::array<Vec3, 3>& face, Vec3 feet) {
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

std::size_t count_standing(std::vector<Vec3> starts, const Mesh& mesh, const ImportGuess& guess, Up up) {
  std::size_t standing = 0;
  for (const auto& [a, b, c] : mesh.triangles) {
    const std::array face = {transformed(mesh.vertices[a], guess, up),
                             transformed(mesh.vertices[guess.reversed ? c : b], guess, up),
                             transformed(mesh.vertices[guess.reversed ? b : c], guess, up)};
    standing += std::erase_if(starts, [&](Vec3 feet) { return is_under(face, feet); });
  }
  return standing;
}

std::string fix_for(const ImportGuess& guess, const ImportDef& import) {
  if (guess.reversed)
    return "as the floor where they start faces down; reverse the winding of its faces (flip their normals)";
  const std::string scale = guess.factor == 1 ? "" : fmt::format("scale = {:g}", import.scale * guess.factor);
  const std::string up = guess.other_up ? fmt::format("up = \"{}\"", import.up == Up::y ? 'z' : 'y') : "";
  return fmt::format("but they would stand on its floor with {}{}{} in [level]", scale,
                     scale.empty() || up.empty() ? "" : " and ", up);
}

}  // namespace

std::string import_advice(const Scene& scene, const Mesh& mesh) {
  // The guesses are about a mesh file, and would wrongly move a height map or a tile map too.
  if (scene.level.file.empty() || is_baked(scene.level_path()) || is_tile_map(scene.level.file) ||
      !scene.map_paths().empty())
    return {};
  std::vector<Vec3> starts;
  for (const Actor& actor : std::span(scene.actors).first(std::min(scene.actors.size(), kMostStartsTried)))
    starts.push_back(actor.def.at);
  const ImportDef& import = scene.level.import;
  // Most bodies must stand, since one may land on the side of a wall by chance.
  const auto fits = [&](const ImportGuess& guess) {
    return 2 * count_standing(starts, mesh, guess, import.up) > starts.size();
  };
  if (fits({})) return {};
  for (const ImportGuess& guess : import_guesses()) {
    if (fits(guess))
      return fmt::format("\n{}: most bodies are off this level, {}", scene.level_path(),
                         fix_for(guess, import));
  }
  return {};
}

}  // namespace maniple::cli
