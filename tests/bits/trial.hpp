// A world on a yard, which notes its hashes as it goes. Whatever fails throws.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "maniple/world.hpp"
#include "pins.hpp"
#include "yard.hpp"

namespace maniple::bits {

/// What may differ between two runs that must have the same pins.
struct Manner {
  ParallelFor parallel_for = {};
  bool resumes = false;  ///< At each `pin_snapshot`, play goes on in a new world that is made from the bytes.
};

class Trial {
 public:
  Trial(std::string scenario, Yard& yard, Manner manner, int tick_rate = 30);

  World* operator->() { return &world_; }
  /// The hash is pinned every two seconds.
  void run(float seconds);
  /// Steps until something holds, and fails if it does not within that time.
  void until(std::string_view what, float seconds, const std::function<bool()>& holds);
  /// Steps until there have been that many of the event since the start.
  void await(EventKind kind, float seconds, int times = 1);
  void await_end(Serial move, Outcome outcome, float seconds);
  void require(bool holds, std::string_view what) const;
  int count(EventKind kind) const;

  void pin_bytes(const std::string& what, std::string_view bytes);
  void pin_snapshot();
  /// Adds the last hash, and a digest of all that the host was told.
  Pins finish();

  std::function<void()> after_step;

 private:
  void step();
  void tell(Vec3 vector);

  std::string scenario_;
  WorldDef def_;
  bool resumes_;
  World world_;
  std::vector<Event> heard_;
  std::string told_;
  Pins pins_;
};

}  // namespace maniple::bits
