// Triangles in one of Bullet's bounding volume hierarchies. The tree only finds candidates, with room to
// spare, and `stops` decides: Bullet's version and its rounding have no say in an answer.
#pragma once

#include <memory>
#include <vector>

#include "level/sight/segment.hpp"

namespace maniple::store {

class TriangleBvh {
 public:
  /// The parts of the triangles outside `bounds` may be missed.
  TriangleBvh(std::vector<Triangle> triangles, const Region& bounds);
  TriangleBvh(const TriangleBvh&) = delete;
  TriangleBvh& operator=(const TriangleBvh&) = delete;
  ~TriangleBvh();

  bool blocks(const Segment& line) const;
  std::size_t size() const { return triangles_.size(); }

 private:
  struct Hierarchy;

  std::vector<Triangle> triangles_;
  Point low_;  ///< The tree's coordinates are measured from here.
  Point high_;
  std::unique_ptr<Hierarchy> tree_;  ///< Null if there are no triangles.
};

}  // namespace maniple::store
