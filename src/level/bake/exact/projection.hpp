// What lies over a sheet, seen from above.
#pragma once

#include "level/bake/exact/floor_groups.hpp"

namespace maniple::exact {

struct ShadowQuery {
  double low = 0;  ///< m above the sheet
  double high = 0;
  double margin = 0;  ///< m beyond its floors. Over a level sheet, beyond its bounds.
  /// In order, the only sheets that count. With none, every triangle does.
  std::span<const std::uint32_t> among = {};
};

/// Where other triangles are over a sheet, in a range of heights. The loops may overlap.
Shape shadows_on(const Sheets& sheets, std::uint32_t number, const ShadowQuery& query);

}  // namespace maniple::exact
