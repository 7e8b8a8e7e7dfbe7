// DetourCrowd on Maniple's own navmesh, at the cheapest of the four avoidance presets in Recast's demo.
#include <DetourCrowd.h>

#include <array>
#include <stdexcept>

#include "contender.hpp"

namespace maniple::bench {
namespace {

dtCrowdAgentParams soldier_settings() {
  dtCrowdAgentParams settings{};
  settings.radius = kMarcher.radius;
  settings.height = kMarcher.height;
  settings.maxSpeed = kMarcher.speed;
  settings.maxAcceleration = 8;
  settings.collisionQueryRange = kMarcher.radius * 12;
  settings.pathOptimizationRange = kMarcher.radius * 30;
  settings.updateFlags = DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS |
                         DT_CROWD_OPTIMIZE_TOPO;
  return settings;
}

class DetourCrowd final : public Contender {
 public:
  DetourCrowd(dtNavMesh& mesh, std::span<const Vec3> starts, std::span<const Vec3> goals) {
    for (const Vec3 goal : goals) goals_.push_back({goal.x, goal.y, goal.z});
    if (!crowd_.init(static_cast<int>(starts.size()), kMarcher.radius, &mesh))
      throw std::runtime_error("DetourCrowd did not start");

    dtObstacleAvoidanceParams low = *crowd_.getObstacleAvoidanceParams(0);
    low.adaptiveDepth = 1;
    low.adaptiveRings = 2;
    low.adaptiveDivs = 5;
    low.velBias = 0.5F;
    crowd_.setObstacleAvoidanceParams(0, &low);
    const dtCrowdAgentParams settings = soldier_settings();
    for (const Vec3 start : starts) crowd_.addAgent(std::array{start.x, start.y, start.z}.data(), &settings);
  }

  void give_orders() override {
    for (std::size_t agent = 0; agent < goals_.size(); ++agent) {
      dtPolyRef polygon = 0;
      std::array<float, 3> nearest{};
      crowd_.getNavMeshQuery()->findNearestPoly(goals_[agent].data(), crowd_.getQueryExtents(),
                                                crowd_.getFilter(0), &polygon, nearest.data());
      if (!crowd_.requestMoveTarget(static_cast<int>(agent), polygon, nearest.data()))
        throw std::runtime_error("DetourCrowd refused a goal");
    }
  }

  void step() override { crowd_.update(1.0F / kTickRate, nullptr); }

  std::vector<Vec3> positions() const override {
    std::vector<Vec3> all(goals_.size());
    for (std::size_t agent = 0; agent < all.size(); ++agent) {
      const float* at = crowd_.getAgent(static_cast<int>(agent))->npos;
      all[agent] = {at[0], at[1], at[2]};
    }
    return all;
  }

 private:
  mutable dtCrowd crowd_;  // Its getters are not const.
  std::vector<std::array<float, 3>> goals_;
};

}  // namespace

std::unique_ptr<Contender> make_detour_crowd(dtNavMesh& mesh, const Battlefield& field) {
  std::vector<Vec3> starts;
  std::vector<Vec3> goals;
  for (const March& march : field.marches) {
    for (const Vec3 slot : slots_of(field, march, march.squad.at)) starts.push_back(slot);
    for (const Vec3 slot : slots_of(field, march, march.to)) goals.push_back(slot);
  }
  return make_detour_crowd(mesh, starts, goals);
}

std::unique_ptr<Contender> make_detour_crowd(dtNavMesh& mesh, std::span<const Vec3> starts,
                                             std::span<const Vec3> goals) {
  return std::make_unique<DetourCrowd>(mesh, starts, goals);
}

}  // namespace maniple::bench
