#include "conformance/rays.hpp"

#include <algorithm>

namespace maniple::conformance {
namespace {

/// Six times the signed volume of a tetrahedron.
float turn(Vec3 origin, Vec3 a, Vec3 b, Vec3 c) {
  a = a - origin;
  b = b - origin;
  c = c - origin;
  return a.x * (b.y * c.z - b.z * c.y) + a.y * (b.z * c.x - b.x * c.z) + a.z * (b.x * c.y - b.y * c.x);
}

bool pierces(Vec3 from, Vec3 to, Vec3 a, Vec3 b, Vec3 c) {
  if (turn(from, a, b, c) * turn(to, a, b, c) >= 0) return false;
  const auto [least, most] = std::minmax({turn(from, to, a, b), turn(from, to, b, c), turn(from, to, c, a)});
  return least >= 0 || most <= 0;
}

/// The point in the volume's frame: along it, up from its underside and across it.
Vec3 local(const Volume& volume, Vec3 point) {
  const Vec3 along = level(volume.facing) * (1 / norm(level(volume.facing)));
  const Vec3 offset = point - volume.at;
  return {offset.x * along.x + offset.z * along.z, offset.y, offset.z * along.x - offset.x * along.z};
}

bool pierces(Vec3 from, Vec3 to, const Volume& volume) {
  from = local(volume, from);
  to = local(volume, to);
  float enters = 0;
  float leaves = 1;
  const auto clip = [&](float start, float end, float low, float high) {
    if (start == end) return low <= start && start <= high;
    const auto [first, last] = std::minmax({(low - start) / (end - start), (high - start) / (end - start)});
    enters = std::max(enters, first);
    leaves = std::min(leaves, last);
    return enters <= leaves;
  };
  return clip(from.x, to.x, -volume.length / 2, volume.length / 2) && clip(from.y, to.y, 0, volume.height) &&
         clip(from.z, to.z, -volume.width / 2, volume.width / 2);
}

}  // namespace

bool is_clear(const GroundTruth& truth, Vec3 from, Vec3 to, Blocks of) {
  const auto stops = [&](Blocks blocks) { return blocks == Blocks::both || blocks == of; };
  const Mesh& mesh = truth.mesh();
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    const auto [a, b, c] = mesh.triangles[i];
    if ((mesh.blocks.empty() || stops(mesh.blocks[i])) &&
        pierces(from, to, mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]))
      return false;
  }
  return std::ranges::none_of(truth.shut(), [&](const Piece* piece) {
    return stops(piece->obstacle.blocks) && pierces(from, to, piece->obstacle.volume);
  });
}

bool can_touch(const GroundTruth& truth, const Pawn& hunter, const Pawn& player, float reach) {
  const Vec3 from = hunter.feet + Vec3{0, hunter.profile().height / 2, 0};
  const Vec3 to = player.feet + Vec3{0, player.shown_height() / 2, 0};
  const auto shields = [&](const Pawn* holder) {
    return holder->shield > 0 &&
           pierces(from, to,
                   {holder->feet, holder->facing, kRounding, holder->shield, holder->profile().height});
  };
  return apart(from, to) <= reach &&
         hunter.feet.y - player.feet.y <= hunter.profile().height / 2 + kRounding &&
         player.feet.y - hunter.feet.y <= hunter.profile().height + kRounding &&
         is_clear(truth, from, to, Blocks::bodies) && std::ranges::none_of(truth.living, shields);
}

float gap_to_sides(const Volume& volume, Vec3 feet) {
  const Vec3 at = local(volume, feet);
  const float x = std::abs(at.x) - volume.length / 2;
  const float z = std::abs(at.z) - volume.width / 2;
  return norm({std::max(x, 0.0F), 0, std::max(z, 0.0F)}) + std::min(std::max(x, z), 0.0F);
}

}  // namespace maniple::conformance
