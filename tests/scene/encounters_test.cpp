// Encounters as a scene sets them up, plays the game's part in them, and reports them.
#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "scene/play.hpp"
#include "scene/play/expectations.hpp"

namespace maniple {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr std::string_view kYard = R"(duration = 25
level = { cell = 0.2, boxes = [{ min = [-14, -1, -14], max = [14, 0, 14] }] }
player = [{ name = "hero", at = [0, 0, 0] }]
profile.guard.shield = 2.2
unit = [
  { name = "g1", at = [-4, 0, -4], profile = "guard" }, { name = "g2", at = [-4, 0, 0], profile = "guard" },
  { name = "g3", at = [-4, 0, 4], profile = "guard" }, { name = "g4", at = [4, 0, -4], profile = "guard" },
  { name = "g5", at = [4, 0, 0], profile = "guard" }, { name = "g6", at = [4, 0, 4], profile = "guard" },
]
)";

/// She looks away from the hero.
std::string warden(const std::string& more = "") {
  return "custodian = [{ name = 'warden', at = [12, 0, 8], talk_interval = 0" + more + " }]\n";
}

std::string cage(const std::string& more) {
  return "[[order]]\ndo = 'form'\nname = 'cage'\naround = 'hero'\ncount = 6\nradius = 2.4\n" + more + '\n';
}

struct Story : Play {
  explicit Story(const std::string& rest) : Play(rest, kYard) {
    while (!stage.finished()) {
      stage.step();
      events.insert(events.end(), stage.events().begin(), stage.events().end());
    }
    for (const Verdict& verdict : stage.verdicts())
      EXPECT_EQ(verdict.state, Verdict::State::held) << verdict.message;
  }

  /// The values of these fields, for each event of one kind.
  std::vector<std::string> all(std::string_view kind, std::initializer_list<std::string_view> keys) const {
    std::vector<std::string> lines;
    for (const SceneEvent& event : events) {
      if (event.event != kind) continue;
      std::string& line = lines.emplace_back();
      for (const std::string_view key : keys)
        line += (line.empty() ? "" : " ") +
                (key == "tick" ? std::to_string(event.tick) : std::string(event.text(key)));
    }
    return lines;
  }

  const SceneEvent& first(std::string_view kind) const {
    return events.at(
        static_cast<std::size_t>(std::ranges::find(events, kind, &SceneEvent::event) - events.begin()));
  }

  template <class T>
  T field(std::string_view kind, std::string_view key) const {
    for (const auto& [given, value] : first(kind).fields) {
      if (given == key) return std::get<T>(value);
    }
    throw std::runtime_error("no such field");
  }

  std::vector<SceneEvent> events;
};

TEST(SceneEncounters, AMissionIsReportedUnderTheFormationsNameWithAllWhoTakePart) {
  const Story story(warden() +
                    "marker = [{ name = 'arch', at = [9, 0, 0], facing = [-1, 0, 0], staging = true }]\n" +
                    cage("support = 'contained'\ngate = true\nmarker = 'arch'"));
  for (const std::string_view kind : {"support_requested", "support_accepted", "staging_ready", "gate_opened",
                                      "gate_crossed", "gate_sealed", "support_ended"}) {
    EXPECT_THAT(story.all(kind, {"name", "target", "custodian"}), ElementsAre("cage hero warden")) << kind;
    EXPECT_EQ(story.field<Serial>(kind, "serial"), story.field<Serial>("support_requested", "serial"))
        << kind;
  }
  EXPECT_THAT(story.all("support_requested", {"intent", "arrival"}), ElementsAre("capture gate"));
  EXPECT_NEAR(story.field<Vec3>("staging_ready", "destination").x, 11, 0.2);
  EXPECT_THAT(story.first("gate_opened").text("unit"), testing::StartsWith("g"));
  EXPECT_GT(story.field<float>("gate_opened", "width"), 0.8);
  EXPECT_EQ(story.first("support_ended").text("conclusion"), "completed");
  EXPECT_THAT(story.all("hunt_changed", {"who", "hunt", "target"}), testing::Contains("warden holding hero"));
  EXPECT_EQ(story.first("captured").text("target"), "hero");
}

TEST(SceneEncounters, ACameraOrderDecidesWhetherSheIsStagedUnseen) {
  const auto staged_with_camera = [](const std::string& facing) {
    return Story(warden() +
                 "marker = [{ name = 'arch', at = [9, 0, 0], facing = [-1, 0, 0], staging = true, conceals = "
                 "true }]\n" +
                 cage("support = 'contained'\ngate = true\nconcealed = true") +
                 "[[order]]\ndo = 'camera'\nwho = 'hero'\nat = [0, 1.6, 0]\nfacing = " + facing)
        .all("staged_unseen", {"custodian"});
  };
  EXPECT_THAT(staged_with_camera("[-1, 0, 0]"), ElementsAre("warden"));
  EXPECT_THAT(staged_with_camera("[1, 0, 0]"), IsEmpty());
}

