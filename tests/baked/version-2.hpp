// What version-2.mlevel was baked from, for the default build. That file is frozen: every release must open
// it as it is.
#pragma once

#include <limits>

#include "maniple/level.hpp"

namespace maniple {

/// A hill with a hole, and east of it a grid with a wall and a marsh. A closed pyramid stands on the hill,
/// and a step on the grid.
inline Result<Level> make_version_2_source() {
  constexpr float kHole = std::numeric_limits<float>::quiet_NaN();
  const Mesh pyramid = {{{4, -1, 4}, {4, -1, 10}, {10, -1, 10}, {10, -1, 4}, {7, 9, 7}},
                        {{0, 1, 4}, {1, 2, 4}, {2, 3, 4}, {3, 0, 4}, {0, 2, 1}, {0, 3, 2}}};
  return make_level(pyramid, {.boxes = {{{58, 0, 1}, {62, 0.3F, 5}}},
                              .cell = 0.2F,
                              .height_field = {.columns = 5,
                                               .rows = 5,
                                               .heights = {0,     0, 0,    0, 0,  //
                                                           0,     0, 1,    1, 0,  //
                                                           0,     1, 2.5F, 1, 0,  //
                                                           0,     1, 1,    1, 0,  //
                                                           kHole, 0, 0,    0, 0},
                                               .column_spacing = 10,
                                               .row_spacing = 10},
                              .tile_grid = {.columns = 6,
                                            .rows = 4,
                                            .costs = {1, 0, 1, 1, 1, 1,  //
                                                      1, 0, 1, 1, 1, 1,  //
                                                      1, 1, 1, 9, 1, 1,  //
                                                      1, 1, 1, 1, 1, 1},
                                            .origin = {40, 0, 0},
                                            .tile_size = 4}});
}

}  // namespace maniple
