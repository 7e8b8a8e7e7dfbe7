#include "level/import/gltf/size_check.hpp"

#include <algorithm>

#include "level/import/gltf/primitive.hpp"

namespace maniple::importer {

void Census::add(const tinygltf::Node& node) {
  // A copy of nothing still takes a moment to place.
  triangles_.add(std::max<std::uint64_t>(triangles_of_mesh(node.mesh), 1),
                 std::max<std::uint64_t>(copies_of(node), 1));
}

void Census::add_mesh(int mesh) { triangles_.add(triangles_of_mesh(mesh)); }

std::uint64_t Census::elements_of(int accessor) {
  const tinygltf::Accessor& described = item(views_->model().accessors, accessor, "accessor");
  if (described.bufferView == -1) without_data_.add(described.count);
  return described.count;
}

std::uint64_t Census::copies_of(const tinygltf::Node& node) {
  const auto instancing = node.extensions.find(kInstancingExtension);
  if (instancing == node.extensions.end()) return 1;
  const tinygltf::Value& attributes = member(instancing->second, "attributes");
  std::uint64_t copies = 0;
  for (const char* name : {"TRANSLATION", "ROTATION", "SCALE"}) {
    if (attributes.Has(name)) copies = std::max(copies, elements_of(whole_member(attributes, name)));
  }
  return copies;
}

std::uint64_t Census::triangles_of(const tinygltf::Primitive& primitive) {
  const std::optional<int> positions = positions_of(primitive);
  if (!positions) return 0;
  if (const auto draco = primitive.extensions.find(kUndecodedDraco); draco != primitive.extensions.end()) {
    const Bytes packed = views_->bytes(whole_member(draco->second, "bufferView"));
    const DracoClaim claim = claim_of_draco(packed);
    Tally::of_triangles().add(claim.triangles);  // Of the limits that it may pass, the plainest to name.
    vertices_.add(claim.vertices);
    // Any number of primitives may name the same bytes, and each reads them all.
    draco_bytes_.add(packed.size() + claim.table_bytes);
    return claim.triangles;
  }
  if (positions_.insert(*positions).second) vertices_.add(elements_of(*positions));
  const std::uint64_t corners = primitive.indices == -1
                                    ? item(views_->model().accessors, *positions, "accessor").count
                                    : elements_of(primitive.indices);
  return primitive.mode == TINYGLTF_MODE_TRIANGLES ? corners / 3 : std::max<std::uint64_t>(corners, 2) - 2;
}

std::uint64_t Census::triangles_of_mesh(int mesh) {
  if (const auto known = mesh_triangles_.find(mesh); known != mesh_triangles_.end()) return known->second;
  Tally triangles = Tally::of_triangles();
  for_primitives(views_->model(), mesh,
                 [&](const tinygltf::Primitive& primitive) { triangles.add(triangles_of(primitive)); });
  return mesh_triangles_[mesh] = triangles.total();
}

}  // namespace maniple::importer
