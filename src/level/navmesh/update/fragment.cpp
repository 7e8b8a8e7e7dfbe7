#include "level/navmesh/update/fragment.hpp"

#include <utility>

namespace maniple::nav {
namespace {

constexpr double kOnLine = 1e-5;  // m; a corner this near a line is on it, so no thinner fragment is cut off

int side_of(double beyond) {
  return static_cast<int>(beyond > kOnLine) - static_cast<int>(beyond < -kOnLine);
}

/// The part on the outside (`kept` 1) or the inside (-1) of a line that passes through the fragment.
Fragment part_of(const Fragment& fragment, const HalfPlane& line, int kept) {
  Fragment part{.baked = fragment.baked, .kind = fragment.kind, .cost = fragment.cost};
  const std::size_t count = fragment.corners.size();
  part.corners.reserve(count + 1);
  part.beyond.reserve(count + 1);
  const auto add = [&](Point corner, std::uint32_t beyond) {
    part.corners.push_back(corner);
    part.beyond.push_back(beyond);
  };
  for (std::size_t i = 0; i < count; ++i) {
    const Point from = fragment.corners[i];
    const Point to = fragment.corners[(i + 1) % count];
    const double start = line.beyond(from);
    const double end = line.beyond(to);
    const int here = side_of(start) * kept;
    const int next = side_of(end) * kept;
    if (here >= 0) add(from, here == 0 && next < 0 ? fragment.baked : fragment.beyond[i]);
    if (here * next < 0)
      add(lerp(from, to, start / (start - end)), here > 0 ? fragment.baked : fragment.beyond[i]);
  }
  return part;
}

}  // namespace

Fragment split_off(Fragment& fragment, const HalfPlane& side) {
  bool outside = false;
  bool inside = false;
  for (const Point corner : fragment.corners) {
    outside = outside || side_of(side.beyond(corner)) > 0;
    inside = inside || side_of(side.beyond(corner)) < 0;
  }
  if (!outside) return {};
  if (!inside) return std::exchange(fragment, {});
  Fragment rest = part_of(fragment, side, 1);
  fragment = part_of(fragment, side, -1);
  return rest;
}

Fragment clipped(Fragment fragment, std::span<const HalfPlane> sides, double margin) {
  for (const HalfPlane& side : sides) split_off(fragment, {side.outward, side.offset + margin});
  return fragment;
}

}  // namespace maniple::nav
