#include "level/bake/exact/steps.hpp"

#include <algorithm>

#include "level/bake/exact/clipped_facet.hpp"
#include "level/geometry/disjoint_sets.hpp"

namespace maniple::exact {
namespace {

constexpr std::array<double, 2> kProbes = {0.01, kWidestCrack};  // m beyond a rim

class StepFinder {
 public:
  StepFinder(const Sheets& sheets, const Build& build)
      : sheets_(sheets),
        climb_(build.step + kGraze),
        spacing_(build.radius / 2),
        sets_(sheets.all().size()),
        has_step_(sheets.all().size()) {}

  Steps find() && {
    Steps steps;
    for (std::uint32_t number = 0; number < sheets_.all().size(); ++number) {
      Shape& ledges = steps.ledges.emplace_back();
      for (const auto& [facet, corner] : sheets_.all()[number].near_sides)
        walk_side(sheets_.facets()[facet], corner, ledges);
      join_those_on(number);
    }
    std::vector<std::size_t> layer_of;
    for (std::uint32_t number = 0; number < sheets_.all().size(); ++number) {
      const std::uint32_t root = sets_.root_of(number);
      layer_of.push_back(root == number ? steps.layers.size() : layer_of[root]);
      Layer& layer = root == number ? steps.layers.emplace_back() : steps.layers[layer_of[root]];
      layer.sheets.push_back(number);
      layer.has_steps = layer.has_steps || has_step_[number];
    }
    return steps;
  }

 private:
  void join(std::uint32_t sheet, std::uint32_t other) {
    sets_.unite(sheet, other);
    has_step_[sheet] = true;
  }

  /// Joins the floors beyond a point of a rim that are within a step. True if there are only others.
  bool probe(const Facet& own, Point at, Point outward) {
    bool has_floor = false;
    bool has_foothold = false;
    for (const double beyond : kProbes) {
      const Point point = at + outward * beyond;
      for (const std::uint32_t number : sheets_.floors_at(point)) {
        const Facet& other = sheets_.facets()[number];
        if (!nav::encloses(other.corners, point)) continue;
        has_floor = true;
        if (std::abs(std::clamp(other.height_at(at), other.low, other.high) - own.height_at(at)) > climb_)
          continue;
        has_foothold = true;
        join(own.sheet, other.sheet);
      }
      if (has_foothold) return false;
    }
    return has_floor;
  }

  void walk_side(const Facet& facet, std::uint32_t corner, Shape& ledges) {
    const Point start = facet.corners[corner];
    const Point end = facet.corners[(corner + 1) % 3];
    const auto [min, max] = sheets_.bounds();
    const std::array<nav::HalfPlane, 4> square = {
        {{{1, 0}, max.x}, {{-1, 0}, -min.x}, {{0, 1}, max.z}, {{0, -1}, -min.z}}};
    const std::optional<nav::Stretch> near = nav::stretch_within(square, start, end);
    if (!near) return;
    const Point from = mix(start, end, near->begin);
    const Point to = mix(start, end, near->end);
    const Point outward = rightward(unit(end - start));
    const int count = ceil_to_int(static_cast<float>(norm(to - from) / spacing_));
    const auto point_at = [&](double piece) { return mix(from, to, piece / count); };
    for (int piece = 0, first = 0; piece <= count; ++piece) {
      if (piece < count && probe(facet, point_at(piece + 0.5), outward)) continue;
      if (first < piece) ledges.push_back(wall_between(point_at(first), point_at(piece)));
      first = piece + 1;
    }
  }

  /// A sheet may lie on another, or go through it, far from either's rim.
  void join_those_on(std::uint32_t number) {
    const Sheet& sheet = sheets_.all()[number];
    for (const Facet& facet : sheets_.facets()) {
      if (facet.sheet == kNoSheet || facet.high < sheet.low || facet.low > sheet.high + climb_ ||
          !facet.bounds.meets(sheet.bounds) || sets_.root_of(facet.sheet) == sets_.root_of(number))
        continue;
      sheets_.floors_in(facet.bounds, floors_);
      const auto lies_on = [&](std::uint32_t under) {
        const Facet& floor = sheets_.facets()[under];
        if (floor.sheet != number) return false;
        Slice slice(facet);
        slice.keep_over(floor, 0);
        slice.keep_between(floor, -kGraze, climb_);
        slice.keep_within(sheets_.bounds());
        return nav::area_of(slice.corners()) > kGraze * kGraze;
      };
      if (std::ranges::any_of(floors_, lies_on)) join(number, facet.sheet);
    }
  }

  const Sheets& sheets_;
  double climb_;
  double spacing_;  ///< m between probes
  nav::DisjointSets sets_;
  std::vector<bool> has_step_;  ///< By sheet.
  std::vector<std::uint32_t> floors_;
};

}  // namespace

Steps find_steps(const Sheets& sheets, const Build& build) { return StepFinder(sheets, build).find(); }

}  // namespace maniple::exact
