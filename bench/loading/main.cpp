// How long levels take to be ready for a body of the usual build: from their meshes, and from baked files.
// Given no levels, how that grows with the size of a town. Given --large, what kilometres of ground cost.
#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <filesystem>
#include <random>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "child_process.hpp"
#include "maniple/level.hpp"
#include "sizes.hpp"
#include "towns.hpp"

namespace maniple {
namespace {

double processor_ms() { return 1e3 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

Result<Level> ready(const std::string& path) {
  Result<Level> level = load_level(path);
  if (!level) return level;
  if (const Result<const Surface*> surface = level->surface({}); !surface) return surface.error();
  return level;
}

Status print_row(const std::string& path, const std::string& baked_path) {
  double start = processor_ms();
  Result<Level> level = ready(path);
  const double baking = processor_ms() - start;
  if (!level) return level.error();
  if (const Status written = write_baked(*level, std::array{Build{}}, baked_path); !written)
    return written.error();

  start = processor_ms();
  const Result<Level> baked = ready(baked_path);
  const double loading = processor_ms() - start;
  if (!baked) return baked.error();
  fmt::print("| {} | {} | {} | {:.0f} | {:.1f} | {:.0f} |\n", path, level->mesh().triangles.size(),
             std::filesystem::file_size(baked_path) / 1000, baking, loading, baking / loading);
  return Done{};
}

struct Town {
  const char* name;
  int columns;
  int rows;
  int across;
  int along;
};

Status print_town(const Town& town, const std::filesystem::path& folder) {
  const Mesh lot = make_lot(town.across, town.along);
  write_obj_town(lot, lot_corners(town.columns, town.rows), folder / "town.obj");
  write_gltf_town(lot, lot_corners(town.columns, town.rows), folder / "town.gltf");
  const std::string baked_path = (folder / "town.mlevel").string();

  double start = processor_ms();
  const auto lap = [&] { return processor_ms() - std::exchange(start, processor_ms()); };
  if (const Result<Level> level = load_level((folder / "town.obj").string()); !level) return level.error();
  const double from_obj = lap();
  Result<Level> level = load_level((folder / "town.gltf").string());
  if (!level) return level.error();
  const double from_gltf = lap();
  if (const Result<const Surface*> surface = level->surface({}); !surface) return surface.error();
  const double baking = lap();
  if (const Status written = write_baked(*level, std::array{Build{}}, baked_path); !written)
    return written.error();
  const double writing = lap();
  if (const Result<Level> baked = ready(baked_path); !baked) return baked.error();
  const double reading = lap();

  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  fmt::print("| {} | {} | {:.0f} | {:.0f} | {:.0f} | {:.0f} | {:.0f} | {} |\n", town.name,
             level->mesh().triangles.size(), from_obj, from_gltf, baking, writing, reading,
             usage.ru_maxrss / 1000);
  return Done{};
}

bool print_towns(const std::filesystem::path& folder) {
  fmt::print(
      "| Town | Triangles | Load OBJ, ms | Load glTF, ms | Bake, ms | Write, ms | Read back, ms | Peak, MB "
      "|\n");
  fmt::print("|---|--:|--:|--:|--:|--:|--:|--:|\n");
  for (const Town& town : {Town{"200 by 200 m", 10, 10, 10, 10}, Town{"Ten times the area", 25, 40, 10, 10},
                           Town{"Ten times the detail", 10, 10, 25, 40}}) {
    if (!bench::run_in_child([&] { return print_town(town, folder); })) return false;
  }
  return true;
}

bool print_levels(std::span<char*> paths, const std::filesystem::path& folder) {
  fmt::print("| Level | Triangles | File, kB | From the mesh, ms | From the file, ms | Times faster |\n");
  fmt::print("|---|--:|--:|--:|--:|--:|\n");
  return std::ranges::all_of(paths, [&](const char* path) {
    return bench::succeeded(print_row(path, (folder / "level.mlevel").string()));
  });
}

bool print_tables(std::span<char*> words, const std::filesystem::path& folder) {
  if (words.empty()) return print_towns(folder);
  return std::string_view(words[0]) == "--large" ? bench::print_large_levels(folder)
                                                 : print_levels(words, folder);
}

}  // namespace
}  // namespace maniple

int main(int count, char** words) {
  const std::filesystem::path folder =
      std::filesystem::temp_directory_path() / fmt::format("maniple-{}", std::random_device()());
  std::filesystem::create_directory(folder);
  const bool done = maniple::print_tables({words + 1, words + count}, folder);
  std::filesystem::remove_all(folder);
  return done ? 0 : 2;
}
