#include "base/archive/seal.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/archive/bytes.hpp"

namespace maniple::archive {
namespace {

/// The version of the encoding. The header and the checksum are the same in every version.
constexpr std::uint32_t kFormat = 1;
constexpr std::size_t kHeaderBytes = 24;
constexpr std::size_t kChecksumBytes = 8;

std::uint64_t checksum(std::string_view bytes) { return XXH64(bytes.data(), bytes.size(), 0); }

Error too_new(const FileKind& kind, const std::string& what, std::uint32_t found, std::uint32_t latest) {
  return {ErrorCode::bad_file, "the " + std::string(kind.noun) + " has " + what + " " +
                                   std::to_string(found) + ", and this release reads up to " +
                                   std::to_string(latest) + "; open it with a later release of Maniple"};
}

}  // namespace

Error damaged(const FileKind& kind, std::string_view cause) {
  return {ErrorCode::bad_file, "the " + std::string(kind.noun) + " is damaged: " + std::string(cause) +
                                   "; use another copy, or make it again"};
}

std::string seal(const FileKind& kind, const Sealed& sealed) {
  const std::size_t size = kHeaderBytes + sealed.content.size() + kChecksumBytes;
  std::string bytes(kind.magic);
  bytes.reserve(size);
  put_fixed(bytes, kFormat);
  put_fixed(bytes, sealed.version);
  put_fixed<std::uint64_t>(bytes, size);
  bytes.append(sealed.content);
  put_fixed(bytes, checksum(bytes));
  return bytes;
}

Result<Sealed> unseal(const FileKind& kind, std::uint32_t latest, std::string_view bytes) {
  if (!kind.magic.starts_with(bytes.substr(0, kind.magic.size()))) {
    return Error{ErrorCode::bad_file, "this is not a " + std::string(kind.noun) + ", which starts with \"" +
                                          std::string(kind.magic) + "\"; give one that Maniple wrote"};
  }
  const std::string has = "it has " + std::to_string(bytes.size()) + " bytes";
  if (bytes.size() < kHeaderBytes + kChecksumBytes) return damaged(kind, has + ", so it was cut short");

  Cursor header(bytes.substr(kind.magic.size()));
  const auto format = header.fixed<std::uint32_t>();
  const auto version = header.fixed<std::uint32_t>();
  if (const auto size = header.fixed<std::uint64_t>(); size != bytes.size()) {
    return damaged(kind, has + " and should have " + std::to_string(size) +
                             (size > bytes.size() ? ", so it was cut short" : ""));
  }
  const std::string_view summed = bytes.substr(0, bytes.size() - kChecksumBytes);
  if (Cursor(bytes.substr(summed.size())).fixed<std::uint64_t>() != checksum(summed))
    return damaged(kind, "its checksum does not match");
  if (format > kFormat) return too_new(kind, "format", format, kFormat);
  if (version > latest) return too_new(kind, "version", version, latest);
  return Sealed{version, summed.substr(kHeaderBytes)};
}

}  // namespace maniple::archive
