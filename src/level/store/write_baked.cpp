// Writes baked files.
#include <algorithm>
#include <tuple>
#include <utility>

#include "level/store/baked_file.hpp"
#include "level/store/packer.hpp"
#include "level/store/recipe.hpp"
#include "level/store/replacement.hpp"
#include "level/store/soundness.hpp"

namespace maniple::store {
namespace {

/// In one order and each once, so that the file does not depend on how they were listed.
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
  Index index{.catalogue = source.catalogue(),
              .field = {.xs = field.xs,
                        .zs = field.zs,
                        .has_other_diagonal = field.has_other_diagonal,
                        .first_number = field.first_number}};
  index.catalogue.builds = builds;
  return index;
}

Result<Bytes> pack(TileStore& store, const std::vector<Build>& builds) {
  const std::vector<TileKey> keys = store.keys({});
  std::vector<std::vector<std::shared_ptr<const Tile>>> tiles;
  for (const Build& build : builds) {
    Result<std::vector<std::shared_ptr<const Tile>>> baked = store.tiles(build, keys, {});
    if (!baked) return baked.error();
    // A tile that the reader would refuse must not be found only by a player.
    for (std::size_t i = 0; i < keys.size(); ++i) {
      if (is_sound(*(*baked)[i], keys[i])) continue;
      return Error{ErrorCode::bad_level, "the bake went wrong near " + place_of(keys[i]) +
                                             "; simplify the level there, or use another cell"};
    }
    tiles.push_back(std::move(*baked));
  }
  const Source& source = store.source();
  Packer packer(empty_index(source, builds));
  std::size_t next = 0;  // In `keys`, which are those of the plots that have floor.
  for (std::size_t number = 0; number < source.catalogue().plots.size(); ++number) {
    const Plot& plot = source.catalogue().plots[number];
    Result<PlotGeometry> geometry = source.geometry(number);
    if (!geometry) return geometry.error();
    packer.add(encode(*geometry, plot.key));
    const std::vector<Face> faces = all_faces(std::move(*geometry), plot.key);
    for (const auto& of_build : tiles)
      packer.add(plot.has_floor ? encode(*of_build[next], plot.key, faces) : Bytes{});
    if (plot.has_floor) ++next;
  }
  return std::move(packer).finish();
}

}  // namespace

Status write_baked(TileStore& store, std::span<const Build> builds, const std::string& path) {
  const Result<std::vector<Build>> shared = distinct(builds);
  if (!shared) return shared.error();
  const Replacement file(path);
  // Before the bake, so that a mistyped folder is not found after minutes of waiting.
  if (const Status writable = file.try_out(); !writable) return writable.error();
  const Result<Bytes> bytes = pack(store, *shared);
  if (!bytes) return bytes.error();
  return file.commit(*bytes);
}

}  // namespace maniple::store
