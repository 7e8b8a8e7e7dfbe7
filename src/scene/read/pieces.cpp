#include <fmt/core.h>

#include <algorithm>

#include "scene/read/sections.hpp"
#include "scene/wording.hpp"

namespace maniple::scene {
namespace {

void read_volume(Table& table, Volume& volume) {
  table.require("at", volume.at);
  table.read("facing", volume.facing);
  table.read("length", volume.length);
  table.read("width", volume.width);
  table.read("height", volume.height);
}

void read_obstacle(Table& table, ObstacleDef& def) {
  read_volume(table, def.volume);
  table.read("blocks", def.blocks);
  table.read("open", def.open);
}

void read_area(Table& table, AreaDef& def) {
  read_volume(table, def.volume);
  table.read("cost", def.cost);
}

void read_link(Table& table, LinkDef& def) {
  const bool has_from = table.require("from", def.from);
  // So that an end that could not be read is not also said to be in the same place as the other.
  if (!table.require("to", def.to) || !has_from) def = {.to = {1, 0, 0}};
  table.read("two_way", def.two_way);
  table.read("speed", def.speed);
  table.read("cost", def.cost);
}

void read_spot(Table& table, SpotDef& def) {
  table.require("at", def.at);
  table.read("facing", def.facing);
}

Piece read_piece(Table table, PieceKind kind, Mistakes& mistakes) {
  Piece piece{.kind = kind, .obstacle = usual_obstacle(kind)};
  table.require("name", piece.name);
  table.read("time", piece.time);
  switch (kind) {
    case PieceKind::geometry: piece.geometry = read_solids(table, mistakes); break;
    case PieceKind::door:
    case PieceKind::obstacle: read_obstacle(table, piece.obstacle); break;
    case PieceKind::area: read_area(table, piece.area); break;
    case PieceKind::link: read_link(table, piece.link); break;
    case PieceKind::zone: read_volume(table, piece.zone.volume); break;
    case PieceKind::charger: read_spot(table, piece.spot); break;
    case PieceKind::marker:
      read_spot(table, piece.spot);
      for_each_marker_key([&](std::string_view key, auto field) { table.read(key, piece.spot.*field); });
      break;
    case PieceKind::group: table.forbid("members", "give each [[unit]] the key group"); break;
  }
  if (kind == PieceKind::geometry) {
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

std::vector<Piece> read_pieces(Table& root, Mistakes& mistakes) {
  std::vector<Piece> pieces;
  for (const PieceKind kind : kPieceKinds) {
    const std::string title = fmt::format("[[{}]]", spell(kind));
    for (const Node* node : root.tables(spell(kind)))
      pieces.push_back(read_piece(Table(*node, title, mistakes), kind, mistakes));
  }
  std::ranges::stable_sort(pieces, {}, [](const Piece& piece) { return piece.lines.table; });
  return pieces;
}

}  // namespace maniple::scene
