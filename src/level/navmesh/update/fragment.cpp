#include "level/navmesh/update/fragment.hpp"

#include <utility>

namespace maniple::nav {
namespace {

constexpr double kHair = 1e-5;  // m; a corner this near a line is on it, so no thinner piece is cut off

int side_of(double beyond) { return static_cast<int>(beyond > kHair) - static_cast<int>(beyond < -kHair); }

/// The part on the outside (`kept` 1) or the inside (-1) of a line that passes through the piece.
Piece part_of(const Piece& piece, const HalfPlane& line, int kept) {
  Piece part{.baked = piece.baked, .kind = piece.kind, .cost = piece.cost};
  const std::size_t count = piece.corners.size();
  part.corners.reserve(count + 1);
  part.beyond.reserve(count + 1);
  const auto add = [&](Point corner, std::uint32_t beyond) {
    part.corners.push_back(corner);
    part.beyond.push_back(beyond);
  };
  for (std::size_t i = 0; i < count; ++i) {
    const Point from = piece.corners[i];
    const Point to = piece.corners[(i + 1) % count];
    const double start = line.beyond(from);
    const double end = line.beyond(to);
    const int here = side_of(start) * kept;
    const int next = side_of(end) * kept;
    if (here >= 0) add(from, here == 0 && next < 0 ? piece.baked : piece.beyond[i]);
    if (here * next < 0) add(mix(from, to, start / (start - end)), here > 0 ? piece.baked : piece.beyond[i]);
  }
  return part;
}

}  // namespace

Piece split_off(Piece& piece, const HalfPlane& side) {
  bool outside = false;
  bool inside = false;
  for (const Point corner : piece.corners) {
    outside = outside || side_of(side.beyond(corner)) > 0;
    inside = inside || side_of(side.beyond(corner)) < 0;
  }
  if (!outside) return {};
  if (!inside) return std::exchange(piece, {});
  Piece rest = part_of(piece, side, 1);
  piece = part_of(piece, side, -1);
  return rest;
}

Piece clipped(Piece piece, std::span<const HalfPlane> sides, double margin) {
  for (const HalfPlane& side : sides) split_off(piece, {side.outward, side.offset + margin});
  return piece;
}

}  // namespace maniple::nav
