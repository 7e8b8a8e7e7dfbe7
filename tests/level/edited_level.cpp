#include "level/edited_level.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "base/angle.hpp"

namespace maniple::test {

WatchedStore::WatchedStore(const TestLevel& site)
    : real_(*make_tile_store(site.level().mesh(), {.cell = site.cell})) {}

Status WatchedStore::for_tiles(const Build& build, std::span<const TileKey> keys,
                               std::span<const AddedMesh> added, const TakeTile& take) {
  if (build.radius == fails_for_radius) return Error{ErrorCode::bad_file, "unreadable"};
  fetched.insert(keys.begin(), keys.end());
  return real_->for_tiles(build, keys, added,
                          [&](std::size_t place, const std::shared_ptr<const Tile>& tile) {
                            const auto copy = std::make_shared<const Tile>(*tile);
                            given_.push_back(copy);
                            take(place, copy);
                          });
}

std::size_t WatchedStore::held() const {
  return std::ranges::count_if(given_, [](const auto& tile) { return !tile.expired(); });
}

float Walk::length() const {
  float sum = 0;
  for (std::size_t i = 1; i < points.size(); ++i) sum += apart(points[i - 1], points[i]);
  return sum;
}

EditedLevel::EditedLevel(const TestLevel& site)
    : store(std::make_shared<WatchedStore>(site)),
      cache(std::make_shared<nav::NavMeshCache>(store, ParallelFor{})),
      view(cache) {}

const Surface& EditedLevel::surface(const Build& build) {
  EXPECT_TRUE(view.apply(scenery));
  return **view.surface(build);
}

Walk EditedLevel::walk(Vec3 from, Vec3 to, const Build& build) {
  Walk walk;
  walk.search = surface(build).find_path(from, to, walk.points);
  walk.points.insert(walk.points.begin(), from);
  walk.points.push_back(walk.search.crossing.link ? walk.search.crossing.from : to);
  return walk;
}

Obstacle& EditedLevel::add_obstacle(const Prism& prism) {
  return scenery.obstacles.emplace_back(Obstacle{{++ids, 1}, prism});
}

Area& EditedLevel::add_area(const Prism& prism, float cost, Tags tags) {
  return scenery.areas.emplace_back(Area{{++ids, 1}, prism, cost, tags});
}

Link& EditedLevel::add_link(Vec3 from, Vec3 to, bool two_way) {
  return scenery.links.emplace_back(Link{{++ids, 1}, from, to, two_way, 2});
}

void EditedLevel::add_box(const Box& box) {
  ++ids;
  scenery.additions.push_back({{ids, 1}, make_level({}, {.boxes = {box}})->mesh(), {box.min, box.max}, ids});
}

Prism block(Vec3 base, float length, float width, float degrees, float height) {
  return {base, rotation(radians(degrees)), length / 2, width / 2, height};
}

}  // namespace maniple::test
