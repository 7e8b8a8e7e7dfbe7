#pragma once

#include <optional>

#include "level/import/common/json_document.hpp"

namespace maniple::importer {

/// What the custom properties of a tile, a layer or an object say about walking there.
struct TileProperties {
  std::optional<bool> blocked;
  std::optional<float> cost;
};

/// From the properties `blocked` or `collides`, and `cost`, in any case.
TileProperties properties_of(const Json& owner);

}  // namespace maniple::importer
