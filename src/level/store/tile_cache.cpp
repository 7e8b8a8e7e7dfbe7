#include "level/store/tile_cache.hpp"

namespace maniple::store {
namespace {

/// Enough that rolling back over a few additions bakes nothing again.
constexpr std::size_t kRecentTiles = 256;

}  // namespace

std::shared_ptr<const Tile> TileCache::find(const TileName& name) const {
  const std::scoped_lock lock(mutex_);
  const auto entry = known_.find(name);
  return entry == known_.end() ? nullptr : entry->second.lock();
}

std::shared_ptr<const Tile> TileCache::insert(const TileName& name, std::shared_ptr<const Tile> tile,
                                              Keep keep) {
  const std::scoped_lock lock(mutex_);
  if (known_.size() >= sweep_at_) {
    std::erase_if(known_, [](const auto& entry) { return entry.second.expired(); });
    sweep_at_ = 2 * known_.size() + kRecentTiles;
  }
  std::weak_ptr<const Tile>& entry = known_[name];
  if (std::shared_ptr<const Tile> first = entry.lock()) return first;
  entry = tile;
  if (keep == Keep::for_ever) lasting_.push_back(tile);
  if (keep == Keep::a_while) recent_.push_back(tile);
  if (recent_.size() > kRecentTiles) recent_.pop_front();
  return tile;
}

}  // namespace maniple::store
