// Standard error, and the files that a command writes.
#pragma once

#include <fstream>
#include <string>
#include <string_view>

#include "commands.hpp"
#include "maniple/result.hpp"

namespace maniple::cli {

/// Writes a line to standard error.
void complain(std::string_view message);
/// Complains, and gives the status for bad input.
Exit refuse(std::string_view message);

/// Whether two paths lead to one ordinary file, which need not exist yet.
bool same_file(const std::string& left, const std::string& right);

/// Whether the file could be written. It is left as it is.
Status check_writable(const std::string& path);

/// A file that remembers its first failure, so that a full disk is never taken for success.
class OutputFile {
 public:
  /// Creates or empties the file.
  explicit OutputFile(std::string path);

  void write(std::string_view bytes);
  void close();
  const Status& status() const { return status_; }

 private:
  void note_failure();

  std::string path_;
  std::ofstream stream_;
  Status status_ = Done{};
};

}  // namespace maniple::cli
