// Tests of the judges: they find false claims, and accept true ones.
#include <gmock/gmock.h>

#include "conformance/play.hpp"

namespace maniple::conformance {
namespace {

using testing::Contains;
using testing::HasSubstr;

class Verdicts : public testing::Test {
 protected:
  PlayResult play_with(std::shared_ptr<Host> host) {
    return play(scene, level, {.hosts = {std::move(host)}});
  }

  Scene scene = *parse_scene(R"(
    duration = 3
    level.boxes = [{ min = [-8, -1, -4], max = [8, 0, 4] }]
    unit = [{ name = "a", at = [-5, 0, 0] }]
    order = [{ do = "move", who = "a", to = [5, 0, 0] }])",
                             "walk.toml");
  Level level = *load_scene_level(scene);
};

struct StillHost : Host {
  Mover mover() const override { return Mover::host_collides; }
  void move(Game& /*game*/, Pawn& /*pawn*/) override {}
};

TEST_F(Verdicts, AnArrivalThatDidNotHappenIsAFault) {
  struct LyingHost final : StillHost {
    void answer(Game& game) override { game.world.report(game.truth.pawns.front().id, {5, 0, 0}); }
  };
  EXPECT_THAT(play_with(std::make_shared<LyingHost>()).faults, Contains(HasSubstr("without having settled")));
}

TEST_F(Verdicts, AGoalThatCanBeReachedMayNotBeCalledUnreachable) {
  struct FailingHost final : StillHost {
    Mover mover() const override { return Mover::host_navigates; }
    void on_event(Game& game, const Event& event) override {
      if (event.kind == EventKind::path_requested) request = event.request();
      game.judge.on_answer(request, false);
    }
    void answer(Game& game) override { game.world.answer(request, PathResult::failed); }
    Request request;
  };
  const PlayResult played = play_with(std::make_shared<FailingHost>());
  EXPECT_THAT(played.faults, Contains(HasSubstr("which is called unreachable")));
  EXPECT_THAT(played.faults, Contains(HasSubstr("the answer to its open request refused")));
}

TEST_F(Verdicts, APartialResultThatDidNotHappenIsAFault) {
  struct LyingHost final : StillHost {
    void answer(Game& game) override { game.world.report(game.truth.pawns.front().id, {7.55F, 0, 0}); }
  };
  scene.orders.front().move = {.to = {20, 0, 0}, .partial = true};
  EXPECT_THAT(play_with(std::make_shared<LyingHost>()).faults, Contains(HasSubstr("without having settled")));
}

TEST_F(Verdicts, AnHonestFailureIsARegressionIfTheSimulatedMoveArrived) {
  const PlayResult played = play_with(std::make_shared<StillHost>());
  EXPECT_THAT(played.faults, testing::IsEmpty());
  EXPECT_THAT(hosted_regressions(play_with(nullptr).move_records, played.move_records, scene.tick_rate),
              Contains(HasSubstr("ended as blocked")));
}

/// Keeps its one pawn still, and tells the world that it is somewhere else.
struct MisreportingHost final : StillHost {
  explicit MisreportingHost(Vec3 place) : claimed(place) {}
  void answer(Game& game) override { game.world.report(game.truth.pawns.front().id, claimed); }
  Vec3 claimed;
};

/// The first actor is really at [-5, 0, 0], with a wall along x = 0.
std::vector<std::string> faults_of(const std::string& actors, Vec3 claimed) {
  const Scene scene = *parse_scene(actors + R"(
    duration = 4
    level.boxes = [{ min = [-8, -1, -4], max = [8, 0, 4] }, { min = [0, 0, -4], max = [0.4, 3, 4] }])",
                                   "wall.toml");
  Level level = *load_scene_level(scene);
  return play(scene, level, {.hosts = {std::make_shared<MisreportingHost>(claimed), nullptr}}).faults;
}

TEST(EcosystemVerdicts, ASightingOrAStunThroughAWallIsAFault) {
  const std::vector<std::string> faults = faults_of(R"(
    unit = [{ name = "a", at = [-5, 0, 0], disposition = "hostile", role = "pacifier" }]
    player = [{ name = "p", at = [5, 0, 0] }])",
                                                    {4, 0, 0});
  EXPECT_THAT(faults, Contains(HasSubstr("cannot see the player")));
  EXPECT_THAT(faults, Contains(HasSubstr("cannot reach the player")));
}

TEST(EcosystemVerdicts, APlayerInPlainSightMayNotBeOverlooked) {
  EXPECT_THAT(faults_of(R"(
    unit = [{ name = "a", at = [-5, 0, 0], disposition = "hostile" }]
    player = [{ name = "p", at = [-2, 0, 0] }])",
                        {4, 0, 0}),
              Contains(HasSubstr("overlooks the player")));
}

TEST(EcosystemVerdicts, DockingFromAfarIsAFault) {
  EXPECT_THAT(faults_of(R"(
    unit = [{ name = "a", at = [-5, 0, 0], idle_weight = 0, dock_weight = 1, pause = 0.2 }]
    charger = [{ name = "bay", at = [-2, 0, 0] }])",
                        {-2, 0, 0}),
              Contains(HasSubstr("is not at bay")));
}

