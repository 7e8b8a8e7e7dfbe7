#include "level/import/gltf_primitive.hpp"

#include <algorithm>
#include <numeric>

#include "level/import/draco.hpp"
#include "level/import/gltf_accessor.hpp"

namespace maniple::importer {
namespace {

std::vector<Triangle> assemble(int mode, std::span<const std::uint32_t> indices) {
  std::vector<Triangle> triangles;
  const std::size_t step = mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1;
  for (std::size_t i = 0; i + 2 < indices.size(); i += step) {
    Triangle triangle{indices[i], indices[i + 1], indices[i + 2]};
    if (mode == TINYGLTF_MODE_TRIANGLE_FAN) triangle[0] = indices[0];
    if (mode == TINYGLTF_MODE_TRIANGLE_STRIP && i % 2 == 1) std::swap(triangle[1], triangle[2]);
    triangles.push_back(triangle);
  }
  return triangles;
}

Soup read_plain(BufferViews& views, const tinygltf::Primitive& primitive, int positions) {
  Soup soup;
  const std::vector<double> coordinates = read_vectors(views, positions, 3);
  for (std::size_t i = 0; i < coordinates.size(); i += 3) {
    soup.points.push_back({coordinates[i], coordinates[i + 1], coordinates[i + 2]});
  }
  std::vector<std::uint32_t> indices;
  if (primitive.indices == -1) {
    indices.resize(soup.points.size());
    std::iota(indices.begin(), indices.end(), 0U);
  } else {
    indices = read_indices(views, primitive.indices);
  }
  soup.triangles = assemble(primitive.mode, indices);
  return soup;
}

Soup read_compressed(BufferViews& views, const tinygltf::Value& draco, int positions) {
  return decode_draco(views.bytes(whole_member(draco, "bufferView")),
                      whole_member(member(draco, "attributes"), "POSITION"),
                      item(views.model().accessors, positions, "accessor").normalized);
}

}  // namespace

Soup read_primitive(BufferViews& views, const tinygltf::Primitive& primitive) {
  if (primitive.mode < TINYGLTF_MODE_POINTS || primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN) {
    throw damaged(fmt::format("a primitive has the unknown mode {}", primitive.mode));
  }
  const auto positions = primitive.attributes.find("POSITION");
  if (primitive.mode < TINYGLTF_MODE_TRIANGLES || positions == primitive.attributes.end()) return {};

  const auto draco = primitive.extensions.find(kUndecodedDraco);
  Soup soup = draco == primitive.extensions.end() ? read_plain(views, primitive, positions->second)
                                                  : read_compressed(views, draco->second, positions->second);
  for (const Triangle& triangle : soup.triangles) {
    if (const std::uint32_t last = std::ranges::max(triangle); last >= soup.points.size()) {
      throw damaged(fmt::format("a triangle uses vertex {} of only {}", last, soup.points.size()));
    }
  }
  return soup;
}

}  // namespace maniple::importer
