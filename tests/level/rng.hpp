// Seeded choices of numbers, places and scenery.
#pragma once

#include <cmath>
#include <random>

#include "level/edited_level.hpp"

namespace maniple::test {

class Rng {
 public:
  explicit Rng(unsigned seed) : engine_(seed) {}

  std::size_t below(std::size_t count) { return engine_() % count; }
  float between(float low, float high) {
    return low + (high - low) * static_cast<float>(below(10001)) / 10000;
  }
  Vec3 point(Vec3 centre, float half) {
    return {centre.x + between(-half, half), centre.y, centre.z + between(-half, half)};
  }
  /// One in three is square to the axes and on round numbers, where sides and corners coincide.
  Prism prism(Vec3 centre, float half) {
    Prism made = block(point(centre, half), 1, 1, between(-180, 180));
    made.half_length = between(0.01F, 4);
    made.half_width = between(0.01F, 1.5F);
    if (below(3) > 0) return made;
    const auto round = [](float value) { return std::ceil(value * 2.5F) / 2.5F; };
    return {{round(made.base.x), centre.y, round(made.base.z)},
            {1, 0},
            round(made.half_length),
            round(made.half_width),
            2};
  }
  template <class T>
  void shuffle(std::vector<T>& items) {
    for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[below(i)]);
  }

 private:
  std::mt19937 engine_;
};

}  // namespace maniple::test
