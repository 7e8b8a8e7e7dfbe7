#include "level/store/tile_cache.hpp"

namespace maniple::store {
namespace {

/// Enough that rolling back over a few additions bakes nothing again.
constexpr std::size_t kRecentTiles = 256;

}  // namespace

std::shared_ptr<const Tile> TileCache::find(const TileCacheKey& key) const {
  const std::scoped_lock lock(mutex_);
  const auto entry = known_.find(key);
  return entry == known_.end() ? nullptr : entry->second.lock();
}

std::shared_ptr<const Tile> TileCache::insert(const TileCacheKey& key, std::shared_ptr<const Tile> tile,
                                              Retention retention) {
  const std::scoped_lock lock(mutex_);
  if (known_.size() >= sweep_at_) {
    std::erase_if(known_, [](const auto& entry) { return entry.second.expired(); });
    sweep_at_ = 2 * known_.size() + kRecentTiles;
  }
  std::weak_ptr<const Tile>& entry = known_[key];
  if (std::shared_ptr<const Tile> first = entry.lock()) return first;
  entry = tile;
  if (retention == Retention::permanent) permanent_.push_back(tile);
  if (retention == Retention::recent) recent_.push_back(tile);
  if (recent_.size() > kRecentTiles) recent_.pop_front();
  return tile;
}

}  // namespace maniple::store
