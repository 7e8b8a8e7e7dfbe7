// Helpers for the incremental rebuild of a navmesh's tiles and clusters.
#pragma once

#include <algorithm>
#include <iterator>
#include <numeric>
#include <span>
#include <vector>

#include "base/parallel.hpp"
#include "level/navmesh/sparse_grid.hpp"

namespace maniple::nav {

template <class T>
void sort_unique(std::vector<T>& items) {
  if (!std::ranges::is_sorted(items, std::less{})) std::ranges::sort(items, std::less{});
  items.erase(std::ranges::unique(items, std::equal_to{}).begin(), items.end());
}

/// The symmetric difference of two sorted lists.
template <class List>
auto differences(const List& a, const List& b) {
  std::vector<typename List::value_type> found;
  std::ranges::set_symmetric_difference(a, b, std::back_inserter(found), std::less{});
  return found;
}

/// The numbers of the items at `keys` and of their four neighbours, sorted.
template <class Item>
std::vector<std::uint32_t> with_neighbours(const SparseGrid<Item>& grid, std::span<const TileKey> keys) {
  std::vector<std::uint32_t> numbers;
  if (std::ranges::equal(keys, grid.keys())) {
    numbers.resize(keys.size());
    std::iota(numbers.begin(), numbers.end(), 0U);
    return numbers;
  }
  for (const TileKey key : keys) {
    for (const TileKey dir : kDirections) numbers.push_back(grid.find(key + dir));
  }
  std::erase(numbers, kNone);
  sort_unique(numbers);
  return numbers;
}

/// Calls `action` with each index below `count`, on several threads if there are enough to be worth it.
template <class Action>
void for_each_job(const ParallelFor& parallel_for, std::size_t count, const Action& action) {
  constexpr std::size_t kWorthSharing = 32;
  const ParallelFor alone;
  for_each_index(count < kWorthSharing ? alone : parallel_for, count, action);
}

/// Calls `action` with each of the numbered items, perhaps in parallel. An action may change only its own
/// item.
template <class Item, class Action>
void edit_each(SparseGrid<Item>& grid, std::span<const std::uint32_t> numbers,
               const ParallelFor& parallel_for, const Action& action) {
  std::vector<Item*> items;
  items.reserve(numbers.size());
  for (const std::uint32_t number : numbers) items.push_back(&grid.edit(number));
  for_each_job(parallel_for, items.size(), [&](std::size_t index) { action(*items[index]); });
}

/// A grid with these keys, and the items of `old` that it still has a square for.
template <class Grid>
Grid regridded(const Grid& old, std::vector<TileKey> keys) {
  if (keys == old.keys()) return old;
  Grid grid(std::move(keys));
  for (std::uint32_t was = 0; was < old.size(); ++was) {
    const std::uint32_t number = grid.find(old.stored(was).key);
    if (number == kNone) continue;
    const auto next = grid.stored(number).next;
    (grid.edit(number) = old.stored(was)).next = next;
  }
  return grid;
}

}  // namespace maniple::nav
