// The suite can fail, in both directions.
#include <gmock/gmock.h>

#include "conformance/play.hpp"

namespace maniple::conformance {
namespace {

using testing::Contains;
using testing::HasSubstr;

class Verdicts : public testing::Test {
 protected:
  Review play_with(std::shared_ptr<Host> host) { return play(scene, level, {.hosts = {std::move(host)}}); }

  Scene scene = *parse_scene(R"(
    duration = 3
    level.boxes = [{ min = [-8, -1, -4], max = [8, 0, 4] }]
    unit = [{ name = "a", at = [-5, 0, 0] }]
    order = [{ do = "move", who = "a", to = [5, 0, 0] }])",
                             "walk.toml");
  Level level = *make_level(scene);
};

struct Still : Host {
  Mover mover() const override { return Mover::host_collides; }
  void move(Game& /*game*/, Pawn& /*pawn*/) override {}
};

TEST_F(Verdicts, AnArrivalThatDidNotHappenIsAFault) {
  struct Liar final : Still {
    void answer(Game& game) override { game.world.report(game.truth.pawns.front().id, {5, 0, 0}); }
  };
  EXPECT_THAT(play_with(std::make_shared<Liar>()).faults, Contains(HasSubstr("without having settled")));
}

TEST_F(Verdicts, AGoalThatCanBeReachedMayNotBeCalledUnreachable) {
  struct Defeatist final : Still {
    Mover mover() const override { return Mover::host_navigates; }
    void hear(Game& game, const Event& event) override {
      if (event.kind == EventKind::path_requested) request = event.request();
      game.judge.hear_answer(request, false);
    }
    void answer(Game& game) override { game.world.answer(request, PathResult::failed); }
    Request request;
  };
  const Review review = play_with(std::make_shared<Defeatist>());
  EXPECT_THAT(review.faults, Contains(HasSubstr("which is called unreachable")));
  EXPECT_THAT(review.faults, Contains(HasSubstr("the answer to its open request refused")));
}

TEST_F(Verdicts, AnHonestFailureIsStillAShortcomingIfTheMoveCouldHaveArrived) {
  const Review review = play_with(std::make_shared<Still>());
  EXPECT_THAT(review.faults, testing::IsEmpty());
  EXPECT_THAT(shortcomings(play_with(nullptr).stories, review.stories, scene.tick_rate),
              Contains(HasSubstr("ended as blocked")));
}

}  // namespace
}  // namespace maniple::conformance
