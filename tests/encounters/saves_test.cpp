// What a save remembers, and the first Cross-4.
#include <fstream>
#include <set>
#include <sstream>

#include "base/archive/seal.hpp"
#include "encounters/arena.hpp"

namespace maniple::test {
namespace {

using testing::HasSubstr;

constexpr Profile kGuard = {.operation = Operation::roaming,
                            .disposition = Disposition::hostile,
                            .role = Role::blocker,
                            .roam_weight = 9};

/// Establishes a cinematic formation, and releases it.
Pattern show(Arena& arena, const std::vector<Pattern>& alternatives = {}) {
  arena.form({.pattern = Pattern::cinematic, .alternatives = alternatives});
  EXPECT_EQ(arena.verdict(), "contained");
  const Pattern pattern = arena.info().pattern;
  EXPECT_TRUE(arena->release(arena.formation));
  return pattern;
}

Id add(Arena& arena, const std::string& identity, Vec3 at, const Profile& profile = {}) {
  return *arena->add_unit({.at = at, .profile = profile, .identity = identity});
}

TEST(Cinematic, TheFirstToSucceedIsCross4AndNoneFollowsItself) {
  Arena arena;
  arena.muster(16);
  ASSERT_TRUE(arena->release(arena.form({.pattern = Pattern::cinematic})));
  arena.form({.pattern = Pattern::cross4});
  ASSERT_EQ(arena.verdict(), "contained");
  ASSERT_TRUE(arena->release(arena.formation));
  Pattern last = show(arena);
  EXPECT_EQ(last, Pattern::cross4) << "neither a failed attempt nor a plain one counts";
  std::set<Pattern> shown;
  for (int turn = 0; turn < 8; ++turn) {
    const Pattern next = show(arena);
    EXPECT_NE(std::exchange(last, next), next);
    shown.insert(next);
  }
  EXPECT_THAT(shown, testing::ElementsAre(Pattern::ring, Pattern::cordon, Pattern::box_room));
}

TEST(Cinematic, ALaterOneIsAnApprovedPatternThatThereAreUnitsFor) {
  Arena first;
  first.muster(4);
  show(first);
  Arena later;
  later.muster(10);
  ASSERT_TRUE(later->load_save(first->save()));
  for (int turn = 0; turn < 3; ++turn)
    EXPECT_EQ(show(later, {Pattern::airlock, Pattern::escort_cage}), Pattern::escort_cage);
}

TEST(Saves, OutliveEditsToTheLevel) {
  Arena old;
  const Id guard = add(old, "guard", {5, 0, 5});
  ASSERT_TRUE(old->set_conduct(guard, kGuard));
  ASSERT_TRUE(old->set_home(guard, {-8, 0, 2}));
  add(old, "walled in", {12, 0, 0}, {.operation = Operation::commanded});

  Arena edited({.boxes = {slab(-30, 30, -30, 30), wall(9, 15, -3, 3)}});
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
  Arena first;
  add(first, "away", {5, 0, 5}, kGuard);
  ASSERT_TRUE(first->remove(add(first, "streamed out", {9, 0, 5}, kGuard)));
  Arena between;
  ASSERT_TRUE(between->load_save(first->save()));
  EXPECT_EQ(between->save(), first->save());
  Snapshot snapshot;
  between->snapshot(snapshot);
  Arena last;
  ASSERT_TRUE(last->restore(*Snapshot::decode(snapshot.encode())));
  EXPECT_EQ(last->body(add(last, "away", {1, 0, 5}))->profile, kGuard);
  EXPECT_EQ(last->body(add(last, "streamed out", {3, 0, 5}))->profile, kGuard);
}

TEST(Saves, TheLastWakeMarkerIsNotUsedNext) {
  std::string bytes;
  for (const char* expected : {"far", "near", "far"}) {
    Arena arena;
    ASSERT_TRUE(bytes.empty() || arena->load_save(bytes));
    ASSERT_TRUE(arena->add_marker({.at = {5, 0, 0}, .wake = true, .identity = "near"}));
    ASSERT_TRUE(arena->add_marker({.at = {15, 0, 0}, .wake = true, .identity = "far"}));
    EXPECT_EQ(*arena->identity(arena->wake(arena.subject)->marker), expected);
    bytes = arena->save();
  }
}

TEST(Saves, AnIdentityIsUniqueAndNoPartOfTheHash) {
  Arena one;
  Arena other;
  add(one, "a", {5, 0, 5}, kGuard);
  add(other, "b", {5, 0, 5}, kGuard);
  EXPECT_EQ(one->hash(), other->hash());
  EXPECT_THAT(one->add_unit({.at = {9, 0, 9}, .identity = "a"}).error().message,
              HasSubstr("which another has"));
}

TEST(Saves, ADamagedOrNewerOneIsRefusedAndChangesNothing) {
  Arena arena;
  add(arena, "guard", {5, 0, 5}, kGuard);
  const std::string bytes = arena->save();
  const std::uint64_t hash = arena->hash();
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    std::string flipped = bytes;
    flipped[at] = static_cast<char>(flipped[at] ^ 4);
    EXPECT_FALSE(arena->load_save(flipped));
    EXPECT_FALSE(arena->load_save(bytes.substr(0, at)));
  }
  const archive::FileKind kind = {"MNPLSAVE", "save"};
  const std::string newer = archive::seal(kind, {2, archive::unseal(kind, 1, bytes)->content});
  EXPECT_THAT(arena->load_save(newer).error().message,
              HasSubstr("version 2, and this release reads up to 1"));
  EXPECT_EQ(arena->hash(), hash);
  EXPECT_EQ(arena->save(), bytes);
}

/// The file is frozen. It was saved after a Cross-4 and a wake at "far", with "guard" at home at [5, 0, 5].
TEST(Saves, TheFirstFormatStillOpens) {
  std::ostringstream bytes;
  bytes << std::ifstream(MANIPLE_SOURCE_DIR "/tests/encounters/version-1.save", std::ios::binary).rdbuf();
  Arena arena;
  ASSERT_TRUE(arena->load_save(bytes.str()));
  arena.muster(16);
  EXPECT_NE(show(arena), Pattern::cross4);
  const Id guard = add(arena, "guard", {9, 0, 9});
  EXPECT_EQ(arena->body(guard)->profile, kGuard);
  EXPECT_LT(apart(arena->unit(guard)->home, {5, 0, 5}), 0.01F);
  const Id near = *arena->add_marker({.at = {0, 0, 12}, .wake = true});
  ASSERT_TRUE(arena->add_marker({.at = {15, 0, 0}, .wake = true, .identity = "far"}));
  EXPECT_EQ(arena->wake(arena.subject)->marker, near);
}

}  // namespace
}  // namespace maniple::test
