#include "scale.hpp"

#include <fmt/core.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <chrono>
#include <string_view>

#include "maniple/world.hpp"
#include "measure.hpp"

namespace maniple::bench {
namespace {

constexpr int kArmy = 10000;
constexpr int kPlayedTicks = 15 * kTickRate;
constexpr int kRepeats = 3;

enum class Work : std::uint8_t { crossing, rest, battle };

struct Cost {
  double mean = 0;   ///< s
  double worst = 0;  ///< s
  double bytes = 0;
  std::uint64_t hash = 0;
};

double wall_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// Each tick counts with its least time in some runs, which leaves out what else the machine was doing.
Cost cost_of(Level& level, const Battlefield& field, Work work, const ParallelFor& threads = {}) {
  std::vector<double> ticks(kPlayedTicks, std::numeric_limits<double>::max());
  Cost cost;
  soldiers_surface(level);
  for (int repeat = 0; repeat < kRepeats; ++repeat) {
    const double heap_before = heap_bytes();
    World world({.terrain = &level, .tick_rate = kTickRate, .parallel_for = threads});
    std::vector<Id> squads;
    for (const March& march : field.marches) {
      SquadDef def = march.squad;
      if (work == Work::battle) def.tactics = {.team = def.at.x < 0 ? 1 : 2, .brain = true};
      squads.push_back(*world.add_squad(def));
    }
    for (int tick = 0; tick < kTickRate; ++tick) world.step();
    for (int tick = 0; tick < kPlayedTicks; ++tick) {
      const double start = wall_seconds();
      for (std::size_t i = 0; i < squads.size() && tick == 0 && work == Work::crossing; ++i)
        world.move(squads[i], {.to = field.marches[i].to, .facing = field.marches[i].squad.facing});
      world.step();
      ticks[tick] = std::min(ticks[tick], wall_seconds() - start);
    }
    cost.bytes = (heap_bytes() - heap_before) / static_cast<double>(world.ids().size());
    cost.hash = world.hash();
  }
  for (const double tick : ticks) cost.mean += tick / kPlayedTicks;
  cost.worst = std::ranges::max(ticks);
  return cost;
}

}  // namespace

double crossing_tick() {
  const Battlefield field = make_battlefield(Ground::open, kArmy);
  Level level = *make_level({}, field.level);
  return cost_of(level, field, Work::crossing).mean;
}

void measure_scale() {
  const Battlefield field = make_battlefield(Ground::open, kArmy);
  Level level = *make_level({}, field.level);
  const Cost usual = cost_of(level, field, Work::crossing);
  const auto print = [&](std::string_view work, const Cost& cost) {
    fmt::print("| {} | {:.3f} | {:.2f} | {:.1f} | {:.0f} |\n", work, 1e3 * cost.mean, cost.mean / usual.mean,
               cost.worst / cost.mean, cost.bytes);
    std::fflush(stdout);
  };
  fmt::print("| Work | Mean tick, ms | Against the first | Worst tick over the mean | Bytes a soldier |\n");
  fmt::print("|---|--:|--:|--:|--:|\n");
  print("10,000 crossing", usual);
  print("10,000 at rest", cost_of(level, field, Work::rest));
  print("10,000 in battle", cost_of(level, field, Work::battle));

  Battlefield large = make_battlefield(Ground::open, 10 * kArmy);
  large.level.cell = 0.4F;
  Level plain = *make_level({}, large.level);
  const Cost alone = cost_of(plain, large, Work::crossing);
  print("100,000 crossing", alone);
  tbb::task_arena pair(2);
  const Cost shared = cost_of(plain, large, Work::crossing, [&](std::size_t count, const auto& task) {
    pair.execute([&] { tbb::parallel_for(std::size_t{0}, count, task); });
  });
  print("100,000 crossing, on two threads", shared);
  fmt::print("\nTwo threads are {:.2f} times as fast as one, with {} hash.\n", alone.mean / shared.mean,
             alone.hash == shared.hash ? "the same" : "ANOTHER");
}

}  // namespace maniple::bench
