// Random combinations of pattern, count, radius, shield, walls and subject, checked by independent judges.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <random>

#include "formations/cage.hpp"
#include "maniple/world.hpp"

namespace maniple::test {
namespace {

#ifdef NDEBUG
constexpr int kCases = 400;  // for each level
#else
constexpr int kCases = 40;
#endif
constexpr int kCapsuleEvery = 8;
constexpr float kSqueeze = 0.97F;  // of their radii, the nearest that two bodies come
constexpr float kClear = 0.15F;    // m wider than the subject

/// The special feature of each level lies east of x = 0.
std::map<std::string, std::vector<Box>> layouts() {
  const Box floor = slab(-22, 16, -16, 16);
  return {
      {"open", {floor}},
      {"wall", {floor, wall(0, 0.3F, -16, 16)}},
      {"corner", {floor, wall(0, 0.3F, -16, 2), wall(-6, 0, 1.7F, 2)}},
      {"doorways", {floor, wall(0, 0.3F, -16, -1.5F), wall(0, 0.3F, -0.9F, 0.5F), wall(0, 0.3F, 1.6F, 16)}},
      {"pillars", {floor, wall(0, 0.6F, 0, 0.6F), wall(0.5F, 1.5F, -2.5F, -1.5F), wall(1.4F, 1.6F, 1, 3)}},
      {"parapet", {floor, {{0, 0, -16}, {0.3F, 1, 0}}, {{0, 0, 0}, {0.3F, 0.3F, 16}}}},
      {"ledge", {slab(-22, 0.3F, -16, 16), wall(0, 0.3F, 0, 16)}},
  };
}

class RandomFormation {
 public:
  RandomFormation(Level& level, const TestLevel& layout, unsigned seed)
      : layout_(layout), rng_(seed), world_({.terrain = &level}) {}

  /// Plays until the formation stands. Returns nothing if it fails.
  std::optional<FormationInfo> play() {
    const Profile subject = {.radius = pick({0.2F, 0.35F, 0.5F})};
    const Profile unit = {.radius = pick({0.35F, 0.5F}), .shield = pick({0.0F, 0.0F, between(0.9F, 2.2F)})};
    cage_ = {.boxes = layout_.boxes,
             .start = {between(-2.5F, -0.6F), 0, between(-2, 1)},
             .radius = subject.radius};
    FormDef def = {.pattern = static_cast<Pattern>(rng_() % 16 == 0 ? 6 + rng_() % 8 : rng_() % 6),
                   .around = *world_.add_player({.at = layout_.place(cage_.start), .profile = subject}),
                   .count = 8 + static_cast<int>(rng_() % 9),
                   .facing = {between(-1, 1), 0, between(0.1F, 1)},
                   .jump = pick({0.0F, 0.0F, 1.2F}),
                   .timeout = 30};
    if (def.pattern == Pattern::cross4) def.count = 4;
    // The radius is near the size at which the formation stops holding.
    const float girth = static_cast<float>(def.count) * 2 * (unit.radius + subject.radius);
    def.radius = pick({0.0F, 1.0F, 1.0F}) * between(0.75F, 1.35F) * girth /
                 (def.pattern <= Pattern::cordon ? 6.3F : 10);
    cage_.climb = std::max(subject.step, def.jump);
    for (int i = 0; i < def.count; ++i) {
      const auto [file, place] = std::div(i, 8);
      const Vec3 at = {static_cast<float>(-10 - 2 * file), 0, 1.5F * static_cast<float>(place - 5)};
      EXPECT_TRUE(world_.add_unit({.at = layout_.place(at), .profile = unit}));
    }
    const Id id = *world_.form(def);
    while (world_.exists(id) && world_.formation(id)->containment.opening == Opening::assembling)
      world_.step();
    if (!world_.exists(id)) return std::nullopt;
    FormationInfo info = *world_.formation(id);
    look_at(info);
    return info;
  }

  const Cage& cage() const { return cage_; }

 private:
  float between(float low, float high) {
    return std::lerp(low, high, static_cast<float>(rng_() % 4096) / 4096);
  }
  float pick(std::initializer_list<float> values) { return std::data(values)[rng_() % values.size()]; }

  void look_at(const FormationInfo& info) {
    const TestLevel back = {.turn = -layout_.turn};
    for (const SlotInfo& slot : info.slots) {
      const BodyInfo body = *world_.body(slot.who);
      cage_.guards.push_back(
          {back.place(body.position), back.place(body.facing), body.profile.radius, slot.shield});
      cage_.reach = std::max(cage_.reach, apart(cage_.guards.back().at, cage_.start) + 2);
    }
  }

