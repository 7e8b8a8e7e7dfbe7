#include "commands/audit/map.hpp"

#include <fmt/core.h>

#include <set>

#include "commands/audit/sample_points.hpp"
#include "io/json.hpp"

namespace maniple::cli::audit {
namespace {

constexpr float kMapUnit = 0.05F;    // m, the unit of the map's numbers; map.js has it too
constexpr float kFloor = 0.6F;       // `normal_y`
constexpr float kLowestWall = 0.3F;  // m

long map_units(float metres) { return std::lround(metres / kMapUnit); }

/// Floors are a height and three corners. Walls are a bottom, a top and two ends.
Json mesh_outline(const Mesh& mesh) {
  std::set<std::array<long, 7>> floors;
  std::set<std::array<long, 6>> walls;
  for (Triangle corners : solid_triangles(mesh)) {
    const auto& [a, b, c] = corners;
    const auto [low, high] = std::minmax({a.y, b.y, c.y});
    const float up = normal_y(corners);
    if (up > kFloor) {
      if (std::abs(cross_xz(offset_xz(a, b), offset_xz(a, c))) < kMapUnit * kMapUnit) continue;
      floors.insert({map_units((low + high) / 2), map_units(a.x), map_units(a.z), map_units(b.x),
                     map_units(b.z), map_units(c.x), map_units(c.z)});
    } else if (up > -kFloor / 2 && high - low >= kLowestWall) {
      // The triangle's most level side runs along the wall.
      std::ranges::sort(corners, {}, [](Vec3 at) { return std::tuple(at.y, at.x, at.z); });
      const bool is_foot = b.y - a.y <= c.y - b.y;
      const Vec3 from = is_foot ? a : b;
      const Vec3 to = is_foot ? b : c;
      walls.insert({map_units(low), map_units(high), map_units(from.x), map_units(from.z), map_units(to.x),
                    map_units(to.z)});
    }
  }
  return {{"floors", floors}, {"walls", walls}};
}

/// Obstacles are a bottom, a top, whether they are open, and four corners. Links are two points.
Json scenery_outline(const Scene& scene) {
  std::vector<std::vector<long>> obstacles;
  std::vector<std::array<long, 6>> links;
  for (const Piece& piece : scene.pieces) {
    if (piece.kind == PieceKind::link) {
      const auto& [from, to] = std::pair(piece.link.from, piece.link.to);
      links.push_back({map_units(from.y), map_units(to.y), map_units(from.x), map_units(from.z),
                       map_units(to.x), map_units(to.z)});
    }
    if (piece.kind != PieceKind::door && piece.kind != PieceKind::obstacle) continue;
    const Volume& block = piece.obstacle.volume;
    const Vec3 forward = direction_xz({}, block.facing);
    std::vector<long> row = {map_units(block.at.y), map_units(block.at.y + block.height),
                             piece.obstacle.open ? 1 : 0};
    for (const Vec3 side : {Vec3{1, 0, 1}, {1, 0, -1}, {-1, 0, -1}, {-1, 0, 1}}) {
      const Vec3 corner = moved(moved(block.at, forward, side.x * block.length / 2), right_of(forward),
                                side.z * block.width / 2);
      row.insert(row.end(), {map_units(corner.x), map_units(corner.z)});
    }
    obstacles.push_back(std::move(row));
  }
  return {{"obstacles", obstacles}, {"links", links}};
}

/// So that no name can end the script that it stands in.
std::string without_tags(std::string_view json) {
  std::string safe;
  for (const char letter : json) {
    if (letter == '<') {
      safe += "\\u003c";
    } else {
      safe += letter;
    }
  }
  return safe;
}

}  // namespace

std::string draw_map(const Plan& plan, const Report& report) {
  Json level = mesh_outline(plan.mesh);
  level.update(scenery_outline(plan.base));
  for (const Actor& unit : plan.unit_types) level["unitRadii"].push_back(shortest(unit.def.profile.radius));
  return fmt::format("{}<script>\nconst level = {};\nconst report = {};\n{}</script>\n</html>\n", map_page(),
                     json_text(level), without_tags(to_json(report)), map_script());
}

}  // namespace maniple::cli::audit
