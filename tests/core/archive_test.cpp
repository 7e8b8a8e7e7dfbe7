// Each pair of structs is one struct in two releases.
#include <gmock/gmock.h>

#include <array>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "base/archive/read.hpp"
#include "base/archive/seal.hpp"
#include "base/archive/write.hpp"

namespace maniple::test {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

enum class OldMood : std::uint8_t { calm, angry };
// NOLINTNEXTLINE(performance-enum-size): the test needs an enum that has grown wider.
enum class NewMood : std::uint16_t { calm, angry, asleep };

struct OldGuard {
  std::uint8_t rank = 0;
  std::vector<Vec3> rounds;
  float pace = 0;
  OldMood mood = OldMood::calm;
  std::int16_t debt = 0;
  std::string motto;
};
MANIPLE_FIELDS(OldGuard, rank, rounds, pace, mood, debt, motto)

struct NewGuard {
  std::int64_t debt = 0;
  int health = 100;
  NewMood mood = NewMood::asleep;
  Derived<int> cache = {7};
  double pace = 0;
  std::int32_t rank = 0;
};
MANIPLE_FIELDS(NewGuard, debt, health, mood, cache, pace, rank)

template <class Guard>
struct Watch {
  std::vector<Guard> guards;
  std::uint32_t last = 0;
};
MANIPLE_FIELDS(Watch<OldGuard>, guards, last)
MANIPLE_FIELDS(Watch<NewGuard>, guards, last)

/// `OldGuard` again, with a field renamed, two moved into a struct of their own and one given another type.
struct GuardRoute {
  std::vector<Vec3> stops;
  float speed = 0;
};
MANIPLE_FIELDS(GuardRoute, stops, speed)

struct SplitGuard {
  int rank = 0;
  GuardRoute route;
  std::string password;
  bool is_angry = false;
  int migrations = 0;
};
MANIPLE_FIELDS(SplitGuard, rank, route, password, is_angry, migrations)
MANIPLE_FIELDS(Watch<SplitGuard>, guards, last)

struct FormerGuard {
  std::string motto;
  std::vector<Vec3> rounds;
  float pace = 0;
  OldMood mood = OldMood::calm;
};
MANIPLE_FIELDS(FormerGuard, motto, rounds, pace, mood)

void migrate_guard(const FormerGuard& former, SplitGuard& guard) {
  guard.route = {former.rounds, former.pace};
  guard.password = former.motto;
  guard.is_angry = former.mood == OldMood::angry;
  ++guard.migrations;
}

struct FormerDebtor {
  std::int8_t debt = 0;
};
MANIPLE_FIELDS(FormerDebtor, debt)

void migrate_debtor(const FormerDebtor& former, SplitGuard& guard) {
  guard.password += std::to_string(former.debt);
}

struct Barracks {
  std::vector<SplitGuard> sentries;
};
MANIPLE_FIELDS(Barracks, sentries)

struct FormerBarracks {
  std::vector<SplitGuard> guards;
};
MANIPLE_FIELDS(FormerBarracks, guards)

void migrate_barracks(const FormerBarracks& former, Barracks& barracks) { barracks.sentries = former.guards; }

using GuardMigrations = archive::Migrations<migrate_guard, migrate_barracks>;

Watch<OldGuard> old_watch() {
  return {{{200, {{1, 2, 3}, {4, 5, 6}}, 1.5F, OldMood::angry, -300, "halt"}, {.rank = 3}}, 77};
}

template <class T>
std::string failure_of(const std::string& bytes) {
  const Result<T> read = archive::read<T>(bytes);
  return read ? "none" : read.error().message;
}

TEST(Archive, LaterStructsSkipLostFieldsDefaultNewOnesAndWidenNumbers) {
  const Result<Watch<NewGuard>> watch = archive::read<Watch<NewGuard>>(archive::write(old_watch()));
  ASSERT_TRUE(watch) << watch.error().message;
  ASSERT_EQ(watch->guards.size(), 2U);
  const NewGuard& guard = watch->guards[0];
  EXPECT_EQ(guard.debt, -300);
  EXPECT_EQ(guard.health, 100);
  EXPECT_EQ(guard.mood, NewMood::angry);
  EXPECT_EQ(guard.cache.value, 7);
  EXPECT_EQ(guard.pace, 1.5);
  EXPECT_EQ(guard.rank, 200);
  EXPECT_EQ(watch->guards[1].rank, 3);
  EXPECT_EQ(watch->last, 77U);
}

TEST(Archive, AMigrationTakesRenamedAndMovedFieldsOnceForEachRecord) {
  const auto watch = archive::read<Watch<SplitGuard>, GuardMigrations>(archive::write(old_watch()));
  ASSERT_TRUE(watch) << watch.error().message;
  ASSERT_EQ(watch->guards.size(), 2U);
  const SplitGuard& guard = watch->guards[0];
  EXPECT_EQ(guard.rank, 200);
  EXPECT_EQ(guard.route.stops, old_watch().guards[0].rounds);
  EXPECT_EQ(guard.route.speed, 1.5F);
  EXPECT_EQ(guard.password, "halt");
  EXPECT_TRUE(guard.is_angry);
  EXPECT_EQ(guard.migrations, 1);
  EXPECT_EQ(watch->guards[1].password, "");
  EXPECT_EQ(watch->guards[1].migrations, 1);
  EXPECT_EQ(watch->last, 77U);
}

TEST(Archive, NoMigrationRunsForAFileWithoutItsFields) {
  const auto present =
      archive::read<SplitGuard, GuardMigrations>(archive::write(SplitGuard{.password = "go"}));
  EXPECT_EQ(present->password, "go");
  EXPECT_EQ(present->migrations, 0);
  EXPECT_EQ((archive::read<SplitGuard, GuardMigrations>(archive::write(FormerDebtor{5}))->migrations), 0);
}

TEST(Archive, RecordsWithinAFormerFieldAreMigratedToo) {
  const auto barracks = archive::read<Barracks, GuardMigrations>(archive::write(old_watch()));
  ASSERT_TRUE(barracks) << barracks.error().message;
  ASSERT_EQ(barracks->sentries.size(), 2U);
  EXPECT_EQ(barracks->sentries[0].password, "halt");
}

TEST(Archive, MigrationsOfOneStructRunInTheirOrder) {
  using Both = archive::Migrations<migrate_guard, migrate_debtor>;
  const std::string bytes = archive::write(OldGuard{.debt = 7, .motto = "halt"});
  EXPECT_EQ((archive::read<SplitGuard, Both>(bytes)->password), "halt7");
}

TEST(Archive, AFormerValueThatDoesNotFitIsRefusedByName) {
  const auto watch =
      archive::read<Watch<SplitGuard>, archive::Migrations<migrate_debtor>>(archive::write(old_watch()));
  ASSERT_FALSE(watch);
  EXPECT_EQ(watch.error().message, "its guards.debt is out of range");
}

TEST(Archive, ADamagedFileIsReadOrRefusedUnderMigration) {
  const std::string bytes = archive::write(old_watch());
  for (std::size_t place = 0; place < bytes.size(); ++place) {
    EXPECT_FALSE((archive::read<Barracks, GuardMigrations>(bytes.substr(0, place)))) << place;
    for (const char byte : {'\0', '\1', '\6', '\x7f', '\xff'}) {
      const auto read =
          archive::read<Barracks, GuardMigrations>(std::string(bytes).replace(place, 1, 1, byte));
      EXPECT_TRUE(read || read.error().code == ErrorCode::bad_file) << place;
    }
  }
}

TEST(Archive, AValueThatDoesNotFitIsRefusedByName) {
  const Watch<NewGuard> watch = {{{.debt = -40000}}};
  EXPECT_EQ(failure_of<Watch<OldGuard>>(archive::write(watch)), "its guards.debt is out of range");
  EXPECT_THAT(failure_of<OldGuard>(archive::write(NewGuard{})), HasSubstr("its pace is of a type"));
  EXPECT_THAT(failure_of<std::uint64_t>(archive::write(-1)), HasSubstr("out of range"));
  EXPECT_THAT(failure_of<bool>(archive::write(2U)), HasSubstr("out of range"));
  EXPECT_THAT(failure_of<std::vector<int>>(archive::write(Vec3{})), HasSubstr("is of a type"));
}

TEST(Archive, TheLargestNumbersComeBack) {
  using Signed = std::numeric_limits<std::int64_t>;
  const std::vector numbers = {Signed::min(), std::int64_t{-1}, Signed::max()};
  EXPECT_EQ(*archive::read<std::vector<std::int64_t>>(archive::write(numbers)), numbers);
  EXPECT_EQ(*archive::read<std::uint64_t>(archive::write(~std::uint64_t{0})), ~std::uint64_t{0});
}

TEST(Archive, AnArrayMayChangeItsLength) {
  const std::string bytes = archive::write(std::array{1, 2, 3});
  EXPECT_THAT((*archive::read<std::array<int, 2>>(bytes)), ElementsAre(1, 2));
  EXPECT_THAT((*archive::read<std::array<int, 4>>(bytes)), ElementsAre(1, 2, 3, 0));
}

TEST(Archive, NamesAreWrittenOnceAndTheLayoutIsFixed) {
  const std::string schema =
      "\3"
      "\0"
      "\6\2\5index\0\12generation\0"
      "\5\1"s;
  EXPECT_EQ(archive::write(std::vector<Id>{{1, 3}, {300, 5}}), schema +
                                                                   "\2"
                                                                   "\1\3"
                                                                   "\xac\2\5");
  EXPECT_EQ(archive::write(1.0F),
            "\1\2"
            "\0\0\x80\x3f"s);
}

TEST(Archive, ContentThatIsCutShortOrTooLongIsRefused) {
  const std::string bytes = archive::write(old_watch());
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_FALSE(archive::read<Watch<OldGuard>>(bytes.substr(0, size))) << size;
    EXPECT_FALSE(archive::read<Watch<NewGuard>>(bytes.substr(0, size))) << size;
  }
  EXPECT_THAT(failure_of<Watch<OldGuard>>(bytes + 'x'), HasSubstr("after its last value"));
}

