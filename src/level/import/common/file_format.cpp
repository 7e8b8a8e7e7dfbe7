#include "level/import/common/file_format.hpp"

#include <fmt/core.h>

#include <array>
#include <string>
#include <string_view>

#include "level/import/common/bad_file.hpp"
#include "level/import/common/read_file.hpp"
#include "level/import/common/spelling.hpp"

namespace maniple::importer {
namespace {

struct Stranger {
  std::string_view extension;
  std::string_view start;  // Of the file; empty if it has none of its own.
  std::string_view name;
};

constexpr auto kStrangers = std::to_array<Stranger>({{".fbx", "Kaydara FBX", "FBX"},
                                                     {".fbx", "; FBX", "FBX"},
                                                     {".blend", "BLENDER", "Blender's own format"},
                                                     {".dae", "", "COLLADA"}});

}  // namespace

std::string lower_case_extension(const std::filesystem::path& path) {
  const std::u8string extension = path.extension().u8string();
  return lower_case({extension.begin(), extension.end()});
}

bool is_height_map_extension(std::string_view extension) {
  return extension == ".png" || extension == ".raw" || extension == ".r16" || extension == ".r32";
}

bool is_tile_map_extension(std::string_view extension) {
  return extension == ".tmj" || extension == ".json" || extension == ".tmx" || extension == ".map";
}

Format format_of(const std::filesystem::path& path) {
  const std::string start = read_file(path, "the file", kTellingBytes);
  if (start.starts_with("glTF")) return Format::gltf;
  const std::string extension = lower_case_extension(path);
  for (const Stranger& stranger : kStrangers) {
    if (extension == stranger.extension || (!stranger.start.empty() && start.starts_with(stranger.start)))
      throw BadFile(fmt::format("{} cannot be read; export the level as glTF (.glb)", stranger.name));
  }
  if (extension == ".obj") return Format::obj;
  if (extension == ".gltf" || extension == ".glb") return Format::gltf;
  if (extension == ".mlevel")
    throw BadFile("a baked file can only be a whole level; name the mesh that it was baked from");
  if (is_height_map_extension(extension))
    throw BadFile("a height map is no mesh; give it as a level's `height_map`, with its range of heights");
  if (is_tile_map_extension(extension))
    throw BadFile("a tile map is no mesh; give it as a level's `tile_map`");
  throw BadFile("only .obj, .gltf and .glb files can be read; export the level as glTF (.glb)");
}

}  // namespace maniple::importer
