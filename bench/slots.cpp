#include "slots.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "base/angle.hpp"
#include "geometry/exact_assignment.hpp"
#include "geometry/slot_assignment.hpp"
#include "geometry/squad_layout.hpp"
#include "measure.hpp"

namespace maniple::bench {
namespace {

struct Change {
  const char* name;
  float turn;      ///< degrees
  float widening;  ///< Of the front.
  float distance;  ///< m
};

struct Walks {
  double travel = 0;
  double squares = 0;
};

Walks walks_of(const SlotAssignment& task, std::span<const std::uint32_t> slot_of) {
  Walks walks;
  for (std::size_t i = 0; i < slot_of.size(); ++i) {
    const double walk = length(task.slots[slot_of[i]] - task.agents[i]);
    walks = {walks.travel + walk, walks.squares + walk * walk};
  }
  return walks;
}

/// A block that is twice as wide as it is deep, with each soldier up to 0.4 m off its slot.
SlotAssignment task_for(std::size_t count, const Change& change) {
  const float files = std::sqrt(2 * static_cast<float>(count));
  const Layout from = {.per_row = static_cast<int>(files)};
  const Layout to = {.per_row = static_cast<int>(files * change.widening),
                     .facing = rotation(radians(change.turn))};
  std::mt19937 random(1);
  const auto off = [&] { return static_cast<float>(random() % 801) / 1000 - 0.4F; };
  SlotAssignment task;
  Vec2 shift = {change.distance, 0};
  for (std::size_t slot = 0; slot < count; ++slot)
    shift += (slot_offset(from, slot) - slot_offset(to, slot)) * (1 / static_cast<float>(count));
  for (std::size_t slot = 0; slot < count; ++slot) {
    task.agents.push_back(slot_offset(from, slot) + Vec2{off(), off()});
    task.slots.push_back(slot_offset(to, slot) + shift);
  }
  return task;
}

void measure_change(std::size_t count, const Change& change, double tick) {
  constexpr int kTries = 5;
  const SlotAssignment task = task_for(count, change);
  SlotAssignment done;
  double least = std::numeric_limits<double>::max();
  for (int trial = 0; trial < kTries; ++trial) {
    done = task;
    const double start = processor_seconds();
    while (!done.is_done()) done.improve();
    least = std::min(least, processor_seconds() - start);
  }
  ExactAssignment exact = {task.agents, task.slots};
  exact.solve();
  const Walks found = walks_of(task, done.slot_of);
  const Walks best = walks_of(task, exact.paths.column_of);
  fmt::print("| {} | {} | {:.2f} | {:.2f} | {} | {:+.3f}% | {:+.3f}% |\n", count, change.name, 1e3 * least,
             least / tick, done.passes, 100 * (found.travel / best.travel - 1),
             100 * (found.squares / best.squares - 1));
  std::fflush(stdout);
}

/// s, the mean tick of 10,000 soldiers who cross in the open.
double crossing_tick() {
  const Battlefield field = make_battlefield(Ground::open, 10000);
  Level level = *make_level({}, field.level);
  soldiers_surface(level);
  return measure([&] { return make_maniple(level, field, Orders::squads); }, field, {.timed = 15}).mean_tick;
}

}  // namespace

void measure_slots() {
  const double tick = crossing_tick();
  fmt::print(
      "| Soldiers | Change | ms | Ticks of 10,000 | Passes | Travel over the exact | Squares over the exact "
      "|\n");
  fmt::print("|--:|---|--:|--:|--:|--:|--:|\n");
  for (const std::size_t count : {200, 4000}) {
    for (const Change& change :
         {Change{"50 m on, turned 45°", 45, 1, 50}, Change{"50 m on, twice as wide", 0, 2, 50},
          Change{"On the spot, turned 45°", 45, 1, 0}, Change{"On the spot, twice as wide", 0, 2, 0}})
      measure_change(count, change, tick);
  }
}

}  // namespace maniple::bench
