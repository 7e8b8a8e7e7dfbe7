#include "capi/bridge/address_set.hpp"

#include <cstdint>
#include <utility>

namespace maniple::capi {

std::size_t AddressSet::bucket_of(const void* address) {
  constexpr std::uint64_t kGolden = 0x9E3779B97F4A7C15;
  return static_cast<std::size_t>(reinterpret_cast<std::uintptr_t>(address) * kGolden >> (64 - kBucketBits));
}

AddressEntry** AddressSet::link_to(std::size_t bucket, const void* address) {
  AddressEntry** link = &buckets_[bucket];
  while (*link != nullptr && (*link)->address != address) link = &(*link)->next;
  return link;
}

void AddressSet::add(AddressEntry& entry) {
  const std::size_t bucket = bucket_of(entry.address);
  const std::scoped_lock lock(lock_of(bucket));
  entry.next = buckets_[bucket];
  buckets_[bucket] = &entry;
}

AddressEntry* AddressSet::find(const void* address) {
  const std::size_t bucket = bucket_of(address);
  const std::scoped_lock lock(lock_of(bucket));
  return *link_to(bucket, address);
}

AddressEntry* AddressSet::remove(const void* address) {
  const std::size_t bucket = bucket_of(address);
  const std::scoped_lock lock(lock_of(bucket));
  AddressEntry** link = link_to(bucket, address);
  AddressEntry* found = *link;
  if (found != nullptr) *link = found->next;
  return found;
}

AddressEntry* AddressSet::remove_if(const std::function<bool(const AddressEntry&)>& is_chosen) {
  AddressEntry* chain = nullptr;
  for (std::size_t bucket = 0; bucket < buckets_.size(); ++bucket) {
    const std::scoped_lock lock(lock_of(bucket));
    for (AddressEntry** link = &buckets_[bucket]; *link != nullptr;) {
      AddressEntry* entry = *link;
      if (is_chosen(*entry)) {
        *link = std::exchange(entry->next, chain);
        chain = entry;
      } else {
        link = &entry->next;
      }
    }
  }
  return chain;
}

}  // namespace maniple::capi
