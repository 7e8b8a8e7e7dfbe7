// The traffic checks that run in parallel, against those that run one at a time.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <random>
#include <tuple>

#include "maniple/level.hpp"
#include "maniple/snapshot.hpp"
#include "maniple/world.hpp"
#include "units/traffic/waiting_area.hpp"

namespace maniple {
namespace {

auto claimed_parts_of(const Flow& flow) {
  return std::tuple(flow.radius, flow.load.current, flow.demand.current, flow.held_until, flow.turn_started,
                    flow.holder.who.index, flow.priority_number, flow.waiter.who.index, flow.waiter.until,
                    flow.waits_since, flow.waiter_is_next);
}

TEST(ClaimBuffer, WritesWhatTheClaimsWouldOneByOne) {
  const Clock clock = {.tick = 100};
  // More flows than the buffer's cache has places.
  std::vector<CrossSection> sections;
  FlowTable direct;
  for (int x = 0; x < 3000; ++x) {
    sections.push_back({.middle = {static_cast<float>(x), 0, 0}, .heading = {1, 0}, .width = 2});
    direct.find_or_add(sections.back(), 0);
  }
  FlowTable buffered = direct;
  std::array<ClaimBuffer, 2> buffers;
  std::mt19937 random(1);
  std::uint32_t who = 0;
  for (ClaimBuffer& buffer : buffers) {
    buffer.clear();
    for (int count = 0; count < 10000; ++count) {
      const CrossSection& section = sections[random() % sections.size()];
      FlowClaim claim = {.radius = static_cast<float>(random() % 8) / 8, .load = 1};
      claim.demand = static_cast<float>(random() % 2);
      (random() % 2 == 0 ? claim.holder : claim.waiter) = {++who, 1};
      claim.priority_number = random();
      claim.waits_since = random() % clock.tick;
      claim.waiter_is_next = random() % 2 == 0;
      claim_flow(direct, clock, section, claim);
      ASSERT_NE(flow_of(buffered, section), kNoFlow);
      buffer.add(section, claim);
    }
  }
  for (std::uint32_t shard = 0; shard < ClaimBuffer::kShards; ++shard) {
    for (const ClaimBuffer& buffer : buffers) buffer.write_shard(shard, buffered, clock);
  }
  for (std::size_t i = 0; i < sections.size(); ++i)
    ASSERT_EQ(claimed_parts_of(buffered.list[i]), claimed_parts_of(direct.list[i])) << i;
}

TEST(RenewTurn, NeverBeginsATurnSoOpposedBodiesCannotBothTakeOne) {
  Level level = *make_level({}, {.boxes = {{{-5, -1, -5}, {5, 0, 5}}}});
  const Surface& surface = **level.surface({0.4F, 1.8F, 0.4F, 45});
  const Clock clock = {.tick = 100};
  Bodies bodies;
  FlowTable flows;
  std::array<CrossSection, 2> links;
  for (const Row row : {0U, 1U}) {
    const Vec2 heading = {row == 0 ? 1.0F : -1.0F, 0};
    bodies.add({row, 1}, {.radius = 0.4F}, surface, heading);
    links[row] = {.heading = heading, .ahead = 1, .kind = PassageKind::single_file};
    flows.find_or_add(links[row], 0.4F);
  }
  NeighbourQuery neighbours;
  WaitingAreaCache waiting_areas;
  ClaimBuffer claims;
  claims.clear();
  const auto renews = [&](Row row) {
    return renew_turn(flows, clock, bodies, {&links[row], 1}, {.row = row}, waiting_areas, claims)
        .has_value();
  };
  const auto is_granted = [&](Row row) {
    return !request_turn({flows, clock, bodies, neighbours}, {&links[row], 1}, {.row = row}).is_refused;
  };
  EXPECT_FALSE(renews(0));
  EXPECT_FALSE(renews(1));
  EXPECT_TRUE(is_granted(0));
  EXPECT_TRUE(renews(0));
  EXPECT_FALSE(renews(1));
  EXPECT_FALSE(is_granted(1));
}

/// Two crowds of free units, mixed in the rows, that are to change sides through two rows of houses.
void send_crowds_through_town(World& world) {
  for (int place = 0; place < 1200; ++place) {
    const float side = place % 2 == 0 ? 1 : -1;
    const int rank = place / 60;
    const Vec3 at = {side * static_cast<float>(17 + rank), 0, static_cast<float>(place / 2 % 30) - 15};
    ASSERT_TRUE(world.move(*world.add_unit({.at = at}), {.to = {-at.x, 0, at.z}}));
  }
}

TEST(RoutineChecks, GiveTheSameHashesInAnyOrderOfTasksAndAfterARestore) {
  LevelDef town = {.boxes = {{{-45, -1, -20}, {45, 0, 20}}}};
  for (const float x : {-13.0F, 3.0F}) {
    for (const float z : {-20.0F, -5.0F, 10.0F}) town.boxes.push_back({{x, 0, z}, {x + 10, 4, z + 10}});
  }
  Level level = *make_level({}, town);
  std::mt19937 random(1);
  const auto shuffled = [&](std::size_t count, const std::function<void(std::size_t)>& task) {
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    std::shuffle(order.begin(), order.end(), random);
    std::ranges::for_each(order, task);
  };
  World plain({.terrain = &level});
  send_crowds_through_town(plain);
  Snapshot snapshot;
  for (int second = 0; second < 15; ++second) {
    plain.snapshot(snapshot);
    World other({.terrain = &level, .parallel_for = shuffled});
    ASSERT_TRUE(other.restore(snapshot));
    for (int tick = 0; tick < 30; ++tick) {
      plain.step();
      other.step();
    }
    ASSERT_EQ(other.hash(), plain.hash()) << second;
  }
}

}  // namespace
}  // namespace maniple
