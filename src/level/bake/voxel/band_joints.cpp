#include "level/bake/voxel/band_joints.hpp"

#include <Recast.h>

#include <cmath>

namespace maniple::store {
namespace {

constexpr unsigned kFirstFreeBorder = 8;  // Recast numbers the tile's own four borders from 1.

float height_of(const Band& band, int span) {
  return band.voxels.low[1] + static_cast<float>(band.open.spans[span].y) * band.voxels.layer;
}

/// Calls `action` with the numbers of each walkable span that both bands have.
template <class Action>
void for_shared_spans(const Band& below, const Band& above, const Action& action) {
  if (below.voxels.high[1] < above.voxels.low[1]) return;
  const float tolerance = 1.5F * below.voxels.layer;
  for (int number = 0; number < below.open.width * below.open.height; ++number) {
    const rcCompactCell& lower = below.open.cells[number];
    const rcCompactCell& upper = above.open.cells[number];
    auto own = static_cast<int>(lower.index);
    auto other = static_cast<int>(upper.index);
    while (own < static_cast<int>(lower.index + lower.count) &&
           other < static_cast<int>(upper.index + upper.count)) {
      const float rise = height_of(above, other) - height_of(below, own);
      if (std::abs(rise) <= tolerance) action(own, other);
      ++(rise > 0 ? own : other);
    }
  }
}

/// `side` tells a region of the band above from one of the band below.
unsigned short as_border(unsigned short region, unsigned side) {
  if (region == 0 || (region & RC_BORDER_REG) != 0) return region;
  return static_cast<unsigned short>(RC_BORDER_REG | (kFirstFreeBorder + 2U * region + side));
}

}  // namespace

void Band::hide(int span) {
  if (open.areas[span] == RC_NULL_AREA) return;
  is_hidden_.resize(static_cast<std::size_t>(open.spanCount));
  is_hidden_[static_cast<std::size_t>(span)] = true;
  open.areas[span] = RC_NULL_AREA;
}

// The band below decides which band owns a span, since the two may round a height differently.
void Band::hide_spans_of(const Band& below) {
  for_shared_spans(below, *this, [&](int lower, int upper) {
    if (below.owns(lower) && below.open.areas[lower] != RC_NULL_AREA) hide(upper);
  });
  for (int span = 0; span < open.spanCount; ++span) {
    if (height_of(*this, span) < below.top_ - 2 * voxels.layer) hide(span);
  }
}

void Band::hide_above(float height) {
  top_ = height;
  for (int span = 0; span < open.spanCount; ++span) {
    if (height_of(*this, span) > height + 2 * voxels.layer) hide(span);
  }
}

void Band::unhide() {
  for (std::size_t span = 0; span < is_hidden_.size(); ++span) {
    if (is_hidden_[span]) open.areas[span] = RC_WALKABLE_AREA;
  }
}

void share_regions(Band& below, Band& above) {
  for_shared_spans(below, above, [&](int lower, int upper) {
    if (below.owns(lower) == above.owns(upper)) return;
    if (below.owns(lower)) {
      above.open.spans[upper].reg = as_border(below.open.spans[lower].reg, 0);
    } else {
      below.open.spans[lower].reg = as_border(above.open.spans[upper].reg, 1);
    }
  });
}

}  // namespace maniple::store
