#include "level/store/packer.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>

namespace maniple::store {

Packer::Packer(Index index) : index_(std::move(index)) {
  index_.parts.reserve(index_.catalogue.plots.size() * index_.parts_per_plot());
}

void Packer::add(ByteView part) {
  const XXH128_hash_t hash = part.empty() ? XXH128_hash_t{} : XXH3_128bits(part.data(), part.size());
  const auto [entry, is_new] =
      numbers_.try_emplace({hash.low64, hash.high64}, static_cast<std::uint32_t>(index_.blocks.size()));
  if (is_new) index_.blocks.push_back(part.empty() ? Block{} : append(part));
  index_.parts.push_back(entry->second);
}

Result<Bytes> Packer::finish() && {
  numbers_.clear();
  const Bytes index = encode(std::move(index_));
  const Header header{.index = append(index)};
  std::ranges::copy(encode(header), bytes_.begin());
  if (overflowed_) {
    return Error{ErrorCode::bad_level,
                 "a part of the level takes over 1 GiB; bake only its collision geometry"};
  }
  return std::move(bytes_);
}

Block Packer::append(ByteView part) {
  const std::optional<Bytes> packed = compressor_.compress(part);
  overflowed_ = overflowed_ || !packed;
  if (!packed) return {};
  const Block block = {bytes_.size(), static_cast<std::uint32_t>(packed->size()), checksum(*packed)};
  bytes_.insert(bytes_.end(), packed->begin(), packed->end());
  return block;
}

}  // namespace maniple::store
