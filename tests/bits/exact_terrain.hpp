// A host's own terrain that gives the same answers on every platform, as it uses only arithmetic and sqrt.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "maniple/scenery.hpp"
#include "maniple/space.hpp"
#include "maniple/terrain.hpp"

namespace maniple::bits {

/// A wall that is too high to see over.
struct Wall {
  float west = 0;  ///< The least x.
  float east = 0;
  float north = 0;  ///< The least z.
  float south = 0;
  bool is_glass = false;
};

struct Ladder {
  Vec3 from;
  Vec3 to;
};

/// An endless floor, which rises by 2 m from x = 10 to x = 20. Its members are in metres, with Y up.
class ExactTerrain final : public Terrain {
 public:
  std::vector<Wall> walls;
  std::optional<Ladder> ladder;  ///< Used only if no walk reaches the goal.
  Space space;                   ///< Maniple's own, or one with Z up and left-handed.

  /// A point of the floor, in `space`.
  Vec3 at(float x, float z) const;
  Vec3 to_host(Vec3 own) const;
  Vec3 from_host(Vec3 host) const;

  Result<const Surface*> surface(const Build& build) override;
  Answer sight(Vec3 from, Vec3 to) const override;
  Answer clearance(Vec3 from, Vec3 to) const override;

 private:
  std::map<float, std::unique_ptr<Surface>> by_radius_;
};

float apart(Vec3 a, Vec3 b);

}  // namespace maniple::bits
