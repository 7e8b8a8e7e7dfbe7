#pragma once

#include "maniple/scenery.hpp"

namespace maniple {

/// Whether Z is plainly the level's upright axis, and Y is not.
///
/// A level's two horizontal axes are much alike, and the upright one differs from both. X is horizontal
/// however the file is read, so it is the control: Z has to stand out from X and Y, and Y must not stand out
/// from X. That tells a side-scroller's backdrop, which has platforms before it, from ground that has walls.
bool stands_on_its_side(const Mesh& mesh);

}  // namespace maniple
