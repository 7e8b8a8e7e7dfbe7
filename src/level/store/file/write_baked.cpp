// Writes baked files.
#include <algorithm>
#include <map>
#include <mutex>
#include <tuple>
#include <utility>

#include "files/atomic_file.hpp"
#include "files/utf8_path.hpp"
#include "level/bake/bake_settings.hpp"
#include "level/store/file/baked_file.hpp"
#include "level/store/file/packer.hpp"
#include "level/store/file/validation.hpp"

namespace maniple::store {
namespace {

/// The rounded builds, sorted and without repeats, so that the file does not depend on how they were listed.
Result<std::vector<Build>> distinct(std::span<const Build> builds) {
  std::vector<Build> shared;
  for (const Build& build : builds) {
    if (const Status valid = check_build(build); !valid) return valid.error();
    shared.push_back(rounded(build));
  }
  std::ranges::sort(shared, {},
                    [](const Build& b) { return std::tuple(b.radius, b.height, b.step, b.slope); });
  shared.erase(std::ranges::unique(shared).begin(), shared.end());
  return shared;
}

Index empty_index(const Source& source, const std::vector<Build>& builds) {
  const HeightGrid& field = source.field();
  Index index{.manifest = source.manifest(),
              .field = {.xs = field.xs,
                        .zs = field.zs,
                        .has_other_diagonal = field.has_other_diagonal,
                        .first_number = field.first_number}};
  index.manifest.builds = builds;
  return index;
}

Status pack_tile(const Source& source, std::size_t build, TileKey key, const Tile& tile, Packer& packer) {
  // Check now, so that a player is not the first to meet a tile that the reader refuses.
  if (!is_valid(tile, key)) {
    return Error{
        ErrorCode::bad_level,
        "the bake went wrong near " + place_of(key) + "; simplify the level there, or use another cell",
        Cause::unspecified, "cell"};
  }
  const std::size_t source_tile = source.manifest().index_of(key);
  const Result<std::vector<Face>> faces = source.faces(source_tile);
  if (!faces) return faces.error();
  packer.add_tile(build, source_tile, encode(tile, key, *faces));
  return Done{};
}

/// Each tile is packed as it comes, so that open ground is never all in memory.
Status pack_tiles(TileStore& store, const Build& build, std::size_t number, Packer& packer) {
  const std::vector<TileKey> keys = store.keys({});
  std::mutex errors_mutex;
  std::map<std::size_t, Error> errors;  // By place, so that the one reported does not depend on threads.
  const Status baked =
      store.for_tiles(build, keys, {}, [&](std::size_t place, const std::shared_ptr<const Tile>& tile) {
        const Status packed = pack_tile(store.source(), number, keys[place], *tile, packer);
        if (packed) return;
        const std::scoped_lock lock(errors_mutex);
        errors.emplace(place, packed.error());
      });
  if (!baked) return baked.error();
  if (!errors.empty()) return errors.begin()->second;
  return Done{};
}

Result<Bytes> pack(TileStore& store, const std::vector<Build>& builds) {
  const Source& source = store.source();
  Packer packer(empty_index(source, builds));
  for (std::size_t number = 0; number < builds.size(); ++number) {
    if (const Status packed = pack_tiles(store, builds[number], number, packer); !packed)
      return packed.error();
  }
  for (std::size_t source_tile = 0; source_tile < source.manifest().source_tiles.size(); ++source_tile) {
    const Result<TileGeometry> geometry = source.geometry(source_tile);
    if (!geometry) return geometry.error();
    packer.add_geometry(source_tile, encode(*geometry, source.manifest().source_tiles[source_tile].key));
  }
  return std::move(packer).finish();
}

Status check_writable(const std::string& path) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  const fs::path output = files::to_path(path);
  if (!output.has_filename() || fs::is_directory(output, ignored) || files::is_stream(path))
    return Error{ErrorCode::bad_file,
                 path + ": cannot write: it is a folder or a device; name an ordinary file"};
  return files::AtomicFile(path).status();
}

}  // namespace

Status write_baked(TileStore& store, std::span<const Build> builds, const std::string& path) {
  const Result<std::vector<Build>> shared = distinct(builds);
  if (!shared) return shared.error();

  // Before the bake, so that a mistyped folder is not found after minutes of waiting.
  if (const Status writable = check_writable(path); !writable) return writable.error();
  const Result<Bytes> bytes = pack(store, *shared);
  if (!bytes) return bytes.error();
  return files::AtomicFile(path, *bytes).commit();
}

}  // namespace maniple::store
