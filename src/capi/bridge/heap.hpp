// The host's allocator. The linker sends this library's `new` and `delete` here, so no container needs to
// know.
#pragma once

#include "maniple/c/base.h"

namespace maniple::capi {

/// Throws unless it has both functions or neither, and this build can honour it.
const maniple_allocator& checked(const maniple_allocator& allocator);

/// While it lives, this thread's `new` takes from that allocator, or with null from the process's heap. A
/// block goes back where it came from, whoever deletes it and whenever; but only this library knows how. So
/// no block that is made in a scope may be left for another shared library to free or grow, as paths, streams
/// and importers do.
class HeapScope {
 public:
  explicit HeapScope(const maniple_allocator* allocator);
  HeapScope(const HeapScope&) = delete;
  HeapScope& operator=(const HeapScope&) = delete;
  ~HeapScope();

  static const maniple_allocator* current();

 private:
  const maniple_allocator* outer_;
};

}  // namespace maniple::capi
