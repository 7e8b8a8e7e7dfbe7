#include "level/sight/triangle_bvh.hpp"

#include <BulletCollision/BroadphaseCollision/btQuantizedBvh.h>

#include <algorithm>
#include <utility>

#include "level/geometry/faces.hpp"

namespace maniple::store {
namespace {

btVector3 offset(const Point& point, const Point& origin) {
  return {static_cast<btScalar>(point[0] - origin[0]), static_cast<btScalar>(point[1] - origin[1]),
          static_cast<btScalar>(point[2] - origin[2])};
}

class Candidates final : public btNodeOverlapCallback {
 public:
  Candidates(const std::vector<Triangle>& triangles, const Segment& line)
      : triangles_(triangles), line_(line) {}

  /// Bullet takes the high bits of a leaf's number for a part.
  void processNode(int part, int index) override {
    hit_ = hit_ || stops(triangles_[part << (31 - MAX_NUM_PARTS_IN_BITS) | index], line_);
  }

  bool hit() const { return hit_; }

 private:
  const std::vector<Triangle>& triangles_;
  const Segment& line_;
  bool hit_ = false;
};

}  // namespace

struct TriangleBvh::Hierarchy {
  btQuantizedBvh nodes;
};

TriangleBvh::TriangleBvh(std::vector<Triangle> triangles, const Region& bounds)
    : triangles_(std::move(triangles)), low_(widened(bounds.min)), high_(widened(bounds.max)) {
  if (triangles_.empty()) return;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    low_[axis] -= kTouchMargin;
    high_[axis] += kTouchMargin;
  }
  const btVector3 zero(0, 0, 0);
  const btVector3 size = offset(high_, low_);
  // Far more than a float's rounding at that size.
  const btScalar room = 0.002F + 1e-5F * size.length();
  const btVector3 padding(room, room, room);
  const auto within = [&](Vec3 corner) {
    btVector3 point = offset(widened(corner), low_);
    point.setMax(zero);
    point.setMin(size);
    return point;
  };
  tree_ = std::make_unique<Hierarchy>();
  tree_->nodes.setQuantizationValues(-padding, size + padding);
  QuantizedNodeArray& leaves = tree_->nodes.getLeafNodeArray();
  leaves.resize(static_cast<int>(triangles_.size()));
  for (int index = 0; index < leaves.size(); ++index) {
    const Region box = bounds_of(triangles_[index]);
    tree_->nodes.quantize(leaves[index].m_quantizedAabbMin, within(box.min) - padding, 0);
    tree_->nodes.quantize(leaves[index].m_quantizedAabbMax, within(box.max) + padding, 1);
    leaves[index].m_escapeIndexOrTriangleIndex = index;
  }
  tree_->nodes.buildInternal();
}

TriangleBvh::~TriangleBvh() = default;

bool TriangleBvh::blocks(const Segment& line) const {
  if (!tree_) return false;
  const std::optional<Segment> part = clipped(line, low_, high_);
  if (!part) return false;
  Candidates candidates(triangles_, line);
  tree_->nodes.reportRayOverlappingNodex(&candidates, offset(part->from, low_), offset(part->to, low_));
  return candidates.hit();
}

}  // namespace maniple::store
