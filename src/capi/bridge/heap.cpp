#include "capi/bridge/heap.hpp"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <limits>
#include <new>

#include "capi/bridge/address_book.hpp"
#include "capi/bridge/fault.hpp"

namespace maniple::capi {
namespace {

// Another standard library grows strings in its own shared object, out of the linker's reach.
#if defined(MANIPLE_WRAPS_NEW) && defined(__GLIBCXX__)
constexpr bool kCanDivert = true;
#else
constexpr bool kCanDivert = false;
#endif

thread_local const maniple_allocator* in_scope = nullptr;

}  // namespace

const maniple_allocator& checked(const maniple_allocator& allocator) {
  if ((allocator.allocate == nullptr) != (allocator.release == nullptr))
    reject("allocator has one of allocate and release; give both, or neither");
  if (!kCanDivert && allocator.allocate != nullptr)
    reject("allocator needs a 64-bit ELF build with libstdc++; leave it out here");
  return allocator;
}

HeapScope::HeapScope(const maniple_allocator* allocator) : outer_(in_scope) {
  in_scope = allocator != nullptr && allocator->allocate != nullptr ? allocator : nullptr;
}

HeapScope::~HeapScope() { in_scope = outer_; }

const maniple_allocator* HeapScope::current() { return in_scope; }

#ifdef MANIPLE_WRAPS_NEW
namespace {

constexpr std::size_t kUsualAlignment = __STDCPP_DEFAULT_NEW_ALIGNMENT__;

/// At the start of each block of the host's. Its address is that of the part that was asked for.
struct Receipt : Listing {
  decltype(maniple_allocator::release) release = nullptr;
  void* context = nullptr;
  std::size_t size = 0;
};

constinit AddressBook blocks;
constinit std::atomic<bool> has_borrowed = false;

void* try_to_borrow(std::size_t wanted, std::size_t alignment = kUsualAlignment) {
  if (wanted > std::numeric_limits<std::size_t>::max() / 2) return nullptr;
  const auto rounded = [alignment](std::size_t bytes) {
    return (bytes + alignment - 1) / alignment * alignment;
  };
  // Never an empty one, whose address would be that of whatever follows.
  const std::size_t size = rounded(sizeof(Receipt)) + rounded(std::max<std::size_t>(wanted, 1));
  const maniple_allocator& host = *in_scope;
  void* memory = host.allocate(host.context, size, alignment);
  if (memory == nullptr) return nullptr;
  void* block = static_cast<std::byte*>(memory) + rounded(sizeof(Receipt));
  has_borrowed.store(true, std::memory_order_relaxed);
  blocks.add(*new (memory) Receipt{{block}, host.release, host.context, size});
  return block;
}

void* borrow(std::size_t wanted, std::size_t alignment = kUsualAlignment) {
  if (void* block = try_to_borrow(wanted, std::max(alignment, kUsualAlignment))) return block;
  throw std::bad_alloc();
}

bool give_back(void* block) {
  if (!has_borrowed.load(std::memory_order_relaxed)) return false;
  auto* receipt = static_cast<Receipt*>(blocks.remove(block));
  if (receipt != nullptr) receipt->release(receipt->context, receipt, receipt->size);
  return receipt != nullptr;
}

}  // namespace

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

void* __wrap__Znwm(std::size_t size) { return in_scope != nullptr ? borrow(size) : __real__Znwm(size); }
void* __wrap__Znam(std::size_t size) { return in_scope != nullptr ? borrow(size) : __real__Znam(size); }
void* __wrap__ZnwmRKSt9nothrow_t(std::size_t size, const std::nothrow_t& tag) {
  return in_scope != nullptr ? try_to_borrow(size) : __real__ZnwmRKSt9nothrow_t(size, tag);
}
void* __wrap__ZnwmSt11align_val_t(std::size_t size, std::size_t alignment) {
  return in_scope != nullptr ? borrow(size, alignment) : __real__ZnwmSt11align_val_t(size, alignment);
}
void __wrap__ZdlPvSt11align_val_t(void* block, std::size_t alignment) {
  if (!give_back(block)) __real__ZdlPvSt11align_val_t(block, alignment);
}
void __wrap__ZdlPvmSt11align_val_t(void* block, std::size_t size, std::size_t alignment) {
  if (!give_back(block)) __real__ZdlPvmSt11align_val_t(block, size, alignment);
}
void __wrap__ZdlPv(void* block) {
  if (!give_back(block)) __real__ZdlPv(block);
}
void __wrap__ZdlPvm(void* block, std::size_t size) {
  if (!give_back(block)) __real__ZdlPvm(block, size);
}
void __wrap__ZdaPv(void* block) {
  if (!give_back(block)) __real__ZdaPv(block);
}
void __wrap__ZdaPvm(void* block, std::size_t size) {
  if (!give_back(block)) __real__ZdaPvm(block, size);
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
#endif

}  // namespace maniple::capi
