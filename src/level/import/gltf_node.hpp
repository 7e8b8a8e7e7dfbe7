#pragma once

#include <vector>

#include "level/import/gltf_views.hpp"
#include "level/import/transform.hpp"

namespace maniple::importer {

/// From a node's space to its parent's.
Transform local_transform(const tinygltf::Node& node);

/// Where each copy of a node's mesh stands in the node's space: just the identity, unless it is instanced.
std::vector<Transform> instance_transforms(BufferViews& views, const tinygltf::Node& node);

}  // namespace maniple::importer
