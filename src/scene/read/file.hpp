// The bytes of a scene, or of a file that it names.
#pragma once

#include <string>
#include <string_view>

#include "maniple/result.hpp"

namespace maniple::scene {

/// An error calls the file `what`.
Result<std::string> read_bytes(const std::string& path, std::string_view what);

}  // namespace maniple::scene
