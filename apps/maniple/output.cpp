#include "output.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <filesystem>
#include <iostream>
#include <system_error>
#include <utility>

namespace maniple::cli {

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
  if (stream_ || !status_) return;
  status_ = Error{ErrorCode::bad_file,
                  fmt::format("{}: cannot write: {}", path_, std::generic_category().message(errno))};
}

}  // namespace maniple::cli
