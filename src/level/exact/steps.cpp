#include "level/exact/steps.hpp"

#include <algorithm>

#include "level/exact/slice.hpp"

namespace maniple::exact {
namespace {

constexpr double kStepSlack = 0.02;     // m; so near the limit, the voxels decide
constexpr double kLeastOverlap = 1e-4;  // m²; floors that only touch have less
constexpr std::array<double, 2> kBeyond = {0.02,
                                           0.1};  // m; the second is about the widest crack that voxels fill

bool has_foothold(const Sheets& sheets, Point point, double height, double climb) {
  return std::ranges::any_of(sheets.floors_at(point), [&](std::uint32_t number) {
    const Facet& facet = sheets.facets()[number];
    return facet.sheet != kNoSheet && std::abs(facet.height_at(point) - height) <= climb &&
           nav::encloses(facet.corners, point);
  });
}

bool has_step_across(const Sheets& sheets, std::uint32_t number, Point from, Point to, const Build& build) {
  // Further out are the sides where the outline was cropped.
  const nav::Bounds near = sheets.bounds().grown(-kBeyond[0]);
  const Point outward = rightward(unit(to - from));
  // A step that is narrower than a body is no way on.
  const int count = ceil_to_int(static_cast<float>(norm(to - from)) / build.radius);
  for (int i = 0; i < count; ++i) {
    const Point at = mix(from, to, (i + 0.5) / count);
    if (!near.meets({at, at})) continue;
    const double height = sheets.height_at(number, at);
    for (const double beyond : kBeyond) {
      if (has_foothold(sheets, at + outward * beyond, height, build.step + kStepSlack)) return true;
    }
  }
  return false;
}

}  // namespace

bool has_step_on(const Sheets& sheets, std::uint32_t number, const Build& build) {
  const Sheet& sheet = sheets.all()[number];
  const double climb = build.step + kStepSlack;
  std::vector<std::uint32_t> floors;
  for (const Facet& facet : sheets.facets()) {
    if (facet.sheet == kNoSheet || facet.sheet == number || facet.high < sheet.low ||
        facet.low > sheet.high + climb || !facet.bounds.meets(sheet.bounds))
      continue;
    sheets.floors_in(facet.bounds, floors);
    for (const std::uint32_t under : floors) {
      const Facet& floor = sheets.facets()[under];
      if (floor.sheet != number) continue;
      Slice slice(facet);
      slice.keep_over(floor);
      slice.keep_between(floor, -kStepSlack, climb);
      slice.keep_within(sheets.bounds());
      if (nav::area_of(slice.corners()) > kLeastOverlap) return true;
    }
  }
  return false;
}

bool has_step_off(const Sheets& sheets, std::uint32_t number, const Shape& outline, const Build& build) {
  for (const Loop& loop : outline) {
    Dot from = loop.back();
    for (const Dot to : loop) {
      if (has_step_across(sheets, number, point_at(from), point_at(to), build)) return true;
      from = to;
    }
  }
  return false;
}

}  // namespace maniple::exact
