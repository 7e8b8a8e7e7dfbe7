#include "commands/play/save.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "io/output.hpp"
#include "simulation/hash_text.hpp"

namespace maniple::cli {

Result<std::string> save_played(const Stage& stage) {
  const std::string stem = std::filesystem::path(stage.scene().path).stem().string();
  for (int number = 1;; ++number) {
    const std::string path =
        fmt::format("{}-played{}.toml", stem, number == 1 ? "" : fmt::format("-{}", number));
    const Status written =
        create_file(path, fmt::format("# Saved by maniple play. It ends with the hash {}.\n{}",
                                      hash_text(stage.world()), format_scene(stage.played(), path)));
    if (written) return path;
    if (written.error().code != ErrorCode::refused) return written.error();
  }
}

}  // namespace maniple::cli
