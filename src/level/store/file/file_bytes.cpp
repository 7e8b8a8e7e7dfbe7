#include "level/store/file/file_bytes.hpp"

#include "files/utf8_path.hpp"

namespace maniple::store {

Result<std::unique_ptr<Medium>> Medium::open(const std::string& path) {
  auto medium = std::make_unique<Medium>(path, Bytes{});
  const files::InputFile& file = medium->file_.emplace(files::to_path(path));
  if (file.fault() != files::ReadFault::none)
    return medium->fault(describe(file.fault(), "the file", file.error()));
  medium->size_ = file.size();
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
  if (!file_->read(offset, part)) return std::nullopt;
  return part;
}

bool Medium::load() {
  if (!file_) return true;
  std::optional<Bytes> all = read(0, size_);
  if (!all) return false;
  bytes_ = std::move(*all);
  file_.reset();
  return true;
}

}  // namespace maniple::store
