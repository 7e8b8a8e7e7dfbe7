#pragma once

#include <functional>

#include "level/import/gltf/buffer_views.hpp"
#include "level/import/mesh/transform.hpp"

namespace maniple::importer {

/// From a node's space to its parent's.
Transform local_transform(const tinygltf::Node& node);

/// Gives where each copy of a node's mesh stands in the node's space: just the identity, unless it is
/// instanced.
void for_instances(BufferViews& views, const tinygltf::Node& node,
                   const std::function<void(const Transform&)>& action);

}  // namespace maniple::importer
