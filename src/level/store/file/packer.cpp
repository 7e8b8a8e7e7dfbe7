#include "level/store/file/packer.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace maniple::store {
namespace {

Block block_at(std::uint64_t offset, const Bytes& frame) {
  if (frame.empty()) return {};
  return {offset, static_cast<std::uint32_t>(frame.size()), checksum(frame)};
}

}  // namespace

Packer::Packer(Index index) : index_(std::move(index)) {
  index_.parts.resize(index_.manifest.source_tiles.size() * index_.parts_per_tile());
}

void Packer::add(std::size_t place, ByteView part) {
  const XXH128_hash_t hash = XXH3_128bits(part.data(), part.size());
  std::unique_lock lock(mutex_);
  const auto [entry, is_new] =
      numbers_.try_emplace({hash.low64, hash.high64}, static_cast<std::uint32_t>(frames_.size()));
  index_.parts[place] = entry->second;
  if (!is_new) return;
  frames_.emplace_back();
  lock.unlock();
  std::optional<Bytes> frame = zstandard_.compress(part);
  lock.lock();
  overflowed_ = overflowed_ || !frame;
  if (frame) frames_[entry->second] = std::move(*frame);
}

/// Puts the frames in the order of their first use, and gives the offset at which they end.
std::uint64_t Packer::lay_out_blocks() {
  constexpr std::uint32_t kUnplaced = ~0U;
  std::vector<std::uint32_t> block_of(frames_.size(), kUnplaced);
  std::vector<Bytes> placed;
  std::uint64_t end = kHeaderSize;
  for (std::uint32_t& part : index_.parts) {
    if (block_of[part] == kUnplaced) {
      block_of[part] = static_cast<std::uint32_t>(placed.size());
      const Bytes& frame = placed.emplace_back(std::move(frames_[part]));
      index_.blocks.push_back(block_at(end, frame));
      end += frame.size();
    }
    part = block_of[part];
  }
  frames_ = std::move(placed);
  return end;
}

Result<Bytes> Packer::finish() && {
  numbers_.clear();
  const std::uint64_t end = lay_out_blocks();
  const std::optional<Bytes> index = zstandard_.compress(encode(std::move(index_)));
  if (overflowed_ || !index) {
    return Error{ErrorCode::bad_level,
                 "a part of the level takes over 1 GiB; bake only its collision geometry"};
  }
  Bytes file = encode(Header{.index = block_at(end, *index)});
  file.reserve(static_cast<std::size_t>(end) + index->size());
  for (const Bytes& frame : frames_) file.insert(file.end(), frame.begin(), frame.end());
  file.insert(file.end(), index->begin(), index->end());
  return file;
}

}  // namespace maniple::store
