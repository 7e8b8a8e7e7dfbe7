// The floor at the ends of a passage: whether there is room to wait on it, and how full it is.
#pragma once

#include <array>
#include <optional>

#include "units/traffic/turn_taking.hpp"

namespace maniple {

/// Whether there is room to wait before a passage. In a small room or a narrow street, waiting bodies would
/// be in everybody's way, so there priority alone decides.
bool has_waiting_area(const Surface& surface, const CrossSection& mouth, float radius);

/// The latest answers of `has_waiting_area`, since a whole crowd asks about one mouth.
class WaitingAreaCache {
 public:
  /// Call this when a surface may have changed.
  void clear() { entries_.fill({}); }
  bool has_waiting_area(const Surface& surface, const CrossSection& mouth, float radius);

 private:
  struct Entry {
    const Surface* surface = nullptr;
    Vec3 middle;
    Vec2 heading;
    float width = 0;
    float radius = 0;
    bool has_area = false;
  };

  std::array<Entry, 32> entries_;  ///< Direct-mapped, by the mouth's cell.
};

/// The share of the floor beyond a point that bodies cover, less `kComfortable`.
float fullness_beyond(const TurnContext& ctx, Vec3 at, Vec2 heading, float radius);
/// The same if it has been measured lately. Changes nothing.
std::optional<float> known_fullness(const FlowTable& flows, const Clock& clock, Vec3 at, Vec2 heading);

}  // namespace maniple
