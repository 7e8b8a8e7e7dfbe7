// The file that `maniple play` was given: a scene, or a bare level.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "commands/play/play.hpp"
#include "maniple/scene.hpp"

namespace maniple::cli {

/// Changes when a file is saved.
struct FileStamp {
  std::filesystem::file_time_type written;
  std::uintmax_t size = 0;

  friend bool operator==(const FileStamp&, const FileStamp&) = default;
};

/// A scene as its file has it, and its level.
struct LoadedScene {
  Scene scene;
  std::shared_ptr<Level> level;
};

class WatchedFile {
 public:
  WatchedFile(const PlayFlags& flags, ParallelFor parallel_for);

  bool is_level() const;
  /// Reads the file. The level's bake is reused while its files and settings stay the same.
  Result<LoadedScene> load();
  /// Whether the file has changed since `load`, but not since the last call: an editor may still be writing
  /// it.
  bool was_saved();

 private:
  Result<Scene> read_scene() const;
  Result<Level> read_level(const Scene& scene) const;
  Error with_flag_names(const Error& error) const;

  std::string path_;
  LevelFlags bare_;
  ParallelFor parallel_for_;
  FileStamp loaded_;
  FileStamp seen_;
  std::shared_ptr<Level> level_;
  std::string level_settings_;
  std::vector<FileStamp> level_stamps_;
};

}  // namespace maniple::cli
