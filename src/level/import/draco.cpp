#include "level/import/draco.hpp"

#include <draco/compression/decode.h>

#include <memory>
#include <utility>

#include "level/import/bad_file.hpp"

namespace maniple::importer {

Soup decode_draco(std::span<const unsigned char> bytes, std::uint32_t position_id, bool normalised) {
  draco::DecoderBuffer buffer;
  buffer.Init(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) throw damaged("its Draco data does not decode");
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
