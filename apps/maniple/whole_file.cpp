#include "whole_file.hpp"

#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <system_error>
#if __has_include(<unistd.h>)
#include <unistd.h>
#endif

namespace maniple::cli {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

Error cannot(std::string_view verb, const std::string& path, std::error_code why) {
  return {ErrorCode::bad_file, fmt::format("{}: cannot {}: {}", path, verb, why.message())};
}

/// A device or a pipe is written into: a rename would put an ordinary file in its place.
bool is_stream(const std::string& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored);
}

/// Where a link leads, so that the link is kept.
std::string target_of(const std::string& path) {
  std::error_code error;
  const fs::path target = fs::canonical(path, error);
  return error ? path : target.string();
}

/// Creates an empty file beside the target, under a name that nothing had.
Result<std::string> claim_draft(const std::string& path) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored))
    return cannot("write", path, std::make_error_code(std::errc::is_a_directory));
  for (int number = 1;; ++number) {
    std::string draft = fmt::format("{}.{}.part", target_of(path), number);
    if (std::FILE* claimed = std::fopen(draft.c_str(), "wx")) {
      std::fclose(claimed);
      return draft;
    }
    if (errno != EEXIST) return cannot("write", path, last_error());
  }
}

std::error_code write_into(const std::string& path, std::string_view bytes) {
  std::ofstream stream(path, std::ios::binary);
  stream << bytes;
  stream.close();
  return stream ? std::error_code() : last_error();
}

/// Without this, a power cut soon after the rename could leave the new name on an empty file.
std::error_code flush_to_disk([[maybe_unused]] const std::string& path) {
#if __has_include(<unistd.h>)
  std::FILE* file = std::fopen(path.c_str(), "r+b");
  if (file == nullptr) return last_error();
  const std::error_code error = fsync(fileno(file)) == 0 ? std::error_code() : last_error();
  std::fclose(file);
  // Some file systems cannot be asked.
  if (error != std::errc::invalid_argument) return error;
#endif
  return {};
}

}  // namespace

Result<std::string> read_file(const std::string& path) {
  std::ifstream stream(path, std::ios::binary);
  std::string bytes;
  std::array<char, 65536> block{};
  while (stream) {
    stream.read(block.data(), block.size());
    bytes.append(block.data(), static_cast<std::size_t>(stream.gcount()));
  }
  if (stream.bad() || !stream.eof()) return cannot("read", path, last_error());
  return bytes;
}

Status replace_file(const std::string& path, std::string_view bytes) {
  if (is_stream(path)) {
    if (const std::error_code error = write_into(path, bytes)) return cannot("write", path, error);
    return Done{};
  }
  const Result<std::string> draft = claim_draft(path);
  if (!draft) return draft.error();
  std::error_code error = write_into(*draft, bytes);
  if (!error) error = flush_to_disk(*draft);
  if (!error) fs::rename(*draft, target_of(path), error);
  if (!error) return Done{};
  std::remove(draft->c_str());
  return cannot("write", path, error);
}

Status check_replaceable(const std::string& path) {
  if (is_stream(path)) return Done{};
  const Result<std::string> draft = claim_draft(path);
  if (!draft) return draft.error();
  std::remove(draft->c_str());
  return Done{};
}

}  // namespace maniple::cli
