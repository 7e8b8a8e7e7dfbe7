// Tells the addresses that the library has given out from all others, without reading what they point to.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <mutex>

// A book must be ready before any constructor allocates. MinGW's mutex cannot be, but there nothing is listed
// until the library has loaded, as `new` is not wrapped.
#ifdef __MINGW32__
#define MANIPLE_READY_AT_LOAD
#else
#define MANIPLE_READY_AT_LOAD constinit
#endif

namespace maniple::capi {

/// Part of whatever is listed, so that listing it allocates nothing.
struct Listing {
  const void* address = nullptr;
  Listing* next = nullptr;
};

/// Any thread may call it.
class AddressBook {
 public:
  void add(Listing& listing);
  Listing* find(const void* address);
  /// Gives what was listed there, if anything.
  Listing* remove(const void* address);
  /// Gives them as a chain.
  Listing* remove_if(const std::function<bool(const Listing&)>& is_chosen);

 private:
  static constexpr unsigned kBucketBits = 15;

  static std::size_t bucket_of(const void* address);
  Listing** link_to(std::size_t bucket, const void* address);
  std::mutex& lock_of(std::size_t bucket) { return locks_[bucket % locks_.size()]; }

  std::array<Listing*, std::size_t{1} << kBucketBits> buckets_ = {};
  std::array<std::mutex, 64> locks_;
};

}  // namespace maniple::capi
