// Records the hashes of a run, and checks that a rollback repeats them.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/archive/write.hpp"
#include "maniple/snapshot.hpp"
#include "maniple/world.hpp"
#include "registry/registry.hpp"

namespace maniple::test {

/// What a host does before each step. A script must keep no state, as a rollback would not restore it.
using Script = std::function<void(World&)>;

/// Steps until `end`. Returns two hashes for each tick: of the state, and of the events without epochs.
/// Those of the kind `repeated` are left out.
inline std::vector<std::uint64_t> play(World& world, const Script& script, std::uint64_t end,
                                       std::optional<EventKind> repeated = {}) {
  std::vector<std::uint64_t> hashes;
  while (world.tick() < end) {
    script(world);
    world.step();
    std::vector<Event> events(world.events().begin(), world.events().end());
    std::erase_if(events, [&](const Event& event) { return event.kind == repeated; });
    for (Event& event : events) event.epoch = 0;
    hashes.push_back(world.hash());
    hashes.push_back(std::hash<std::string>()(archive::write(events)));
  }
  return hashes;
}

/// Plays to `end` with a snapshot every `every` ticks. Then replays from each snapshot twice: in the same
/// world, and from the encoded bytes in a new world made from `def`.
inline void expect_exact_rollbacks(World& world, const WorldDef& def, const Script& script,
                                   std::uint64_t every, std::uint64_t end,
                                   std::optional<EventKind> repeated = {}) {
  std::vector<Snapshot> snapshots;
  std::vector<std::uint64_t> hashes;
  while (world.tick() < end) {
    world.snapshot(snapshots.emplace_back());
    for (const std::uint64_t hash : play(world, script, std::min(end, world.tick() + every), repeated))
      hashes.push_back(hash);
  }
  for (const Snapshot& snapshot : snapshots) {
    SCOPED_TRACE(testing::Message() << "from tick " << snapshot.tick());
    const auto left = static_cast<std::ptrdiff_t>(2 * (end - snapshot.tick()));
    const std::vector rest(hashes.end() - left, hashes.end());
    ASSERT_TRUE(world.restore(snapshot));
    ASSERT_EQ(play(world, script, end, repeated), rest);

    const Result<Snapshot> decoded = Snapshot::decode(snapshot.encode());
    ASSERT_TRUE(decoded) << decoded.error().message;
    World fresh(def);
    ASSERT_TRUE(fresh.restore(*decoded));
    ASSERT_EQ(play(fresh, script, end, repeated), rest);
  }
}

}  // namespace maniple::test
