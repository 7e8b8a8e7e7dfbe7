// A level, as one scenery makes it.
#pragma once

#include <memory>
#include <vector>

#include "level/terrain/navmesh_cache.hpp"
#include "level/terrain/navmesh_surface.hpp"

namespace maniple::nav {

class LevelView final : public EditableTerrain {
 public:
  explicit LevelView(std::shared_ptr<Workshop> workshop) : workshop_(std::move(workshop)) {}

  Result<const Surface*> surface(const Build& build) override;
  Answer sight(Vec3 from, Vec3 to) const override { return workshop_->store().sight(from, to, *additions_); }
  Answer clearance(Vec3 from, Vec3 to) const override {
    return workshop_->store().clearance(from, to, *additions_);
  }
  std::uint64_t identity() const override { return workshop_->store().identity(); }
  Status apply(const Scenery& scenery) override;
  PathFinder& finder(const Surface& surface, Finder which) override;
  const Surface* with_posts(const Surface& surface, std::span<const Prism> posts) override;

 private:
  struct Carving {
    const Surface* plain = nullptr;
    std::vector<Prism> posts;
    std::unique_ptr<BakedSurface> carved;
  };
  struct Given {
    Build build;  ///< As baked, with the tags asked for.
    std::unique_ptr<BakedSurface> surface;
  };

  Given& given_for(const Surface& surface);
  bool answers_for(const Scenery& scenery) const;

  std::shared_ptr<Workshop> workshop_;
  Scenery scenery_;  ///< Without its additions.
  Additions additions_ = share_additions({}, nullptr);
  std::vector<Given> given_;
  std::vector<Carving> carvings_;  ///< The one that was used last is at the back.
};

}  // namespace maniple::nav
