// The bodies' arrays in the host's space. Where that is Maniple's own, nothing is copied.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "crowd/bodies.hpp"
#include "maniple/space.hpp"

namespace maniple {

class HostView {
 public:
  enum class Array : std::uint8_t { positions, previous_positions, facings, previous_facings, velocities };

  /// Converts the array on the first call for it since `invalidate`.
  std::span<const Vec3> get(Array array, const Bodies& bodies, const Space& space);
  /// Call after anything that may have changed the bodies.
  void invalidate() { is_current_ = {}; }

 private:
  std::array<std::vector<Vec3>, 5> copies_;
  std::array<bool, 5> is_current_{};
};

/// The host's position for a body whose feet are here.
Vec3 pivot_to_host(const Space& space, Vec3 feet, const BodyParams& params);

}  // namespace maniple
