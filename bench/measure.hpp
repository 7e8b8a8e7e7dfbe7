// Plays one crowd through one battlefield, and judges it from outside.
#pragma once

#include <functional>

#include "crowd_under_test.hpp"

namespace maniple::bench {

struct Figures {
  double mean_tick = 0;   ///< s of processor time
  double worst_tick = 0;  ///< s
  double bytes_a_body = 0;
  float deepest_overlap = 0;  ///< As a share of two radii.
  double slots_filled = 0;    ///< The share that have a body within half a metre at the end.
};

struct Durations {
  int timed = 0;  ///< s from the order, in which everyone is still marching
  int whole = 0;  ///< s
};

/// That the process holds.
double heap_bytes();

/// That this thread has used.
double processor_seconds();

Figures measure(const std::function<std::unique_ptr<CrowdUnderTest>()>& make, const Battlefield& field,
                Durations seconds);

}  // namespace maniple::bench
