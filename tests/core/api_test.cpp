#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <limits>
#include <map>

#include "core/rig.hpp"
#include "core/sketch.hpp"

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
  Rig rig(field(5));
  const Id squad = rig.squad({});
  const Id gone = rig.unit({2, 0, 2});
  ASSERT_TRUE(rig->remove(gone));
  const Id heir = rig.unit({2, 0, 2});
  const std::uint64_t hash = rig->hash();
  for (const Id id : {gone, Id{}, Id{1000000, 1}}) {
    EXPECT_FALSE(rig->exists(id));
    EXPECT_THAT(
        (std::vector{code(rig->remove(id)), code(rig->teleport(id, {})), code(rig->enlist(squad, id)),
                     code(rig->enlist(id, heir)), code(rig->discharge(id)), code(rig->move(id, {})),
                     code(rig->follow(id, {.target = heir})), code(rig->follow(heir, {.target = id})),
                     code(rig->walk(id, {})), code(rig->stop(id)), code(rig->body(id)), code(rig->squad(id)),
                     code(rig->user_data(id)), code(rig->set_user_data(id, 1)), code(rig->explain(id))}),
        testing::Each(ErrorCode::stale_id));
  }
  EXPECT_EQ(rig->hash(), hash);
}

TEST(Api, AnIdOfTheWrongKindIsRefused) {
  Rig rig(field(5));
  const Id squad = rig.squad({.per_row = 1});
  const Id unit = rig.unit({2, 0, 2});
  const Id player = rig.player({-2, 0, 2});
  EXPECT_THAT(
      (std::vector{code(rig->move(player, {})), code(rig->walk(unit, {})), code(rig->body(squad)),
                   code(rig->squad(unit)), code(rig->enlist(squad, player)), code(rig->discharge(squad)),
                   code(rig->follow(unit, {.target = unit})), code(rig->follow(unit, {.target = squad})),
                   code(rig->move(unit, {.formation = Shape::wedge}))}),
      testing::Each(ErrorCode::invalid_argument));
}

TEST(Api, ABadValueIsNamedAndChangesNothing) {
  Rig rig(field(5));
  const Id unit = rig.unit({0, 0, 0});
  const Id player = rig.player({0, 0, 3});
  const Serial serial = rig.move(unit, {.to = {3, 0, 0}});
  const std::uint64_t hash = rig->hash();
  expect_invalid(rig->add_unit({.at = {kNan, 0, 0}}), "at");
  expect_invalid(rig->add_unit({.facing = {0, 1, 0}}), "facing");
  expect_invalid(rig->add_unit({.profile = {.radius = 0}}), "radius");
  expect_invalid(rig->add_unit({.profile = {.step = 2}}), "step");
  expect_invalid(rig->add_player({.profile = {.speed = kNan}}), "speed");
  expect_invalid(rig->add_squad({.count = -1}), "count");
  expect_invalid(rig->add_squad({.per_row = 0}), "per_row");
  expect_invalid(rig->add_squad({.spacing = 0.5F}), "spacing");
  expect_invalid(rig->move(unit, {.to = {1e9F, 0, 0}}), "to");
  expect_invalid(rig->move(unit, {.snap = -1}), "snap");
  expect_invalid(rig->follow(unit, {.target = player, .gap = 0}), "gap");
  expect_invalid(rig->walk(player, {0, kNan, 0}), "to");
  expect_invalid(rig->teleport(unit, {0, 0, kNan}), "to");
  EXPECT_EQ(code(rig->teleport(unit, {50, 0, 0})), ErrorCode::off_level);
  EXPECT_EQ(code(rig->add_unit({.at = {0, -20, 0}})), ErrorCode::off_level);
  EXPECT_EQ(rig->hash(), hash);
  EXPECT_EQ(rig.finish(serial, 3), "arrived");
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
  Rig rig(field(8));
  const Id first = *rig->add_unit({.at = {3, 0, 0}, .user_data = 1});
  const Id squad = rig.squad({.count = 2, .user_data = 2});
  const Id player = *rig->add_player({.at = {5, 0, 0}, .user_data = 3});
  const Id soldier = rig->squad(squad)->soldiers.front();
  ASSERT_TRUE(rig->remove(first));
  EXPECT_EQ(*rig->user_data(rig.unit({3, 0, 0})), 0U);
  EXPECT_EQ(*rig->user_data(soldier), 2U);
  EXPECT_EQ(*rig->user_data(player), 3U);
  const std::uint64_t hash = rig->hash();
  ASSERT_TRUE(rig->set_user_data(soldier, 4));
  EXPECT_EQ(*rig->user_data(soldier), 4U);
  EXPECT_EQ(*rig->user_data(squad), 2U);
  EXPECT_EQ(rig->hash(), hash);
}

