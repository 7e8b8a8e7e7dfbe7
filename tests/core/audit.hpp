// The promises that hold whatever is done to a world, kept from the test's own record of what it did. An
// audit is a plain value, so that it can be rolled back with the world.
#pragma once

#include <map>
#include <vector>

#include "core/ecosystem_audit.hpp"
#include "maniple/world.hpp"

namespace maniple::test {

struct Door {
  Id id;
  Volume volume;
  bool open = false;
};

class Audit {
 public:
  /// Steps the world, and checks the step and its events.
  void step(World& world);
  /// Gives an answer, and checks that it is taken just if its request is open.
  void answer(World& world, const Request& request, PathResult result);
  /// After a restore, every open request must be made again.
  void expect_requests_again();

  /// Whole metres, and from under the level to over it.
  void note_streaming(const Region& region, bool in) { streaming_.emplace_back(region, in); }
  bool is_missing(Vec3 feet) const;

  std::vector<Door> doors;
  std::map<Serial, Event> moves;     ///< The starts of those that are open.
  std::map<Serial, Event> requests;  ///< Those that are open.
  std::vector<Id> riders;
  EcosystemAudit ecosystem;

 private:
  void hear(const World& world, const Event& event);
  void hear_request(const Event& event);
  void check_step(const BodyInfo& before, const BodyInfo& after) const;
  void check_owners(const World& world) const;

  std::vector<std::pair<Region, bool>> streaming_;
  std::map<Serial, Event> owed_;  ///< Requests that were open at a restore.
  Serial last_move_ = 0;
};

/// Checks that a world's bytes read back, and that it holds a lease or a record only for what needs one.
void expect_no_leaks(const World& world, const Audit& audit);

}  // namespace maniple::test
