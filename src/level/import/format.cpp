#include "level/import/format.hpp"

#include <fmt/core.h>

#include <array>
#include <string>
#include <string_view>

#include "level/import/bad_file.hpp"
#include "level/import/file.hpp"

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

std::string lower_case_extension(const std::filesystem::path& path) {
  std::string extension;
  for (const char8_t letter : path.extension().u8string()) {
    extension += static_cast<char>(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
  }
  return extension;
}

}  // namespace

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
  throw BadFile("only .obj, .gltf and .glb files can be read; export the level as glTF (.glb)");
}

}  // namespace maniple::importer
