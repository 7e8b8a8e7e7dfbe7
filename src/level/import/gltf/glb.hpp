#pragma once

#include <string_view>

namespace maniple::importer {

struct GltfChunks {
  std::string_view json;
  std::string_view binary;  ///< Empty if there is none.
  bool is_glb = false;
};

/// Splits a GLB container. Any other bytes are taken for plain JSON, whatever the file is called.
GltfChunks split_chunks(std::string_view bytes);

}  // namespace maniple::importer
