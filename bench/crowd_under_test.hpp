// The interface of the two crowds under test.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "battlefield.hpp"

class dtNavMesh;  // NOLINT(readability-identifier-naming): it is Detour's.

namespace maniple::bench {

class CrowdUnderTest {
 public:
  virtual ~CrowdUnderTest() = default;

  /// Timed as a part of the first tick.
  virtual void give_orders() = 0;
  virtual void step() = 0;
  virtual std::vector<Vec3> positions() const = 0;
};

/// Whether Maniple gets an order for each squad, or one for each body.
enum class Orders : std::uint8_t { squads, free_units };

/// Both have their soldiers placed, and both run on the calling thread alone.
std::unique_ptr<CrowdUnderTest> make_maniple(Level& level, const Battlefield& field, Orders orders);
std::unique_ptr<CrowdUnderTest> make_detour_crowd(dtNavMesh& mesh, const Battlefield& field);
/// Each agent walks from its start to the goal with the same index.
std::unique_ptr<CrowdUnderTest> make_detour_crowd(dtNavMesh& mesh, std::span<const Vec3> starts,
                                                  std::span<const Vec3> goals);

/// The surface that soldiers walk on; the first call bakes it.
inline const Surface& soldiers_surface(Level& level) {
  return **level.surface({kMarcher.radius, kMarcher.height, kMarcher.step, kMarcher.slope});
}

}  // namespace maniple::bench
