#include "level/source/source.hpp"

#include <iterator>
#include <utility>

namespace maniple::store {

std::vector<Face> all_faces(TileGeometry geometry, TileKey key) {
  if (geometry.field) append_faces(*geometry.field, Footprint(key), Footprint(key), geometry.faces);
  return std::move(geometry.faces);
}

Result<std::vector<Face>> Source::faces(std::size_t source_tile) const {
  Result<TileGeometry> read = geometry(source_tile);
  if (!read) return read.error();
  return all_faces(std::move(*read), manifest().source_tiles[source_tile].key);
}

Status Source::append_solid_faces(std::size_t source_tile, const Footprint& footprint,
                                  std::vector<Face>& near) const {
  const Result<TileGeometry> read = geometry(source_tile);
  if (!read) return read.error();
  std::ranges::copy_if(read->faces, std::back_inserter(near),
                       [&](const Face& face) { return blocks_bodies_in(face, footprint); });
  if (read->field)
    append_faces(*read->field, Footprint(manifest().source_tiles[source_tile].key), footprint, near);
  return Done{};
}

}  // namespace maniple::store
