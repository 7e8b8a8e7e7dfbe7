// Who is summoned, to which slot, and how they get there.
#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "core/timeline.hpp"
#include "formations/trap.hpp"

namespace maniple::test {
namespace {

using testing::Contains;
using testing::Not;
using testing::UnorderedElementsAreArray;

FormDef ring(int count, float radius, Assembly assembly = Assembly::rapid) {
  return {.count = count, .radius = radius, .assembly = assembly};
}

TEST(Assembly, TwoPostsThatLoseTheirUnitsInOneTickDoNotShareOne) {
  Trap trap;
  trap.muster(4);
  trap.muster(2, kMachine, {-22, 0, 12});
  trap.form(ring(4, 2));
  trap.verdict();
  const std::vector<Id> members = trap.members();
  ASSERT_TRUE(trap->remove(members[0]) && trap->release(members[1]));
  trap.run(0.1F);
  const std::vector<Id> now = trap.members();
  ASSERT_EQ(now.size(), 4U);
  for (const Id unit : now) EXPECT_EQ(std::ranges::count(now, unit), 1);
}

class EachPattern : public testing::TestWithParam<int> {
 protected:
  Pattern pattern = static_cast<Pattern>(GetParam());
};

TEST_P(EachPattern, AssemblesInEachWayAndSealsOnlyIfItCan) {
  for (const Assembly assembly : {Assembly::rapid, Assembly::balanced, Assembly::ceremonial}) {
    Trap trap;
    trap.muster(16);
    trap.form({.pattern = pattern, .facing = {3, 0, 1}, .assembly = assembly});
    EXPECT_EQ(trap.verdict(), can_close(pattern) ? "contained" : "open_pattern") << name(assembly);
    EXPECT_LT(trap.stir(2), 0.05F) << "it fidgets";
  }
}

TEST_P(EachPattern, ScalesWithCountAndSize) {
  for (const auto& [count, radius] : {std::pair(8, 0.8F), {13, 0.25F}, {32, 0.4F}}) {
    Trap trap(field(40));
    trap.muster(count, {.radius = radius}, {-25, 0, 0});
    trap.form({.pattern = pattern, .count = count});
    ASSERT_EQ(trap.verdict(), can_close(pattern) ? "contained" : "open_pattern") << count;
    EXPECT_EQ(trap.members().size(), count);
  }
}

INSTANTIATE_TEST_SUITE_P(Patterns, EachPattern, testing::Range(0, 14), [](const auto& each) {
  return std::string(name(static_cast<Pattern>(each.param)));
});

TEST(Selection, TakesOnlyThoseThatAreFree) {
  Trap trap;
  const std::vector<Id> spare = trap.muster(4, kMachine, {-20, 0, 0});
  const Id walking = trap.unit({3, 0, 3});
  trap.move(walking, {.to = {20, 0, 20}});
  trap.unit({3, 0, -3}, {.operation = Operation::stationary});
  trap.unit({-3, 0, 3}, {.warm_up = 60});
  trap.unit({-3, 0, -3});
  ASSERT_TRUE(trap->reserve(*trap->add_group(), {.nearest_to = {-3, 0, -3}}));
  trap.squad({.count = 4, .at = {8, 0, 0}});
  trap.unit({15, 0, -15});
  ASSERT_TRUE(trap->unload({{14, -5, -16}, {16, 5, -14}}));
  trap.step();

  trap.form(ring(5, 1.5F));
  EXPECT_EQ(trap.verdict(), "too_few");
  EXPECT_EQ(trap.reserved(), 1);
  trap.form(ring(4, 1.5F));
  EXPECT_THAT(trap.members(), UnorderedElementsAreArray(spare));
}

TEST(Selection, KeepsToAZoneOrAGroup) {
  Trap trap;
  trap.muster(8, kMachine, {-6, 0, 0});
  const std::vector<Id> far = trap.muster(4, kMachine, {-20, 0, 0});
  const Id zone = *trap->add_zone({.volume = {.at = {-20, -1, 0}, .length = 4, .width = 30, .height = 4}});
  trap.form({.count = 4, .among = {.zone = zone}});
  EXPECT_THAT(trap.members(), UnorderedElementsAreArray(far));
  ASSERT_TRUE(trap->release(trap.formation));

  const Id group = *trap->add_group();
  for (const Id unit : std::span(far).first(3)) ASSERT_TRUE(trap->set_group(unit, group));
  trap.form({.count = 4, .among = {.group = group}});
  EXPECT_EQ(trap.verdict(), "too_few");
}

TEST(Selection, TwoRequestsInOneTickShareNobody) {
  Trap trap;
  trap.muster(13);
  trap.form(ring(6, 1.3F));
  const std::vector<Id> first = trap.members();
  trap.form({.at = Vec3{8, 0, 8}, .count = 6});
  for (const Id unit : trap.members()) EXPECT_THAT(first, Not(Contains(unit)));
  trap.form({.at = Vec3{8, 0, -8}, .count = 3});
  EXPECT_EQ(trap.verdict(), "too_few");
  EXPECT_EQ(trap.reserved(), 12);
}

TEST(Casting, GoesByTheWalkAndNotTheStraightLine) {
  Trap trap({.boxes = {slab(-24, 24, -24, 24), wall(3, 3.4F, -20, 20)}});
  const Id behind_the_wall = trap.unit({4.5F, 0, 0});
  trap.muster(3, kMachine, {-15, 0, 0});
  trap.form(ring(3, 1.2F));
  EXPECT_THAT(trap.members(), Not(Contains(behind_the_wall)));
}

TEST(Casting, FindsTheBestOfAllPairings) {
  Trap trap;
  std::vector<Vec3> starts;
  for (const Vec3 at :
       {Vec3{5, 0, 1}, {6, 0, -2}, {-9, 0, 4}, {2, 0, 11}, {7, 0, 3}, {-1, 0, -14}, {9, 0, 0}})
    trap.unit(starts.emplace_back(at));
  trap.form(ring(5, 3));
  const std::vector<SlotInfo> slots = trap.info().slots;
  const auto cost = [&](const auto& start_of) {
    float sum = 0;
    for (std::size_t i = 0; i < slots.size(); ++i) sum += std::pow(apart(start_of(i), slots[i].at), 2.0F);
    return sum;
  };
  const float chosen = cost([&](std::size_t i) { return trap.at(slots[i].who); });
  std::vector<std::size_t> order(starts.size());
  std::iota(order.begin(), order.end(), 0);
  float best = 1e9F;
  do {
    best = std::min(best, cost([&](std::size_t i) { return starts[order[i]]; }));
  } while (std::ranges::next_permutation(order).found);
  EXPECT_NEAR(chosen, best, 0.01F);
}

TEST(Casting, PrefersBlockersForWallsButNotForPosts) {
  for (const Pattern pattern : {Pattern::wall, Pattern::search_line}) {
    Trap trap;
    const std::vector<Id> near = trap.muster(4, kMachine, {-8, 0, 0});
    const std::vector<Id> blockers = trap.muster(4, {.role = Role::blocker}, {-16, 0, 0});
    trap.form({.pattern = pattern, .count = 4});
    EXPECT_THAT(trap.members(), UnorderedElementsAreArray(pattern == Pattern::wall ? blockers : near));
  }
}

TEST(Casting, GivesARingsGateToABlocker) {
  for (const float radius : {0.4F, 0.6F}) {
    Trap trap;
    trap.muster(6, kMachine, {-8, 0, 0});
    const Id blocker = trap.unit({-18, 0, 0}, {.radius = radius, .role = Role::blocker});
    trap.form({.count = 6});
    const std::vector<SlotInfo> slots = trap.info().slots;
    EXPECT_EQ(std::ranges::find(slots, Duty::gate, &SlotInfo::duty)->who, blocker);
    EXPECT_TRUE(trap.await(EventKind::formation_established, 20));
  }
}

TEST(Casting, SizesTheSlotsForWiderBlockersOnlyWhereTheyFit) {
  for (const float width : {20.0F, 4.4F}) {
    Trap trap({.boxes = {slab(-24, -6, -10, 10), slab(-6, 8, -width / 2, width / 2)}});
    const std::vector<Id> near = trap.muster(4, kMachine, {-8, 0, 0});
    const std::vector<Id> blockers = trap.muster(4, {.radius = 0.9F, .role = Role::blocker}, {-16, 0, 0});
    FormDef def;
    for (const float right : {-1.5F, -0.5F, 0.5F, 1.5F})
      def.slots.push_back({.forward = 3, .right = right * width / 4.4F, .duty = Duty::wall});
    trap.form(def);
    EXPECT_THAT(trap.members(), UnorderedElementsAreArray(width > 10 ? blockers : near));
  }
}

TEST(Casting, TakesWiderUnitsWhenTheNearestCannotGetThere) {
  Trap trap({.boxes = {slab(-24, 24, -24, 4), slab(-24, 24, 6, 24)}});
  for (const float x : {-3.0F, -1.0F, 1.0F, 3.0F}) trap.unit({x, 0, 8}, kMachine);
  const std::vector<Id> wider = trap.muster(4, {.radius = 0.55F}, {-16, 0, -8});
  trap.unit({20, 0, -20}, {.radius = 1.5F});
  trap.form({.count = 4});
  EXPECT_THAT(trap.members(), UnorderedElementsAreArray(wider));
  EXPECT_TRUE(trap.await(EventKind::formation_established, 20));
}

TEST(Standing, AUnitWhoseSlotIsTakenTriesThreeTimesAndThenWaitsForIt) {
  Trap trap;
  trap.muster(6);
  trap.form(ring(6, 2));
  ASSERT_TRUE(trap.await(EventKind::formation_established, 20));
  const SlotInfo slot = trap.info().slots[0];
  ASSERT_TRUE(trap->teleport(slot.who, {3 * slot.at.x, 0, 3 * slot.at.z}));
  const Id squatter = trap.player(slot.at);
  const std::size_t before = trap.heard(EventKind::move_started).size();
  trap.run(90);
  EXPECT_EQ(trap.heard(EventKind::move_started).size() - before, 3);
  EXPECT_EQ(trap.answer(), "unit_off_slot");
  ASSERT_TRUE(trap->teleport(squatter, {15, 0, 15}));
  trap.run(3);
  EXPECT_LT(apart(trap.at(slot.who), slot.at), 0.15F);
}

TEST(Standing, ADisplayIsNeverConfirmedHoweverTight) {
  for (const FormationPurpose purpose : {FormDef{}.purpose, FormationPurpose::display}) {
    Trap trap;
    trap.muster(8);
    trap.form({.count = 8, .purpose = purpose});
    EXPECT_EQ(trap.verdict(), purpose == FormationPurpose::display ? "display" : "contained");
  }
}

TEST(Slots, OneInAWallIsMovedAndSaysSo) {
  Trap trap({.boxes = {slab(-24, 24, -24, 24), wall(2, 3, -9, 9)}, .cell = 0.1F});
  trap.muster(8);
  trap.form(ring(8, 2.2F));
  EXPECT_NE(trap.verdict(), "no word");
  EXPECT_EQ(trap.members().size(), 8);
  for (const SlotInfo& slot : trap.info().slots) EXPECT_LT(slot.at.x, 1.65F);
  EXPECT_EQ(std::ranges::count(trap.info().slots, true, &SlotInfo::is_moved), 1);
}

TEST(Slots, NoRoomAndMissingWorldAreFailuresThatReserveNobody) {
  Trap trap;
  trap.muster(16);
  trap.form(ring(16, 1));
  EXPECT_EQ(trap.verdict(), "no_room");
  ASSERT_TRUE(trap->unload({{3, -5, -3}, {9, 5, 3}}));
  trap.form(ring(8, 5));
  EXPECT_EQ(trap.verdict(), "not_loaded");
  EXPECT_EQ(trap.reserved(), 0);
}

TEST(Slots, AGamesOwnReplaceThePatternsAndMayBeOptional) {
  Trap trap;
  trap.muster(2);
  trap.form({.pattern = Pattern::wall,
             .facing = {0, 0, 1},
             .slots = {{.forward = 3, .heading = 90}, {.right = 4}, {.forward = -6, .required = false}}});
  ASSERT_EQ(trap.verdict(), "open_pattern");
  trap.run(1);
  const std::vector<SlotInfo> slots = trap.info().slots;
  EXPECT_LT(apart(trap.at(slots[0].who), {0, 0, 3}), 0.13F);
  EXPECT_LT(apart(trap->body(slots[0].who)->facing, kWest), 0.01F);
  EXPECT_LT(apart(trap.at(slots[1].who), {-4, 0, 0}), 0.13F);
  EXPECT_FALSE(slots[2].who);
}

std::size_t ticks_of_starts(Trap& trap) {
  std::set<std::uint64_t> ticks;
  for (const Event& event : trap.heard(EventKind::move_started)) ticks.insert(event.tick);
  return ticks.size();
}

TEST(Assembly, BalancedHoldsBackOneWhoseRouteCrossesAnothers) {
  for (const Assembly assembly : {Assembly::rapid, Assembly::balanced}) {
    Trap trap;
    // The Blocker is wanted for the wall, on the far side.
    trap.unit({-10, 0, -6}, {.role = Role::blocker});
    trap.unit({-10, 0, 6});
    trap.form({.pattern = Pattern::wall,
               .slots = {{.right = 4, .duty = Duty::wall}, {.right = -4, .duty = Duty::post}},
               .assembly = assembly});
    ASSERT_EQ(trap.verdict(), "open_pattern");
    EXPECT_EQ(ticks_of_starts(trap), assembly == Assembly::rapid ? 1 : 2);
  }
}

TEST(Assembly, CeremonialGathersOutsideAndEntersAFewAtATime) {
  Trap trap;
  const std::vector<Id> units = trap.muster(12);
  trap.form(ring(12, 2.4F, Assembly::ceremonial));
  const auto count_at = [&](float low, float high) {
    return std::ranges::count_if(
        units, [&](Id unit) { return apart(trap.at(unit), {}) > low && apart(trap.at(unit), {}) < high; });
  };
  while (count_at(5.2F, 5.6F) < 12 && trap.seconds() < 10) trap.step();
  ASSERT_LT(trap.seconds(), 10);
  while (trap.info().state == FormationState::assembling && trap.seconds() < 40) {
    trap.step();
    ASSERT_LE(count_at(2.7F, 5.1F), 2);
  }
  EXPECT_EQ(trap.answer(), "contained");
}

TEST(Assembly, EarlyArrivalsDoNotWallOutALateOne) {
  Trap trap;
  trap.muster(8, kMachine, {-5, 0, 0});
  trap.unit({-20, 0, 0}, {.speed = 2, .role = Role::blocker});
  std::vector<SlotDef> slots = {{.forward = 0, .duty = Duty::wall}};
  for (int i = 0; i < 8; ++i) {
    const float angle = static_cast<float>(i) * 0.7854F;
    slots.push_back({1.4F * std::cos(angle), 1.4F * std::sin(angle), 0, Duty::post});
  }
  trap.formation = *trap->form({.pattern = Pattern::wall, .at = Vec3{0, 0, 8}, .slots = slots});
  EXPECT_EQ(trap.verdict(), "open_pattern");
}

TEST(Assembly, AllComeThroughOneDoorIntoATightRoom) {
  Trap trap(two_rooms(1.2F), {.at = {3.5F, 0, 0}});
  trap.muster(16, kMachine, {-6, 0, 0});
  trap.form({.pattern = Pattern::cordon, .count = 16});
  EXPECT_EQ(trap.verdict(), "contained");
}

TEST(Assembly, AnIdleUnitOnASlotMakesRoom) {
  Trap trap;
  trap.muster(16);
  for (int pattern = 0; pattern < 14; ++pattern) {
    trap.form({.pattern = static_cast<Pattern>(pattern), .timeout = 8});
    ASSERT_EQ(trap.verdict(), pattern < 6 ? "contained" : "open_pattern") << pattern;
    ASSERT_TRUE(trap->release(trap.formation));
  }
}

TEST(Assembly, ALostMemberIsReplacedOrEndsItOnce) {
  Trap trap;
  trap.muster(7);
  trap.form(ring(6, 1.3F));
  trap.run(0.5F);
  ASSERT_TRUE(trap->remove(trap.members()[2]));
  EXPECT_EQ(trap.verdict(), "contained");
  ASSERT_TRUE(trap->remove(trap.members()[0]));
  EXPECT_EQ(trap.verdict(), "unit_lost");
  trap.run(1);
  EXPECT_EQ(trap.heard(EventKind::formation_failed).size(), 1);
  EXPECT_EQ(trap.reserved(), 0);
  EXPECT_EQ(trap.open_moves(), 0);
  EXPECT_FALSE(trap->exists(trap.formation));
}

TEST(Assembly, ASlotThatAPlayerStandsOnEndsItInBoundedTime) {
  Trap trap;
  trap.muster(6);
  trap.player({2, 0, 0});
  trap.form({.count = 6, .radius = 2, .timeout = 20});
  EXPECT_THAT(trap.verdict(21), testing::AnyOf("timed_out", "unit_lost"));
  EXPECT_TRUE(trap.heard(EventKind::formation_established).empty());
  EXPECT_EQ(trap.reserved(), 0);
}

TEST(Formations, EndWithTheirHoldTheirSubjectOrARelease) {
  Trap trap;
  const std::vector<Id> units = trap.muster(6);
  trap.form({.count = 6, .hold = 2});
  EXPECT_FALSE(trap->move(units[0], {.to = {9, 0, 9}}));
  EXPECT_EQ(trap.verdict(), "contained");
  EXPECT_EQ(trap.verdict(2.2F), "expired");
  ASSERT_TRUE(trap->release(trap.form({.count = 6})));
  EXPECT_EQ(trap.verdict(), "released");
  ASSERT_TRUE(trap->set_grace(1));
  trap.form({.count = 6});
  EXPECT_EQ(trap.verdict(), "grace");
  trap.run(1);
  trap.form({.count = 6});
  ASSERT_TRUE(trap->remove(trap.subject));
  EXPECT_EQ(trap.verdict(), "subject_gone");
  EXPECT_EQ(trap.reserved(), 0);
}

TEST(Formations, ASpottersCallSummonsOneWhereThePlayerWasSeen) {
  Trap trap;
  trap.muster(8);
  const Id spotter =
      *trap->add_unit({.at = {10, 0, 0},
                       .facing = kWest,
                       .profile = {.disposition = Disposition::hostile, .role = Role::spotter}});
  ASSERT_TRUE(trap.await(EventKind::formation_accepted, 2));
  const Event accepted = trap.heard(EventKind::formation_accepted).front();
  EXPECT_EQ(accepted.owner, spotter);
  EXPECT_EQ(accepted.target, trap.subject);
  trap.formation = accepted.who;
  ASSERT_TRUE(trap->teleport(trap.subject, {20, 0, 20}));
  EXPECT_EQ(trap.verdict(), "subject_away");
  EXPECT_LT(apart(trap.info().centre, {}), 0.01F);
  EXPECT_EQ(trap.verdict(), "expired");
}

TEST(Formations, RollBackExactly) {
  Level level = field(24).level();
  const WorldDef def = {.terrain = &level};
  World world(def);
  const Id player = *world.add_player({});
  for (int i = 0; i < 14; ++i)
    ASSERT_TRUE(world.add_unit({.at = {-9, 0, static_cast<float>(i - 7)}, .profile = {.shield = 1}}));
  const Script script = [&](World& played) {
    const std::vector<Id> formations = played.all(Kind::formation);
    if (played.tick() == 3) played.form({.around = player, .escape = Escape::delayed, .escape_time = 1});
    if (played.tick() == 20) played.remove(played.formation(formations[0])->slots[3].who);
    if (played.tick() == 200) played.release(formations[0]);
    if (played.tick() == 201) played.form({.pattern = Pattern::escort_cage, .around = player});
    if (played.tick() == 330) played.advance(formations[0], {6, 0, 0});
    if (played.tick() == 335) played.walk(player, {6, 0, 0});
  };
  expect_exact_rollbacks(world, def, script, 37, 480);
}

TEST(Formations, AWrongRequestSaysWhy) {
  Trap trap;
  const auto fault = [&](const FormDef& def) { return trap->form(def).error().message; };
  EXPECT_THAT(fault({}), testing::HasSubstr("give a subject or a place"));
  EXPECT_THAT(fault({.around = trap.subject, .count = 2}), testing::StartsWith("count"));
  EXPECT_THAT(fault({.around = trap.subject, .radius = NAN}), testing::StartsWith("radius"));
  EXPECT_THAT(fault({.around = {77, 1}}), testing::StartsWith("around"));
}

}  // namespace
}  // namespace maniple::test
