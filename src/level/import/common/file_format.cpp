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

struct UnsupportedFormat {
  std::string_view extension;
  std::string_view start;  // The file's signature; empty if the format has none.
  std::string_view name;
};

constexpr auto kUnsupportedFormats =
    std::to_array<UnsupportedFormat>({{".fbx", "Kaydara FBX", "FBX"},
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
  const std::string start = read_file(path, "the file", kSignatureBytes);
  if (start.starts_with("glTF")) return Format::gltf;
  const std::string extension = lower_case_extension(path);
  for (const UnsupportedFormat& unsupported : kUnsupportedFormats) {
    if (extension == unsupported.extension ||
        (!unsupported.start.empty() && start.starts_with(unsupported.start)))
      throw BadFile(fmt::format("{} cannot be read; export the level as glTF (.glb)", unsupported.name));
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
