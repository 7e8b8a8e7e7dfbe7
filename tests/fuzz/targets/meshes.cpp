// Mesh files in general, and OBJ. An input is the file itself.
#include "fuzz/targets/meshes.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "fuzz/targets/editable_archive.hpp"
#include "fuzz/targets/input_folder.hpp"
#include "maniple/level.hpp"

namespace maniple::fuzz {
namespace {

void require_valid(const Mesh& mesh) {
  require(!mesh.triangles.empty(), "a mesh that is read has triangles");
  require(mesh.blocks.empty() || mesh.blocks.size() == mesh.triangles.size(),
          "each triangle blocks something");
  for (const auto& corners : mesh.triangles)
    require(std::ranges::max(corners) < mesh.vertices.size(), "a triangle's corners exist");
  for (const Vec3& at : mesh.vertices)
    require(std::isfinite(at.x) && std::isfinite(at.y) && std::isfinite(at.z), "a vertex is finite");
}

std::string run_obj(std::string_view input) { return play_mesh(read_mesh("a.obj", input)); }

std::vector<std::string> obj_seeds() {
  return {"v 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\nf 1 2 3\nf 1 3 4\n",
          "\xEF\xBB\xBF# An L\r\nmtllib a.mtl\r\no floor\r\nv 0 0 0\r\nv 0 0 6\r\nv 3 0 6\r\nv 3 0 3\r\n"
          "v 6 0 3 1\r\nv +6. 0 0e0\r\nvt 0 0\r\nvn 0 1 0\r\nf 1/1/1 2//1 3/1 \\\r\n4 5 6 # concave\r\n",
          "g west wall\nv -2 0 0\nv -2 3 0\nv -2 3 5\nv -2 0 5\nf -4 -3 -2 -1\ng glass\nusemtl a\nf 4 3 2 1\n"
          "o ramp\nf 1 4 5 6\nv 5 1.5 5\nv 5 1.5 0\nl 1 2\n"};
}

/// Most changes are to a word or a line.
bool mutate_obj(std::string& input, Rng& rng) {
  static const std::vector<std::string> kSeeds = obj_seeds();
  constexpr std::array kWords = {"0",       "1",    "-1",    "2",      "5",          "7",
                                 "-3.5",    "30",   "900",   "-31999", "32001",      "1e9",
                                 "3e38",    "1e39", "1e300", "1e-40",  "1e-320",     "nan",
                                 "1 2 3 4", "\\",   "1/2/3", "#",      "2147483647", "-2147483648"};
  if (rng() % 16 == 0) input = one_of(kSeeds, rng);
  const auto way = rng() % 4;
  const std::size_t blank = input.find(' ', rng() % (input.size() + 1));
  if (way == 0 || blank == std::string::npos) return false;
  if (way == 1) {
    const std::vector<std::string> lines = lines_of(input + '\n' + one_of(kSeeds, rng));
    input.insert(input.rfind('\n', blank) + 1, one_of(lines, rng) + '\n');
  } else {
    input.replace(blank + 1, input.find_first_of(" \r\n", blank + 1) - blank - 1, one_of(kWords, rng));
  }
  return true;
}

}  // namespace

std::string_view without_verdict_line(std::string_view input) {
  return input.starts_with("# ") ? input.substr(input.find('\n') + 1) : input;
}

Result<Mesh> read_mesh(const std::string& name, std::string_view bytes) {
  static const InputFolder kFolder("floor.bin", floor_bytes());
  const std::string path = kFolder.write(name, bytes);
  ImportDef import;
  if (bytes.find("glass") != std::string_view::npos) import.see_through = {"glass"};
  Result<Mesh> mesh = load_mesh(path, import);
  if (mesh) require_valid(*mesh);
  if (!mesh) refusal_of(path, mesh.error());
  return mesh;
}

std::string refusal_of(const std::string& path, const Error& error) {
  require(error.message.starts_with(path), "a refusal names the file", error.message);
  return error.message;
}

std::string play_mesh(Result<Mesh> mesh) {
  if (!mesh) return mesh.error().message;

  // A large bake is slow, but not a bug.
  const MeshSummary summary = summarise(*mesh);
  if (summary.triangles > 200 || summary.max.x - summary.min.x > 40 || summary.max.z - summary.min.z > 40)
    return "too costly";
  return play_level(make_level(*std::move(mesh), {.cell = 1}), summary.min, summary.max);
}

std::string play_level(Result<Level> level, Vec3 near, Vec3 far) {
  if (!level) return level.error().message;
  level->sight(near, far);
  const Result<const Surface*> surface = level->surface({});
  if (!surface) return surface.error().message;
  (*surface)->locate(far, 10);
  return kPlayed;
}

Target obj_target() { return {"obj", run_obj, obj_seeds, mutate_obj}; }

}  // namespace maniple::fuzz
