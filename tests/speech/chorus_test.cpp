#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "maniple/speech.hpp"

namespace maniple {
namespace {

using enum EventKind;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

constexpr Id kRing = {900, 1};
constexpr Id kHero = {901, 1};
constexpr std::uint64_t kSecond = 30;

/// Machines in a row, too far apart to mind each other unless they share a band or a group.
struct Machines {
  explicit Machines(std::uint32_t count, Id band = {}, Catalogue catalogue = {})
      : chorus(*Chorus::open({.catalogue = std::move(catalogue)})) {
    for (std::uint32_t i = 0; i < count; ++i) {
      speakers.push_back({.id = {i, 1},
                          .identity = std::to_string(i),
                          .at = {10.0F * static_cast<float>(i), 0, 0},
                          .band = band});
    }
  }

  std::vector<Utterance> step(const std::vector<Event>& events = {}) {
    ++tick;
    // Like a host that gathers the speakers only when they are needed.
    const bool is_needed = chorus.needs_speakers(tick, events);
    return chorus.hear(tick, events, is_needed ? speakers : std::span<const Speaker>(), listeners);
  }

  /// The lines of a step with those events, and of the quiet ones after it.
  std::vector<Utterance> play(const std::vector<Event>& events, std::uint64_t ticks = 10 * kSecond) {
    std::vector<Utterance> lines = step(events);
    while (--ticks > 0) std::ranges::move(step(), std::back_inserter(lines));
    return lines;
  }

  std::vector<Event> from_all(EventKind kind) const {
    std::vector<Event> events(speakers.size());
    std::ranges::transform(speakers, events.begin(),
                           [kind](const Speaker& each) { return Event{.kind = kind, .who = each.id}; });
    return events;
  }

