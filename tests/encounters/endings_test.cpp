// In each state of a mission, a gate, a hold and a conversation, each actor is removed, loses its floor, or
// gets a stale answer. There must be one clean ending, with no lease left.
#include <functional>
#include <map>

#include "encounters/arena.hpp"

namespace maniple::test {
namespace {

enum class Upset : std::uint8_t { removal, unloading, stale_answer };
enum class Actor : std::uint8_t { custodian, subject, unit, formation, marker };

/// How to get into a state, and how to tell that it has come.
struct Situation {
  std::string name;
  std::function<bool(const State&)> has_come;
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

void unload_under(Arena& arena, Id body) {
  const Vec3 at = arena.at(body);
  ASSERT_TRUE(arena->unload({{at.x - 0.3F, -5, at.z - 0.3F}, {at.x + 0.3F, 5, at.z + 0.3F}}));
}

void expect_one_end_each(Arena& arena) {
  using enum EventKind;
  std::map<Serial, int> open;
  for (const Event& event : arena.history()) {
    if (event.kind == support_requested || event.kind == action_requested ||
        event.kind == conversation_started)
      open.emplace(event.serial, 0);
    if (event.kind == support_ended || event.kind == action_ended || event.kind == conversation_ended)
      ++open.at(event.serial);
  }
  for (const auto& [serial, ends] : open) EXPECT_EQ(ends, 1) << "serial " << serial << ": " << arena.story();
  EXPECT_FALSE(open.empty());
  EXPECT_EQ(arena.count(gate_opened), arena.count(gate_sealed) + arena.count(gate_abandoned));
  const Encounters left = arena.state().encounters;
  EXPECT_EQ(
      left.missions.size() + left.gates.size() + left.conversations.size() + left.presentation.actions.size(),
      0);
  EXPECT_EQ(arena.encounter_leases(), 0);
}

/// Each request that has been answered or has ended, and forgeries of those that are open.
void deliver_stale_answers(Arena& arena) {
  const std::uint64_t before = arena->hash();
  const State state = arena.state();
  for (const Event& event : arena.history()) {
    Request request = event.request();
    bool is_open = false;
    state.ledger.leases.for_each([&](Id id) { is_open |= state.ledger.leases[id].open == request.serial; });
    request.epoch += is_open ? 1 : 0;
    EXPECT_FALSE(arena->answer(request, Reply::declined) || arena->acknowledge(request) ||
                 arena->answer(request, PathResult::reached));
  }
  EXPECT_EQ(arena->hash(), before);
}

class EachState : public testing::TestWithParam<Situation> {
 protected:
  static void play(Upset upset, Actor actor) {
    SCOPED_TRACE(testing::Message() << "upset " << static_cast<int>(upset) << ", actor "
                                    << static_cast<int>(actor));
    const Situation& situation = GetParam();
    Arena arena(field(16));
    arena.custodian(kPuppet, {8, 0, 3});
    const Id marker =
        *arena->add_marker({.at = {9, 0, -2}, .facing = kWest, .staging = situation.has_marker});
    for (const EventKind cue : {EventKind::formation_established, EventKind::staging_ready})
      ASSERT_TRUE(arena->set_cue(cue, {.timeout = 0.5F, .holds = true, .locks = {true, true}}));
    arena.muster(6, {.speed = 3, .shield = 2.2F}, {-8, 0, 0});
    arena.form({.count = 6, .support = {.at = situation.moment, .gate = true, .timeout = 25}});
    const auto reply = [&] {
      for (const Event& event : arena->events()) {
        if (event.kind == EventKind::support_requested) arena->answer(event.request(), situation.reply);
      }
    };
    while (!situation.has_come(arena.state())) {
      ASSERT_LT(arena.seconds(), 25) << arena.story();
      arena.step();
      if (!situation.waits_to_reply) reply();
    }

    const std::vector<Gate> gateways = arena.state().encounters.gates;
    const Id unit = gateways.empty() ? arena.members()[0] : gateways[0].unit;
    const Id whom = std::array{arena.her, arena.subject, unit, arena.formation, marker}.at(
        static_cast<std::size_t>(actor));
    if (upset == Upset::removal) {
      ASSERT_TRUE(arena->remove(whom));
    }
    if (upset == Upset::unloading) unload_under(arena, whom);
    if (upset == Upset::stale_answer) deliver_stale_answers(arena);
    for (int tick = 0; tick < 26 * 30; ++tick) {
      if (upset == Upset::stale_answer) reply();
      arena.step();
    }
    expect_one_end_each(arena);
    if (upset == Upset::stale_answer && situation.reply == Reply::accepted) {
      EXPECT_EQ(arena.conclusion(0), "completed");
    }
    if (arena->exists(arena.formation)) {
      ASSERT_TRUE(arena->release(arena.formation));
    }
    arena.step();
    EXPECT_EQ(arena.reserved(), 0);
    EXPECT_EQ(arena.open_moves(), 0);
    EXPECT_EQ(arena.count(EventKind::formation_failed) + arena.count(EventKind::formation_released), 1);
  }
};

TEST_P(EachState, EndsCleanlyWhenAnActorIsRemoved) {
  for (const Actor actor : {Actor::custodian, Actor::subject, Actor::unit, Actor::formation, Actor::marker})
    play(Upset::removal, actor);
}

TEST_P(EachState, EndsCleanlyWhenAFloorIsUnloaded) {
  for (const Actor actor : {Actor::custodian, Actor::subject, Actor::unit}) play(Upset::unloading, actor);
}

TEST_P(EachState, IsNotMovedByAStaleAnswer) { play(Upset::stale_answer, {}); }

INSTANTIATE_TEST_SUITE_P(Missions, EachState, testing::ValuesIn(situations()),
                         [](const auto& each) { return each.param.name; });

class EachBeat : public testing::TestWithParam<std::tuple<int, Upset, bool>> {};

TEST_P(EachBeat, EndsCleanly) {
  const auto [beats, upset, is_her] = GetParam();
  Arena arena(field(16), {.at = {0, 0, -14}});
  arena.custodian(kCustodian, {8, 0, 9});
  const Id unit = arena.unit({4, 0, 9}, {.operation = Operation::friendly_roaming});
  ASSERT_TRUE(arena->set_cue(EventKind::conversation_beat, {.timeout = 1}));
  ASSERT_TRUE(arena->converse(unit, arena.her));
  arena.step();
  while (std::cmp_less(arena.count(EventKind::conversation_beat), beats) && arena.seconds() < 9) arena.step();
  if (upset == Upset::removal) {
    ASSERT_TRUE(arena->remove(is_her ? arena.her : unit));
  }
  if (upset == Upset::unloading) unload_under(arena, is_her ? arena.her : unit);
  if (upset == Upset::stale_answer) deliver_stale_answers(arena);
  arena.run(8);
  expect_one_end_each(arena);
  const std::array expected = {Conclusion::removed, Conclusion::not_loaded, Conclusion::completed};
  EXPECT_EQ(arena.last(EventKind::conversation_ended).conclusion,
            expected.at(static_cast<std::size_t>(upset)));
}

INSTANTIATE_TEST_SUITE_P(Conversations, EachBeat,
                         testing::Combine(testing::Range(0, 5),
                                          testing::Values(Upset::removal, Upset::unloading,
                                                          Upset::stale_answer),
                                          testing::Bool()));

}  // namespace
}  // namespace maniple::test
