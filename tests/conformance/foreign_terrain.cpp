// A host's own terrain, which answers from a level that the world never sees.
#include "conformance/host.hpp"

namespace maniple::conformance {
namespace {

class ForeignSurface final : public Surface {
 public:
  ForeignSurface(const Surface& source, Axes axes) : source_(source), axes_(axes) {}

  Place locate(Vec3 point, float reach) const override {
    const Place place = source_.locate(axes_.in(point), reach);
    return {place.found, axes_.out(place.at)};
  }

  /// Gives the least that a host may: no promise of flat or open ground round the point.
  Ground ground(Vec3 point) const override {
    const Ground ground = source_.ground(axes_.in(point));
    return {ground.found, ground.height};
  }

  void edges_near(Vec3 point, float reach, std::vector<Edge>& edges) const override {
    source_.edges_near(axes_.in(point), reach, edges);
    for (Edge& edge : edges) edge = {axes_.out(edge.from), axes_.out(edge.to)};
  }

  Trace trace(Vec3 from, Vec3 to) const override { return source_.trace(axes_.in(from), axes_.in(to)); }

  Search find_path(Vec3 from, Vec3 to, std::vector<Vec3>& corners) const override {
    const Search search = source_.find_path(axes_.in(from), axes_.in(to), corners);
    for (Vec3& corner : corners) corner = axes_.out(corner);
    return search;
  }

 private:
  const Surface& source_;
  Axes axes_;
};

class ForeignTerrain final : public Terrain {
 public:
  ForeignTerrain(Terrain& source, const Space& space) : source_(source), axes_{space} {}

  Result<const Surface*> surface(const Build& build) override {
    Result<const Surface*> source = source_.surface(build);
    if (!source) return source;
    return &surfaces_.try_emplace(*source, **source, axes_).first->second;
  }

  Answer sight(Vec3 from, Vec3 to) const override { return source_.sight(axes_.in(from), axes_.in(to)); }
  Answer clearance(Vec3 from, Vec3 to) const override {
    return source_.clearance(axes_.in(from), axes_.in(to));
  }

 private:
  Terrain& source_;
  Axes axes_;
  std::map<const Surface*, ForeignSurface> surfaces_;
};

}  // namespace

std::unique_ptr<Terrain> foreign_terrain(Terrain& source, const Space& space) {
  return std::make_unique<ForeignTerrain>(source, space);
}

}  // namespace maniple::conformance
