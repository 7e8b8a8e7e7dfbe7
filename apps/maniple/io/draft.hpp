// Every output is written under a spare name, and takes its own only when it is complete.
#pragma once

#include <filesystem>
#include <string>
#include <system_error>

#include "maniple/result.hpp"

namespace maniple::cli {

/// Unless it is kept, it leaves nothing behind. It remembers its first failure, so that a full disk is never
/// taken for success.
class Draft {
 public:
  /// Creates an empty file beside the output. A device or a pipe is written into directly.
  explicit Draft(std::string output);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  /// Where to write; empty if there is nowhere.
  const std::string& path() const { return path_; }
  const Status& status() const { return status_; }
  void fail(std::error_code why);
  /// Takes the outcome of a write by a library, whose message would name the draft.
  void note(const Status& written);

  /// Call it once the file is closed. After it, only a rename is left to fail.
  void flush();
  /// Puts it in the output's place, if nothing has failed.
  void keep();
  /// The same, but an output that exists is a failure, with the code `refused`.
  void keep_as_new();

 private:
  std::string output_;
  std::filesystem::path target_;  // Where the output's links lead. Empty if there is no spare file.
  std::string path_;
  Status status_ = Done{};
};

}  // namespace maniple::cli
