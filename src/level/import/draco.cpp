#include "level/import/draco.hpp"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include <memory>
#include <utility>

#include "level/import/bad_file.hpp"

namespace maniple::importer {
namespace {

BadFile undecodable() { return damaged("its Draco data does not decode"); }

}  // namespace

DracoClaim claim_of_draco(std::span<const unsigned char> bytes) {
  draco::DecoderBuffer buffer;
  buffer.Init(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  draco::DracoHeader header{};
  if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok()) throw undecodable();
  const auto is_before = [&](int major, int minor) {
    return std::pair<int, int>(header.version_major, header.version_minor) < std::pair(major, minor);
  };
  draco::GeometryMetadata metadata;
  if (!is_before(1, 3) && (header.flags & METADATA_FLAG_MASK) != 0 &&
      !draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata)) {
    throw undecodable();
  }

  const bool is_sequential = header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING;
  const bool has_fixed_width = is_before(2, is_sequential ? 2 : 0);
  const auto count = [&] {
    std::uint32_t value = 0;
    if (!(has_fixed_width ? buffer.Decode(&value) : draco::DecodeVarint(&value, &buffer)))
      throw undecodable();
    return value;
  };
  if (is_sequential) return {.triangles = count(), .vertices = count()};
  std::uint8_t traversal = 0;
  if (!buffer.Decode(&traversal)) throw undecodable();
  if (is_before(2, 2)) count();  // Of vertices that the encoder added.
  const std::uint32_t vertices = count();
  return {.triangles = count(), .vertices = vertices};
}

Soup decode_draco(std::span<const unsigned char> bytes, std::uint32_t position_id, bool normalised) {
  draco::DecoderBuffer buffer;
  buffer.Init(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) throw undecodable();
  const std::unique_ptr<draco::Mesh> mesh = std::move(decoded).value();

  const int attribute = mesh->GetAttributeIdByUniqueId(position_id);
  if (attribute < 0) throw damaged("its Draco data has no positions");
  draco::PointAttribute& positions = *mesh->attribute(attribute);
  positions.set_normalized(normalised);

  Soup soup{.points = std::vector<Point>(mesh->num_points())};
  for (draco::PointIndex point(0); point < mesh->num_points(); ++point) {
    if (!positions.ConvertValue(positions.mapped_index(point), 3, soup.points[point.value()].data())) {
      throw damaged("a position in its Draco data is not a number");
    }
  }
  for (draco::FaceIndex face(0); face < mesh->num_faces(); ++face) {
    const draco::Mesh::Face& corners = mesh->face(face);
    soup.triangles.push_back({corners[0].value(), corners[1].value(), corners[2].value()});
  }
  return soup;
}

}  // namespace maniple::importer
