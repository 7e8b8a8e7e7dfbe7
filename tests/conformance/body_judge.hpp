// Judges that the bodies which the world moves are solid: to walls, to obstacles and to each other.
#pragma once

#include <array>
#include <vector>

#include "conformance/faults.hpp"

namespace maniple::conformance {

class BodyJudge {
 public:
  BodyJudge(const Stage& stage, const Truth& truth, Faults& faults);

  /// After a step's events.
  void watch();
  /// When all have come to rest: whatever was put down on a body, it is out of it or is said not to be ready.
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
  /// m by which a body there would reach into the level's triangles.
  float depth_in_walls(const Pawn& pawn, Vec3 feet) const;
  float depth_in_scenery(const Pawn& pawn, Vec3 feet) const;
  void judge_stride(const Pawn& pawn, Vec3 from);
  void judge_overlaps(const std::vector<Stride>& strides);

  const Stage& stage_;
  const Truth& truth_;
  Faults& faults_;
  std::vector<Face> faces_;
  std::vector<Box> solids_;  ///< That have been added, perhaps round a body.
  int version_ = -1;         ///< Of the scenery that they were gathered from.
};

}  // namespace maniple::conformance
