#include "level/bake/exact/steps.hpp"

#include <algorithm>

#include "level/bake/exact/clipped_facet.hpp"
#include "level/geometry/disjoint_sets.hpp"

namespace maniple::exact {
namespace {

constexpr std::array<double, 2> kProbes = {0.01, kWidestCrack};  // m beyond a boundary

class StepFinder {
 public:
  StepFinder(const FloorGroups& groups, const Build& build)
      : groups_(groups),
        climb_(build.step + kHeightTolerance),
        spacing_(build.radius / 2),
        sets_(groups.all().size()),
        has_step_(groups.all().size()) {}

  Steps find() && {
    Steps steps;
    for (std::uint32_t number = 0; number < groups_.all().size(); ++number) {
      Shape& ledges = steps.ledges.emplace_back();
      for (const auto& [facet, corner] : groups_.all()[number].near_sides)
        walk_side(groups_.facets()[facet], corner, ledges);
      join_overlapping(number);
    }
    std::vector<std::size_t> storey_numbers;
    for (std::uint32_t number = 0; number < groups_.all().size(); ++number) {
      const std::uint32_t root = sets_.root_of(number);
      storey_numbers.push_back(root == number ? steps.storeys.size() : storey_numbers[root]);
      Storey& storey = root == number ? steps.storeys.emplace_back() : steps.storeys[storey_numbers[root]];
      storey.groups.push_back(number);
      storey.has_steps = storey.has_steps || has_step_[number];
    }
    return steps;
  }

 private:
  void join(std::uint32_t group, std::uint32_t other) {
    sets_.unite(group, other);
    has_step_[group] = true;
  }

  /// Looks beyond a point of a group's boundary, and joins the floors there that are within a step. True at a
  /// ledge: there are floors, but none within a step.
  bool probe(const Facet& own, Point at, Point outward) {
    bool has_floor = false;
    bool has_foothold = false;
    for (const double beyond : kProbes) {
      const Point point = at + outward * beyond;
      for (const std::uint32_t number : groups_.floors_at(point)) {
        const Facet& other = groups_.facets()[number];
        if (!nav::encloses(other.corners, point)) continue;
        has_floor = true;
        if (std::abs(std::clamp(other.height_at(at), other.low, other.high) - own.height_at(at)) > climb_)
          continue;
        has_foothold = true;
        join(own.group, other.group);
      }
      if (has_foothold) return false;
    }
    return has_floor;
  }

  void walk_side(const Facet& facet, std::uint32_t corner, Shape& ledges) {
    const Point start = facet.corners[corner];
    const Point end = facet.corners[(corner + 1) % 3];
    const auto [min, max] = groups_.bounds();
    const std::array<nav::HalfPlane, 4> square = {
        {{{1, 0}, max.x}, {{-1, 0}, -min.x}, {{0, 1}, max.z}, {{0, -1}, -min.z}}};
    const std::optional<nav::Stretch> near = nav::stretch_within(square, start, end);
    if (!near) return;
    const Point from = lerp(start, end, near->begin);
    const Point to = lerp(start, end, near->end);
    const Point outward = right_of(normalised(end - start));
    const int count = ceil_to_int(static_cast<float>(norm(to - from) / spacing_));
    const auto point_at = [&](double piece) { return lerp(from, to, piece / count); };
    for (int piece = 0, first = 0; piece <= count; ++piece) {
      if (piece < count && probe(facet, point_at(piece + 0.5), outward)) continue;
      if (first < piece) ledges.push_back(wall_between(point_at(first), point_at(piece)));
      first = piece + 1;
    }
  }

  /// A group may lie on another or pass through it, far from the boundary of either.
  void join_overlapping(std::uint32_t number) {
    const FloorGroup& group = groups_.all()[number];
    for (const Facet& facet : groups_.facets()) {
      if (facet.group == kNoGroup || facet.high < group.low || facet.low > group.high + climb_ ||
          !facet.bounds.meets(group.bounds) || sets_.root_of(facet.group) == sets_.root_of(number))
        continue;
      groups_.floors_in(facet.bounds, floors_);
      const auto lies_on = [&](std::uint32_t under) {
        const Facet& floor = groups_.facets()[under];
        if (floor.group != number) return false;
        ClippedFacet part(facet);
        part.keep_over(floor, 0);
        part.keep_between(floor, -kHeightTolerance, climb_);
        part.keep_within(groups_.bounds());
        return nav::area_of(part.corners()) > kHeightTolerance * kHeightTolerance;
      };
      if (std::ranges::any_of(floors_, lies_on)) join(number, facet.group);
    }
  }

  const FloorGroups& groups_;
  double climb_;
  double spacing_;  ///< m between probes
  nav::DisjointSets sets_;
  std::vector<bool> has_step_;  ///< By floor group.
  std::vector<std::uint32_t> floors_;
};

}  // namespace

Steps find_steps(const FloorGroups& groups, const Build& build) { return StepFinder(groups, build).find(); }

}  // namespace maniple::exact
