#include "commands/play/watched_file.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "io/paths.hpp"
#include "io/progress.hpp"
#include "level_files/level_flags.hpp"

namespace maniple::cli {
namespace {

namespace fs = std::filesystem;

FileStamp stamp_of(const std::string& path) {
  std::error_code ignored;
  return {fs::last_write_time(path, ignored), fs::file_size(path, ignored)};
}

}  // namespace

WatchedFile::WatchedFile(const PlayFlags& flags, ParallelFor parallel_for)
    : path_(flags.file), bare_(flags.bare), parallel_for_(std::move(parallel_for)) {}

bool WatchedFile::is_level() const {
  const std::string ending = extension_of(path_);
  std::error_code ignored;
  return ending == ".obj" || ending == ".gltf" || ending == ".glb" || ending == ".mlevel" ||
         is_height_map(path_) || is_tile_map(path_) ||
         (fs::is_regular_file(path_, ignored) && is_baked(path_));
}

Result<Scene> WatchedFile::read_scene() const {
  if (!is_level()) return load_scene(path_);
  return Scene{.path = path_, .level = as_scene_level(fs::path(path_).filename().string(), bare_)};
}

Result<Level> WatchedFile::read_level(const Scene& scene) const {
  const LevelDef def{.parallel_for = parallel_for_, .progress = make_progress_bar()};
  return is_level() ? load_bare_level(path_, bare_, def) : load_scene_level(scene, def);
}

Error WatchedFile::with_flag_names(const Error& error) const {
  return {error.code, is_level() ? in_flags(error, path_) : error.message};
}

Result<LoadedScene> WatchedFile::load() {
  loaded_ = seen_ = stamp_of(path_);
  Result<Scene> scene = read_scene();
  if (!scene) return scene.error();

  const std::string settings = format_scene({.path = path_, .level = scene->level}, path_);
  std::vector<FileStamp> stamps;
  std::ranges::transform(level_files(*scene), std::back_inserter(stamps), stamp_of);
  if (!level_ || settings != level_settings_ || stamps != level_stamps_) {
    Result<Level> level = read_level(*scene);
    if (!level) return with_flag_names(level.error());
    level_ = std::make_shared<Level>(*std::move(level));
    level_settings_ = settings;
    level_stamps_ = stamps;
  }
  if (scene->actors.empty()) {
    // No body will ask for a bake, yet the navmesh shows where one can be placed.
    const Profile usual;
    const Result<const Surface*> baked =
        level_->surface({usual.radius, usual.height, usual.step, usual.slope});
    if (!baked) return with_flag_names(baked.error());
  }
  return LoadedScene{*std::move(scene), level_};
}

bool WatchedFile::was_saved() {
  const FileStamp now = stamp_of(path_);
  return std::exchange(seen_, now) == now && now != loaded_;
}

}  // namespace maniple::cli
