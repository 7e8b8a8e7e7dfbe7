// Height fields and tile grids, and the files that they are read from.
#include "capi/level/grids.hpp"

#include "capi/level/loaded_handle.hpp"
#include "capi/mappings.g.hpp"
#include "maniple/grid_files.hpp"

namespace maniple {

MANIPLE_C_STRUCT(HeightMapDef, maniple_height_map_def, lowest, highest, spacing, row_spacing, origin,
                 flip_columns, flip_rows, columns, big_endian)
MANIPLE_C_STRUCT(TileMapDef, maniple_tile_map_def, tile_size, wall_height, origin, blocked_layers, leave_out,
                 empty_is_open, outside_files, space)

}  // namespace maniple

using namespace maniple;
using namespace maniple::capi;

namespace {

struct HeightFieldHandle : LoadedHandle<maniple_height_field> {
  static constexpr const char* kNoun = "height field";

  HeightFieldHandle() : LoadedHandle(kNoun) {}
};

struct TileGridHandle : LoadedHandle<maniple_tile_grid> {
  static constexpr const char* kNoun = "tile grid";

  TileGridHandle() : LoadedHandle(kNoun) {}
};

}  // namespace

maniple_status maniple_height_field_init(maniple_height_field* def, size_t size) {
  return guarded(__func__, [&] { init_struct(flat_to_c<maniple_height_field>(HeightField{}), def, size); });
}

maniple_status maniple_tile_grid_init(maniple_tile_grid* def, size_t size) {
  return guarded(__func__, [&] { init_struct(flat_to_c<maniple_tile_grid>(TileGrid{}), def, size); });
}

maniple_status maniple_height_map_def_init(maniple_height_map_def* def, size_t size) {
  return guarded(__func__,
                 [&] { init_struct(flat_to_c<maniple_height_map_def>(HeightMapDef{}), def, size); });
}

maniple_status maniple_tile_map_def_init(maniple_tile_map_def* def, size_t size) {
  return guarded(__func__, [&] { init_struct(flat_to_c<maniple_tile_map_def>(TileMapDef{}), def, size); });
}

maniple_status maniple_load_height_field(const char* path, const maniple_height_map_def* def,
                                         const maniple_height_field** field) {
  return guarded(__func__, [&, function = __func__] {
    not_null(field, "field");
    const auto own = from_c<HeightMapDef>(def, "def");
    *field =
        hand_over_loaded<HeightFieldHandle>(function, take(load_height_field(not_null(path, "path"), own)));
  });
}

maniple_status maniple_height_field_destroy(const maniple_height_field* field) {
  return destroying<HeightFieldHandle>(__func__, field);
}

maniple_status maniple_load_tile_grid(const char* path, const maniple_tile_map_def* def,
                                      const maniple_tile_grid** grid) {
  return guarded(__func__, [&, function = __func__] {
    not_null(grid, "grid");
    const TileMapDef own = def != nullptr ? from_c<TileMapDef>(def, "def") : TileMapDef{};
    *grid = hand_over_loaded<TileGridHandle>(function, take(load_tile_grid(not_null(path, "path"), own)));
  });
}

maniple_status maniple_tile_grid_destroy(const maniple_tile_grid* grid) {
  return destroying<TileGridHandle>(__func__, grid);
}