  const TestLevel& layout_;
  std::mt19937 rng_;
  World world_;
  Cage cage_;
};

/// Waypoints that lead far out between each pair of neighbours, and back to the start each time.
std::vector<Vec3> escape_attempts(const Cage& cage) {
  std::vector<float> angles;
  angles.reserve(cage.guards.size() + 1);
  for (const Guard& guard : cage.guards)
    angles.push_back(std::atan2(guard.at.z - cage.start.z, guard.at.x - cage.start.x));
  std::ranges::sort(angles);
  angles.push_back(angles.front() + 6.2832F);
  std::vector<Vec3> points;
  for (std::size_t i = 1; i < angles.size(); ++i) {
    const float angle = (angles[i - 1] + angles[i]) / 2;
    points.push_back(
        {cage.start.x + cage.reach * std::cos(angle), 0, cage.start.z + cage.reach * std::sin(angle)});
    points.push_back(cage.start);
  }
  return points;
}

/// Every fifth cell of the path, and then a point over the edge.
std::vector<Vec3> waypoints(const std::vector<Vec3>& way) {
  std::vector<Vec3> points;
  for (std::size_t i = 0; i < way.size(); i += 5) points.push_back(way[i]);
  points.push_back({way.back().x + 2, 0, way.back().z});
  return points;
}

struct Tally {
  int failed = 0;
  int confirmed = 0;
  int clear_gaps = 0;
  int capsules = 0;
  int missed = 0;  ///< A gap is reported, though the flood fill is held with room to spare.
};

void judge(const FormationInfo& info, const Cage& cage, bool tries_capsule, Tally& tally) {
  const Containment& answer = info.containment;
  if (answer.opening == Opening::none) {
    ++tally.confirmed;
    EXPECT_TRUE(can_close(info.pattern));
    EXPECT_TRUE(flood(cage, kSqueeze).empty()) << "the fill leaves a cage that was confirmed";
    EXPECT_FALSE(tries_capsule && capsule_escapes(cage, escape_attempts(cage))) << "the capsule does";
    tally.capsules += tries_capsule ? 1 : 0;
  } else if (answer.opening == Opening::gap && answer.width > 2 * cage.radius + kClear) {
    ++tally.clear_gaps;
    const std::vector<Vec3> way = flood(cage, 1);
    ASSERT_FALSE(way.empty()) << "a gap of " << answer.width << " m is no way out";
    EXPECT_TRUE(!tries_capsule || capsule_escapes(cage, waypoints(way))) << "not for the capsule";
    tally.capsules += tries_capsule ? 1 : 0;
  } else if (answer.opening == Opening::gap && flood(cage, 0.85F).empty()) {
    ++tally.missed;
  }
}

class IndependentJudge : public testing::TestWithParam<std::string> {};

TEST_P(IndependentJudge, AgreesWithEveryClaim) {
  Tally tally;
  for (const float turn : {0.0F, 31.0F}) {
    const TestLevel layout = {.boxes = layouts().at(GetParam()), .cell = 0, .turn = turn};
    Level level = layout.level();
    for (int number = 0; number < kCases / 2; ++number) {
      const unsigned seed =
          1000 * (testing::UnitTest::GetInstance()->random_seed() * GTEST_FLAG_GET(shuffle) +
                  static_cast<unsigned>(turn + static_cast<float>(GetParam()[1]))) +
          number;
      RandomFormation random(level, layout, seed);
      const std::optional<FormationInfo> info = random.play();
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", " << (info ? name(info->pattern) : ""));
      if (info) judge(*info, random.cage(), number % kCapsuleEvery == 0, tally);
      tally.failed += info ? 0 : 1;
    }
  }
  std::printf(
      "%d trials: %d failed to form, %d confirmed, %d clear gaps, %d by capsule too, %d needlessly open\n",
      kCases, tally.failed, tally.confirmed, tally.clear_gaps, tally.capsules, tally.missed);
  EXPECT_GT(tally.confirmed, kCases / 8);
  EXPECT_GT(tally.clear_gaps, kCases / 40);
  EXPECT_LE(tally.missed, kCases / 20);
}

INSTANTIATE_TEST_SUITE_P(Containment, IndependentJudge,
                         testing::Values("open", "wall", "corner", "doorways", "pillars", "parapet", "ledge"),
                         [](const auto& each) { return each.param; });

}  // namespace
}  // namespace maniple::test
