// The encounter of the demo, with a player who stays and with players who get away.
#include <gmock/gmock.h>

#include <cmath>
#include <string>
#include <vector>

#include "scene/play.hpp"

namespace maniple {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Not;

class Demo : public testing::Test {
 protected:
  /// Plays to the next event of this kind, or else to the end.
  std::optional<SceneEvent> await(std::string_view kind) {
    while (!stage_.finished()) {
      stage_.step();
      for (const SceneEvent& event : stage_.events()) note(event);
      const auto found = std::ranges::find(stage_.events(), kind, &SceneEvent::event);
      if (found != stage_.events().end()) return *found;
    }
    return std::nullopt;
  }

  void walk(Vec3 to) { must(stage_.give({{.verb = "walk", .who = "player", .move = {.to = to}}})); }

  void wait(double seconds) {
    for (std::uint64_t left = scene_.tick_at(seconds); left > 0; --left) {
      stage_.step();
      for (const SceneEvent& event : stage_.events()) note(event);
    }
  }

  BodyInfo body(std::string_view name) const { return must(stage_.world().body(stage_.id_of(name))); }
  float from_the_middle() const { return std::hypot(body("player").position.x, body("player").position.z); }
  const World& world() const { return stage_.world(); }
  const std::vector<std::string>& story() const { return story_; }

 private:
  void note(const SceneEvent& event) {
    if (event.event.starts_with("gate_") || event.event == "containment_confirmed" ||
        event.event == "captured" || event.event == "woke")
      story_.emplace_back(event.event);
    if (event.event == "support_ended") story_.emplace_back(event.text("conclusion"));
  }

  Scene scene_ = must(load_scene(MANIPLE_SOURCE_DIR "/scenes/encounter.toml"));
  Level level_ = must(load_scene_level(scene_));
  Stage stage_ = must(Stage::open(scene_, level_));
  std::vector<std::string> story_;
};

TEST_F(Demo, APlayerWhoStaysIsCagedCapturedAndWakesInAGrace) {
  ASSERT_TRUE(await("containment_confirmed"));
  walk({-15, 0, 0});
  wait(3);
  EXPECT_LT(from_the_middle(), 3);
  ASSERT_TRUE(await("captured"));
  const Vec3 held_at = body("player").position;
  walk({0, 0, 9});
  wait(1);
  EXPECT_EQ(body("player").position, held_at);
  ASSERT_TRUE(await("woke"));
  EXPECT_THAT(story(), ElementsAre("containment_confirmed", "gate_opened", "gate_crossed", "gate_sealed",
                                   "completed", "containment_confirmed", "captured", "woke"));
  EXPECT_EQ(body("player").controls, (Controls{true, true}));

  // Back under the Spotter's eye, while the grace lasts.
  walk({-15, 0, 1});
  wait(1.8);
  walk({0, 0, 0});
  wait(5);
  EXPECT_LT(from_the_middle(), 1);
  EXPECT_GT(world().grace(), 0);
  EXPECT_THAT(world().all(Kind::formation), testing::IsEmpty());
  EXPECT_TRUE(await("formation_accepted"));
}

TEST_F(Demo, APlayerWhoRunsInTheOpenIsCaught) {
  ASSERT_TRUE(await("formation_accepted"));
  for (const Vec3 to : {Vec3{4, 0, -4}, {8, 0, 0}, {4, 0, 4}}) {
    walk(to);
    wait(1.2);
  }
  await("the end");
  EXPECT_THAT(story(), testing::IsSupersetOf({"containment_confirmed", "captured"}));
}

TEST_F(Demo, APlayerWhoHidesInTheSmokeGetsAway) {
  ASSERT_TRUE(await("formation_accepted"));
  wait(0.3);
  walk({-10, 0, 4});
  const std::optional<SceneEvent> end = await("formation_failed");
  ASSERT_TRUE(end);
  EXPECT_EQ(end->text("reason"), "lost");
  await("the end");
  EXPECT_THAT(story(), testing::IsEmpty());
}

TEST_F(Demo, APlayerWhoSlipsOutByTheGateGetsAway) {
  ASSERT_TRUE(await("containment_open"));
  wait(0.7);
  // Out past her, round the cage, and back to the lobby.
  for (const auto& [to, seconds] :
       {std::pair(Vec3{3.5F, 0, -1.5F}, 0.9), {{1, 0, -6}, 1.3}, {{-6, 0, -3}, 1.7}}) {
    walk(to);
    wait(seconds);
  }
  walk({-16, 0, 1});
  await("the end");
  EXPECT_THAT(story(), testing::IsSupersetOf({"containment_confirmed", "gate_opened", "escaped"}));
  EXPECT_THAT(story(), Not(Contains("captured")));
  EXPECT_GT(from_the_middle(), 15);
}

}  // namespace
}  // namespace maniple
