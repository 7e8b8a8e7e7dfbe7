#include "level/layouts.hpp"

#include <span>

#include "../../bench/paths/city.hpp"

namespace maniple::test {
namespace {

/// Calls `action` with the low corner of each square of a grid.
template <class Action>
void for_squares(float half, float x_side, float z_side, const Action& action) {
  for (int x = 0; static_cast<float>(x + 1) * x_side < 2 * half; ++x) {
    for (int z = 0; static_cast<float>(z + 1) * z_side < 2 * half; ++z)
      action(static_cast<float>(x) * x_side - half, static_cast<float>(z) * z_side - half);
  }
}

void add_walls(TestLevel& site, Layout layout, float half, Rng& rng) {
  const auto add = [&](float x, float z, float length, float width) {
    site.boxes.push_back(wall(x, x + length, z, z + width));
  };
  // A period that divides a tile's side meets every seam in the same way.
  const float period = rng.below(2) == 0 ? 8 : rng.between(5, 9);
  switch (layout) {
    case Layout::piers:
      for_squares(half, period, 2 * period, [&](float x, float z) { add(x, z, 2, period); });
      break;
    case Layout::pillars:
      for_squares(half, period, period, [&](float x, float z) { add(x, z, 1, 1); });
      break;
    case Layout::blocks:
      for_squares(half, 12, 12, [&](float x, float z) {
        constexpr std::array kSizes = {0.4F, 1.0F, 3.0F, 9.0F};
        const Vec3 at = rng.point({x, 0, z}, 8);
        const float length = kSizes.at(rng.below(4));
        add(at.x, at.z, length, kSizes.at(rng.below(4)));
      });
      break;
    case Layout::maze:
      for_squares(half, period, period, [&](float x, float z) {
        const bool is_along_x = rng.below(2) == 0;
        if (rng.below(10) > 0) add(x, z, is_along_x ? period : 0.3F, is_along_x ? 0.3F : period);
      });
      break;
    case Layout::city:
      const bench::City city = bench::make_city(2 * half, static_cast<std::uint32_t>(rng.below(1000)));
      for (const Box& box : std::span(city.boxes).subspan(1))
        add(box.min.x - half, box.min.z - half, box.max.x - box.min.x, box.max.z - box.min.z);
  }
}

}  // namespace

TestLevel site_of(Layout layout, float half, unsigned seed) {
  Rng rng(seed);
  TestLevel site = field(half);
  site.cell = 0.25F;
  site.turn = seed % 2 == 0 ? 0 : rng.between(0, 90);
  site.origin = rng.point({}, seed % 3 == 0 ? 3000 : 30);
  add_walls(site, layout, half, rng);
  return site;
}

Vec3 place_on(const Surface& surface, const TestLevel& site, Vec3 local, float reach, Rng& rng) {
  for (std::vector<Edge> edges;;) {
    const Place place = surface.locate(site.place(rng.point(local, reach)), 1);
    if (place.found != Answer::yes || place.at.y > 1) continue;
    // A point that is on an edge may be on either side of it.
    surface.edges_near(place.at, 0.005F, edges);
    if (edges.empty()) return place.at;
  }
}

}  // namespace maniple::test
