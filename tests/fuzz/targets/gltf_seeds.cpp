#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include <array>
#include <nlohmann/json.hpp>

#include "fuzz/targets/meshes.hpp"
#include "fuzz/targets/targets.hpp"

namespace maniple::fuzz {
namespace {

using Json = nlohmann::json;

constexpr std::array<float, 12> kFloorCorners = {0, 0, 0, 0, 0, 4, 4, 0, 4, 4, 0, 0};

template <class Numbers>
std::string raw(const Numbers& numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof numbers[0]};
}

/// The floor, with changes. `more` is the bytes of a third view.
Json floor_json(const std::string& changes, std::size_t more = 0) {
  Json json = Json::parse(R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
      "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                    {"bufferView": 1, "componentType": 5123, "count": 6, "type": "SCALAR"}],
      "bufferViews": [{"buffer": 0, "byteLength": 48}, {"buffer": 0, "byteOffset": 48, "byteLength": 12}]})");
  json["buffers"][0]["byteLength"] = 60 + more;
  if (more > 0) json["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", 60}, {"byteLength", more}});
  const Json by_place = Json::parse(changes);
  for (const auto& change : by_place.items())
    json[Json::json_pointer(change.key())].merge_patch(change.value());
  return json;
}

std::string floor_glb(const std::string& changes, const std::string& more = {}) {
  return glb_of(floor_json(changes, more.size()).dump(), floor_bytes() + more);
}

std::string meshopt_glb(bool as_sequence) {
  constexpr std::array<unsigned, 6> kIndices = {0, 1, 2, 0, 2, 3};
  std::array<float, 12> filtered{};
  meshopt_encodeFilterExp(filtered.data(), 4, 12, 16, kFloorCorners.data());
  std::vector<unsigned char> corners(meshopt_encodeVertexBufferBound(4, 12));
  corners.resize(meshopt_encodeVertexBuffer(corners.data(), corners.size(), filtered.data(), 4, 12));
  std::vector<unsigned char> indices(256);
  indices.resize(as_sequence ? meshopt_encodeIndexSequence(indices.data(), indices.size(), kIndices.data(), 6)
                             : meshopt_encodeIndexBuffer(indices.data(), indices.size(), kIndices.data(), 6));

  Json json = floor_json(R"({"": {"extensionsRequired": ["EXT_meshopt_compression"]},
      "/buffers/1": {"byteLength": 60, "extensions": {"EXT_meshopt_compression": {"fallback": true}}},
      "/bufferViews/0": {"buffer": 1, "extensions": {"EXT_meshopt_compression":
          {"buffer": 0, "mode": "ATTRIBUTES", "filter": "EXPONENTIAL", "count": 4, "byteStride": 12}}},
      "/bufferViews/1": {"buffer": 1, "extensions": {"EXT_meshopt_compression":
          {"buffer": 0, "count": 6, "byteStride": 2}}}})");
  const auto packing = [&](int view) -> Json& { return json["bufferViews"][view]["extensions"].front(); };
  packing(0)["byteLength"] = corners.size();
  packing(1).update({{"byteOffset", corners.size()},
                     {"byteLength", indices.size()},
                     {"mode", as_sequence ? "INDICES" : "TRIANGLES"}});
  json["buffers"][0]["byteLength"] = corners.size() + indices.size();
  return glb_of(json.dump(), raw(corners) + raw(indices));
}

/// Uneven ground with a hole in it. Each square has its own texture and normal, which makes seams.
std::unique_ptr<draco::Mesh> draco_ground(int side) {
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(2 * (side * side - 1));
  const int positions = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  const int normals = builder.AddAttribute(draco::GeometryAttribute::NORMAL, 3, draco::DT_FLOAT32);
  const int texture = builder.AddAttribute(draco::GeometryAttribute::TEX_COORD, 2, draco::DT_FLOAT32);
  draco::FaceIndex face(0);
  for (int square = 0; square < side * side; ++square) {
    if (square == side + 1) continue;
    const auto corner = [&](int east, int south) {
      const int x = square % side + east;
      const int z = square / side + south;
      return std::array{static_cast<float>(x), static_cast<float>(x * z % 3) / 8, static_cast<float>(z)};
    };
    const std::array normal = {square % 2 == 0 ? 0.6F : -0.6F, 0.8F, 0.0F};
    for (const auto& [b, c] : {std::pair(corner(0, 1), corner(1, 1)), {corner(1, 1), corner(1, 0)}}) {
      const auto a = corner(0, 0);
      builder.SetAttributeValuesForFace(positions, face, a.data(), b.data(), c.data());
      builder.SetAttributeValuesForFace(texture, face, a.data(), &b[square % 2], c.data());
      builder.SetPerFaceAttributeValueForFace(normals, face++, normal.data());
    }
  }
  return builder.Finalize();
}

