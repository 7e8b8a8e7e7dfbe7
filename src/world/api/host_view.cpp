#include "world/api/host_view.hpp"

#include "base/space.hpp"

namespace maniple {

Vec3 pivot_to_host(const Space& space, Vec3 feet, const BodyParams& params) {
  return to_host(space, {feet.x, feet.y + pivot_height(space, params.height), feet.z});
}

std::span<const Vec3> HostView::get(Array array, const Bodies& bodies, const Space& space) {
  constexpr std::array kSources = {&Bodies::positions, &Bodies::previous_positions, &Bodies::facings,
                                   &Bodies::previous_facings, &Bodies::velocities};
  const auto number = static_cast<std::size_t>(array);
  const std::vector<Vec3>& own = bodies.*kSources[number];
  const bool are_points = array <= Array::previous_positions;
  if (is_native_space(space) && (!are_points || space.pivot == Pivot::feet)) return own;

  std::vector<Vec3>& copy = copies_[number];
  if (is_current_[number]) return copy;
  copy.resize(own.size());
  is_current_[number] = true;
  for (Row row = 0; row < bodies.size(); ++row) {
    if (are_points) {
      copy[row] = pivot_to_host(space, own[row], bodies.rows[row].params);
    } else {
      copy[row] = array == Array::velocities ? to_host(space, own[row]) : direction_to_host(space, own[row]);
    }
  }
  return copy;
}

}  // namespace maniple
