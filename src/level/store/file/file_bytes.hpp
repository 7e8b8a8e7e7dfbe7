// The bytes of a baked file, in memory or still on disk.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "files/input_file.hpp"
#include "level/store/file/codec.hpp"

namespace maniple::store {

/// May be read from several threads at once.
class FileBytes {
 public:
  FileBytes(std::string name, Bytes bytes)
      : name_(std::move(name)), size_(bytes.size()), bytes_(std::move(bytes)) {}

  /// The file stays open.
  static Result<std::unique_ptr<FileBytes>> open(const std::string& path);

  std::uint64_t size() const { return size_; }
  bool is_in_memory() const { return bytes_.size() == size_; }
  std::optional<Bytes> read(std::uint64_t offset, std::uint64_t size) const;

  /// Reads the whole file into memory, and closes it. No other thread may be reading.
  bool load();

  /// An error that names the file.
  Error fault(const std::string& cause) const { return {ErrorCode::bad_file, name_ + ": " + cause}; }

 private:
  std::string name_;
  std::uint64_t size_;
  Bytes bytes_;
  mutable std::mutex seek_mutex_;
  mutable std::optional<files::InputFile> file_;  ///< Empty once all the bytes are in memory.
};

}  // namespace maniple::store
