#include "options/level_options.hpp"

namespace maniple::cli {
namespace {

CLI::Option* add_names(CLI::App& command, const std::string& flag, std::vector<std::string>& names,
                       const std::string& help) {
  return command.add_option(flag, names, help + "; takes * and ?, and may be repeated")
      ->type_name("NAME")
      ->allow_extra_args(false);
}

/// Keeps the name of any of the options that is given.
void note_given(std::initializer_list<CLI::Option*> options, std::string& given) {
  for (CLI::Option* option : options)
    option->each([option, &given](const std::string& /*value*/) { given = option->get_name(); });
}

void add_mesh_flags(CLI::App& command, LevelFlags& flags) {
  ImportDef& import = flags.import;
  const CLI::callback_t store_up = [&import](const CLI::results_t& given) {
    const std::string& axis = given.front();
    if (axis != "y" && axis != "Y" && axis != "z" && axis != "Z") {
      throw CLI::ValidationError(fmt::format("--up must be y or z, not \"{}\"", axis));
    }
    import.up = axis == "z" || axis == "Z" ? Up::z : Up::y;
    return true;
  };
  note_given(
      {add_number(command, "--scale", import.scale, 1e-6F, 1e6F, "Metres in one unit of the file")
           ->type_name("K"),
       command.add_option("--up", store_up, "The file's up axis")->type_name("y|z"),
       add_names(command, "--only", import.only, "Keep only this node or object"),
       add_names(command, "--see-through", import.see_through, "This node or object blocks only bodies"),
       add_names(command, "--walk-through", import.walk_through, "This node or object blocks only sight")},
      flags.mesh_flag);
  note_given({add_names(command, "--leave-out", import.leave_out, "Drop this node, object or layer"),
              command.add_flag("--outside-files", import.outside_files,
                               "Let a file read buffers or tilesets outside its own folder")},
             flags.parts_flag);
}

void add_height_map_flags(CLI::App& command, LevelFlags& flags) {
  HeightMapDef& map = flags.height_map;
  note_given(
      {add_metres(command, "--lowest", map.lowest, -kWorldExtent, kWorldExtent,
                  "A height map's black; 0 by default"),
       add_metres(command, "--highest", map.highest, -kWorldExtent, kWorldExtent,
                  "Its white, which must be given"),
       add_metres(command, "--spacing", map.spacing, 0.01F, 10'000, "Between its heights; 1 by default"),
       command.add_flag("--flip-columns", map.flip_columns, "Take each of its rows from the end"),
       command.add_flag("--flip-rows", map.flip_rows, "Take its last row first"),
       add_number<std::uint32_t>(command, "--columns", map.columns, 2, 1'000'000,
                                 "The width of a RAW one that is not square")
           ->type_name("N"),
       command.add_flag("--big-endian", map.big_endian, "A RAW one has the byte order that Unity calls Mac")},
      flags.height_map_flag);
}

void add_tile_map_flags(CLI::App& command, LevelFlags& flags) {
  TileMapDef& map = flags.tile_map;
  note_given({add_metres(command, "--tile-size", map.tile_size, 0.01F, 10'000,
                         "The side of a map's tile; 1 by default"),
              add_metres(command, "--wall-height", map.wall_height, 0, kWorldExtent,
                         "Of its blocked tiles; 3 by default"),
              add_names(command, "--blocked-layer", map.blocked_layers, "Each tile of this layer is a wall"),
              command.add_flag("--empty-is-open", map.empty_is_open,
                               "A cell with no tile is floor, and not a wall")},
             flags.tile_map_flag);
}

}  // namespace

void add_import(CLI::App& command, LevelFlags& flags) {
  add_mesh_flags(command, flags);
  add_height_map_flags(command, flags);
  add_tile_map_flags(command, flags);
}

CLI::App& add_bare_level(CLI::App& command, LevelFlags& flags, std::string& given) {
  CLI::App& bare = *command.add_option_group("For a bare level");
  add_import(bare, flags);
  add_metres(bare, "--cell", flags.cell, 0.01F, 2,
             "Voxel size, where the bake needs any; by default from the radius");
  command.callback([&bare, &given] {
    for (const CLI::Option* option : bare.get_options()) {
      if (option->count() > 0) given = option->get_name();
    }
  });
  return bare;
}

}  // namespace maniple::cli
