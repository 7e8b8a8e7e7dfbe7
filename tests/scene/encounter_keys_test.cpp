// The keys of Custodians, markers, cues and their orders: read, written back, and wrong.
#include <gmock/gmock.h>

#include <array>
#include <string>

#include "scene/keys.hpp"

namespace maniple {
namespace {

using testing::ElementsAre;

TEST(EncounterKeys, ACustodianTakesHerOwnKeysThenHerProfilesThenHerDefaults) {
  for (const Scene& scene : both_readings(R"(profile.tall = { height = 2.2, stalk_range = 3, attack_time = 2 }
profile.wall = { role = "blocker", support_custodian = "established", support_gate = true }
[[custodian]]
name = "plain"
at = [1, 0, 1]
[[custodian]]
name = "own"
at = [3, 0, 1]
profile = "tall"
attack_time = 1
talk_interval = 0
speed = 8
disposition = "friendly"
[[custodian]]
name = "turned"
at = [5, 0, 1]
profile = "wall"
role = "custodian"
)")) {
    EXPECT_EQ(scene.actors.at(3).def.profile, kCustodian);
    EXPECT_EQ(scene.actors.at(4).def.profile, (Profile{.height = 2.2F,
                                                       .role = Role::custodian,
                                                       .stalk_range = 3,
                                                       .attack_time = 1,
                                                       .talk_interval = 0}));
    const Profile& turned = scene.actors.at(5).def.profile;
    EXPECT_EQ(std::tie(turned.role, turned.support_custodian, turned.support_gate),
              std::tuple(Role::custodian, SupportAt::established, true));
  }
}

TEST(EncounterKeys, ThoseOfMarkersCuesAndSupportReachTheirFieldsAndAreWrittenBack) {
  for (const Scene& scene : both_readings(R"(
marker = [{ name = "m", at = [1, 0, 1], staging = true, conceals = true, wake = true, lead = 3, cooling = 7, tags = "cell" }]
cue = [{ event = "Staging_Ready", timeout = 9, holds = true, locks = "look", acknowledge = 0, succeeds = false }, { event = "woke" }]
[[order]]
do = "form"
name = "f"
around = "hero"
pattern = "cinematic"
alternatives = ["cordon", "ring"]
support = "accepted"
intent = "observe"
gate = true
concealed = true
marker = "m"
support_window = 3
support_timeout = 4
)")) {
    const SpotDef& spot = scene.pieces.at(0).spot;
    EXPECT_EQ(std::tie(spot.staging, spot.conceals, spot.wake, spot.lead, spot.cooling),
              std::tuple(true, true, true, 3.0F, 7.0F));
    EXPECT_THAT(scene.pieces.at(0).tags, ElementsAre("cell"));
    const SceneCue& cue = scene.cues.at(0);
    EXPECT_EQ(
        std::tie(cue.event, cue.def.timeout, cue.def.holds, cue.def.locks, cue.acknowledge, cue.succeeds),
        std::tuple(EventKind::staging_ready, 9.0F, true, Controls{.look = true}, 0.0, false));
    EXPECT_FALSE(scene.cues.at(1).acknowledge);
    const Order& order = scene.orders.at(0);
    const SupportDef& def = order.form.support;
    EXPECT_EQ(std::tie(def.at, def.intent, def.gate, def.concealed, order.marker, def.window, def.timeout),
              std::tuple(SupportAt::accepted, SupportIntent::observe, true, true, "m", 3.0F, 4.0F));
    EXPECT_THAT(order.form.alternatives, ElementsAre(Pattern::cordon, Pattern::ring));
  }
}

TEST(EncounterKeys, ThoseOfOrdersReachTheirFieldsAndAreWrittenBack) {
  for (const Scene& scene :
       both_readings(R"(marker = [{ name = "m", at = [1, 0, 1], wake = true, tags = "cell" }]
custodian = [{ name = "her", at = [3, 0, 3] }]
order = [
  { do = "answer", who = "her", reply = "declined" },
  { do = "converse", who = "scout", with = "her" },
  { do = "lock", who = "hero", axes = ["look", "movement"], owner = "scout", seconds = 2, token = "t" },
  { do = "unlock", who = "hero", token = "t" },
  { do = "controls", who = "hero", enabled = [] },
  { do = "camera", who = "hero", at = [0, 9, 0], facing = [0, -1, 0], field_of_view = 70 },
  { do = "wake", who = "hero", tags = "cell", grace = 3 },
]
)")) {
    const std::vector<Order>& orders = scene.orders;
    ASSERT_EQ(orders.size(), 7U);
    EXPECT_EQ(orders[0].reply, Reply::declined);
    EXPECT_EQ(orders[1].target, "her");
    EXPECT_EQ(std::tie(orders[2].axes, orders[2].owner, orders[2].seconds, orders[2].token),
              std::tuple(Controls{true, true}, "scout", 2.0F, "t"));
    EXPECT_EQ(orders[3].token, "t");
    EXPECT_EQ(orders[4].axes, Controls{});
    const CameraDef& camera = orders[5].camera;
    EXPECT_EQ(std::tie(camera.at, camera.facing, camera.field_of_view),
              std::tuple(Vec3{0, 9, 0}, Vec3{0, -1, 0}, 70.0F));
    EXPECT_THAT(orders[6].tags, ElementsAre("cell"));
    EXPECT_EQ(orders[6].grace, 3);
  }
}

TEST(EncounterKeys, EachSlipInARequestForSupportGivesOneMessageOnItsOwnLine) {
  for (const Blunder& slip : std::to_array<Blunder>({
           {"support = 'contianed'", 11, R"(did you mean "contained"?)"},
           {"gate = true", 11, "say when it does"},
           {"support = 'accepted'\ngate = true\npattern = 'wall'", 12, "gate"},
           {"support = 'accepted'\nconcealed = true", 12, "gate"},
           {"support = 'accepted'\nmarker = 'hero'", 12, "must name a marker"},
           {"support = 'accepted'\nsupport_window = -1", 12, "support_window"},
           {"support = 'accepted'\nsupport_timeout = -1", 12, "support_timeout"},
           {"alternatives = ['ring']", 11, "for the pattern cinematic"},
           {"pattern = 'cinematic'\nalternatives = ['rign']", 12, R"(did you mean "ring"?)"},
           {"pattern = 'cinematic'\nalternatives = ['cinematic']", 12, "alternatives"},
           {"[[order]]\ndo = 'form'\nname = 'g'\nat = 'm'\nsupport = 'accepted'", 15, "with around"},
       })) {
    // Lines 6 to 10.
    expect_one_message(
        "marker = [{ name = 'm', at = [0, 0, 0] }]\n[[order]]\ndo = 'form'\nname = 'f'\naround = 'hero'\n",
        slip);
  }
}

TEST(EncounterKeys, EachOtherSlipGivesOneMessageOnItsOwnLine) {
  for (const Blunder& slip : std::to_array<Blunder>({
           {"[[custodian]]\nname = 'c'\nat = [1, 0, 1]\nrole = 'blocker'", 9, "make it a [[unit]]"},
           {"[[custodian]]\nname = 'c'\nat = [1, 0, 1]\nattack_time = -1", 9, "attack_time"},
           {"[[custodian]]\nname = 'scout'\nat = [1, 0, 1]", 7, "is taken"},
           {"[[marker]]\nname = 'm'\nat = [1, 0, 1]\nlead = 500", 9, "lead"},
           {"[[marker]]\nname = 'm'\nat = [1, 0, 1]\ncooling = -1", 9, "cooling"},
           {"[[charger]]\nname = 'm'\nat = [1, 0, 1]\nstaging = true", 9, R"(unknown key "staging")"},
           {"[[cue]]\ntimeout = 1", 6, R"(needs the key "event")"},
           {"[[cue]]\nevent = 'docked'", 7, R"(cannot be "docked")"},
           {"[[cue]]\nevent = 'woke'\nholds = true", 8, "staging_ready"},
           {"[[cue]]\nevent = 'woke'\ntimeout = 1e5", 8, "timeout"},
           {"[[cue]]\nevent = 'woke'\nlocks = ['lok']", 8, R"(did you mean "look"?)"},
           {"[[cue]]\nevent = 'woke'\nacknowledge = -1", 8, "acknowledge"},
           {"[[cue]]\nevent = 'woke'\nsucceeds = false", 8, "never acknowledged"},
           {"[[cue]]\nevent = 'woke'\n[[cue]]\nevent = 'woke'", 9, "has a cue already"},
           {"[[order]]\ndo = 'wake'\nwho = 'hero'", 7, "wake = true"},
           {"marker = [{ name = 'm', at = [1, 0, 1], wake = true, tags = 'cell' }]\n"
            "[[order]]\ndo = 'wake'\nwho = 'hero'\ntags = 'cel'",
            10, R"(did you mean "cell"?)"},
           {"[[order]]\ndo = 'wake'\nwho = 'hero'\ngrace = -1", 9, "grace"},
           {"[[order]]\ndo = 'lock'\nwho = 'scout'", 8, R"(takes no "lock" order)"},
           {"[[order]]\ndo = 'lock'\nwho = 'hero'\naxes = []", 9, "nothing would be locked"},
           {"[[order]]\ndo = 'unlock'\nwho = 'hero'\ntoken = 't'", 9, "no lock order has"},
           {"[[order]]\ndo = 'controls'\nwho = 'hero'", 6, R"(needs the key "enabled")"},
           {"[[order]]\ndo = 'camera'\nwho = 'hero'\nat = [0, 0, 0]\nfacing = [0, 0, 0]", 10, "facing"},
           {"[[order]]\ndo = 'converse'\nwho = 'scout'\nwith = 'scout'", 9, "with itself"},
           {"[[expect]]\nevent = 'support_ended'\nconclusion = 'complete'", 8,
            R"(did you mean "completed"?)"},
           {"[[expect]]\nevent = 'support_accepted'\nreply = 'declined'", 8, R"(cannot be "declined")"},
           {"[[expect]]\nevent = 'woke'\nwho = 'hero'", 8, "must name a marker"},
       }))
    expect_one_message("", slip);
}

}  // namespace
}  // namespace maniple
