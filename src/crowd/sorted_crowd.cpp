#include "crowd/sorted_crowd.hpp"

#include <algorithm>

#include "base/growth.hpp"
#include "base/parallel.hpp"

namespace maniple {

void SortedCrowd::resize(std::uint32_t bodies) {
  if (bodies == count && !x.empty()) return;
  count = bodies;
  const std::size_t padded = bodies + kBlock;
  for (std::vector<float>* array : {&x, &z, &bottom, &top, &radius, &stride, &urge, &velocity_x, &velocity_z,
                                    &heading_x, &heading_z, &wall_x, &wall_z, &wall_room, &step_x, &step_z}) {
    resize_snugly(*array, padded);
    std::fill(array->begin() + bodies, array->end(), 0.0F);
  }
  for (std::vector<std::int32_t>* array : {&rank, &traits, &party, &rough, &next_rough, &blocker})
    resize_snugly(*array, padded);
  std::fill(traits.begin() + bodies, traits.end(), kAsleep);
  resize_snugly(overlapped, padded / kBlock);
  chunks.resize(chunk_count(bodies));
}

}  // namespace maniple
