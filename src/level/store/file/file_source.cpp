// Reads baked files.
#include <algorithm>
#include <limits>
#include <mutex>
#include <string_view>
#include <utility>

#include "level/source/downsample.hpp"
#include "level/source/summary.hpp"
#include "level/store/file/baked_file.hpp"
#include "level/store/file/delta_coding.hpp"
#include "level/store/file/file_bytes.hpp"

namespace maniple::store {
namespace {

Error damaged(const FileBytes& file, const std::string& part) {
  return file.fault(part + " is damaged or cannot be read; copy the file again, or bake it again");
}

std::optional<Bytes> read_checked(const FileBytes& file, const Block& block) {
  std::optional<Bytes> bytes = file.read(block.offset, block.size);
  if (bytes && checksum(*bytes) != block.checksum) bytes.reset();
  return bytes;
}

/// Returns no bytes if the block is damaged, which every decoder then refuses.
Bytes unpack(const FileBytes& file, const Block& block, const Zstandard& zstandard) {
  const std::optional<Bytes> packed = read_checked(file, block);
  return packed ? zstandard.decompress(*packed).value_or(Bytes{}) : Bytes{};
}

Error not_a_baked_file(const FileBytes& file, ByteView start) {
  const std::string_view text(reinterpret_cast<const char*>(start.data()), start.size());
  if (text.starts_with("version https://git-lfs")) {
    return file.fault("the file is only a Git LFS pointer; run \"git lfs pull\"");
  }
  return file.fault("this is not a baked level; make one with \"maniple bake\"");
}

Result<Index> read_index(const FileBytes& file) {
  const std::optional<Bytes> start = file.read(0, std::min<std::uint64_t>(kHeaderSize, file.size()));
  if (!start) return damaged(file, "the header");
  if (!starts_with_magic(*start)) return not_a_baked_file(file, *start);
  const Error cut_short = file.fault("the file is cut short or damaged: it ends after " +
                                     std::to_string(file.size()) + " bytes; copy it again, or bake it again");
  if (start->size() < kHeaderSize) return cut_short;
  const Header header = decode_header(*start);
  if (header.version > kFormatVersion) {
    return file.fault("the file is of format version " + std::to_string(header.version) +
                      ", and this release reads up to " + std::to_string(kFormatVersion) +
                      "; use a later Maniple, or bake it again with this one");
  }
  if (header.version == 0) return damaged(file, "the header");
  if (header.index.offset > file.size() || header.index.size > file.size() - header.index.offset)
    return cut_short;
  std::optional<Index> index = decode_index(unpack(file, header.index, {}), header.version);
  if (!index) return damaged(file, "the index");
  return *std::move(index);
}

class FileSource final : public Source {
 public:
  FileSource(std::unique_ptr<FileBytes> file, Index index)
      : file_(std::move(file)), index_(std::move(index)) {}

  const Manifest& manifest() const override { return index_.manifest; }

  const HeightGrid& field() const override { return index_.field; }
  bool is_in_memory() const override { return file_->is_in_memory(); }

  Result<TileGeometry> geometry(std::size_t source_tile) const override {
    std::optional<TileGeometry> geometry =
        decode_geometry(unpack(*file_, index_.geometry(source_tile), zstandard_),
                        manifest().source_tiles[source_tile].key, index_);
    if (!geometry) return damaged_at(source_tile);
    return *std::move(geometry);
  }

  Result<std::shared_ptr<const Tile>> baked(const Build& build, std::size_t source_tile) const override {
    const std::vector<Build>& builds = manifest().builds;
    const auto number = static_cast<std::size_t>(std::ranges::find(builds, build) - builds.begin());
    if (number == builds.size() || !manifest().source_tiles[source_tile].has_floor)
      return std::shared_ptr<const Tile>();
    std::optional<Tile> tile = read_tile(number, source_tile);
    if (!tile) return damaged_at(source_tile);
    return std::make_shared<const Tile>(*std::move(tile));
  }

  const Mesh& mesh() const override {
    std::call_once(has_mesh_, [this] {
      auto [mesh, whole] = read_all();
      append_triangles(whole, mesh);
      mesh_ = std::move(mesh);
    });
    return mesh_;
  }

