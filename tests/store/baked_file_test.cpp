#include <csignal>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <limits>
#include <random>
#include <thread>

#if __has_include(<sys/resource.h>)
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>
#endif

#include "import/mesh_files.hpp"
#include "level/store/file/baked_file.hpp"
#include "level/store/file/codec.hpp"
#include "level/store/file/delta_coding.hpp"
#include "store/grids.hpp"
#include "store/hills.hpp"

namespace maniple::test {
namespace {

using store::Bytes;
using testing::HasSubstr;

constexpr Build kLarge = {.radius = 0.9F, .height = 2.5F};

Bytes bytes_in(const std::string& path) {
  Bytes bytes(std::filesystem::file_size(path));
  std::ifstream(path, std::ios::binary).read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
  return bytes;
}

std::string refusal(Bytes bytes) {
  const auto store = store::open_baked(std::move(bytes), {});
  return store ? "(it opened)" : store.error().message;
}

store::Index index_of(const Bytes& bytes) {
  const store::Block block = store::decode_header(std::span(bytes).first(store::kHeaderSize)).index;
  return *store::decode_index(
      *store::Zstandard().decompress(std::span(bytes).subspan(block.offset, block.size)),
      store::kFormatVersion);
}

class BakedFile : public MeshFiles {
 protected:
  void SetUp() override { ASSERT_TRUE(store::write_baked(*original, std::array{Build{}}, path)); }

  std::shared_ptr<TileStore> open(const BakedDef& def = {}) const {
    const auto store = store::open_baked(path, def);
    EXPECT_TRUE(store) << store.error().message;
    return *store;
  }

  void spoil(const store::Block& block) const {
    std::fstream file(path, std::ios::binary | std::ios::in | std::ios::out);
    file.seekp(static_cast<std::streamoff>(block.offset + block.size / 2)) << "spoilt";
  }

  std::shared_ptr<TileStore> original = store_of(ramp(), yard());
  std::string path = write("yard.mlevel", "an earlier file");
};

TEST_F(BakedFile, GivesTheMeshsTilesWithoutBaking) {
  for (const bool whole : {true, false}) {
    const auto store = open({.whole = whole, .progress = [](std::size_t, std::size_t) { ADD_FAILURE(); }});
    EXPECT_EQ(store->identity(), original->identity());
    EXPECT_TRUE(all_tiles(*store) == all_tiles(*original));
    EXPECT_EQ(store->heights({1, 0}, {}).high, 3);
  }
}

TEST_F(BakedFile, StillBakesOtherBuildsAndAdditions) {
  const std::vector<AddedMesh> bridge = {addition(slab(30, 2, 40, 6), 1)};
  EXPECT_TRUE(all_tiles(*open(), kLarge) == all_tiles(*original, kLarge));
  EXPECT_TRUE(all_tiles(*open(), {}, bridge) == all_tiles(*original, {}, bridge));
}

TEST_F(BakedFile, KeepsEveryTriangleAndWhatItBlocks) {
  const auto store = open({.whole = false});
  const Mesh& mesh = store->mesh();
  ASSERT_EQ(mesh.blocks, original->mesh().blocks);
  for (std::uint32_t number = 0; number < mesh.triangles.size(); ++number) {
    EXPECT_EQ(store::face_of(mesh, number).corners, store::face_of(original->mesh(), number).corners);
  }
  EXPECT_EQ(store->sight({7, 1, 10}, {23, 1, 10}, {}), Answer::yes);
  EXPECT_EQ(store->sight({7, 1, 10}, {30, 1, 10}, {}), Answer::no);
}

TEST_F(BakedFile, ATileIsSharedWhileHeldAndThenLetGo) {
  const auto store = open({.whole = false});
  const std::array keys = {TileKey{0, 0}};
  std::shared_ptr<const Tile> held = store->tiles({}, keys, {})->front();
  EXPECT_EQ(store->tiles({}, keys, {})->front(), held);
  EXPECT_EQ(held.use_count(), 1);
}

TEST_F(BakedFile, ItsBytesDependOnlyOnTheLevelAndTheSetOfBuilds) {
  const std::string other = write("other.mlevel", "");
  ASSERT_TRUE(
      store::write_baked(*original, std::array{kLarge, Build{}, Build{.radius = 0.38F, .avoids = 1}}, other));
  ASSERT_TRUE(store::write_baked(*open(), std::array{Build{}, kLarge}, path));
  EXPECT_TRUE(bytes_in(path) == bytes_in(other));
}

TEST_F(BakedFile, AFailedWriteLeavesTheFolderAsItWas) {
  const Bytes before = bytes_in(path);
  EXPECT_THAT(store::write_baked(*original, std::array{Build{.radius = -1}}, path).error().message,
              HasSubstr("radius"));
  EXPECT_THAT(store::write_baked(*original, {}, folder().string()).error().message, HasSubstr("folder"));
  EXPECT_THAT(store::write_baked(*original, {}, (folder() / "no" / "a.mlevel").string()).error().message,
              HasSubstr("a.mlevel: cannot write"));
  EXPECT_TRUE(bytes_in(path) == before);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder()), {}), 1);
}

