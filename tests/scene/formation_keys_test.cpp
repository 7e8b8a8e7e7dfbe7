// The keys of the orders for formations: read, written back, and wrong.
#include <gmock/gmock.h>

#include <array>
#include <string>

#include "scene/events.hpp"
#include "scene/play.hpp"

namespace maniple {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

Result<Scene> parse(std::string_view rest) {
  return parse_scene(std::string(kOpening) + std::string(rest), "s.toml");
}

TEST(FormationKeys, EachReachesItsFieldAndIsWrittenBack) {
  const Scene first = must(parse(R"(group = [{ name = "g" }]
zone = [{ name = "z", at = [0, 0, 0] }]
[[order]]
do = "form"
name = "f"
pattern = "Escort_Cage"
around = "hero"
at = [1, 0, 2]
zone = "z"
group = "g"
count = 7
radius = 2.5
facing = [0, 0, 1]
purpose = "display"
assembly = "ceremonial"
escape = "delayed"
escape_time = 3
jump = 1.25
timeout = 9
hold = 4
[[order]]
do = "form"
name = "lock"
pattern = "airlock"
at = "scout"
slots = [{ forward = 1, right = -2, heading = 45, duty = "gate", required = false }, { forward = 0, right = 2 }]
[[order]]
do = "advance"
name = "f"
to = [5, 0, 5]
speed = 2
[[order]]
do = "open_way"
name = "lock"
way = "back"
)"));
  for (const Scene& scene : {first, must(parse_scene(format_scene(first, "s.toml"), "s.toml"))}) {
    const Order& order = scene.orders.at(0);
    const FormDef& def = order.form;
    EXPECT_EQ(std::tie(order.who, order.target, order.zone, order.group), std::tuple("f", "hero", "z", "g"));
    EXPECT_EQ(def.at, (Vec3{1, 0, 2}));
    EXPECT_EQ(order.move.facing, (Vec3{0, 0, 1}));
    EXPECT_EQ(
        std::tie(def.pattern, def.purpose, def.assembly, def.escape),
        std::tuple(Pattern::escort_cage, FormationPurpose::display, Assembly::ceremonial, Escape::delayed));
    EXPECT_EQ(std::tie(def.count, def.radius, def.escape_time, def.jump, def.timeout, def.hold),
              std::tuple(7, 2.5F, 3.0F, 1.25F, 9.0F, 4.0F));
    EXPECT_EQ(scene.orders.at(1).place, "scout");
    EXPECT_FALSE(scene.orders.at(1).form.at);
    EXPECT_THAT(scene.orders.at(1).form.slots,
                ElementsAre(SlotDef{1, -2, 45, Duty::gate, false}, SlotDef{0, 2}));
    EXPECT_EQ(scene.orders.at(2).speed, 2);
    EXPECT_EQ(scene.orders.at(3).way, Way::back);
  }
}

TEST(FormationKeys, EachSlipGivesOneMessageOnItsOwnLine) {
  struct Slip {
    std::string_view rest;
    int line;
    std::string_view says;
  };
  // Lines 6 to 9.
  const std::string form = "[[order]]\ndo = 'form'\nname = 'f'\naround = 'hero'\n";
  for (const auto& [rest, line, says] : std::to_array<Slip>({
           {"pattern = 'rign'", 10, R"(did you mean "ring"?)"},
           {"count = 2", 10, "for ring"},
           {"radius = -1", 10, "radius"},
           {"jump = 99", 10, "jump"},
           {"hold = -1", 10, "hold"},
           {"at = [1e6, 0, 0]", 10, "32000"},
           {"at = 'hreo'", 10, R"(did you mean "hero"?)"},
           {"who = 'red'", 10, "zone or group"},
           {"group = 'red'", 10, "must name a group"},
           {"escape = 'gap'\nescape_time = 2", 11, "delayed and degrading"},
           {"slots = []", 10, "must not be empty"},
           {"slots = [\n{ forward = 1, right = 0 },\n{ forward = 2, right = 0, heading = 270 }]", 12,
            "heading is 270"},
           {"slots = [{ forward = 1 }]", 10, R"(needs the key "right")"},
           {"slots = [{ forward = 1, right = 0 }]\ncount = 4", 11, "which slots replaces"},
           {"slots = 'no such file.toml'", 10, "no such file.toml: cannot read the slots"},
           {"[[order]]\ndo = 'form'\nname = 'g'", 11, "has no centre"},
           {"[[order]]\ndo = 'form'\nname = 'red'\naround = 'hero'", 12, "taken by the squad on line 3"},
           {"[[order]]\ndo = 'form'\nname = 'scout.support'\naround = 'hero'", 12,
            R"(that "scout" calls for)"},
           {"[[order]]\ndo = 'release'\nname = 'hero.support'", 12, "nothing is named"},
           {"time = 2\n[[order]]\ndo = 'release'\nname = 'f'\ntime = 1", 14, "give it no earlier"},
           {"[[order]]\ndo = 'stop'\nwho = 'f'", 12, "use remove, release, advance or open_way"},
           {"[[order]]\ndo = 'advance'\nname = 'f'\nto = [1, 0, 1]", 12, "an escort_cage or a search_line"},
           {"pattern = 'search_line'\n[[order]]\ndo = 'advance'\nname = 'f'\nto = 'hero'\nspeed = 0", 15,
            "speed"},
           {"[[order]]\ndo = 'open_way'\nname = 'f'", 12, "has no way to open"},
           {"[[expect]]\nevent = 'formation_failed'\nreason = 'expired'", 12, R"(cannot be "expired")"},
           {"[[expect]]\nevent = 'containment_open'\nreason = 'none'", 12, R"(cannot be "none")"},
           {"[[expect]]\nevent = 'formation_accepted'\nname = 'hero'", 12, "must name a formation"},
       })) {
    const Result<Scene> scene = parse(form + std::string(rest));
    ASSERT_FALSE(scene) << rest;
    const std::string& message = scene.error().message;
    EXPECT_THAT(message, StartsWith("s.toml:" + std::to_string(line) + ": "));
    EXPECT_THAT(message, HasSubstr(says));
    EXPECT_EQ(message.find('\n'), std::string::npos) << message;
  }
}

TEST(FormationKeys, EveryKindOfEventHasFieldsInAScene) {
  const std::vector<std::string> kinds = {scene::event_names().begin(), scene::event_names().end()};
  EXPECT_THAT(kinds, testing::Contains(name(EventKind::containment_open)));
  for (const scene::EventType& form : scene::event_types()) EXPECT_FALSE(form.fields.empty()) << form.event;
}

}  // namespace
}  // namespace maniple
