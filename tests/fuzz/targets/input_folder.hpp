#pragma once

#include <filesystem>
#include <fstream>
#include <random>
#include <string>
#include <string_view>

namespace maniple::fuzz {

/// A glTF or a Tiled map can read what lies beside it, so inputs get a folder to themselves.
class InputFolder {
 public:
  InputFolder() { std::filesystem::create_directory(path_); }
  /// With one file for inputs to name.
  InputFolder(const std::string& name, std::string_view bytes) : InputFolder() { write(name, bytes); }
  InputFolder(const InputFolder&) = delete;
  InputFolder& operator=(const InputFolder&) = delete;
  ~InputFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  /// Gives the file's path.
  std::string write(const std::string& name, std::string_view bytes) const {
    // To write over a file makes some file systems wait for the disk.
    std::filesystem::remove(path_ / name);
    std::ofstream(path_ / name, std::ios::binary) << bytes;
    return (path_ / name).string();
  }

 private:
  std::filesystem::path path_ =
      std::filesystem::temp_directory_path() / ("maniple-fuzz-" + std::to_string(std::random_device()()));
};

}  // namespace maniple::fuzz
