// Simulated time. A tick is one step of the host's, and is divided into substeps in which the bodies move.
#pragma once

#include <cstdint>

#include "base/vec.hpp"

namespace maniple {

using Tick = std::uint64_t;

struct Clock {
  int rate = 30;  ///< Ticks a second.
  Tick tick = 0;
  std::uint64_t substep = 0;
  float substep_length = 0;  ///< s

  /// Converts seconds to ticks, rounding up.
  Tick ticks(float seconds) const {
    return static_cast<Tick>(ceil_to_int(seconds * static_cast<float>(rate) - 1e-3F));
  }
  float seconds_since(Tick then) const { return static_cast<float>(tick - then) / static_cast<float>(rate); }
};
MANIPLE_FIELDS(Clock, rate, tick, substep, substep_length)

/// Staggers periodic work over the substeps, so that each id is due once in each period.
class StaggeredTimer {
 public:
  StaggeredTimer(const Clock& clock, float period)
      : substeps_(substeps_in(clock, period)),
        until_due_(substeps_ - clock.substep % substeps_),
        inverse_(~std::uint64_t{0} / substeps_ + 1) {}

  /// Without a division: Lemire, Kaser and Kurz, "Faster remainder by direct computation" (2019).
  bool is_due(Id id) const { return (id.index + until_due_) * inverse_ <= inverse_ - 1; }
  std::uint32_t substeps() const { return substeps_; }

 private:
  static std::uint32_t substeps_in(const Clock& clock, float period) {
    return static_cast<std::uint32_t>(std::max(1, floor_to_int(period / clock.substep_length + 0.5F)));
  }

  std::uint32_t substeps_;
  std::uint64_t until_due_;
  std::uint64_t inverse_;
};

}  // namespace maniple
