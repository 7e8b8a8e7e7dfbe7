// The bytes of a scene, or of another file that is read in one piece.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "maniple/result.hpp"

namespace maniple::scene {

/// An error calls the file `what`. Only an ordinary file is opened: a pipe or a device might never end.
Result<std::string> read_bytes(const std::string& path, std::string_view what, std::uintmax_t most_bytes);

}  // namespace maniple::scene
