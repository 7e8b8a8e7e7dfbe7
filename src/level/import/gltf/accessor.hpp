#pragma once

#include <cstdint>
#include <vector>

#include "level/import/gltf/buffer_views.hpp"

namespace maniple::importer {

/// The components of an accessor of vectors `width` wide, one vector after another, with any stride, sparse
/// patch and normalisation resolved. All are finite.
std::vector<double> read_vectors(BufferViews& views, int accessor, std::size_t width);

/// An accessor of unsigned whole numbers.
std::vector<std::uint32_t> read_indices(BufferViews& views, int accessor);

}  // namespace maniple::importer
