// Tests of the traffic judge: it finds false claims, and accepts true ones. A false claim is provoked by
// changing the world without the script's knowledge.
#include <gmock/gmock.h>

#include "conformance/crowding.hpp"
#include "conformance/play.hpp"

namespace maniple::conformance {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

using Tampering = std::function<void(Stage&)>;

/// A wall along x = 0, with doorways at z = 0 and z = 5.
constexpr std::string_view kTwoDoorways = R"(
  level.boxes = [
    { min = [-8, -1, -4], max = [8, 0, 8] }, { min = [-0.3, 0, -4], max = [0.3, 3, -0.7] },
    { min = [-0.3, 0, 0.7], max = [0.3, 3, 4] }, { min = [-0.3, 0, 6], max = [0.3, 3, 8] }])";
constexpr std::string_view kOneDoorway = R"(
  level.boxes = [
    { min = [-8, -1, -4], max = [8, 0, 4] }, { min = [-0.3, 0, -4], max = [0.3, 3, -0.7] },
    { min = [-0.3, 0, 0.7], max = [0.3, 3, 4] }])";
constexpr std::string_view kField = "\nlevel.boxes = [{ min = [-8, -1, -8], max = [8, 0, 8] }]";
/// A closed corridor, one body wide.
constexpr std::string_view kTube = "\nlevel.boxes = [{ min = [-8, -1, -0.7], max = [8, 0, 0.7] }]";
/// The same, with a room at its western end.
constexpr std::string_view kDeadEnd = R"(
  level.boxes = [{ min = [-8, -1, -0.7], max = [8, 0, 0.7] }, { min = [-12, -1, -3], max = [-8, 0, 3] }])";

constexpr std::string_view kOneMove = R"(
  duration = 2
  order = [{ time = 0.5, do = "move", who = "a", to = [5, 0, 0] }]
)";

Scene scene_of(std::string_view script, std::string_view actors, std::string_view ground) {
  return *parse_scene(std::string(script) + std::string(actors) + std::string(ground), "traffic.toml");
}

PlayResult play_tampered(const Scene& scene, const Tampering& tamper = {},
                         std::shared_ptr<Host> host = nullptr) {
  Level level = *load_scene_level(scene);
  const auto after_step = [&](Stage& stage) {
    if (tamper && stage.world().tick() == 5) tamper(stage);
    return false;
  };
  return play(scene, level, {.hosts = {std::move(host)}, .after_step = after_step});
}

void make_b_stationary(Stage& stage) {
  *stage.world().set_conduct(stage.id_of("b"), {.operation = Operation::stationary});
}

void expect_justified_block(const PlayResult& played) {
  EXPECT_THAT(played.faults, IsEmpty());
  ASSERT_EQ(played.move_records.size(), 1);
  EXPECT_EQ(played.move_records.begin()->second.end.value_or(Event{}).result, Outcome::blocked);
}

TEST(TrafficVerdicts, AStationaryUnitInTheOnlyDoorwayBlocks) {
  expect_justified_block(play_tampered(scene_of(kOneMove, R"(
    unit = [{ name = "a", at = [-5, 0, 0] }, { name = "b", at = [0, 0, 0], operation = "stationary" }])",
                                                kOneDoorway)));
}

TEST(TrafficVerdicts, AFriendInTheOnlyDoorwayMayNotBlock) {
  const Scene scene = scene_of(kOneMove, R"(
    unit = [{ name = "a", at = [-5, 0, 0] }, { name = "b", at = [0, 0, 0] }])",
                               kOneDoorway);
  EXPECT_THAT(play_tampered(scene, make_b_stationary).faults, Contains(HasSubstr("who could make way")));
}

TEST(TrafficVerdicts, APlayerMayNotBlockWhileAnotherDoorwayIsOpen) {
  const Scene scene = scene_of(kOneMove, R"(
    unit = [{ name = "a", at = [-5, 0, 0] }]
    player = [{ name = "p", at = [0, 0, 0] }]
    door = [{ name = "side", at = [0, 0, 5], width = 2.2, open = true }])",
                               kTwoDoorways);
  const auto shut_the_side = [](Stage& stage) { stage.world().set_open(stage.id_of("side"), false); };
  EXPECT_THAT(play_tampered(scene, shut_the_side).faults, Contains(HasSubstr("though there is a way round")));
}

