#include "level/import/gltf_primitive.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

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

// The triangles, with those of the `count` points that they use. The work does not grow with `count`.
template <class PointAt>
Soup with_own_points(std::vector<Triangle> triangles, std::size_t count, const PointAt& point_at) {
  std::vector<std::uint32_t> used;
  used.reserve(3 * triangles.size());
  for (const Triangle& triangle : triangles) used.insert(used.end(), triangle.begin(), triangle.end());
  std::ranges::sort(used);
  used.erase(std::ranges::unique(used).begin(), used.end());
  if (!used.empty() && used.back() >= count) {
    throw damaged(fmt::format("a triangle uses vertex {} of only {}", used.back(), count));
  }

  Soup soup{.triangles = std::move(triangles)};
  soup.points.reserve(used.size());
  for (const std::uint32_t index : used) soup.points.push_back(point_at(index));
  if (used.size() == count) return soup;
  for (Triangle& triangle : soup.triangles) {
    for (std::uint32_t& corner : triangle)
      corner = static_cast<std::uint32_t>(std::ranges::lower_bound(used, corner) - used.begin());
  }
  return soup;
}

Soup read_compressed(BufferViews& views, const tinygltf::Value& draco, int positions, Tally& unpacked) {
  Soup soup = decode_draco(views.bytes(whole_member(draco, "bufferView")),
                           whole_member(member(draco, "attributes"), "POSITION"),
                           item(views.model().accessors, positions, "accessor").normalized, unpacked);
  return with_own_points(std::move(soup.triangles), soup.points.size(),
                         [&](std::size_t index) { return soup.points[index]; });
}

}  // namespace

std::optional<int> positions_of(const tinygltf::Primitive& primitive) {
  if (primitive.mode < TINYGLTF_MODE_POINTS || primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN) {
    throw damaged(fmt::format("a primitive has the unknown mode {}", primitive.mode));
  }
  const auto positions = primitive.attributes.find("POSITION");
  if (primitive.mode < TINYGLTF_MODE_TRIANGLES || positions == primitive.attributes.end())
    return std::nullopt;
  return positions->second;
}

void for_primitives(const tinygltf::Model& model, int mesh,
                    const std::function<void(const tinygltf::Primitive&)>& action) {
  const tinygltf::Mesh& described = item(model.meshes, mesh, "mesh");
  try {
    for (const tinygltf::Primitive& primitive : described.primitives) action(primitive);
  } catch (const BadFile& fault) {
    const std::string name =
        described.name.empty() ? std::to_string(mesh) : fmt::format("\"{}\"", described.name);
    throw BadFile(fmt::format("in mesh {}, {}", name, fault.what()));
  }
}

Soup PrimitiveReader::read(const tinygltf::Primitive& primitive) {
  const std::optional<int> positions = positions_of(primitive);
  if (!positions) return {};
  const auto draco = primitive.extensions.find(kUndecodedDraco);
  return draco == primitive.extensions.end()
             ? read_plain(primitive, *positions)
             : read_compressed(*views_, draco->second, *positions, draco_bytes_);
}

Soup PrimitiveReader::read_plain(const tinygltf::Primitive& primitive, int positions) {
  if (!coordinates_.contains(positions)) coordinates_.emplace(positions, read_vectors(*views_, positions, 3));
  const std::vector<double>& coordinates = coordinates_.at(positions);
  const std::size_t count = coordinates.size() / 3;
  std::vector<std::uint32_t> indices;
  if (primitive.indices == -1) {
    indices.resize(count);
    std::iota(indices.begin(), indices.end(), 0U);
  } else {
    indices = read_indices(*views_, primitive.indices);
  }
  return with_own_points(assemble(primitive.mode, indices), count, [&](std::size_t index) {
    return Point{coordinates[3 * index], coordinates[3 * index + 1], coordinates[3 * index + 2]};
  });
}

}  // namespace maniple::importer
