#include "commands/run/game_save.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <system_error>

#include "files/input_file.hpp"

namespace maniple::cli {
namespace {

constexpr std::uint64_t kMostSaveBytes = 256 * files::kMebibyte;

// A snapshot includes the save as it was then. Loading a different save over it would change the run, and
// writing the run's save over the file would lose what the file has gained since.
Status check_save_matches(const std::string& bytes, const World& resumed, Terrain& terrain) {
  if (bytes == resumed.save()) return Done{};
  if (Status valid = World({.terrain = &terrain}).load_save(bytes); !valid) return valid;
  return Error{
      ErrorCode::bad_file,
      "the save is not of the moment of the snapshot, so a resumed run could lose a part of it; give "
      "--save a new file, or leave out --resume"};
}

}  // namespace

Result<bool> read_save(const std::string& path, Stage& stage, Terrain& terrain, bool is_resumed) {
  namespace fs = std::filesystem;
  // Any other failure is the reader's to report: a save that cannot be seen must not be taken for none.
  std::error_code ignored;
  if (fs::symlink_status(path, ignored).type() == fs::file_type::not_found) return false;
  const Result<std::string> bytes = files::read_file(path, "the save", kMostSaveBytes);
  if (!bytes) return bytes.error();
  World& world = stage.world();
  const Status taken = is_resumed ? check_save_matches(*bytes, world, terrain) : world.load_save(*bytes);
  if (!taken) return Error{taken.error().code, fmt::format("{}: {}", path, taken.error().message)};
  return true;
}

}  // namespace maniple::cli
