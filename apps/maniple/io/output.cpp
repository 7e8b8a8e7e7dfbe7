#include "io/output.hpp"

#include <cerrno>
#include <filesystem>
#include <system_error>
#include <utility>

namespace maniple::cli {

Status replace_file(const std::string& path, std::string_view bytes) { return Draft(path, bytes).commit(); }

Status create_file(const std::string& path, std::string_view bytes) {
  std::error_code ignored;
  if (std::filesystem::exists(path, ignored)) return Error{ErrorCode::refused, path + ": it exists already"};
  return Draft(path, bytes).commit_as_new();
}

Status check_replaceable(const std::string& path) { return Draft(path).status(); }

OutputFile::OutputFile(std::string path) : draft_(std::move(path)) {
  if (draft_.status()) stream_.open(draft_.path(), std::ios::binary | std::ios::app);
  note_failure();
}

void OutputFile::write(std::string_view bytes) {
  stream_ << bytes;
  note_failure();
}

void OutputFile::close() {
  stream_.close();
  note_failure();
  draft_.flush();
}

void OutputFile::note_failure() {
  if (!stream_) draft_.fail({errno != 0 ? errno : EIO, std::generic_category()});
}

}  // namespace maniple::cli
