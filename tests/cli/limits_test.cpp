#include <gmock/gmock.h>
#include <sys/stat.h>

#include <filesystem>
#include <string>

#include "cli/program.hpp"

namespace maniple {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

std::string repeated(std::string_view text, int times) {
  std::string result;
  for (int i = 0; i < times; ++i) {
    for (const char letter : text) result += letter == '%' ? std::to_string(i) : std::string(1, letter);
  }
  return result;
}

class Limits : public testing::Test {
 protected:
  Limits() { folder.write("floor.toml", floor); }

  // The caps are far above what any of these needs, and far below what it would take to go on.
  RunResult capped(const std::string& arguments) const {
#ifdef __SANITIZE_ADDRESS__
    return folder.maniple(arguments + " --threads 1", "ulimit -t 300");
#else
    return folder.maniple(arguments + " --threads 1", "ulimit -t 60 && ulimit -v 1000000");
#endif
  }

  std::string refusal(const std::string& arguments) const {
    const RunResult result = capped(arguments);
    EXPECT_EQ(result.status, 2) << arguments;
    return result.err;
  }

  std::string refusal_of(const std::string& rest) const {
    folder.write("s.toml", floor + rest);
    return refusal("run s.toml");
  }

  const std::string floor = "level.boxes = [{ min = [-5, -1, -5], max = [5, 0, 5] }]\n";
  Folder folder;
};

TEST_F(Limits, OnlyAnOrdinaryFileIsRead) {
  ASSERT_EQ(mkfifo((folder.path() / "pipe").c_str(), 0600), 0);
  for (const std::string file : {"/dev/zero", "./pipe", "./"}) {
    const auto is_refused = HasSubstr(file == "./" ? "it is a directory" : "it is a pipe or a device");
    for (const std::string command : {"run ", "check ", "run floor.toml --resume "})
      EXPECT_THAT(refusal(command + file), AllOf(StartsWith(file), is_refused));
    EXPECT_THAT(refusal("run floor.toml --save " + file), StartsWith(file));
    EXPECT_THAT(refusal_of("speech = true\ncatalogue = '" + file + "'"), is_refused);
    EXPECT_THAT(refusal_of("order = [{ do = 'form', name = 'f', slots = '" + file + "' }]"), is_refused);
  }
}

TEST_F(Limits, AHugeFileIsRefusedUnread) {
  folder.write("huge", "");
  std::filesystem::resize_file(folder.path() / "huge", std::uintmax_t{3} << 30U);
  EXPECT_THAT(refusal("run huge"), HasSubstr("the limit is 32 MiB"));
  EXPECT_THAT(refusal("run floor.toml --save huge"), HasSubstr("the limit is 256 MiB"));
  EXPECT_THAT(refusal("run floor.toml --resume huge"), HasSubstr("the limit is 2048 MiB"));
}

TEST_F(Limits, DeepNestingIsRefusedOnItsLine) {
  EXPECT_THAT(refusal_of("a = " + repeated("[", 100'000)), StartsWith("s.toml:2: brackets are nested more"));
  EXPECT_THAT(refusal_of("a = " + repeated("{b=", 100'000)),
              StartsWith("s.toml:2: brackets are nested more"));
  EXPECT_THAT(refusal_of(repeated("a.", 500'000) + "a = 1"), StartsWith("s.toml:2: a key has more than 32"));
  EXPECT_THAT(refusal_of("[" + repeated("'a'.", 500'000) + "a]"), StartsWith("s.toml:2: a key has more"));
}

TEST_F(Limits, PunctuationInTextAndCommentsCountsForNothing) {
  const std::string noise = repeated("[.{", 40);
  folder.write("s.toml", floor + "# " + noise + "\ngroup = [{ name = \"\\\"" + noise +
                             "\" }, { name = '''\n'" + noise + "'''' }, { name = '\\' }, { name = '" + noise +
                             "' }]");
  EXPECT_EQ(capped("check s.toml").err, "");
}

TEST_F(Limits, TooMuchOfAnythingIsRefused) {
  EXPECT_THAT(refusal_of("a = [" + repeated("1,", 2'100'000) + "]"), HasSubstr("more than 2000000 values"));
  EXPECT_THAT(refusal_of(repeated("[[order]]\n", 260'000)), HasSubstr("more than 250000 tables"));
  EXPECT_THAT(refusal_of(repeated("a%.b = 1\n", 110'000)), HasSubstr("more than 100000 dots"));
  EXPECT_THAT(refusal_of(repeated("[profile.p%]\n", 1001)), HasSubstr("may have 1000 profiles"));
  EXPECT_THAT(refusal_of(repeated("[[on]]\nevent = 'hit'\n", 10'001)), HasSubstr("may have 10000 reactions"));
  EXPECT_THAT(refusal_of(repeated("[[squad]]\nname = 's%'\nat = [0, 0, 0]\ncount = 100000\n", 500)),
              StartsWith("s.toml:45: a scene may have 1000000 bodies, and this has 50000000"));
  EXPECT_THAT(refusal("check s.toml"), HasSubstr("may have 1000000 bodies"));
  EXPECT_THAT(refusal_of("group = [{ name = '" + repeated("n", 257) + "' }]"),
              HasSubstr("256 bytes at most"));
  EXPECT_THAT(refusal_of("catalogue = '" + repeated("n", 4097) + "'"), HasSubstr("4096 bytes at most"));
}

TEST_F(Limits, AReactionWhoseOrdersPileUpIsSwitchedOff) {
  // The first keeps the second going, at once a tick, and none of that one's orders ever falls due.
  folder.write("s.toml", floor + R"(duration = 20
group = [{ name = "g" }]
order = [{ do = "reserve", who = "g", nearest_to = [0, 0, 0] }]
[[on]]
event = "order_refused"
order = [{ do = "reserve", who = "g", nearest_to = [0, 0, 0] }]
[[on]]
event = "order_refused"
delay = 1e6
order = [)" + repeated("{ do = 'grace', seconds = 1 },", 3000) +
                             "]");
  const RunResult result = capped("run s.toml --events e.jsonl");
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_NE(folder.read("e.jsonl").find(R"("reason":"runaway","line":8)"), std::string::npos);
}

}  // namespace
}  // namespace maniple
