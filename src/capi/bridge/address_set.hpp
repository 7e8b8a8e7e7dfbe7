// A hash set that tells the addresses that the library has given out from all others, without reading what
// they point to.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <mutex>

// An `AddressSet` must be ready before any constructor allocates. MinGW's mutex cannot be, but there nothing
// is added until the library has loaded, as `new` is not wrapped.
#ifdef __MINGW32__
#define MANIPLE_READY_AT_LOAD
#else
#define MANIPLE_READY_AT_LOAD constinit
#endif

namespace maniple::capi {

/// An intrusive node, so that adding an address allocates nothing.
struct AddressEntry {
  const void* address = nullptr;
  AddressEntry* next = nullptr;
};

/// Any thread may call it.
class AddressSet {
 public:
  void add(AddressEntry& entry);
  AddressEntry* find(const void* address);
  /// Returns the entry that had that address, if any.
  AddressEntry* remove(const void* address);
  /// Returns the removed entries as a linked list.
  AddressEntry* remove_if(const std::function<bool(const AddressEntry&)>& is_chosen);

 private:
  static constexpr unsigned kBucketBits = 15;

  static std::size_t bucket_of(const void* address);
  AddressEntry** link_to(std::size_t bucket, const void* address);
  std::mutex& lock_of(std::size_t bucket) { return locks_[bucket % locks_.size()]; }

  std::array<AddressEntry*, std::size_t{1} << kBucketBits> buckets_ = {};
  std::array<std::mutex, 64> locks_;
};

}  // namespace maniple::capi
