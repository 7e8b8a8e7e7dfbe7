// A grid of the walkable floor of a mesh. It shares no code with the library's navmesh.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "maniple/defs.hpp"
#include "maniple/scenery.hpp"

namespace maniple::conformance {

class FloorGrid {
 public:
  static constexpr float kCell = 0.2F;  // m
  static constexpr int kNone = -1;

  /// A floor over the middle of one cell.
  struct Spot {
    Vec3 at;
    float room = 0;                ///< m to the nearest wall or drop; too little by up to a cell.
    std::array<int, 8> next = {};  ///< The spots that are a step away, or `kNone`.
  };

  /// For the profile's height, step and slope, and any radius.
  FloorGrid(const Mesh& mesh, const Profile& profile);

  const std::vector<Spot>& spots() const { return spots_; }
  /// The spot in the feet's cell that is within a step of their height, or `kNone`.
  int under(Vec3 feet) const;

 private:
  struct Column;

  int cell_of(Vec3 point) const;
  void add_triangle(std::vector<Column>& columns, const std::array<Vec3, 3>& corners, float slope) const;
  void join_spots();
  void measure_room();

  Vec3 origin_;
  int width_ = 0;
  int depth_ = 0;
  float step_;
  std::vector<int> first_;  ///< Index of each cell's first spot, then the total.
  std::vector<Spot> spots_;
};

}  // namespace maniple::conformance
