#include <gmock/gmock.h>

#include <array>
#include <ostream>
#include <string>
#include <vector>

#include "maniple/scene.hpp"

namespace maniple {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

// Lines 1 to 5, so that what a test adds starts on line 6.
constexpr std::string_view kPrelude = R"(level.boxes = [{ min = [-9, -1, -9], max = [9, 0, 9] }]
unit = [{ name = "scout", at = [0, 0, 0] }]
squad = [{ name = "red", count = 4, at = [3, 0, 0] }]
player = [{ name = "hero", at = [0, 0, 5] }]
duration = 10
)";
constexpr std::string_view kBareFloor = "level.boxes = [{ min = [-9, -1, -9], max = [9, 0, 9] }]\n";

std::string opened(std::string_view rest) { return std::string(kPrelude) + std::string(rest); }
std::string floored(std::string_view rest) { return std::string(kBareFloor) + std::string(rest); }

Scene parsed(const std::string& text) {
  const Result<Scene> scene = parse_scene(text, "s.toml");
  if (scene) return *scene;
  ADD_FAILURE() << scene.error().message;
  return {};
}

std::string complaint(const std::string& text) {
  const Result<Scene> scene = parse_scene(text, "s.toml");
  return scene ? "accepted" : scene.error().message;
}

std::string as_utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : u"\uFEFF" + std::u16string(text)) {
    const auto high = static_cast<char>(unit >> 8U);
    const auto low = static_cast<char>(unit & 0xFFU);
    bytes += {big_endian ? high : low, big_endian ? low : high};
  }
  return bytes;
}

TEST(SceneFile, EveryKeyReachesItsField) {
  const Scene scene = parsed(R"(format = 1
seed = 9007199254740993
duration = 2.5
tick_rate = 60.0
[level]
file = 'maps\keep.glb'
scale = 2
up = "Z"
only = "floor"
cell = 0.2
[[squad]]
name = "red"
count = 3
at = [1, 2, 3]
facing = [0, 0, 1]
formation = "WEDGE"
per_row = 2
spacing = 2
[[order]]
time = 1
do = "Move"
who = "red"
to = [4, 5, 6]
facing = [-1, 0, 0]
formation = "column"
per_row = 3
snap = 1.5
)");
  EXPECT_EQ(scene.seed, 9007199254740993U);
  EXPECT_EQ(scene.tick_at(scene.duration), 150U);
  EXPECT_EQ(scene.level.file, "maps/keep.glb");
  EXPECT_EQ(scene.level.import.scale, 2);
  EXPECT_EQ(scene.level.import.up, Up::z);
  EXPECT_THAT(scene.level.import.only, ElementsAre("floor"));
  EXPECT_EQ(scene.level.cell, 0.2F);
  const SquadDef& red = scene.actors.at(0).def;
  EXPECT_EQ(red.count, 3);
  EXPECT_EQ(red.at, (Vec3{1, 2, 3}));
  EXPECT_EQ(red.facing, (Vec3{0, 0, 1}));
  EXPECT_EQ(red.formation, Shape::wedge);
  EXPECT_EQ(red.per_row, 2);
  EXPECT_EQ(red.spacing, 2);
  const Order& order = scene.orders.at(0);
  EXPECT_EQ(order.time, 1);
  EXPECT_EQ(order.verb, "move");
  EXPECT_EQ(order.move.to, (Vec3{4, 5, 6}));
  EXPECT_EQ(order.move.facing, (Vec3{-1, 0, 0}));
  EXPECT_EQ(order.move.formation, Shape::column);
  EXPECT_EQ(order.move.per_row, 3);
  EXPECT_EQ(order.move.snap, 1.5F);
  EXPECT_EQ(order.lines.table, 19);
  EXPECT_EQ(order.lines.of("snap"), 27);
}

