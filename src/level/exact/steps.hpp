// Finds the places where a body could step from one floor to another. They need voxels.
#pragma once

#include "level/exact/sheets.hpp"

namespace maniple::exact {

/// Whether another sheet lies on this one or goes through it.
bool has_step_on(const Sheets& sheets, std::uint32_t number, const Build& build);

/// Whether there is a foothold just beyond the sheet's `outline`, as at a kerb, a stair or a crack.
bool has_step_off(const Sheets& sheets, std::uint32_t number, const Shape& outline, const Build& build);

}  // namespace maniple::exact
