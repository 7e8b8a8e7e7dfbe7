#pragma once

#include "level/import/gltf_views.hpp"
#include "level/import/soup.hpp"

namespace maniple::importer {

/// The triangles of a list, strip or fan, in its mesh's own space. Points and lines have none.
Soup read_primitive(BufferViews& views, const tinygltf::Primitive& primitive);

}  // namespace maniple::importer