std::string draco_stream(const draco::Mesh& mesh, draco::MeshEncoderMethod method, int speed, int bits) {
  draco::Encoder encoder;
  encoder.SetEncodingMethod(method);
  encoder.SetSpeedOptions(speed, speed);
  // By default the encoder uses this method only for meshes too large to be seeds.
  if (speed == 0)
    encoder.options().SetGlobalInt("edgebreaker_method", draco::MESH_EDGEBREAKER_VALENCE_ENCODING);
  for (int i = 0; bits > 0 && i < mesh.num_attributes(); ++i)
    encoder.SetAttributeQuantization(mesh.attribute(i)->attribute_type(), bits);
  draco::EncoderBuffer packed;
  require(encoder.EncodeMeshToBuffer(mesh, &packed).ok(), "a seed can be encoded");
  return {packed.data(), packed.size()};
}

}  // namespace

std::string floor_bytes() { return raw(kFloorCorners) + raw(std::array<std::uint16_t, 6>{0, 1, 2, 0, 2, 3}); }

std::string glb_of_draco(std::string_view stream) {
  const std::string length = R"("byteLength":)" + std::to_string(stream.size());
  return glb_of(R"({"asset":{"version":"2.0"},"nodes":[{"mesh":0}],"meshes":[{"primitives":[{"attributes":)"
                R"({"POSITION":0},"extensions":{"KHR_draco_mesh_compression":{"bufferView":0,"attributes":)"
                R"({"POSITION":0}}}}]}],"accessors":[{"componentType":5126,"count":3,"type":"VEC3"}],)"
                R"("bufferViews":[{"buffer":0,)" +
                    length + R"(}],"buffers":[{)" + length + "}]}",
                std::string(stream));
}

std::vector<std::string> draco_seeds() {
  const std::unique_ptr<draco::Mesh> small = draco_ground(3);
  std::vector<std::string> seeds = {draco_stream(*small, draco::MESH_SEQUENTIAL_ENCODING, 5, 0),
                                    draco_stream(*small, draco::MESH_SEQUENTIAL_ENCODING, 0, 8),
                                    draco_stream(*small, draco::MESH_EDGEBREAKER_ENCODING, 10, 0)};
  for (const int speed : {0, 3, 7})
    seeds.push_back(draco_stream(*draco_ground(7), draco::MESH_EDGEBREAKER_ENCODING, speed, 10));
  small->AddMetadata(std::make_unique<draco::GeometryMetadata>());
  small->metadata()->AddEntryString("name", "ground");
  small->metadata()->AddSubMetadata("more", std::make_unique<draco::Metadata>());
  small->AddAttributeMetadata(1, std::make_unique<draco::AttributeMetadata>());
  seeds.push_back(draco_stream(*small, draco::MESH_EDGEBREAKER_ENCODING, 5, 12));
  return seeds;
}

std::vector<std::string> gltf_seeds() {
  return {
      floor_glb("{}"),
      floor_json(R"({"/buffers/0": {"uri": "fl%6For.bin"}, "": {"scene": null, "scenes": null}})").dump(),
      floor_json(
          R"({"/buffers/0": {"byteLength": 9, "uri": "data:application/octet-stream;base64,AAAAAAAJCQAA"},
          "/bufferViews/0": {"byteLength": 9}, "/accessors/0": {"componentType": 5121, "count": 3},
          "/meshes/0/primitives/0": {"indices": null}})")
          .dump(),
      floor_glb(R"({"/meshes/0/primitives/0": {"indices": null, "mode": 6},
          "/meshes/0/primitives/1": {"attributes": {"POSITION": 0}, "mode": 5, "targets": [{"POSITION": 0}]},
          "/nodes/0": {"children": [1], "translation": [1, 2, 3], "rotation": [0, 0.6, 0, 0.8], "scale": [-1, 1, 2]},
          "/nodes/1": {"name": "glass", "mesh": 0, "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 3, 0, 1]}})"),
      floor_glb(R"({"/accessors/0": {"bufferView": null, "sparse": {"count": 3,
          "indices": {"bufferView": 2, "componentType": 5121}, "values": {"bufferView": 0, "byteOffset": 12}}}})",
                "\1\2\3"),
      floor_glb(
          R"({"/accessors/0": {"bufferView": 2, "byteOffset": 2, "componentType": 5122, "normalized": true},
          "/bufferViews/2": {"byteStride": 8}, "/nodes/0": {"scale": [8, 8, 8]}})",
          raw(std::array<std::int16_t, 16>{0, 0, 0, 0, 0, 0, 0, 9000, 0, 9000, 0, 9000, 0, 9000, 0, 0})),
      floor_glb(
          R"({"/accessors/2": {"componentType": 5126, "count": 4, "type": "VEC4"}, "/nodes/0/extensions":
          {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0, "ROTATION": 2}}}})"),
      meshopt_glb(false),
      meshopt_glb(true),
      glb_of_draco(draco_seeds().back())};
}

}  // namespace maniple::fuzz
