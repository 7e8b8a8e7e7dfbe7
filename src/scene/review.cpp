#include <algorithm>
#include <charconv>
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

/// Undoes `located` for each line of a message. One about another file stays under the line before it.
void take_in(const Error& error, Mistakes& mistakes) {
  const std::string start = mistakes.path() + ':';
  std::istringstream messages(error.message);
  int line = 0;
  for (std::string message; std::getline(messages, message);) {
    if (message.starts_with(start)) {
      line = 0;
      std::from_chars(message.data() + start.size(), message.data() + message.size(), line);
      message.erase(0, message.find(' ', start.size()) + 1);
    }
    mistakes.add(line, message);
  }
}

bool has_mistake_under(const Node& root, std::string_view key, const Mistakes& mistakes) {
  std::vector<const Node*> pending;
  if (const auto top = std::ranges::find(root.items, key, &Node::key); top != root.items.end())
    pending.push_back(&*top);
  while (!pending.empty()) {
    const Node* node = pending.back();
    pending.pop_back();
    if (mistakes.has(node->line)) return true;
    for (const Node& item : node->items) pending.push_back(&item);
  }
  return false;
}

void look_for(const std::string& file, const Lines& lines, Mistakes& mistakes) {
  const std::string path = beside(mistakes.path(), file);
  std::error_code ignored;
  if (!path.empty() && !std::filesystem::exists(to_path(path), ignored))
    mistakes.add(lines.of("file"), path + ": there is no such file; name it from the scene's folder");
}

/// For files whose settings are wrong, so that to load them would only mislead.
void look_for(const SceneLevel& solids, Mistakes& mistakes) {
  look_for(solids.file, solids.lines, mistakes);
  look_for(solids.height_map.file, solids.height_map.lines, mistakes);
  look_for(solids.tile_map.file, solids.tile_map.lines, mistakes);
}

bool is_a_time(double time) { return time >= 0 && time <= kLongestScene; }

/// Just what decides where its bodies stand; nothing if that is itself wrong.
std::optional<Actor> understudy_of(const Actor& actor, const Mistakes& mistakes) {
  const Profile& body = actor.def.profile;
  Actor plain{.kind = actor.kind, .name = actor.name, .def = actor.def, .time = actor.time};
  plain.def.profile = {.radius = body.radius, .height = body.height, .step = body.step, .slope = body.slope};
  plain.def.tactics = {};
  plain.lines = actor.lines;
  const bool has_place =
      actor.lines.has("at") && (actor.def.at != Vec3{} || !mistakes.has(actor.lines.of("at")));
  SquadDef judged = plain.def;
  if (actor.kind != ActorKind::squad) judged.spacing = std::max(judged.spacing, 2 * body.radius);
  const bool is_sound =
      has_place && is_a_time(actor.time) && actor.name.size() <= kMostNameBytes && check(judged);
  return is_sound ? std::optional(plain) : std::nullopt;
}

/// The floors of a scene that has mistakes, and the bodies that can still be tried on them.
Scene sound_part_of(const Scene& scene, const Mistakes& mistakes) {
  Scene part{.path = scene.path, .level = scene.level};
  if (!mistakes.has(scene.lines.of("tick_rate"))) part.tick_rate = scene.tick_rate;
  for (const Piece& piece : scene.pieces) {
    if (piece.kind == PieceKind::geometry) part.pieces.push_back(piece);
  }
  for (const Order& order : scene.orders) {
    if (order.verb == "remove" && is_a_time(order.time)) part.orders.push_back(order);
  }
  for (const Actor& actor : scene.actors) {
    if (std::optional<Actor> plain = understudy_of(actor, mistakes)) part.actors.push_back(*std::move(plain));
  }
  if (bodies_in(part) > kMostBodies) part.actors.clear();
  return part;
}

void try_places(const Scene& scene, Level& level, std::vector<Mesh> meshes, const LevelDef& def,
                Mistakes& mistakes) {
  const WorldDef world_def{
      .terrain = &level, .tick_rate = scene.tick_rate, .seed = scene.seed, .parallel_for = def.parallel_for};
  World world(world_def);
  World rehearsal(world_def);
  Names names;
  const Spawner spawner(scene, {}, std::move(meshes));
  spawner.open(world, names, rehearsal, mistakes);
}

void review_ground(const Scene& scene, const Node& document, const LevelDef& def, Mistakes& mistakes) {
  const bool has_level = !has_mistake_under(document, "level", mistakes) && has_ground(scene.level);
  const bool has_geometry = !has_mistake_under(document, "geometry", mistakes);
  const Scene tried = mistakes.empty() ? scene : sound_part_of(scene, mistakes);

  std::optional<std::vector<Mesh>> meshes;
  if (!has_geometry) {
    for (const Piece& piece : scene.pieces) look_for(piece.geometry, mistakes);
  } else if (Result<std::vector<Mesh>> loaded = load_geometry(tried)) {
    meshes = *std::move(loaded);
  } else {
    take_in(loaded.error(), mistakes);
  }
  if (!has_level) {
    look_for(scene.level, mistakes);
  } else if (Result<Level> level = load_scene_level(tried, def); !level) {
    take_in(level.error(), mistakes);
  } else if (meshes) {
    try_places(tried, *level, *std::move(meshes), def, mistakes);
  }
}

Mistakes review(const std::string& path, const LevelDef& def) {
  Mistakes mistakes(path);
  const Result<std::string> bytes = files::read_file(path, "the scene", kMostFileBytes);
  if (!bytes) {
    take_in(bytes.error(), mistakes);
    return mistakes;
  }
  const std::optional<Node> document = read_document(*bytes, mistakes);
  const std::optional<Scene> scene = document ? read_scene(*document, mistakes) : std::nullopt;
  if (!document || !scene) return mistakes;
  review_ground(*scene, *document, def, mistakes);
  const Scene spoken{
      .path = path, .speech = scene->speech, .catalogue = scene->catalogue, .lines = scene->lines};
  if (const Result<StageSpeech> speech = StageSpeech::open(spoken, {}); !speech)
    take_in(speech.error(), mistakes);
  return mistakes;
}

}  // namespace
}  // namespace maniple::scene

namespace maniple {

SceneErrors check_scene_file(const std::string& path, const LevelDef& def) {
  const scene::Mistakes mistakes = scene::review(path, def);
  SceneErrors result{.left_out = mistakes.left_out(), .text = mistakes.error().message};
  for (const auto& [line, message] : mistakes.kept()) result.errors.push_back({line, message});
  return result;
}

}  // namespace maniple
