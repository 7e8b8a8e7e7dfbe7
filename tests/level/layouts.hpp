// Seeded floor plans of several kinds, each at its own angle to the tiles.
#pragma once

#include <array>
#include <cstdint>
#include <ostream>

#include "level/rng.hpp"

namespace maniple::test {

enum class Layout : std::uint8_t { piers, blocks, pillars, maze, city };

inline std::ostream& operator<<(std::ostream& out, Layout layout) {
  constexpr std::array kNames = {"Piers", "Blocks", "Pillars", "Maze", "City"};
  return out << kNames.at(static_cast<std::size_t>(layout));
}

/// The site reaches `half` metres each way from its own origin.
TestLevel site_of(Layout layout, float half, unsigned seed);

/// A place to stand on its ground floor, within `reach` of a point of the site on each axis.
Vec3 place_on(const Surface& surface, const TestLevel& site, Vec3 local, float reach, Rng& rng);

}  // namespace maniple::test
