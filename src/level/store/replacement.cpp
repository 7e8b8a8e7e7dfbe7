#include "level/store/replacement.hpp"

#include <cerrno>
#include <cstdio>
#include <optional>
#include <random>
#include <system_error>

#ifdef _WIN32
#include <io.h>
#else
#include <fcntl.h>
#include <unistd.h>
#endif

#include "level/store/file/baked_file.hpp"

namespace maniple::store {
namespace {

std::error_code last_error() { return {errno, std::generic_category()}; }

/// All the way to the disk, or a power cut soon after the rename could leave the name on an empty file.
std::error_code write_through(std::FILE* file, std::span<const std::byte> bytes) {
  if (bytes.empty()) return {};
  if (std::fwrite(bytes.data(), 1, bytes.size(), file) != bytes.size() || std::fflush(file) != 0)
    return last_error();
#ifdef _WIN32
  const bool synced = _commit(_fileno(file)) == 0;
#else
  const bool synced = fsync(fileno(file)) == 0;
#endif
  // Some file systems cannot be asked.
  return synced || errno == EINVAL ? std::error_code() : last_error();
}

/// The file gets its name only when it is whole, so a process that is killed leaves no part of one. Nothing
/// where the system cannot do that.
std::optional<std::error_code> write_then_name([[maybe_unused]] const std::filesystem::path& path,
                                               [[maybe_unused]] std::span<const std::byte> bytes) {
#ifdef O_TMPFILE
  const std::filesystem::path folder = path.has_parent_path() ? path.parent_path() : ".";
  const int descriptor = open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
  if (descriptor < 0) return std::nullopt;
  std::FILE* file = fdopen(descriptor, "wb");
  if (file == nullptr) {
    close(descriptor);
    return std::nullopt;
  }
  const std::error_code error = write_through(file, bytes);
  const std::string unnamed = "/proc/self/fd/" + std::to_string(descriptor);
  const bool is_settled =
      error || linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
  std::fclose(file);
  if (is_settled) return error;
#endif
  return std::nullopt;
}

std::error_code write_draft(const std::filesystem::path& path, std::span<const std::byte> bytes) {
  if (const std::optional<std::error_code> result = write_then_name(path, bytes)) return *result;
#ifdef _WIN32
  std::FILE* file = _wfopen(path.c_str(), L"wb");
#else
  std::FILE* file = std::fopen(path.c_str(), "wb");
#endif
  if (file == nullptr) return last_error();
  const std::error_code error = write_through(file, bytes);
  return std::fclose(file) == 0 || error ? error : last_error();
}

}  // namespace

Replacement::Replacement(const std::string& path) : name_(path) {
  std::error_code error;
  // Through a link, it is the file that is replaced.
  target_ = std::filesystem::weakly_canonical(path_from_utf8(path), error);
  if (error) target_ = path_from_utf8(path);
  draft_ = target_;
  draft_ += "." + std::to_string(std::random_device()()) + ".part";
}

Status Replacement::try_out() const {
  std::error_code ignored;
  const std::filesystem::file_status status = std::filesystem::status(target_, ignored);
  if (!target_.has_filename() ||
      (std::filesystem::exists(status) && !std::filesystem::is_regular_file(status))) {
    return fault("it is a folder or a device; name an ordinary file");
  }
  const std::error_code error = write_draft(draft_, {});
  std::filesystem::remove(draft_, ignored);
  if (error) return fault(error.message());
  return Done{};
}

Status Replacement::commit(std::span<const std::byte> bytes) const {
  std::error_code error = write_draft(draft_, bytes);
  if (!error) std::filesystem::rename(draft_, target_, error);
  if (!error) return Done{};
  std::error_code ignored;
  std::filesystem::remove(draft_, ignored);
  return fault(error.message());
}

Error Replacement::fault(const std::string& cause) const {
  return {ErrorCode::bad_file, name_ + ": cannot write: " + cause};
}

}  // namespace maniple::store
