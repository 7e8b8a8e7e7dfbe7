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
struct TileName {
  std::array<float, 4> build{};
  TileKey key;
  std::vector<std::uint64_t> digests;  ///< Of the additions that touch it, in order.

  friend auto operator<=>(const TileName&, const TileName&) = default;
};

/// How long a tile is kept once nobody else holds it.
enum class Keep : std::uint8_t { no_longer, a_while, for_ever };

/// May be used from several threads at once.
class TileCache {
 public:
  std::shared_ptr<const Tile> find(const TileName& name) const;

  /// Returns the tile that has the name, which is another if another thread came first.
  std::shared_ptr<const Tile> insert(const TileName& name, std::shared_ptr<const Tile> tile, Keep keep);

 private:
  mutable std::mutex mutex_;
  std::map<TileName, std::weak_ptr<const Tile>> known_;
  std::size_t sweep_at_ = 0;  ///< The size of `known_` at which its dead entries are dropped.
  std::deque<std::shared_ptr<const Tile>> recent_;
  std::vector<std::shared_ptr<const Tile>> lasting_;
};

}  // namespace maniple::store
