// Parallel loops over chunks whose bounds do not depend on the number of threads.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>

#include "maniple/types.hpp"

namespace maniple {

/// Large enough to outweigh a task's overhead, small enough to share 10,000 bodies among 16 threads.
inline constexpr std::uint32_t kChunkSize = 512;

struct Chunk {
  std::uint32_t number = 0;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
};

constexpr std::size_t chunk_count(std::size_t items) { return (items + kChunkSize - 1) / kChunkSize; }

template <class Task>
void for_each_index(const ParallelFor& parallel_for, std::size_t count, const Task& task) {
  if (parallel_for && count > 1) {
    parallel_for(count, std::cref(task));  // By reference, so that std::function does not allocate.
  } else {
    for (std::size_t index = 0; index < count; ++index) task(index);
  }
}

template <class Task>
void for_each_chunk(const ParallelFor& parallel_for, std::size_t items, const Task& task) {
  for_each_index(parallel_for, chunk_count(items), [&](std::size_t index) {
    const auto number = static_cast<std::uint32_t>(index);
    const std::uint32_t begin = number * kChunkSize;
    task(Chunk{number, begin, std::min(begin + kChunkSize, static_cast<std::uint32_t>(items))});
  });
}

}  // namespace maniple
