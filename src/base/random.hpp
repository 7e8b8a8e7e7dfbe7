// Stateless random numbers, keyed by seed and purpose, so the order in which bodies ask does not matter.
#pragma once

#include <cstdint>
#include <initializer_list>

namespace maniple {

/// Uniform in [0, 1). The mixing constants are those of SplitMix64.
constexpr float random01(std::uint64_t seed, std::uint64_t who, std::uint64_t when) {
  for (const std::uint64_t part : {who, when}) {
    seed += (part + 1) * 0x9e3779b97f4a7c15U;
    seed = (seed ^ seed >> 30U) * 0xbf58476d1ce4e5b9U;
    seed = (seed ^ seed >> 27U) * 0x94d049bb133111ebU;
    seed ^= seed >> 31U;
  }
  return static_cast<float>(seed >> 40U) / (1U << 24U);
}

}  // namespace maniple
