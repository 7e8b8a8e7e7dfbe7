#include <fmt/core.h>

#include "scene/check/checks.hpp"
#include "scene/wording.hpp"

namespace maniple::scene {
namespace {

// Each field is tried alone in a sound definition, so that one fault hides no other.
void check_volume(const Volume& volume, const Values& values) {
  values.point("at", volume.at);
  for (const Volume& part : {Volume{.facing = volume.facing}, Volume{.length = volume.length},
                             Volume{.width = volume.width}, Volume{.height = volume.height}})
    values.accept(check(AreaDef{.volume = part}));
}

void check_link(const LinkDef& def, const Values& values) {
  constexpr Vec3 kElsewhere = {1, 0, 0};
  const bool has_from = values.point("from", def.from);
  if (values.point("to", def.to) && has_from) values.accept(check(LinkDef{.from = def.from, .to = def.to}));
  values.accept(check(LinkDef{.to = kElsewhere, .speed = def.speed}));
  values.accept(check(LinkDef{.to = kElsewhere, .cost = def.cost}));
}

void check_geometry(const Piece& piece, const Values& values, Mistakes& mistakes) {
  const SceneLevel& geometry = piece.geometry;
  // After another mistake, they are most likely there but misspelt.
  if (mistakes.empty() && geometry.file.empty() && geometry.boxes.empty())
    values.reject("boxes", "this geometry is empty; give it a file, boxes or both");
  if (geometry.cell != 0)
    values.reject("cell", "cell must be 0 for geometry, which is baked as the level is");
  if (has_maps(geometry)) values.reject("file", "geometry cannot have a map; give that to the level");
  check_solids(geometry, "geometry", mistakes);
}

}  // namespace

void check_pieces(const Scene& scene, Mistakes& mistakes) {
  for (const Piece& piece : scene.pieces) {
    const Values values(piece.lines, mistakes);
    values.named("name", piece.name);
    values.in_range("time", piece.time, 0, kLongestScene, "s");
    if (!piece.tags.empty() && !takes_tags(piece.kind)) {
      values.reject("tags", fmt::format("{} takes no tags; lay an area over it and tag that",
                                        with_article(noun_of(piece.kind))));
    }
    switch (piece.kind) {
      case PieceKind::geometry: check_geometry(piece, values, mistakes); break;
      case PieceKind::door:
      case PieceKind::obstacle:
        check_volume(piece.obstacle.volume, values);
        values.accept(check(ObstacleDef{.blocks = piece.obstacle.blocks}));
        break;
      case PieceKind::area:
        check_volume(piece.area.volume, values);
        values.accept(check(AreaDef{.cost = piece.area.cost}));
        break;
      case PieceKind::link: check_link(piece.link, values); break;
      case PieceKind::zone: check_volume(piece.zone.volume, values); break;
      case PieceKind::charger:
      case PieceKind::marker:
        values.point("at", piece.spot.at);
        values.accept(check(SpotDef{.facing = piece.spot.facing}));
        values.accept(check(SpotDef{.lead = piece.spot.lead}));
        values.accept(check(SpotDef{.cooling = piece.spot.cooling}));
        break;
      case PieceKind::group: break;
    }
  }
}

}  // namespace maniple::scene
