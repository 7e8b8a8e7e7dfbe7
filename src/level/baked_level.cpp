// The public calls for baked files.
#include <utility>

#include "level/source/source.hpp"
#include "level/store/file/baked_file.hpp"
#include "level/store_access.hpp"

namespace maniple {
namespace {

Result<Level> level_on(Result<std::shared_ptr<TileStore>> store, const BakedDef& def) {
  if (!store) return store.error();
  return level_of(std::move(*store), def.parallel_for);
}

}  // namespace

Status write_baked(Level& level, std::span<const Build> builds, const std::string& path) {
  return store::write_baked(tile_store_of(level), builds, path);
}

Result<Level> load_baked(const std::string& path, const BakedDef& def) {
  return level_on(store::open_baked(path, def), def);
}

Result<Level> load_baked(std::vector<std::byte> bytes, const BakedDef& def) {
  return level_on(store::open_baked(std::move(bytes), def), def);
}

std::vector<Build> baked_builds(const Level& level) {
  return tile_store_of(level).source().manifest().builds;
}

}  // namespace maniple
