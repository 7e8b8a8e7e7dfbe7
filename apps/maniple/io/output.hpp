// Standard error, and the files that a command writes.
#pragma once

#include <fstream>
#include <string>
#include <string_view>
#include <vector>

#include "commands/commands.hpp"
#include "io/interrupts.hpp"
#include "maniple/result.hpp"

namespace maniple::cli {

/// Writes lines to standard error, with any other control character spelt out.
void complain(std::string_view message);
/// Complains, and gives the status for bad input.
Exit refuse(std::string_view message);

/// Whether two paths lead to one ordinary file, which need not exist yet.
bool same_file(const std::string& left, const std::string& right);

/// The files that a scene's level is read from.
std::vector<std::string> level_files(const Scene& scene);

/// In lower case, with its dot.
std::string extension_of(const std::string& path);
/// Whether the extension is `.toml`, in any case.
bool is_named_as_scene(const std::string& path);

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
