// Takes a body's radius off the walkable area. Recast's own erosion measures by chamfer distance between
// cell centres, which lets a body cut a corner by a third of its radius; this one measures true gaps.
#pragma once

struct rcCompactHeightfield;  // NOLINT(readability-identifier-naming): it is Recast's.

namespace maniple::store {

/// Clears every span that has any part nearer than `radius` cells to a cell that cannot be walked onto.
void erode(rcCompactHeightfield& field, float radius);

}  // namespace maniple::store
