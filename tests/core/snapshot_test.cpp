#include "maniple/snapshot.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "base/archive/seal.hpp"
#include "core/rollback_check.hpp"
#include "core/test_level.hpp"
#include "world/persistence/snapshot_parts.hpp"

namespace maniple::test {
namespace {

using testing::HasSubstr;

constexpr archive::FileKind kWorldFile = {"MNPLWRLD", "snapshot"};

/// A level's surfaces under another identity. Bodies wider than `widest` are refused.
struct AliasedTerrain : Terrain {
  AliasedTerrain(Level& source, std::uint64_t number) : level(&source), id(number) {}

  Result<const Surface*> surface(const Build& build) override {
    ++questions;
    if (build.radius > widest) return Error{ErrorCode::bad_level, "too wide"};
    return level->surface(build);
  }
  std::uint64_t identity() const override { return id; }

  Level* level;
  std::uint64_t id;
  float widest = 10;
  int questions = 0;
};

class Snapshots : public testing::Test {
 protected:
  Snapshots() {
    squad = *world.add_squad({.count = 6, .at = {-6, 0, 0}, .per_row = 3, .user_data = 11});
    scout = *world.add_unit({.at = {6, 0, 3}, .profile = {.radius = 0.6F}, .user_data = 22});
    EXPECT_TRUE(world.move(squad, {.to = {9, 0, -2}}));
    EXPECT_TRUE(world.move(scout, {.to = {-8, 0, 4}}));
  }

  Snapshot taken() const {
    Snapshot snapshot;
    world.snapshot(snapshot);
    return snapshot;
  }

  /// Tries a restore, checks that the world has not changed, and returns the error's message.
  static std::string refusal(World& target, const Snapshot& snapshot) {
    Snapshot before;
    Snapshot after;
    target.snapshot(before);
    const Status restored = target.restore(snapshot);
    target.snapshot(after);
    EXPECT_EQ(after.encode(), before.encode());
    return restored ? "none" : restored.error().message;
  }

  /// The error from decoding a snapshot whose content was changed and then given a valid checksum.
  std::string error_after(void (*change)(SnapshotData&)) const {
    const std::string bytes = taken().encode();
    SnapshotData saved = *read_saved_world(archive::unseal(kWorldFile, ~0U, bytes)->content);
    change(saved);
    const Result<Snapshot> decoded =
        Snapshot::decode(archive::seal(kWorldFile, {1, write_saved_world(saved)}));
    return decoded ? "none" : decoded.error().message;
  }

