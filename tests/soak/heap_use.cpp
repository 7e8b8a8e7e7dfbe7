#include "soak/heap_use.hpp"

#include "maniple/snapshot.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <utility>

namespace maniple::soak {
namespace {

std::size_t live_bytes() {
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

template <class Thing>
std::size_t bytes_freed_with(Thing& thing) {
  const std::size_t before = live_bytes();
  {
    const Thing doomed = std::move(thing);
  }
  return before - live_bytes();
}

}  // namespace

std::optional<HeapUse> measure_heap(World& world, Level& level) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) return std::nullopt;
  HeapUse use;
  const pid_t child = fork();
  if (child == 0) {
    Snapshot snapshot;
    world.snapshot(snapshot);
    use.snapshot = snapshot.encode().size();
    snapshot = {};
    use.world = bytes_freed_with(world);
    use.level = bytes_freed_with(level);
    _exit(write(ends[1], &use, sizeof use) == sizeof use ? 0 : 1);
  }
  close(ends[1]);
  const bool was_read = read(ends[0], &use, sizeof use) == sizeof use;
  close(ends[0]);
  if (child > 0) waitpid(child, nullptr, 0);
  return was_read && use.world > 0 ? std::optional(use) : std::nullopt;
}

}  // namespace maniple::soak

#else

std::optional<maniple::soak::HeapUse> maniple::soak::measure_heap(World& /*world*/, Level& /*level*/) {
  return std::nullopt;
}

#endif
