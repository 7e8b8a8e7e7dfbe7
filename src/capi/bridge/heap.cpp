#include "capi/bridge/heap.hpp"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <limits>
#include <new>
#include <utility>

#include "capi/bridge/address_set.hpp"
#include "capi/bridge/fault.hpp"

namespace maniple::capi {
namespace {

// Another standard library grows strings in its own shared object, out of the linker's reach.
#if defined(MANIPLE_WRAPS_NEW) && defined(__GLIBCXX__)
constexpr bool kCanDivert = true;
#else
constexpr bool kCanDivert = false;
#endif

constexpr std::size_t kUsualAlignment = __STDCPP_DEFAULT_NEW_ALIGNMENT__;

/// At the start of each block of the host's. Its address is that of the part that was asked for.
struct Receipt : AddressEntry {
  Heap* heap = nullptr;
  std::size_t size = 0;
};

MANIPLE_READY_AT_LOAD AddressSet blocks;
constinit std::atomic<int> heaps = 0;
thread_local Heap* in_scope = nullptr;

}  // namespace

class Heap {
 public:
  explicit Heap(const maniple_allocator& host) : host_(host) { ++heaps; }
  Heap(const Heap&) = delete;
  Heap& operator=(const Heap&) = delete;

  ~Heap() {
    const auto is_ours = [this](const AddressEntry& block) {
      return static_cast<const Receipt&>(block).heap == this;
    };
    AddressEntry* left = out_ > 0 ? blocks.remove_if(std::cref(is_ours)) : nullptr;
    while (left != nullptr) release(static_cast<Receipt*>(std::exchange(left, left->next)));
    --heaps;
  }

  void* try_to_borrow(std::size_t wanted, std::size_t alignment = kUsualAlignment) {
    if (wanted > std::numeric_limits<std::size_t>::max() / 2) return nullptr;
    const auto rounded = [alignment](std::size_t bytes) {
      return (bytes + alignment - 1) / alignment * alignment;
    };
    // Never allocate an empty block, whose address would be that of whatever follows.
    const std::size_t size = rounded(sizeof(Receipt)) + rounded(std::max<std::size_t>(wanted, 1));
    void* memory = host_.allocate(host_.context, size, alignment);
    if (memory == nullptr) return nullptr;
    void* block = static_cast<std::byte*>(memory) + rounded(sizeof(Receipt));
    blocks.add(*new (memory) Receipt{{block}, this, size});
    ++out_;
    return block;
  }

  void* borrow(std::size_t wanted, std::size_t alignment = kUsualAlignment) {
    if (void* block = try_to_borrow(wanted, std::max(alignment, kUsualAlignment))) return block;
    throw std::bad_alloc();
  }

  /// False if the block is the process's.
  static bool give_back(void* block) {
    auto* receipt = heaps > 0 ? static_cast<Receipt*>(blocks.remove(block)) : nullptr;
    if (receipt != nullptr) receipt->heap->release(receipt);
    return receipt != nullptr;
  }

 private:
  void release(Receipt* receipt) {
    host_.release(host_.context, receipt, receipt->size);
    --out_;
  }

  maniple_allocator host_;
  std::atomic<std::size_t> out_ = 0;
};

std::shared_ptr<Heap> heap_of(const maniple_allocator& allocator) {
  if ((allocator.allocate == nullptr) != (allocator.release == nullptr))
    reject("allocator has one of allocate and release; give both, or neither");
  if (allocator.allocate == nullptr) return nullptr;
  if (!kCanDivert) reject("allocator needs a 64-bit ELF build with libstdc++; leave it out here");
  const HeapScope process(nullptr);
  return std::make_shared<Heap>(allocator);
}

HeapScope::HeapScope(Heap* heap) : outer_(std::exchange(in_scope, heap)) {}

HeapScope::~HeapScope() { in_scope = outer_; }

Heap* HeapScope::current() { return in_scope; }

#ifdef MANIPLE_WRAPS_NEW
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the linker chooses these names.
extern "C" {

void* __real__Znwm(std::size_t size);
void* __real__Znam(std::size_t size);
void* __real__ZnwmRKSt9nothrow_t(std::size_t size, const std::nothrow_t& tag);
void* __real__ZnwmSt11align_val_t(std::size_t size, std::size_t alignment);
void __real__ZdlPvSt11align_val_t(void* block, std::size_t alignment);
void __real__ZdlPvmSt11align_val_t(void* block, std::size_t size, std::size_t alignment);
void __real__ZdlPv(void* block);
void __real__ZdlPvm(void* block, std::size_t size);
void __real__ZdaPv(void* block);
void __real__ZdaPvm(void* block, std::size_t size);

void* __wrap__Znwm(std::size_t size) {
  return in_scope != nullptr ? in_scope->borrow(size) : __real__Znwm(size);
}
void* __wrap__Znam(std::size_t size) {
  return in_scope != nullptr ? in_scope->borrow(size) : __real__Znam(size);
}
void* __wrap__ZnwmRKSt9nothrow_t(std::size_t size, const std::nothrow_t& tag) {
  return in_scope != nullptr ? in_scope->try_to_borrow(size) : __real__ZnwmRKSt9nothrow_t(size, tag);
}
void* __wrap__ZnwmSt11align_val_t(std::size_t size, std::size_t alignment) {
  return in_scope != nullptr ? in_scope->borrow(size, alignment)
                             : __real__ZnwmSt11align_val_t(size, alignment);
}
void __wrap__ZdlPvSt11align_val_t(void* block, std::size_t alignment) {
  if (!Heap::give_back(block)) __real__ZdlPvSt11align_val_t(block, alignment);
}
void __wrap__ZdlPvmSt11align_val_t(void* block, std::size_t size, std::size_t alignment) {
  if (!Heap::give_back(block)) __real__ZdlPvmSt11align_val_t(block, size, alignment);
}
void __wrap__ZdlPv(void* block) {
  if (!Heap::give_back(block)) __real__ZdlPv(block);
}
void __wrap__ZdlPvm(void* block, std::size_t size) {
  if (!Heap::give_back(block)) __real__ZdlPvm(block, size);
}
void __wrap__ZdaPv(void* block) {
  if (!Heap::give_back(block)) __real__ZdaPv(block);
}
void __wrap__ZdaPvm(void* block, std::size_t size) {
  if (!Heap::give_back(block)) __real__ZdaPvm(block, size);
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
#endif

}  // namespace maniple::capi
