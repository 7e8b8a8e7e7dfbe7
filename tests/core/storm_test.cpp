// Calls in any order, on ids that may be stale or of the wrong kind, with the rig judging each tick.
#include <gtest/gtest.h>

#include <random>

#include "core/rig.hpp"
#include "core/sketch.hpp"

namespace maniple::test {
namespace {

class Storm : public testing::TestWithParam<int> {
 protected:
  void call_something() {
    const Id id = anyone();
    switch (below(18)) {
      case 0: put_down(rig->add_unit({.at = anywhere(), .profile = any_profile()})); break;
      case 1: put_down(rig->add_player({.at = anywhere()})); break;
      case 2: put_down(rig->add_squad({below(7), anywhere(), kEast, any_shape(), 3})); break;
      case 12: note(rig->damage(id, static_cast<float>(below(150)))); break;
      case 13: note(rig->set_tactics(id, {.team = below(3), .brain = below(2) == 0})); break;
      case 3: note(rig->remove(id)); break;
      case 4:
        rig.excuse_overlap(2);
        note(rig->teleport(id, anywhere()));
        break;
      case 5: note(rig->enlist(id, anyone())); break;
      case 6: note(rig->discharge(id)); break;
      case 7: note(rig->stop(id)); break;
      case 8: note(rig->follow(id, {.target = anyone()})); break;
      case 9: note(rig->walk(id, anywhere())); break;
      case 10:
      case 11: note(rig->move(id, {.to = anywhere(), .formation = any_shape()})); break;
      default: note(rig->move(id, {.to = anywhere(), .snap = static_cast<float>(below(2))})); break;
    }
  }

  int below(int limit) { return static_cast<int>(random_() % static_cast<unsigned>(limit)); }

  Rig rig{deck(),
          {.tick_rate = GetParam() % 2 == 0 ? 30 : 10, .path_budget = GetParam() % 3 == 0 ? 50U : 20000U}};
  std::vector<Id> ids = {Id{}};
  int accepted = 0;

 private:
  Id anyone() { return ids[random_() % ids.size()]; }
  Shape any_shape() { return static_cast<Shape>(below(3)); }
  Profile any_profile() {
    return {.radius = below(2) == 0 ? 0.4F : 0.7F, .speed = static_cast<float>(2 + below(9))};
  }
  Vec3 anywhere() {
    return {static_cast<float>(below(320)) / 10 - 13, 3 * static_cast<float>(below(2)),
            static_cast<float>(below(200)) / 10 - 10};
  }

  template <class T>
  void note(const Result<T>& result) {
    accepted += result ? 1 : 0;
    EXPECT_TRUE(result || !result.error().message.empty());
  }

  void put_down(const Result<Id>& added) {
    if (!added) return;
    rig.excuse_overlap(2);
    ids.push_back(*added);
    if (const Result<SquadInfo> squad = rig->squad(*added)) {
      if (!squad->soldiers.empty()) ids.push_back(squad->soldiers.back());
    }
  }

  std::mt19937 random_{static_cast<unsigned>(GetParam())};
};

TEST_P(Storm, OfCallsBreaksNoPromiseAndLeavesNoMoveWithoutAnEnd) {
  for (int gust = 0; gust < 40; ++gust) {
    for (int calls = below(12); calls > 0; --calls) call_something();
    Sketch sketch;
    rig->draw(sketch);
    for (const Id id : ids) EXPECT_EQ(static_cast<bool>(rig->explain(id)), rig->exists(id));
    rig.run(static_cast<float>(below(8)) / 5);
  }
  EXPECT_GT(accepted, 15);

  // Only a move that follows a body may last for ever, and a brain goes on giving its own.
  for (const Id squad : rig->all(Kind::squad))
    EXPECT_TRUE(rig->set_tactics(squad, {.team = rig->squad(squad)->tactics.team}));
  rig.run(60);
  for (const Id id : ids) {
    const Result<Explanation> why = rig->explain(id);
    if (!why || why->owner != id) continue;
    ASSERT_TRUE(rig->stop(id));
    rig.step();
    EXPECT_EQ(rig.ending(why->serial)->purpose, Purpose::follow) << why->text;
  }
  EXPECT_EQ(rig.open_moves(), 0U);
}

INSTANTIATE_TEST_SUITE_P(Seed, Storm, testing::Range(0, 12));

}  // namespace
}  // namespace maniple::test
