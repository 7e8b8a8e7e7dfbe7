// A search of a large level, or a pass over thousands of squads, spends much of its time waiting for memory.
// Asking for it early is far quicker than waiting for each piece in its turn.
#pragma once

#include <hwy/cache_control.h>

#include <atomic>
#include <cstddef>
#include <span>

namespace maniple {

template <class Items>
void prefetch(const Items& items) {
  constexpr std::size_t kCacheLine = 64;
  const std::span<const std::byte> bytes = std::as_bytes(std::span(items));
  for (std::size_t at = 0; at < bytes.size(); at += kCacheLine) hwy::Prefetch(&bytes[at]);
  if (!bytes.empty()) hwy::Prefetch(&bytes.back());
  // GCC takes a function that only prefetches to do nothing, and drops the calls to it.
  std::atomic_signal_fence(std::memory_order_acq_rel);
}

}  // namespace maniple
