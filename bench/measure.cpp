#include "measure.hpp"

#include <malloc.h>

#include <algorithm>
#include <ctime>

#include "base/vec.hpp"

namespace maniple::bench {
namespace {

constexpr int kOverlapEvery = 10;  // ticks
constexpr float kOnSlot = 0.5F;    // m

float deepest_overlap(std::vector<Vec3> bodies) {
  const float touching = 2 * kMarcher.radius;
  std::ranges::sort(bodies, {}, &Vec3::z);
  float nearest = touching;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    for (std::size_t j = i + 1; j < bodies.size() && bodies[j].z - bodies[i].z < nearest; ++j) {
      nearest = std::min(nearest, distance_xz(bodies[i], bodies[j]));
    }
  }
  return 1 - nearest / touching;
}

double slots_filled(std::vector<Vec3> bodies, const Battlefield& field) {
  std::ranges::sort(bodies, {}, &Vec3::z);
  std::size_t filled = 0;
  for (const March& march : field.marches) {
    for (const Vec3 slot : slots_of(field, march, march.to)) {
      const auto first = std::ranges::lower_bound(bodies, slot.z - kOnSlot, {}, &Vec3::z);
      const auto last = std::ranges::upper_bound(bodies, slot.z + kOnSlot, {}, &Vec3::z);
      filled +=
          std::any_of(first, last, [&](Vec3 body) { return distance_xz(body, slot) <= kOnSlot; }) ? 1 : 0;
    }
  }
  return static_cast<double>(filled) / static_cast<double>(bodies.size());
}

}  // namespace

double heap_bytes() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
}

double processor_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

Figures measure(const std::function<std::unique_ptr<CrowdUnderTest>()>& make, const Battlefield& field,
                Durations seconds) {
  Figures figures;
  const double heap_before = heap_bytes();
  const std::unique_ptr<CrowdUnderTest> crowd = make();
  const int timed_ticks = seconds.timed * kTickRate;
  for (int tick = 0; tick < std::max(seconds.whole, seconds.timed) * kTickRate; ++tick) {
    const double start = processor_seconds();
    if (tick == 0) crowd->give_orders();
    crowd->step();
    if (const double spent = processor_seconds() - start; tick < timed_ticks) {
      figures.mean_tick += spent / timed_ticks;
      figures.worst_tick = std::max(figures.worst_tick, spent);
    }
    if (tick % kOverlapEvery == 0)
      figures.deepest_overlap = std::max(figures.deepest_overlap, deepest_overlap(crowd->positions()));
  }
  const double held = heap_bytes() - heap_before;
  figures.bytes_a_body = held / static_cast<double>(crowd->positions().size());
  figures.slots_filled = slots_filled(crowd->positions(), field);
  return figures;
}

}  // namespace maniple::bench
