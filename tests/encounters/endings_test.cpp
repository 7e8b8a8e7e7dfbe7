// In each state of a mission, a gate, a hold and a conversation, each actor is removed, loses its floor, or
// gets a stale answer. There must be one clean ending, with no lease left.
#include <functional>
#include <map>

#include "encounters/encounter_world.hpp"

namespace maniple::test {
namespace {

enum class Disruption : std::uint8_t { removal, unloading, stale_answer };
enum class Actor : std::uint8_t { custodian, subject, unit, formation, marker };

/// How to get into a state, and how to tell that it has been reached.
struct Situation {
  std::string name;
  std::function<bool(const State&)> is_reached;
  SupportAt moment = SupportAt::contained;
  Reply reply = Reply::accepted;
  bool has_marker = true;
  bool waits_to_reply = false;
};

Situation at(std::string name, MissionStage stage) {
  return {std::move(name), [stage](const State& state) {
            return !state.encounters.missions.empty() && state.encounters.missions[0].stage == stage;
          }};
}

Situation gate_at(std::string name, GatePhase part) {
  return {std::move(name), [part](const State& state) {
            return std::ranges::count(state.formations.at(0).slots, part, &FormationSlot::gate) > 0;
          }};
}

std::vector<Situation> situations() {
  using enum MissionStage;
  std::vector<Situation> all = {at("requested", requested),
                                at("accepted", accepted),
                                at("declined", declined),
                                at("adopted", adopted),
                                at("approach", approach),
                                at("awaiting", awaiting),
                                at("at_gate", at_gate),
                                at("staging", staging),
                                at("held_at_staging", ready),
                                at("ingress", ingress),
                                at("to_gate", to_gate),
                                at("opening", opening),
                                at("crossing", crossing),
                                gate_at("returning", GatePhase::returning),
                                gate_at("shutting", GatePhase::shutting)};
  all[0].waits_to_reply = true;
  all[2].reply = Reply::declined;
  all[3].reply = Reply::adopted;
  all[4].moment = all[5].moment = SupportAt::accepted;
  all[4].has_marker = all[5].has_marker = all[6].has_marker = false;
  all.push_back({"held_at_establishment",
                 [](const State& state) { return !state.encounters.presentation.actions.empty(); }});
  return all;
}

void unload_under(EncounterWorld& sim, Id body) {
  const Vec3 at = sim.at(body);
  ASSERT_TRUE(sim->unload({{at.x - 0.3F, -5, at.z - 0.3F}, {at.x + 0.3F, 5, at.z + 0.3F}}));
}

void expect_one_end_each(EncounterWorld& sim) {
  using enum EventKind;
  std::map<Serial, int> open;
  for (const Event& event : sim.history()) {
    if (event.kind == support_requested || event.kind == action_requested ||
        event.kind == conversation_started)
      open.emplace(event.serial, 0);
    if (event.kind == support_ended || event.kind == action_ended || event.kind == conversation_ended)
      ++open.at(event.serial);
  }
  for (const auto& [serial, ends] : open)
    EXPECT_EQ(ends, 1) << "serial " << serial << ": " << sim.event_names();
  EXPECT_FALSE(open.empty());
  EXPECT_EQ(sim.count(gate_opened), sim.count(gate_sealed) + sim.count(gate_abandoned));
  const Encounters left = sim.state().encounters;
  EXPECT_EQ(
      left.missions.size() + left.gates.size() + left.conversations.size() + left.presentation.actions.size(),
      0);
  EXPECT_EQ(sim.encounter_leases(), 0);
}

/// Answers each request that has ended, and each open one under a wrong epoch. Nothing may change.
void deliver_stale_answers(EncounterWorld& sim) {
  const std::uint64_t before = sim->hash();
  const State state = sim.state();
  for (const Event& event : sim.history()) {
    Request request = event.request();
    bool is_open = false;
    state.ledger.leases.for_each([&](Id id) { is_open |= state.ledger.leases[id].open == request.serial; });
    request.epoch += is_open ? 1 : 0;
    EXPECT_FALSE(sim->answer(request, Reply::declined) || sim->acknowledge(request) ||
                 sim->answer(request, PathResult::reached));
  }
  EXPECT_EQ(sim->hash(), before);
}

class EachState : public testing::TestWithParam<Situation> {
 protected:
  static void play(Disruption disruption, Actor actor) {
    SCOPED_TRACE(testing::Message() << "disruption " << static_cast<int>(disruption) << ", actor "
                                    << static_cast<int>(actor));
    const Situation& situation = GetParam();
    EncounterWorld sim(field(16));
    sim.add_custodian(kGameCustodian, {8, 0, 3});
    const Id marker = *sim->add_marker({.at = {9, 0, -2}, .facing = kWest, .staging = situation.has_marker});
    for (const EventKind cue : {EventKind::formation_established, EventKind::staging_ready})
      ASSERT_TRUE(sim->set_cue(cue, {.timeout = 0.5F, .holds = true, .locks = {true, true}}));
    sim.add_units(6, {.speed = 3, .shield = 2.2F}, {-8, 0, 0});
    sim.form({.count = 6, .support = {.at = situation.moment, .gate = true, .timeout = 25}});
    const auto reply = [&] {
      for (const Event& event : sim->events()) {
        if (event.kind == EventKind::support_requested) sim->answer(event.request(), situation.reply);
      }
    };
    while (!situation.is_reached(sim.state())) {
      ASSERT_LT(sim.seconds(), 25) << sim.event_names();
      sim.step();
      if (!situation.waits_to_reply) reply();
    }

    const std::vector<Gate> gates = sim.state().encounters.gates;
    const Id unit = gates.empty() ? sim.members()[0] : gates[0].unit;
    const Id whom = std::array{sim.custodian, sim.subject, unit, sim.formation, marker}.at(
        static_cast<std::size_t>(actor));
    if (disruption == Disruption::removal) {
      ASSERT_TRUE(sim->remove(whom));
    }
    if (disruption == Disruption::unloading) unload_under(sim, whom);
    if (disruption == Disruption::stale_answer) deliver_stale_answers(sim);
    for (int tick = 0; tick < 26 * 30; ++tick) {
      if (disruption == Disruption::stale_answer) reply();
      sim.step();
    }
    expect_one_end_each(sim);
    if (disruption == Disruption::stale_answer && situation.reply == Reply::accepted) {
      EXPECT_EQ(sim.conclusion(0), "completed");
    }
    if (sim->exists(sim.formation)) {
      ASSERT_TRUE(sim->release(sim.formation));
    }
    sim.step();
    EXPECT_EQ(sim.reserved(), 0);
    EXPECT_EQ(sim.open_moves(), 0);
    EXPECT_EQ(sim.count(EventKind::formation_failed) + sim.count(EventKind::formation_released), 1);
  }
};

TEST_P(EachState, EndsCleanlyWhenAnActorIsRemoved) {
  for (const Actor actor : {Actor::custodian, Actor::subject, Actor::unit, Actor::formation, Actor::marker})
    play(Disruption::removal, actor);
}

TEST_P(EachState, EndsCleanlyWhenAFloorIsUnloaded) {
  for (const Actor actor : {Actor::custodian, Actor::subject, Actor::unit})
    play(Disruption::unloading, actor);
}

TEST_P(EachState, IgnoresAStaleAnswer) { play(Disruption::stale_answer, {}); }

INSTANTIATE_TEST_SUITE_P(Missions, EachState, testing::ValuesIn(situations()),
                         [](const auto& each) { return each.param.name; });

class EachBeat : public testing::TestWithParam<std::tuple<int, Disruption, bool>> {};

TEST_P(EachBeat, EndsCleanly) {
  const auto [beats, disruption, is_custodian] = GetParam();
  EncounterWorld sim(field(16), {.at = {0, 0, -14}});
  sim.add_custodian(kCustodian, {8, 0, 9});
  const Id unit = sim.unit({4, 0, 9}, {.operation = Operation::friendly_roaming});
  ASSERT_TRUE(sim->set_cue(EventKind::conversation_beat, {.timeout = 1}));
  ASSERT_TRUE(sim->converse(unit, sim.custodian));
  sim.step();
  while (std::cmp_less(sim.count(EventKind::conversation_beat), beats) && sim.seconds() < 9) sim.step();
  if (disruption == Disruption::removal) {
    ASSERT_TRUE(sim->remove(is_custodian ? sim.custodian : unit));
  }
  if (disruption == Disruption::unloading) unload_under(sim, is_custodian ? sim.custodian : unit);
  if (disruption == Disruption::stale_answer) deliver_stale_answers(sim);
  sim.run(8);
  expect_one_end_each(sim);
  const std::array expected = {Conclusion::removed, Conclusion::not_loaded, Conclusion::completed};
  EXPECT_EQ(sim.last(EventKind::conversation_ended).conclusion,
            expected.at(static_cast<std::size_t>(disruption)));
}

INSTANTIATE_TEST_SUITE_P(Conversations, EachBeat,
                         testing::Combine(testing::Range(0, 5),
                                          testing::Values(Disruption::removal, Disruption::unloading,
                                                          Disruption::stale_answer),
                                          testing::Bool()));

}  // namespace
}  // namespace maniple::test
