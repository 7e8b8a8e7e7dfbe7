#include "level/source/downsample.hpp"

#include <vector>

namespace maniple::store {
namespace {

std::vector<std::size_t> kept_lines(std::size_t count, std::size_t stride) {
  std::vector<std::size_t> lines;
  for (std::size_t line = 0; line + 1 < count; line += stride) lines.push_back(line);
  if (count > 0) lines.push_back(count - 1);
  return lines;
}

}  // namespace

std::size_t stride_for(const HeightGrid& field, std::size_t most_rectangles) {
  if (field.xs.empty()) return 1;
  std::size_t stride = 1;
  const auto spans = [&](const std::vector<float>& lines) {
    return kept_lines(lines.size(), stride).size() - 1;
  };
  while (spans(field.xs) * spans(field.zs) > most_rectangles) ++stride;
  return stride;
}

Mesh with_thinned_field(Mesh mesh, const HeightGrid& field, std::size_t stride) {
  HeightGrid thin = {.has_other_diagonal = field.has_other_diagonal};
  const std::vector<std::size_t> columns = kept_lines(field.xs.size(), stride);
  for (const std::size_t column : columns) thin.xs.push_back(field.xs[column]);
  for (const std::size_t row : kept_lines(field.zs.size(), stride)) {
    thin.zs.push_back(field.zs[row]);
    for (const std::size_t column : columns)
      thin.heights.push_back(field.heights[row * field.xs.size() + column]);
  }
  append_triangles(thin, mesh);
  return mesh;
}

}  // namespace maniple::store
