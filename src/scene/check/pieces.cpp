#include <fmt/core.h>

#include "scene/check/checks.hpp"
#include "scene/keys.g.hpp"
#include "scene/messages.hpp"

namespace maniple::scene {
namespace {

void check_geometry(const Piece& piece, const TableChecker& checker, Diagnostics& diagnostics) {
  const SceneLevel& geometry = piece.geometry;
  // After another mistake, the missing keys are most likely there but misspelt.
  if (diagnostics.empty() && geometry.file.empty() && geometry.boxes.empty())
    checker.reject("boxes", "this geometry is empty; give it a file, boxes or both");
  if (geometry.cell != 0)
    checker.reject("cell", "cell must be 0 for geometry, which is baked as the level is");
  if (has_maps(geometry)) checker.reject("file", "geometry cannot have a map; give that to the level");
  check_solids(geometry, "geometry", diagnostics);
}

/// A key that means nothing without a flag is most likely a sign that the flag was forgotten.
void check_answers(const Piece& piece, const TableChecker& checker) {
  const bool is_link = piece.kind == PieceKind::link;
  if (is_link ? piece.link.by_game : piece.obstacle.operable) return;
  const auto reject_if = [&](bool is_set, const char* key) {
    if (is_set)
      checker.reject(key, fmt::format("{} has no effect here; add {} = true, or leave it out", key,
                                      is_link ? "by_game" : "operable"));
  };
  reject_if(piece.acknowledge.has_value(), "acknowledge");
  reject_if(!piece.succeeds, "succeeds");
  reject_if(is_link && piece.link.capacity != LinkDef{}.capacity, "capacity");
  reject_if(is_link && piece.link.timeout != LinkDef{}.timeout, "timeout");
}

}  // namespace

void check_pieces(const Scene& scene, Diagnostics& diagnostics) {
  for (const Piece& piece : scene.pieces) {
    const TableChecker checker(piece.lines, diagnostics);
    checker.named("name", piece.name);
    checker.in_range("time", piece.time, 0, kLongestScene, "s");
    if (!piece.tags.empty() && !takes_tags(piece.kind)) {
      checker.reject("tags", fmt::format("{} takes no tags; lay an area over it and tag that",
                                         with_article(entity_kind_of(piece.kind))));
    }
    checker.check_keys(piece_keys(piece.kind), piece);
    check_answers(piece, checker);
    if (piece.kind == PieceKind::geometry) check_geometry(piece, checker, diagnostics);
    if (piece.kind == PieceKind::link && piece.link.from == piece.link.to)
      checker.accept(check(LinkDef{.from = piece.link.from, .to = piece.link.to}));
  }
}

}  // namespace maniple::scene
