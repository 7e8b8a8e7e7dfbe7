// Random calls, on ids that may be stale or of the wrong kind, with `TestWorld` checking each tick.
#include <gtest/gtest.h>

#include <random>

#include "core/recording_draw.hpp"
#include "core/test_world.hpp"

namespace maniple::test {
namespace {

class RandomCalls : public testing::TestWithParam<int> {
 protected:
  void make_random_call() {
    const Id id = any_actor();
    switch (below(18)) {
      case 0: track_added(sim->add_unit({.at = any_point(), .profile = any_profile()})); break;
      case 1: track_added(sim->add_player({.at = any_point()})); break;
      case 2: track_added(sim->add_squad({below(7), any_point(), kEast, any_shape(), 3})); break;
      case 12: succeeded(sim->damage(id, static_cast<float>(below(150)))); break;
      case 13: succeeded(sim->set_tactics(id, {.team = below(3), .brain = below(2) == 0})); break;
      case 3: succeeded(sim->remove(id)); break;
      case 4:
        sim.allow_overlap(2);
        succeeded(sim->teleport(id, any_point()));
        break;
      case 5: succeeded(sim->enlist(id, any_actor())); break;
      case 6: succeeded(sim->discharge(id)); break;
      case 7: succeeded(sim->stop(id)); break;
      case 8: succeeded(sim->follow(id, {.target = any_actor()})); break;
      case 9: succeeded(sim->walk(id, any_point())); break;
      case 10:
      case 11: succeeded(sim->move(id, {.to = any_point(), .formation = any_shape()})); break;
      default: succeeded(sim->move(id, {.to = any_point(), .snap = static_cast<float>(below(2))})); break;
    }
  }

  int below(int limit) { return static_cast<int>(random_() % static_cast<unsigned>(limit)); }

  TestWorld sim{
      deck(),
      {.tick_rate = GetParam() % 2 == 0 ? 30 : 10, .path_budget = GetParam() % 3 == 0 ? 50U : 20000U}};
  std::vector<Id> ids = {Id{}};
  int accepted = 0;

 private:
  Id any_actor() { return ids[random_() % ids.size()]; }
  Shape any_shape() { return static_cast<Shape>(below(3)); }
  Profile any_profile() {
    return {.radius = below(2) == 0 ? 0.4F : 0.7F, .speed = static_cast<float>(2 + below(9))};
  }
  Vec3 any_point() {
    return {static_cast<float>(below(320)) / 10 - 13, 3 * static_cast<float>(below(2)),
            static_cast<float>(below(200)) / 10 - 10};
  }

  template <class T>
  void succeeded(const Result<T>& result) {
    accepted += result ? 1 : 0;
    EXPECT_TRUE(result || !result.error().message.empty());
  }

  void track_added(const Result<Id>& added) {
    if (!added) return;
    sim.allow_overlap(2);
    ids.push_back(*added);
    if (const Result<SquadInfo> squad = sim->squad(*added)) {
      if (!squad->soldiers.empty()) ids.push_back(squad->soldiers.back());
    }
  }

  std::mt19937 random_{static_cast<unsigned>(GetParam())};
};

TEST_P(RandomCalls, KeepEveryInvariantAndEndEveryMove) {
  for (int batch = 0; batch < 40; ++batch) {
    for (int calls = below(12); calls > 0; --calls) make_random_call();
    RecordingDraw drawn;
    sim->draw(drawn);
    for (const Id id : ids) EXPECT_EQ(static_cast<bool>(sim->explain(id)), sim->exists(id));
    sim.run(static_cast<float>(below(8)) / 5);
  }
  EXPECT_GT(accepted, 15);

  // Only a follow may last for ever. Brains would keep starting moves, so they are turned off.
  for (const Id squad : sim->all(Kind::squad))
    EXPECT_TRUE(sim->set_tactics(squad, {.team = sim->squad(squad)->tactics.team}));
  sim.run(60);
  for (const Id id : ids) {
    const Result<Explanation> why = sim->explain(id);
    if (!why || why->owner != id) continue;
    ASSERT_TRUE(sim->stop(id));
    sim.step();
    EXPECT_EQ(sim.ending(why->serial)->purpose, Purpose::follow) << why->text;
  }
  EXPECT_EQ(sim.open_moves(), 0U);
}

INSTANTIATE_TEST_SUITE_P(Seed, RandomCalls, testing::Range(0, 12));

}  // namespace
}  // namespace maniple::test
