#include <gmock/gmock.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <nlohmann/json.hpp>
#include <string>

#include "cli/program.hpp"

namespace maniple {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr std::string_view kYard = R"(duration = 5
level = { cell = 0.2, boxes = [{ min = [-8, -1, -8], max = [8, 0, 8] }] }
player = [{ name = "hero", at = [0, 0, 0] }]
)";
constexpr std::string_view kTrap = R"(unit = [
  { name = "a", at = [-3, 0, 0] }, { name = "b", at = [3, 0, 0] }, { name = "c", at = [0, 0, -3] }, { name = "d", at = [0, 0, 3] },
]
order = [{ time = 1, do = "form", name = "trap", around = "hero", pattern = "cinematic", alternatives = "wall", count = 4 }]
)";

/// With a higher version, and a checksum to match.
std::string from_a_later_release(std::string bytes) {
  bytes[12] = 99;
  bytes.resize(bytes.size() - 8);
  const std::uint64_t sum = XXH64(bytes.data(), bytes.size(), 0);
  for (unsigned shift = 0; shift < 64; shift += 8) bytes += static_cast<char>(sum >> shift);
  return bytes;
}

class Saving : public testing::Test {
 protected:
  Saving() { folder.write("trap.toml", std::string(kYard).append(kTrap)); }

  std::string run(const std::string& arguments, int status = 0) const {
    const RunResult result = folder.maniple("run " + arguments);
    EXPECT_EQ(result.status, status) << arguments << '\n' << result.err;
    return status == 2 ? result.err : result.out;
  }

  bool has_shown_cross4(const std::string& save) const {
    folder.write("copy", folder.read(save));
    const std::string out = run("trap.toml --save copy");
    EXPECT_THAT(out, testing::ContainsRegex("trap, (cross4|wall) round"));
    return out.find("cross4") == std::string::npos;
  }

  Folder folder;
};

TEST_F(Saving, Cross4ComesOnceInEachSave) {
  EXPECT_THAT(run("trap.toml --save one"), AllOf(HasSubstr("trap, cross4"), HasSubstr("one, new")));
  EXPECT_THAT(run("trap.toml --save one"),
              AllOf(HasSubstr("trap, wall"), HasSubstr("one, read and written")));
  EXPECT_THAT(run("trap.toml --save two"), HasSubstr("trap, cross4"));
}

TEST_F(Saving, ARunOfNoLengthWritesASaveAndForgetsNothing) {
  run("trap.toml --save one --duration 0");
  EXPECT_FALSE(has_shown_cross4("one"));
  run("trap.toml --save one");
  const std::string before = folder.read("one");
  run("trap.toml --save one --duration 0");
  EXPECT_EQ(folder.read("one"), before);
}

TEST_F(Saving, AFailedExpectationIsStillSavedAndAFailedOutputIsNot) {
  run("trap.toml --save one --duration 0");
  run("trap.toml --save one --trace /dev/full", 2);
  EXPECT_FALSE(has_shown_cross4("one"));
  folder.write("fails.toml", folder.read("trap.toml") + "expect = [{ event = 'captured' }]\n");
  run("fails.toml --save one", 1);
  EXPECT_TRUE(has_shown_cross4("one"));
}

TEST_F(Saving, AUnitKeepsItsConductThroughARunThatLacksIt) {
  const std::string eye = "unit = [{ name = 'eye', at = [-5, 0, 0], home = [-5, 0, 1] }]\n";
  folder.write("turn.toml", std::string(kYard) + eye +
                                "order = [{ do = 'conduct', who = 'eye', disposition = 'hostile' }]");
  folder.write("meet.toml", std::string(kYard) + eye);
  EXPECT_THAT(run("meet.toml"), Not(HasSubstr("eye saw hero")));
  run("turn.toml --save one");
  run("trap.toml --save one");
  EXPECT_THAT(run("meet.toml --save one"), HasSubstr("eye saw hero"));
}

TEST_F(Saving, ARunInTwoPartsEndsWithTheSameHashAndSave) {
  const std::string whole = run("trap.toml --json --save whole");
  run("trap.toml --save parts --duration 0.5 --snapshot early --snapshot-at 0.5");
  const std::string resumed = run("trap.toml --json --save parts --resume early");
  EXPECT_EQ(nlohmann::json::parse(resumed)["hash"], nlohmann::json::parse(whole)["hash"]);
  EXPECT_EQ(folder.read("parts"), folder.read("whole"));
}

TEST_F(Saving, AnOldSnapshotCannotUndoWhatTheSaveHasLearntSince) {
  run("trap.toml --save one --snapshot early --snapshot-at 0.5");
  EXPECT_THAT(run("trap.toml --save one --resume early --duration 1", 2),
              HasSubstr("give --save a new file"));
  EXPECT_TRUE(has_shown_cross4("one"));
  run("trap.toml --save two --resume early --duration 1");
  EXPECT_FALSE(has_shown_cross4("two"));
}

TEST_F(Saving, AWrongSaveIsRefusedWithItsCauseAndLeftAsItIs) {
  run("trap.toml --save one --snapshot early --snapshot-at 0.5");
  const std::string sound = folder.read("one");
  std::string flipped = sound;
  flipped[flipped.size() / 2] ^= 1;
  for (const auto& [bytes, cause] : {std::pair<std::string, std::string>(flipped, "damaged"),
                                     {sound.substr(0, sound.size() - 9), "cut short"},
                                     {from_a_later_release(sound), "later release"},
                                     {"", "0 bytes"},
                                     {folder.read("early"), "not a save"}}) {
    for (const std::string flags : {"", " --resume early"}) {
      folder.write("bad", bytes);
      folder.write("kept.csv", "kept");
      EXPECT_THAT(run("trap.toml --save bad --trace kept.csv" + flags, 2),
                  AllOf(StartsWith("bad: "), HasSubstr(cause)));
      EXPECT_EQ(folder.read("bad"), bytes);
      EXPECT_EQ(folder.read("kept.csv"), "kept");
    }
  }
}

TEST_F(Saving, APlaceThatCannotHoldItIsRefused) {
  EXPECT_THAT(run("trap.toml --save trap.toml", 2), HasSubstr("it is the scene"));
  EXPECT_THAT(run("trap.toml --save one --events one", 2), HasSubstr("it is also the event log"));
  EXPECT_THAT(run("trap.toml --save no/such", 2), StartsWith("no/such: cannot write"));
  EXPECT_THAT(run("trap.toml --save .", 2), StartsWith(".: cannot"));
}

}  // namespace
}  // namespace maniple
