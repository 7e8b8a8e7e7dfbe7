#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <limits>
#include <map>

#include "core/recording_draw.hpp"
#include "core/test_world.hpp"

namespace maniple::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;

template <class T>
std::optional<ErrorCode> code(const Result<T>& result) {
  return result ? std::nullopt : std::optional(result.error().code);
}

template <class T>
void expect_invalid(const Result<T>& result, const char* field) {
  ASSERT_EQ(code(result), ErrorCode::invalid_argument) << field;
  EXPECT_THAT(result.error().message, testing::StartsWith(field));
}

TEST(Api, AStaleIdIsRefusedEverywhereEvenOnceItsIndexIsReused) {
  TestWorld sim(field(5));
  const Id squad = sim.squad({});
  const Id gone = sim.unit({2, 0, 2});
  ASSERT_TRUE(sim->remove(gone));
  const Id successor = sim.unit({2, 0, 2});
  const std::uint64_t hash = sim->hash();
  for (const Id id : {gone, Id{}, Id{1000000, 1}}) {
    EXPECT_FALSE(sim->exists(id));
    EXPECT_THAT(
        (std::vector{code(sim->remove(id)), code(sim->teleport(id, {})), code(sim->enlist(squad, id)),
                     code(sim->enlist(id, successor)), code(sim->discharge(id)), code(sim->move(id, {})),
                     code(sim->follow(id, {.target = successor})),
                     code(sim->follow(successor, {.target = id})), code(sim->walk(id, {})),
                     code(sim->stop(id)), code(sim->body(id)), code(sim->squad(id)), code(sim->user_data(id)),
                     code(sim->set_user_data(id, 1)), code(sim->explain(id))}),
        testing::Each(ErrorCode::stale_id));
  }
  EXPECT_EQ(sim->hash(), hash);
}

TEST(Api, AnIdOfTheWrongKindIsRefused) {
  TestWorld sim(field(5));
  const Id squad = sim.squad({.per_row = 1});
  const Id unit = sim.unit({2, 0, 2});
  const Id player = sim.player({-2, 0, 2});
  EXPECT_THAT(
      (std::vector{code(sim->move(player, {})), code(sim->walk(unit, {})), code(sim->body(squad)),
                   code(sim->squad(unit)), code(sim->enlist(squad, player)), code(sim->discharge(squad)),
                   code(sim->follow(unit, {.target = unit})), code(sim->follow(unit, {.target = squad})),
                   code(sim->move(unit, {.formation = Shape::wedge}))}),
      testing::Each(ErrorCode::invalid_argument));
}

TEST(Api, ABadValueIsNamedAndChangesNothing) {
  TestWorld sim(field(5));
  const Id unit = sim.unit({0, 0, 0});
  const Id player = sim.player({0, 0, 3});
  const Serial serial = sim.move(unit, {.to = {3, 0, 0}});
  const std::uint64_t hash = sim->hash();
  expect_invalid(sim->add_unit({.at = {kNan, 0, 0}}), "at");
  expect_invalid(sim->add_unit({.facing = {0, 1, 0}}), "facing");
  expect_invalid(sim->add_unit({.profile = {.radius = 0}}), "radius");
  expect_invalid(sim->add_unit({.profile = {.step = 2}}), "step");
  expect_invalid(sim->add_player({.profile = {.speed = kNan}}), "speed");
  expect_invalid(sim->add_squad({.count = -1}), "count");
  expect_invalid(sim->add_squad({.per_row = 0}), "per_row");
  expect_invalid(sim->add_squad({.spacing = 0.5F}), "spacing");
  expect_invalid(sim->move(unit, {.to = {1e9F, 0, 0}}), "to");
  expect_invalid(sim->move(unit, {.snap = -1}), "snap");
  expect_invalid(sim->follow(unit, {.target = player, .gap = 0}), "gap");
  expect_invalid(sim->walk(player, {0, kNan, 0}), "to");
  expect_invalid(sim->teleport(unit, {0, 0, kNan}), "to");
  EXPECT_EQ(code(sim->teleport(unit, {50, 0, 0})), ErrorCode::off_level);
  EXPECT_EQ(code(sim->add_unit({.at = {0, -20, 0}})), ErrorCode::off_level);
  EXPECT_EQ(sim->hash(), hash);
  EXPECT_EQ(sim.finish(serial, 3), "arrived");
}

TEST(Api, ABadWorldSaysSoWhenSomethingIsAdded) {
  Level level = field(5).level();
  for (const auto& [def, field] : {std::pair(WorldDef{}, "terrain"),
                                   {WorldDef{.terrain = &level, .tick_rate = 0}, "tick_rate"},
                                   {WorldDef{.terrain = &level, .path_budget = 0}, "path_budget"}}) {
    World world(def);
    world.step();
    expect_invalid(world.add_unit({}), field);
    expect_invalid(world.add_player({}), field);
    expect_invalid(world.add_squad({}), field);
  }
}