TEST(Archive, ALengthIsBoundedByTheBytesLeft) {
  std::string bytes = archive::write(std::vector<Vec3>{});
  bytes.pop_back();
  archive::put_varint(bytes, std::uint64_t{1} << 60U);
  EXPECT_THAT(failure_of<std::vector<Vec3>>(bytes), HasSubstr("runs past the end"));
}

TEST(Archive, ASchemaThatCouldNotBeWalkedIsRefused) {
  EXPECT_THAT(failure_of<Id>("\1\5\0"s), HasSubstr("has not defined"));
  EXPECT_THAT(failure_of<Id>("\1\6\0"s), HasSubstr("without fields"));
  EXPECT_THAT(failure_of<Id>("\1\7"s), HasSubstr("unknown form"));
  archive::Schema lists(1);
  while (lists.size() < 100) lists.push_back({archive::Form::list, lists.size() - 1});
  std::string bytes;
  archive::put_schema(bytes, lists);
  EXPECT_THAT(failure_of<Id>(bytes), HasSubstr("nested too deeply"));
}

TEST(Archive, UnsealingNamesWhatIsWrongWithAFile) {
  const archive::FileKind kind = {"TESTFILE", "roll"};
  const std::string bytes = archive::seal(kind, {2, "content"});
  const auto refusal = [&](std::uint32_t latest, const std::string& file) {
    const Result<archive::Sealed> sealed = archive::unseal(kind, latest, file);
    return sealed ? "none" : sealed.error().message;
  };
  EXPECT_EQ(archive::unseal(kind, 3, bytes)->content, "content");
  EXPECT_EQ(archive::unseal(kind, 3, bytes)->version, 2U);
  EXPECT_THAT(refusal(1, bytes), HasSubstr("version 2, and this release reads up to 1"));
  EXPECT_THAT(refusal(2, "duration = 3"), HasSubstr("this is not a roll"));
  EXPECT_THAT(refusal(2, ""), HasSubstr("cut short"));
  EXPECT_THAT(refusal(2, bytes.substr(0, 35)), HasSubstr("35 bytes and should have 39, so it was cut short"));
  EXPECT_THAT(refusal(2, std::string(bytes).replace(25, 1, "0")), HasSubstr("checksum"));
}

}  // namespace
}  // namespace maniple::test
