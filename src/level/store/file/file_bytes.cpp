#include "level/store/file/file_bytes.hpp"

#include "files/utf8_path.hpp"

namespace maniple::store {

Result<std::unique_ptr<FileBytes>> FileBytes::open(const std::string& path) {
  auto opened = std::make_unique<FileBytes>(path, Bytes{});
  const files::InputFile& file = opened->file_.emplace(files::to_path(path));
  if (file.fault() != files::ReadFault::none)
    return opened->fault(describe(file.fault(), "the file", file.error()));
  opened->size_ = file.size();
  return opened;
}

std::optional<Bytes> FileBytes::read(std::uint64_t offset, std::uint64_t size) const {
  if (offset > size_ || size > size_ - offset) return std::nullopt;
  if (is_in_memory()) {
    const ByteView part = ByteView(bytes_).subspan(offset, size);
    return Bytes(part.begin(), part.end());
  }
  Bytes part(size);
  const std::scoped_lock lock(seek_mutex_);
  if (!file_ || !file_->read(offset, part)) return std::nullopt;
  return part;
}

bool FileBytes::load() {
  if (!file_) return true;
  std::optional<Bytes> all = read(0, size_);
  if (!all) return false;
  bytes_ = std::move(*all);
  file_.reset();
  return true;
}

}  // namespace maniple::store
