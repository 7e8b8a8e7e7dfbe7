// What goes round the content of a file: what it is, who can read it, and whether it has come through whole.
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
  std::uint32_t version = 0;  ///< Of what the content means. Its layout has a version of its own.
  std::string_view content;
};

std::string seal(const FileKind& kind, const Sealed& sealed);

/// Refuses a version later than `latest`. The content is a view of `bytes`.
Result<Sealed> unseal(const FileKind& kind, std::uint32_t latest, std::string_view bytes);

/// The error for a file of that kind that has this wrong with it.
Error damaged(const FileKind& kind, std::string_view cause);

}  // namespace maniple::archive