std::string answering(const std::string& reply, const std::string& delay) {
  return warden(", operation = 'commanded'") + cage("support = 'established'") +
         "[[on]]\nevent = 'support_requested'\norder = [{ do = 'answer', who = '$custodian', reply = '" +
         reply + "', delay = " + delay + " }]\n";
}

TEST(SceneEncounters, AReactionAnswersForACommandedCustodian) {
  const Story accepted(answering("accepted", "1"));
  EXPECT_EQ(accepted.first("support_accepted").tick, accepted.first("support_requested").tick + 32);
  EXPECT_THAT(accepted.all("support_ended", {"conclusion"}), ElementsAre("completed"));
  EXPECT_THAT(Story(answering("declined", "0")).all("support_ended", {"conclusion"}),
              ElementsAre("declined"));
  const Story late(answering("accepted", "3"));
  EXPECT_THAT(late.all("support_accepted", {}), IsEmpty());
  EXPECT_THAT(late.all("order_refused", {"who", "reason"}), ElementsAre("warden not_asked"));
}

TEST(SceneEncounters, ACueIsAcknowledgedWellOrIllOrLateOrNever) {
  const auto ending = [](const std::string& keys) {
    const Story story("cue = [{ event = 'formation_established', timeout = 2" + keys + " }]\n" + cage(""));
    EXPECT_THAT(story.all("action_requested", {"who", "cue", "target"}),
                ElementsAre("cage formation_established hero"));
    EXPECT_EQ(story.field<float>("action_requested", "timeout"), 2);
    const std::vector<std::string> ends = story.all("action_ended", {"conclusion"});
    EXPECT_EQ(ends.size(), 1U);
    return std::pair(ends.at(0),
                     (story.first("action_ended").tick - story.first("action_requested").tick + 1) / 15);
  };
  // In half seconds.
  EXPECT_THAT(ending(", acknowledge = 0.5"), testing::Pair("completed", 1));
  EXPECT_THAT(ending(", acknowledge = 1, succeeds = false"), testing::Pair("failed", 2));
  EXPECT_THAT(ending(", acknowledge = 3"), testing::Pair("timed_out", 4));
  EXPECT_THAT(ending(""), testing::Pair("timed_out", 4));
}

constexpr std::string_view kLocks = R"(order = [
  { do = "lock", who = "hero", token = "door" },
  { do = "lock", who = "hero", token = "film", axes = ["movement", "look"] },
  { do = "controls", who = "hero", enabled = "movement" },
  { time = 1, do = "unlock", who = "hero", token = "film" },
  { time = 2, do = "unlock", who = "hero" },
  { time = 3, do = "unlock", who = "hero" },
  { time = 4, do = "lock", who = "hero", seconds = 1 },
  { time = 6, do = "lock", who = "hero", owner = "g1" },
  { time = 7, do = "remove", who = "g1" },
]
)";

TEST(SceneEncounters, ALockEndsByItsTokenItsTimeOrItsOwner) {
  const Story story{std::string(kLocks)};
  EXPECT_THAT(story.all("control_locked", {"tick", "who", "axis"}),
              ElementsAre("1 hero movement", "1 hero look", "121 hero movement", "181 hero movement"));
  EXPECT_THAT(story.all("control_restored", {"tick", "axis", "state"}),
              ElementsAre("31 look disabled", "61 movement enabled",
                          testing::MatchesRegex("15[01] movement enabled"), "211 movement enabled"));
  EXPECT_THAT(story.all("order_refused", {"tick", "reason"}), ElementsAre("91 not_locked"));
}

TEST(SceneEncounters, AWakeTakesTheMarkerWithItsTagsOrSaysWhyNot) {
  const Story story(
      R"(marker = [{ name = "bed", at = [2, 0, 9], wake = true }, { name = "cell", at = [-9, 0, 9], wake = true, tags = "jail" }]
order = [{ do = "wake", who = "hero", tags = "jail", grace = 30 }, { time = 1, do = "teleport", who = "hero", to = [0, 0, 0] },
         { time = 2, do = "wake", who = "hero", tags = "jail" }]
)");
  EXPECT_THAT(story.all("woke", {"who", "target"}), ElementsAre("cell hero"));
  EXPECT_EQ(story.field<Vec3>("woke", "destination").x, -9);
  EXPECT_NEAR(story.stage.world().grace(), 5, 0.1);
  EXPECT_THAT(story.all("order_refused", {"reason"}), ElementsAre("no_marker"));
  EXPECT_THAT(story.first("order_refused").text("detail"), HasSubstr("cooling"));
}

