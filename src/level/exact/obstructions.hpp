#pragma once

#include "level/exact/sheets.hpp"

namespace maniple::exact {

/// Where other triangles are over a sheet, above a body's step and below its head. The loops may overlap.
Shape obstructions_on(const Sheets& sheets, std::uint32_t number, const Build& build);

}  // namespace maniple::exact
