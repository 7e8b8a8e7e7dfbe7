#include "level/geometry/faces.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <vector>

namespace maniple::store {
namespace {

RC_GTEST_PROP(Faces, TilesUnderATriangleAreAllThatItTouches, ()) {
  // On a lattice that includes the tiles' own sides, and often makes walls and slivers.
  const auto along = [] {
    return 4 * static_cast<float>(*rc::gen::resize(100, rc::gen::inRange(-30, 30))) + kTileShift;
  };
  Triangle triangle;
  for (Vec3& corner : triangle) corner = {along(), 0, along()};
  if (*rc::gen::arbitrary<bool>()) triangle[2] = {triangle[1].x, 3, triangle[1].z};

  std::vector<TileKey> touched;
  for (int x = -9; x <= 9; ++x) {
    for (int z = -9; z <= 9; ++z) {
      if (Footprint({x, z}).touches(triangle)) touched.push_back({x, z});
    }
  }
  std::vector<TileKey> found;
  for_tiles_under(triangle, [&](TileKey key) { found.push_back(key); });
  RC_ASSERT(found == touched);
}

}  // namespace
}  // namespace maniple::store
