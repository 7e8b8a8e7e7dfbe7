#include "level/import/gltf/node.hpp"

#include <algorithm>

#include "level/import/gltf/accessor.hpp"

namespace maniple::importer {
namespace {

// Translations, rotations and scales, one after another. A list that is empty changes nothing.
struct Poses {
  std::vector<double> translations;
  std::vector<double> rotations;
  std::vector<double> scales;
};

template <std::size_t Width>
std::array<double, Width> nth(const std::vector<double>& values, std::size_t index, std::size_t count,
                              std::array<double, Width> part) {
  if (values.empty()) return part;
  if (values.size() != count * Width) throw damaged("a node's transform has too few or too many numbers");
  std::copy_n(&values[index * Width], Width, part.begin());
  return part;
}

Transform pose(const Poses& poses, std::size_t index, std::size_t count) {
  return Transform::from_parts(nth<3>(poses.translations, index, count, {0, 0, 0}),
                               nth<4>(poses.rotations, index, count, {0, 0, 0, 1}),
                               nth<3>(poses.scales, index, count, {1, 1, 1}));
}

}  // namespace

Transform local_transform(const tinygltf::Node& node) {
  if (!node.matrix.empty()) return Transform::from_matrix(nth<16>(node.matrix, 0, 1, {}));
  return pose({node.translation, node.rotation, node.scale}, 0, 1);
}

void for_instances(BufferViews& views, const tinygltf::Node& node,
                   const std::function<void(const Transform&)>& action) {
  const auto instancing = node.extensions.find(kInstancingExtension);
  if (instancing == node.extensions.end()) {
    action({});
    return;
  }

  const tinygltf::Value& attributes = member(instancing->second, "attributes");
  std::size_t count = 1;
  const auto read = [&](const std::string& name, std::size_t width) {
    if (!attributes.Has(name)) return std::vector<double>();
    std::vector<double> values = read_vectors(views, integer_member(attributes, name), width);
    count = values.size() / width;
    return values;
  };
  const Poses poses{read("TRANSLATION", 3), read("ROTATION", 4), read("SCALE", 3)};
  for (std::size_t i = 0; i < count; ++i) action(pose(poses, i, count));
}

}  // namespace maniple::importer
