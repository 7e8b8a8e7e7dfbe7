#include <gtest/gtest.h>

#include <deque>

#include "core/test_world.hpp"

namespace maniple::test {
namespace {

/// A surface of which a band along Z may be missing, as when a part of the world has streamed out.
class MaskedSurface final : public Surface {
 public:
  MaskedSurface(const Surface& whole, const std::optional<Box>& band) : whole_(whole), band_(band) {}

  Place locate(Vec3 point, float reach) const override {
    return hides(point, point) ? Place{Answer::unknown} : whole_.locate(point, reach);
  }
  Ground ground(Vec3 point) const override {
    const Ground ground = whole_.ground(point);
    return hides(point, point) ? Ground{Answer::unknown} : Ground{ground.found, ground.height};
  }
  void edges_near(Vec3 point, float reach, std::vector<Edge>& edges) const override {
    whole_.edges_near(point, reach, edges);
  }
  Trace trace(Vec3 from, Vec3 to) const override {
    return hides(from, to) ? Trace{Answer::unknown, 0, from.y} : whole_.trace(from, to);
  }
  Search find_path(Vec3 from, Vec3 to, std::vector<Vec3>& corners) const override {
    corners.clear();
    return hides(from, to) ? Search{Answer::unknown, 1} : whole_.find_path(from, to, corners);
  }

 private:
  bool hides(Vec3 a, Vec3 b) const {
    return band_ && std::max(a.x, b.x) >= band_->min.x && std::min(a.x, b.x) <= band_->max.x;
  }

  const Surface& whole_;
  const std::optional<Box>& band_;
};

class StreamedTerrain final : public Terrain {
 public:
  std::optional<Box> missing;

  Result<const Surface*> surface(const Build& build) override {
    return &surfaces_.emplace_back(**level_.surface(build), missing);
  }

 private:
  Level level_ = field().level();
  std::deque<MaskedSurface> surfaces_;
};

constexpr Vec3 kStart = {-10, 0, 0};
constexpr Vec3 kBeyond = {10, 0, 0};
constexpr Box kMidway = {{-2, 0, 0}, {2, 0, 0}};
constexpr Box kAroundGoal = {{5, 0, 0}, {15, 0, 0}};

/// The parameter says whether a squad is sent, or a unit.
class UnknownWorld : public testing::TestWithParam<bool> {
 protected:
  StreamedTerrain terrain;
  TestWorld sim{field(), {.terrain = &terrain}};
  Id who = GetParam() ? sim.squad({.count = 4, .at = kStart, .per_row = 2}) : sim.unit(kStart);
};

TEST_P(UnknownWorld, AMoveWaitsAndThenGoesOnUnderTheSameSerial) {
  for (const Box& band : {kMidway, kAroundGoal}) {
    ASSERT_TRUE(sim->teleport(who, kStart));
    terrain.missing = band;
    const Serial serial = sim.move(who, {.to = kBeyond});
    EXPECT_EQ(sim.motion_over(45), 0);
    EXPECT_EQ(sim.activity(who), Activity::waiting_for_world);
    terrain.missing.reset();
    EXPECT_EQ(sim.finish(serial, 6), "arrived");
  }
}

TEST_P(UnknownWorld, AMoveTimesOutAfterAMinute) {
  for (const Box& band : {kMidway, kAroundGoal}) {
    terrain.missing = band;
    const Serial serial = sim.move(who, {.to = kBeyond});
    EXPECT_EQ(sim.finish(serial, 59), "unfinished");
    EXPECT_EQ(sim.finish(serial, 2), "timed_out");
  }
  terrain.missing.reset();
  EXPECT_EQ(sim.motion_over(2), 0);
}

TEST_P(UnknownWorld, AWaitThatEndsInTimeDoesNotTimeTheWalkOut) {
  terrain.missing = kAroundGoal;
  const Serial serial = sim.move(who, {.to = kBeyond});
  sim.run(59);
  terrain.missing.reset();
  EXPECT_EQ(sim.finish(serial, 6), "arrived");
}

TEST_P(UnknownWorld, GroundThatGoesMissingAheadIsNotWalkedOn) {
  const Serial serial = sim.move(who, {.to = kBeyond});
  sim.run(0.3F);
  terrain.missing = kMidway;
  EXPECT_EQ(sim.finish(serial, 30), "unfinished");
  for (const Vec3 at : sim->positions()) EXPECT_LT(at.x, kMidway.min.x);
  terrain.missing.reset();
  EXPECT_EQ(sim.finish(serial, 6), "arrived");
}

TEST_P(UnknownWorld, ATeleportIntoItIsRefused) {
  terrain.missing = kAroundGoal;
  const Status put = sim->teleport(who, kBeyond);
  ASSERT_FALSE(put);
  EXPECT_NE(put.error().message.find("not loaded"), std::string::npos);
}

INSTANTIATE_TEST_SUITE_P(For, UnknownWorld, testing::Bool(),
                         [](const auto& test) { return test.param ? "Squad" : "Unit"; });

}  // namespace
}  // namespace maniple::test
