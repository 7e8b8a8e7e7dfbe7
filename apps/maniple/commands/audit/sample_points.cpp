#include "commands/audit/sample_points.hpp"

#include <fmt/core.h>

#include <map>
#include <random>
#include <tuple>

#include "commands/audit/xz_math.hpp"

namespace maniple::cli::audit {
namespace {

constexpr int kSamples = 5;  // along each side of a square, so that a passage between middles is not missed
constexpr float kSamePlace = 0.01F;  // m
constexpr double kMostSquares = 250000;
constexpr float kSteepest = 0.05F;  // `normal_y`; the world decides which slopes can be stood on

using Squares = std::map<std::pair<int, int>, std::vector<Vec3>>;

int square_of(int sample) {
  return static_cast<int>(std::floor(static_cast<float>(sample) / kSamples + 0.5F));
}

bool is_in(const Volume& zone, Vec3 point) {
  const Vec3 forward = direction_xz({}, zone.facing);
  const Vec3 offset = offset_xz(zone.at, point);
  return std::abs(dot_xz(forward, offset)) <= zone.length / 2 &&
         std::abs(cross_xz(forward, offset)) <= zone.width / 2 && point.y >= zone.at.y - 0.01F &&
         point.y <= zone.at.y + zone.height;
}

std::optional<float> height_at(const Triangle& corners, Vec3 point) {
  const Vec3 b = offset_xz(corners[0], corners[1]);
  const Vec3 c = offset_xz(corners[0], corners[2]);
  const Vec3 p = offset_xz(corners[0], point);
  const float u = cross_xz(p, c) / cross_xz(b, c);
  const float v = cross_xz(b, p) / cross_xz(b, c);
  constexpr float kSeam = 1e-4F;
  if (u < -kSeam || v < -kSeam || u + v > 1 + kSeam) return std::nullopt;
  return corners[0].y + u * (corners[1].y - corners[0].y) + v * (corners[2].y - corners[0].y);
}

void sample(const Triangle& corners, float pitch, const std::optional<Volume>& zone, Squares& squares) {
  const auto range = [&](float Vec3::* axis) {
    auto [low, high] = std::minmax({corners[0].*axis, corners[1].*axis, corners[2].*axis});
    if (zone) {
      low = std::max(low, zone->at.*axis - (zone->length + zone->width) / 2);
      high = std::min(high, zone->at.*axis + (zone->length + zone->width) / 2);
    }
    return std::pair(static_cast<int>(std::ceil(low / pitch)), static_cast<int>(std::floor(high / pitch)));
  };
  const auto [west, east] = range(&Vec3::x);
  const auto [north, south] = range(&Vec3::z);
  for (int row = north; row <= south; ++row) {
    for (int column = west; column <= east; ++column) {
      const Vec3 over = {static_cast<float>(column) * pitch, 0, static_cast<float>(row) * pitch};
      const std::optional<float> height = height_at(corners, over);
      if (height && (!zone || is_in(*zone, raised(over, *height))))
        squares[{square_of(row), square_of(column)}].push_back(raised(over, *height));
    }
  }
}

std::optional<Vec3> stand(World& world, const Profile& player, Vec3 at) {
  const Result<Id> id = world.add_player({.at = at, .profile = player});
  if (!id) return std::nullopt;
  const Vec3 ground = world.body(*id)->ground;
  world.remove(*id);
  // Placed on top of something too small to stand on, the player lands on the floor beside it.
  if (std::abs(ground.y - at.y) > player.step / 2 + 0.05F) return std::nullopt;
  return ground;
}

void append_mesh(const Mesh& part, Mesh& whole) {
  const auto first = static_cast<std::uint32_t>(whole.vertices.size());
  whole.blocks.resize(whole.triangles.size(), Blocks::both);
  whole.blocks.insert(whole.blocks.end(), part.blocks.begin(), part.blocks.end());
  whole.vertices.insert(whole.vertices.end(), part.vertices.begin(), part.vertices.end());
  for (const auto& [a, b, c] : part.triangles) whole.triangles.push_back({first + a, first + b, first + c});
}

}  // namespace

Result<Mesh> whole_mesh(const Scene& scene, const Level& level) {
  Mesh whole = level.mesh();
  for (const Piece& piece : scene.pieces) {
    if (piece.kind != PieceKind::geometry) continue;
    const SceneLevel& source = piece.geometry;
    if (!source.file.empty()) {
      const Result<Mesh> mesh =
          load_mesh(Scene{.path = scene.path, .level = source}.level_path(), source.import);
      if (!mesh) return mesh.error();
      append_mesh(*mesh, whole);
    }
    // A level is what turns boxes into triangles. It is refused if there are none, or none that is solid.
    if (const Result<Level> boxes = make_level(Mesh{}, {.boxes = source.boxes}))
      append_mesh(boxes->mesh(), whole);
  }
  return whole;
}

std::vector<Triangle> solid_triangles(const Mesh& mesh) {
  std::vector<Triangle> solid;
  for (std::size_t index = 0; index < mesh.triangles.size(); ++index) {
    if (index < mesh.blocks.size() && mesh.blocks[index] == Blocks::sight) continue;
    const auto& [a, b, c] = mesh.triangles[index];
    solid.push_back({mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]});
  }
  return solid;
}

