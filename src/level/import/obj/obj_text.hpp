// tinyobjloader reads what it does not understand as zero, reports no line, and knows nothing of continued
// lines or trailing comments. This pass stands in front of it.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace maniple::importer {

struct ObjText {
  std::string statements;  ///< The v, f, o and g statements, one a line, their numbers well formed.
  std::vector<std::size_t> face_lines;  ///< Where each f statement began in the file.
};

/// Upper bounds on what a file makes.
struct ObjSize {
  std::size_t vertices = 0;
  std::size_t triangles = 0;
};

/// Throws at the first statement that is not well formed, or that is over a limit.
ObjSize check_obj_text(std::string_view text);

/// Hands over the statements of a checked text in short parts, so that the text is not held twice.
void clean_obj_text(std::string_view text, const std::function<void(const ObjText&)>& take_part);

}  // namespace maniple::importer
