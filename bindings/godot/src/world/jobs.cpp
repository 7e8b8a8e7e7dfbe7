#include "world/jobs.hpp"

#include "godot/variant.hpp"

namespace binding {
namespace {

struct Batch {
  maniple_task task;
  void* work;
};

// A worker that waited for other workers could leave the pool with none.
thread_local bool is_in_job = false;

void run_one(void* data, std::uint32_t index) {
  const Batch& batch = *static_cast<const Batch*>(data);
  is_in_job = true;
  batch.task(batch.work, index);
  is_in_job = false;
}

void run_all(void* /*context*/, std::size_t count, maniple_task task, void* work) {
  if (count <= 1 || is_in_job) {
    for (std::size_t i = 0; i < count; ++i) task(work, i);
    return;
  }
  constexpr std::int32_t kAllWorkers = -1;
  Batch batch = {task, work};
  const gd::Variant pool = gd::Variant::singleton("WorkerThreadPool");
  const std::int64_t group = gd::api.worker_thread_pool_add_native_group_task(
      pool.object(), run_one, &batch, static_cast<std::int32_t>(count), kAllWorkers, 1,
      gd::Text("Maniple").raw());
  pool.call("wait_for_group_task_completion", group);
}

}  // namespace

maniple_parallel_for worker_threads() { return {run_all, nullptr}; }

}  // namespace binding
