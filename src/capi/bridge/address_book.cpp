#include "capi/bridge/address_book.hpp"

#include <cstdint>
#include <utility>

namespace maniple::capi {

std::size_t AddressBook::bucket_of(const void* address) {
  constexpr std::uint64_t kGolden = 0x9E3779B97F4A7C15;
  return static_cast<std::size_t>(reinterpret_cast<std::uintptr_t>(address) * kGolden >> (64 - kBucketBits));
}

Listing** AddressBook::link_to(std::size_t bucket, const void* address) {
  Listing** link = &buckets_[bucket];
  while (*link != nullptr && (*link)->address != address) link = &(*link)->next;
  return link;
}

void AddressBook::add(Listing& listing) {
  const std::size_t bucket = bucket_of(listing.address);
  const std::scoped_lock lock(lock_of(bucket));
  listing.next = buckets_[bucket];
  buckets_[bucket] = &listing;
}

Listing* AddressBook::find(const void* address) {
  const std::size_t bucket = bucket_of(address);
  const std::scoped_lock lock(lock_of(bucket));
  return *link_to(bucket, address);
}

Listing* AddressBook::remove(const void* address) {
  const std::size_t bucket = bucket_of(address);
  const std::scoped_lock lock(lock_of(bucket));
  Listing** link = link_to(bucket, address);
  Listing* found = *link;
  if (found != nullptr) *link = found->next;
  return found;
}

Listing* AddressBook::remove_if(const std::function<bool(const Listing&)>& is_chosen) {
  Listing* chain = nullptr;
  for (std::size_t bucket = 0; bucket < buckets_.size(); ++bucket) {
    const std::scoped_lock lock(lock_of(bucket));
    for (Listing** link = &buckets_[bucket]; *link != nullptr;) {
      Listing* listing = *link;
      if (is_chosen(*listing)) {
        *link = std::exchange(listing->next, chain);
        chain = listing;
      } else {
        link = &listing->next;
      }
    }
  }
  return chain;
}

}  // namespace maniple::capi
