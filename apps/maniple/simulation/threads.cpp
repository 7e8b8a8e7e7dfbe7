#include "simulation/threads.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <memory>

namespace maniple::cli {
namespace {

struct Pool {
  explicit Pool(int threads) : limit(tbb::global_control::max_allowed_parallelism, threads), arena(threads) {}

  // Without this limit, oneTBB warns of an arena with more threads than there are cores, and shrinks it.
  tbb::global_control limit;
  tbb::task_arena arena;
};

}  // namespace

ParallelFor make_parallel_for(int threads) {
  if (threads == 0) threads = tbb::info::default_concurrency();
  if (threads == 1) return {};
  return [pool = std::make_shared<Pool>(threads)](std::size_t count,
                                                  const std::function<void(std::size_t)>& task) {
    if (count == 1) {
      task(0);
      return;
    }
    pool->arena.execute([&] { tbb::parallel_for(std::size_t{0}, count, task); });
  };
}

}  // namespace maniple::cli
