#include "level/search/chokepoints.hpp"

#include <algorithm>
#include <tuple>

#include "level/navmesh/query/point_queries.hpp"
#include "level/navmesh/query/raycast.hpp"
#include "level/search/corridor.hpp"

namespace maniple::nav {
namespace {

constexpr float kDensest =
    0.6F;  // of the spacing; of two sections nearer than this, the narrower stands for both
constexpr std::size_t kSectionsForOneWork = 32;

/// On every storey, in no order.
std::uint32_t append_crossed(const Slot& slot, float widest, Vec3 from, Waypoint to,
                             std::vector<Chokepoint>& narrows) {
  if (!slot.grid) return 1;
  const Vec2 way = between(from, to.at);
  const float size = length(way);
  for (const auto& [start, across, height] : slot.grid->sections) {
    const float sideways = cross(way, start - flat(from));
    const float sweep = cross(way, across);
    if (sideways * (sideways + sweep) > 0) continue;
    const float width = length(across);
    if (width >= widest || std::abs(sweep) <= kAlongPassage * size * width) continue;
    const float share = cross(start - flat(from), across) / sweep;
    if (share < 0 || share >= 1 || tile_at(flat(from) + way * share) != slot.key) continue;
    narrows.push_back({raised(start + across * 0.5F, height),
                       right_of(across) * ((sweep > 0 ? -1.0F : 1.0F) / width), to.to_go + (1 - share) * size,
                       width});
  }
  return 1 + static_cast<std::uint32_t>(slot.grid->sections.size() / kSectionsForOneWork);
}

}  // namespace

std::uint32_t append_narrows(const NavMesh& mesh, float radius, Vec3 from, Waypoint to,
                             std::vector<Chokepoint>& narrows) {
  const std::size_t first = narrows.size();
  std::uint32_t work = 0;
  const Point start = point_of(from);
  const Point end = point_of(to.at);
  const Bounds bounds = bounds_of(std::array{start, end});
  for (int x = tile_near(bounds.min).x; x <= tile_near(bounds.max).x; ++x) {
    const Bounds column = square_of({x, 0});
    const auto z_at = [&](double at, Point otherwise) {
      return start.x == end.x ? otherwise
                              : mix(start, end, std::clamp((at - start.x) / (end.x - start.x), 0.0, 1.0));
    };
    const Bounds part = bounds_of(std::array{z_at(column.min.x, start), z_at(column.max.x, end)});
    for (int z = tile_near(part.min).z; z <= tile_near(part.max).z; ++z) {
      const std::uint32_t slot = mesh.slots.find({x, z});
      if (slot != kNone && mesh.slots.stored(slot).is_loaded())
        work += append_crossed(mesh.slots.stored(slot), chokepoint_width(radius), from, to, narrows);
    }
  }
  if (narrows.size() == first) return work;
  std::ranges::sort(std::span(narrows).subspan(first), {}, [](const Chokepoint& one) {
    return std::tuple(-one.to_go, one.width, one.middle.y, one.middle.x, one.middle.z, one.heading.x,
                      one.heading.z);
  });

  // Only the polygons on the way tell which storey the walk is on.
  const Spot spot = spot_at(mesh, from);
  InPolygon at = {spot.on.polygon, start};
  std::size_t kept = first;
  for (std::size_t i = first; i < narrows.size() && spot.found == Answer::yes; ++i) {
    const Chokepoint narrow = narrows[i];
    const Point point = mix(end, start, (narrow.to_go - to.to_go) / norm(end - start));
    at = {cast(mesh, at.polygon, at.at, point).last, point};
    ++work;
    if (std::abs(mesh.patch(at.polygon).rough_height(at.polygon.index, point) - narrow.middle.y) >
        mesh.storey)
      continue;
    const bool is_crowded =
        kept > 0 && narrows[kept - 1].to_go - narrow.to_go < kDensest * section_spacing(radius);
    if (!is_crowded) {
      narrows[kept++] = narrow;
    } else if (narrow.width < narrows[kept - 1].width) {
      narrows[kept - 1] = {narrow.middle, narrow.heading, narrows[kept - 1].to_go, narrow.width};
    }
  }
  narrows.resize(kept);
  return work;
}

}  // namespace maniple::nav
