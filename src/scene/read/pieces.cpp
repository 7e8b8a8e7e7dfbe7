#include <fmt/core.h>

#include <algorithm>

#include "scene/keys.g.hpp"
#include "scene/messages.hpp"
#include "scene/read/sections.hpp"

namespace maniple::scene {
namespace {

Piece read_piece(Table table, PieceKind kind, Diagnostics& diagnostics) {
  Piece piece{.kind = kind, .obstacle = default_obstacle(kind)};
  table.require("name", piece.name);
  table.read("time", piece.time);
  if (!table.read_keys(piece_keys(kind), piece) && kind == PieceKind::link) {
    // So that an end that could not be read is not also said to be in the same place as the other.
    piece.link.from = {};
    piece.link.to = {1, 0, 0};
  }
  if (kind == PieceKind::group) table.forbid("members", "give each [[unit]] the key group");
  if (kind == PieceKind::geometry) {
    piece.geometry = read_solids(table, diagnostics);
    table.forbid("cell", "it is baked as finely as the [level] is");
    table.forbid("tags", "lay an [[area]] over it and tag that");
  } else if (takes_tags(kind)) {
    table.read("tags", piece.tags);
  }
  piece.lines = table.finish();
  if (kind == PieceKind::geometry) piece.geometry.lines = piece.lines;
  return piece;
}

}  // namespace

std::vector<Piece> read_pieces(Table& root, Diagnostics& diagnostics) {
  std::vector<Piece> pieces;
  for (const PieceKind kind : kPieceKinds) {
    const std::string title = fmt::format("[[{}]]", spell(kind));
    for (const Node* node : root.tables(spell(kind)))
      pieces.push_back(read_piece(Table(*node, title, diagnostics), kind, diagnostics));
  }
  std::ranges::stable_sort(pieces, {}, [](const Piece& piece) { return piece.lines.table; });
  return pieces;
}

}  // namespace maniple::scene
