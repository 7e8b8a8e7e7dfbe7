// A site, as one world sees and changes it.
#pragma once

#include <memory>
#include <set>
#include <vector>

#include "core/test_level.hpp"
#include "level/terrain/level_terrain.hpp"

namespace maniple::test {

/// Passes everything on, and notes which tiles are asked for.
class WatchedStore final : public TileStore {
 public:
  explicit WatchedStore(const TestLevel& site);

  Build baked_build(const Build& build) const override { return real_->baked_build(build); }
  std::vector<TileKey> keys(std::span<const AddedMesh> added) const override { return real_->keys(added); }
  Status for_tiles(const Build& build, std::span<const TileKey> keys, std::span<const AddedMesh> added,
                   const TakeTile& take) override;
  std::shared_ptr<const Tile> open_tile(const Build& build, TileKey key) override {
    return real_->open_tile(build, key);
  }
  Heights heights(TileKey key, std::span<const AddedMesh> added) const override {
    return real_->heights(key, added);
  }
  float border(const Build& build) const override { return real_->border(build); }
  Answer sight(Vec3 from, Vec3 to, const RayAdditions& added) const override {
    return real_->sight(from, to, added);
  }
  Answer clearance(Vec3 from, Vec3 to, const RayAdditions& added) const override {
    return real_->clearance(from, to, added);
  }
  std::uint64_t identity() const override { return real_->identity(); }
  const Mesh& mesh() const override { return real_->mesh(); }
  const store::Source& source() const override { return real_->source(); }

  /// How many of the tiles given out are still in use.
  std::size_t held() const;

  std::set<TileKey> fetched;
  float fails_for_radius = 0;

 private:
  std::shared_ptr<TileStore> real_;
  std::vector<std::weak_ptr<const Tile>> given_;
};

struct Walk {
  Search search;
  std::vector<Vec3> points;  ///< With both ends.

  float length() const;
};

struct EditedLevel {
  explicit EditedLevel(const TestLevel& site);

  /// Applies `scenery` first.
  const Surface& surface(const Build& build = {});
  Walk walk(Vec3 from, Vec3 to, const Build& build = {});
  Answer path(Vec3 from, Vec3 to, const Build& build = {}) { return walk(from, to, build).search.found; }

  Obstacle& add_obstacle(const Prism& prism);
  Area& add_area(const Prism& prism, float cost, Tags tags = 0);
  Link& add_link(Vec3 from, Vec3 to, bool two_way);
  void add_box(const Box& box);

  std::shared_ptr<WatchedStore> store;
  std::shared_ptr<nav::NavMeshCache> cache;
  nav::LevelTerrain view;
  Scenery scenery;
  std::uint32_t ids = 0;
};

Prism block(Vec3 base, float length, float width, float degrees = 0, float height = 2);

}  // namespace maniple::test
