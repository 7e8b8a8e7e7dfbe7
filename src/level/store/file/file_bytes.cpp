#include "level/store/file/file_bytes.hpp"

#include <filesystem>
#include <system_error>

#include "level/store/file/baked_file.hpp"

namespace maniple::store {

Result<std::unique_ptr<Medium>> Medium::open(const std::string& path) {
  namespace fs = std::filesystem;
  auto medium = std::make_unique<Medium>(path, Bytes{});
  std::error_code error;
  const fs::file_status status = fs::status(path_from_utf8(path), error);
  if (status.type() == fs::file_type::not_found) {
    return medium->fault("the file does not exist; check its name and folder");
  }
  if (error) return medium->fault("the file cannot be opened: " + error.message());
  if (!fs::is_regular_file(status))
    return medium->fault("the file is a folder or a device; name an ordinary file");
  medium->file_.open(path_from_utf8(path), std::ios::binary | std::ios::ate);
  const std::streamoff size = medium->file_.tellg();
  if (size < 0) return medium->fault("the file cannot be read; check its permissions");
  medium->size_ = static_cast<std::uint64_t>(size);
  return medium;
}

std::optional<Bytes> Medium::read(std::uint64_t offset, std::uint64_t size) const {
  if (offset > size_ || size > size_ - offset) return std::nullopt;
  if (is_in_memory()) {
    const ByteView part = ByteView(bytes_).subspan(offset, size);
    return Bytes(part.begin(), part.end());
  }
  Bytes part(size);
  const std::scoped_lock lock(seeking_);
  file_.clear();
  file_.seekg(static_cast<std::streamoff>(offset));
  if (!file_.read(reinterpret_cast<char*>(part.data()), static_cast<std::streamsize>(size)))
    return std::nullopt;
  return part;
}

bool Medium::load() {
  if (!file_.is_open()) return true;
  std::optional<Bytes> all = read(0, size_);
  if (!all) return false;
  bytes_ = std::move(*all);
  file_.close();
  return true;
}

}  // namespace maniple::store
