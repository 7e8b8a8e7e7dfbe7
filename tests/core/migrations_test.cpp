// The migrations that the frozen files of release 1.0 reach only in part.
#include "world/persistence/migrations.hpp"

#include <gmock/gmock.h>

#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include "base/archive/seal.hpp"
#include "base/archive/write.hpp"
#include "world/persistence/snapshot_parts.hpp"

namespace maniple::test {
namespace {

/// Gives every list one element and every number its own value, so that a part that is lost or misplaced
/// shows.
struct FieldNumberer {
  std::uint8_t last = 0;

  template <class T>
  void number(T& value) {
    if constexpr (!std::is_enum_v<T>) value = static_cast<T>(++last);
  }
  template <class List>
  void length(List& list) {
    if constexpr (requires { list.resize(1); }) list.resize(1);
  }
  void record(std::string_view /*names*/) {}
};

TEST(Migrations, EveryPartOfTheUnitsOfRelease1FindsItsPlace) {
  version_1::State former;
  FieldNumberer numberer;
  visit(numberer, former);
  former.units.registry.tracked_goals = {};
  former.units.moves.values.front().is_partial = false;
  State state;
  version_1::migrate_state(former, state);
  const auto& [table, slots, combat, routes, path_queue, off_mesh, hosted, players, casualties,
               door_openings] = state.agents;
  const Ai& ai = state.ai;
  const version_1::Units again = {
      ai.seed, state.clock, state.registry, state.ledger,  state.bodies,     table,
      slots,   combat,      routes,         state.moves,   path_queue,       off_mesh,
      hosted,  ai.units,    players,        ai.grace_ends, ai.support_calls, casualties};
  EXPECT_EQ(archive::write(again), archive::write(former.units));
  EXPECT_TRUE(door_openings.empty());
}

TEST(Migrations, AFollowOfRelease1GetsATrackedGoal) {
  version_1::State former;
  const Id order = former.units.moves.add({});
  const Id follow = former.units.moves.add({.purpose = Purpose::follow});
  State state;
  version_1::migrate_state(former, state);
  EXPECT_FALSE(state.moves[order].tracked_goal);
  EXPECT_TRUE(state.registry.tracked_goals.contains(state.moves[follow].tracked_goal));
}

TEST(Migrations, APursuitOfRelease1BecomesPartialAndItsUnitGetsACalmTime) {
  version_1::State former;
  const Id pursuit = former.units.moves.add({.purpose = Purpose::pursue});
  const Id mind = former.units.minds.add({});
  State state;
  version_1::migrate_state(former, state);
  EXPECT_TRUE(state.moves[pursuit].is_partial);
  EXPECT_TRUE(state.registry.tracked_goals.contains(state.moves[pursuit].tracked_goal));
  EXPECT_EQ(state.ai.units[mind].conduct.calm_time, Profile{}.calm_time);
}

TEST(Migrations, LeasesOfRelease1KeepTheirResourcesAndEndFromTheNewestChild) {
  Ledger ledger;
  version_1::Ledger former = {.runs = {0, 2, 0, 0, 0, 0, 0, 0, 0, 1}, .first_holders = std::vector<Id>(16)};
  const auto add = [&](std::uint32_t resource, Id parent) {
    const Id lease = ledger.leases.add({.terms = {.resource = resource, .parent = parent}, .open = resource});
    former.leases.add({});
    former.first_holders[(former.runs[resource / 8] - 1) * 8 + resource % 8] = lease;
    if (parent) former.leases[parent].children.push_back(lease);
    return lease;
  };
  const Id parent = add(10, {});
  for (const std::uint32_t resource : {79U, 8U, 72U}) add(resource, parent);

  version_1::migrate_ledger(former, ledger);
  for (std::uint32_t resource = 0; resource < 200; ++resource) {
    const Lease* lease = ledger.leases.find(ledger.holder(resource));
    ASSERT_EQ(lease != nullptr, resource == 8 || resource == 10 || resource == 72 || resource == 79);
    EXPECT_TRUE(lease == nullptr || lease->terms.resource == resource);
  }
  ledger.release(parent, Outcome::cancelled);
  std::vector<Serial> ended;
  ended.reserve(ledger.ended_tickets.size());
  for (const EndedTicket& ticket : ledger.ended_tickets) ended.push_back(ticket.serial);
  EXPECT_THAT(ended, testing::ElementsAre(72, 8, 79, 10));
}

TEST(Migrations, ADamagedSnapshotOfRelease1IsRefusedOrStaysValid) {
  constexpr archive::FileKind kKind = {"MNPLWRLD", "world"};
  std::ifstream file(MANIPLE_SOURCE_DIR "/tests/released/1.0/world.snapshot", std::ios::binary);
  const std::string bytes(std::istreambuf_iterator<char>(file), {});
  const std::string content(archive::unseal(kKind, 1, bytes)->content);
  int refused_for_leases = 0;
  for (std::size_t place = 0; place < content.size(); place += 11) {
    std::string changed = content;
    changed[place] = static_cast<char>(changed[place] ^ (1 << place % 7));
    if (const Result<Snapshot> decoded = Snapshot::decode(archive::seal(kKind, {1, changed}))) {
      ASSERT_TRUE(Snapshot::decode(decoded->encode())) << place;
    } else if (decoded.error().message.find("its leases") != std::string::npos) {
      ++refused_for_leases;
    }
  }
  EXPECT_GT(refused_for_leases, 0);
}

}  // namespace
}  // namespace maniple::test