TEST_F(BakedFile, AReplacedFileKeepsItsLinkAndItsPermissions) {
  namespace fs = std::filesystem;
  constexpr fs::perms kPrivate = fs::perms::owner_read | fs::perms::owner_write;
  const Bytes before = bytes_in(path);
  fs::permissions(path, kPrivate);
  fs::create_symlink(path, folder() / "link");
  ASSERT_TRUE(store::write_baked(*original, {}, (folder() / "link").string()));
  EXPECT_TRUE(fs::is_symlink(folder() / "link"));
  EXPECT_FALSE(bytes_in(path) == before);
  EXPECT_EQ(fs::status(path).permissions(), kPrivate);
}

TEST_F(BakedFile, AReadOnlyFileIsReplacedAndAStreamIsRefused) {
  const Bytes before = bytes_in(path);
  std::filesystem::permissions(path, std::filesystem::perms::owner_read);
  ASSERT_TRUE(store::write_baked(*original, {}, path));
  EXPECT_FALSE(bytes_in(path) == before);
  EXPECT_FALSE(store::write_baked(*original, {}, "/dev/stdout"));
}

#if __has_include(<sys/resource.h>)
/// In a child process: writes over the file, but meets `on_full` when 200 bytes have gone to the disk.
[[noreturn]] void write_too_much(TileStore& level, const std::string& path, void (*on_full)(int)) {
  const rlimit room = {200, 200};
  std::signal(SIGINT, SIG_DFL);
  std::signal(SIGXFSZ, on_full);
  setrlimit(RLIMIT_FSIZE, &room);
  const Status written = store::write_baked(level, std::array{kLarge}, path);
  std::_Exit(!written && written.error().message.starts_with(path + ": cannot write: ") ? 2 : 0);
}

TEST_F(BakedFile, AFullDiskLeavesTheOlderFileAndNothingElse) {
  const Bytes before = bytes_in(path);
  EXPECT_EXIT(write_too_much(*original, path, SIG_IGN), testing::ExitedWithCode(2), "");
  EXPECT_TRUE(bytes_in(path) == before);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder()), {}), 1);
}

TEST_F(BakedFile, CtrlCInMidWriteLeavesTheOlderFileAndNoPartOfTheNew) {
  const Bytes before = bytes_in(path);
  EXPECT_EXIT(write_too_much(*original, path, [](int) { std::raise(SIGINT); }),
              testing::KilledBySignal(SIGINT), "");
  EXPECT_TRUE(bytes_in(path) == before);
#ifdef O_TMPFILE
  const int unnamed = ::open(folder().c_str(), O_TMPFILE | O_WRONLY, 0600);
  if (unnamed < 0) GTEST_SKIP() << "this file system has no unnamed files, so a draft stays";
  close(unnamed);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder()), {}), 1);
#endif
}
#endif

TEST_F(BakedFile, AnyChangedByteAndAnyCutIsRefused) {
  const Bytes good = bytes_in(path);
  ASSERT_EQ(refusal(good), "(it opened)");
  for (std::size_t at = 0; at < good.size(); ++at) {
    Bytes bad = good;
    bad[at] ^= std::byte{1} << (at % 8);
    EXPECT_THAT(refusal(bad), HasSubstr("bake")) << at;
    bad = good;
    bad.resize(at);
    EXPECT_THAT(refusal(bad), HasSubstr(at < store::kMagicSize ? "not a baked level" : "cut short")) << at;
  }
}

