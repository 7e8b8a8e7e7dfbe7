// Ctrl-C and its like, which must leave no unfinished file behind.
#pragma once

#include <filesystem>
#include <mutex>
#include <set>

namespace maniple::cli {

/// From now on, a signal that ends the program first removes the unfinished files. Call it before any
/// other thread is started.
void tidy_when_interrupted();

/// While it is held, a signal waits, so files and their list can be changed together.
class Unfinished {
 public:
  Unfinished();

  /// Whatever is named as `file` is, with any further ending, goes too.
  void add(const std::filesystem::path& file);
  void forget(const std::filesystem::path& file);
  void remove_all() const;

 private:
  std::scoped_lock<std::recursive_mutex> lock_;
  std::set<std::filesystem::path>* files_;
};

}  // namespace maniple::cli
