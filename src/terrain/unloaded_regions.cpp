#include "terrain/unloaded_regions.hpp"

#include <algorithm>
#include <array>
#include <iterator>

#include "geometry/volumes.hpp"

namespace maniple {
namespace {

constexpr float kFloorMargin = 0.25F;  // m
constexpr std::array kAxes = {&Vec3::x, &Vec3::z, &Vec3::y};

/// The boxes minus the holes in canonical form, over the axes from `depth` on: cuts the space into slabs at
/// every face, and merges equal neighbours.
std::vector<Region> canonical_difference(const std::vector<Region>& boxes, const std::vector<Region>& holes,
                                         std::size_t depth) {
  if (boxes.empty()) return {};
  if (depth == kAxes.size()) return std::vector<Region>(holes.empty() ? 1 : 0);

  float Vec3::* const axis = kAxes[depth];
  std::vector<float> cuts;
  for (const std::vector<Region>* list : {&boxes, &holes}) {
    for (const Region& box : *list) cuts.insert(cuts.end(), {box.min.*axis, box.max.*axis});
  }
  std::ranges::sort(cuts);
  cuts.erase(std::ranges::unique(cuts).begin(), cuts.end());

  std::vector<Region> result;
  std::vector<Region> previous;
  for (std::size_t i = 1; i < cuts.size(); ++i) {
    const auto in_slab = [&](const std::vector<Region>& list) {
      std::vector<Region> found;
      std::ranges::copy_if(list, std::back_inserter(found), [&](const Region& box) {
        return box.min.*axis < cuts[i] && box.max.*axis >= cuts[i];
      });
      return found;
    };
    std::vector<Region> section = canonical_difference(in_slab(boxes), in_slab(holes), depth + 1);
    if (section != previous) {
      for (const Region& piece : section) result.emplace_back(piece).min.*axis = cuts[i - 1];
    }
    for (std::size_t back = 1; back <= section.size(); ++back)
      result[result.size() - back].max.*axis = cuts[i];
    previous = std::move(section);
  }
  return result;
}

}  // namespace

Region rounded_outward(const Region& region) {
  Region rounded = grown(region, 0, kFloorMargin, kFloorMargin);
  for (float Vec3::* const axis : kAxes) {
    const auto bounded = [&](float value) {
      return std::clamp(value, kEverywhere.min.*axis, kEverywhere.max.*axis);
    };
    rounded.min.*axis = static_cast<float>(floor_to_int(bounded(rounded.min.*axis)));
    rounded.max.*axis = static_cast<float>(ceil_to_int(bounded(rounded.max.*axis)));
  }
  return rounded;
}

std::vector<Region> with_missing(std::vector<Region> missing, const Region& region) {
  missing.push_back(region);
  return canonical_difference(missing, {}, 0);
}

std::vector<Region> with_loaded(const std::vector<Region>& missing, const Region& region) {
  return canonical_difference(missing, {region}, 0);
}

}  // namespace maniple
