// A hash table of vertex numbers, probed linearly.
#include "level/geometry/weld.hpp"

#include <bit>
#include <cstddef>

namespace maniple {
namespace {

std::size_t hash_of_place(Vec3 place) {
  std::uint64_t hash = 0;
  for (const float part : {place.x, place.y, place.z}) {
    // Adding zero turns -0 into 0.
    hash = (hash ^ std::bit_cast<std::uint32_t>(part + 0.0F)) * 0x9E3779B97F4A7C15U;
    hash ^= hash >> 32U;
  }
  return static_cast<std::size_t>(hash);
}

}  // namespace

std::vector<std::uint32_t> weld(std::span<const Vec3> vertices) {
  constexpr std::uint32_t kFree = ~0U;
  std::vector<std::uint32_t> table(2 * vertices.size(), kFree);
  std::vector<std::uint32_t> welded(vertices.size());
  for (std::uint32_t vertex = 0; vertex < vertices.size(); ++vertex) {
    std::size_t slot = hash_of_place(vertices[vertex]) % table.size();
    while (table[slot] != kFree && vertices[table[slot]] != vertices[vertex])
      slot = (slot + 1) % table.size();
    if (table[slot] == kFree) table[slot] = vertex;
    welded[vertex] = table[slot];
  }
  return welded;
}

}  // namespace maniple