  Chorus chorus;
  std::vector<Speaker> speakers;
  std::vector<Vec3> listeners;
  std::uint64_t tick = 0;
};

auto says(const std::string& text) { return testing::Field(&Utterance::text, text); }
auto is_by(std::uint32_t unit) { return testing::Field(&Utterance::who, Id{unit, 1}); }

const Catalogue& test_catalogue() {
  static const Catalogue kScript = {
      {.bank = Bank::formation, .text = "Sealed.", .event = containment_confirmed, .chant = true},
      {.bank = Bank::formation, .text = "Coming.", .event = formation_accepted},
      {.bank = Bank::formation,
       .text = "Round.",
       .event = formation_established,
       .when = {{"pattern", {"ring"}}}},
      {.bank = Bank::formation, .text = "Over.", .event = formation_released},
      {.bank = Bank::failure, .text = "Failed.", .event = formation_failed},
      {.bank = Bank::custodian_arrival, .text = "Enter.", .event = gate_opened},
      {.bank = Bank::machine_protocol, .text = "Seen.", .event = target_seen},
      {.bank = Bank::friendly, .text = "Lunch, and a long one at that.", .event = docked}};
  return kScript;
}

TEST(Choosing, OneMachineSpeaksForItsGroup) {
  Machines machines(6);
  for (Speaker& speaker : machines.speakers) speaker.group = {800, 1};
  EXPECT_THAT(machines.step(machines.from_all(target_seen)), SizeIs(1));
}

TEST(Choosing, StrangersSpeakAtOnceOnlyIfTheyAreApart) {
  Machines apart(2);
  EXPECT_THAT(apart.step(apart.from_all(target_seen)), SizeIs(2));
  Machines close(2);
  close.speakers[1].at = {2, 0, 0};
  EXPECT_THAT(close.step(close.from_all(target_seen)), SizeIs(1));
}

TEST(Choosing, AChantIsThreeMachinesOneAfterAnother) {
  Machines machines(50, kRing, test_catalogue());
  const std::vector<Utterance> lines = machines.play({{.kind = containment_confirmed, .who = kRing}});
  ASSERT_THAT(lines, ElementsAre(says("Sealed."), says("Sealed."), says("Sealed.")));
  EXPECT_THAT((std::set{lines[0].who.index, lines[1].who.index, lines[2].who.index}), SizeIs(3));
  EXPECT_THAT((std::vector{lines[0].tick, lines[1].tick, lines[2].tick}), ElementsAre(1, 10, 19));
}

TEST(Choosing, TheFirstSealIsChantedAndWhatFollowsHardOnItIsSaidByOne) {
  Machines machines(6, kRing);
  EXPECT_THAT(machines.play({{.kind = containment_confirmed, .who = kRing}}, 5 * kSecond), SizeIs(3));
  EXPECT_THAT(machines.play({{.kind = staging_ready, .who = kRing}}), SizeIs(1));
  EXPECT_THAT(machines.play({{.kind = gate_opened, .who = kRing}}), SizeIs(3));
}

TEST(Choosing, AChantBreaksOffWhenItStopsBeingTrue) {
  Machines machines(5, kRing, test_catalogue());
  EXPECT_THAT(machines.step({{.kind = containment_confirmed, .who = kRing}}), SizeIs(1));
  EXPECT_THAT(machines.play({{.kind = containment_open, .who = kRing}}), IsEmpty());
}

TEST(Choosing, ALineIsSaidOnlyWhenItsConditionsMatch) {
  Machines machines(2, kRing, test_catalogue());
  EXPECT_THAT(machines.play({{.kind = formation_established, .who = kRing, .pattern = Pattern::wall}}),
              IsEmpty());
  EXPECT_THAT(machines.play({{.kind = formation_established, .who = kRing, .pattern = Pattern::ring}}),
              ElementsAre(says("Round.")));
  EXPECT_THAT(
      machines.play({{.kind = formation_accepted, .who = kRing}, {.kind = formation_failed, .who = kRing}}),
      ElementsAre(says("Failed.")));
}

TEST(Choosing, ALineWaitsBrieflyForItsTurnUnlessItIsSuperseded) {
  for (const bool is_overtaken : {false, true}) {
    Machines machines(1, kRing, test_catalogue());
    const Utterance first = machines.step(machines.from_all(target_seen)).at(0);
    EXPECT_THAT(machines.step({{.kind = formation_accepted, .who = kRing}}), IsEmpty());
    const std::vector<Utterance> later =
        machines.play({{.kind = formation_halted, .who = is_overtaken ? kRing : kHero}});
    ASSERT_EQ(later.size(), is_overtaken ? 0U : 1U);
    for (const Utterance& line : later)
      EXPECT_GE(static_cast<float>(line.tick - first.tick), first.seconds * kSecond);
  }
}

TEST(Choosing, AnUrgentLineInterruptsSmallTalkAndNeverTheReverse) {
  Machines machines(2, kRing, test_catalogue());
  EXPECT_THAT(machines.step({{.kind = docked, .who = {0, 1}}}), SizeIs(1));
  EXPECT_EQ(machines.step({{.kind = target_seen, .who = {1, 1}}}).at(0).interrupts, (Id{0, 1}));
  Machines other(2, {}, test_catalogue());
  other.step({{.kind = target_seen, .who = {1, 1}}});
  EXPECT_THAT(other.play({{.kind = docked, .who = {0, 1}}}), IsEmpty());
}

TEST(Choosing, AGateSpeaksForItselfAndAGeneralForTheRest) {
  Machines machines(9, kRing, test_catalogue());
  machines.speakers[4].role = Role::general;
  EXPECT_THAT(machines.play({{.kind = formation_accepted, .who = kRing}}), ElementsAre(is_by(4)));
  EXPECT_THAT(machines.play({{.kind = gate_opened, .who = kRing, .blocker = {7, 1}}}), ElementsAre(is_by(7)));
}

TEST(Choosing, AFormationThatHasNoUnitsIsSpokenForByAFormerOneOrAWitness) {
  Machines machines(4, {}, test_catalogue());
  EXPECT_THAT(machines.play({{.kind = unit_released, .who = {3, 1}, .owner = kRing},
                             {.kind = formation_released, .who = kRing}}),
              ElementsAre(is_by(3)));
  EXPECT_THAT(machines.play({{.kind = formation_failed, .who = kRing, .destination = {500, 0, 0}}}),
              IsEmpty());
  EXPECT_THAT(machines.play({{.kind = formation_failed, .who = kRing, .destination = {19, 0, 0}}}),
              ElementsAre(is_by(2)));
}

TEST(Choosing, OneThatOptsOutTheCustodianAndThoseOutOfEarshotAreSilent) {
  Machines machines(4);
  machines.speakers[0].speaks = false;
  machines.speakers[1].role = Role::custodian;
  machines.listeners = {{-15, 0, 0}};
  EXPECT_THAT(machines.play(machines.from_all(target_seen)), ElementsAre(is_by(2)));
}

TEST(Choosing, NoLineComesBackWithinAMinuteAndAHalfOrBeforeTheOthers) {
  Machines machines(1);
  std::vector<Utterance> lines;
  for (int sighting = 0; sighting < 40; ++sighting)
    std::ranges::move(machines.play(machines.from_all(target_seen), 7 * kSecond), std::back_inserter(lines));
  const auto pool =
      static_cast<std::size_t>(std::ranges::count(built_in_catalogue(), target_seen, &SpeechLine::event));
  ASSERT_GT(lines.size(), 2 * pool);
  for (std::size_t i = pool; i < lines.size(); ++i) {
    EXPECT_EQ(lines[i].text, lines[i - pool].text);
    EXPECT_NE(lines[i].text, lines[i - 1].text);
    EXPECT_GE(lines[i].tick - lines[i - pool].tick, 90 * kSecond);
  }
}

TEST(Choosing, ARecalledMemoryGivesTheSameLinesInWhateverOrderTheSpeakersCome) {
  Machines machines(9, kRing);
  machines.step({{.kind = formation_established, .who = kRing}});
  const ChorusMemory memory = machines.chorus.memory();
  const auto story = [&] {
    std::vector<std::tuple<std::uint64_t, std::uint32_t, std::string>> told;
    for (const EventKind kind : {docked, gate_opened, gate_crossed, formation_released}) {
      for (const Utterance& line : machines.play({{.kind = kind, .who = kRing}}))
        told.emplace_back(line.tick, line.who.index, line.text);
    }
    return told;
  };
  const auto first = story();
  machines.chorus.recall(memory);
  machines.tick = memory.tick;
  std::ranges::reverse(machines.speakers);
  EXPECT_GE(first.size(), 3U);
  EXPECT_EQ(story(), first);
}

TEST(Choosing, ARollbackWithoutAMemoryForgetsWhatWasNeverSaid) {
  Machines machines(1, {}, test_catalogue());
  machines.play(machines.from_all(target_seen), 5);
  machines.tick = 0;
  EXPECT_THAT(machines.step(machines.from_all(target_seen)), ElementsAre(says("Seen.")));
}

TEST(Choosing, FiftyMachinesThatAllWantToSpeakGiveThreeVoicesAndBoundedMemory) {
  Machines machines(50);
  for (Speaker& speaker : machines.speakers) speaker.band = {900 + speaker.id.index % 10, 1};
  const auto lengthy = [](const std::string&, const Voice&, const std::atomic<bool>&) {
    return Result<Samples>(Samples(std::size_t{5} * kSpeechRate));
  };
  Voices voices = *Voices::open({.synthesiser = lengthy});
  constexpr std::array kKinds = {target_seen, stunned, containment_confirmed, sight_lost,
                                 gate_opened, docked,  support_called};
  std::map<std::uint32_t, double> ends;  // Ticks, by speaker.
  std::size_t most_voices = 0;
  while (machines.tick < 300 * kSecond) {
    const EventKind kind = kKinds.at(machines.tick / 20 % kKinds.size());
    std::vector<Event> events = machines.from_all(kind);
    for (std::uint32_t band = 0; band < 10 && machines.tick % 20 == 0; ++band)
      events.push_back({.kind = kind, .who = {900 + band, 1}});
    if (kind == containment_confirmed || kind == gate_opened)
      events.erase(events.begin(), events.begin() + 50);
    const std::vector<Utterance> lines = machines.step(events);
    std::erase_if(ends,
                  [&](const auto& entry) { return entry.second <= static_cast<double>(machines.tick); });
    for (const Utterance& line : lines) {
      if (line.interrupts) ends.erase(line.interrupts.index);
      ASSERT_TRUE(
          ends.emplace(line.who.index, static_cast<double>(line.tick) + line.seconds * kSecond).second);
      voices.request(line);
      voices.wait();
    }
    most_voices = std::max(most_voices, ends.size());
    ASSERT_LE(machines.chorus.memory().turns.size(), 3 * kMostVoices);
    ASSERT_LE(voices.report().held, VoicesDef{}.most_lines);
    ASSERT_LE(voices.report().cache_bytes, VoicesDef{}.cache_bytes);
  }
  EXPECT_EQ(most_voices, 3U);
  EXPECT_GT(voices.report().cache_bytes, VoicesDef{}.cache_bytes * 9 / 10);
  EXPECT_LE(machines.chorus.memory().said.size(), built_in_catalogue().size());
}

}  // namespace
}  // namespace maniple
