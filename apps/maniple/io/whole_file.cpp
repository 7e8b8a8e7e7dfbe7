#include "io/whole_file.hpp"

#include <filesystem>

#include "io/output.hpp"

namespace maniple::cli {

Status replace_file(const std::string& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.close();
  file.draft().keep();
  return file.draft().status();
}

Status create_file(const std::string& path, std::string_view bytes) {
  std::error_code ignored;
  if (std::filesystem::exists(path, ignored)) return Error{ErrorCode::refused, path + ": it exists already"};
  OutputFile file(path);
  file.write(bytes);
  file.close();
  file.draft().keep_as_new();
  return file.draft().status();
}

Status check_replaceable(const std::string& path) { return Draft(path).status(); }

}  // namespace maniple::cli
