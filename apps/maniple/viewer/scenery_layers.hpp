// The debug layers that show a world's scenery. They seldom change, so a page is sent a layer only when it
// does.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "maniple/scene.hpp"
#include "viewer/debug_layers.hpp"

namespace maniple::cli {

bool is_scenery_layer(std::string_view layer);

/// The doors that exist now. Each is open or shut as it will be once the orders of this tick are given.
Json doors_json(const Stage& stage);

/// For one stage, whose scenery must change only through its scene's pieces and orders, and the doors that
/// its units open.
class SceneryLayers {
 public:
  /// Call it after each step.
  void watch(const Stage& stage);
  /// Draws the layers again if the scene may have changed them since the last call.
  void update(const Stage& stage);
  /// Rises from 0 with each drawing.
  std::uint64_t version() const { return version_; }
  /// Adds the layers that have changed since the version `known`, if any have.
  void write(Packet& packet, std::uint64_t known) const;

 private:
  struct CachedLayer {
    Layer layer;
    std::uint64_t version = 0;  // In which the layer last changed.
  };

  std::size_t changes_seen_ = 0;  // Orders and events so far that may have changed the scenery.
  std::optional<std::size_t> changes_;
  std::uint64_t version_ = 0;
  std::vector<CachedLayer> cache_;
};

}  // namespace maniple::cli
