// How long levels take to be ready for a body of the usual build: from their meshes, and from baked files.
#include <fmt/core.h>

#include <array>
#include <cstdio>
#include <ctime>
#include <filesystem>
#include <random>
#include <span>
#include <string>

#include "maniple/level.hpp"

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

}  // namespace
}  // namespace maniple

int main(int count, char** words) {
  if (count < 2) {
    fmt::print(stderr, "Usage: maniple-bench-loading LEVEL...\n");
    return 2;
  }
  const std::filesystem::path baked =
      std::filesystem::temp_directory_path() / fmt::format("maniple-{}.mlevel", std::random_device()());
  fmt::print("| Level | Triangles | File, kB | From the mesh, ms | From the file, ms | Times faster |\n");
  fmt::print("|---|--:|--:|--:|--:|--:|\n");
  for (const char* path : std::span(words + 1, words + count)) {
    const maniple::Status done = maniple::print_row(path, baked.string());
    std::filesystem::remove(baked);
    if (done) continue;
    fmt::print(stderr, "{}\n", done.error().message);
    return 2;
  }
}