float normal_y(const Triangle& triangle) {
  const auto side = [&](int to) {
    return Vec3{triangle[to].x - triangle[0].x, triangle[to].y - triangle[0].y,
                triangle[to].z - triangle[0].z};
  };
  const Vec3 b = side(1);
  const Vec3 c = side(2);
  const Vec3 normal = {b.y * c.z - b.z * c.y, b.z * c.x - b.x * c.z, b.x * c.y - b.y * c.x};
  const float size = std::sqrt(normal.x * normal.x + normal.y * normal.y + normal.z * normal.z);
  return size > 0 ? normal.y / size : 0;
}

Result<std::vector<Vec3>> choose_points(const Mesh& mesh, World& world, const Profile& player,
                                        const Settings& settings, const std::optional<Volume>& zone) {
  const float spacing = settings.spacing;
  double area = summarise(mesh, player.slope).walkable_area;
  if (zone) area = std::min(area, static_cast<double>(zone->length) * zone->width);
  if (area > kMostSquares * spacing * spacing) {
    return Error{
        ErrorCode::invalid_argument,
        fmt::format(
            "{:.0f} square metres of floor are too many for --spacing {}; give {:.1f} or more, or a --zone",
            area, spacing, std::sqrt(area / kMostSquares) + 0.05)};
  }
  Squares squares;
  for (const Triangle& triangle : solid_triangles(mesh)) {
    if (normal_y(triangle) > kSteepest) sample(triangle, spacing / kSamples, zone, squares);
  }

  std::vector<Vec3> points;
  std::mt19937 engine;  // NOLINT(cert-msc32-c,cert-msc51-cpp): an audit must be repeatable.
  for (auto& [square, samples] : squares) {
    const auto draw = [&](int line) {
      const int sample = settings.random ? static_cast<int>(engine() % kSamples) - kSamples / 2 : 0;
      return static_cast<float>(line) * spacing + static_cast<float>(sample) * spacing / kSamples;
    };
    const Vec3 centre = {draw(square.second), 0, draw(square.first)};
    std::ranges::sort(samples, {},
                      [&](Vec3 at) { return std::tuple(distance_xz(centre, at), at.y, at.x, at.z); });
    const std::size_t first = points.size();
    for (const Vec3 at : samples) {
      const auto is_same_storey = [&](Vec3 other) { return std::abs(other.y - at.y) < player.height; };
      if (std::ranges::any_of(std::span(points).subspan(first), is_same_storey)) continue;
      const auto is_allowed = [&](Vec3 place) {
        return !settings.random || distance_xz(centre, place) < kSamePlace;
      };
      const std::optional<Vec3> place = is_allowed(at) ? stand(world, player, at) : std::nullopt;
      if (place && is_allowed(*place)) points.push_back(*place);
    }
  }
  if (!points.empty()) return points;
  return Error{
      ErrorCode::off_level,
      fmt::format("a player of radius {} m can stand at no point of the grid{}; lower --spacing, or check "
                  "the level's scale",
                  player.radius, zone ? " in that zone" : "")};
}

}  // namespace maniple::cli::audit
