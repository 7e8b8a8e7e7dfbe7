// bits_core [--write] PINS: plays the scenarios on every vector target, and on several numbers of threads.
// It has no test framework, so that it builds wherever the core does.
#include "base/simd_targets.hpp"
// This must come second, to list the targets that the core has.
#include <hwy/targets.h>

#include <algorithm>
#include <atomic>
#include <iostream>
#include <thread>

#include "scenarios.hpp"

#if HWY_ARCH_X86
#include <xmmintrin.h>
#endif

namespace maniple::bits {
namespace {

/// Makes the calling thread flush denormals to zero, as some engines do. False if that is not supported.
bool set_flushing([[maybe_unused]] bool is_on) {
#if HWY_ARCH_X86
  constexpr unsigned kResultsAndOperands = 0x8040;
  _mm_setcsr(is_on ? _mm_getcsr() | kResultsAndOperands : _mm_getcsr() & ~kResultsAndOperands);
  return true;
#elif HWY_ARCH_ARM_A64 && defined(__GNUC__)
  constexpr std::uint64_t kFlush = 1U << 24U;
  std::uint64_t control = 0;
  asm volatile("mrs %0, fpcr" : "=r"(control));
  asm volatile("msr fpcr, %0" : : "r"(is_on ? control | kFlush : control & ~kFlush));
  return true;
#else
  return false;
#endif
}

ParallelFor on_threads(int threads, bool flushes) {
  if (threads == 1) return {};
  return [=](std::size_t count, const std::function<void(std::size_t)>& task) {
    std::atomic<std::size_t> taken = 0;
    const auto work = [&] {
      set_flushing(flushes);
      // In reverse, so that the order differs even if one thread takes every task.
      for (std::size_t index = taken++; index < count; index = taken++) task(count - 1 - index);
    };
    std::vector<std::thread> workers(static_cast<std::size_t>(threads - 1));
    for (std::thread& thread : workers) thread = std::thread(work);
    work();
    for (std::thread& thread : workers) thread.join();
  };
}

Pins play_all(const RunOptions& options) {
  Pins all;
  for (const auto scenario : kScenarios) {
    const Pins pins = scenario(options);
    all.insert(all.end(), pins.begin(), pins.end());
  }
  return all;
}

/// Plays once for each vector target. Thread counts, resuming and flushing are varied across those runs.
bool agrees_with_all_options(const Pins& wanted) {
  constexpr std::array kThreads = {1, 2, 4};
  const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  bool agrees = true;
  for (std::size_t run = 0; run < std::max(targets.size(), kThreads.size()); ++run) {
    const std::int64_t target = targets[run % targets.size()];
    hwy::SetSupportedTargetsForTest(target);
    hwy::GetChosenTarget().Update(target);
    const int threads = kThreads[run % kThreads.size()];
    const bool resumes = run % 2 == 1;
    const bool flushes = set_flushing(run == 2) && run == 2;
    std::cout << hwy::TargetName(target) << ", threads: " << threads
              << (resumes ? ", resumed from bytes" : "") << (flushes ? ", denormals flushed" : "") << '\n'
              << std::flush;
    agrees = are_same(wanted, play_all({on_threads(threads, flushes), resumes})) && agrees;
  }
  return agrees;
}

}  // namespace
}  // namespace maniple::bits

int main(int argc, char** argv) {
  using namespace maniple::bits;
  return check_or_write({argv + 1, argv + argc}, [] { return play_all({}); }, agrees_with_all_options);
}