TEST(TrafficVerdicts, AFriendOnTheGoalBlocksThoseWhoHaveComeUpToIt) {
  const Scene scene = scene_of(kOneMove, R"(
    unit = [{ name = "a", at = [-5, 0, 0] }, { name = "b", at = [5, 0, 0] }])",
                               kField);
  expect_justified_block(play_tampered(scene, make_b_stationary));
}

TEST(TrafficVerdicts, ATakenGoalIsNoReasonToGiveUpFarFromIt) {
  const Scene scene = scene_of(kOneMove, R"(
    unit = [{ name = "a", at = [-5, 0, 0] }, { name = "b", at = [0, 0, 0] }, { name = "c", at = [5, 0, 0] }])",
                               kOneDoorway);
  EXPECT_THAT(play_tampered(scene, make_b_stationary).faults, Contains(HasSubstr("who could make way")));
}

TEST(TrafficVerdicts, AFriendBlocksOnlyIfThereIsNowhereToPassIt) {
  constexpr std::string_view kActors = R"(
    unit = [{ name = "a", at = [-5, 0, 0] }, { name = "b", at = [0, 0, 0] }])";
  const auto play_in = [&](std::string_view ground) {
    Scene scene = scene_of(kOneMove, kActors, ground);
    scene.orders.front().move.to = {7.4F, 0, 0};
    return play_tampered(scene, make_b_stationary);
  };
  expect_justified_block(play_in(kTube));
  EXPECT_THAT(play_in(kDeadEnd).faults, Contains(HasSubstr("who could make way")));
}

/// Whether a body counts as near a spot when a file of six others leads up to the spot.
bool is_near_behind_a_file(std::string_view ground) {
  const Scene scene = scene_of("duration = 1\n", R"(unit = [{ name = "a", at = [0, 0, 0] }])", ground);
  const Level level = *load_scene_level(scene);
  GroundTruth truth(scene, level.mesh());
  std::vector<const Pawn*> file;
  for (const float x : {0.0F, 0.9F, 1.8F, 2.7F, 3.6F, 4.5F})
    file.push_back(&truth.add_pawn({.actor = &scene.actors.front(), .feet = {x, 0, 0}}));
  return has_joined_cluster(truth, {.actor = &scene.actors.front(), .feet = {5.4F, 0, 0}}, {}, file, 1);
}

TEST(TrafficVerdicts, TheEndOfAFileIsNearItsHeadInACorridorAndNotInTheOpen) {
  EXPECT_TRUE(is_near_behind_a_file(kTube));
  EXPECT_FALSE(is_near_behind_a_file(kField));
}

TEST(TrafficVerdicts, AMoveThatGetsNowhereMayNotStayOpen) {
  /// Keeps its pawn still, and tells the world that it creeps on.
  struct CreepingHost final : Host {
    Mover mover() const override { return Mover::host_collides; }
    void move(Game& game, Pawn& /*pawn*/) override { claimed = std::min(claimed + 0.4F * game.dt, 5.0F); }
    void answer(Game& game) override { game.world.report(game.truth.pawns.front().id, {claimed, 0, 0}); }
    float claimed = -5;
  };
  const Scene scene = scene_of(kOneMove, R"(unit = [{ name = "a", at = [-5, 0, 0], speed = 0.5 }])", kField);
  EXPECT_THAT(play_tampered(scene, {}, std::make_shared<CreepingHost>()).faults,
              Contains(HasSubstr("has got nowhere for 20 s")));
}

TEST(TrafficVerdicts, ASlowBodyAFollowerAtRestAndAWaitForTheWorldDoNotHang) {
  const Scene scene = scene_of(R"(
    duration = 40
    order = [
      { do = "move", who = "snail", to = [-3, 0, -5], speed = 0.05 },
      { do = "follow", who = "dog", target = "p" },
      { do = "unload", min = [4, -1, 4], max = [8, 3, 8] },
      { time = 1, do = "move", who = "caller", to = [6, 0, 6] },
      { time = 30, do = "load", min = [4, -1, 4], max = [8, 3, 8] }])",
                               R"(
    unit = [{ name = "snail", at = [-5, 0, -5] }, { name = "dog", at = [-5, 0, 0] }, { name = "caller", at = [-5, 0, 5] }]
    player = [{ name = "p", at = [0, 0, 0] }])",
                               kField);
  const PlayResult played = play_tampered(scene);
  EXPECT_THAT(played.faults, IsEmpty());
  for (const auto& [serial, record] : played.move_records)
    EXPECT_GT(record.end.value_or(record.start).tick - record.start.tick, scene.tick_at(25)) << record.who;
}

}  // namespace
}  // namespace maniple::conformance
