// Reads baked files.
#include <algorithm>
#include <map>
#include <mutex>
#include <string_view>
#include <utility>

#include "level/store/baked_file.hpp"
#include "level/store/medium.hpp"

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
Bytes unpack(const Medium& medium, const Block& block) {
  const std::optional<Bytes> packed = read_checked(medium, block);
  return packed ? decompress(*packed).value_or(Bytes{}) : Bytes{};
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
  std::optional<Index> index = decode_index(unpack(medium, header.index));
  if (!index) return damaged(medium, "the index");
  index->version = header.version;
  return *std::move(index);
}

/// Joins the corners that are at one place.
Mesh mesh_of(std::span<const Face> faces) {
  Mesh mesh;
  std::map<std::array<float, 3>, std::uint32_t> numbers;
  for (const Face& face : faces) {
    std::array<std::uint32_t, 3>& triangle = mesh.triangles.emplace_back();
    for (std::size_t i = 0; i < 3; ++i) {
      const Vec3 corner = face.corners[i];
      const auto [entry, is_new] =
          numbers.try_emplace({corner.x, corner.y, corner.z}, static_cast<std::uint32_t>(numbers.size()));
      if (is_new) mesh.vertices.push_back(corner);
      triangle[i] = entry->second;
    }
    mesh.blocks.push_back(face.blocks);
  }
  if (std::ranges::count(mesh.blocks, Blocks::both) == std::ssize(mesh.blocks)) mesh.blocks = {};
  return mesh;
}

class FileSource final : public Source {
 public:
  FileSource(std::unique_ptr<Medium> medium, Index index)
      : medium_(std::move(medium)), index_(std::move(index)) {}

  const Catalogue& catalogue() const override { return index_.catalogue; }

  Result<std::vector<Face>> faces(std::size_t plot) const override {
    std::optional<std::vector<Face>> faces =
        decode_faces(unpack(*medium_, index_.faces(plot)), index_.version);
    if (!faces) return damaged_at(plot);
    return *std::move(faces);
  }

  Result<std::shared_ptr<const Tile>> baked(const Build& build, std::size_t plot) const override {
    const std::vector<Build>& builds = catalogue().builds;
    const auto number = static_cast<std::size_t>(std::ranges::find(builds, build) - builds.begin());
    if (number == builds.size() || !catalogue().plots[plot].has_floor) return std::shared_ptr<const Tile>();
    std::optional<Tile> tile =
        decode_tile(unpack(*medium_, index_.tile(number, plot)), catalogue().plots[plot].key);
    if (!tile) return damaged_at(plot);
    return std::make_shared<const Tile>(*std::move(tile));
  }

  const Mesh& mesh() const override {
    std::call_once(has_mesh_, [this] {
      std::vector<Face> all;
      for (std::size_t plot = 0; plot < catalogue().plots.size(); ++plot) {
        if (const Result<std::vector<Face>> some = faces(plot))
          all.insert(all.end(), some->begin(), some->end());
      }
      drop_repeats(all);
      mesh_ = mesh_of(all);
    });
    return mesh_;
  }

  Status verify() const {
    for (std::size_t number = 0; number < index_.blocks.size(); ++number) {
      const Block& block = index_.blocks[number];
      if (block.size > 0 && !read_checked(*medium_, block))
        return damaged_at(number / (catalogue().builds.size() + 1));
    }
    return Done{};
  }

 private:
  Error damaged_at(std::size_t plot) const {
    return damaged(*medium_, "the tile at " + place_of(catalogue().plots[plot].key));
  }

  std::unique_ptr<Medium> medium_;
  Index index_;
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
