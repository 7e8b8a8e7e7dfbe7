// The files that a command writes, whole or a piece at a time.
#pragma once

#include <fstream>
#include <string>
#include <string_view>

#include "io/interrupts.hpp"
#include "maniple/result.hpp"

namespace maniple::cli {

/// Whatever goes wrong, the file is left either as it was or with all of the bytes.
Status replace_file(const std::string& path, std::string_view bytes);
/// The same for a new file. If the name is taken, the error's code is `refused`.
Status create_file(const std::string& path, std::string_view bytes);
/// Whether there is a place to write the file in. It leaves nothing behind.
Status check_replaceable(const std::string& path);

/// A draft that is written as a stream.
class OutputFile {
 public:
  explicit OutputFile(std::string path);

  void write(std::string_view bytes);
  /// Closes and flushes the draft, which is then the caller's to commit.
  void close();
  Draft& draft() { return draft_; }

 private:
  void note_failure();

  Draft draft_;
  std::ofstream stream_;
};

}  // namespace maniple::cli
