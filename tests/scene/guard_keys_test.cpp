// Patrols, noises, visibility and height in a scene.
#include "scene/keys.hpp"

namespace maniple {
namespace {

constexpr std::string_view kGuardTable = "[[custodian]]\nname = \"g\"\nat = [5, 0, 0]\n";

TEST(GuardKeys, APatrolOfPointsAndTablesReadsBackAsWritten) {
  const std::string text = std::string(kGuardTable) + R"(patrol_mode = "to_and_fro"
patrol_start = 1
patrol = [[1, 0, 2], { at = [3, 0, 4], pause = 2, facing = [0, 0, 1] }]
[[order]]
do = "patrol"
who = "g"
points = [{ at = [1, 0, 2] }, { at = [3, 0, 4], pause = 2, facing = [0, 0, 1] }]
mode = "to_and_fro"
start = 1
[[order]]
do = "patrol"
who = "g"
points = []
)";
  const PatrolDef patrol = {{{{1, 0, 2}}, {{3, 0, 4}, 2, {0, 0, 1}}}, PatrolMode::to_and_fro, 1};
  for (const Scene& scene : both_readings(text)) {
    EXPECT_EQ(std::ranges::find(scene.actors, "g", &Actor::name)->patrol, patrol);
    EXPECT_EQ(scene.orders.at(0).patrol, patrol);
    EXPECT_EQ(scene.orders.at(1).patrol, PatrolDef{});
  }
}

TEST(GuardKeys, AMistakeIsReportedOnceOnItsLine) {
  for (const Blunder& slip : std::initializer_list<Blunder>{
           {"patrol = [1, 0, 2]", 9, "each entry of patrol must be three numbers"},
           {"patrol = \"yard\"", 9, "a list of points"},
           {"patrol = [\n[0, 0, 0],\n{ at = [1, 0, 1], puase = 1 }]", 11, "did you mean \"pause\""},
           {"patrol = [\n{ at = [1, 0, 1], pause = -1 }]", 10, "pause"},
           {"patrol = [\n{ at = [1, 0, 1], facing = [0, 1, 0] }]", 10, "facing"},
           {"patrol = [\n[1e6, 0, 0]]", 10, "within"},
           {"patrol = [[0, 0, 0], [1, 0, 1]]\npatrol_start = 2", 10, "from 0 to 1"},
           {"[[order]]\ndo = \"patrol\"\nwho = \"g\"", 9, "needs the key \"points\""},
           {"[[order]]\ndo = \"noise\"\nat = [0, 0, 0]\nwho = \"hero\"", 12, "evidence of a place"},
           {"[[order]]\ndo = \"noise\"\nat = [0, 0, 0]\nradius = -1", 12, "radius"},
           {"[[order]]\ndo = \"visibility\"\nwho = \"g\"\nvisibility = 1", 11, "takes no"},
           {"[[on]]\nevent = \"speech\"\norder = [{ do = \"noise\", at = \"hero\" }]", 10,
            "nothing can react to speech"}})
    expect_one_message(std::string(kGuardTable), slip);
}

TEST(GuardKeys, OrdersMakeANoiseAtABodyAndChangeHowAPlayerShows) {
  Play play(R"(order = [
  { do = "conduct", who = "scout", disposition = "hostile", hearing = 2, sight_range = 0 },
  { do = "noise", at = "hero", radius = 5 },
  { do = "visibility", who = "hero", visibility = 0.25 },
  { do = "height", who = "hero", height = 1 },
])");
  play.until(1);
  EXPECT_THAT(play.log, testing::ElementsAre("noise_heard scout"));
  EXPECT_EQ(play.body("hero").visibility, 0.25F);
  EXPECT_EQ(play.body("hero").height, 1);
}

}  // namespace
}  // namespace maniple
