// A world on an `ExactTerrain` that records its hashes as it runs. Any failure throws.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "exact_terrain.hpp"
#include "maniple/world.hpp"
#include "pins.hpp"

namespace maniple::bits {

/// What may differ between two runs that must have the same pins.
struct RunOptions {
  ParallelFor parallel_for = {};
  bool resumes = false;  ///< At each `pin_snapshot`, go on in a new world made from the bytes.
};

class PinnedWorld {
 public:
  PinnedWorld(std::string scenario, ExactTerrain& terrain, RunOptions options, int tick_rate = 30);

  World* operator->() { return &world_; }
  /// Steps for this long. The hash is pinned every two seconds.
  void run(float seconds);
  /// Steps until `holds` is true, and fails if that takes longer than `seconds`.
  void until(std::string_view what, float seconds, const std::function<bool()>& holds);
  /// Steps until the event has occurred `times` times since the start.
  void await(EventKind kind, float seconds, int times = 1);
  void await_end(Serial move, Outcome outcome, float seconds);
  void require(bool holds, std::string_view what) const;
  int count(EventKind kind) const;

  void pin_bytes(const std::string& what, std::string_view bytes);
  void pin_snapshot();
  /// Pins the final hash, and a digest of the events and poses that the host received.
  Pins finish();

  std::function<void()> after_step;

 private:
  void step();
  void digest(Vec3 vector);

  std::string scenario_;
  WorldDef def_;
  bool resumes_;
  World world_;
  std::vector<Event> history_;
  std::string digest_;
  Pins pins_;
};

}  // namespace maniple::bits
