// Wraps a host's surface, and converts between the host's space and Maniple's own.
#pragma once

#include "maniple/space.hpp"
#include "maniple/terrain.hpp"

namespace maniple {

class HostSurface final : public Surface {
 public:
  HostSurface(const Surface& host, const Space& space) : host_(host), space_(space) {}

  bool wraps(const Surface& host) const { return &host == &host_; }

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
