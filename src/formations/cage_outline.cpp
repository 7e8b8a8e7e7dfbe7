#include "formations/cage_outline.hpp"

#include <algorithm>

#include "base/angle.hpp"

namespace maniple {
namespace {

// In unit radii.
constexpr float kPieceLength = 0.6F;
constexpr float kRayPitch = 0.8F;      // along the outline; whatever stops a unit is wider than this
constexpr float kFineRayPitch = 0.3F;  // where the level cuts the outline
constexpr float kPointPitch = 0.1F;
constexpr float kWallRange = 1.5F;  // beyond which a wall is of no use
constexpr float kContact = 0.15F;   // within which a point is on an edge

constexpr int kLeastRays = 24;
constexpr int kMaxHalvings = 4;
constexpr float kWallSlack = 0.3F;  // m by which a wall may be further from its edge than a unit's radius
constexpr int kWallBisections = 3;
constexpr float kWallFan = 0.4F;        // radians to each side, for the corners that edges cut
constexpr float kSubjectBerth = 0.02F;  // m between the subject and a unit
constexpr float kOutlineRise = 0.4F;    // m by which the floor is taken to rise and fall in the cage

/// Moves a point away from the edges beside it, so that rays from there do not graze them.
Vec3 away_from_edges(const Surface& surface, NavQuery& nav, Vec3 point, float reach) {
  constexpr int kSpokes = 8;
  Vec2 sum;
  for (int spoke = 0; spoke < kSpokes; ++spoke) {
    const Vec2 way = rotation(2 * kPi * static_cast<float>(spoke) / kSpokes - kPi) * reach;
    sum += way * (nav.trace(surface, point, point + way).fraction / kSpokes);
  }
  const Trace walk = nav.trace(surface, point, point + sum);
  return walk.fraction < 1 ? point : with_y(flat(point) + sum, walk.height);
}

}  // namespace

CageOutline::CageOutline(const Formation& formation, const Surface& surface, Vec3 origin, Row subject,
                         Vec3 subject_at, const FormationContext& ctx)
    : formation_(formation),
      surface_(surface),
      ctx_(ctx),
      origin_(away_from_edges(surface, ctx.nav, origin, formation.widest.radius)),
      subject_at_(subject_at),
      probe_(formation, subject, origin.y - kOutlineRise, origin.y + kOutlineRise, ctx) {
  for (const FormationSlot& slot : formation.slots) reach_ = std::max(reach_, length(slot.offset));
  const float radius = formation.widest.radius;
  const float range = reach_ + kWallRange * radius;
  std::vector<Edge> edges;
  surface.edges_near(origin_, range, edges);
  for (const Edge& edge : edges) {
    const float size = distance_xz(edge.from, edge.to);
    if (size < kTiny) continue;
    const float middle = dot(offset_xz(edge.from, origin_), offset_xz(edge.from, edge.to)) / size;
    const float first = std::max(middle - range, 0.0F) / size;
    const float last = std::min(middle + range, size) / size;
    const int count = ceil_to_int((last - first) * size / (kPieceLength * radius));
    const auto point = [&](int number) {
      return lerp(edge.from, edge.to,
                  first + (last - first) * static_cast<float>(number) / static_cast<float>(count));
    };
    for (int number = 0; number < count; ++number) {
      if (distance_xz(point(number), origin_) < range)
        pieces_.push_back({{point(number), point(number + 1)}});
    }
  }
}

/// Between the radii of the two slots that are nearest in bearing.
float CageOutline::radius_towards(Vec2 way) const {
  if (formation_.pattern == Pattern::cross4 || formation_.pattern == Pattern::cordon ||
      formation_.pattern == Pattern::ring)
    return length(formation_.slots.front().offset);
  Vec2 left = -way;
  Vec2 right = -way;
  for (const FormationSlot& slot : formation_.slots) {
    Vec2& nearest = cross(way, slot.offset) > 0 ? right : left;
    if (dot(direction(slot.offset), way) > dot(direction(nearest), way)) nearest = slot.offset;
  }
  return cross(left, right) / cross(way, right - left);
}

CageOutline::Ray CageOutline::cast(Vec2 way, float scale) {
  const float least = formation_.widest.radius + formation_.subject_radius + 2 * kSubjectBerth;
  const Vec2 offset = way * std::max(scale * radius_towards(way), least);
  const Vec3 goal = with_y(flat(formation_.centre) + offset, origin_.y);
  const Trace walk = ctx_.nav.trace(surface_, origin_, goal);
  met_unknown_ = met_unknown_ || walk.clear == Answer::unknown;
  return {way, with_y(flat(lerp(origin_, goal, walk.fraction)), walk.height), walk.fraction < 1};
}

float CageOutline::wall_gap_of(EdgePiece& piece) {
  if (std::exchange(piece.is_probed, true)) return piece.wall_gap;
  const float radius = formation_.widest.radius;
  const Vec2 out = -right_of(direction(offset_xz(piece.edge.from, piece.edge.to)));
  Vec3 foot = lerp(piece.edge.from, piece.edge.to, 0.5F);
  if (const Place place = surface_.locate(foot + out * -0.02F, 0.1F); place.found == Answer::yes)
    foot = place.at;
  for (const float angle : {0.0F, -kWallFan, kWallFan}) {
    const Vec2 way = turned(out, rotation(angle));
    const std::optional<float> far = probe_.distance_to_wall(foot, way, radius + kWallSlack, kWallBisections);
    if (!far || probe_.can_stand_at(foot + way * *far)) continue;
    piece.wall_gap = std::max(*far - radius - (radius + kWallSlack) / (2U << kWallBisections), 0.0F);
    break;
  }
  return piece.wall_gap;
}

void CageOutline::add_point(Vec3 at) {
  const float radius = formation_.widest.radius;
  ArcPoint point = {at, kEndless,
                    distance_xz(at, subject_at_) >= radius + formation_.subject_radius + kSubjectBerth};
  bool is_against_wall = false;
  for (EdgePiece& piece : pieces_) {
    if (length_squared(offset_xz(at, piece.edge.from)) > square((kWallRange + kPieceLength) * radius) ||
        std::abs(piece.edge.from.y - at.y) > formation_.widest.height / 2)
      continue;
    const float off = length(to_segment(at, piece.edge.from, piece.edge.to));
    const float behind = wall_gap_of(piece);
    point.wall_gap = std::min(point.wall_gap, off + behind);
    if (off < kContact * radius) (behind < kEndless ? is_against_wall : point.is_on_edge) = true;
  }
  points_.push_back(point);
  is_against_wall_.push_back(is_against_wall && !point.is_on_edge);
}

/// Adds the points from one ray's end up to the next's, with more rays in between where either is cut.
void CageOutline::add_points(const Ray& from, const Ray& to, float scale, int halvings) {
  const float radius = formation_.widest.radius;
  const float apart = distance_xz(from.end, to.end);
  if ((from.is_cut || to.is_cut) && apart > kFineRayPitch * radius && halvings > 0) {
    const Ray middle = cast(direction(from.way + to.way), scale);
    add_points(from, middle, scale, halvings - 1);
    add_points(middle, to, scale, halvings - 1);
    return;
  }
  const int count = std::max(1, ceil_to_int(apart / (kPointPitch * radius)));
  for (int number = 0; number < count; ++number)
    add_point(lerp(from.end, to.end, static_cast<float>(number) / static_cast<float>(count)));
}

std::vector<Arc> CageOutline::arcs(float scale) {
  points_.clear();
  is_against_wall_.clear();
  const int rays =
      std::max(kLeastRays, ceil_to_int(2 * kPi * scale * reach_ / (kRayPitch * formation_.widest.radius)));
  const Ray first = cast(formation_.facing, scale);
  Ray last = first;
  for (int number = 1; number <= rays; ++number) {
    const float angle = wrapped(2 * kPi * static_cast<float>(number) / static_cast<float>(rays));
    const Ray next = number == rays ? first : cast(turned(formation_.facing, rotation(angle)), scale);
    add_points(std::exchange(last, next), next, scale, kMaxHalvings);
  }

  const std::size_t count = points_.size();
  const auto wall =
      static_cast<std::size_t>(std::ranges::find(is_against_wall_, true) - is_against_wall_.begin());
  if (wall == count) {
    // A loop begins with a unit, which is best put where the subject leaves it no choice.
    auto start = std::ranges::adjacent_find(
        points_, [](const ArcPoint& one, const ArcPoint& next) { return one.is_free && !next.is_free; });
    if (start == points_.end()) start = std::ranges::find(points_, true, &ArcPoint::is_free);
    std::ranges::rotate(points_, start);
    return {{points_, true}};
  }
  std::vector<Arc> arcs;
  for (std::size_t step = 0; step < count; ++step) {
    const std::size_t index = (wall + step) % count;
    const std::size_t next = (index + 1) % count;
    if (is_against_wall_[index] && is_against_wall_[next]) continue;
    if (is_against_wall_[index]) arcs.push_back({{points_[index]}});
    arcs.back().points.push_back(points_[next]);
  }
  return arcs;
}

}  // namespace maniple
