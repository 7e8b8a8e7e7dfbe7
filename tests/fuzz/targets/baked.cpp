// Baked levels. An input is edits to the parts of the yard's file, which are then compressed and checksummed.
#include <algorithm>

#include "base/archive/read.hpp"
#include "base/archive/write.hpp"
#include "fuzz/targets/editable_archive.hpp"
#include "fuzz/targets/seed_scenes.hpp"
#include "level/bake/bake_settings.hpp"
#include "level/store/file/codec.hpp"
#include "level/store_access.hpp"

namespace maniple {

MANIPLE_FIELDS(Build, radius, height, step, slope, avoids, ignores)
MANIPLE_FIELDS(TileKey, x, z)
MANIPLE_FIELDS(Heights, low, high)
MANIPLE_FIELDS(ClosedMesh, volume, low)
MANIPLE_FIELDS(TilePolygon, vertices, neighbours, vertex_count, first_detail, detail_count)
MANIPLE_FIELDS(Tile, cell, polygons, details, floors)

namespace store {
MANIPLE_FIELDS(SourceTile, key, heights, has_floor)
MANIPLE_FIELDS(CostlyFloor, key, region, cost)
MANIPLE_FIELDS(Manifest, identity, cell, solids, builds, source_tiles, costly_floors)
MANIPLE_FIELDS(Face, corners, number, blocks, closed_mesh)
}  // namespace store

}  // namespace maniple

namespace maniple::fuzz {
namespace {

struct BakedTile {
  std::vector<store::Face> faces;
  Tile tile;
};
MANIPLE_FIELDS(BakedTile, faces, tile)

/// Unless `bits` is 0, they are flipped in one byte: of a part before it is compressed, or else of the file.
struct BitFlip {
  std::uint32_t part = 0;
  std::uint32_t place = 0;
  std::uint8_t bits = 0;
};
MANIPLE_FIELDS(BitFlip, part, place, bits)

struct BakedParts {
  store::Manifest manifest;
  std::vector<BakedTile> source_tiles;
  BitFlip bit_flip;
  bool is_read_whole = true;
};
MANIPLE_FIELDS(BakedParts, manifest, source_tiles, bit_flip, is_read_whole)

BakedParts parts_of_yard() {
  TileStore& tiles = tile_store_of(yard());
  BakedParts parts{.manifest = tiles.source().manifest()};
  parts.manifest.builds = {store::rounded({})};
  for (const store::SourceTile& source_tile : parts.manifest.source_tiles) {
    parts.source_tiles.push_back({*tiles.source().faces(parts.source_tiles.size()),
                                  *tiles.tiles({}, {&source_tile.key, 1}, {})->front()});
  }
  return parts;
}

const EditableArchive& baked_original() {
  static const EditableArchive kOriginal(archive::write(parts_of_yard()));
  return kOriginal;
}

store::Bytes file_of(const BakedParts& parts) {
  store::Bytes file(store::kHeaderSize);
  std::uint32_t number = 0;
  const auto bit_flip = [&](store::Bytes& bytes) {
    bytes[parts.bit_flip.place % bytes.size()] ^= std::byte{parts.bit_flip.bits};
  };
  const auto add = [&](store::Bytes part) {
    if (number++ == parts.bit_flip.part) bit_flip(part);
    const store::Bytes packed = *store::Zstandard().compress(part);
    file.insert(file.end(), packed.begin(), packed.end());
    return store::Block{file.size() - packed.size(), static_cast<std::uint32_t>(packed.size()),
                        store::checksum(packed)};
  };
  store::Index index{.manifest = parts.manifest};
  for (std::size_t place = 0; place < parts.source_tiles.size(); ++place) {
    const auto& [faces, tile] = parts.source_tiles[place];
    const TileKey key =
        place < parts.manifest.source_tiles.size() ? parts.manifest.source_tiles[place].key : TileKey{};
    for (const store::Bytes& part : {store::encode({faces}, key), store::encode(tile, key, faces)}) {
      index.parts.push_back(static_cast<std::uint32_t>(index.blocks.size()));
      index.blocks.push_back(add(part));
    }
  }
  const store::Header header{.index = add(store::encode(index))};
  std::ranges::copy(store::encode(header), file.begin());
  if (parts.bit_flip.part >= number) bit_flip(file);
  return file;
}

void query_level(const Level& level, const Surface& surface) {
  std::vector<Edge> edges;
  std::vector<Vec3> corners;
  Vec3 last = {-12, 0, -6};
  for (int number = 0; number < 16; ++number) {
    const Vec3 point = {static_cast<float>((number * 11 % 29) - 14), 3,
                        static_cast<float>((number * 7 % 15) - 7)};
    level.sight(last, point);
    level.clearance(last, point);
    surface.way_out(point);
    const Place place = surface.locate(point, 2);
    if (place.found != Answer::yes) continue;
    surface.ground(place.at);
    surface.edges_near(place.at, 3, edges);
    surface.trace(place.at, last);
    surface.find_path(place.at, last, corners);
    last = place.at;
  }
  NullDraw draw;
  level.draw(draw);
  level.mesh();
}

void walk(Level& level) {
  World world({.terrain = &level, .tick_rate = 5});
  world.add_obstacle({.volume = {.at = {0, 0, 0}, .facing = {1, 0, 1}}});
  for (const Result<Id>& id :
       {world.add_unit({.at = {-3, 0, -5}}), world.add_squad({.count = 2, .at = {2, 0, 4}})}) {
    if (id) world.move(*id, {.to = {9, 0, 4}});
  }
  for (int step = 0; step < 6; ++step) world.step();
}

std::string run_baked(std::string_view input) {
  const std::optional<std::string> content = baked_original().edited(lines_of(input));
  if (!content) return "an edit does not apply";
  const Result<BakedParts> parts = archive::read<BakedParts>(*content);
  if (!parts) return "the edits leave no parts";
  Result<Level> level = load_baked(file_of(*parts), {.whole = parts->is_read_whole});
  if (!level) return level.error().message;
  // A fine bake is slow, but not a bug.
  if (parts->manifest.cell < 0.2F && baked_builds(*level) != std::vector{store::rounded({})})
    return "too costly";
  const Result<const Surface*> surface = level->surface({});
  if (!surface) return surface.error().message;
  query_level(*level, **surface);
  walk(*level);
  return kPlayed;
}

bool mutate_baked(std::string& input, Rng& rng) {
  std::vector<std::string> lines = lines_of(rng() % 2 == 0 ? input : "");
  if (rng() % 6 == 0) {
    lines = {"bit_flip.part 0 set " + std::to_string(rng() % 11),
             "bit_flip.place 0 set " + std::to_string(rng() % 4096),
             "bit_flip.bits 0 set " + std::to_string(1U << (rng() % 8))};
  } else {
    for (auto edits = 1 + (rng() % 3); edits > 0; --edits) mutate_edits(lines, 0, baked_original(), rng);
  }
  input = joined(lines);
  return true;
}

std::vector<std::string> baked_seeds() {
  // With another build in the file, the yard is baked again from its faces.
  return {"is_read_whole 0 set 1\n", "is_read_whole 0 set 0\n", "manifest.builds.radius 0 set 0.5\n"};
}

}  // namespace

Target baked_target() { return {"baked", run_baked, baked_seeds, mutate_baked}; }

}  // namespace maniple::fuzz