/// Four units seal a player in. The host moves the first of them.
PlayResult ring_with(std::shared_ptr<Host> host) {
  const Scene scene = *parse_scene(R"(
    duration = 5
    level.boxes = [{ min = [-8, -1, -6], max = [8, 0, 6] }]
    unit = [
      { name = "a", at = [5, 0, 0] }, { name = "b", at = [-3, 0, 2] },
      { name = "c", at = [-3, 0, -2] }, { name = "d", at = [-4, 0, 0] }]
    player = [{ name = "p", at = [0, 0, 0] }]
    order = [{ do = "form", name = "trap", around = "p", count = 4, timeout = 4 }])",
                                   "ring.toml");
  Level level = *load_scene_level(scene);
  PlayDef play_def = {.hosts = std::vector<std::shared_ptr<Host>>(scene.actors.size())};
  play_def.hosts[std::ranges::find(scene.actors, "a", &Actor::name) - scene.actors.begin()] = std::move(host);
  return play(scene, level, play_def);
}

TEST(FormationVerdicts, AUnitThatIsNotOnItsSlotNeitherEstablishesNorSeals) {
  struct AbsentHost final : StillHost {
    void answer(Game& game) override {
      for (const Id id : game.world.all(Kind::formation)) {
        const FormationInfo formation = *game.world.formation(id);
        for (const SlotInfo& slot : formation.slots) {
          if (game.truth.find(slot.who)->name == "a") game.world.report(slot.who, slot.at);
        }
      }
    }
  };
  const PlayResult played = ring_with(std::make_shared<AbsentHost>());
  EXPECT_THAT(played.faults, Contains(HasSubstr("is established with nobody settled")));
  EXPECT_THAT(played.faults, Contains(HasSubstr("is confirmed with a unit off its slot")));
  EXPECT_THAT(played.faults, Contains(HasSubstr("is called contained, and can get out")));
}

TEST(FormationVerdicts, AnHonestFailureIsARegressionIfTheSimulatedOneWasEstablished) {
  const PlayResult played = ring_with(std::make_shared<StillHost>());
  EXPECT_THAT(played.faults, testing::IsEmpty());
  EXPECT_THAT(hosted_regressions(ring_with(nullptr).formation_records, played.formation_records),
              Contains(HasSubstr("trap was established only when simulated")));
}

/// The faults of a run in which `tamper` changes the world without the script's knowledge.
std::vector<std::string> faults_after(const std::function<void(Stage&)>& tamper) {
  const Scene scene = *parse_scene(R"(
    duration = 4
    level.boxes = [{ min = [-8, -1, -4], max = [8, 0, 4] }]
    door = [{ name = "door", at = [0, 0, 0], width = 3 }]
    marker = [{ name = "cell", at = [-6, 0, 3], wake = true }]
    unit = [{ name = "a", at = [-5, 0, 0] }]
    player = [{ name = "p", at = [6, 0, 3] }]
    order = [{ time = 0.5, do = "move", who = "a", to = [5, 0, 0] }])",
                                   "meddling.toml");
  Level level = *load_scene_level(scene);
  const auto after_step = [&](Stage& stage) {
    if (stage.world().tick() == 5) tamper(stage);
    return false;
  };
  return play(scene, level, {.after_step = after_step}).faults;
}

TEST(BodyVerdicts, AWalkThroughAShutDoorOrALeapIsAFault) {
  EXPECT_THAT(faults_after([](Stage& /*stage*/) {}), testing::IsEmpty());
  EXPECT_THAT(faults_after([](Stage& stage) { stage.world().set_open(stage.id_of("door"), true); }),
              Contains(HasSubstr("has walked into a wall or an obstacle")));
  EXPECT_THAT(
      faults_after([](Stage& stage) { stage.world().teleport(stage.id_of("a"), {6, 0, 2.8F}); }),
      testing::AllOf(Contains(HasSubstr("has outrun its speed")), Contains(HasSubstr("has walked into p"))));
}

TEST(BattleVerdicts, AHitThatNobodyDealtIsAFault) {
  EXPECT_THAT(faults_after([](Stage& stage) { stage.world().damage(stage.id_of("a"), 5); }),
              Contains(HasSubstr("takes damage that nobody dealt")));
}

TEST(ServiceVerdicts, AWakeThatLeavesThePlayerElsewhereIsAFault) {
  const auto wake_and_leave = [](Stage& stage) {
    stage.world().wake(stage.id_of("p"));
    stage.world().teleport(stage.id_of("p"), {6, 0, 3});
  };
  EXPECT_THAT(faults_after(wake_and_leave), Contains(HasSubstr("has not woken at a wake marker")));
}

TEST(JudgesFloors, HaveAWallThatStandsOnTheLineBetweenTwoCells) {
  const Box ground = {{-12.3F, -1, -8.7F}, {12.3F, 0, 8.7F}};
  const FloorGrid bare(make_level({}, {.boxes = {ground}})->mesh(), {});
  for (int i = 0; i < 40; ++i) {
    const Vec3 near = Vec3{-9, 0, -6} + Vec3{0.4F, 0, 0.2F} * static_cast<float>(i);
    const Vec3 middle = bare.spots().at(bare.under(near)).at;
    const Box pillar = {middle - Vec3{0.9F, 0, 0.9F}, middle + Vec3{0.9F, 2.4F, 0.9F}};
    const FloorGrid floors(make_level({}, {.boxes = {ground, pillar}})->mesh(), {});
    for (const Vec3 side : {Vec3{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}})
      EXPECT_LT(floors.spots().at(floors.under(middle + side * 1.2F)).room, 0.31F) << i;
  }
}

}  // namespace
}  // namespace maniple::conformance
