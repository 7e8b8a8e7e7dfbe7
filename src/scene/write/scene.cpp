#include <fmt/core.h>

#include <algorithm>
#include <system_error>

#include "scene/paths.hpp"
#include "scene/profile_keys.hpp"
#include "scene/tactics_keys.hpp"
#include "scene/verbs.hpp"
#include "scene/wording.hpp"
#include "scene/write/toml.hpp"

namespace maniple::scene {
namespace {

std::string file_from(const Scene& scene, const std::string& file, const std::string& path) {
  namespace fs = std::filesystem;
  if (file.empty() || to_path(file).is_absolute()) return file;
  std::error_code ignored;
  const fs::path level = fs::absolute(to_path(beside(scene.path, file)), ignored);
  const fs::path relative = fs::relative(level, fs::absolute(to_path(path), ignored).parent_path(), ignored);
  // There is no relative path from one drive to another.
  return to_text(relative.empty() ? level : relative);
}

void write_solids(Writer& out, const SceneLevel& level, const std::string& file) {
  out.put_unless("file", file, {});
  out.put_unless("scale", level.import.scale, ImportDef{}.scale);
  if (level.import.up == Up::z) out.put("up", "z");
  out.put_list<std::string>("only", level.import.only);
  out.put_list<std::string>("leave_out", level.import.leave_out);
  out.put_list<std::string>("see_through", level.import.see_through);
  out.put_list<std::string>("walk_through", level.import.walk_through);
  out.put_unless("outside_files", level.import.outside_files, false);
  out.put_unless("cell", level.cell, SceneLevel{}.cell);
  out.put_list<Box>("boxes", level.boxes);
}

void write_height_map(Writer& out, const HeightMapDef& def, const std::string& file) {
  if (file.empty()) return;
  const HeightMapDef usual;
  out.heading("[level.height_map]");
  out.put("file", file);
  out.put_unless("lowest", def.lowest, usual.lowest);
  out.put("highest", def.highest);
  out.put_unless("spacing", def.spacing, usual.spacing);
  out.put_unless("row_spacing", def.row_spacing, usual.row_spacing);
  out.put_unless("origin", def.origin, usual.origin);
  out.put_unless("flip_columns", def.flip_columns, usual.flip_columns);
  out.put_unless("flip_rows", def.flip_rows, usual.flip_rows);
  out.put_unless<std::uint64_t>("columns", def.columns, usual.columns);
  out.put_unless("big_endian", def.big_endian, usual.big_endian);
}

void write_tile_map(Writer& out, const TileMapDef& def, const std::string& file) {
  if (file.empty()) return;
  const TileMapDef usual;
  out.heading("[level.tile_map]");
  out.put("file", file);
  out.put_unless("tile_size", def.tile_size, usual.tile_size);
  out.put_unless("wall_height", def.wall_height, usual.wall_height);
  out.put_unless("origin", def.origin, usual.origin);
  out.put_list<std::string>("blocked_layers", def.blocked_layers);
  out.put_list<std::string>("leave_out", def.leave_out);
  out.put_unless("empty_is_open", def.empty_is_open, usual.empty_is_open);
  out.put_unless("outside_files", def.outside_files, usual.outside_files);
}

void write_volume(Writer& out, const Volume& volume, const Volume& usual) {
  out.put("at", volume.at);
  out.put_unless("facing", volume.facing, usual.facing);
  out.put_unless("length", volume.length, usual.length);
  out.put_unless("width", volume.width, usual.width);
  out.put_unless("height", volume.height, usual.height);
}

void write_piece(Writer& out, const Piece& piece, const std::string& file) {
  const Piece usual{.obstacle = usual_obstacle(piece.kind)};
  out.heading(fmt::format("[[{}]]", spell(piece.kind)));
  out.put("name", piece.name);
  out.put_unless("time", piece.time, usual.time);
  switch (piece.kind) {
    case PieceKind::geometry: write_solids(out, piece.geometry, file); break;
    case PieceKind::door:
    case PieceKind::obstacle:
      write_volume(out, piece.obstacle.volume, usual.obstacle.volume);
      out.put_unless("blocks", piece.obstacle.blocks, usual.obstacle.blocks);
      out.put_unless("open", piece.obstacle.open, usual.obstacle.open);
      break;
    case PieceKind::area:
      write_volume(out, piece.area.volume, usual.area.volume);
      out.put_unless("cost", piece.area.cost, usual.area.cost);
      break;
    case PieceKind::link:
      out.put("from", piece.link.from);
      out.put("to", piece.link.to);
      out.put_unless("two_way", piece.link.two_way, usual.link.two_way);
      out.put_unless("speed", piece.link.speed, usual.link.speed);
      out.put_unless("cost", piece.link.cost, usual.link.cost);
      break;
    case PieceKind::zone: write_volume(out, piece.zone.volume, usual.zone.volume); break;
    case PieceKind::charger:
    case PieceKind::marker:
      out.put("at", piece.spot.at);
      out.put_unless("facing", piece.spot.facing, usual.spot.facing);
      break;
    case PieceKind::group: break;
  }
  if (piece.kind == PieceKind::marker) {
    for_each_marker_key(
        [&](std::string_view key, auto field) { out.put_unless(key, piece.spot.*field, usual.spot.*field); });
  }
  out.put_unless("tags", piece.tags, usual.tags);
}

void write_filter(Writer& out, const Filter& filter, const Filter& inherited) {
  for (const FilterKey& entry : kFilterKeys)
    out.put_unless(entry.key, filter.*entry.words, inherited.*entry.words);
}

void write_profile(Writer& out, const NamedProfile& named) {
  out.heading(fmt::format("[profile.{}]", to_toml(named.name)));
  for (const ProfileKey& entry : profile_keys()) {
    if (gives(named, entry)) out.put(entry, named.profile);
  }
  write_filter(out, named.filter, {});
  out.put_unless("speaks", named.speaks, true);
}

void write_actor(Writer& out, const Actor& actor, std::span<const NamedProfile> profiles) {
  const SquadDef usual;
  const bool is_custodian = actor.kind == ActorKind::unit && actor.def.profile.role == Role::custodian;
  out.heading(fmt::format("[[{}]]", is_custodian ? "custodian" : spell(actor.kind)));
  out.put("name", actor.name);
  out.put_unless("time", actor.time, {});
  out.put("at", actor.def.at);
  out.put_unless("facing", actor.def.facing, usual.facing);
  if (actor.kind == ActorKind::squad) {
    out.put("count", actor.def.count);
    out.put_unless("formation", actor.def.formation, usual.formation);
    out.put_unless("per_row", actor.def.per_row, usual.per_row);
    out.put_unless("spacing", actor.def.spacing, usual.spacing);
    out.put_unless("team", actor.team, {});
    for_each_tactics_key([&](std::string_view key, auto field) {
      out.put_unless(key, actor.def.tactics.*field, usual.tactics.*field);
    });
  }
  out.put_unless("zone", actor.zone, {});
  out.put_unless("group", actor.group, {});
  out.put("home", actor.home);
  out.put_unless("profile", actor.profile, {});
  const NamedProfile* named = find_profile(profiles, actor.profile);
  Profile plain = is_custodian ? kCustodian : Profile{};
  if (actor.kind == ActorKind::player) plain = PlayerDef{}.profile;
  for (const ProfileKey& entry : keys_of(actor.kind)) {
    const Profile& inherited = named != nullptr && gives(*named, entry) ? named->profile : plain;
    out.put_unless(entry, actor.def.profile, inherited);
  }
  write_filter(out, actor.filter, named != nullptr ? named->filter : Filter{});
  if (actor.kind != ActorKind::player)
    out.put_unless("speaks", actor.speaks, named == nullptr || named->speaks);
}

void write_cue(Writer& out, const SceneCue& cue) {
  const SceneCue usual;
  out.heading("[[cue]]");
  out.put("event", cue.event);
  out.put_unless("timeout", cue.def.timeout, usual.def.timeout);
  out.put_unless("holds", cue.def.holds, usual.def.holds);
  out.put_unless("locks", cue.def.locks, usual.def.locks);
  out.put("acknowledge", cue.acknowledge);
  out.put_unless("succeeds", cue.succeeds, usual.succeeds);
}

void write_order(Writer& out, const Order& order, std::string_view heading, std::string_view time_key) {
  out.heading(heading);
  out.put_unless(time_key, order.time, {});
  out.put("do", order.verb);
  const Verb* verb = find_verb(order.verb);
  if (verb == nullptr) return;
  for (const Mention& mention : verb->mentions) {
    out.put_unless(mention.key, order.*mention.name, {});
    if (mention.is_place() && order.place.empty()) out.put(mention.key, mention.point(order));
  }
  if (verb->write != nullptr) verb->write(out, order);
}

void write_claim(Writer& out, const EventClaim& claim) {
  out.put("event", claim.event);
  for (const auto& [key, value] : claim.fields) out.put(key, value);
  out.put("count", claim.count);
  out.put_unless("after", claim.after, {});
  out.put("by", claim.by);
}

void write_reaction(Writer& out, const Reaction& reaction) {
  out.heading("[[on]]");
  write_claim(out, reaction.when);
  out.put_unless("delay", reaction.delay, {});
  for (const Order& order : reaction.orders) write_order(out, order, "[[on.order]]", "delay");
}

void write_claim(Writer& out, const PlaceClaim& claim) {
  out.put("who", claim.who);
  out.put("at", claim.at);
  out.put_unless("within", claim.within, PlaceClaim{}.within);
  out.put("time", claim.time);
}

}  // namespace
}  // namespace maniple::scene

