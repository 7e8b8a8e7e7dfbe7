#include "save.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>

#include "account.hpp"
#include "output.hpp"

namespace maniple::cli {

Result<std::string> save_played(const Stage& stage) {
  const std::string stem = std::filesystem::path(stage.scene().path).stem().string();
  for (int number = 1;; ++number) {
    const std::string path =
        fmt::format("{}-played{}.toml", stem, number == 1 ? "" : fmt::format("-{}", number));
    // "x" claims the name and finds it taken in one act. Any other failure recurs below, and is reported.
    if (std::FILE* claimed = std::fopen(path.c_str(), "wx")) {
      std::fclose(claimed);
    } else if (errno == EEXIST) {
      continue;
    }
    OutputFile file(path);
    file.write(fmt::format("# Saved by maniple play. It ends with the hash {}.\n", hash_text(stage.world())));
    file.write(format_scene(stage.played(), path));
    file.close();
    if (!file.status()) return file.status().error();
    return path;
  }
}

}  // namespace maniple::cli
