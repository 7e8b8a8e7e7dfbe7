#include "world/persistence/identity_table.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace maniple {

std::size_t IdentityTable::bucket_of(std::string_view name) const {
  return std::hash<std::string_view>{}(name) & (buckets_.size() - 1);
}

std::optional<IdentityTable::Entry> IdentityTable::find(Kind kind, std::string_view name) const {
  if (buckets_.empty()) return std::nullopt;
  for (Entry entry = buckets_[bucket_of(name)]; entry != kNoEntry; entry = rows_[entry].next) {
    if (rows_[entry].kind == kind && this->name(entry) == name) return entry;
  }
  return std::nullopt;
}

std::optional<IdentityTable::Entry> IdentityTable::find(Id id) const {
  const Entry entry = id && id.index < by_id_.size() ? by_id_[id.index] : kNoEntry;
  return entry < rows_.size() && rows_[entry].id == id ? std::optional(entry) : std::nullopt;
}

std::vector<IdentityTable::Entry> IdentityTable::sorted() const {
  std::vector<Entry> entries;
  for (Entry entry = 0; entry < rows_.size(); ++entry) {
    if (rows_[entry].length > 0) entries.push_back(entry);
  }
  std::ranges::sort(entries, {}, [&](Entry entry) { return std::pair(name(entry), kind(entry)); });
  return entries;
}

IdentityTable::Entry IdentityTable::add(Kind kind, std::string_view name) {
  const auto added = static_cast<Entry>(rows_.size());
  if (added == buckets_.size()) {
    buckets_.assign(std::max<std::size_t>(2 * buckets_.size(), 1), kNoEntry);
    for (Entry entry = 0; entry < added; ++entry) {
      if (rows_[entry].length > 0) link(entry);
    }
  }
  names_ += name;
  rows_.push_back({.start = names_.size() - name.size(), .length = name.size(), .kind = kind});
  link(added);
  return added;
}

void IdentityTable::link(Entry entry) {
  rows_[entry].next = std::exchange(buckets_[bucket_of(name(entry))], entry);
}

void IdentityTable::set_present(Entry entry, Id id) {
  if (id.index >= by_id_.size()) by_id_.resize(std::size_t{id.index} + 1, kNoEntry);
  by_id_[id.index] = entry;
  rows_[entry].id = id;
}

void IdentityTable::set_absent(Entry entry, const UnitTraits& traits) {
  if (entry >= traits_.size()) traits_.resize(std::size_t{entry} + 1);
  traits_[entry] = traits;
  rows_[entry].id = {};
}

void IdentityTable::erase(Entry entry) {
  Entry* before = &buckets_[bucket_of(name(entry))];
  while (*before != entry) before = &rows_[*before].next;
  *before = rows_[entry].next;
  rows_[entry] = {};
  if (2 * ++erased_ > rows_.size()) compact();
}

void IdentityTable::erase_absent() {
  for (Row& row : rows_) {
    if (!row.id) row = {};
  }
  compact();
}

void IdentityTable::compact() {
  IdentityTable kept;
  kept.by_id_ = std::move(by_id_);  // It grows with the world, so it is not made anew.
  for (Entry entry = 0; entry < rows_.size(); ++entry) {
    if (rows_[entry].length == 0) continue;
    const Entry copy = kept.add(kind(entry), name(entry));
    if (id(entry)) {
      kept.set_present(copy, id(entry));
    } else {
      kept.set_absent(copy, traits(entry));
    }
  }
  *this = std::move(kept);
}

}  // namespace maniple
