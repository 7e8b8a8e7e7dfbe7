// The envelope around a file's content: a magic string, versions, the size and a checksum.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "maniple/result.hpp"

namespace maniple::archive {

struct FileKind {
  std::string_view magic;  ///< The first eight bytes.
  std::string_view noun;   ///< For messages.
};

struct Sealed {
  std::uint32_t version = 0;  ///< Of the content's meaning. The encoding has a separate version.
  std::string_view content;
};

std::string seal(const FileKind& kind, const Sealed& sealed);

/// Refuses a version later than `latest`. The content is a view of `bytes`.
Result<Sealed> unseal(const FileKind& kind, std::uint32_t latest, std::string_view bytes);

/// The error for a damaged file of this kind.
Error damaged(const FileKind& kind, std::string_view cause);

}  // namespace maniple::archive
