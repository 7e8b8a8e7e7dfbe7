// DetourCrowd on Maniple's own navmesh, at the cheapest of the four avoidance presets in Recast's demo.
#include <DetourCrowd.h>

#include <array>
#include <stdexcept>

#include "crowd_under_test.hpp"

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

class DetourCrowd final : public CrowdUnderTest {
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
    for (const Vec3 start : starts)
      crowd_.addAgent(nearest_to({start.x, start.y, start.z}).second.data(), &settings);
  }

  void give_orders() override {
    for (std::size_t agent = 0; agent < goals_.size(); ++agent) {
      const auto [polygon, goal] = nearest_to(goals_[agent]);
      if (!crowd_.requestMoveTarget(static_cast<int>(agent), polygon, goal.data()))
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
  /// On hills a polygon may lie metres from the ground.
  std::pair<dtPolyRef, std::array<float, 3>> nearest_to(const std::array<float, 3>& point) const {
    constexpr std::array<float, 3> kExtents = {0.8F, 4, 0.8F};
    std::pair<dtPolyRef, std::array<float, 3>> found;
    crowd_.getNavMeshQuery()->findNearestPoly(point.data(), kExtents.data(), crowd_.getFilter(0),
                                              &found.first, found.second.data());
    return found;
  }

  mutable dtCrowd crowd_;  // Its getters are not const.
  std::vector<std::array<float, 3>> goals_;
};

}  // namespace

std::unique_ptr<CrowdUnderTest> make_detour_crowd(dtNavMesh& mesh, const Battlefield& field) {
  std::vector<Vec3> starts;
  std::vector<Vec3> goals;
  for (const March& march : field.marches) {
    for (const Vec3 slot : slots_of(field, march, march.squad.at)) starts.push_back(slot);
    for (const Vec3 slot : slots_of(field, march, march.to)) goals.push_back(slot);
  }
  return make_detour_crowd(mesh, starts, goals);
}

std::unique_ptr<CrowdUnderTest> make_detour_crowd(dtNavMesh& mesh, std::span<const Vec3> starts,
                                                  std::span<const Vec3> goals) {
  return std::make_unique<DetourCrowd>(mesh, starts, goals);
}

}  // namespace maniple::bench
