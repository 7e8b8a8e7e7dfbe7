// Runs the built program as a user would, in a folder of its own.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace maniple {

struct RunResult {
  int status = -1;  ///< -1 if the program was killed.
  std::string out;
  std::string err;
};

class Folder {
 public:
  Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  void write(const std::string& name, std::string_view text) const;
  std::string read(const std::string& name) const;
  std::vector<std::string> lines(const std::string& name) const;
  /// `arguments` go through the shell, after the commands in `setting`, such as "ulimit -f 1".
  RunResult maniple(const std::string& arguments, const std::string& setting = ":") const;
  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace maniple
