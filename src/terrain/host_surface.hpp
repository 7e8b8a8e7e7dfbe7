// A host's surface, which speaks in the host's space, as the core needs it.
#pragma once

#include "maniple/space.hpp"
#include "maniple/terrain.hpp"

namespace maniple {

class HostSurface final : public Surface {
 public:
  HostSurface(const Surface& theirs, const Space& space) : host_(theirs), space_(space) {}

  bool wraps(const Surface& theirs) const { return &theirs == &host_; }

  Place locate(Vec3 point, float reach) const override;
  Ground ground(Vec3 point) const override;
  void edges_near(Vec3 point, float reach, std::vector<Edge>& edges) const override;
  Trace trace(Vec3 from, Vec3 to) const override;
  Search find_path(Vec3 from, Vec3 to, std::vector<Vec3>& corners) const override;
  Place way_out(Vec3 point) const override;

 private:
  const Surface& host_;
  Space space_;
};

}  // namespace maniple
