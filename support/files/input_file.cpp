#include "files/input_file.hpp"

#include <cerrno>

#include "files/utf8_path.hpp"

namespace maniple::files {

std::string describe(ReadFault fault, std::string_view subject, std::error_code error) {
  const std::string start(subject);
  switch (fault) {
    case ReadFault::not_found: return start + " does not exist; check its name and folder";
    case ReadFault::bad_path: return start + " cannot be opened: " + error.message();
    case ReadFault::directory:
    case ReadFault::device: return start + " is a folder or a device; name an ordinary file";
    default: return start + " cannot be read; check its permissions";
  }
}

InputFile::InputFile(const std::filesystem::path& path) { fault_ = open(path); }

ReadFault InputFile::open(const std::filesystem::path& path) {
  namespace fs = std::filesystem;
  const fs::file_status status = fs::status(path, error_);
  if (status.type() == fs::file_type::not_found) return ReadFault::not_found;
  if (fs::is_directory(status)) return ReadFault::directory;
  if (fs::is_other(status)) return ReadFault::device;
  size_ = fs::file_size(path, error_);
  if (error_) return ReadFault::bad_path;
  stream_.open(path, std::ios::binary);
  if (stream_) return ReadFault::none;
  error_ = {errno, std::generic_category()};
  return ReadFault::unreadable;
}

bool InputFile::read(std::uint64_t offset, std::span<std::byte> into) {
  stream_.clear();
  stream_.seekg(static_cast<std::streamoff>(offset));
  return !stream_.read(reinterpret_cast<char*>(into.data()), std::ssize(into)).fail();
}

Result<std::string> read_file(const std::string& path, std::string_view what, std::uint64_t most_bytes) {
  const auto unreadable = [&](const std::string& why) {
    return Error{ErrorCode::bad_file, path + ": cannot read " + std::string(what) + ": " + why};
  };
  InputFile file(to_path(path));
  if (file.fault() == ReadFault::directory) return unreadable("it is a directory; name a file in it");
  if (file.fault() == ReadFault::device) return unreadable("it is a pipe or a device; name an ordinary file");
  if (file.fault() != ReadFault::none) {
    std::string why = file.error().message();
    if (why[0] >= 'A' && why[0] <= 'Z') why[0] += 'a' - 'A';
    return unreadable(why);
  }
  if (file.size() > most_bytes) {
    return unreadable("it has " + std::to_string(file.size()) + " bytes, and the limit is " +
                      std::to_string(most_bytes / kMebibyte) + " MiB; see that it is the right file");
  }
  std::string bytes(static_cast<std::size_t>(file.size()), '\0');
  if (!file.read(0, std::as_writable_bytes(std::span(bytes)))) return unreadable("it ended early; try again");
  return bytes;
}

}  // namespace maniple::files
