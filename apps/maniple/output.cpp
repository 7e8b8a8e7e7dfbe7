#include "output.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <filesystem>
#include <iostream>
#include <system_error>
#include <utility>

namespace maniple::cli {
namespace {

Error cannot_write(const std::string& path) {
  return {ErrorCode::bad_file,
          fmt::format("{}: cannot write: {}", path, std::generic_category().message(errno))};
}

}  // namespace

void complain(std::string_view message) { std::cerr << message << '\n'; }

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

Status check_writable(const std::string& path) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  const fs::file_status found = fs::symlink_status(path, ignored);
  // A pipe's reader would take the trial for the whole output.
  if (path.empty() || fs::is_other(path, ignored)) return Done{};
  if (!std::ofstream(path, std::ios::app)) return cannot_write(path);
  if (!fs::exists(found)) fs::remove(path, ignored);
  return Done{};
}

OutputFile::OutputFile(std::string path) : path_(std::move(path)), stream_(path_, std::ios::binary) {
  note_failure();
}

void OutputFile::write(std::string_view bytes) {
  stream_ << bytes;
  note_failure();
}

void OutputFile::close() {
  stream_.close();
  note_failure();
}

void OutputFile::note_failure() {
  if (!stream_ && status_) status_ = cannot_write(path_);
}

}  // namespace maniple::cli
