#include <fmt/core.h>

#include <system_error>

#include "scene/paths.hpp"
#include "scene/profile_keys.hpp"

#include "scene/messages.hpp"
#include "scene/orders/order_type.hpp"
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

  out.heading("[level.height_map]");
  out.put("file", file);
  out.put_keys(kHeightMapKeys, def, {});
}

void write_tile_map(Writer& out, const TileMapDef& def, const std::string& file) {
  if (file.empty()) return;

  out.heading("[level.tile_map]");
  out.put("file", file);
  out.put_keys(kTileMapKeys, def, {});
}

void write_piece(Writer& out, const Piece& piece, const std::string& file) {
  const Piece defaults{.obstacle = default_obstacle(piece.kind)};
  out.heading(fmt::format("[[{}]]", spell(piece.kind)));
  out.put("name", piece.name);
  out.put_unless("time", piece.time, defaults.time);
  if (piece.kind == PieceKind::geometry) write_solids(out, piece.geometry, file);
  out.put_keys(piece_keys(piece.kind), piece, defaults);
  out.put_unless("tags", piece.tags, defaults.tags);
}

void write_filter(Writer& out, const Filter& filter, const Filter& inherited) {
  for (const FilterKey& entry : kFilterKeys)
    out.put_unless(entry.key, filter.*entry.words, inherited.*entry.words);
}

void write_profile(Writer& out, const NamedProfile& named) {
  out.heading(fmt::format("[profile.{}]", to_toml(named.name)));
  for_each_change(kProfileKeys, named.profile, given_keys(named),
                  [&](const Key& key, const auto& value) { out.put(key.field.name, value); });
  write_filter(out, named.filter, {});
  out.put_unless("speaks", named.speaks, true);
}

void write_actor(Writer& out, const Actor& actor, std::span<const NamedProfile> profiles) {
  const SquadDef defaults;
  const bool is_custodian = actor.kind == ActorKind::unit && actor.def.profile.role == Role::custodian;
  out.heading(fmt::format("[[{}]]", is_custodian ? "custodian" : spell(actor.kind)));
  out.put("name", actor.name);
  out.put_unless("time", actor.time, {});
  out.put("at", actor.def.at);
  out.put_unless("facing", actor.def.facing, defaults.facing);
  if (actor.kind == ActorKind::squad) {
    out.put_keys(kSquadShapeKeys, actor.def, defaults);
    out.put_unless("team", actor.team, {});
    out.put_keys(kTacticsKeys, actor.def.tactics, defaults.tactics);
  }
  out.put_unless("zone", actor.zone, {});
  out.put_unless("group", actor.group, {});
  out.put("home", actor.home);
  out.put_list<PatrolPoint>("patrol", actor.patrol.points);
  out.put_unless("patrol_mode", actor.patrol.mode, {});
  out.put_unless("patrol_start", actor.patrol.start, {});
  out.put_unless("profile", actor.profile, {});
  const NamedProfile* named = find_profile(profiles, actor.profile);
  Profile plain = is_custodian ? kCustodian : Profile{};
  if (actor.kind == ActorKind::player) plain = PlayerDef{}.profile;
  if (named != nullptr) inherit(*named, actor.kind, plain);
  out.put_keys(profile_keys(actor.kind), actor.def.profile, plain);
  write_filter(out, actor.filter, named != nullptr ? named->filter : Filter{});
  if (actor.kind != ActorKind::player)
    out.put_unless("speaks", actor.speaks, named == nullptr || named->speaks);
}

void write_cue(Writer& out, const SceneCue& cue) {
  out.heading("[[cue]]");
  out.put("event", cue.event);
  out.put_keys(kCueKeys, cue, {});
}

void write_order(Writer& out, const Order& order, std::string_view heading, std::string_view time_key) {
  out.heading(heading);
  out.put_unless(time_key, order.time, {});
  out.put("do", order.verb);
  const OrderType* type = find_order_type(order.verb);
  if (type == nullptr) return;
  for (const NameKey& name_key : type->name_keys) {
    out.put_unless(name_key.key, order.*name_key.name, {});
    if (name_key.is_place() && order.place.empty()) out.put(name_key.key, name_key.point(order));
  }
  out.put_keys(order_keys(type->name), order, {});
  if (type->write_more != nullptr) type->write_more(out, order);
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
