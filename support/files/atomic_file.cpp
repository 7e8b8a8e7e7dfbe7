#include "files/atomic_file.hpp"

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <optional>
#include <random>
#include <utility>
#ifdef _WIN32
#include <io.h>
#else
#include <fcntl.h>
#include <unistd.h>
#endif

#include "files/utf8_path.hpp"

namespace maniple::files {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

/// Where a link leads, even if nothing is there yet.
fs::path follow_links(const fs::path& path) {
  constexpr int kMostLinks = 40;
  std::error_code ignored;
  fs::path target = fs::absolute(path, ignored);
  for (int links = 0; links < kMostLinks && fs::is_symlink(target, ignored); ++links)
    target = target.parent_path() / fs::read_symlink(target, ignored);
  return target;
}

/// The draft of a draft extends that draft's name, so that a program which removes the first finds both.
fs::path draft_path_for(fs::path target) {
  if (target.extension() != ".part") target.replace_filename("maniple");
  return target += "-" + std::to_string(std::random_device()()) + ".part";
}

std::FILE* open_file(const fs::path& path, const char* mode) {
#ifdef _WIN32
  return _wfopen(path.c_str(), fs::path(mode).c_str());
#else
  return std::fopen(path.c_str(), mode);
#endif
}

/// Without this, a power cut soon after the rename could leave the output empty.
std::error_code sync_to_disk(std::FILE* file) {
  if (std::fflush(file) != 0) return last_error();
#ifdef _WIN32
  const bool synced = _commit(_fileno(file)) == 0;
#else
  const bool synced = fsync(fileno(file)) == 0;
#endif
  // Some file systems do not support it.
  return synced || errno == EINVAL ? std::error_code() : last_error();
}

/// `path` names the open `file`, which gets the permissions of the `old` one before it gets any bytes.
std::error_code fill(std::FILE* file, const fs::path& path, std::span<const std::byte> bytes,
                     fs::file_status old) {
  std::error_code ignored;
  if (fs::exists(old)) fs::permissions(path, old.permissions(), ignored);
  if (bytes.empty()) return {};
  return std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() ? sync_to_disk(file) : last_error();
}

/// Fails if the file exists, and leaves no file if it fails in any other way.
std::error_code create_named(const fs::path& path, std::span<const std::byte> bytes, fs::file_status old) {
  std::FILE* file = open_file(path, "wbx");
  if (file == nullptr) return last_error();
  std::error_code error = fill(file, path, bytes, old);
  if (std::fclose(file) != 0 && !error) error = last_error();
  std::error_code ignored;
  if (error) fs::remove(path, ignored);
  return error;
}

/// The same, but the file gets its name only when it is whole, so a process that is killed leaves no part of
/// it. Returns nothing where the system has no unnamed files.
std::optional<std::error_code> create_unnamed([[maybe_unused]] const fs::path& path,
                                              [[maybe_unused]] std::span<const std::byte> bytes,
                                              [[maybe_unused]] fs::file_status old) {
#ifdef O_TMPFILE
  const int descriptor = open(path.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
  if (descriptor < 0) return std::nullopt;
  std::FILE* file = fdopen(descriptor, "wb");
  if (file == nullptr) {
    close(descriptor);
    return std::nullopt;
  }
  const fs::path unnamed = "/proc/self/fd/" + std::to_string(descriptor);
  const std::error_code error = fill(file, unnamed, bytes, old);
  const bool is_settled =
      error || linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
  std::fclose(file);
  if (is_settled) return error;
#endif
  return std::nullopt;
}

}  // namespace

bool is_stream(const std::string& path) {
  std::error_code ignored;
  return fs::is_other(to_path(path), ignored) || path == "/dev/stdout" || path == "/dev/stderr" ||
         path.starts_with("/dev/fd/");
}

AtomicFile::AtomicFile(std::string output, std::span<const std::byte> bytes, IfReadOnly if_read_only,
                       DraftList* drafts)
    : drafts_(drafts != nullptr ? *drafts : own_drafts_), output_(std::move(output)) {
  if (is_stream(output_)) {
    path_ = output_;
    if (bytes.empty()) return;
    std::ofstream stream(to_path(path_), std::ios::binary | std::ios::app);
    if (!stream.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)).flush())
      fail(last_error());
    return;
  }
  target_ = follow_links(to_path(output_));
  std::error_code ignored;
  const fs::file_status old = fs::status(target_, ignored);
  // Opening finds a folder, and also a read-only file, which a rename would replace without complaint.
  if (if_read_only == IfReadOnly::refuse && fs::exists(old) && !std::ofstream(target_, std::ios::app)) {
    fail(last_error());
    return;
  }
  fs::path draft = draft_path_for(target_);
  const std::u8string name = draft.u8string();
  path_.assign(name.begin(), name.end());

  const std::scoped_lock lock(drafts_.mutex);
  drafts_.before_write();
  drafts_.paths.insert(draft);
  const std::optional<std::error_code> unnamed = create_unnamed(draft, bytes, old);
  fail(unnamed ? *unnamed : create_named(draft, bytes, old));
  if (status_) {
    draft_ = std::move(draft);
  } else {
    drafts_.paths.erase(draft);
    path_.clear();
  }
}

AtomicFile::~AtomicFile() {
  if (draft_.empty()) return;
  const std::scoped_lock lock(drafts_.mutex);
  std::error_code ignored;
  fs::remove(draft_, ignored);
  drafts_.paths.erase(draft_);
}

void AtomicFile::fail(std::error_code why) {
  if (why && status_) status_ = Error{ErrorCode::bad_file, output_ + ": cannot write: " + why.message()};
}

void AtomicFile::note(const Status& written) {
  if (written || !status_) return;
  Error error = written.error();
  if (error.message.starts_with(path_)) error.message.replace(0, path_.size(), output_);
  status_ = error;
}

void AtomicFile::flush() {
  if (draft_.empty() || !status_) return;
  std::FILE* file = open_file(draft_, "ab");
  fail(file == nullptr ? last_error() : sync_to_disk(file));
  if (file != nullptr) std::fclose(file);
}

const Status& AtomicFile::commit() {
  if (draft_.empty() || !status_) return status_;
  const std::scoped_lock lock(drafts_.mutex);
  std::error_code error;
  fs::rename(draft_, target_, error);
  fail(error);
  if (!error) drafts_.paths.erase(std::exchange(draft_, {}));
  return status_;
}

const Status& AtomicFile::commit_as_new() {
  if (!status_) return status_;
  const std::scoped_lock lock(drafts_.mutex);
  // Creating the output tests and reserves its name in one step.
  const fs::path output = to_path(output_);
  const std::error_code error = create_named(output, {}, fs::file_status(fs::file_type::not_found));
  if (error == std::errc::file_exists) status_ = Error{ErrorCode::refused, output_ + ": it exists already"};
  fail(error);
  std::error_code ignored;
  if (!error && !commit()) fs::remove(output, ignored);
  return status_;
}

}  // namespace maniple::files