TEST(Api, UserDataStaysWithItsOwnerAndOutOfTheHash) {
  TestWorld sim(field(8));
  const Id first = *sim->add_unit({.at = {3, 0, 0}, .user_data = 1});
  const Id squad = sim.squad({.count = 2, .user_data = 2});
  const Id player = *sim->add_player({.at = {5, 0, 0}, .user_data = 3});
  const Id soldier = sim->squad(squad)->soldiers.front();
  ASSERT_TRUE(sim->remove(first));
  EXPECT_EQ(*sim->user_data(sim.unit({3, 0, 0})), 0U);
  EXPECT_EQ(*sim->user_data(soldier), 2U);
  EXPECT_EQ(*sim->user_data(player), 3U);
  const std::uint64_t hash = sim->hash();
  ASSERT_TRUE(sim->set_user_data(soldier, 4));
  EXPECT_EQ(*sim->user_data(soldier), 4U);
  EXPECT_EQ(*sim->user_data(squad), 2U);
  EXPECT_EQ(sim->hash(), hash);
}

TEST(Api, BodiesWithinARadiusComeNearestFirstAndHeightCounts) {
  TestWorld sim(deck());
  const Id far = sim.unit({2, 0, 0});
  const Id above = sim.unit({0, 3, 0});
  const Id near = sim.player({0, 0, 1});
  EXPECT_THAT(sim->bodies_within({}, 2), ElementsAre(near, far));
  EXPECT_THAT(sim->bodies_within({}, 4), ElementsAre(near, far, above));
  EXPECT_THAT(sim->bodies_within({}, -4), IsEmpty());
  EXPECT_THAT(sim->bodies_within({}, kNan), IsEmpty());
  ASSERT_TRUE(sim->teleport(far, {-9, 0, 0}));
  EXPECT_THAT(sim->bodies_within({}, 2), ElementsAre(near));
}

TEST(Api, TheBulkArraysShareOneOrderAndHoldThePoseOfTheTickBefore) {
  TestWorld sim(field(), {.tick_rate = 10});
  const Id first = sim.unit({-9, 0, 9});
  sim.move(sim.squad({.count = 3}), {.to = {-10, 0, -5}});
  sim.step();
  std::map<std::uint32_t, BodyInfo> before;
  for (const Id id : sim->ids()) before[id.index] = *sim->body(id);
  sim.step();
  ASSERT_TRUE(sim->remove(first));
  ASSERT_EQ(sim->ids().size(), 3U);
  for (std::size_t row = 0; row < 3; ++row) {
    const Id id = sim->ids()[row];
    EXPECT_EQ(sim->positions()[row], sim->body(id)->position);
    EXPECT_EQ(sim->facings()[row], sim->body(id)->facing);
    EXPECT_EQ(sim->velocities()[row], sim->body(id)->velocity);
    EXPECT_EQ(sim->previous_positions()[row], before[id.index].position);
    EXPECT_EQ(sim->previous_facings()[row], before[id.index].facing);
    EXPECT_NE(sim->previous_positions()[row], sim->positions()[row]);
  }
}

TEST(Api, ATeleportResetsThePreviousPoseAndTheVelocity) {
  TestWorld sim(field());
  const Id unit = sim.unit({0, 0, 0});
  sim.move(unit, {.to = {-12, 0, 0}});
  sim.run(0.2F);
  ASSERT_TRUE(sim->teleport(unit, {5, 0, 5}));
  EXPECT_THAT(sim->previous_positions(), ElementsAre(Vec3{5, 0, 5}));
  EXPECT_EQ(sim->previous_facings().front(), sim->facings().front());
  EXPECT_EQ(sim.motion_over(1), 0);
}

TEST(Api, ExplainNamesTheMoveAndTheBodyInTheWay) {
  TestWorld sim(corridor(1.4F));
  const Id player = sim.player({0, 0, 0});
  const Id unit = sim.unit({-3, 0, 0});
  const auto explain = [&] {
    return *sim->explain(unit, [&](Id id) { return id == player ? "the hero" : ""; });
  };
  EXPECT_FALSE(explain().owner);
  const Serial serial = sim.move(unit, {.to = {8, 0, 0}});
  sim.run(6);
  EXPECT_EQ(explain().owner, unit);
  EXPECT_EQ(explain().serial, serial);
  EXPECT_EQ(explain().waits_for, player);
  EXPECT_THAT(explain().text, HasSubstr("the hero"));
  ASSERT_EQ(sim.finish(serial, 14), "blocked");
  EXPECT_EQ(explain().activity, Activity::standing);
  EXPECT_THAT(explain().text, HasSubstr("blocked by the hero"));
}

TEST(Api, DrawAnnouncesEveryLayerAndFillsOnlyThoseWanted) {
  TestWorld sim(two_rooms(2));
  const Vec3 goal = {8, 0, 6};
  sim.move(sim.unit({-8, 0, 6}), {.to = goal});
  sim.run(0.5F);
  RecordingDraw wanted;
  sim->draw(wanted);
  EXPECT_THAT(wanted.layers["paths"], Contains(goal));
  EXPECT_THAT(wanted.layers["slots"], Contains(goal));
  RecordingDraw spared;
  spared.wants_shapes = false;
  sim->draw(spared);
  EXPECT_THAT(spared.layers, testing::Each(Pair(testing::_, IsEmpty())));
  for (const char* layer :
       {"paths", "slots", "right of way", "load", "doors", "links", "areas", "unloaded", "geometry"})
    EXPECT_TRUE(spared.layers.contains(layer)) << layer;
}

}  // namespace
}  // namespace maniple::test
