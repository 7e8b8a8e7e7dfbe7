#include "level/import/gltf/size_check.hpp"

#include <algorithm>

#include "level/import/gltf/primitive.hpp"

namespace maniple::importer {

void SizeCheck::add(const tinygltf::Node& node) {
  // An empty mesh counts as one triangle, since each copy still takes time to place.
  triangles_.add(std::max<std::uint64_t>(triangles_of_mesh(node.mesh), 1),
                 std::max<std::uint64_t>(copies_of(node), 1));
}

void SizeCheck::add_mesh(int mesh) { triangles_.add(triangles_of_mesh(mesh)); }

std::uint64_t SizeCheck::elements_of(int accessor) {
  const tinygltf::Accessor& described = item(views_->model().accessors, accessor, "accessor");
  if (described.bufferView == -1) without_data_.add(described.count);
  return described.count;
}

std::uint64_t SizeCheck::copies_of(const tinygltf::Node& node) {
  const auto instancing = node.extensions.find(kInstancingExtension);
  if (instancing == node.extensions.end()) return 1;
  const tinygltf::Value& attributes = member(instancing->second, "attributes");
  std::uint64_t copies = 0;
  for (const char* name : {"TRANSLATION", "ROTATION", "SCALE"}) {
    if (attributes.Has(name)) copies = std::max(copies, elements_of(integer_member(attributes, name)));
  }
  return copies;
}

std::uint64_t SizeCheck::triangles_of(const tinygltf::Primitive& primitive) {
  const std::optional<int> positions = positions_of(primitive);
  if (!positions) return 0;
  if (const auto draco = primitive.extensions.find(kUndecodedDraco); draco != primitive.extensions.end()) {
    const Bytes packed = views_->bytes(integer_member(draco->second, "bufferView"));
    const DracoSizes declared = declared_draco_sizes(packed);
    LimitCounter::of_triangles().add(declared.triangles);  // Checked first, as the clearest limit to report.
    vertices_.add(declared.vertices);
    // Any number of primitives may name the same bytes, and each reads them all.
    draco_bytes_.add(packed.size() + declared.table_bytes);
    return declared.triangles;
  }
  if (positions_.insert(*positions).second) vertices_.add(elements_of(*positions));
  const std::uint64_t corners = primitive.indices == -1
                                    ? item(views_->model().accessors, *positions, "accessor").count
                                    : elements_of(primitive.indices);
  return primitive.mode == TINYGLTF_MODE_TRIANGLES ? corners / 3 : std::max<std::uint64_t>(corners, 2) - 2;
}

std::uint64_t SizeCheck::triangles_of_mesh(int mesh) {
  if (const auto known = mesh_triangles_.find(mesh); known != mesh_triangles_.end()) return known->second;
  LimitCounter triangles = LimitCounter::of_triangles();
  for_primitives(views_->model(), mesh,
                 [&](const tinygltf::Primitive& primitive) { triangles.add(triangles_of(primitive)); });
  return mesh_triangles_[mesh] = triangles.total();
}

}  // namespace maniple::importer
