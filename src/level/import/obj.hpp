#pragma once

#include <span>
#include <string>
#include <string_view>

#include "level/import/soup.hpp"

namespace maniple::importer {

/// The faces of a Wavefront OBJ text. `only` names objects or groups. Materials are never opened.
Soup read_obj(std::string_view text, std::span<const std::string> only);

}  // namespace maniple::importer
