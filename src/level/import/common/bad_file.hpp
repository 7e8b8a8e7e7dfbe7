// The importers' exception. The libraries underneath throw, so the importers do too; `catch_errors` catches
// all.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

namespace maniple::importer {

/// The message gives the cause and the remedy. `catch_errors` adds the name of the file.
class BadFile : public std::runtime_error {
 public:
  explicit BadFile(const std::string& cause, std::size_t line = 0) : std::runtime_error(cause), line_(line) {}

  /// From 1; 0 where no line is to blame.
  std::size_t line() const { return line_; }

 private:
  std::size_t line_;
};

/// An error for corrupt data, which cannot be fixed by hand.
inline BadFile damaged(const std::string& cause, std::size_t line = 0) {
  return BadFile(cause + "; the file is damaged, so export it again", line);
}

}  // namespace maniple::importer
