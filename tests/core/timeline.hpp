// Stretches of a world's life, recorded so that two can be compared.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "base/archive/write.hpp"
#include "maniple/snapshot.hpp"
#include "maniple/world.hpp"
#include "registry/registry.hpp"

namespace maniple::test {

/// What a host does before a step. It keeps nothing of its own, so that it can be rolled back with the world.
using Script = std::function<void(World&)>;

/// For each tick until `end`: the hash of the state, and that of the events without their epochs.
inline std::vector<std::uint64_t> play(World& world, const Script& script, std::uint64_t end) {
  std::vector<std::uint64_t> story;
  while (world.tick() < end) {
    script(world);
    world.step();
    std::vector<Event> events(world.events().begin(), world.events().end());
    for (Event& event : events) event.epoch = 0;
    story.push_back(world.hash());
    story.push_back(std::hash<std::string>()(archive::write(events)));
  }
  return story;
}

/// Plays to `end` with a snapshot every `every` ticks. Then it plays on from each: in the same world, and
/// through bytes in a new one that `def` defines.
inline void expect_exact_rollbacks(World& world, const WorldDef& def, const Script& script,
                                   std::uint64_t every, std::uint64_t end) {
  std::vector<Snapshot> snapshots;
  std::vector<std::uint64_t> story;
  while (world.tick() < end) {
    world.snapshot(snapshots.emplace_back());
    for (const std::uint64_t hash : play(world, script, std::min(end, world.tick() + every)))
      story.push_back(hash);
  }
  for (const Snapshot& snapshot : snapshots) {
    SCOPED_TRACE(testing::Message() << "from tick " << snapshot.tick());
    const auto left = static_cast<std::ptrdiff_t>(2 * (end - snapshot.tick()));
    const std::vector rest(story.end() - left, story.end());
    ASSERT_TRUE(world.restore(snapshot));
    ASSERT_EQ(play(world, script, end), rest);

    const Result<Snapshot> decoded = Snapshot::decode(snapshot.encode());
    ASSERT_TRUE(decoded) << decoded.error().message;
    World fresh(def);
    ASSERT_TRUE(fresh.restore(*decoded));
    ASSERT_EQ(play(fresh, script, end), rest);
  }
}

}  // namespace maniple::test
