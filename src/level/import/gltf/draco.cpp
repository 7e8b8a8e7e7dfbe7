// Draco trusts the sizes that a stream declares, so it is given only the parts of the stream that are needed.
#include "level/import/gltf/draco.hpp"

#include <draco/compression/mesh/mesh_edgebreaker_decoder.h>
#include <draco/compression/mesh/mesh_sequential_decoder.h>
#include <draco/core/varint_decoding.h>
#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <string>

#include "level/import/common/bad_file.hpp"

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

void skip_bytes(draco::DecoderBuffer& buffer, std::uint32_t bytes) {
  if (bytes > buffer.remaining_size()) throw undecodable();
  buffer.Advance(bytes);
}

// Draco's own reader sets memory aside for each child that is claimed, at each of a thousand depths.
void skip_metadata(draco::DecoderBuffer& buffer) {
  const auto skip_name = [&] { skip_bytes(buffer, next_fixed<std::uint8_t>(buffer)); };
  const auto skip_tree = [&] {
    for (std::uint64_t left = 1; left > 0;) {
      for (std::uint32_t entries = next_count(buffer); entries > 0; --entries) {
        skip_name();
        skip_bytes(buffer, next_count(buffer));
      }
      left = left - 1 + next_count(buffer);
      if (left > 0) skip_name();
    }
  };
  for (std::uint32_t attributes = next_count(buffer); attributes > 0; --attributes) {
    next_count(buffer);  // The attribute's id.
    skip_tree();
  }
  skip_tree();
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
  // Every encoder since 2017 writes version 2.2, and the decoders of older versions check less.
  if (header.version_major != 2 || header.version_minor != 2) {
    throw BadFile(fmt::format("its Draco data is of version {}.{}, and only 2.2 is read; export it again",
                              header.version_major, header.version_minor));
  }
  if (header.encoder_method > draco::MESH_EDGEBREAKER_ENCODING) throw undecodable();

  DracoStream stream{.is_sequential = header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING,
                     .bytes = {start, buffer.data_head()}};
  stream.header_size = stream.bytes.size();
  if ((header.flags & METADATA_FLAG_MASK) != 0) skip_metadata(buffer);
  std::fill_n(stream.bytes.rbegin(), sizeof header.flags, '\0');
  stream.bytes.append(buffer.data_head(), static_cast<std::size_t>(buffer.remaining_size()));
  return stream;
}

/// Counts the attributes against the limit once they are described, before memory is allocated for them.
template <class Decoder>
class PartialDecoder final : public Decoder {
 public:
  PartialDecoder(std::span<const DracoAttribute> wanted, LimitCounter& unpacked)
      : wanted_(wanted), unpacked_(&unpacked) {}

  void decode(const std::string& bytes, draco::Mesh& mesh) {
    draco::DecoderBuffer source;
    source.Init(bytes.data(), bytes.size());
    if (!this->Decode(draco::DecoderOptions(), &source, &mesh).ok()) throw undecodable();
  }

 private:
  // Attributes come in groups, each of which can be found only by decoding those before it.
  bool DecodeAllAttributes() override {
    const draco::PointCloud& cloud = *this->point_cloud();
    std::set<int> awaited;
    for (const DracoAttribute& attribute : wanted_) {
      const int index = cloud.GetAttributeIdByUniqueId(attribute.id);
      if (index < 0) throw damaged(fmt::format("its Draco data has no {}", attribute.name));
      awaited.insert(index);
    }
    int groups = 0;
    for (; !awaited.empty(); ++groups) {
      const draco::AttributesDecoderInterface& group = *this->attributes_decoder(groups);
      for (int i = 0; i < group.GetNumAttributes(); ++i) {
        const draco::PointAttribute& attribute = *cloud.attribute(group.GetAttributeId(i));
        // Each value is stored in its own type and, while decoding, in 32 bits. Each point also has an index.
        unpacked_->add(cloud.num_points(),
                       attribute.byte_stride() + std::int64_t{4} * (attribute.num_components() + 1));
        awaited.erase(group.GetAttributeId(i));
      }
    }
    for (int i = 0; i < groups; ++i) {
      // The base class owns the decoders and calls them in the same way, but exposes them only as const.
      auto* group = const_cast<draco::AttributesDecoderInterface*>(this->attributes_decoder(i));
      if (!group->DecodeAttributes(this->buffer())) return false;
    }
    return true;
  }

  std::span<const DracoAttribute> wanted_;
  LimitCounter* unpacked_;
};

std::vector<double> values_of(draco::Mesh& mesh, const DracoAttribute& wanted) {
  draco::PointAttribute& attribute = *mesh.attribute(mesh.GetAttributeIdByUniqueId(wanted.id));
  if (attribute.num_components() != wanted.width || attribute.data_type() == draco::DT_BOOL) {
    throw damaged(fmt::format("the {} in its Draco data are not {} numbers each", wanted.name,
                              wanted.width == 3 ? "three" : "four"));
  }
  attribute.set_normalized(wanted.normalised);
  std::vector<double> values(wanted.width * mesh.num_points());
  for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
    const draco::AttributeValueIndex value = attribute.mapped_index(point);
    if (value.value() >= attribute.size() ||
        !attribute.ConvertValue(value, &values[wanted.width * point.value()]))
      throw damaged(fmt::format("one of the {} in its Draco data is not a number", wanted.name));
  }
  return values;
}

}  // namespace

DracoSizes declared_draco_sizes(std::span<const unsigned char> bytes) {
  const DracoStream stream = stream_of(bytes);
  draco::DecoderBuffer buffer;
  buffer.Init(stream.bytes.data() + stream.header_size, stream.bytes.size() - stream.header_size);
  if (stream.is_sequential) return {.triangles = next_count(buffer), .vertices = next_count(buffer)};
  next_fixed<std::uint8_t>(buffer);  // The kind of traversal.
  const std::uint32_t vertices = next_count(buffer);
  const std::uint32_t triangles = next_count(buffer);
  return {triangles, vertices, kSeamBytesPerTriangle * triangles * next_fixed<std::uint8_t>(buffer)};
}

DracoMesh decode_draco(std::span<const unsigned char> bytes, std::span<const DracoAttribute> wanted,
                       LimitCounter& unpacked) {
  const DracoStream stream = stream_of(bytes);
  draco::Mesh mesh;
  if (stream.is_sequential) {
    PartialDecoder<draco::MeshSequentialDecoder>(wanted, unpacked).decode(stream.bytes, mesh);
  } else {
    PartialDecoder<draco::MeshEdgebreakerDecoder>(wanted, unpacked).decode(stream.bytes, mesh);
  }

  DracoMesh decoded;
  for (const DracoAttribute& attribute : wanted) decoded.attributes.push_back(values_of(mesh, attribute));
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
    const draco::Mesh::Face& corners = mesh.face(face);
    decoded.triangles.push_back({corners[0].value(), corners[1].value(), corners[2].value()});
  }
  return decoded;
}

}  // namespace maniple::importer
