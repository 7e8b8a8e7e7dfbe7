// An input for `gltf` is a .gltf or .glb file, and one for `draco` is a bare stream. Either may follow a line
// that starts with "# ".
#include <optional>

#include "fuzz/targets/meshes.hpp"
#include "fuzz/targets/mutations.hpp"
#include "fuzz/targets/targets.hpp"
#include "level/import/gltf/draco.hpp"
#include "level/import/gltf/glb.hpp"

namespace maniple::fuzz {
namespace {

/// Within the limits, Draco may allocate a gigabyte for what a stream declares, which is not a bug.
bool declares_much(std::string_view file) {
  for (std::size_t at = file.find("DRACO"); at != std::string_view::npos; at = file.find("DRACO", at + 1)) {
    try {
      const importer::DracoSizes declared = importer::declared_draco_sizes(
          {reinterpret_cast<const unsigned char*>(&file[at]), file.size() - at});
      if (declared.triangles > 5000 && declared.triangles <= kMostTriangles) return true;
    } catch (const importer::BadFile&) {
      continue;
    }
  }
  return false;
}

std::string run_gltf(std::string_view input) {
  return declares_much(input) ? "too costly" : play_mesh(read_mesh("a.gltf", without_verdict_line(input)));
}

// The other targets bake, which would take most of this one's time.
std::string run_draco(std::string_view input) {
  const std::string file = glb_of_draco(without_verdict_line(input));
  if (declares_much(file)) return "too costly";
  const Result<Mesh> mesh = read_mesh("a.glb", file);
  return mesh ? kPlayed : mesh.error().message;
}

struct GltfParts {
  Json json;
  std::string binary;
};

std::optional<GltfParts> parts_of_gltf(std::string_view file) {
  try {
    const importer::GltfChunks chunks = importer::split_chunks(file);
    return GltfParts{Json::parse(chunks.json), std::string(chunks.binary)};
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

/// Changed bytes seldom leave good JSON and true lengths, so most changes are to a value or to the buffer.
bool mutate_gltf(std::string& input, Rng& rng) {
  static const std::vector<std::string> kSeeds = gltf_seeds();
  static const Json kEdgeCaseJson =
      Json::parse(R"([0, 1, 2, 3, 4, 5, 6, 8, 12, -1, -2, 0.5, 1e-40, 252, 256, 5120, 5121,
      5122, 5123, 5124, 5125, 5126, 5130, 1000001, 60000000, 2147483647, 2147483648, 4294967296, 1e39, -1e308,
      9223372036854775807, 18446744073709551615, true, null, [], {}, [0, 0], "", "SCALAR", "VEC4", "MAT4",
      "INDICES", "OCTAHEDRAL", "QUATERNION", "data:", "%", "a.gltf", "."])");
  if (rng() % 4 == 0) input = one_of(kSeeds, rng);
  std::optional<GltfParts> parts = parts_of_gltf(input);
  if (!parts || rng() % 8 == 0) return false;
  for (auto changes = 1 + (rng() % 2); changes > 0; --changes) {
    if (rng() % 4 == 0) {
      corrupt_byte(parts->binary, rng);
    } else {
      mutate_json(parts->json, parts_of_gltf(one_of(kSeeds, rng))->json, kEdgeCaseJson, rng);
    }
  }
  input = input.starts_with("glTF") ? glb_of(parts->json.dump(), parts->binary) : parts->json.dump();
  return true;
}

/// Coverage cannot be seen inside the system's Draco, so this keeps going back to streams that reach its end.
bool mutate_draco(std::string& input, Rng& rng) {
  static const std::vector<std::string> kSeeds = draco_seeds();
  if (rng() % 2 == 0) input = one_of(kSeeds, rng);
  if (rng() % 2 == 0) return false;
  for (auto changes = 1 + (rng() % 4); changes > 0; --changes) corrupt_byte(input, rng);
  return true;
}

}  // namespace

Target gltf_target() { return {"gltf", run_gltf, gltf_seeds, mutate_gltf}; }
Target draco_target() { return {"draco", run_draco, draco_seeds, mutate_draco}; }

}  // namespace maniple::fuzz
