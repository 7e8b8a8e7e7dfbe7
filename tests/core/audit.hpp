// Checks the invariants that hold whatever is done to a world, against the test's own record of its calls. An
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
  /// Answers a path request, and checks that the world accepts the answer only if the request is open.
  void answer(World& world, const Request& request, PathResult result);
  /// After a restore, every open request must be made again.
  void expect_requests_again();

  /// Records a load or an unload. The region must be in whole metres, and span the level's full height.
  void note_streaming(const Region& region, bool in) { streaming_.emplace_back(region, in); }
  bool is_missing(Vec3 feet) const;

  std::vector<Door> doors;
  std::map<Serial, Event> moves;     ///< The `move_started` of each open move.
  std::map<Serial, Event> requests;  ///< The open path requests.
  std::vector<Id> on_links;
  EcosystemAudit ecosystem;

 private:
  void on_event(const World& world, const Event& event);
  void on_request(const Event& event);
  void check_step(const BodyInfo& before, const BodyInfo& after) const;
  void check_owners(const World& world) const;

  std::vector<std::pair<Region, bool>> streaming_;
  std::map<Serial, Event> expected_;  ///< Requests that were open at a restore.
  Serial last_move_ = 0;
};

/// Checks that a world's snapshot decodes, and that the world holds no lease or record that nothing needs.
void expect_no_leaks(const World& world, const Audit& audit);

}  // namespace maniple::test