namespace maniple {

std::string format_scene(const Scene& scene, const std::string& path) {
  scene::Writer out;
  out.put("format", scene::kFormat);
  out.put("seed", scene.seed);
  out.put("duration", scene.duration);
  out.put("tick_rate", scene.tick_rate);
  out.put_unless("speech", scene.speech, false);
  out.put_unless("catalogue", scene::file_from(scene, scene.catalogue, path), {});
  out.heading("[level]");
  scene::write_solids(out, scene.level, scene::file_from(scene, scene.level.file, path));
  scene::write_height_map(out, scene.level.height_map.def,
                          scene::file_from(scene, scene.level.height_map.file, path));
  scene::write_tile_map(out, scene.level.tile_map.def,
                        scene::file_from(scene, scene.level.tile_map.file, path));
  for (const NamedProfile& named : scene.profiles) scene::write_profile(out, named);
  for (const Piece& piece : scene.pieces)
    scene::write_piece(out, piece, scene::file_from(scene, piece.geometry.file, path));
  for (const Actor& actor : scene.actors) scene::write_actor(out, actor, scene.profiles);
  for (const SceneCue& cue : scene.cues) scene::write_cue(out, cue);
  for (const Order& order : scene.orders) scene::write_order(out, order, "[[order]]", "time");
  for (const Reaction& reaction : scene.reactions) scene::write_reaction(out, reaction);
  for (const Expectation& expectation : scene.expectations) {
    out.heading("[[expect]]");
    std::visit([&out](const auto& claim) { scene::write_claim(out, claim); }, expectation.claim);
  }
  return out.text();
}

}  // namespace maniple