TEST(SceneFile, OwnKeysOverrideTheProfileWhichOverridesTheKind) {
  const Scene scene = parsed(floored(R"(profile.tall = { height = 2.5, speed = 3 }
player = [{ name = "hero", at = [0, 0, 0], profile = "tall" }]
unit = [{ name = "a", at = [2, 0, 0], profile = "tall", speed = 5, settle = 1 }]
)"));
  EXPECT_EQ(scene.actors.at(0).def.profile, (Profile{.radius = 0.35F, .height = 2.5F, .speed = 3}));
  EXPECT_EQ(scene.actors.at(1).def.profile, (Profile{.height = 2.5F, .speed = 5, .settle = 1}));
}

TEST(SceneFile, LevelIsFoundFromTheScenesFolder) {
  EXPECT_EQ((Scene{.path = "maps/a.toml", .level = {.file = "b.obj"}}).level_path(), "maps/b.obj");
  EXPECT_EQ((Scene{.path = "maps/a.toml", .level = {.file = "/art/b.obj"}}).level_path(), "/art/b.obj");
}

TEST(SceneFile, EveryEncodingGivesTheSameNames) {
  constexpr std::u16string_view kWide =
      u"level.file = 'a.obj'\r\n[[unit]]\r\nname = 'é兵\U0001F6E1'\r\nat = [0, 0, 0]\r\n";
  for (const std::string& bytes :
       {as_utf16(kWide, false), as_utf16(kWide, true),
        std::string("\uFEFFlevel.file = 'a.obj'\r\n[[unit]]\r\nname = 'é兵\U0001F6E1'\r\nat = [0, 0, 0]")}) {
    const Scene scene = parsed(bytes);
    EXPECT_EQ(scene.actors.at(0).name, "é兵\U0001F6E1");
    EXPECT_EQ(scene.actors.at(0).lines.of("at"), 4);
  }
}

TEST(SceneFile, BrokenUtf16IsExplained) {
  const std::string whole = as_utf16(u"seed = 1\n# x", false);
  EXPECT_THAT(complaint(whole.substr(2)), StartsWith("s.toml:1: this is not UTF-8"));
  EXPECT_THAT(complaint(whole.substr(0, whole.size() - 1)), StartsWith("s.toml:2: this is not UTF-8"));
  EXPECT_THAT(complaint(as_utf16(u"\n\n# \xD800x\n", true)), StartsWith("s.toml:3: this is not UTF-8"));
}

struct Slip {
  std::string name;
  std::string text;
  int line = 0;
  std::string says;
};

void PrintTo(const Slip& slip, std::ostream* out) { *out << slip.name; }

class OneSlip : public testing::TestWithParam<Slip> {};

TEST_P(OneSlip, GivesOneMessageOnItsOwnLine) {
  const std::string message = complaint(GetParam().text);
  EXPECT_THAT(message, StartsWith("s.toml:" + std::to_string(GetParam().line) + ": "));
  EXPECT_THAT(message, HasSubstr(GetParam().says));
  EXPECT_EQ(message.find('\n'), std::string::npos) << message;
}

std::vector<Slip> slips() {
  struct Row {
    std::string_view name;
    std::string_view opening;
    std::string_view rest;
    int line;
    std::string_view says;
  };
  constexpr std::string_view kUnit = "level.file = 'a.obj'\n[[unit]]\nname = 'a'\nat = [0, 0, 0]\n";
  static constexpr auto kRows = std::to_array<Row>({
      {"LaterFormat", "", "format = 99\nnovelty = 1", 1, "format 99"},
      {"Windows1252", kBareFloor, "# caf\xE9", 2, "save the file as UTF-8"},
      {"CarriageReturnsAlone", "", "seed = 1\rduration = 2\r", 1, "LF or CRLF"},
      {"NoBreakSpace", kUnit, "radius\u00A0= 1", 5, "no-break space"},
      {"BareWord", kUnit, "profile = guard", 5, "double quotes"},
      {"DecimalComma", kUnit, "radius = 0,4", 5, "like 0.5"},
      {"RepeatedKey", kUnit, "name = 'b'", 5, "each key once"},
      {"BackslashThatIsNoEscape", "", R"(level.file = "maps\keep.glb")", 1, "forward slashes"},
      {"BackslashThatIsAnEscape", "", R"(level.file = "maps\new.glb")", 1, "forward slashes"},
      {"MisspeltKey", kUnit, "raduis = 1", 5, R"(did you mean "radius"?)"},
      {"MisspeltRequiredKey", kBareFloor, "[[unit]]\nnmae = 'a'\nat = [0, 0, 0]", 3,
       R"(did you mean "name"?)"},
      {"MisspeltLevel", "", "[levle]\nfile = 'a.obj'", 1, R"(did you mean "level"?)"},
      {"SquadKeyOnUnit", kUnit, "spacing = 2", 5, "it is for a [[squad]]"},
      {"TopKeyBelowAHeading", kUnit, "duration = 5", 5, "above the first [heading]"},
      {"SingleBrackets", kBareFloor, "[unit]\nname = 'a'\nat = [0, 0, 0]", 2, "[[unit]]"},
      {"ProfileWithoutName", kBareFloor, "[profile]\nradius = 1", 2, "[profile.guard]"},
      {"MissingKey", kBareFloor, "[[unit]]\nname = 'a'", 2, R"(needs the key "at")"},
      {"EmptyName", kBareFloor, "[[unit]]\nname = ''\nat = [0, 0, 0]", 3, "must not be empty"},
      {"QuotedNumber", kUnit, "speed = '3'", 5, R"(must be a number, not the text "3")"},
      {"NotANumber", kUnit, "radius = nan", 5, "finite"},
      {"BeyondAFloat", kUnit, "radius = 1e300", 5, "smaller"},
      {"FractionalRate", kBareFloor, "tick_rate = 29.97", 2, "whole number"},
      {"ZeroRate", kBareFloor, "tick_rate = 0", 2, "from 1 to 1000"},
      {"NegativeSeed", kBareFloor, "seed = -1", 2, "0 or more"},
      {"NegativeDuration", kBareFloor, "duration = -1", 2, "duration must be from 0"},
      {"FlatPoint", kUnit, "facing = [1, 0]", 5, "three numbers"},
      {"UprightFacing", kUnit, "facing = [0, 1, 0]", 5, "facing"},
      {"FarPoint", kBareFloor, "[[unit]]\nname = 'a'\nat = [1e6, 0, 0]", 4, "32000"},
      {"InheritedFault", kUnit, "profile = 'p'\n[profile.p]\nspeed = 2\nradius = -1", 8, "radius"},
      {"UnknownProfile", kUnit, "profile = 'gaurd'\n[profile.guard]", 5, R"(did you mean "guard"?)"},
      {"TightSpacing", kBareFloor, "[[squad]]\nname = 'a'\ncount = 2\nat = [0, 0, 0]\nspacing = 0.5", 6,
       "spacing"},
      {"NoLevel", "", "\n[level]", 2, "nothing to stand on"},
      {"InsideOutBox", "", "[level]\nboxes = [\n{ min = [1, 0, 0], max = [0, 1, 1] }]", 3, "beyond its max"},
      {"ScaledBoxes", kBareFloor, "level.scale = 0.01", 2, "only to a file"},
      {"CoarseCell", kBareFloor, "level.cell = 5", 2, "from 0.01 to 2 m"},
      {"NameTakenTwice", kUnit, "[[player]]\nname = 'a'\nat = [2, 0, 0]", 6, "taken by the unit on line 3"},
      {"NameOfASoldier", kBareFloor,
       "unit = [{ name = 'r.1', at = [0, 0, 0] }]\nsquad = [{ name = 'r', count = 2, at = [5, 0, 0] }]", 2,
       "taken by a soldier"},
      {"UnknownVerb", kPrelude, "[[order]]\ndo = 'mvoe'\nwho = 'red'\nto = [1, 0, 1]", 7,
       R"(did you mean "move"?)"},
      {"NoVerb", kPrelude, "[[order]]\nwho = 'red'", 6, R"(needs the key "do")"},
      {"UnknownName", kPrelude, "[[order]]\ndo = 'stop'\nwho = 'scuot'", 8, R"(did you mean "scout"?)"},
      {"UnknownSquadOfSoldier", kPrelude, "[[order]]\ndo = 'stop'\nwho = 'rde.2'", 8,
       R"(did you mean "red.2"?)"},
      {"SoldierPastTheLast", kPrelude, "[[order]]\ndo = 'stop'\nwho = 'red.4'", 8, R"("red.0" to "red.3")"},
      {"KeyOfAnotherVerb", kPrelude, "[[order]]\ndo = 'stop'\nwho = 'red'\nto = [1, 0, 1]", 9,
       "which takes time, do, who and owner"},
      {"MovedPlayer", kPrelude, "[[order]]\ndo = 'move'\nwho = 'hero'\nto = [1, 0, 1]", 8, "use walk"},
      {"FormationForUnit", kPrelude,
       "[[order]]\ndo = 'move'\nwho = 'scout'\nto = [1, 0, 1]\nformation = 'line'", 10, "is for squads"},
      {"UnknownFormation", kPrelude,
       "[[order]]\ndo = 'move'\nwho = 'red'\nto = [1, 0, 1]\nformation = 'wege'", 10,
       R"(did you mean "wedge"?)"},
      {"NegativeSnap", kPrelude, "[[order]]\ndo = 'move'\nwho = 'red'\nto = [1, 0, 1]\nsnap = -1", 10,
       "snap"},
      {"NegativeTime", kPrelude, "[[order]]\ndo = 'stop'\nwho = 'red'\ntime = -1", 9, "time must be from 0"},
      {"SquadAsTarget", kPrelude, "[[order]]\ndo = 'follow'\nwho = 'scout'\ntarget = 'red'", 9,
       R"(such as "red.0")"},
      {"OwnTarget", kPrelude, "[[order]]\ndo = 'follow'\nwho = 'scout'\ntarget = 'scout'", 9,
       "its own target"},
      {"EnlistedInAPlayer", kPrelude, "[[order]]\ndo = 'enlist'\nwho = 'scout'\nsquad = 'hero'", 9,
       "must name a squad"},
      {"UnknownEvent", kPrelude, "[[expect]]\nevent = 'move_end'\nresult = 'arrived'", 7,
       R"(did you mean "move_ended"?)"},
      {"UnknownResult", kPrelude, "[[expect]]\nevent = 'move_ended'\nresult = 'blokced'\ncount = 0", 8,
       R"(did you mean "blocked"?)"},
      {"FieldOfAnotherEvent", kPrelude, "[[expect]]\nevent = 'move_started'\nblocker = 'hero'", 8,
       R"(unknown key "blocker")"},
      {"ExpectedStranger", kPrelude, "[[expect]]\nevent = 'move_ended'\nwho = 'nobody'", 8, R"("nobody")"},
      {"ExpectedAfterTheEnd", kPrelude, "[[expect]]\nwho = 'red'\nat = [0, 0, 0]\ntime = 11", 9,
       "ends at 10 s"},
      {"EmptyWindow", kPrelude, "[[expect]]\nevent = 'move_ended'\nafter = 5\nby = 4", 8, "later than by"},
  });
  std::vector<Slip> all;
  all.reserve(kRows.size());
  for (const Row& row : kRows) {
    all.push_back({std::string(row.name), std::string(row.opening) + std::string(row.rest), row.line,
                   std::string(row.says)});
  }
  return all;
}

INSTANTIATE_TEST_SUITE_P(SceneFile, OneSlip, testing::ValuesIn(slips()), testing::PrintToStringParamName());

TEST(SceneFile, AllMistakesComeAtOnceInTheOrderOfTheFile) {
  EXPECT_THAT(
      complaint(opened("[[order]]\ndo = 'stop'\nwho = 'x'\n[profile.p]\nspeed = 0\nradius = 0\ncolour = 1")),
      testing::MatchesRegex(
          "s.toml:8: [^\n]*\ns.toml:10: speed[^\n]*\ns.toml:11: radius[^\n]*\ns.toml:12: [^\n]*"));
}

TEST(SceneFile, AFloodOfMistakesIsCounted) {
  std::string orders;
  for (int i = 0; i < 1070; ++i) orders += "[[order]]\ndo = 'stop'\nwho = 'x'\n";
  EXPECT_THAT(complaint(opened(orders)), EndsWith("\ns.toml: and 70 more"));
}

TEST(SceneFile, ANameThatOnlyLooksLikeASoldiersIsFree) {
  const Scene scene = parsed(floored(R"(squad = [{ name = "r", count = 2, at = [5, 0, 0] }]
unit = [{ name = "r.2", at = [0, 0, 0] }, { name = "r.01", at = [0, 0, 2] }])"));
  EXPECT_EQ(scene.actors.size(), 3U);
}

TEST(SceneFile, ASceneChangedInCodeIsHeldToTheSameRules) {
  Scene scene = parsed(opened(""));
  scene.orders.push_back({.verb = "stop", .who = "red.3"});
  EXPECT_TRUE(check(scene));
  scene.orders.push_back({.verb = "stop"});
  scene.orders.push_back({.verb = "halt"});
  const Status status = check(scene);
  ASSERT_FALSE(status);
  EXPECT_THAT(status.error().message, HasSubstr("s.toml: who must not be empty"));
  EXPECT_THAT(status.error().message, HasSubstr(R"(s.toml: do cannot be "halt")"));
}

TEST(SceneFile, AMisspeltOrderDoesNotHideAValueThatIsOutOfRange) {
  const Result<Scene> scene = parse_scene("[[order]]\ndo = \"mvoe\"\nspeed = -1\n", "s.toml");
  ASSERT_FALSE(scene);
  EXPECT_THAT(scene.error().message, HasSubstr("mvoe"));
  EXPECT_THAT(scene.error().message, HasSubstr("s.toml:3: speed is -1"));
}

}  // namespace
}  // namespace maniple
