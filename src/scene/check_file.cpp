// Checks a scene's file together with its level, its other files and the places of its bodies.
#include <algorithm>
#include <filesystem>
#include <sstream>

#include "files/input_file.hpp"
#include "maniple/scene.hpp"
#include "scene/check/checks.hpp"
#include "scene/limits.hpp"
#include "scene/paths.hpp"
#include "scene/play/geometry.hpp"
#include "scene/play/spawner.hpp"
#include "scene/play/stage_speech.hpp"
#include "scene/read/sections.hpp"

namespace maniple::scene {
namespace {

/// Adds a mistake for each line of text. An error without details is about the file as a whole.
void add_error(const Error& error, Diagnostics& diagnostics) {
  const std::vector<Error::Detail> whole = {{0, error.message}};
  for (const Error::Detail& detail : error.details.empty() ? whole : error.details) {
    std::istringstream messages(detail.message);
    for (std::string message; std::getline(messages, message);) diagnostics.add(detail.line, message);
  }
}

bool has_error_under(const Node& root, std::string_view key, const Diagnostics& diagnostics) {
  std::vector<const Node*> pending;
  if (const auto top = std::ranges::find(root.items, key, &Node::key); top != root.items.end())
    pending.push_back(&*top);
  while (!pending.empty()) {
    const Node* node = pending.back();
    pending.pop_back();
    if (diagnostics.has(node->line)) return true;
    for (const Node& item : node->items) pending.push_back(&item);
  }
  return false;
}

void check_exists(const std::string& file, const Lines& lines, Diagnostics& diagnostics) {
  const std::string path = beside(diagnostics.path(), file);
  std::error_code ignored;
  if (!path.empty() && !std::filesystem::exists(to_path(path), ignored))
    diagnostics.add(lines.of("file"), path + ": there is no such file; name it from the scene's folder");
}

/// For files whose settings are wrong, so that to load them would only mislead.
void check_exists(const SceneLevel& solids, Diagnostics& diagnostics) {
  check_exists(solids.file, solids.lines, diagnostics);
  check_exists(solids.height_map.file, solids.height_map.lines, diagnostics);
  check_exists(solids.tile_map.file, solids.tile_map.lines, diagnostics);
}

bool is_a_time(double time) { return time >= 0 && time <= kLongestScene; }

/// A copy of the actor with only what decides where its bodies stand; nothing if that is itself wrong.
std::optional<Actor> placement_of(const Actor& actor, const Diagnostics& diagnostics) {
  const Profile& body = actor.def.profile;
  Actor plain{.kind = actor.kind, .name = actor.name, .def = actor.def, .time = actor.time};
  plain.def.profile = {.radius = body.radius, .height = body.height, .step = body.step, .slope = body.slope};
  plain.def.tactics = {};
  plain.lines = actor.lines;
  const bool has_place =
      actor.lines.has("at") && (actor.def.at != Vec3{} || !diagnostics.has(actor.lines.of("at")));
  SquadDef judged = plain.def;
  if (actor.kind != ActorKind::squad) judged.spacing = std::max(judged.spacing, 2 * body.radius);
  const bool is_valid =
      has_place && is_a_time(actor.time) && actor.name.size() <= kMostNameBytes && check(judged);
  return is_valid ? std::optional(plain) : std::nullopt;
}

/// The floors of a scene that has mistakes, and the bodies that can still be tried on them.
Scene valid_part_of(const Scene& scene, const Diagnostics& diagnostics) {
  Scene part{.path = scene.path, .level = scene.level};
  if (!diagnostics.has(scene.lines.of("tick_rate"))) part.tick_rate = scene.tick_rate;
  for (const Piece& piece : scene.pieces) {
    if (piece.kind == PieceKind::geometry) part.pieces.push_back(piece);
  }
  for (const Order& order : scene.orders) {
    if (order.verb == "remove" && is_a_time(order.time)) part.orders.push_back(order);
  }
  for (const Actor& actor : scene.actors) {
    if (std::optional<Actor> plain = placement_of(actor, diagnostics))
      part.actors.push_back(*std::move(plain));
  }
  if (bodies_in(part) > kMostBodies) part.actors.clear();
  return part;
}

void check_placement(const Scene& scene, Level& level, std::vector<Mesh> meshes, const LevelDef& def,
                     Diagnostics& diagnostics) {
  const WorldDef world_def{
      .terrain = &level, .tick_rate = scene.tick_rate, .seed = scene.seed, .parallel_for = def.parallel_for};
  World world(world_def);
  World scratch(world_def);
  Names names;
  const Spawner spawner(scene, {}, std::move(meshes));
  spawner.open(world, names, scratch, diagnostics);
}

void check_ground(const Scene& scene, const Node& document, const LevelDef& def, Diagnostics& diagnostics) {
  const bool has_level = !has_error_under(document, "level", diagnostics) && has_ground(scene.level);
  const bool has_geometry = !has_error_under(document, "geometry", diagnostics);
  const Scene tried = diagnostics.empty() ? scene : valid_part_of(scene, diagnostics);

  std::optional<std::vector<Mesh>> meshes;
  if (!has_geometry) {
    for (const Piece& piece : scene.pieces) check_exists(piece.geometry, diagnostics);
  } else if (Result<std::vector<Mesh>> loaded = load_geometry(tried)) {
    meshes = *std::move(loaded);
  } else {
    add_error(loaded.error(), diagnostics);
  }
  if (!has_level) {
    check_exists(scene.level, diagnostics);
  } else if (Result<Level> level = load_scene_level(tried, def); !level) {
    add_error(level.error(), diagnostics);
  } else if (meshes) {
    check_placement(tried, *level, *std::move(meshes), def, diagnostics);
  }
}

Diagnostics check_file(const std::string& path, const LevelDef& def) {
  Diagnostics diagnostics(path);
  const Result<std::string> bytes = files::read_file(path, "the scene", kMostFileBytes);
  if (!bytes) {
    // The message starts with the path and a colon, which the report adds again.
    diagnostics.add(0, bytes.error().message.substr(path.size() + std::string_view(": ").size()));
    return diagnostics;
  }
  const std::optional<Node> document = read_document(*bytes, diagnostics);
  const std::optional<Scene> scene = document ? read_scene(*document, diagnostics) : std::nullopt;
  if (!document || !scene) return diagnostics;
  check_ground(*scene, *document, def, diagnostics);
  const Scene spoken{
      .path = path, .speech = scene->speech, .catalogue = scene->catalogue, .lines = scene->lines};
  if (const Result<StageSpeech> speech = StageSpeech::open(spoken, {}); !speech)
    add_error(speech.error(), diagnostics);
  return diagnostics;
}

}  // namespace
}  // namespace maniple::scene

namespace maniple {

SceneErrors check_scene_file(const std::string& path, const LevelDef& def) {
  const scene::Diagnostics diagnostics = scene::check_file(path, def);
  SceneErrors result{.left_out = diagnostics.left_out(), .text = diagnostics.error().message};
  for (const auto& [line, detail] : diagnostics.kept()) result.errors.push_back({line, detail.message});
  return result;
}

}  // namespace maniple
