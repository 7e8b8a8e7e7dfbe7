// Random numbers that are the same with every standard library.
#pragma once

#include <cmath>
#include <initializer_list>
#include <iterator>
#include <random>

#include "maniple/types.hpp"

namespace maniple::soak {

/// Draw once in a statement, or within braces: the order of a call's arguments differs between builds.
class Rng {
 public:
  explicit Rng(unsigned seed) : random_(seed) {}

  int below(int limit) { return static_cast<int>(random_() % static_cast<unsigned>(limit)); }
  bool one_in(int many) { return below(many) == 0; }
  float between(float low, float high) { return low + (high - low) * static_cast<float>(below(4096)) / 4096; }
  Vec3 heading() {
    const float angle = between(0, 6.2832F);
    return {std::cos(angle), 0, std::sin(angle)};
  }
  template <class List>
  const auto& among(const List& list) {
    return *(std::begin(list) + below(static_cast<int>(std::size(list))));
  }
  template <class T>
  T one_of(std::initializer_list<T> list) {
    return among(list);
  }

 private:
  std::mt19937 random_;
};

}  // namespace maniple::soak
