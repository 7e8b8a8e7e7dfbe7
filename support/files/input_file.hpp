// Reads files. Only an ordinary file is opened, because a pipe or a device might never end.
#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <span>
#include <string>
#include <string_view>
#include <system_error>

#include "maniple/result.hpp"

namespace maniple::files {

inline constexpr std::size_t kMebibyte = std::size_t{1} << 20U;

enum class ReadFault : std::uint8_t { none, not_found, bad_path, directory, device, unreadable };

/// The cause and the way out, in a sentence about `subject`, such as "the file".
std::string describe(ReadFault fault, std::string_view subject, std::error_code error = {});

class InputFile {
 public:
  explicit InputFile(const std::filesystem::path& path);

  /// Why the file could not be opened.
  ReadFault fault() const { return fault_; }
  /// The system's own reason for that, if it gave one.
  std::error_code error() const { return error_; }
  std::uint64_t size() const { return size_; }
  /// False unless all of `into` was filled.
  bool read(std::uint64_t offset, std::span<std::byte> into);

 private:
  ReadFault open(const std::filesystem::path& path);

  std::ifstream stream_;
  std::uint64_t size_ = 0;
  std::error_code error_;
  ReadFault fault_ = ReadFault::none;
};

/// All the bytes of a file that has at most `most_bytes`. An error calls the file `what`.
Result<std::string> read_file(const std::string& path, std::string_view what, std::uint64_t most_bytes);

}  // namespace maniple::files
