#include "io/draft.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <random>
#include <utility>
#if __has_include(<unistd.h>)
#include <unistd.h>
#endif

#include "io/interrupts.hpp"

namespace maniple::cli {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

/// A rename would put an ordinary file in its place, or take a file from under the shell that opened it.
bool is_stream(const std::string& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored) || path == "/dev/stdout" || path == "/dev/stderr" ||
         path.starts_with("/dev/fd/");
}

/// Where a link leads, even if nothing is there yet, so that the link is kept.
fs::path target_of(const std::string& path) {
  constexpr int kMostLinks = 40;
  std::error_code ignored;
  fs::path target = fs::absolute(path, ignored);
  for (int links = 0; links < kMostLinks && fs::is_symlink(target, ignored); ++links)
    target = target.parent_path() / fs::read_symlink(target, ignored);
  return target;
}

/// Creates the file and finds it taken in one act.
std::error_code claim(const std::string& path) {
  std::FILE* claimed = std::fopen(path.c_str(), "wx");
  if (claimed == nullptr) return last_error();
  std::fclose(claimed);
  return {};
}

}  // namespace

Draft::Draft(std::string output) : output_(std::move(output)) {
  if (is_stream(output_)) {
    path_ = output_;
    return;
  }
  std::error_code ignored;
  const fs::path target = target_of(output_);
  // A rename would pass over a folder's refusal, or that of a file which is read-only.
  if (fs::exists(target, ignored) && !std::ofstream(target, std::ios::app)) {
    fail(last_error());
    return;
  }
  const fs::path spare = target.parent_path() / fmt::format("maniple-{:08x}.part", std::random_device()());
  Unfinished unfinished;
  fail(claim(spare.string()));
  if (!status_) return;
  unfinished.add(spare);
  target_ = target;
  path_ = spare.string();
  if (const fs::file_status old = fs::status(target, ignored); fs::exists(old))
    fs::permissions(spare, old.permissions(), ignored);
}

Draft::~Draft() {
  if (target_.empty()) return;
  Unfinished unfinished;
  std::remove(path_.c_str());
  unfinished.forget(path_);
}

void Draft::fail(std::error_code why) {
  if (why && status_)
    status_ = Error{ErrorCode::bad_file, fmt::format("{}: cannot write: {}", output_, why.message())};
}

void Draft::note(const Status& written) {
  if (written || !status_) return;
  Error error = written.error();
  if (error.message.starts_with(path_)) error.message.replace(0, path_.size(), output_);
  status_ = error;
}

// Without this, a power cut soon after the rename could leave the new name on an empty file.
void Draft::flush() {
#if __has_include(<unistd.h>)
  if (target_.empty() || !status_) return;
  std::FILE* file = std::fopen(path_.c_str(), "ab");
  // Some file systems cannot be asked.
  if (file == nullptr || (fsync(fileno(file)) != 0 && errno != EINVAL)) fail(last_error());
  if (file != nullptr) std::fclose(file);
#endif
}

void Draft::keep() {
  if (target_.empty() || !status_) return;
  Unfinished unfinished;
  std::error_code error;
  fs::rename(path_, target_, error);
  fail(error);
  if (error) return;
  unfinished.forget(path_);
  target_.clear();
}

void Draft::keep_as_new() {
  if (!status_) return;
  const Unfinished unfinished;
  const std::error_code error = claim(output_);
  if (error == std::errc::file_exists) status_ = Error{ErrorCode::refused, output_ + ": it exists already"};
  fail(error);
  keep();
  if (!error && !status_) std::remove(output_.c_str());
}

}  // namespace maniple::cli