  Level level = two_rooms(2).level();
  WorldDef def = {.terrain = &level, .seed = 5, .path_budget = 3};
  World world{def};
  Id squad;
  Id scout;
};

TEST_F(Snapshots, RewindingRepeatsCreationRemovalAndAStarvedBudget) {
  int waiting = 0;
  const Script churn = [&](World& played) {
    const std::uint64_t tick = played.tick();
    if (tick % 20 == 3) {
      const Result<Id> unit = played.add_unit({.at = {-9, 0, static_cast<float>(tick % 7) - 3}});
      EXPECT_TRUE(unit && played.move(*unit, {.to = {8, 0, 5}}));
    }
    if (tick % 50 == 40) {
      EXPECT_TRUE(played.remove(played.ids().back()));
    }
    if (tick == 70) {
      EXPECT_TRUE(played.remove(played.squad(squad)->soldiers[1]));
    }
    const auto waits = [&](Id id) { return played.explain(id)->activity == Activity::planning; };
    if (tick % 13 == 0 && std::ranges::any_of(played.ids(), waits)) ++waiting;
  };
  expect_exact_rollbacks(world, def, churn, 13, 160);
  EXPECT_GT(waiting, 3) << "no snapshot had a path request waiting";
}

TEST_F(Snapshots, WhatWasRemovedComesBackAndWhatWasAddedGoes) {
  world.step();
  const Snapshot snapshot = taken();
  ASSERT_TRUE(world.remove(scout));
  const Id newcomer = *world.add_unit({.at = {4, 0, 4}, .user_data = 33});
  ASSERT_TRUE(world.set_user_data(squad, 44));
  world.step();
  world.step();

  ASSERT_TRUE(world.restore(snapshot));
  EXPECT_EQ(world.tick(), 1U);
  EXPECT_FALSE(world.exists(newcomer));
  EXPECT_EQ(*world.user_data(scout), 22U);
  EXPECT_EQ(*world.user_data(squad), 11U);
  ASSERT_EQ(world.events().size(), 2U);
  EXPECT_EQ(world.events()[1].who, scout);
}

TEST_F(Snapshots, ASnapshotOutlivesItsWorldAndItsLevel) {
  Snapshot snapshot;
  std::vector<std::uint64_t> hashes;
  {
    Level first = two_rooms(2).level();
    World gone({.terrain = &first, .seed = 9});
    ASSERT_TRUE(gone.move(*gone.add_unit({.at = {-5, 0, 4}}), {.to = {5, 0, 4}}));
    gone.snapshot(snapshot);
    hashes = play(gone, [](World&) {}, 60);
  }
  ASSERT_TRUE(world.restore(snapshot));
  EXPECT_EQ(play(world, [](World&) {}, 60), hashes);
}

TEST_F(Snapshots, CopiesAreIndependent) {
  world.step();
  Snapshot first = taken();
  const Snapshot copy = first;
  world.step();
  world.snapshot(first);
  EXPECT_EQ(copy.tick(), 1U);
  EXPECT_EQ(first.tick(), 2U);
  first = copy;
  EXPECT_EQ(first.encode(), copy.encode());
  first = Snapshot();
  EXPECT_TRUE(first.empty());
  EXPECT_EQ(first.encode(), "");
}

TEST_F(Snapshots, TheSameStateGivesTheSameBytesWhateverCameBefore) {
  const Snapshot start = taken();
  play(world, [](World&) {}, 20);
  const std::string bytes = taken().encode();
  ASSERT_TRUE(world.restore(start));
  play(world, [](World&) {}, 20);
  EXPECT_EQ(taken().encode(), bytes);
  EXPECT_EQ(Snapshot::decode(bytes)->encode(), bytes);
}

TEST_F(Snapshots, ASnapshotThatDoesNotFitIsRefusedAndChangesNothing) {
  EXPECT_THAT(refusal(world, Snapshot()), HasSubstr("empty"));
  World faster({.terrain = &level, .tick_rate = 60});
  EXPECT_THAT(refusal(faster, taken()), HasSubstr("tick_rate of 30 and the world one of 60"));
  World turned({.terrain = &level, .space = {.up = Up::z}});
  EXPECT_THAT(refusal(turned, taken()), HasSubstr("another space"));
  World unfit({});
  EXPECT_THAT(refusal(unfit, taken()), HasSubstr("terrain"));

  AliasedTerrain other(level, level.identity() + 1);
  World elsewhere({.terrain = &other});
  ASSERT_TRUE(elsewhere.add_unit({.at = {3, 0, 3}}));
  EXPECT_THAT(refusal(elsewhere, taken()), HasSubstr("another level"));
  other.id = level.identity();
  other.widest = 0.5F;
  EXPECT_EQ(refusal(elsewhere, taken()), "too wide");
}

TEST_F(Snapshots, TheTerrainIsAskedOnceForEachProfile) {
  ASSERT_TRUE(world.add_unit({.at = {3, 0, -3}}));
  AliasedTerrain terrain(level, level.identity());
  World other({.terrain = &terrain});
  ASSERT_TRUE(other.restore(taken()));
  EXPECT_EQ(terrain.questions, 2);
}

TEST_F(Snapshots, DamageAtAnyByteIsRefused) {
  play(world, [](World&) {}, 40);
  const std::string bytes = taken().encode();
  for (std::size_t place = 0; place < bytes.size(); ++place) {
    std::string changed = bytes;
    changed[place] = static_cast<char>(changed[place] ^ (1 << place % 8));
    for (const std::string& file : {changed, bytes.substr(0, place)}) {
      const Result<Snapshot> decoded = Snapshot::decode(file);
      ASSERT_FALSE(decoded) << place;
      ASSERT_EQ(decoded.error().code, ErrorCode::bad_file);
    }
  }
}

TEST_F(Snapshots, DamageUnderAGoodChecksumIsRefusedOrLeavesAWorldThatCanBeRead) {
  play(world, [](World&) {}, 40);
  const std::string bytes = taken().encode();
  const std::string content(archive::unseal(kWorldFile, ~0U, bytes)->content);
  std::size_t refused = 0;
  for (std::size_t place = 0; place < content.size(); ++place) {
    std::string changed = content;
    changed[place] = static_cast<char>(changed[place] ^ (1 << place % 8));
    const Result<Snapshot> decoded = Snapshot::decode(archive::seal(kWorldFile, {1, changed}));
    if (!decoded) {
      ++refused;
      continue;
    }
    // One surface for all bodies, since each damaged profile would need a bake.
    struct Lenient : AliasedTerrain {
      using AliasedTerrain::AliasedTerrain;
      Result<const Surface*> surface(const Build& /*build*/) override { return level->surface({}); }
    } terrain(level, level.identity());
    World other({.terrain = &terrain});
    if (!other.restore(*decoded)) continue;
    ASSERT_TRUE(
        std::ranges::all_of(other.ids(), [&](Id id) { return other.body(id) && other.user_data(id); }));
  }
  EXPECT_GT(refused, content.size() / 10);
}

TEST_F(Snapshots, StateThatBreaksAnInvariantIsRefused) {
  using Change = void (*)(SnapshotData&);
  const std::vector<std::pair<Change, std::string>> cases = {
      {[](SnapshotData&) {}, "none"},
      {[](SnapshotData& saved) { saved.state.agents.table.record_of.pop_back(); }, "differ in length"},
      {[](SnapshotData& saved) { saved.state.bodies.positions[0].x = 1e9F; }, "outside the world"},
      {[](SnapshotData& saved) { saved.state.bodies.velocities[0].y = HUGE_VALF; }, "no world can have"},
      {[](SnapshotData& saved) { saved.state.bodies.rows[0].params.radius = 0; }, "no world can have"},
      {[](SnapshotData& saved) { saved.state.moves.vacant.push_back(99); }, "no world can have"},
      {[](SnapshotData& saved) { saved.state.moves.values[0].purpose = Purpose{99}; }, "no world can have"},
      {[](SnapshotData& saved) { saved.state.registry.entities.values[1].row = 99; }, "ids do not match"},
      {[](SnapshotData& saved) { saved.state.squads.emplace_back(); }, "ids do not match"},
      {[](SnapshotData& saved) { saved.state.squads[0].soldiers.pop_back(); }, "soldiers disagree"},
      {[](SnapshotData& saved) { saved.state.bodies.rows[0].mover = Mover::host_collides; }, "its records"},
      {[](SnapshotData& saved) { saved.state.squads[0].shared_agent = 9999; }, "its agents"},
      {[](SnapshotData& saved) { saved.state.agents.table.vacant.push_back(0); }, "its agents"},
      {[](SnapshotData& saved) { saved.state.squads[0].assignment.passes = 1; }, "its march"},
      {[](SnapshotData& saved) {
         // The lane count would overflow to 2 in 32 bits.
         saved.state.squads[0].march = {.is_active = true,
                                        .block = {.files = 0x80000001, .ranks_per_group = 2, .spacing = 1},
                                        .points = {{}, {.along = 1}},
                                        .lanes = std::vector<LanePoint>(4)};
       },
       "its march"},
      {[](SnapshotData& saved) { saved.state.agents.off_mesh.add({}); }, "its records"},
      {[](SnapshotData& saved) {
         Agents& agents = saved.state.agents;
         agents.table.edit(0).path = {.local_path = agents.routes.add({}), .local_corner = 5};
       },
       "end of its route"},
      {[](SnapshotData& saved) { saved.state.ledger.leases.values[0].next_holder = {0, 1}; }, "resources"},
      {[](SnapshotData& saved) { saved.state.ledger.leases.values[0].terms.parent = {1, 1}; }, "parents"},
      {[](SnapshotData& saved) { saved.state.moves.values[0].who = {99, 1}; }, "lacks its owner"},
      {[](SnapshotData& saved) { saved.state.ledger.leases.values[0].last_child = {1, 1}; }, "parents"},
      {[](SnapshotData& saved) {
         std::vector<Lease>& leases = saved.state.ledger.leases.values;
         leases[0].last_child = leases[1].previous_sibling = {1, 1};
         leases[1].terms.parent = {0, 1};
       },
       "parents"},
      {[](SnapshotData& saved) { saved.state.moves.values[0].is_partial = true; }, "tracked goals"},
      {[](SnapshotData& saved) { saved.state.moves.values[0].reach = GoalReach::failed; }, "tracked goals"},
      {[](SnapshotData& saved) { saved.state.registry.tracked_goals.add({}); }, "tracked goals"},
      {[](SnapshotData& saved) { saved.user_data.clear(); }, "no user data"},
  };
  for (const auto& [change, message] : cases) EXPECT_THAT(error_after(change), HasSubstr(message));
}

TEST_F(Snapshots, AnEarlierSimulationOpensAndALaterOneDoesNot) {
  const std::string bytes = taken().encode();
  const std::string_view content = archive::unseal(kWorldFile, ~0U, bytes)->content;
  const Result<Snapshot> earlier =
      Snapshot::decode(archive::seal(kWorldFile, {kSimulationVersion - 1, content}));
  ASSERT_TRUE(earlier);
  EXPECT_EQ(earlier->simulation_version(), kSimulationVersion - 1);
  EXPECT_TRUE(world.restore(*earlier));
  EXPECT_THAT(Snapshot::decode(archive::seal(kWorldFile, {kSimulationVersion + 1, content})).error().message,
              HasSubstr("later release"));
}

}  // namespace
}  // namespace maniple::test
