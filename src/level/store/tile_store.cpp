#include "level/store/tile_store.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <optional>
#include <utility>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "level/limits.hpp"
#include "level/store/bake_tile.hpp"
#include "level/store/sight.hpp"
#include "level/store/tile_cache.hpp"

namespace maniple::store {
namespace {

using SharedTile = std::shared_ptr<const Tile>;
using AddedShells = std::map<std::uint64_t, std::vector<Shell>>;  // By each addition's digest.

template <class Action>
void for_faces(const Mesh& mesh, const Action& action) {
  for (std::uint32_t number = 0; number < mesh.triangles.size(); ++number) action(face_of(mesh, number));
}

bool stands_in(const Addition& addition, const Footprint& footprint) {
  if (!footprint.touches(addition.bounds)) return false;
  for (std::uint32_t number = 0; number < addition.mesh.triangles.size(); ++number) {
    if (stands_in(face_of(addition.mesh, number), footprint)) return true;
  }
  return false;
}

/// A tile that has been asked for.
struct Order {
  TileName name;
  std::vector<const Addition*> additions;  ///< As in the name.
  std::size_t place = 0;                   ///< In the answer.
};

Order order_for(const Recipe& recipe, TileKey key, std::span<const Addition> additions) {
  const Build& build = recipe.build;
  Order order{.name = {.build = {build.radius, build.height, build.step, build.slope}, .key = key}};
  for (const Addition& addition : additions) {
    if (stands_in(addition, Footprint(key, recipe.margin()))) order.additions.push_back(&addition);
  }
  // Additions with one digest are the same mesh, so their order does not matter.
  std::ranges::sort(order.additions, {}, &Addition::digest);
  for (const Addition* addition : order.additions) order.name.digests.push_back(addition->digest);
  return order;
}

AddedShells shells_for(std::span<const Order> orders) {
  AddedShells shells;
  for (const Order& order : orders) {
    for (const Addition* addition : order.additions) {
      if (!shells.contains(addition->digest))
        shells[addition->digest] = shells_in(addition->mesh, addition->mesh.triangles.size());
    }
  }
  return shells;
}

Status check_labour(std::span<const Order> orders, std::size_t bakes, const Recipe& recipe,
                    const Catalogue& catalogue) {
  const auto added =
      std::ranges::count_if(orders, [](const Order& order) { return !order.additions.empty(); });
  const std::uint64_t busy = std::min<std::uint64_t>(bakes, catalogue.busy_tiles + added);
  const std::uint64_t side = recipe.cells + 2 * recipe.border;
  if (busy * side * side <= kMostBakedCells) return Done{};
  return Error{ErrorCode::bad_level, "baking the level for a radius of " + text(recipe.build.radius) +
                                         " m takes " + with_commas(busy * side * side) +
                                         " cells, and the limit is " + with_commas(kMostBakedCells) +
                                         "; set a larger cell, or check the level's scale"};
}

class Store final : public TileStore {
 public:
  Store(std::shared_ptr<const Source> source, LevelDef def)
      : source_(std::move(source)),
        catalogue_(source_->catalogue()),
        def_(std::move(def)),
        sight_(*source_, Blocks::bodies),
        clearance_(*source_, Blocks::sight) {}

  Build baked_build(const Build& build) const override { return rounded(build); }
  float border(const Build& build) const override { return recipe_for(rounded(build), catalogue_).margin(); }
  std::uint64_t identity() const override { return catalogue_.identity; }
  const Mesh& mesh() const override { return source_->mesh(); }
  const Source& source() const override { return *source_; }

  std::vector<TileKey> keys(std::span<const Addition> additions) const override {
    std::vector<TileKey> keys;
    for (const Plot& plot : catalogue_.plots) {
      if (plot.has_floor) keys.push_back(plot.key);
    }
    if (additions.empty()) return keys;
    const auto add = [&](TileKey key) {
      if (keys.empty() || keys.back() != key) keys.push_back(key);
    };
    for (const Addition& addition : additions) {
      for_faces(addition.mesh, [&](const Face& face) {
        if (bears_feet(face)) for_tiles_under(face.corners, add);
      });
    }
    std::ranges::sort(keys);
    keys.erase(std::ranges::unique(keys).begin(), keys.end());
    return keys;
  }

  Heights heights(TileKey key, std::span<const Addition> additions) const override {
    const std::optional<std::size_t> plot = catalogue_.find(key);
    Heights heights = plot ? catalogue_.plots[*plot].heights : Heights{};
    for (const Addition& addition : additions) {
      if (!Footprint(key).touches(addition.bounds)) continue;
      heights = {std::min(heights.low, addition.bounds.min.y), std::max(heights.high, addition.bounds.max.y)};
    }
    return heights;
  }

