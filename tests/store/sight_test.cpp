#include <limits>
#include <thread>

#include "base/random.hpp"
#include "level/geometry/faces.hpp"
#include "level/sight/segment.hpp"
#include "store/yard.hpp"

namespace maniple::test {
namespace {

/// Fails the test unless the answer is the same both ways.
bool sees(const TileStore& store, Vec3 from, Vec3 to, const std::vector<AddedMesh>& additions = {}) {
  const Answer answer = store.sight(from, to, {additions});
  EXPECT_NE(answer, Answer::unknown);
  EXPECT_EQ(answer, store.sight(to, from, {additions}));
  return answer == Answer::yes;
}

Vec3 somewhere(std::uint64_t number, Vec3 middle, float reach) {
  const auto part = [&](std::uint64_t axis) { return (2 * random01(7, number, axis) - 1) * reach; };
  return {middle.x + part(0), middle.y + part(1) / 4, middle.z + part(2)};
}

TEST(Sight, WallsAndSmokeStopItAndGlassDoesNot) {
  const auto store = store_of({}, yard());
  EXPECT_FALSE(sees(*store, {3, 1, 10}, {7, 1, 10}));
  EXPECT_TRUE(sees(*store, {3, 3.5F, 10}, {7, 3.5F, 10}));
  EXPECT_TRUE(sees(*store, {7, 1, 10}, {23, 1, 10}));
  EXPECT_FALSE(sees(*store, {7, 1, 10}, {30, 1, 10}));
}

TEST(Sight, AnEndOnAFloorIsSeenFromAboveAndNotFromBelow) {
  const auto store = store_of(slab(0, 0, 40, 40, 3.3F), {});
  EXPECT_TRUE(sees(*store, {5, 3.3F, 5}, {30, 5, 30}));
  EXPECT_TRUE(sees(*store, {5, 3.3F, 5}, {30, 3.3F, 9}));
  EXPECT_TRUE(sees(*store, {5, 3.3F, 5}, {5, 3.3F, 5}));
  EXPECT_FALSE(sees(*store, {5, 3.3F, 5}, {7, 1, 7}));
  const auto slope = store_of(ramp(), {});
  for (int step = 1; step < 80; ++step) {
    const float along = 0.1F * static_cast<float>(step);
    EXPECT_TRUE(sees(*slope, {12 + along, along / 4, 3}, {12, 0, 5}));
  }
}

TEST(Sight, AnEndOnAWallOrACeilingIsSeenFromItsOwnSide) {
  const auto store = store_of({}, {.boxes = {{{0, -1, 0}, {9, 0, 9}}, {{5, 2, 0}, {6, 4, 9}}}});
  EXPECT_TRUE(sees(*store, {1, 1, 1}, {5, 3, 4}));
  EXPECT_FALSE(sees(*store, {8, 3, 1}, {5, 3, 4}));
  EXPECT_TRUE(sees(*store, {1, 1, 1}, {5.5F, 2, 4}));
  EXPECT_TRUE(sees(*store, {5.5F, 1, 4}, {5.5F, 2, 4}));
  EXPECT_FALSE(sees(*store, {5.5F, 9, 4}, {5.5F, 2, 4}));
}

TEST(Sight, NothingSlipsThroughSeamsOrTileCorners) {
  for (const float far : {0.0F, 24000.0F}) {
    // Two quads that meet at a corner of four tiles, and a diagonal in each.
    const Vec2 seam = tile_at({far, far}).corner();
    const auto panel = [&](Vec2 end) {
      return quad(with_y(seam, 0), with_y(seam, 4), with_y(end, 4), with_y(end, 0));
    };
    const std::vector<AddedMesh> half = {addition(panel(seam + Vec2{8, -8}), 1)};
    const auto store =
        store_of(panel(seam + Vec2{-8, 8}), {.boxes = {{with_y(seam, -2), with_y(seam + Vec2{1, 1}, -1)}}});
    for (int step = 1; step < 64; ++step) {
      const float part = static_cast<float>(step) / 64;
      const Vec2 across = {1 + part, 2 - part};
      for (const Vec3 at :
           {with_y(seam, 4 * part), with_y(seam + Vec2{-8, 8} * part, 4 * part - 1.0F / 256)}) {
        EXPECT_FALSE(sees(*store, at + across, at + -across, half));
      }
    }
    EXPECT_TRUE(sees(*store, with_y(seam + Vec2{5, -3}, 1), with_y(seam + Vec2{3, -5}, 1)));
  }
}

TEST(Sight, RaysMayBeOfAnyLength) {
  const auto store = store_of({}, yard());
  for (const float far : {1e3F, 1e9F, std::numeric_limits<float>::max()}) {
    EXPECT_FALSE(sees(*store, {-far, 1, 10}, {far, 1, 10}));
    EXPECT_TRUE(sees(*store, {-far, 1, 4}, {far, 1, 4}));
    EXPECT_FALSE(sees(*store, {3, 1, 3}, {3, -far, 3}));
    EXPECT_TRUE(sees(*store, {3, 1, 3}, {-far, far, far}));
  }
  EXPECT_FALSE(sees(*store, {4.99F, 1, 10}, {5.01F, 1, 10}));
  EXPECT_EQ(store->sight({}, {std::numeric_limits<float>::quiet_NaN(), 0, 0}, {}), Answer::unknown);
}

TEST(Sight, AnAdditionIsKnownByItsDigestAndNotItsId) {
  const auto store = store_of({}, yard());
  Mesh screen = quad({50, 0, 0}, {50, 3, 0}, {50, 3, 9}, {50, 0, 9});
  EXPECT_FALSE(sees(*store, {3, 1, 4}, {60, 1, 4}, {addition(screen, 1)}));
  screen.blocks = {Blocks::bodies, Blocks::bodies};
  EXPECT_TRUE(sees(*store, {3, 1, 4}, {60, 1, 4}, {addition(screen, 2)}));
}

TEST(Sight, TreesBuiltOnSeveralThreadsMissNoTriangle) {
  const Vec3 middle = {-9000, 100, 31000};
  Mesh mesh;
  for (std::uint32_t first = 0; first < 900; first += 3) {
    const Vec3 centre = somewhere(first + 5000, middle, 40);
    for (std::uint32_t i = 0; i < 3; ++i)
      mesh.vertices.push_back(somewhere(first + i, centre, first < 9 ? 60 : 6));
    mesh.triangles.push_back({first, first + 1, first + 2});
  }
  const auto store = store_of(mesh, {});
  const auto compare = [&] {
    int stopped = 0;
    for (std::uint64_t ray = 10000; ray < 13000; ray += 2) {
      const Vec3 from = somewhere(ray, middle, 50);
      const Vec3 to = somewhere(ray + 1, middle, 50);
      bool hit = false;
      for (std::uint32_t number = 0; number < mesh.triangles.size(); ++number) {
        hit = hit || store::stops(store::face_of(mesh, number).corners, *store::line_of_sight(from, to));
      }
      EXPECT_EQ(sees(*store, from, to), !hit);
      stopped += static_cast<int>(hit);
    }
    EXPECT_THAT(stopped, testing::AllOf(testing::Gt(200), testing::Lt(1300)));
  };
  const std::jthread other(compare);
  compare();
}

}  // namespace
}  // namespace maniple::test
