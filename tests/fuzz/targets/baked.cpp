// Baked levels. An input is edits to the parts of the yard's file, which are then compressed and summed.
#include <algorithm>

#include "base/archive/read.hpp"
#include "base/archive/write.hpp"
#include "fuzz/targets/specimen.hpp"
#include "fuzz/targets/stories.hpp"
#include "level/bake/bake_settings.hpp"
#include "level/level_of.hpp"
#include "level/store/file/codec.hpp"

namespace maniple {

MANIPLE_FIELDS(Build, radius, height, step, slope, avoids, ignores)
MANIPLE_FIELDS(TileKey, x, z)
MANIPLE_FIELDS(Heights, low, high)
MANIPLE_FIELDS(Shell, volume, low)
MANIPLE_FIELDS(TilePolygon, vertices, neighbours, vertex_count, first_detail, detail_count)
MANIPLE_FIELDS(Tile, cell, polygons, details, floors)

namespace store {
MANIPLE_FIELDS(Plot, key, heights, has_floor)
MANIPLE_FIELDS(CostlyFloor, key, region, cost)
MANIPLE_FIELDS(Catalogue, identity, cell, solids, builds, plots, costly_floors)
MANIPLE_FIELDS(Face, corners, number, blocks, shell)
}  // namespace store

}  // namespace maniple

namespace maniple::fuzz {
namespace {

struct BakedPlot {
  std::vector<store::Face> faces;
  Tile tile;
};
MANIPLE_FIELDS(BakedPlot, faces, tile)

/// Unless `bits` is 0, they are flipped in one byte: of a part before it is compressed, or else of the file.
struct Scratch {
  std::uint32_t part = 0;
  std::uint32_t place = 0;
  std::uint8_t bits = 0;
};
MANIPLE_FIELDS(Scratch, part, place, bits)

struct BakedParts {
  store::Catalogue catalogue;
  std::vector<BakedPlot> plots;
  Scratch scratch;
  bool is_read_whole = true;
};
MANIPLE_FIELDS(BakedParts, catalogue, plots, scratch, is_read_whole)

BakedParts parts_of_yard() {
  TileStore& tiles = tile_store_of(yard());
  BakedParts parts{.catalogue = tiles.source().catalogue()};
  parts.catalogue.builds = {store::rounded({})};
  for (const store::Plot& plot : parts.catalogue.plots) {
    parts.plots.push_back(
        {*tiles.source().faces(parts.plots.size()), *tiles.tiles({}, {&plot.key, 1}, {})->front()});
  }
  return parts;
}

const Specimen& baked_specimen() {
  static const Specimen kSpecimen(archive::write(parts_of_yard()));
  return kSpecimen;
}

store::Bytes file_of(const BakedParts& parts) {
  store::Bytes file(store::kHeaderSize);
  std::uint32_t number = 0;
  const auto scratch = [&](store::Bytes& bytes) {
    bytes[parts.scratch.place % bytes.size()] ^= std::byte{parts.scratch.bits};
  };
  const auto add = [&](store::Bytes part) {
    if (number++ == parts.scratch.part) scratch(part);
    const store::Bytes packed = *store::Zstandard().compress(part);
    file.insert(file.end(), packed.begin(), packed.end());
    return store::Block{file.size() - packed.size(), static_cast<std::uint32_t>(packed.size()),
                        store::checksum(packed)};
  };
  store::Index index{.catalogue = parts.catalogue};
  for (std::size_t place = 0; place < parts.plots.size(); ++place) {
    const auto& [faces, tile] = parts.plots[place];
    const TileKey key = place < parts.catalogue.plots.size() ? parts.catalogue.plots[place].key : TileKey{};
    for (const store::Bytes& part : {store::encode({faces}, key), store::encode(tile, key, faces)}) {
      index.parts.push_back(static_cast<std::uint32_t>(index.blocks.size()));
      index.blocks.push_back(add(part));
    }
  }
  const store::Header header{.index = add(store::encode(index))};
  std::ranges::copy(store::encode(header), file.begin());
  if (parts.scratch.part >= number) scratch(file);
  return file;
}

void survey(const Level& level, const Surface& surface) {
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
  BlindDraw draw;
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
  const std::optional<std::string> content = baked_specimen().edited(lines_of(input));
  if (!content) return "an edit does not apply";
  const Result<BakedParts> parts = archive::read<BakedParts>(*content);
  if (!parts) return "the edits leave no parts";
  Result<Level> level = load_baked(file_of(*parts), {.whole = parts->is_read_whole});
  if (!level) return level.error().message;
  // A fine bake is slow, and no fault.
  if (parts->catalogue.cell < 0.2F && baked_builds(*level) != std::vector{store::rounded({})})
    return "too dear";
  const Result<const Surface*> surface = level->surface({});
  if (!surface) return surface.error().message;
  survey(*level, **surface);
  walk(*level);
  return kPlayed;
}

bool mutate_baked(std::string& input, Luck& luck) {
  std::vector<std::string> lines = lines_of(luck() % 2 == 0 ? input : "");
  if (luck() % 6 == 0) {
    lines = {"scratch.part 0 set " + std::to_string(luck() % 11),
             "scratch.place 0 set " + std::to_string(luck() % 4096),
             "scratch.bits 0 set " + std::to_string(1U << (luck() % 8))};
  } else {
    for (auto edits = 1 + (luck() % 3); edits > 0; --edits) mutate_edits(lines, 0, baked_specimen(), luck);
  }
  input = joined(lines);
  return true;
}

std::vector<std::string> baked_seeds() {
  // With another build in the file, the yard is baked again from its faces.
  return {"is_read_whole 0 set 1\n", "is_read_whole 0 set 0\n", "catalogue.builds.radius 0 set 0.5\n"};
}

}  // namespace

Target baked_target() { return {"baked", run_baked, baked_seeds, mutate_baked}; }

}  // namespace maniple::fuzz
