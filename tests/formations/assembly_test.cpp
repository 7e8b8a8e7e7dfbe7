// Which units are summoned, to which slots, and how they get there.
#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "core/rollback_check.hpp"
#include "formations/formation_world.hpp"

namespace maniple::test {
namespace {

using testing::Contains;
using testing::Not;
using testing::UnorderedElementsAreArray;

FormDef ring(int count, float radius, Assembly assembly = Assembly::rapid) {
  return {.count = count, .radius = radius, .assembly = assembly};
}

TEST(Assembly, TwoSlotsThatLoseTheirUnitsInOneTickDoNotShareAReplacement) {
  FormationWorld sim;
  sim.add_units(4);
  sim.add_units(2, kCommanded, {-22, 0, 12});
  sim.form(ring(4, 2));
  sim.verdict();
  const std::vector<Id> members = sim.members();
  ASSERT_TRUE(sim->remove(members[0]) && sim->release(members[1]));
  sim.run(0.1F);
  const std::vector<Id> now = sim.members();
  ASSERT_EQ(now.size(), 4U);
  for (const Id unit : now) EXPECT_EQ(std::ranges::count(now, unit), 1);
}

class EachPattern : public testing::TestWithParam<int> {
 protected:
  Pattern pattern = static_cast<Pattern>(GetParam());
};

TEST_P(EachPattern, AssemblesInEachWayAndSealsOnlyIfItCan) {
  for (const Assembly assembly : {Assembly::rapid, Assembly::balanced, Assembly::ceremonial}) {
    FormationWorld sim;
    sim.add_units(16);
    sim.form({.pattern = pattern, .facing = {3, 0, 1}, .assembly = assembly});
    EXPECT_EQ(sim.verdict(), can_close(pattern) ? "contained" : "open_pattern") << name(assembly);
    EXPECT_LT(sim.motion_over(2), 0.05F) << "it fidgets";
  }
}

TEST_P(EachPattern, ScalesWithCountAndSize) {
  for (const auto& [count, radius] : {std::pair(8, 0.8F), {13, 0.25F}, {32, 0.4F}}) {
    FormationWorld sim(field(40));
    sim.add_units(count, {.radius = radius}, {-25, 0, 0});
    sim.form({.pattern = pattern, .count = count});
    ASSERT_EQ(sim.verdict(), can_close(pattern) ? "contained" : "open_pattern") << count;
    EXPECT_EQ(sim.members().size(), count);
  }
}

INSTANTIATE_TEST_SUITE_P(Patterns, EachPattern, testing::Range(0, 14), [](const auto& each) {
  return std::string(name(static_cast<Pattern>(each.param)));
});

TEST(Selection, TakesOnlyThoseThatAreFree) {
  FormationWorld sim;
  const std::vector<Id> spare = sim.add_units(4, kCommanded, {-20, 0, 0});
  const Id walking = sim.unit({3, 0, 3});
  sim.move(walking, {.to = {20, 0, 20}});
  sim.unit({3, 0, -3}, {.operation = Operation::stationary});
  sim.unit({-3, 0, 3}, {.warm_up = 60});
  sim.unit({-3, 0, -3});
  ASSERT_TRUE(sim->reserve(*sim->add_group(), {.nearest_to = {-3, 0, -3}}));
  sim.squad({.count = 4, .at = {8, 0, 0}});
  sim.unit({15, 0, -15});
  ASSERT_TRUE(sim->unload({{14, -5, -16}, {16, 5, -14}}));
  sim.step();

  sim.form(ring(5, 1.5F));
  EXPECT_EQ(sim.verdict(), "too_few");
  EXPECT_EQ(sim.reserved(), 1);
  sim.form(ring(4, 1.5F));
  EXPECT_THAT(sim.members(), UnorderedElementsAreArray(spare));
}

TEST(Selection, KeepsToAZoneOrAGroup) {
  FormationWorld sim;
  sim.add_units(8, kCommanded, {-6, 0, 0});
  const std::vector<Id> far = sim.add_units(4, kCommanded, {-20, 0, 0});
  const Id zone = *sim->add_zone({.volume = {.at = {-20, -1, 0}, .length = 4, .width = 30, .height = 4}});
  sim.form({.count = 4, .among = {.zone = zone}});
  EXPECT_THAT(sim.members(), UnorderedElementsAreArray(far));
  ASSERT_TRUE(sim->release(sim.formation));

  const Id group = *sim->add_group();
  for (const Id unit : std::span(far).first(3)) ASSERT_TRUE(sim->set_group(unit, group));
  sim.form({.count = 4, .among = {.group = group}});
  EXPECT_EQ(sim.verdict(), "too_few");
}

TEST(Selection, TwoRequestsInOneTickShareNobody) {
  FormationWorld sim;
  sim.add_units(13);
  sim.form(ring(6, 1.3F));
  const std::vector<Id> first = sim.members();
  sim.form({.at = Vec3{8, 0, 8}, .count = 6});
  for (const Id unit : sim.members()) EXPECT_THAT(first, Not(Contains(unit)));
  sim.form({.at = Vec3{8, 0, -8}, .count = 3});
  EXPECT_EQ(sim.verdict(), "too_few");
  EXPECT_EQ(sim.reserved(), 12);
}

TEST(SlotAssignment, UsesPathLengthAndNotTheStraightLine) {
  FormationWorld sim({.boxes = {slab(-24, 24, -24, 24), wall(3, 3.4F, -20, 20)}});
  const Id behind_the_wall = sim.unit({4.5F, 0, 0});
  sim.add_units(3, kCommanded, {-15, 0, 0});
  sim.form(ring(3, 1.2F));
  EXPECT_THAT(sim.members(), Not(Contains(behind_the_wall)));
}

TEST(SlotAssignment, FindsTheBestOfAllPairings) {
  FormationWorld sim;
  std::vector<Vec3> starts;
  for (const Vec3 at :
       {Vec3{5, 0, 1}, {6, 0, -2}, {-9, 0, 4}, {2, 0, 11}, {7, 0, 3}, {-1, 0, -14}, {9, 0, 0}})
    sim.unit(starts.emplace_back(at));
  sim.form(ring(5, 3));
  const std::vector<SlotInfo> slots = sim.info().slots;
  const auto cost = [&](const auto& start_of) {
    float sum = 0;
    for (std::size_t i = 0; i < slots.size(); ++i) sum += std::pow(apart(start_of(i), slots[i].at), 2.0F);
    return sum;
  };
  const float chosen = cost([&](std::size_t i) { return sim.at(slots[i].who); });
  std::vector<std::size_t> order(starts.size());
  std::iota(order.begin(), order.end(), 0);
  float best = 1e9F;
  do {
    best = std::min(best, cost([&](std::size_t i) { return starts[order[i]]; }));
  } while (std::ranges::next_permutation(order).found);
  EXPECT_NEAR(chosen, best, 0.01F);
}

TEST(SlotAssignment, PrefersBlockersForWallsButNotForPosts) {
  for (const Pattern pattern : {Pattern::wall, Pattern::search_line}) {
    FormationWorld sim;
    const std::vector<Id> near = sim.add_units(4, kCommanded, {-8, 0, 0});
    const std::vector<Id> blockers = sim.add_units(4, {.role = Role::blocker}, {-16, 0, 0});
    sim.form({.pattern = pattern, .count = 4});
    EXPECT_THAT(sim.members(), UnorderedElementsAreArray(pattern == Pattern::wall ? blockers : near));
  }
}

TEST(SlotAssignment, GivesARingsGateToABlocker) {
  for (const float radius : {0.4F, 0.6F}) {
    FormationWorld sim;
    sim.add_units(6, kCommanded, {-8, 0, 0});
    const Id blocker = sim.unit({-18, 0, 0}, {.radius = radius, .role = Role::blocker});
    sim.form({.count = 6});
    const std::vector<SlotInfo> slots = sim.info().slots;
    EXPECT_EQ(std::ranges::find(slots, Duty::gate, &SlotInfo::duty)->who, blocker);
    EXPECT_TRUE(sim.await(EventKind::formation_established, 20));
  }
}

TEST(SlotAssignment, SizesTheSlotsForWiderBlockersOnlyWhereTheyFit) {
  for (const float width : {20.0F, 4.4F}) {
    FormationWorld sim({.boxes = {slab(-24, -6, -10, 10), slab(-6, 8, -width / 2, width / 2)}});
    const std::vector<Id> near = sim.add_units(4, kCommanded, {-8, 0, 0});
    const std::vector<Id> blockers = sim.add_units(4, {.radius = 0.9F, .role = Role::blocker}, {-16, 0, 0});
    FormDef def;
    for (const float right : {-1.5F, -0.5F, 0.5F, 1.5F})
      def.slots.push_back({.forward = 3, .right = right * width / 4.4F, .duty = Duty::wall});
    sim.form(def);
    EXPECT_THAT(sim.members(), UnorderedElementsAreArray(width > 10 ? blockers : near));
  }
}

TEST(SlotAssignment, TakesWiderUnitsWhenTheNearestCannotGetThere) {
  FormationWorld sim({.boxes = {slab(-24, 24, -24, 4), slab(-24, 24, 6, 24)}});
  for (const float x : {-3.0F, -1.0F, 1.0F, 3.0F}) sim.unit({x, 0, 8}, kCommanded);
  const std::vector<Id> wider = sim.add_units(4, {.radius = 0.55F}, {-16, 0, -8});
  sim.unit({20, 0, -20}, {.radius = 1.5F});
  sim.form({.count = 4});
  EXPECT_THAT(sim.members(), UnorderedElementsAreArray(wider));
  EXPECT_TRUE(sim.await(EventKind::formation_established, 20));
}

TEST(Standing, AUnitWhoseSlotIsTakenTriesThreeTimesAndThenWaitsForIt) {
  FormationWorld sim;
  sim.add_units(6);
  sim.form(ring(6, 2));
  ASSERT_TRUE(sim.await(EventKind::formation_established, 20));
  const SlotInfo slot = sim.info().slots[0];
  ASSERT_TRUE(sim->teleport(slot.who, {3 * slot.at.x, 0, 3 * slot.at.z}));
  const Id squatter = sim.player(slot.at);
  const std::size_t before = sim.events_of(EventKind::move_started).size();
  sim.run(90);
  EXPECT_EQ(sim.events_of(EventKind::move_started).size() - before, 3);
  EXPECT_EQ(sim.answer(), "unit_off_slot");
  ASSERT_TRUE(sim->teleport(squatter, {15, 0, 15}));
  sim.run(3);
  EXPECT_LT(apart(sim.at(slot.who), slot.at), 0.15F);
}

TEST(Standing, ADisplayIsNeverConfirmedHoweverTight) {
  for (const FormationPurpose purpose : {FormDef{}.purpose, FormationPurpose::display}) {
    FormationWorld sim;
    sim.add_units(8);
    sim.form({.count = 8, .purpose = purpose});
    EXPECT_EQ(sim.verdict(), purpose == FormationPurpose::display ? "display" : "contained");
  }
}

TEST(Slots, OneInAWallIsMovedAndSaysSo) {
  FormationWorld sim({.boxes = {slab(-24, 24, -24, 24), wall(2, 3, -9, 9)}, .cell = 0.1F});
  sim.add_units(8);
  sim.form(ring(8, 2.2F));
  EXPECT_NE(sim.verdict(), "no word");
  EXPECT_EQ(sim.members().size(), 8);
  for (const SlotInfo& slot : sim.info().slots) EXPECT_LT(slot.at.x, 1.65F);
  EXPECT_EQ(std::ranges::count(sim.info().slots, true, &SlotInfo::is_moved), 1);
}

TEST(Slots, NoRoomAndMissingWorldAreFailuresThatReserveNobody) {
  FormationWorld sim;
  sim.add_units(16);
  sim.form(ring(16, 1));
  EXPECT_EQ(sim.verdict(), "no_room");
  ASSERT_TRUE(sim->unload({{3, -5, -3}, {9, 5, 3}}));
  sim.form(ring(8, 5));
  EXPECT_EQ(sim.verdict(), "not_loaded");
  EXPECT_EQ(sim.reserved(), 0);
}

TEST(Slots, AGamesOwnReplaceThePatternsAndMayBeOptional) {
  FormationWorld sim;
  sim.add_units(2);
  sim.form({.pattern = Pattern::wall,
            .facing = {0, 0, 1},
            .slots = {{.forward = 3, .heading = 90}, {.right = 4}, {.forward = -6, .required = false}}});
  ASSERT_EQ(sim.verdict(), "open_pattern");
  sim.run(1);
  const std::vector<SlotInfo> slots = sim.info().slots;
  EXPECT_LT(apart(sim.at(slots[0].who), {0, 0, 3}), 0.13F);
  EXPECT_LT(apart(sim->body(slots[0].who)->facing, kWest), 0.01F);
  EXPECT_LT(apart(sim.at(slots[1].who), {-4, 0, 0}), 0.13F);
  EXPECT_FALSE(slots[2].who);
}

std::size_t ticks_of_starts(FormationWorld& sim) {
  std::set<std::uint64_t> ticks;
  for (const Event& event : sim.events_of(EventKind::move_started)) ticks.insert(event.tick);
  return ticks.size();
}

TEST(Assembly, BalancedHoldsBackOneWhoseRouteCrossesAnothers) {
  for (const Assembly assembly : {Assembly::rapid, Assembly::balanced}) {
    FormationWorld sim;
    // The Blocker is wanted for the wall, on the far side.
    sim.unit({-10, 0, -6}, {.role = Role::blocker});
    sim.unit({-10, 0, 6});
    sim.form({.pattern = Pattern::wall,
              .slots = {{.right = 4, .duty = Duty::wall}, {.right = -4, .duty = Duty::post}},
              .assembly = assembly});
    ASSERT_EQ(sim.verdict(), "open_pattern");
    EXPECT_EQ(ticks_of_starts(sim), assembly == Assembly::rapid ? 1 : 2);
  }
}

TEST(Assembly, CeremonialGathersOutsideAndEntersAFewAtATime) {
  FormationWorld sim;
  const std::vector<Id> units = sim.add_units(12);
  sim.form(ring(12, 2.4F, Assembly::ceremonial));
  const auto count_at = [&](float low, float high) {
    return std::ranges::count_if(
        units, [&](Id unit) { return apart(sim.at(unit), {}) > low && apart(sim.at(unit), {}) < high; });
  };
  while (count_at(5.2F, 5.6F) < 12 && sim.seconds() < 10) sim.step();
  ASSERT_LT(sim.seconds(), 10);
  while (sim.info().state == FormationState::assembling && sim.seconds() < 40) {
    sim.step();
    ASSERT_LE(count_at(2.7F, 5.1F), 2);
  }
  EXPECT_EQ(sim.answer(), "contained");
}

TEST(Assembly, EarlyArrivalsDoNotWallOutALateOne) {
  FormationWorld sim;
  sim.add_units(8, kCommanded, {-5, 0, 0});
  sim.unit({-20, 0, 0}, {.speed = 2, .role = Role::blocker});
  std::vector<SlotDef> slots = {{.forward = 0, .duty = Duty::wall}};
  for (int i = 0; i < 8; ++i) {
    const float angle = static_cast<float>(i) * 0.7854F;
    slots.push_back({1.4F * std::cos(angle), 1.4F * std::sin(angle), 0, Duty::post});
  }
  sim.formation = *sim->form({.pattern = Pattern::wall, .at = Vec3{0, 0, 8}, .slots = slots});
  EXPECT_EQ(sim.verdict(), "open_pattern");
}

TEST(Assembly, AllComeThroughOneDoorIntoATightRoom) {
  FormationWorld sim(two_rooms(1.2F), {.at = {3.5F, 0, 0}});
  sim.add_units(16, kCommanded, {-6, 0, 0});
  sim.form({.pattern = Pattern::cordon, .count = 16});
  EXPECT_EQ(sim.verdict(), "contained");
}

TEST(Assembly, AnIdleUnitOnASlotMakesRoom) {
  FormationWorld sim;
  sim.add_units(16);
  for (int pattern = 0; pattern < 14; ++pattern) {
    sim.form({.pattern = static_cast<Pattern>(pattern), .timeout = 8});
    ASSERT_EQ(sim.verdict(), pattern < 6 ? "contained" : "open_pattern") << pattern;
    ASSERT_TRUE(sim->release(sim.formation));
  }
}

TEST(Assembly, ALostMemberIsReplacedOrEndsItOnce) {
  FormationWorld sim;
  sim.add_units(7);
  sim.form(ring(6, 1.3F));
  sim.run(0.5F);
  ASSERT_TRUE(sim->remove(sim.members()[2]));
  EXPECT_EQ(sim.verdict(), "contained");
  ASSERT_TRUE(sim->remove(sim.members()[0]));
  EXPECT_EQ(sim.verdict(), "unit_lost");
  sim.run(1);
  EXPECT_EQ(sim.events_of(EventKind::formation_failed).size(), 1);
  EXPECT_EQ(sim.reserved(), 0);
  EXPECT_EQ(sim.open_moves(), 0);
  EXPECT_FALSE(sim->exists(sim.formation));
}

TEST(Assembly, ASlotThatAPlayerStandsOnEndsItInBoundedTime) {
  FormationWorld sim;
  sim.add_units(6);
  sim.player({2, 0, 0});
  sim.form({.count = 6, .radius = 2, .timeout = 20});
  EXPECT_THAT(sim.verdict(21), testing::AnyOf("timed_out", "unit_lost"));
  EXPECT_TRUE(sim.events_of(EventKind::formation_established).empty());
  EXPECT_EQ(sim.reserved(), 0);
}

TEST(Formations, EndWithTheirHoldTheirSubjectOrARelease) {
  FormationWorld sim;
  const std::vector<Id> units = sim.add_units(6);
  sim.form({.count = 6, .hold = 2});
  EXPECT_FALSE(sim->move(units[0], {.to = {9, 0, 9}}));
  EXPECT_EQ(sim.verdict(), "contained");
  EXPECT_EQ(sim.verdict(2.2F), "expired");
  ASSERT_TRUE(sim->release(sim.form({.count = 6})));
  EXPECT_EQ(sim.verdict(), "released");
  ASSERT_TRUE(sim->set_grace(1));
  sim.form({.count = 6});
  EXPECT_EQ(sim.verdict(), "grace");
  sim.run(1);
  sim.form({.count = 6});
  ASSERT_TRUE(sim->remove(sim.subject));
  EXPECT_EQ(sim.verdict(), "subject_gone");
  EXPECT_EQ(sim.reserved(), 0);
}

TEST(Formations, ASpottersCallSummonsOneWhereThePlayerWasSeen) {
  FormationWorld sim;
  sim.add_units(8);
  const Id spotter =
      *sim->add_unit({.at = {10, 0, 0},
                      .facing = kWest,
                      .profile = {.disposition = Disposition::hostile, .role = Role::spotter}});
  ASSERT_TRUE(sim.await(EventKind::formation_accepted, 2));
  const Event accepted = sim.events_of(EventKind::formation_accepted).front();
  EXPECT_EQ(accepted.owner, spotter);
  EXPECT_EQ(accepted.target, sim.subject);
  sim.formation = accepted.who;
  ASSERT_TRUE(sim->teleport(sim.subject, {20, 0, 20}));
  EXPECT_EQ(sim.verdict(), "subject_away");
  EXPECT_LT(apart(sim.info().centre, {}), 0.01F);
  EXPECT_EQ(sim.verdict(), "expired");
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
  FormationWorld sim;
  const auto fault = [&](const FormDef& def) { return sim->form(def).error().message; };
  EXPECT_THAT(fault({}), testing::HasSubstr("give a subject or a place"));
  EXPECT_THAT(fault({.around = sim.subject, .count = 2}), testing::StartsWith("count"));
  EXPECT_THAT(fault({.around = sim.subject, .radius = NAN}), testing::StartsWith("radius"));
  EXPECT_THAT(fault({.around = {77, 1}}), testing::StartsWith("around"));
}

}  // namespace
}  // namespace maniple::test
