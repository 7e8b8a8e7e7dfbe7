#include "conformance/body_judge.hpp"

#include <algorithm>
#include <iterator>

namespace maniple::conformance {
namespace {

constexpr float kMaxOverlap = 0.05F;  // of the two radii together
constexpr float kMaxInWall = 0.1F;    // m
constexpr float kShifted = 0.025F;    // m by which new scenery may move a body, beyond its speed

/// m in the ground plane from a point to the part of a triangle that lies between two heights.
float gap_to_slice(const std::array<Vec3, 3>& corners, Vec3 point, float low, float high) {
  std::array<Vec3, 9> rim;
  std::size_t count = 0;
  for (std::size_t i = 0; i < 3; ++i) {
    const Vec3 a = corners[i];
    const Vec3 b = corners[(i + 1) % 3];
    if (std::max(a.y, b.y) < low || std::min(a.y, b.y) > high) continue;
    const auto clipped = [&](Vec3 end) {
      return a.y == b.y ? end : a + (b - a) * ((std::clamp(end.y, low, high) - a.y) / (b.y - a.y));
    };
    rim[count++] = clipped(a);
    rim[count++] = clipped(b);
  }
  float gap = kWorldExtent;
  for (std::size_t i = 0; i < count; ++i) {
    const Vec3 side = level(rim[(i + 1) % count] - rim[i]);
    const Vec3 offset = level(point - rim[i]);
    const float share =
        (offset.x * side.x + offset.z * side.z) / std::max(side.x * side.x + side.z * side.z, 1e-9F);
    gap = std::min(gap, norm(offset - side * std::clamp(share, 0.0F, 1.0F)));
  }
  return gap;
}

float overlap_of(const Pawn& one, Vec3 at, const Pawn& other, Vec3 other_at) {
  const float touching = one.profile().radius + other.profile().radius;
  if (std::abs(at.x - other_at.x) > touching || std::abs(at.y - other_at.y) > 1) return 0;
  return 1 - apart(at, other_at) / touching;
}

}  // namespace

BodyJudge::BodyJudge(const Stage& stage, const GroundTruth& truth, Faults& faults)
    : stage_(stage), truth_(truth), faults_(faults) {}

void BodyJudge::gather_faces() {
  version_ = truth_.version();
  faces_.clear();
  solids_.clear();
  for (const Piece* piece : truth_.pieces(PieceKind::geometry)) {
    std::ranges::copy_if(piece->geometry.boxes, std::back_inserter(solids_),
                         [](const Box& box) { return box.blocks != Blocks::sight; });
  }
  const Mesh& mesh = truth_.mesh();
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    if (!mesh.blocks.empty() && mesh.blocks[i] == Blocks::sight) continue;
    const Vec3 a = mesh.vertices[mesh.triangles[i][0]];
    const Vec3 b = mesh.vertices[mesh.triangles[i][1]];
    const Vec3 c = mesh.vertices[mesh.triangles[i][2]];
    faces_.push_back({{a, b, c},
                      {{std::min({a.x, b.x, c.x}), std::min({a.y, b.y, c.y}), std::min({a.z, b.z, c.z})},
                       {std::max({a.x, b.x, c.x}), std::max({a.y, b.y, c.y}), std::max({a.z, b.z, c.z})}}});
  }
}

float BodyJudge::depth_in_walls(const Pawn& pawn, Vec3 feet) const {
  const Profile& body = pawn.profile();
  // On stairs a body overhangs the next two treads.
  const float low = feet.y + 2 * body.step;
  const float high = feet.y + body.height - body.step;
  for (const Box& box : solids_) {
    if (feet.x > box.min.x && feet.x < box.max.x && feet.z > box.min.z && feet.z < box.max.z &&
        low < box.max.y && high > box.min.y)
      return body.radius;
  }
  float gap = body.radius;
  for (const auto& [corners, bounds] : faces_) {
    if (bounds.min.x < feet.x + gap && bounds.max.x > feet.x - gap && bounds.min.z < feet.z + gap &&
        bounds.max.z > feet.z - gap && bounds.max.y > low && bounds.min.y < high)
      gap = std::min(gap, gap_to_slice(corners, feet, low, high));
  }
  return body.radius - gap;
}