TEST_F(BakedFile, OtherKindsOfFileAreToldApart) {
  Bytes later = bytes_in(path);
  later[store::kMagicSize] = std::byte{store::kFormatVersion + 1};
  EXPECT_THAT(refusal(later), HasSubstr("format version " + std::to_string(store::kFormatVersion + 1)));
  EXPECT_THAT(refusal(bytes_in(write("a", "v 0 0 0\nv 1 0 0\n"))), HasSubstr("not a baked level"));
  EXPECT_THAT(refusal(bytes_in(write("b", "version https://git-lfs.github.com/spec/v1\n"))),
              HasSubstr("git lfs pull"));
  EXPECT_THAT(store::open_baked(path + "x", {}).error().message, HasSubstr("does not exist"));
}

TEST_F(BakedFile, DamageThatIsReadLateCostsOnlyItsTile) {
  const store::Index index = index_of(bytes_in(path));
  spoil(index.tile(0, 1));
  spoil(index.geometry(1));
  const auto store = open({.whole = false});
  EXPECT_TRUE(store->tiles({}, std::array{TileKey{0, 0}}, {}));
  EXPECT_THAT(store->tiles({}, store->keys({}), {}).error().message,
              HasSubstr("yard.mlevel: the tile at x = 16, z = 0 is damaged"));
  EXPECT_FALSE(store->tiles(kLarge, store->keys({}), {}));
  EXPECT_EQ(store->sight({7, 1, 10}, {14, 1, 10}, {}), Answer::yes);
  EXPECT_EQ(store->sight({7, 1, 10}, {23, 1, 10}, {}), Answer::unknown);
  EXPECT_EQ(store->sight({3, 1, 10}, {23, 1, 10}, {}), Answer::no);
}

TEST_F(BakedFile, AWrongTileIsRefusedWhateverItsChecksum) {
  const auto stairs = store_of(in_voxels(ramp()), yard());
  const Tile good = *stairs->tiles({}, std::array{TileKey{}}, {})->front();
  const std::vector<store::Face> faces = *stairs->source().faces(*stairs->source().manifest().find({}));
  ASSERT_TRUE(store::decode_tile(store::encode(good, {}, faces), {}, faces) == good);
  ASSERT_TRUE(store::decode_tile(store::encode(good, {}, {}), {}, {}) == good) << "floors that are no faces";
  EXPECT_FALSE(store::decode_tile(store::encode(good, {}, faces), {}, std::span(faces).first(1)));
  const std::vector<std::function<void(Tile&)>> faults = {
      [](Tile& tile) { tile.cell = -1; },
      [](Tile& tile) { tile.polygons.back().vertex_count = 7; },
      [](Tile& tile) { tile.polygons[0].vertex_count = 2; },
      [](Tile& tile) { tile.polygons[0].neighbours[0] = 9999; },
      [](Tile& tile) { tile.polygons[0].neighbours.fill(kNextTile); },
      [](Tile& tile) {
        const auto leads_on = [](const TilePolygon& one) { return one.neighbours[0] < kNextTile; };
        std::ranges::find_if(tile.polygons, leads_on)->neighbours.fill(kNoNeighbour);
      },
      [](Tile& tile) { tile.polygons[0].detail_count = ~0U; },
      [](Tile& tile) { tile.polygons[0].vertices[0].x = 17; },
      [](Tile& tile) { tile.details.at(0)[0].y = std::numeric_limits<float>::quiet_NaN(); },
      [](Tile& tile) { tile.floors[0] = {}; }};
  for (const auto& fault : faults) {
    Tile bad = good;
    fault(bad);
    EXPECT_FALSE(store::decode_tile(store::encode(bad, {}, faces), {}, faces)) << &fault - faults.data();
  }
  Bytes endless = store::encode(good, {}, faces);
  std::memset(&endless[4], 0xff, 4);
  EXPECT_FALSE(store::decode_tile(endless, {}, faces));
}

