// How an importer gives up. The libraries underneath throw, so the importers do too; `reported` catches all.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

namespace maniple::importer {

/// The cause and the way out. `reported` adds the name of the file.
class BadFile : public std::runtime_error {
 public:
  explicit BadFile(const std::string& cause, std::size_t line = 0) : std::runtime_error(cause), line_(line) {}

  /// From 1; 0 where no line is to blame.
  std::size_t line() const { return line_; }

 private:
  std::size_t line_;
};

/// For faults that no person made by hand, and that none can mend by hand.
inline BadFile damaged(const std::string& cause, std::size_t line = 0) {
  return BadFile(cause + "; the file is damaged, so export it again", line);
}

}  // namespace maniple::importer
