#include "crowd/sorted_crowd.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "base/vector_growth.hpp"

namespace maniple {

void SortedCrowd::resize(std::uint32_t bodies) {
  if (bodies == count && !x.empty()) return;
  count = bodies;
  const std::size_t padded = bodies + kWidest;
  for (std::vector<float>* array :
       {&x, &z, &bottom, &top, &radius, &max_step, &reach, &reach_nearby, &desired_speed, &velocity_x,
        &velocity_z, &heading_x, &heading_z, &wall_x, &wall_z, &wall_gap, &step_x, &step_z}) {
    resize_tight(*array, padded);
    std::fill(array->begin() + bodies, array->end(), 0.0F);
  }
  for (std::vector<std::int32_t>* array : {&priority, &flags, &squad, &blocker}) resize_tight(*array, padded);
  std::fill(flags.begin() + bodies, flags.end(), kAsleep);
  resize_tight(packed_steps, 2 * padded);
  current = 0;
  next = static_cast<std::uint32_t>(padded);
  resize_tight(overlapped, padded / kBlock);
  chunks.resize(chunk_count(bodies));
}

}  // namespace maniple
