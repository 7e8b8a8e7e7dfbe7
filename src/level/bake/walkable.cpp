#include "level/bake/walkable.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "level/geometry/disjoint_sets.hpp"

namespace maniple::store {
namespace {

/// A position, and the index of a face that has a corner there.
using FaceCorner = std::pair<std::array<float, 3>, std::uint32_t>;

std::vector<FaceCorner> sorted_corners(std::span<const Face> faces) {
  std::vector<FaceCorner> corners;
  for (std::uint32_t number = 0; number < faces.size(); ++number) {
    if (!can_be_floor(faces[number].corners)) continue;
    for (const Vec3 corner : faces[number].corners)
      corners.push_back({{corner.x, corner.y, corner.z}, number});
  }
  std::ranges::sort(corners);
  return corners;
}

bool is_low(Heights heights, const Build& build) { return heights.high - heights.low <= build.step; }

Heights heights_of(const Triangle& triangle) {
  Heights heights;
  widen(heights, triangle);
  return heights;
}

void add_bevels(std::span<const Face> faces, const Build& build, std::vector<bool>& is_walkable) {
  const std::vector<FaceCorner> corners = sorted_corners(faces);
  nav::DisjointSets banks(faces.size());
  std::vector<int> corners_on_floor(faces.size());
  for (auto first = corners.begin(); first != corners.end();) {
    const auto end =
        std::find_if(first, corners.end(), [&](const FaceCorner& one) { return one.first != first->first; });
    const auto is_steep = [&](const FaceCorner& one) { return !is_walkable[one.second]; };
    const auto steep = std::find_if(first, end, is_steep);
    const bool is_on_floor = !std::all_of(first, end, is_steep);
    for (; first != end; ++first) {
      if (!is_steep(*first)) continue;
      banks.unite(steep->second, first->second);
      corners_on_floor[first->second] += is_on_floor ? 1 : 0;
    }
  }
  std::vector<Heights> heights(faces.size());
  for (std::uint32_t number = 0; number < faces.size(); ++number)
    widen(heights[banks.root_of(number)], faces[number].corners);
  for (std::uint32_t number = 0; number < faces.size(); ++number) {
    const Triangle& triangle = faces[number].corners;
    if (can_be_floor(triangle) &&
        is_low(corners_on_floor[number] == 3 ? heights_of(triangle) : heights[banks.root_of(number)], build))
      is_walkable[number] = true;
  }
}

}  // namespace

std::vector<bool> find_walkable(std::span<const Face> faces, const BakeSettings& settings) {
  std::vector<bool> is_walkable;
  is_walkable.reserve(faces.size());
  bool may_have_bevels = false;
  for (const Face& face : faces) {
    const float normal_y = normal_y_of(face.corners);
    is_walkable.push_back(normal_y >= settings.least_normal_y);
    may_have_bevels = may_have_bevels || (!is_walkable.back() && normal_y > kLeastNormalY &&
                                          is_low(heights_of(face.corners), settings.build));
  }
  if (may_have_bevels) add_bevels(faces, settings.build, is_walkable);
  return is_walkable;
}

}  // namespace maniple::store
