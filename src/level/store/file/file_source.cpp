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

Error damaged(const Medium& medium, const std::string& part) {
  return medium.fault(part + " is damaged or cannot be read; copy the file again, or bake it again");
}

std::optional<Bytes> read_checked(const Medium& medium, const Block& block) {
  std::optional<Bytes> bytes = medium.read(block.offset, block.size);
  if (bytes && checksum(*bytes) != block.checksum) bytes.reset();
  return bytes;
}

/// Empty if it is damaged, which no part decodes from.
Bytes unpack(const Medium& medium, const Block& block, const Zstandard& zstandard) {
  const std::optional<Bytes> packed = read_checked(medium, block);
  return packed ? zstandard.decompress(*packed).value_or(Bytes{}) : Bytes{};
}

Error foreign(const Medium& medium, ByteView start) {
  const std::string_view text(reinterpret_cast<const char*>(start.data()), start.size());
  if (text.starts_with("version https://git-lfs")) {
    return medium.fault("the file is only a Git LFS pointer; run \"git lfs pull\"");
  }
  return medium.fault("this is not a baked level; make one with \"maniple bake\"");
}

Result<Index> read_index(const Medium& medium) {
  const std::optional<Bytes> start = medium.read(0, std::min<std::uint64_t>(kHeaderSize, medium.size()));
  if (!start) return damaged(medium, "the header");
  if (!starts_with_magic(*start)) return foreign(medium, *start);
  const Error cut_short =
      medium.fault("the file is cut short or damaged: it ends after " + std::to_string(medium.size()) +
                   " bytes; copy it again, or bake it again");
  if (start->size() < kHeaderSize) return cut_short;
  const Header header = decode_header(*start);
  if (header.version > kFormatVersion) {
    return medium.fault("the file is of format version " + std::to_string(header.version) +
                        ", and this release reads up to " + std::to_string(kFormatVersion) +
                        "; use a later Maniple, or bake it again with this one");
  }
  if (header.version == 0) return damaged(medium, "the header");
  if (header.index.offset > medium.size() || header.index.size > medium.size() - header.index.offset)
    return cut_short;
  std::optional<Index> index = decode_index(unpack(medium, header.index, {}), header.version);
  if (!index) return damaged(medium, "the index");
  return *std::move(index);
}

class FileSource final : public Source {
 public:
  FileSource(std::unique_ptr<Medium> medium, Index index)
      : medium_(std::move(medium)), index_(std::move(index)) {}

  const Catalogue& catalogue() const override { return index_.catalogue; }

  const HeightGrid& field() const override { return index_.field; }
  bool is_in_memory() const override { return medium_->is_in_memory(); }

  Result<PlotGeometry> geometry(std::size_t plot) const override {
    std::optional<PlotGeometry> geometry = decode_geometry(
        unpack(*medium_, index_.geometry(plot), zstandard_), catalogue().plots[plot].key, index_);
    if (!geometry) return damaged_at(plot);
    return *std::move(geometry);
  }

  Result<std::shared_ptr<const Tile>> baked(const Build& build, std::size_t plot) const override {
    const std::vector<Build>& builds = catalogue().builds;
    const auto number = static_cast<std::size_t>(std::ranges::find(builds, build) - builds.begin());
    if (number == builds.size() || !catalogue().plots[plot].has_floor) return std::shared_ptr<const Tile>();
    std::optional<Tile> tile = read_tile(number, plot);
    if (!tile) return damaged_at(plot);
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
      if (!is_checked[number] && block.size > 0 && !read_checked(*medium_, block))
        return damaged_at(part / index_.parts_per_plot());
      is_checked[number] = true;
    }
    return Done{};
  }

 private:
  std::optional<Tile> read_tile(std::size_t build, std::size_t plot) const {
    const Bytes bytes = unpack(*medium_, index_.tile(build, plot), zstandard_);
    const TileKey key = catalogue().plots[plot].key;
    if (index_.version == 1) return decode_tile_of_version_1(bytes, key);
    const Result<std::vector<Face>> touching = faces(plot);
    return touching ? decode_tile(bytes, key, *touching) : std::nullopt;
  }

  /// A damaged plot is left out.
  std::pair<Mesh, HeightGrid> read_all() const {
    HeightGrid whole = index_.field;
    whole.heights.assign(whole.xs.size() * whole.zs.size(), std::numeric_limits<float>::quiet_NaN());
    std::vector<Face> all;
    std::size_t distinct = 0;
    for (std::size_t plot = 0; plot < catalogue().plots.size(); ++plot) {
      const Result<PlotGeometry> some = geometry(plot);
      if (!some) continue;
      if (some->field) paste(*some->field, whole);
      all.insert(all.end(), some->faces.begin(), some->faces.end());
      // A large face is in very many plots.
      if (all.size() <= 2 * distinct) continue;
      drop_repeats(all);
      distinct = all.size();
    }
    drop_repeats(all);
    return {mesh_of(all), std::move(whole)};
  }

  Error damaged_at(std::size_t plot) const {
    return damaged(*medium_, "the tile at " + place_of(catalogue().plots[plot].key));
  }

  std::unique_ptr<Medium> medium_;
  Index index_;
  Zstandard zstandard_;
  mutable std::once_flag has_mesh_;
  mutable Mesh mesh_;
};

Result<std::shared_ptr<TileStore>> store_on(std::unique_ptr<Medium> medium, const BakedDef& def) {
  Result<Index> index = read_index(*medium);
  if (!index) return index.error();
  if (def.whole && !medium->load()) return damaged(*medium, "the file");
  auto source = std::make_shared<const FileSource>(std::move(medium), std::move(*index));
  if (def.whole) {
    if (const Status intact = source->verify(); !intact) return intact.error();
  }
  return make_store(std::move(source), {.parallel_for = def.parallel_for, .progress = def.progress});
}

}  // namespace

Result<std::shared_ptr<TileStore>> open_baked(const std::string& path, const BakedDef& def) {
  Result<std::unique_ptr<Medium>> medium = Medium::open(path);
  if (!medium) return medium.error();
  return store_on(std::move(*medium), def);
}

Result<std::shared_ptr<TileStore>> open_baked(std::vector<std::byte> bytes, const BakedDef& def) {
  return store_on(std::make_unique<Medium>("the baked level in memory", std::move(bytes)), def);
}

}  // namespace maniple::store

namespace maniple {

bool is_baked(const std::string& path) {
  const Result<std::unique_ptr<store::Medium>> medium = store::Medium::open(path);
  if (!medium) return false;
  const std::optional<store::Bytes> start = (*medium)->read(0, store::kMagicSize);
  return (start && store::starts_with_magic(*start)) || path.ends_with(".mlevel");
}

}  // namespace maniple
