#include "level/source/downsample.hpp"
#include "level/source/source.hpp"
#include "level/store_access.hpp"
#include "maniple/level.hpp"

namespace maniple {

MeshSummary summarise_level(const Level& level, float slope) {
  return tile_store_of(level).source().summary(slope);
}

std::optional<Mesh> simplified_mesh(const Level& level, std::size_t most_rectangles) {
  const store::Source& source = tile_store_of(level).source();
  const std::size_t stride = store::stride_for(source.field(), most_rectangles);
  if (stride == 1) return std::nullopt;
  return source.thinned_mesh(stride);
}

}  // namespace maniple
