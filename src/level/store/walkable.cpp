#include "level/store/walkable.hpp"

#include <algorithm>
#include <array>

namespace maniple::store {

std::vector<bool> find_walkable(std::span<const Face> faces, const Recipe& recipe) {
  std::vector<bool> is_walkable(faces.size());
  std::vector<std::size_t> low_faces;
  for (std::size_t number = 0; number < faces.size(); ++number) {
    const Triangle& corners = faces[number].corners;
    const float upright = uprightness(corners);
    is_walkable[number] = upright >= recipe.least_upright;
    if (is_walkable[number] || upright <= kLeastUpright) continue;
    const Region bounds = bounds_of(corners);
    if (bounds.max.y - bounds.min.y <= recipe.build.step) low_faces.push_back(number);
  }
  if (low_faces.empty()) return is_walkable;

  const auto key_of = [](Vec3 corner) { return std::array{corner.x, corner.y, corner.z}; };
  std::vector<std::array<float, 3>> on_floor;
  for (std::size_t number = 0; number < faces.size(); ++number) {
    if (is_walkable[number])
      std::ranges::transform(faces[number].corners, std::back_inserter(on_floor), key_of);
  }
  std::ranges::sort(on_floor);
  for (const std::size_t number : low_faces) {
    is_walkable[number] = std::ranges::all_of(faces[number].corners, [&](Vec3 corner) {
      return std::ranges::binary_search(on_floor, key_of(corner));
    });
  }
  return is_walkable;
}

}  // namespace maniple::store
