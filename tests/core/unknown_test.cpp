#include <gtest/gtest.h>

#include <deque>

#include "core/rig.hpp"

namespace maniple::test {
namespace {

/// A surface of which a band along Z may be missing, as when a part of the world has streamed out.
class Veiled final : public Surface {
 public:
  Veiled(const Surface& whole, const std::optional<Box>& band) : whole_(whole), band_(band) {}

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

class Streamed final : public Terrain {
 public:
  std::optional<Box> missing;

  Result<const Surface*> surface(const Build& build) override {
    return &surfaces_.emplace_back(**level_.surface(build), missing);
  }

 private:
  Level level_ = field().level();
  std::deque<Veiled> surfaces_;
};

constexpr Vec3 kStart = {-10, 0, 0};
constexpr Vec3 kBeyond = {10, 0, 0};
constexpr Box kMidway = {{-2, 0, 0}, {2, 0, 0}};
constexpr Box kRoundTheGoal = {{5, 0, 0}, {15, 0, 0}};

/// The parameter says whether a squad is sent, or a unit.
class UnknownWorld : public testing::TestWithParam<bool> {
 protected:
  Streamed terrain;
  Rig rig{field(), {.terrain = &terrain}};
  Id who = GetParam() ? rig.squad({.count = 4, .at = kStart, .per_row = 2}) : rig.unit(kStart);
};

TEST_P(UnknownWorld, AMoveWaitsAndThenGoesOnUnderTheSameSerial) {
  for (const Box& band : {kMidway, kRoundTheGoal}) {
    ASSERT_TRUE(rig->teleport(who, kStart));
    terrain.missing = band;
    const Serial serial = rig.move(who, {.to = kBeyond});
    EXPECT_EQ(rig.stir(45), 0);
    EXPECT_EQ(rig.activity(who), Activity::waiting_for_world);
    terrain.missing.reset();
    EXPECT_EQ(rig.finish(serial, 6), "arrived");
  }
}

TEST_P(UnknownWorld, AMoveTimesOutAfterAMinute) {
  for (const Box& band : {kMidway, kRoundTheGoal}) {
    terrain.missing = band;
    const Serial serial = rig.move(who, {.to = kBeyond});
    EXPECT_EQ(rig.finish(serial, 59), "unfinished");
    EXPECT_EQ(rig.finish(serial, 2), "timed_out");
  }
  terrain.missing.reset();
  EXPECT_EQ(rig.stir(2), 0);
}

TEST_P(UnknownWorld, AWaitThatEndsInTimeDoesNotTimeTheWalkOut) {
  terrain.missing = kRoundTheGoal;
  const Serial serial = rig.move(who, {.to = kBeyond});
  rig.run(59);
  terrain.missing.reset();
  EXPECT_EQ(rig.finish(serial, 6), "arrived");
}

TEST_P(UnknownWorld, GroundThatGoesMissingAheadIsNotWalkedOn) {
  const Serial serial = rig.move(who, {.to = kBeyond});
  rig.run(0.3F);
  terrain.missing = kMidway;
  EXPECT_EQ(rig.finish(serial, 30), "unfinished");
  for (const Vec3 at : rig->positions()) EXPECT_LT(at.x, kMidway.min.x);
  terrain.missing.reset();
  EXPECT_EQ(rig.finish(serial, 6), "arrived");
}

TEST_P(UnknownWorld, NothingIsPutDownThere) {
  terrain.missing = kRoundTheGoal;
  const Status put = rig->teleport(who, kBeyond);
  ASSERT_FALSE(put);
  EXPECT_NE(put.error().message.find("not loaded"), std::string::npos);
}

INSTANTIATE_TEST_SUITE_P(For, UnknownWorld, testing::Bool(),
                         [](const auto& test) { return test.param ? "Squad" : "Unit"; });

}  // namespace
}  // namespace maniple::test