TEST(Api, BodiesWithinARadiusComeNearestFirstAndHeightCounts) {
  Rig rig(deck());
  const Id far = rig.unit({2, 0, 0});
  const Id above = rig.unit({0, 3, 0});
  const Id near = rig.player({0, 0, 1});
  EXPECT_THAT(rig->bodies_within({}, 2), ElementsAre(near, far));
  EXPECT_THAT(rig->bodies_within({}, 4), ElementsAre(near, far, above));
  EXPECT_THAT(rig->bodies_within({}, -4), IsEmpty());
  EXPECT_THAT(rig->bodies_within({}, kNan), IsEmpty());
  ASSERT_TRUE(rig->teleport(far, {-9, 0, 0}));
  EXPECT_THAT(rig->bodies_within({}, 2), ElementsAre(near));
}

TEST(Api, TheBulkArraysShareOneOrderAndHoldThePoseOfTheTickBefore) {
  Rig rig(field(), {.tick_rate = 10});
  const Id first = rig.unit({-9, 0, 9});
  rig.move(rig.squad({.count = 3}), {.to = {-10, 0, -5}});
  rig.step();
  std::map<std::uint32_t, BodyInfo> before;
  for (const Id id : rig->ids()) before[id.index] = *rig->body(id);
  rig.step();
  ASSERT_TRUE(rig->remove(first));
  ASSERT_EQ(rig->ids().size(), 3U);
  for (std::size_t row = 0; row < 3; ++row) {
    const Id id = rig->ids()[row];
    EXPECT_EQ(rig->positions()[row], rig->body(id)->position);
    EXPECT_EQ(rig->facings()[row], rig->body(id)->facing);
    EXPECT_EQ(rig->velocities()[row], rig->body(id)->velocity);
    EXPECT_EQ(rig->previous_positions()[row], before[id.index].position);
    EXPECT_EQ(rig->previous_facings()[row], before[id.index].facing);
    EXPECT_NE(rig->previous_positions()[row], rig->positions()[row]);
  }
}

TEST(Api, ATeleportLeavesNoStreakAndNoMomentum) {
  Rig rig(field());
  const Id unit = rig.unit({0, 0, 0});
  rig.move(unit, {.to = {-12, 0, 0}});
  rig.run(0.2F);
  ASSERT_TRUE(rig->teleport(unit, {5, 0, 5}));
  EXPECT_THAT(rig->previous_positions(), ElementsAre(Vec3{5, 0, 5}));
  EXPECT_EQ(rig->previous_facings().front(), rig->facings().front());
  EXPECT_EQ(rig.stir(1), 0);
}

TEST(Api, ExplainNamesTheMoveAndTheBodyInTheWay) {
  Rig rig(corridor(1.4F));
  const Id player = rig.player({0, 0, 0});
  const Id unit = rig.unit({-3, 0, 0});
  const auto explain = [&] {
    return *rig->explain(unit, [&](Id id) { return id == player ? "the hero" : ""; });
  };
  EXPECT_FALSE(explain().owner);
  const Serial serial = rig.move(unit, {.to = {8, 0, 0}});
  rig.run(6);
  EXPECT_EQ(explain().owner, unit);
  EXPECT_EQ(explain().serial, serial);
  EXPECT_EQ(explain().waits_for, player);
  EXPECT_THAT(explain().text, HasSubstr("the hero"));
  ASSERT_EQ(rig.finish(serial, 14), "blocked");
  EXPECT_EQ(explain().activity, Activity::standing);
  EXPECT_THAT(explain().text, HasSubstr("blocked by the hero"));
}

TEST(Api, DrawAnnouncesEveryLayerAndFillsOnlyThoseWanted) {
  Rig rig(two_rooms(2));
  const Vec3 goal = {8, 0, 6};
  rig.move(rig.unit({-8, 0, 6}), {.to = goal});
  rig.run(0.5F);
  Sketch wanted;
  rig->draw(wanted);
  EXPECT_THAT(wanted.layers["paths"], Contains(goal));
  EXPECT_THAT(wanted.layers["slots"], Contains(goal));
  Sketch spared;
  spared.wants_shapes = false;
  rig->draw(spared);
  EXPECT_THAT(spared.layers, testing::Each(Pair(testing::_, IsEmpty())));
  for (const char* layer :
       {"paths", "slots", "right of way", "load", "doors", "links", "areas", "unloaded", "geometry"})
    EXPECT_TRUE(spared.layers.contains(layer)) << layer;
}

}  // namespace
}  // namespace maniple::test
