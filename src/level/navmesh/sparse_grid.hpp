// A sparse grid of items. Copies share pages of items until one is edited, so copying a grid and changing a
// few items is cheap at any size.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "level/navmesh/carved_tile.hpp"

namespace maniple::nav {

/// `Item` has a `key`, and in `next` the index of its neighbour in each of `kDirections`, or `kNone`. Items
/// are indexed in the order of their keys. A hash table finds them, since two keys may be very far apart.
template <class Item>
class SparseGrid {
 public:
  SparseGrid() : SparseGrid(std::vector<TileKey>()) {}

  /// The keys must be in order.
  explicit SparseGrid(std::vector<TileKey> keys) {
    auto index = std::make_shared<Index>();
    index->table.resize(std::bit_ceil(2 * keys.size() + kPage));
    index->keys = std::move(keys);
    table_ = index->table.data();
    mask_ = static_cast<std::uint32_t>(index->table.size() - 1);
    index_ = index;
    for (std::uint32_t number = 0; number < size(); ++number)
      index->table[place_of(index->keys[number])] = {index->keys[number], number};
    for (std::uint32_t number = 0; number < size(); ++number) {
      if (number % kPage == 0) pages_.push_back(std::make_shared<Page>());
      Item& item = edit(number);
      item.key = index->keys[number];
      for (std::size_t dir = 0; dir < kDirections.size(); ++dir)
        item.next[dir] = find(item.key + kDirections[dir]);
    }
  }

  std::uint32_t size() const { return static_cast<std::uint32_t>(index_->keys.size()); }
  const std::vector<TileKey>& keys() const { return index_->keys; }
  /// Whether both are copies of one grid, so that a number means the same in each.
  bool is_numbered_as(const SparseGrid& other) const { return index_ == other.index_; }

  /// `kNone` if the square has no item.
  std::uint32_t find(TileKey key) const { return table_[place_of(key)].number; }
  const Item& stored(std::uint32_t number) const { return (*pages_[number / kPage])[number % kPage]; }
  const Item& operator[](std::uint32_t number) const { return stored(number); }

  /// An item to change. Its page is copied first if another grid shares it.
  Item& edit(std::uint32_t number) {
    std::shared_ptr<Page>& page = pages_[number / kPage];
    if (page.use_count() > 1) page = std::make_shared<Page>(*page);
    return (*page)[number % kPage];
  }

  /// Calls `action` with the number of each item from `low` to `high` on both axes, in order.
  template <class Action>
  void for_each(TileKey low, TileKey high, const Action& action) const {
    if (low == high) {
      if (const std::uint32_t number = find(low); number != kNone) action(number);
      return;
    }
    const std::vector<TileKey>& all = index_->keys;
    auto key = std::ranges::lower_bound(all, low);
    while (key != all.end() && key->x <= high.x) {
      if (key->z >= low.z && key->z <= high.z) {
        action(static_cast<std::uint32_t>(key++ - all.begin()));
      } else {
        key = std::lower_bound(key, all.end(), TileKey{key->x + (key->z > high.z ? 1 : 0), low.z});
      }
    }
  }

 private:
  static constexpr std::uint32_t kPage = 64;
  using Page = std::array<Item, kPage>;

  struct Entry {
    TileKey key;
    std::uint32_t number = kNone;
  };

  struct Index {
    std::vector<TileKey> keys;
    std::vector<Entry> table;
  };

  std::uint32_t place_of(TileKey key) const {
    const std::uint32_t mixed =
        static_cast<std::uint32_t>(key.x) * 0x9E3779B1U + static_cast<std::uint32_t>(key.z) * 0x85EBCA77U;
    std::uint32_t place = (mixed >> 7U) & mask_;
    while (table_[place].number != kNone && table_[place].key != key) place = (place + 1) & mask_;
    return place;
  }

  std::shared_ptr<const Index> index_;
  const Entry* table_ = nullptr;
  std::uint32_t mask_ = 0;
  std::vector<std::shared_ptr<Page>> pages_;
};

}  // namespace maniple::nav
