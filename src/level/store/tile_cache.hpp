// The tiles that have been baked or read.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "level/geometry/tile.hpp"

namespace maniple::store {

/// All that a level's tile depends on.
struct TileCacheKey {
  std::array<float, 4> build{};
  TileKey key;
  std::vector<std::uint64_t> digests;  ///< The digests of the additions that touch the tile, sorted.

  friend auto operator<=>(const TileCacheKey&, const TileCacheKey&) = default;
};

/// How long a tile is kept once nobody else holds it.
enum class Retention : std::uint8_t { none, recent, permanent };

/// May be used from several threads at once.
class TileCache {
 public:
  std::shared_ptr<const Tile> find(const TileCacheKey& key) const;

  /// Returns the cached tile, which is not `tile` if another thread inserted one first.
  std::shared_ptr<const Tile> insert(const TileCacheKey& key, std::shared_ptr<const Tile> tile,
                                     Retention retention);

 private:
  mutable std::mutex mutex_;
  std::map<TileCacheKey, std::weak_ptr<const Tile>> known_;
  std::size_t sweep_at_ = 0;  ///< The size of `known_` at which its dead entries are dropped.
  std::deque<std::shared_ptr<const Tile>> recent_;
  std::vector<std::shared_ptr<const Tile>> permanent_;
};

}  // namespace maniple::store
