// The exact bake of a window: a whole tile, or a rectangle of one.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "level/bake/exact/steps.hpp"
#include "level/bake/solid_interiors.hpp"

namespace maniple::exact {

class WindowBake {
 public:
  /// `window` is measured from the tile's corner, and its sides are on the grid of polygons' corners. `input`
  /// has the faces within the bake's margin of it.
  WindowBake(TileKey key, const nav::Bounds& window, const store::BakeInput& input,
             const store::BakeSettings& settings, const store::SolidInteriors& interiors);

  /// Finds where a body can stand. False if a storey has two walkable heights in one place, or is too
  /// intricate.
  bool find_surfaces();
  /// After `find_surfaces` has failed: the place with two heights, if that was why.
  const std::optional<nav::Bounds>& overlap() const { return overlap_; }

  void append_corners(Loop& corners) const;
  /// Splits the sides along the window at the corners of the other windows, so that they can be joined.
  void split_seams(std::span<const IntPoint> corners);
  bool append_to(Tile& tile) const;

 private:
  /// A storey from above.
  struct TopView {
    Shape floor;
    Shape walls;
  };

  struct StoreySurface {
    Shape on_grid;
    bool fills_tile = false;
  };

  const FloorGroup& group(std::uint32_t number) const { return groups_.all()[number]; }
  bool is_level(const Storey& storey) const;
  bool is_too_small(const Storey& storey) const;
  std::optional<Shape> outline_of(const FloorGroup& own) const;
  bool is_in_solid(std::span<const std::uint32_t> groups, IntPoint at) const;
  bool find_room_under(const Storey& storey, std::uint32_t number, const Shape& outline, const Shape& walls);
  bool add_group(const Storey& storey, std::uint32_t number, TopView& view);
  bool find_surface(const Storey& storey, StoreySurface& surface);
  void add_floor(std::uint32_t number, Tile& tile) const;
  void add_heights(const Storey& storey, std::size_t first_polygon, Tile& tile) const;

  TileKey key_;
  nav::Bounds window_;
  std::vector<Triangle> triangles_;  ///< By facet.
  const Build& build_;
  FloorGroups groups_;
  const store::SolidInteriors& interiors_;
  Steps steps_;
  Shape square_;                         ///< The window and its margin.
  std::vector<StoreySurface> surfaces_;  ///< By storey.
  std::optional<nav::Bounds> overlap_;
};

}  // namespace maniple::exact
