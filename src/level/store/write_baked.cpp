// Writes baked files.
#include <algorithm>
#include <tuple>

#include "level/store/baked_file.hpp"
#include "level/store/codec.hpp"
#include "level/store/recipe.hpp"
#include "level/store/replacement.hpp"
#include "level/store/soundness.hpp"

namespace maniple::store {
namespace {

/// Puts a file together in memory.
class Packer {
 public:
  Block add(ByteView part) {
    const std::optional<Bytes> packed = compress(part);
    overflowed_ = overflowed_ || !packed;
    if (!packed) return {};
    const Block block = {bytes_.size(), static_cast<std::uint32_t>(packed->size()), checksum(*packed)};
    bytes_.insert(bytes_.end(), packed->begin(), packed->end());
    return block;
  }

  Result<Bytes> finish(const Index& index) && {
    const Header header{.index = add(encode(index))};
    std::ranges::copy(encode(header), bytes_.begin());
    if (overflowed_) {
      return Error{ErrorCode::bad_level,
                   "a part of the level takes over 1 GiB; bake only its collision geometry"};
    }
    return std::move(bytes_);
  }

 private:
  Bytes bytes_ = Bytes(kHeaderSize);
  bool overflowed_ = false;
};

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
  Packer packer;
  Index index{.catalogue = store.source().catalogue()};
  index.catalogue.builds = builds;
  std::size_t next = 0;  // In `keys`, which are those of the plots that have floor.
  for (std::size_t plot = 0; plot < index.catalogue.plots.size(); ++plot) {
    const Result<std::vector<Face>> faces = store.source().faces(plot);
    if (!faces) return faces.error();
    index.blocks.push_back(packer.add(encode(*faces)));
    const bool has_floor = index.catalogue.plots[plot].has_floor;
    for (const auto& of_build : tiles)
      index.blocks.push_back(has_floor ? packer.add(encode(*of_build[next])) : Block{});
    if (has_floor) ++next;
  }
  return std::move(packer).finish(index);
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
