// What a save remembers, and the first Cross-4.
#include <fstream>
#include <set>
#include <sstream>

#include "base/archive/seal.hpp"
#include "encounters/encounter_world.hpp"

namespace maniple::test {
namespace {

using testing::HasSubstr;

constexpr Profile kGuard = {.operation = Operation::roaming,
                            .disposition = Disposition::hostile,
                            .role = Role::blocker,
                            .roam_weight = 9};

/// Establishes a cinematic formation, and releases it.
Pattern show(EncounterWorld& sim, const std::vector<Pattern>& alternatives = {}) {
  sim.form({.pattern = Pattern::cinematic, .alternatives = alternatives});
  EXPECT_EQ(sim.verdict(), "contained");
  const Pattern pattern = sim.info().pattern;
  EXPECT_TRUE(sim->release(sim.formation));
  return pattern;
}

Id add(EncounterWorld& sim, const std::string& identity, Vec3 at, const Profile& profile = {}) {
  return *sim->add_unit({.at = at, .profile = profile, .identity = identity});
}

TEST(Cinematic, TheFirstToSucceedIsCross4AndNoneFollowsItself) {
  EncounterWorld sim;
  sim.add_units(16);
  ASSERT_TRUE(sim->release(sim.form({.pattern = Pattern::cinematic})));
  sim.form({.pattern = Pattern::cross4});
  ASSERT_EQ(sim.verdict(), "contained");
  ASSERT_TRUE(sim->release(sim.formation));
  Pattern last = show(sim);
  EXPECT_EQ(last, Pattern::cross4) << "neither a failed attempt nor a plain one counts";
  std::set<Pattern> shown;
  for (int turn = 0; turn < 8; ++turn) {
    const Pattern next = show(sim);
    EXPECT_NE(std::exchange(last, next), next);
    shown.insert(next);
  }
  EXPECT_THAT(shown, testing::ElementsAre(Pattern::ring, Pattern::cordon, Pattern::box_room));
}

TEST(Cinematic, ALaterOneIsAnApprovedPatternThatThereAreUnitsFor) {
  EncounterWorld first;
  first.add_units(4);
  show(first);
  EncounterWorld later;
  later.add_units(10);
  ASSERT_TRUE(later->load_save(first->save()));
  for (int turn = 0; turn < 3; ++turn)
    EXPECT_EQ(show(later, {Pattern::airlock, Pattern::escort_cage}), Pattern::escort_cage);
}

TEST(Saves, OutliveEditsToTheLevel) {
  EncounterWorld old;
  const Id guard = add(old, "guard", {5, 0, 5});
  ASSERT_TRUE(old->set_conduct(guard, kGuard));
  ASSERT_TRUE(old->set_home(guard, {-8, 0, 2}));
  add(old, "walled in", {12, 0, 0}, {.operation = Operation::commanded});

  EncounterWorld edited({.boxes = {slab(-30, 30, -30, 30), wall(9, 15, -3, 3)}});
  const Id stranger = add(edited, "new", {1, 0, 9}, {.role = Role::spotter});
  const Id moved = add(edited, "walled in", {18, 0, 0});
  ASSERT_TRUE(edited->load_save(old->save()));
  const Id again = add(edited, "guard", {7, 0, 7}, {.speed = 3});
  Profile expected = kGuard;
  expected.speed = 3;
  EXPECT_EQ(edited->body(again)->profile, expected);
  EXPECT_LT(apart(edited->unit(again)->home, {-8, 0, 2}), 0.01F);
  EXPECT_EQ(edited->body(moved)->profile.operation, Operation::commanded);
  EXPECT_LT(apart(edited->unit(moved)->home, {18, 0, 0}), 0.01F) << "its old home is no longer safe";
  EXPECT_EQ(edited->body(stranger)->profile.role, Role::spotter);
}

TEST(Saves, KeepTheRecordsOfUnitsThatAreNotLoaded) {
  EncounterWorld first;
  add(first, "away", {5, 0, 5}, kGuard);
  ASSERT_TRUE(first->remove(add(first, "streamed out", {9, 0, 5}, kGuard)));
  EncounterWorld between;
  ASSERT_TRUE(between->load_save(first->save()));
  EXPECT_EQ(between->save(), first->save());
  Snapshot snapshot;
  between->snapshot(snapshot);
  EncounterWorld last;
  ASSERT_TRUE(last->restore(*Snapshot::decode(snapshot.encode())));
  EXPECT_EQ(last->body(add(last, "away", {1, 0, 5}))->profile, kGuard);
  EXPECT_EQ(last->body(add(last, "streamed out", {3, 0, 5}))->profile, kGuard);
}

TEST(Saves, AForgottenUnitIsLeftOutWhetherItIsAbsentOrPresent) {
  EncounterWorld sim;
  const std::string empty = sim->save();
  const Id present = add(sim, "present", {5, 0, 5}, kGuard);
  for (const char* name : {"gone", "away"}) ASSERT_TRUE(sim->remove(add(sim, name, {9, 0, 5}, kGuard)));
  const Id marker = *sim->add_marker({.identity = "bed"});
  EXPECT_THAT(sim->remembered(), testing::ElementsAre("away", "gone"));
  Snapshot before;
  sim->snapshot(before);
  const std::uint64_t hash = sim->hash();

  for (const char* name : {"gone", "away", "present"}) EXPECT_TRUE(sim->forget(name)) << name;
  for (const char* name : {"gone", "bed", "stranger", ""}) EXPECT_FALSE(sim->forget(name)) << name;
  EXPECT_EQ(sim->hash(), hash);
  EXPECT_EQ(*sim->identity(present), "");
  EXPECT_EQ(*sim->identity(marker), "bed");
  ASSERT_TRUE(sim->remove(present));
  EXPECT_EQ(sim->save(), empty);
  EXPECT_EQ(sim->body(add(sim, "gone", {9, 0, 5}))->profile, Profile{});

  ASSERT_TRUE(sim->restore(before));
  EXPECT_THAT(sim->remembered(), testing::ElementsAre("away", "gone"));
  EXPECT_EQ(*sim->identity(present), "present");
}

TEST(Saves, EachRecordStaysWithItsNameUnderChurn) {
  EncounterWorld sim;
  const Id stays = add(sim, "stays", {5, 0, 5});
  for (int turn = 0; turn < 300; ++turn) {
    const std::string name = std::to_string(turn);
    ASSERT_TRUE(sim->remove(add(sim, name, {9, 0, 5}, {.roam_weight = static_cast<float>(turn)})));
    ASSERT_TRUE(turn % 10 == 0 || sim->forget(name));
  }
  EXPECT_EQ(*sim->identity(stays), "stays");
  ASSERT_EQ(sim->remembered().size(), 30U);
  for (const std::string& name : sim->remembered())
    EXPECT_EQ(sim->body(add(sim, name, {9, 0, 5}))->profile.roam_weight, std::stof(name));
  EXPECT_THAT(sim->remembered(), testing::IsEmpty());
}

TEST(Saves, LoadingOneDropsTheRecordsThatItLacks) {
  EncounterWorld sim;
  const std::string empty = sim->save();
  const Id present = add(sim, "present", {5, 0, 5});
  ASSERT_TRUE(sim->remove(add(sim, "gone", {9, 0, 5})));
  ASSERT_TRUE(sim->load_save(empty));
  EXPECT_THAT(sim->remembered(), testing::IsEmpty());
  EXPECT_EQ(*sim->identity(present), "present");
}

TEST(Saves, TheLastWakeMarkerIsNotUsedNext) {
  std::string bytes;
  for (const char* expected : {"far", "near", "far"}) {
    EncounterWorld sim;
    ASSERT_TRUE(bytes.empty() || sim->load_save(bytes));
    ASSERT_TRUE(sim->add_marker({.at = {5, 0, 0}, .wake = true, .identity = "near"}));
    ASSERT_TRUE(sim->add_marker({.at = {15, 0, 0}, .wake = true, .identity = "far"}));
    EXPECT_EQ(*sim->identity(sim->wake(sim.subject)->marker), expected);
    bytes = sim->save();
  }
}

TEST(Saves, AnIdentityIsUniqueAndNoPartOfTheHash) {
  EncounterWorld one;
  EncounterWorld other;
  add(one, "a", {5, 0, 5}, kGuard);
  add(other, "b", {5, 0, 5}, kGuard);
  EXPECT_EQ(one->hash(), other->hash());
  EXPECT_THAT(one->add_unit({.at = {9, 0, 9}, .identity = "a"}).error().message,
              HasSubstr("which another has"));
}

TEST(Saves, ADamagedOrNewerOneIsRefusedAndChangesNothing) {
  EncounterWorld sim;
  add(sim, "guard", {5, 0, 5}, kGuard);
  const std::string bytes = sim->save();
  const std::uint64_t hash = sim->hash();
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    std::string flipped = bytes;
    flipped[at] = static_cast<char>(flipped[at] ^ 4);
    EXPECT_FALSE(sim->load_save(flipped));
    EXPECT_FALSE(sim->load_save(bytes.substr(0, at)));
  }
  const archive::FileKind kind = {"MNPLSAVE", "save"};
  const std::string newer = archive::seal(kind, {2, archive::unseal(kind, 1, bytes)->content});
  EXPECT_THAT(sim->load_save(newer).error().message, HasSubstr("version 2, and this release reads up to 1"));
  EXPECT_EQ(sim->hash(), hash);
  EXPECT_EQ(sim->save(), bytes);
}

/// The file is frozen. It was saved after a Cross-4 and a wake at "far", with "guard" at home at [5, 0, 5].
TEST(Saves, TheFirstFormatStillOpens) {
  std::ostringstream bytes;
  bytes << std::ifstream(MANIPLE_SOURCE_DIR "/tests/encounters/version-1.save", std::ios::binary).rdbuf();
  EncounterWorld sim;
  ASSERT_TRUE(sim->load_save(bytes.str()));
  sim.add_units(16);
  EXPECT_NE(show(sim), Pattern::cross4);
  const Id guard = add(sim, "guard", {9, 0, 9});
  EXPECT_EQ(sim->body(guard)->profile, kGuard);
  EXPECT_LT(apart(sim->unit(guard)->home, {5, 0, 5}), 0.01F);
  const Id near = *sim->add_marker({.at = {0, 0, 12}, .wake = true});
  ASSERT_TRUE(sim->add_marker({.at = {15, 0, 0}, .wake = true, .identity = "far"}));
  EXPECT_EQ(sim->wake(sim.subject)->marker, near);
}

}  // namespace
}  // namespace maniple::test
