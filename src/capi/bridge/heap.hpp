// The host's allocator. The linker sends this library's `new` and `delete` here, so no container needs to
// know.
#pragma once

#include <memory>

#include "maniple/c/base.h"

namespace maniple::capi {

/// When the last owner lets go, any block that is still out goes back to the host. There are such blocks
/// after a call has run out of memory, since the core is built without exceptions and so without clean-ups.
class Heap;

/// Null if the allocator has no functions. Throws if it has only one, or this build cannot honour it.
std::shared_ptr<Heap> heap_of(const maniple_allocator& allocator);

/// While it lives, this thread's `new` takes from that heap, or with null from the process's. A
/// block goes back where it came from, whoever deletes it and whenever; but only this library knows how. So
/// no block that is made in a scope may be left for another shared library to free or grow, as paths, streams
/// and importers do.
class HeapScope {
 public:
  explicit HeapScope(Heap* heap);
  HeapScope(const HeapScope&) = delete;
  HeapScope& operator=(const HeapScope&) = delete;
  ~HeapScope();

  static Heap* current();

 private:
  Heap* outer_;
};

}  // namespace maniple::capi