TEST_F(BakedFile, AWrongIndexIsRefusedWhateverItsChecksum) {
  const store::Index good = index_of(bytes_in(path));
  const std::vector<std::function<void(store::Index&)>> faults = {
      [](store::Index& index) { index.blocks.pop_back(); },
      [](store::Index& index) { index.parts.pop_back(); },
      [](store::Index& index) { index = {}; },
      [](store::Index& index) { index.manifest.cell = 1e-9F; },
      [](store::Index& index) { index.manifest.builds[0].radius = 0; },
      [](store::Index& index) { index.manifest.solids[0].max.x = 1e30F; },
      [](store::Index& index) { index.manifest.source_tiles[1].key.x = 1 << 30; },
      [](store::Index& index) { index.manifest.source_tiles[1].key.x = 0; },
      [](store::Index& index) { index.manifest.source_tiles[1].heights.low = 9; }};
  for (const auto& fault : faults) {
    store::Index bad = good;
    fault(bad);
    EXPECT_FALSE(store::decode_index(store::encode(bad), store::kFormatVersion)) << &fault - faults.data();
  }
}

TEST_F(BakedFile, AFaceThatNamesNoVertexIsRefused) {
  const store::EncodedFaces good = store::delta_encode(*original->source().faces(0));
  ASSERT_TRUE(store::delta_decode(good));
  const std::vector<std::function<void(store::EncodedFaces&)>> faults = {
      [](store::EncodedFaces& stored) { stored.vertices[1].pop_back(); },
      [](store::EncodedFaces& stored) { stored.faces[0].corners[0] = 1; },
      [](store::EncodedFaces& stored) { stored.faces[0].corners[0] = ~0U; },
      [](store::EncodedFaces& stored) { stored.faces.emplace_back(); }};
  for (const auto& fault : faults) {
    store::EncodedFaces bad = good;
    fault(bad);
    EXPECT_FALSE(store::delta_decode(bad)) << &fault - faults.data();
  }
}

TEST_F(BakedFile, ItsBytesDoNotDependOnTheOrderOfTheBake) {
  LevelDef def = yard();
  def.parallel_for = [](std::size_t count, const std::function<void(std::size_t)>& task) {
    std::vector<std::thread> threads;
    while (count > 0) threads.emplace_back(task, --count);
    for (std::thread& thread : threads) thread.join();
  };
  std::vector<std::size_t> told;
  def.progress = [&](std::size_t done, std::size_t total) { told.insert(told.end(), {done, total}); };
  const std::string other = write("other.mlevel", "");
  ASSERT_TRUE(store::write_baked(*store_of(ramp(), def), std::array{Build{}}, other));
  EXPECT_TRUE(bytes_in(other) == bytes_in(path));
  EXPECT_THAT(told, testing::ElementsAre(1, 2, 2, 2));
}

TEST_F(BakedFile, IsInMemoryUnlessItStaysOnDisk) {
  EXPECT_TRUE(open()->source().is_in_memory());
  EXPECT_FALSE(open({.whole = false})->source().is_in_memory());
  EXPECT_TRUE((*store::open_baked(bytes_in(path), {.whole = false}))->source().is_in_memory());
}

TEST_F(BakedFile, LevelGroundTakesUnderAByteATile) {
  const auto plain = store_of({}, {.boxes = {{{-800, -1, -800}, {800, 0, 800}}}, .cell = 0.4F});
  ASSERT_TRUE(store::write_baked(*plain, std::array{Build{}}, path));
  EXPECT_LT(index_of(bytes_in(path)).blocks.size(), 40U);
  EXPECT_LT(std::filesystem::file_size(path), plain->keys({}).size());
  EXPECT_TRUE(all_tiles(*open()) == all_tiles(*plain));
}

/// A marsh with a wall, beside a hill with a hole and a shed.
class BakedGrids : public BakedFile {
 protected:
  BakedGrids() {
    LevelDef def = {.boxes = {{{10, -1, 10}, {14, 4, 14}}},
                    .cell = 0.25F,
                    .space = kUnitySpace,
                    .height_field = rolling_field(30, 21, 1.3F),
                    .tile_grid = drawn_grid({".333", ".3#3", "2..."}, 7)};
    def.tile_grid.origin = {-40, 0, 0};
    original = store_of({}, def);
  }
};

