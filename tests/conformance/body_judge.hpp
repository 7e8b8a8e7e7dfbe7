// Judges that simulated bodies do not enter walls, obstacles or each other.
#pragma once

#include <array>
#include <vector>

#include "conformance/faults.hpp"

namespace maniple::conformance {

class BodyJudge {
 public:
  BodyJudge(const Stage& stage, const GroundTruth& truth, Faults& faults);

  /// Call after a step's events.
  void watch();
  /// Call when all are at rest. A body that is still in a wall or an obstacle must not be reported as ready.
  void close();

 private:
  struct Face {
    std::array<Vec3, 3> corners;
    Region bounds;
  };

  struct Stride {
    const Pawn* pawn;
    Vec3 from;
  };

  void gather_faces();
  /// How far, in m, a body at `feet` would reach into the level's triangles.
  float depth_in_walls(const Pawn& pawn, Vec3 feet) const;
  float depth_in_scenery(const Pawn& pawn, Vec3 feet) const;
  void judge_stride(const Pawn& pawn, Vec3 from);
  void judge_overlaps(const std::vector<Stride>& strides);

  const Stage& stage_;
  const GroundTruth& truth_;
  Faults& faults_;
  std::vector<Face> faces_;
  std::vector<Box> solids_;  ///< Added boxes, which may enclose a body.
  int version_ = -1;         ///< The scenery version of `faces_` and `solids_`.
};

}  // namespace maniple::conformance