  MeshSummary summary(float slope) const override {
    const auto [mesh, whole] = read_all();
    return summarise_with_field(mesh, whole, slope);
  }

  Mesh thinned_mesh(std::size_t stride) const override {
    auto [mesh, whole] = read_all();
    return with_thinned_field(std::move(mesh), whole, stride);
  }

  Status verify() const {
    std::vector<bool> is_checked(index_.blocks.size());
    for (std::size_t part = 0; part < index_.parts.size(); ++part) {
      const std::uint32_t number = index_.parts[part];
      const Block& block = index_.blocks[number];
      if (!is_checked[number] && block.size > 0 && !read_checked(*file_, block))
        return damaged_at(part / index_.parts_per_tile());
      is_checked[number] = true;
    }
    return Done{};
  }

 private:
  std::optional<Tile> read_tile(std::size_t build, std::size_t source_tile) const {
    const Bytes bytes = unpack(*file_, index_.tile(build, source_tile), zstandard_);
    const TileKey key = manifest().source_tiles[source_tile].key;
    if (index_.version == 1) return decode_tile_of_version_1(bytes, key);
    const Result<std::vector<Face>> touching = faces(source_tile);
    return touching ? decode_tile(bytes, key, *touching) : std::nullopt;
  }

  /// A damaged tile is left out.
  std::pair<Mesh, HeightGrid> read_all() const {
    HeightGrid whole = index_.field;
    whole.heights.assign(whole.xs.size() * whole.zs.size(), std::numeric_limits<float>::quiet_NaN());
    std::vector<Face> all;
    std::size_t distinct = 0;
    for (std::size_t source_tile = 0; source_tile < manifest().source_tiles.size(); ++source_tile) {
      const Result<TileGeometry> some = geometry(source_tile);
      if (!some) continue;
      if (some->field) paste(*some->field, whole);
      all.insert(all.end(), some->faces.begin(), some->faces.end());
      // A large face is repeated in very many tiles, so repeats are dropped whenever the list has doubled.
      if (all.size() <= 2 * distinct) continue;
      drop_repeats(all);
      distinct = all.size();
    }
    drop_repeats(all);
    return {mesh_of(all), std::move(whole)};
  }

  Error damaged_at(std::size_t source_tile) const {
    return damaged(*file_, "the tile at " + place_of(manifest().source_tiles[source_tile].key));
  }

  std::unique_ptr<FileBytes> file_;
  Index index_;
  Zstandard zstandard_;
  mutable std::once_flag has_mesh_;
  mutable Mesh mesh_;
};

Result<std::shared_ptr<TileStore>> store_on(std::unique_ptr<FileBytes> file, const BakedDef& def) {
  Result<Index> index = read_index(*file);
  if (!index) return index.error();
  if (def.whole && !file->load()) return damaged(*file, "the file");
  auto source = std::make_shared<const FileSource>(std::move(file), std::move(*index));
  if (def.whole) {
    if (const Status intact = source->verify(); !intact) return intact.error();
  }
  return make_store(std::move(source), {.parallel_for = def.parallel_for, .progress = def.progress});
}

}  // namespace

Result<std::shared_ptr<TileStore>> open_baked(const std::string& path, const BakedDef& def) {
  Result<std::unique_ptr<FileBytes>> file = FileBytes::open(path);
  if (!file) return file.error();
  return store_on(std::move(*file), def);
}

Result<std::shared_ptr<TileStore>> open_baked(std::vector<std::byte> bytes, const BakedDef& def) {
  return store_on(std::make_unique<FileBytes>("the baked level in memory", std::move(bytes)), def);
}

}  // namespace maniple::store

namespace maniple {

bool is_baked(const std::string& path) {
  const Result<std::unique_ptr<store::FileBytes>> file = store::FileBytes::open(path);
  if (!file) return false;
  const std::optional<store::Bytes> start = (*file)->read(0, store::kMagicSize);
  return (start && store::starts_with_magic(*start)) || path.ends_with(".mlevel");
}

}  // namespace maniple
