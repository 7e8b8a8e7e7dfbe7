#include "level/import/gltf/primitive.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "level/import/gltf/accessor.hpp"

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

// Renumbers the triangles' corners to count only the vertices in use, and returns those vertices. The work
// does not grow with `count`.
std::vector<std::uint32_t> renumber(std::vector<Triangle>& triangles, std::size_t count) {
  std::vector<std::uint32_t> used;
  used.reserve(3 * triangles.size());
  for (const Triangle& triangle : triangles) used.insert(used.end(), triangle.begin(), triangle.end());
  std::ranges::sort(used);
  used.erase(std::ranges::unique(used).begin(), used.end());
  if (!used.empty() && used.back() >= count) {
    throw damaged(fmt::format("a triangle uses vertex {} of only {}", used.back(), count));
  }
  if (used.size() == count) return used;
  for (Triangle& triangle : triangles) {
    for (std::uint32_t& corner : triangle)
      corner = static_cast<std::uint32_t>(std::ranges::lower_bound(used, corner) - used.begin());
  }
  return used;
}

// The names of each set of joints and of its weights. None unless the primitive is to be skinned.
std::vector<std::pair<std::string, std::string>> skin_attributes(const tinygltf::Primitive& primitive,
                                                                 const Pose& pose) {
  std::vector<std::pair<std::string, std::string>> sets;
  while (!pose.joints.empty()) {
    std::pair names(fmt::format("JOINTS_{}", sets.size()), fmt::format("WEIGHTS_{}", sets.size()));
    if (!primitive.attributes.contains(names.first) || !primitive.attributes.contains(names.second)) break;
    sets.push_back(std::move(names));
  }
  return sets;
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
    throw BadFile(fmt::format("in mesh {}, {}", label(described.name, mesh), fault.what()));
  }
}

TriangleSoup PrimitiveReader::read(const tinygltf::Primitive& primitive, const Pose& pose) {
  const std::optional<int> positions = positions_of(primitive);
  if (!positions) return {};
  return primitive.extensions.contains(kUndecodedDraco) ? read_compressed(primitive, *positions, pose)
                                                        : read_plain(primitive, *positions, pose);
}

TriangleSoup PrimitiveReader::read_plain(const tinygltf::Primitive& primitive, int positions,
                                         const Pose& pose) {
  const std::span<const double> coordinates = vectors(positions, 3);
  const std::size_t count = coordinates.size() / 3;
  std::vector<std::uint32_t> indices;
  if (primitive.indices == -1) {
    indices.resize(count);
    std::iota(indices.begin(), indices.end(), 0U);
  } else {
    indices = read_indices(*views_, primitive.indices);
  }
  std::vector<Triangle> triangles = assemble(primitive.mode, indices);
  truncation_.require_intact(positions, primitive.indices, triangles);

  std::vector<Influences> influences;
  for (const auto& [joints, weights] : skin_attributes(primitive, pose)) {
    influences.push_back({vectors_of_pose(primitive.attributes.at(joints), 4, count),
                          vectors_of_pose(primitive.attributes.at(weights), 4, count)});
  }
  return posed(std::move(triangles), coordinates, primitive, pose, influences);
}

TriangleSoup PrimitiveReader::read_compressed(const tinygltf::Primitive& primitive, int positions,
                                              const Pose& pose) {
  const tinygltf::Value& draco = extension(primitive.extensions, kUndecodedDraco);
  std::vector<DracoAttribute> wanted;
  const auto want = [&](const std::string& key, int accessor, const char* name, std::size_t width) {
    wanted.push_back({static_cast<std::uint32_t>(integer_member(member(draco, "attributes"), key)), name,
                      width, item(views_->model().accessors, accessor, "accessor").normalized});
  };
  want("POSITION", positions, "positions", 3);
  for (const auto& [joints, weights] : skin_attributes(primitive, pose)) {
    want(joints, primitive.attributes.at(joints), "joints", 4);
    want(weights, primitive.attributes.at(weights), "weights", 4);
  }
  DracoMesh mesh = decode_draco(views_->bytes(integer_member(draco, "bufferView")), wanted, draco_bytes_);

  std::vector<Influences> influences;
  for (std::size_t i = 1; i < wanted.size(); i += 2)
    influences.push_back({mesh.attributes[i], mesh.attributes[i + 1]});
  return posed(std::move(mesh.triangles), mesh.attributes[0], primitive, pose, influences);
}

TriangleSoup PrimitiveReader::posed(std::vector<Triangle> triangles, std::span<const double> coordinates,
                                    const tinygltf::Primitive& primitive, const Pose& pose,
                                    std::span<const Influences> influences) {
  const std::size_t count = coordinates.size() / 3;
  TriangleSoup soup{.triangles = std::move(triangles)};
  const std::vector<std::uint32_t> used = renumber(soup.triangles, count);
  soup.points.reserve(used.size());
  for (const std::size_t index : used)
    soup.points.push_back({coordinates[3 * index], coordinates[3 * index + 1], coordinates[3 * index + 2]});

  for (std::size_t i = 0; i < std::min(pose.weights.size(), primitive.targets.size()); ++i) {
    const auto offsets = primitive.targets[i].find("POSITION");
    if (pose.weights[i] == 0 || offsets == primitive.targets[i].end()) continue;
    moves_.add(used.size());
    morph(soup, used, vectors_of_pose(offsets->second, 3, count), pose.weights[i]);
  }
  moves_.add(used.size(), influences.size());
  if (!influences.empty()) skin(soup, used, influences, pose.joints);
  return soup;
}

std::span<const double> PrimitiveReader::vectors(int accessor, std::size_t width) {
  const std::pair key(accessor, width);
  if (!vectors_.contains(key)) vectors_.emplace(key, read_vectors(*views_, accessor, width));
  return vectors_.at(key);
}

std::span<const double> PrimitiveReader::vectors_of_pose(int accessor, std::size_t width,
                                                         std::size_t vertices) {
  const std::size_t count = item(views_->model().accessors, accessor, "accessor").count;
  if (count != vertices)
    throw damaged(fmt::format("accessor {} has {} elements for {} vertices", accessor, count, vertices));
  if (!vectors_.contains({accessor, width})) pose_elements_.add(count);
  return vectors(accessor, width);
}

}  // namespace maniple::importer
