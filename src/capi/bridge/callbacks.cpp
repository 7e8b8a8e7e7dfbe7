#include "capi/bridge/callbacks.hpp"

#include <atomic>
#include <exception>
#include <stdexcept>
#include <string>

#include "capi/bridge/convert.hpp"
#include "capi/bridge/heap.hpp"

namespace maniple::capi {
namespace {

struct Batch {
  const std::function<void(std::size_t)>& task;
  std::size_t count;
  Heap* heap;
  std::atomic<std::size_t> calls = 0;
  std::atomic<bool> has_failed = false;
  std::exception_ptr failure = nullptr;
};

void run_task(void* work, std::size_t index) noexcept {
  Batch& batch = *static_cast<Batch*>(work);
  if (index >= batch.count) return;
  ++batch.calls;
  try {
    const HeapScope scope(batch.heap);
    batch.task(index);
  } catch (...) {
    if (!batch.has_failed.exchange(true)) batch.failure = std::current_exception();
  }
}

maniple_colour colour_out(Colour colour) { return {colour.red, colour.green, colour.blue, colour.alpha}; }

}  // namespace

ParallelFor parallel_for_of(maniple_parallel_for host) {
  if (host.run == nullptr) return {};
  return [host](std::size_t count, const std::function<void(std::size_t)>& task) {
    Batch batch{task, count, HeapScope::current()};
    {
      // A job system of fibres may come back on another thread, and must leave no scope on this one.
      const HeapScope process(nullptr);
      host.run(host.context, count, run_task, &batch);
    }
    if (batch.failure) std::rethrow_exception(batch.failure);
    if (batch.calls != count)
      throw std::logic_error("parallel_for did not run each of its tasks once; it must, before it returns");
  };
}

HostDraw::HostDraw(const maniple_debug_draw* host) : host_(with_defaults(host, {}, {"draw"})) {}

bool HostDraw::begin_layer(std::string_view name) {
  return host_.begin_layer == nullptr || host_.begin_layer(host_.context, std::string(name).c_str());
}

void HostDraw::line(Vec3 from, Vec3 to, Colour colour) {
  if (host_.line != nullptr) host_.line(host_.context, to_c(from), to_c(to), colour_out(colour));
}

void HostDraw::triangle(Vec3 a, Vec3 b, Vec3 c, Colour colour) {
  if (host_.triangle != nullptr) host_.triangle(host_.context, to_c(a), to_c(b), to_c(c), colour_out(colour));
}

void HostDraw::circle(Vec3 centre, float radius, Colour colour) {
  if (host_.circle != nullptr) host_.circle(host_.context, to_c(centre), radius, colour_out(colour));
}

}  // namespace maniple::capi