TEST_F(BakedGrids, KeepTheirTilesTrianglesAndCosts) {
  const auto store = open({.whole = false});
  EXPECT_TRUE(all_tiles(*store) == all_tiles(*original));
  EXPECT_TRUE(all_tiles(*store, kLarge) == all_tiles(*original, kLarge));
  ASSERT_EQ(store->mesh().triangles.size(), original->mesh().triangles.size());
  for (std::uint32_t number = 0; number < store->mesh().triangles.size(); ++number)
    EXPECT_EQ(store::face_of(store->mesh(), number).corners,
              store::face_of(original->mesh(), number).corners);
  const auto same = [](const store::CostlyFloor& a, const store::CostlyFloor& b) {
    return a.key == b.key && a.region.min == b.region.min && a.region.max == b.region.max && a.cost == b.cost;
  };
  ASSERT_FALSE(original->source().manifest().costly_floors.empty());
  EXPECT_TRUE(std::ranges::equal(store->source().manifest().costly_floors,
                                 original->source().manifest().costly_floors, same));
  const std::string again = write("again.mlevel", "");
  ASSERT_TRUE(store::write_baked(*store, std::array{Build{}}, again));
  EXPECT_TRUE(bytes_in(again) == bytes_in(path));
}

TEST_F(BakedGrids, AreMeasuredAsTheirMeshIs) {
  const auto figures = [](const MeshSummary& summary) {
    return std::tuple(summary.triangles, summary.min, summary.max, summary.walkable_area);
  };
  EXPECT_EQ(figures(original->source().summary(10)), figures(summarise(original->mesh(), 10)));
  EXPECT_EQ(figures(open()->source().summary(10)), figures(summarise(original->mesh(), 10)));
}

TEST_F(BakedGrids, StopTheSameRaysAsTheirTrianglesDoAsAMesh) {
  const auto file = open({.whole = false});
  const auto mesh = store_of(original->mesh(), {});
  std::mt19937 rng(1);
  // Half of the ends lie on the field's lines.
  const auto point = [&] {
    const auto draw = [&](unsigned count, float step) { return static_cast<float>(rng() % count) * step; };
    return Vec3{8 - draw(70, 0.65F), draw(40, 0.1F) - 0.5F, draw(50, 0.65F) - 4.6F};
  };
  int stopped = 0;
  for (int ray = 0; ray < 4000; ++ray) {
    const Vec3 from = point();
    const Vec3 to = ray % 4 == 0 ? Vec3{from.x, -3, from.z} : point();
    const Answer answer = mesh->sight(from, to, {});
    ASSERT_EQ(original->sight(from, to, {}), answer) << ray;
    ASSERT_EQ(file->clearance(from, to, {}), answer) << ray;
    stopped += answer == Answer::no ? 1 : 0;
  }
  EXPECT_THAT(stopped, testing::AllOf(testing::Gt(1000), testing::Lt(3000)));
}

TEST_F(BakedGrids, WrongLinesAndCostsAreRefusedWhateverTheirChecksum) {
  const store::Index good = index_of(bytes_in(path));
  const std::vector<std::function<void(store::Index&)>> faults = {
      [](store::Index& index) { index.field.xs.resize(1); },
      [](store::Index& index) { index.field.zs.clear(); },
      [](store::Index& index) { index.field.xs[1] = index.field.xs[0]; },
      [](store::Index& index) { index.field.zs[1] = kHole; },
      [](store::Index& index) { index.field.first_number = ~0U; },
      [](store::Index& index) { index.manifest.costly_floors[0].cost = 0; },
      [](store::Index& index) { index.manifest.costly_floors[0].region.max.x += 16; },
      [](store::Index& index) { index.manifest.costly_floors[0].key.z = -99; },
      [](store::Index& index) { std::ranges::reverse(index.manifest.costly_floors); }};
  for (const auto& fault : faults) {
    store::Index bad = good;
    fault(bad);
    EXPECT_FALSE(store::decode_index(store::encode(bad), store::kFormatVersion)) << &fault - faults.data();
  }
}

TEST_F(BakedGrids, WrongHeightsAreRefusedWhateverTheirChecksum) {
  const store::Index index = index_of(bytes_in(path));
  const auto field = std::make_shared<store::HeightGrid>(original->source().field());
  const auto decodes = [&](const store::TileGeometry& geometry) {
    return store::decode_geometry(store::encode(geometry, {-1, 0}), {-1, 0}, index).has_value();
  };
  EXPECT_TRUE(decodes({.field = field}));
  EXPECT_FALSE(decodes({}));
  std::ranges::fill(field->heights, 1e9F);
  EXPECT_FALSE(decodes({.field = field}));
}

}  // namespace
}  // namespace maniple::test
