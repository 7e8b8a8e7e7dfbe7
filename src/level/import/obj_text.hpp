// tinyobjloader reads what it does not understand as zero, reports no line, and knows nothing of continued
// lines or trailing comments. This pass stands in front of it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace maniple::importer {

struct ObjText {
  std::string statements;  ///< The v, f, o and g statements, one a line, their numbers well formed.
  std::vector<std::size_t> face_lines;  ///< Where each f statement began in the file.
};

ObjText clean_obj_text(std::string_view text);

}  // namespace maniple::importer
