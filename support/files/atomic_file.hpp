// Writes a file under a temporary name, the draft, which is renamed to the output only when it is complete.
#pragma once

#include <filesystem>
#include <mutex>
#include <set>
#include <span>
#include <string>
#include <system_error>

#include "maniple/result.hpp"

namespace maniple::files {

/// The drafts that exist, for a program that removes them when it is interrupted.
struct DraftList {
  std::recursive_mutex mutex;  ///< Held while a draft is created, renamed or removed.
  std::set<std::filesystem::path> paths;
  void (*before_write)() = [] {};  ///< Called before each draft is created.
};

/// Whether the path names a device, a pipe or a file that the shell opened, which a rename must not replace.
bool is_stream(const std::string& path);

enum class IfReadOnly : bool { replace, refuse };

/// Leaves nothing behind unless it is committed. It remembers its first failure, so that a full disk is never
/// taken for success. An output that is replaced keeps its permissions, and a link to it stays a link.
class AtomicFile {
 public:
  /// Creates the draft beside the output, with `bytes` in it and flushed. More may be written to `path()`.
  /// A device or a pipe has no draft, and is written into directly.
  explicit AtomicFile(std::string output, std::span<const std::byte> bytes = {},
                      IfReadOnly if_read_only = IfReadOnly::replace, DraftList* drafts = nullptr);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  /// Where to write; empty if the draft could not be created.
  const std::string& path() const { return path_; }
  const Status& status() const { return status_; }
  void fail(std::error_code why);
  /// Records the result of a write to `path()`. An error that names the draft is made to name the output.
  void note(const Status& written);

  /// Syncs what was written to `path()`, once that is closed. After this, only the rename can fail.
  void flush();
  /// Renames the draft to the output, if nothing has failed.
  const Status& commit();
  /// The same, but an output that exists is a failure, with the code `refused`.
  const Status& commit_as_new();

 private:
  DraftList own_drafts_;  ///< Used if the caller has no list.
  DraftList& drafts_;
  std::string output_;
  std::string path_;
  std::filesystem::path draft_;   ///< Empty if there is none, or once it is committed.
  std::filesystem::path target_;  ///< Where the output's links lead.
  Status status_ = Done{};
};

}  // namespace maniple::files