float BodyJudge::depth_in_scenery(const Pawn& pawn, Vec3 feet) const {
  return pawn.profile().radius - truth_.gap_to_obstacles(pawn, feet);
}

void BodyJudge::watch() {
  if (version_ != truth_.version()) gather_faces();
  std::vector<Stride> strides;
  for (const Pawn* pawn : truth_.living) {
    const bool has_walked = !pawn->was_placed && pawn->track.size() > 1;
    strides.push_back({pawn, has_walked ? pawn->track[pawn->track.size() - 2] : pawn->feet});
    if (pawn->mover != Mover::simulated) continue;
    if (has_walked && strides.back().from != pawn->feet) judge_stride(*pawn, strides.back().from);
  }
  judge_overlaps(strides);
}

/// A body may not walk into a wall or a door, though either may appear on it and a link may cross either.
void BodyJudge::judge_stride(const Pawn& pawn, Vec3 from) {
  const auto boards = [&](const Event& event) {
    return event.kind == EventKind::link_entered && event.who == pawn.id;
  };
  if (pawn.on_link || std::ranges::any_of(stage_.world().events(), boards)) return;
  const Profile& body = pawn.profile();
  const float length = apart(from, pawn.feet);
  if (length > body.speed / static_cast<float>(stage_.scene().tick_rate) + kShifted)
    faults_.require(false, pawn.id, "has outrun its speed from " + text(from));
  // A long step is several substeps, which may go round a corner but not through it.
  const Vec3 middle = (from + pawn.feet) * 0.5F;
  for (const auto depth_in : {&BodyJudge::depth_in_walls, &BodyJudge::depth_in_scenery}) {
    const auto depth_at = [&](Vec3 feet) { return (this->*depth_in)(pawn, feet); };
    const bool is_in = depth_at(pawn.feet) > kMaxInWall ||
                       (length > body.radius && depth_at(middle) > kMaxInWall + length / 3);
    if (is_in && depth_at(from) <= kMaxInWall)
      faults_.require(false, pawn.id, "has walked into a wall or an obstacle from " + text(from));
  }
  if (pawn.feet.y >= from.y && truth_.gap_to_walls(pawn, pawn.feet) == 0 &&
      depth_in_walls(pawn, from) <= kMaxInWall && truth_.gap_to_walls(pawn, from) > body.radius / 2)
    faults_.require(false, pawn.id, "has walked off its floor from " + text(from));
}

/// Two bodies may overlap only if one was placed on another, or a host walked into them.
void BodyJudge::judge_overlaps(const std::vector<Stride>& strides) {
  const auto was_overlapping = [&](const Stride& one) {
    return one.pawn->was_placed || std::ranges::any_of(strides, [&](const Stride& other) {
             const Vec3 from = other.pawn->mover == Mover::simulated ? other.from : other.pawn->feet;
             return &other != &one && overlap_of(*one.pawn, one.from, *other.pawn, from) > kMaxOverlap;
           });
  };
  for (const Stride& one : strides) {
    if (one.pawn->mover != Mover::simulated || one.from == one.pawn->feet) continue;
    for (const Stride& other : strides) {
      if (&other == &one || other.pawn->mover != Mover::simulated) continue;
      const float overlap = overlap_of(*one.pawn, one.pawn->feet, *other.pawn, other.pawn->feet);
      if (overlap > kMaxOverlap && !was_overlapping(one) && !was_overlapping(other))
        faults_.require(false, one.pawn->id,
                        "has walked into " + other.pawn->name + ", by " + std::to_string(overlap));
    }
  }
}

void BodyJudge::close() {
  for (const Pawn* pawn : truth_.living) {
    if (pawn->mover != Mover::simulated || stage_.world().body(pawn->id)->readiness != Readiness::ready)
      continue;
    faults_.require(
        std::max(depth_in_walls(*pawn, pawn->feet), depth_in_scenery(*pawn, pawn->feet)) <= kMaxInWall,
        pawn->id, "is called ready, and stands in a wall or an obstacle");
  }
}

}  // namespace maniple::conformance
