// Looking ahead: how far to step aside, and how fast a queue lets a body go. Bodies never brake for each
// other in the open, for then two armies never get through each other.
#pragma once

#include <cstdint>

#include "crowd/sorted_crowd.hpp"

namespace maniple {

struct Look {
  std::uint32_t place = 0;
  Vec2 wish;        ///< m/s, not zero
  float sight = 0;  ///< m
  bool queues =
      false;  ///< It follows those of its rank or higher, where otherwise it follows those who go its way.
  bool passes_left = false;
  bool in_step = false;  ///< With only comrades about, it sees nothing.
};

struct Outlook {
  float dodge = 0;       ///< m/s to the right
  float headroom = 0;    ///< m to the back of the nearest body ahead that it follows
  bool against = false;  ///< It is walking into a stream.
};

/// Sums the sidesteps that would clear each body met within the time horizon.
Outlook look_ahead(const SortedCrowd& crowd, const Look& look);

}  // namespace maniple