TEST(SceneEncounters, AConversationHasFourBeatsInTurnOrIsRefusedWithItsCause) {
  const Story story(R"(custodian = [{ name = "warden", at = [6, 0, 4], talk_interval = 0, sight_range = 4 }]
order = [{ time = 1, do = "converse", who = "g6", with = "warden" }, { time = 20, do = "converse", who = "g1", with = "warden" }]
)");
  EXPECT_THAT(story.all("conversation_started", {"who", "target"}), ElementsAre("g6 warden"));
  const std::vector<std::string> beats = story.all("conversation_beat", {"who"});
  EXPECT_THAT(beats, testing::AnyOf(ElementsAre("g6", "warden", "g6", "warden"),
                                    ElementsAre("warden", "g6", "warden", "g6")));
  EXPECT_THAT(story.all("conversation_ended", {"conclusion"}), ElementsAre("completed"));
  EXPECT_THAT(story.all("order_refused", {"who", "reason"}), ElementsAre("g1 cannot_talk"));
  EXPECT_THAT(story.first("order_refused").text("detail"), Not(IsEmpty()));
}

TEST(SceneEncounters, UnitsAndMarkersAreKnownToASaveByTheirNames) {
  const Play play("marker = [{ name = 'bed', at = [2, 0, 2] }]\n");
  for (const std::string_view name : {"scout", "bed"})
    EXPECT_EQ(must(play.stage.world().identity(play.stage.id_of(name))), name);
}

TEST(SceneEncounters, AReactionForgetsAUnitThatHasDied) {
  for (const bool forgets : {false, true}) {
    Play play(std::string("order = [{ do = 'damage', who = 'scout', amount = 1000 }]\n") +
              (forgets ? "on = [{ event = 'unit_died', order = [{ do = 'forget', who = '$who' }] }]\n" : ""));
    play.until(3);
    EXPECT_EQ(play.stage.world().remembered().size(), forgets ? 0U : 1U);
  }
}

TEST(SceneEncounters, AUnitThatEntersLateHasItsSavedHomeOrElseItsScenes) {
  const auto home_after = [](const std::string& key, const std::string& save) {
    Play play("custodian = [{ name = 'late', time = 1, at = [2, 0, 2], disposition = 'friendly', home = " +
              key + " }]\n");
    if (!save.empty()) must(play.stage.world().load_save(save));
    play.until(30);
    return std::pair(must(play.stage.world().unit(play.stage.id_of("late"))).home.x,
                     play.stage.world().save());
  };
  const auto [first, save] = home_after("[5, 0, 2]", "");
  EXPECT_EQ(first, 5);
  EXPECT_EQ(home_after("[7, 0, 2]", save).first, 5);
}

std::vector<std::string> play_to(Stage& stage, std::uint64_t tick) {
  std::vector<std::string> lines;
  while (stage.world().tick() < tick) {
    stage.step();
    for (const SceneEvent& event : stage.events()) lines.push_back(scene::describe(event, 30));
  }
  return lines;
}

void expect_resumes_from_every_tick(const std::string& text, std::uint64_t last_tick) {
  Play source(text, kYard);
  Stage resumed = must(Stage::open(source.scene, source.level));
  Stage whole = must(Stage::open(source.scene, source.level));
  const std::vector<std::string> all = play_to(whole, last_tick);
  for (std::vector<std::string> past; source.stage.world().tick() < last_tick;) {
    const std::uint64_t tick = source.stage.world().tick();
    must(resumed.resume(source.stage.snapshot()));
    std::vector<std::string> lines = past;
    std::ranges::move(play_to(resumed, last_tick), std::back_inserter(lines));
    ASSERT_EQ(lines, all) << "from tick " << tick;
    ASSERT_EQ(resumed.world().hash(), whole.world().hash()) << "from tick " << tick;
    std::ranges::move(play_to(source.stage, tick + 1), std::back_inserter(past));
  }
}

TEST(SceneEncounters, AResumedStageAnswersAcknowledgesAndUnlocksOnTheSameTicks) {
  expect_resumes_from_every_tick(
      "cue = [{ event = 'formation_accepted', acknowledge = 0.3, locks = 'look' }]\n" +
          warden(", operation = 'commanded'") + cage("support = 'accepted'") +
          "[[on]]\nevent = 'support_requested'\ndelay = 0.5\norder = [{ do = 'answer', who = 'warden' }]\n",
      40);
  expect_resumes_from_every_tick(std::string(kLocks), 65);
}

}  // namespace
}  // namespace maniple
