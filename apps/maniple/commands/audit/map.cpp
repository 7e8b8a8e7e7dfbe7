#include "commands/audit/map.hpp"

#include <fmt/format.h>

#include <set>

#include "commands/audit/sample_points.hpp"

namespace maniple::cli::audit {
namespace {

constexpr float kGrain = 0.05F;      // m, the unit of the plan's numbers; map.js has it too
constexpr float kFloor = 0.6F;       // upness
constexpr float kLowestWall = 0.3F;  // m

long grains(float metres) { return std::lround(metres / kGrain); }

template <class Rows>
std::string list_of(const Rows& rows) {
  std::string text;
  for (const auto& row : rows) text += fmt::format("{}[{}]", text.empty() ? "" : ",", fmt::join(row, ","));
  return '[' + text + ']';
}

/// Floors are a height and three corners. Walls are a bottom, a top and two ends.
std::string plan_of(const Mesh& mesh) {
  std::set<std::array<long, 7>> floors;
  std::set<std::array<long, 6>> walls;
  for (Triangle corners : solid_triangles(mesh)) {
    const auto& [a, b, c] = corners;
    const auto [low, high] = std::minmax({a.y, b.y, c.y});
    const float up = upness(corners);
    if (up > kFloor) {
      if (std::abs(cross(between(a, b), between(a, c))) < kGrain * kGrain) continue;
      floors.insert({grains((low + high) / 2), grains(a.x), grains(a.z), grains(b.x), grains(b.z),
                     grains(c.x), grains(c.z)});
    } else if (up > -kFloor / 2 && high - low >= kLowestWall) {
      // Its most level side is the one that runs along the wall.
      std::ranges::sort(corners, {}, [](Vec3 at) { return std::tuple(at.y, at.x, at.z); });
      const bool is_foot = b.y - a.y <= c.y - b.y;
      const Vec3 from = is_foot ? a : b;
      const Vec3 to = is_foot ? b : c;
      walls.insert({grains(low), grains(high), grains(from.x), grains(from.z), grains(to.x), grains(to.z)});
    }
  }
  return fmt::format(R"("floors":{},"walls":{})", list_of(floors), list_of(walls));
}

/// Obstacles are a bottom, a top, whether they are open, and four corners. Links are two points.
std::string scenery_of(const Scene& scene) {
  std::vector<std::vector<long>> obstacles;
  std::vector<std::array<long, 6>> links;
  for (const Piece& piece : scene.pieces) {
    if (piece.kind == PieceKind::link) {
      const auto& [from, to] = std::pair(piece.link.from, piece.link.to);
      links.push_back(
          {grains(from.y), grains(to.y), grains(from.x), grains(from.z), grains(to.x), grains(to.z)});
    }
    if (piece.kind != PieceKind::door && piece.kind != PieceKind::obstacle) continue;
    const Volume& block = piece.obstacle.volume;
    const Flat forward = towards({}, block.facing);
    std::vector<long> row = {grains(block.at.y), grains(block.at.y + block.height),
                             piece.obstacle.open ? 1 : 0};
    for (const Flat side : {Flat{1, 1}, {1, -1}, {-1, -1}, {-1, 1}}) {
      const Vec3 corner = moved(moved(block.at, forward, side.x * block.length / 2), right_of(forward),
                                side.z * block.width / 2);
      row.insert(row.end(), {grains(corner.x), grains(corner.z)});
    }
    obstacles.push_back(std::move(row));
  }
  return fmt::format(R"("obstacles":{},"links":{})", list_of(obstacles), list_of(links));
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
  std::vector<float> radii;
  radii.reserve(plan.cast.size());
  for (const Actor& unit : plan.cast) radii.push_back(unit.def.profile.radius);
  return fmt::format(
      "{}<script>\nconst level = {{{},{},\"unitRadii\":[{}]}};\nconst report = {};\n{}</script>\n</html>\n",
      map_page(), plan_of(plan.mesh), scenery_of(plan.ground), fmt::join(radii, ","),
      without_tags(to_json(report)), map_script());
}

}  // namespace maniple::cli::audit
