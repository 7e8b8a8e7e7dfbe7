#include "level/bake/exact/clipper_shapes.hpp"

#include <cmath>

namespace maniple::exact {
namespace {

constexpr double kRounding = 4;  // integer units by which a straight side may seem bent
constexpr double kLeastArea = 1e-4 * kUnitsPerMetre * kUnitsPerMetre;  // a square centimetre

Shape combined(const Shape& first, ClipperLib::ClipType operation, const Shape& second) {
  ClipperLib::Clipper clipper;
  clipper.AddPaths(first, ClipperLib::ptSubject, true);
  clipper.AddPaths(second, ClipperLib::ptClip, true);
  Shape result;
  clipper.Execute(operation, result, ClipperLib::pftPositive, ClipperLib::pftPositive);
  return result;
}

Shape offset_by(const Shape& shape, double metres, ClipperLib::JoinType corners) {
  // Rounding leaves tiny bends in a straight side, and each would grow into a corner.
  Shape straightened;
  ClipperLib::CleanPolygons(shape, straightened, kRounding);
  ClipperLib::ClipperOffset offset;
  offset.AddPaths(straightened, corners, ClipperLib::etClosedPolygon);
  Shape result;
  offset.Execute(result, metres * kUnitsPerMetre);
  return result;
}

}  // namespace

IntPoint to_int_point(Point point) {
  const auto nearest = [](double metres) {
    return static_cast<ClipperLib::cInt>(std::floor(metres * kUnitsPerMetre + 0.5));
  };
  return {nearest(point.z), nearest(point.x)};
}

Loop rectangle(const nav::Bounds& bounds) {
  const auto [min, max] = bounds;
  return {to_int_point(min), to_int_point({min.x, max.z}), to_int_point(max), to_int_point({max.x, min.z})};
}

Shape common_part(const Shape& shape, const Shape& other) {
  return shape.empty() ? shape : combined(shape, ClipperLib::ctIntersection, other);
}

bool overlaps_itself(Shape shape, const Loop& square) {
  shape.emplace_back(square.rbegin(), square.rend());
  double area = 0;
  for (const Loop& loop : common_part(shape, {square})) area += ClipperLib::Area(loop);
  return area > kLeastArea;
}

Shape without(const Shape& shape, const Shape& holes) {
  return shape.empty() || holes.empty() ? shape : combined(shape, ClipperLib::ctDifference, holes);
}

Shape grown(const Shape& shape, double metres) { return offset_by(shape, metres, ClipperLib::jtMiter); }

Shape closed(const Shape& shape, double metres) {
  return shape.empty() ? shape
                       : grown(grown(combined(shape, ClipperLib::ctUnion, {}), metres / 2), -metres / 2);
}

Loop wall_between(Point start, Point end) {
  const Point along = (start == end ? Point{1, 0} : normalised(end - start)) * kHalfWall;
  const Point right = right_of(along);
  return {to_int_point(start - along + right), to_int_point(end + along + right),
          to_int_point(end + along - right), to_int_point(start - along - right)};
}

Shape eroded(const Shape& shape, double radius, double least_width) {
  const Shape core = offset_by(shape, -radius - least_width / 2, ClipperLib::jtSquare);
  return grown(core, least_width / 2);
}

}  // namespace maniple::exact
