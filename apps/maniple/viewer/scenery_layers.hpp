// The layers that show a world's scenery. They change seldom, so a page is sent each one only when it has.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "maniple/scene.hpp"
#include "viewer/debug_layers.hpp"

namespace maniple::cli {

bool is_fixture(std::string_view layer);

/// Of one stage, whose world only its scene changes.
class Fixtures {
 public:
  using Doors = std::map<std::string, bool>;

  /// Call it after each step.
  void watch(const Stage& stage);
  /// Draws them again if the scene may have changed them since the last call.
  void update(const Stage& stage);
  /// Rises from 0 with each drawing.
  std::uint64_t edition() const { return edition_; }
  /// Adds as `fixtures` the layers that have changed after an edition, if there are any.
  void write(Packet& packet, std::uint64_t known) const;
  /// The doors that exist now. Each is open or shut as it will be once the orders of this tick are given.
  std::string doors_json(const Stage& stage) const;

 private:
  struct Kept {
    Layer layer;
    std::uint64_t edition = 0;  // In which it last changed.
  };

  std::size_t given_ = 0;  // Orders so far that may have changed them.
  Doors doors_;            // Whether each is open, of those that have had an order.
  std::optional<std::size_t> changes_;
  std::uint64_t edition_ = 0;
  std::vector<Kept> kept_;
};

}  // namespace maniple::cli
