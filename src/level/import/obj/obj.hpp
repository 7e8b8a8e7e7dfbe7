#pragma once

#include <string_view>

#include "level/import/mesh/triangle_soup.hpp"
#include "maniple/mesh.hpp"

namespace maniple::importer {

/// The faces of a Wavefront OBJ text. `def` names objects or groups. Materials are never opened.
TriangleSoup read_obj(std::string_view text, const ImportDef& def);

}  // namespace maniple::importer
