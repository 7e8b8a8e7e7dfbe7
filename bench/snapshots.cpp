#include "snapshots.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <limits>
#include <stdexcept>
#include <string>

#include "battlefield.hpp"
#include "maniple/snapshot.hpp"
#include "maniple/world.hpp"

namespace maniple::bench {
namespace {

constexpr int kMarchTicks = 5 * kTickRate;
constexpr int kTrials = 20;

/// ms of processor time, for the quickest of some trials.
template <class Action>
double time_of(const Action& action) {
  double least = std::numeric_limits<double>::max();
  for (int trial = 0; trial < kTrials; ++trial) {
    const std::clock_t start = std::clock();
    action();
    least = std::min(least, 1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  return least;
}

template <class T>
void require(const Result<T>& result) {
  if (!result) throw std::runtime_error(result.error().message);
}

void measure_size(int soldiers) {
  const Battlefield field = make_battlefield(Ground::town, soldiers);
  Level level = *make_level({}, field.level);
  World world({.terrain = &level, .tick_rate = kTickRate});
  for (const March& march : field.marches)
    require(world.move(*world.add_squad(march.squad), {.to = march.to}));
  for (int tick = 0; tick < kMarchTicks; ++tick) world.step();

  Snapshot snapshot;
  std::string bytes;
  const double step = time_of([&] { world.step(); });
  const double take = time_of([&] { world.snapshot(snapshot); });
  const double restore = time_of([&] { require(world.restore(snapshot)); });
  const double encode = time_of([&] { bytes = snapshot.encode(); });
  const double decode = time_of([&] { require(Snapshot::decode(bytes)); });
  fmt::print("| {} | {:.3f} | {:.3f} | {:.3f} | {:.2f} | {:.2f} | {:.0f} |\n", soldiers, step, take, restore,
             encode, decode, static_cast<double>(bytes.size()) / 1e3);
}

}  // namespace

void measure_snapshots(std::span<const int> sizes) {
  fmt::print(
      "| Bodies | `step`, ms | `snapshot`, ms | `restore`, ms | `encode`, ms | `decode`, ms | File, kB |\n");
  fmt::print("|--:|--:|--:|--:|--:|--:|--:|\n");
  for (const int soldiers : sizes) measure_size(soldiers);
}

}  // namespace maniple::bench
