// Draco believes what a stream says of its sizes, so it is shown as little as will give the positions.
#include "level/import/draco.hpp"

#include <draco/compression/mesh/mesh_edgebreaker_decoder.h>
#include <draco/compression/mesh/mesh_sequential_decoder.h>
#include <draco/core/varint_decoding.h>
#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "level/import/bad_file.hpp"

namespace maniple::importer {
namespace {

// An attribute's seams take several tables of corners and of vertices.
constexpr std::uint64_t kSeamBytesPerTriangle = 48;

BadFile undecodable() { return damaged("its Draco data does not decode"); }

template <class Number>
Number next_fixed(draco::DecoderBuffer& buffer) {
  Number value = 0;
  if (!buffer.Decode(&value)) throw undecodable();
  return value;
}

std::uint32_t next_count(draco::DecoderBuffer& buffer) {
  std::uint32_t value = 0;
  if (!draco::DecodeVarint(&value, &buffer)) throw undecodable();
  return value;
}

void pass_over(draco::DecoderBuffer& buffer, std::uint32_t bytes) {
  if (bytes > buffer.remaining_size()) throw undecodable();
  buffer.Advance(bytes);
}

// Draco's own reader sets memory aside for each child that is claimed, at each of a thousand depths.
void pass_over_metadata(draco::DecoderBuffer& buffer) {
  const auto pass_over_name = [&] { pass_over(buffer, next_fixed<std::uint8_t>(buffer)); };
  const auto pass_over_tree = [&] {
    for (std::uint64_t left = 1; left > 0;) {
      for (std::uint32_t entries = next_count(buffer); entries > 0; --entries) {
        pass_over_name();
        pass_over(buffer, next_count(buffer));
      }
      left = left - 1 + next_count(buffer);
      if (left > 0) pass_over_name();
    }
  };
  for (std::uint32_t attributes = next_count(buffer); attributes > 0; --attributes) {
    next_count(buffer);  // The attribute's id.
    pass_over_tree();
  }
  pass_over_tree();
}

struct DracoStream {
  bool is_sequential = false;
  std::string bytes;  ///< Without the metadata.
  std::size_t header_size = 0;
};

DracoStream stream_of(std::span<const unsigned char> bytes) {
  const char* const start = reinterpret_cast<const char*>(bytes.data());
  draco::DecoderBuffer buffer;
  buffer.Init(start, bytes.size());
  draco::DracoHeader header{};
  if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok()) throw undecodable();
  // Every encoder has written this since 2017, and the decoders of older ones check less.
  if (header.version_major != 2 || header.version_minor != 2) {
    throw BadFile(fmt::format("its Draco data is of version {}.{}, and only 2.2 is read; export it again",
                              header.version_major, header.version_minor));
  }
  if (header.encoder_method > draco::MESH_EDGEBREAKER_ENCODING) throw undecodable();

  DracoStream stream{.is_sequential = header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING,
                     .bytes = {start, buffer.data_head()}};
  stream.header_size = stream.bytes.size();
  if ((header.flags & METADATA_FLAG_MASK) != 0) pass_over_metadata(buffer);
  std::fill_n(stream.bytes.rbegin(), sizeof header.flags, '\0');
  stream.bytes.append(buffer.data_head(), static_cast<std::size_t>(buffer.remaining_size()));
  return stream;
}

/// Steps in once the attributes are described, and before memory is set aside for them.
template <class Decoder>
class PositionDecoder final : public Decoder {
 public:
  PositionDecoder(std::uint32_t position_id, Tally& unpacked)
      : position_id_(position_id), unpacked_(&unpacked) {}

  void decode(const std::string& bytes, draco::Mesh& mesh) {
    draco::DecoderBuffer source;
    source.Init(bytes.data(), bytes.size());
    if (!this->Decode(draco::DecoderOptions(), &source, &mesh).ok()) throw undecodable();
  }

 private:
  // Attributes come in groups, each of which can be found only by decoding those before it.
  bool DecodeAllAttributes() override {
    const draco::PointCloud& cloud = *this->point_cloud();
    const int positions = cloud.GetAttributeIdByUniqueId(position_id_);
    if (positions < 0) throw damaged("its Draco data has no positions");
    int groups = 0;
    for (bool has_positions = false; !has_positions; ++groups) {
      const draco::AttributesDecoderInterface& group = *this->attributes_decoder(groups);
      for (int i = 0; i < group.GetNumAttributes(); ++i) {
        const draco::PointAttribute& attribute = *cloud.attribute(group.GetAttributeId(i));
        // Each value is held as it is, and in 32 bits on the way; and each point has an index to one.
        unpacked_->add(cloud.num_points(),
                       attribute.byte_stride() + std::int64_t{4} * (attribute.num_components() + 1));
        has_positions = has_positions || group.GetAttributeId(i) == positions;
      }
    }
    for (int i = 0; i < groups; ++i) {
      // The base class owns them and does just this, but lends them only as const.
      auto* group = const_cast<draco::AttributesDecoderInterface*>(this->attributes_decoder(i));
      if (!group->DecodeAttributes(this->buffer())) return false;
    }
    return true;
  }

  std::uint32_t position_id_;
  Tally* unpacked_;
};

}  // namespace

DracoClaim claim_of_draco(std::span<const unsigned char> bytes) {
  const DracoStream stream = stream_of(bytes);
  draco::DecoderBuffer buffer;
  buffer.Init(stream.bytes.data() + stream.header_size, stream.bytes.size() - stream.header_size);
  if (stream.is_sequential) return {.triangles = next_count(buffer), .vertices = next_count(buffer)};
  next_fixed<std::uint8_t>(buffer);  // The kind of traversal.
  const std::uint32_t vertices = next_count(buffer);
  const std::uint32_t triangles = next_count(buffer);
  return {triangles, vertices, kSeamBytesPerTriangle * triangles * next_fixed<std::uint8_t>(buffer)};
}

Soup decode_draco(std::span<const unsigned char> bytes, std::uint32_t position_id, bool normalised,
                  Tally& unpacked) {
  const DracoStream stream = stream_of(bytes);
  draco::Mesh mesh;
  if (stream.is_sequential) {
    PositionDecoder<draco::MeshSequentialDecoder>(position_id, unpacked).decode(stream.bytes, mesh);
  } else {
    PositionDecoder<draco::MeshEdgebreakerDecoder>(position_id, unpacked).decode(stream.bytes, mesh);
  }

  draco::PointAttribute& positions = *mesh.attribute(mesh.GetAttributeIdByUniqueId(position_id));
  if (positions.num_components() != 3 || positions.data_type() == draco::DT_BOOL)
    throw damaged("the positions in its Draco data are not three numbers each");
  positions.set_normalized(normalised);

  Soup soup{.points = std::vector<Point>(mesh.num_points())};
  for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
    const draco::AttributeValueIndex value = positions.mapped_index(point);
    if (value.value() >= positions.size() ||
        !positions.ConvertValue(value, 3, soup.points[point.value()].data()))
      throw damaged("a position in its Draco data is not a number");
  }
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
    const draco::Mesh::Face& corners = mesh.face(face);
    soup.triangles.push_back({corners[0].value(), corners[1].value(), corners[2].value()});
  }
  return soup;
}

}  // namespace maniple::importer
