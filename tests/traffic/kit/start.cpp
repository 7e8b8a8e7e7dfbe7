#include "traffic/kit/start.hpp"

#include <fstream>
#include <iomanip>
#include <limits>
#include <sstream>

namespace maniple::traffic_kit {
namespace {

std::string format_obj(const Mesh& mesh) {
  std::ostringstream text;
  text << std::setprecision(std::numeric_limits<double>::max_digits10);
  for (const Vec3 at : mesh.vertices) text << "v " << at.x << ' ' << at.y << ' ' << at.z << '\n';
  for (const auto& [a, b, c] : mesh.triangles) text << "f " << a + 1 << ' ' << b + 1 << ' ' << c + 1 << '\n';
  return text.str();
}

void write_file(const std::filesystem::path& path, const std::string& text) {
  if (!(std::ofstream(path, std::ios::binary) << text << std::flush))
    throw std::runtime_error(path.string() + ": cannot be written");
}

}  // namespace

Level make_level_of(const Start& start) {
  if (start.mesh.triangles.empty()) return checked(load_scene_level(start.scene));
  return checked(make_level(start.mesh, {.cell = start.scene.level.cell}));
}

void add_actor(Scene& scene, ActorKind kind, const SquadDef& def, const std::optional<MoveDef>& move) {
  const std::string name = (kind == ActorKind::squad ? "s" : "u") + std::to_string(scene.actors.size());
  scene.actors.push_back({.kind = kind, .name = name, .def = def});
  if (move) scene.orders.push_back({.verb = "move", .who = name, .move = *move});
}

std::filesystem::path write_start(const Start& start, const std::filesystem::path& folder) {
  std::filesystem::path path = folder / (start.name + ".toml");
  Scene scene = start.scene;
  scene.path = path.string();
  if (!start.mesh.triangles.empty()) {
    scene.level.file = start.name + ".obj";
    write_file(folder / scene.level.file, format_obj(start.mesh));
  }
  write_file(path, "# " + start.summary + "\n" + format_scene(scene, scene.path));
  return path;
}

}  // namespace maniple::traffic_kit
