#include "io/output.hpp"

#include <cerrno>
#include <filesystem>
#include <iostream>
#include <locale>
#include <sstream>
#include <system_error>
#include <utility>

namespace maniple::cli {

void complain(std::string_view message) {
  std::istringstream lines{std::string(message)};
  for (std::string line; std::getline(lines, line);) std::cerr << printable(line) + '\n';
}

Exit refuse(std::string_view message) {
  complain(message);
  return Exit::bad_input;
}

bool same_file(const std::string& left, const std::string& right) {
  namespace fs = std::filesystem;
  if (left.empty() || right.empty()) return false;
  std::error_code ignored;
  if (fs::exists(left, ignored))
    return fs::is_regular_file(left, ignored) && fs::equivalent(left, right, ignored);
  const fs::path resolved = fs::weakly_canonical(fs::absolute(left, ignored), ignored);
  return !resolved.empty() && resolved == fs::weakly_canonical(fs::absolute(right, ignored), ignored);
}

std::vector<std::string> level_files(const Scene& scene) {
  std::vector<std::string> paths = scene.map_paths();
  if (!scene.level.file.empty()) paths.push_back(scene.level_path());
  return paths;
}

std::string extension_of(const std::string& path) {
  std::string extension = std::filesystem::path(path).extension().string();
  for (char& letter : extension) letter = std::tolower(letter, std::locale::classic());
  return extension;
}

bool is_named_as_scene(const std::string& path) { return extension_of(path) == ".toml"; }

Status replace_file(const std::string& path, std::string_view bytes) { return Draft(path, bytes).commit(); }

Status create_file(const std::string& path, std::string_view bytes) {
  std::error_code ignored;
  if (std::filesystem::exists(path, ignored)) return Error{ErrorCode::refused, path + ": it exists already"};
  return Draft(path, bytes).commit_as_new();
}

Status check_replaceable(const std::string& path) { return Draft(path).status(); }

OutputFile::OutputFile(std::string path) : draft_(std::move(path)) {
  if (draft_.status()) stream_.open(draft_.path(), std::ios::binary | std::ios::app);
  note_failure();
}

void OutputFile::write(std::string_view bytes) {
  stream_ << bytes;
  note_failure();
}

void OutputFile::close() {
  stream_.close();
  note_failure();
  draft_.flush();
}

void OutputFile::note_failure() {
  if (!stream_) draft_.fail({errno != 0 ? errno : EIO, std::generic_category()});
}

}  // namespace maniple::cli
