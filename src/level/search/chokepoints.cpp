#include "level/search/chokepoints.hpp"

#include <algorithm>
#include <tuple>

#include "level/navmesh/query/point_queries.hpp"
#include "level/navmesh/query/raycast.hpp"
#include "level/search/corridor.hpp"

namespace maniple::nav {
namespace {

constexpr float kDensest =
    0.6F;  // of the spacing; of two sections nearer than this, only the narrower is kept
constexpr std::size_t kSectionsForOneWork = 32;

/// Appends the tile's sections that the walk crosses, on every storey and in no order. Returns the work done.
std::uint32_t append_crossed(const NavMesh& mesh, const NavTile& tile, float widest, Vec3 from, Waypoint to,
                             std::vector<Chokepoint>& chokepoints) {
  const std::span<const CrossSection> sections = mesh.tiles.sections(tile, mesh.build);
  const Vec2 dir = offset_xz(from, to.at);
  const float size = length(dir);
  for (const auto& [start, across, height] : sections) {
    const float sideways = cross(dir, start - flat(from));
    const float sweep = cross(dir, across);
    if (sideways * (sideways + sweep) > 0) continue;
    const float width = length(across);
    if (width >= widest || std::abs(sweep) <= kAlongPassage * size * width) continue;
    const float share = cross(start - flat(from), across) / sweep;
    if (share < 0 || share >= 1 || tile_at(flat(from) + dir * share) != tile.key) continue;
    chokepoints.push_back({with_y(start + across * 0.5F, height),
                           right_of(across) * ((sweep > 0 ? -1.0F : 1.0F) / width),
                           to.to_go + (1 - share) * size, width});
  }
  return 1 + static_cast<std::uint32_t>(sections.size() / kSectionsForOneWork);
}

}  // namespace

std::uint32_t append_chokepoints(const NavMesh& mesh, float radius, Vec3 from, Waypoint to,
                                 std::vector<Chokepoint>& chokepoints) {
  const std::size_t first = chokepoints.size();
  std::uint32_t work = 0;
  const Point start = point_of(from);
  const Point end = point_of(to.at);
  const Bounds bounds = bounds_of(std::array{start, end});
  for (int x = tile_near(bounds.min).x; x <= tile_near(bounds.max).x; ++x) {
    const Bounds column = square_of({x, 0});
    const auto z_at = [&](double at, Point otherwise) {
      return start.x == end.x ? otherwise
                              : lerp(start, end, std::clamp((at - start.x) / (end.x - start.x), 0.0, 1.0));
    };
    const Bounds part = bounds_of(std::array{z_at(column.min.x, start), z_at(column.max.x, end)});
    for (int z = tile_near(part.min).z; z <= tile_near(part.max).z; ++z) {
      const std::uint32_t tile = mesh.tiles.find({x, z});
      if (tile != kNone && mesh.tiles.stored(tile).is_loaded())
        work +=
            append_crossed(mesh, mesh.tiles.stored(tile), chokepoint_width(radius), from, to, chokepoints);
    }
  }
  if (chokepoints.size() == first) return work;
  std::ranges::sort(std::span(chokepoints).subspan(first), {}, [](const Chokepoint& one) {
    return std::tuple(-one.to_go, one.width, one.middle.y, one.middle.x, one.middle.z, one.heading.x,
                      one.heading.z);
  });

  // Only the polygons on the way tell which storey the walk is on.
  const Location location = location_at(mesh, from);
  PolygonPoint at = {location.on.polygon, start};
  std::size_t kept = first;
  for (std::size_t i = first; i < chokepoints.size() && location.found == Answer::yes; ++i) {
    const Chokepoint chokepoint = chokepoints[i];
    const Point point = lerp(end, start, (chokepoint.to_go - to.to_go) / norm(end - start));
    at = {cast(mesh, at.polygon, at.at, point).last, point};
    ++work;
    if (std::abs(mesh.carved(at.polygon).rough_height(at.polygon.index, point) - chokepoint.middle.y) >
        mesh.storey)
      continue;
    const bool is_crowded =
        kept > 0 && chokepoints[kept - 1].to_go - chokepoint.to_go < kDensest * section_spacing(radius);
    if (!is_crowded) {
      chokepoints[kept++] = chokepoint;
    } else if (chokepoint.width < chokepoints[kept - 1].width) {
      chokepoints[kept - 1] = {chokepoint.middle, chokepoint.heading, chokepoints[kept - 1].to_go,
                               chokepoint.width};
    }
  }
  chokepoints.resize(kept);
  return work;
}

}  // namespace maniple::nav
