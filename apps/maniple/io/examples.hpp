// The scenes that are installed with the program.
#pragma once

#include <filesystem>
#include <string>

namespace maniple::cli {

class Examples {
 public:
  /// `invoked_as` is the first word of the command line, for a system that cannot say where a program is.
  explicit Examples(const std::string& invoked_as);

  /// The file of the example with that name, if there is such an example and no file has the name. Otherwise
  /// `given`.
  std::string file_for(const std::string& given) const;
  /// The installed `share/maniple`, which has the examples in `scenes`.
  const std::filesystem::path& data_folder() const { return data_; }

 private:
  std::filesystem::path data_;
};

}  // namespace maniple::cli
