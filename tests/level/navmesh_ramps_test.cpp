// Added ramps, which are baked in windows and without voxels.
#include <gtest/gtest.h>

#include "base/angle.hpp"
#include "level/rng.hpp"

namespace maniple::test {
namespace {

/// A sheet that rises from the ground to `kTop`.
struct AddedRamp {
  static constexpr float kTop = 3.5F;

  Vec3 foot;
  Vec2 uphill;
  float run = 0;
  float half_width = 0;

  Vec3 under(float share, float right = 0) const {
    return foot + (uphill * (share * run) + right_of(uphill) * right);
  }
  Vec3 on(float share, float right = 0) const { return offset_y(under(share, right), share * kTop); }

  Addition addition() const {
    const Mesh mesh = {{on(0, -half_width), on(0, half_width), on(1, half_width), on(1, -half_width)},
                       {{0, 1, 2}, {0, 2, 3}}};
    return {{1, 1}, mesh, bounds_of(mesh.vertices), 1};
  }
};

bool has_voxels(const Surface& surface) {
  const nav::TileTable& tiles = static_cast<const nav::NavMeshSurface&>(surface).navmesh().tiles;
  for (std::uint32_t number = 0; number < tiles.size(); ++number) {
    if (!tiles[number].carved->detail->tile()->is_exact()) return true;
  }
  return false;
}

void expect_walks(const Surface& surface, const AddedRamp& ramp) {
  const float inside = ramp.half_width - 0.5F;
  const float beside = ramp.half_width + 0.5F;
  const auto is_clear = [&](Vec3 from, Vec3 to) { return surface.trace(from, to).clear == Answer::yes; };
  for (const float side : {-1.0F, 0.1F, 1.0F}) {
    EXPECT_TRUE(is_clear(ramp.under(-0.5F, side * inside), ramp.on(0.9F, side * inside))) << "up";
    EXPECT_TRUE(is_clear(ramp.under(1.5F, side * inside), ramp.under(0.65F, side * inside))) << "beneath";
    EXPECT_FALSE(is_clear(ramp.under(1.5F, side * inside), ramp.under(0.5F, side * inside))) << "headroom";
  }
  for (const float side : {-1.0F, 1.0F}) {
    EXPECT_TRUE(is_clear(ramp.under(-0.5F, side * beside), ramp.under(1.5F, side * beside))) << "past";
    for (int tenth = 2; tenth < 10; ++tenth) {
      const float share = static_cast<float>(tenth) / 10;
      const Trace off = surface.trace(ramp.on(share), ramp.on(share, side * beside));
      EXPECT_NEAR(off.fraction * beside, ramp.half_width - 0.4F, 0.03F) << "off the side, at " << share;
    }
  }
  EXPECT_TRUE(is_clear(ramp.under(0.8F, -beside), ramp.under(0.8F, beside))) << "across, beneath";
}

TEST(Additions, ARampAtAnyHeadingCanBeWalkedUpAndUnderAndNeedsNoVoxels) {
  Rng rng(3);
  for (int trial = 0; trial < 40; ++trial) {
    SCOPED_TRACE(trial);
    const AddedRamp ramp = {rng.point({}, 8), trial < 4 ? Vec2{1, 0} : rotation(rng.between(-kPi, kPi)),
                            rng.between(7, 14), rng.between(1, 3)};
    TestLevel ground = field(31);
    ground.cell = 0;
    EditedLevel site(ground);
    site.scenery.additions.push_back(ramp.addition());
    EXPECT_FALSE(has_voxels(site.surface()));
    expect_walks(site.surface(), ramp);
    EXPECT_EQ(site.path(ramp.under(0.9F), ramp.on(0.9F)), Answer::yes);
  }
}

}  // namespace
}  // namespace maniple::test
