#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/rig.hpp"

namespace maniple::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Reservations, OnlyTheOwnerMovesAReservedUnit) {
  Rig rig(field());
  const Id unit = rig.unit({0, 0, 0});
  const Id group = *rig->add_group();
  const Id rival = *rig->add_group();
  EXPECT_EQ(rig->move(unit, {.to = {5, 0, 0}, .owner = group}).error().code, ErrorCode::refused);
  EXPECT_THAT(*rig->reserve(group, {}), ElementsAre(unit));
  EXPECT_FALSE(rig->reserve(rival, {}));
  EXPECT_FALSE(rig->move(unit, {.to = {5, 0, 0}}));
  EXPECT_FALSE(rig->move(unit, {.to = {5, 0, 0}, .owner = rival}));
  EXPECT_FALSE(rig->enlist(rig.squad({.count = 1, .at = {0, 0, 9}}), unit));

  const Serial serial = rig.move(unit, {.to = {5, 0, 0}, .owner = group});
  EXPECT_FALSE(rig->stop(unit));
  EXPECT_EQ(rig.finish(serial, 3), "arrived");
  EXPECT_EQ(rig.ending(serial)->owner, group);
  EXPECT_EQ(rig->unit(unit)->reserved_by, group);
  std::vector<Refusal> reasons;
  for (const Event& event : rig.heard(EventKind::order_refused)) reasons.push_back(event.reason);
  using enum Refusal;
  EXPECT_THAT(reasons, ElementsAre(not_reserved, too_few, reserved, reserved, reserved, reserved));
}

TEST(Reservations, AReleaseOrARemovalEndsTheOwnersMoveAndFreesTheUnit) {
  for (int way = 0; way < 3; ++way) {
    Rig rig(field());
    const Id unit = rig.unit({0, 0, 0});
    const Id group = *rig->add_group();
    ASSERT_TRUE(rig->reserve(group, {}));
    const Serial serial = rig.move(unit, {.to = {12, 0, 0}, .owner = group});
    rig.run(0.3F);
    ASSERT_TRUE(way == 2 ? rig->remove(group) : rig->release(way == 0 ? unit : group));
    EXPECT_EQ(rig.finish(serial, 0.1F), "cancelled");
    EXPECT_EQ(rig.heard(EventKind::unit_released).size(), 1);
    EXPECT_EQ(rig.finish(rig.move(unit, {.to = {-5, 0, 0}}), 4), "arrived");
  }
}

TEST(Reservations, TheNearestSummonableAreTakenOrNoneAtAll) {
  Rig rig(field());
  const Id busy = rig.unit({1, 0, 0});
  rig.move(busy, {.to = {1, 0, 12}});
  rig.unit({2, 0, 0}, {.operation = Operation::stationary});
  rig.unit({3, 0, 0}, {.warm_up = 60});
  rig.squad({.count = 1, .at = {4, 0, 0}});
  rig.player({5, 0, 0});
  rig.unit({-6, 0, 0});
  const Id far = rig.unit({12, 0, 0});
  const Id near = rig.unit({8, 0, 0}, {.operation = Operation::commanded});
  ASSERT_TRUE(rig->unload({{-8, -1, -2}, {-4, 1, 2}}));
  rig.step();

  const Id group = *rig->add_group();
  EXPECT_THAT(rig->reserve(group, {.count = 3}).error().message, HasSubstr("only 2 units"));
  EXPECT_THAT(rig->group(group)->reserved, IsEmpty());
  EXPECT_THAT(*rig->reserve(group, {.count = 2}), ElementsAre(near, far));
  ASSERT_TRUE(rig->remove(near));
  EXPECT_THAT(rig->group(group)->reserved, ElementsAre(far));
}

TEST(Reservations, AZoneOrAGroupBoundsTheSelection) {
  Rig rig(deck());
  const Id under = rig.unit({0, 0, 0});
  const Id over = rig.unit({0, 3, 0});
  const Id member = rig.unit({-10, 0, 0});
  const Id zone = *rig->add_zone({{.at = {0, 3, 0}, .length = 6, .width = 6}});
  const Id group = *rig->add_group();
  ASSERT_TRUE(rig->set_group(member, group));
  EXPECT_THAT(rig->group(group)->members, ElementsAre(member));
  EXPECT_FALSE(rig->reserve(group, {.among = {zone, group}}));
  EXPECT_THAT(*rig->reserve(group, {.among = {.zone = zone}}), ElementsAre(over));
  EXPECT_THAT(*rig->reserve(group, {.among = {.group = group}}), ElementsAre(member));
  EXPECT_TRUE(rig->unit(under)->is_summonable);
}

TEST(Registry, ItListsWhatExistsAndAStaleIdIsAnError) {
  Rig rig(field());
  const Id unit = rig.unit({0, 0, 0});
  const Id zone = *rig->add_zone({});
  const Id charger = *rig->add_charger({});
  const Id marker = *rig->add_marker({.at = {1, 0, 2}, .tags = 3});
  const Id group = *rig->add_group();
  EXPECT_EQ(rig->spot(marker)->at, (Vec3{1, 0, 2}));
  EXPECT_THAT(rig->set_zone(unit, marker).error().message, HasSubstr("zone: the id names a marker"));
  for (const Id id : {zone, charger, marker, group}) {
    const Kind kind = *rig->kind(id);
    EXPECT_THAT(rig->all(kind), ElementsAre(id));
    ASSERT_TRUE(rig->remove(id));
    EXPECT_THAT(rig->all(kind), IsEmpty());
    rig.unit({static_cast<float>(id.index), 0, 5});  // It takes the same slot.
    for (const Error& error :
         {rig->remove(id).error(), rig->set_zone(unit, id).error(), rig->set_group(unit, id).error(),
          rig->spot(id).error(), rig->group(id).error(), rig->unit(id).error(), rig->reserve(id, {}).error(),
          rig->release(id).error(), rig->move(unit, {.owner = id}).error()})
      EXPECT_EQ(error.code, ErrorCode::stale_id) << error.message;
  }
}

TEST(Zones, APlayerIsHeardToComeAndGo) {
  Rig rig(field());
  const Id zone = *rig->add_zone({{.length = 4, .width = 4}});
  const Id player = rig.player({-6, 0, 0});
  ASSERT_TRUE(rig->walk(player, {6, 0, 0}));
  rig.run(4);
  ASSERT_EQ(rig.heard(EventKind::zone_entered).size(), 1);
  ASSERT_EQ(rig.heard(EventKind::zone_left).size(), 1);
  EXPECT_EQ(rig.heard(EventKind::zone_entered)[0].target, zone);
  EXPECT_NEAR(rig.track(player)[rig.heard(EventKind::zone_entered)[0].tick].x, -1.93F, 0.07F);
  EXPECT_NEAR(rig.track(player)[rig.heard(EventKind::zone_left)[0].tick].x, 2.07F, 0.07F);
}

}  // namespace
}  // namespace maniple::test