  Result<std::vector<SharedTile>> tiles(const Build& build, std::span<const TileKey> keys,
                                        std::span<const Addition> additions) override {
    const Recipe recipe = recipe_for(rounded(build), catalogue_);
    std::vector<SharedTile> tiles;
    std::vector<Order> orders;
    for (const TileKey key : keys) {
      Order order = order_for(recipe, key, additions);
      order.place = tiles.size();
      if (!tiles.emplace_back(cache_.find(order.name))) orders.push_back(std::move(order));
    }
    std::vector<std::optional<Error>> errors(orders.size());
    const bool is_stored = std::ranges::count(catalogue_.builds, recipe.build) > 0;
    const auto needs_bake = [&](const Order& order) { return !is_stored || !order.additions.empty(); };
    const auto bakes = static_cast<std::size_t>(std::ranges::count_if(orders, needs_bake));
    if (const Status fair = check_labour(orders, bakes, recipe, catalogue_); !fair) return fair.error();
    const AddedShells shells = shells_for(orders);
    std::size_t done = 0;
    for_each_index(def_.parallel_for, orders.size(), [&](std::size_t index) {
      if (Result<SharedTile> tile = fill(orders[index], recipe, shells)) {
        tiles[orders[index].place] = std::move(*tile);
      } else {
        errors[index] = tile.error();
      }
      if (!def_.progress || !needs_bake(orders[index])) return;
      const std::scoped_lock lock(reporting_);
      def_.progress(++done, bakes);
    });
    for (const std::optional<Error>& error : errors) {
      if (error) return *error;
    }
    return tiles;
  }

  Answer sight(Vec3 from, Vec3 to, std::span<const Addition> additions) const override {
    return sight_.passes(from, to, additions);
  }

  Answer clearance(Vec3 from, Vec3 to, std::span<const Addition> additions) const override {
    return clearance_.passes(from, to, additions);
  }

 private:
  Result<SharedTile> fill(const Order& order, const Recipe& recipe, const AddedShells& shells) {
    const TileKey key = order.name.key;
    const std::optional<std::size_t> plot = catalogue_.find(key);
    if (plot && order.additions.empty()) {
      const Result<SharedTile> ready = source_->baked(recipe.build, *plot);
      if (!ready) return ready.error();
      if (*ready) return cache_.insert(order.name, *ready, Keep::no_longer);
    }
    const Footprint footprint(key, recipe.margin());
    Result<std::vector<Face>> faces = faces_round(key, recipe.margin());
    if (!faces) return faces.error();
    for (const Addition* addition : order.additions) {
      const std::vector<Shell>& its_shells = shells.at(addition->digest);
      for_faces(addition->mesh, [&](Face face) {
        face.shell = its_shells[face.number];
        if (stands_in(face, footprint)) faces->push_back(face);
      });
    }
    Result<Tile> tile = bake_tile(key, {std::move(*faces), catalogue_.solids}, recipe);
    if (!tile) return tile.error();
    return cache_.insert(order.name, std::make_shared<const Tile>(std::move(*tile)),
                         order.additions.empty() ? Keep::for_ever : Keep::a_while);
  }

  /// The level's own that block bodies within a margin of a tile, each once and in the mesh's order.
  Result<std::vector<Face>> faces_round(TileKey key, float margin) const {
    const Footprint footprint(key, margin);
    const int rings = ceil_to_int(margin / kTileSide);
    const int side = 2 * rings + 1;
    std::vector<Face> near;
    for (int i = 0; i < side * side; ++i) {
      const auto plot = catalogue_.find({key.x - rings + i / side, key.z - rings + i % side});
      if (!plot) continue;
      if (const Status read = source_->append_solid_faces(*plot, footprint, near); !read) return read.error();
    }
    drop_repeats(near);
    return near;
  }

  std::shared_ptr<const Source> source_;
  const Catalogue& catalogue_;
  LevelDef def_;
  Sight sight_;
  Sight clearance_;
  TileCache cache_;
  std::mutex reporting_;
};

}  // namespace

std::shared_ptr<TileStore> make_store(std::shared_ptr<const Source> source, LevelDef def) {
  return std::make_shared<Store>(std::move(source), std::move(def));
}

}  // namespace maniple::store

namespace maniple {

Result<std::shared_ptr<TileStore>> make_tile_store(Mesh mesh, LevelDef def) {
  Result<std::shared_ptr<const store::Source>> source = store::make_mesh_source(std::move(mesh), def);
  if (!source) return source.error();
  return store::make_store(std::move(*source), std::move(def));
}

}  // namespace maniple
