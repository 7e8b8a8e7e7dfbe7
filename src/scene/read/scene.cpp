#include <fmt/core.h>

#include "files/input_file.hpp"
#include "scene/check/checks.hpp"
#include "scene/limits.hpp"
#include "scene/messages.hpp"
#include "scene/read/document.hpp"
#include "scene/read/encoding.hpp"
#include "scene/read/sections.hpp"

namespace maniple::scene {
namespace {

bool is_our_format(Table& root) {
  int format = kFormat;
  root.read("format", format);
  if (format == kFormat) return true;
  root.reject("format", fmt::format("format {} is unknown to this version of Maniple, which reads format {}",
                                    format, kFormat));
  return false;
}

/// False if it has too much to be read.
bool read_root(Table& root, Scene& scene, Diagnostics& diagnostics) {
  root.read("seed", scene.seed);
  root.read("duration", scene.duration);
  root.read("tick_rate", scene.tick_rate);
  root.read("speech", scene.speech);
  read_path(root, "catalogue", scene.catalogue);
  if (std::optional<Table> table = root.table("level")) scene.level = read_level(*table, diagnostics);
  scene.profiles = read_profiles(root, diagnostics);
  // Each actor searches the profiles, so stop here if there are too many.
  if (!check_profile_count(scene, diagnostics)) return false;
  scene.pieces = read_pieces(root, diagnostics);
  scene.actors = read_actors(root, scene.profiles, diagnostics);
  for (const Node* node : root.tables("cue")) {
    Table table(*node, "[[cue]]", diagnostics);
    if (const std::optional<SceneCue> cue = read_cue(table)) scene.cues.push_back(*cue);
  }
  for (const Node* node : root.tables("order")) {
    Table table(*node, "[[order]]", diagnostics);
    scene.orders.push_back(read_order(table));
  }
  for (const Node* node : root.tables("on")) {
    Table table(*node, "[[on]]", diagnostics);
    scene.reactions.push_back(read_reaction(table, diagnostics));
  }
  for (const Node* node : root.tables("expect")) {
    Table table(*node, "[[expect]]", diagnostics);
    scene.expectations.push_back(read_expectation(table));
  }
  scene.lines = root.finish();
  return true;
}

}  // namespace

std::optional<Scene> read_scene(const Node& document, Diagnostics& diagnostics) {
  Table root(document, "the scene", diagnostics);
  // The keys of another format would only be a heap of false mistakes.
  if (!is_our_format(root)) return std::nullopt;
  Scene scene{.path = diagnostics.path()};
  if (!read_root(root, scene, diagnostics)) return std::nullopt;
  check_scene(scene, diagnostics);
  return scene;
}

}  // namespace maniple::scene

namespace maniple {

Result<Scene> parse_scene(std::string_view bytes, const std::string& path) {
  scene::Diagnostics diagnostics(path);
  const std::optional<scene::Node> document = scene::read_document(bytes, diagnostics);
  std::optional<Scene> result = document ? scene::read_scene(*document, diagnostics) : std::nullopt;
  if (!result || !diagnostics.empty()) return diagnostics.error();
  return *std::move(result);
}

Result<Scene> load_scene(const std::string& path) {
  const Result<std::string> bytes = files::read_file(path, "the scene", scene::kMostFileBytes);
  if (!bytes) return bytes.error();
  return parse_scene(*bytes, path);
}

Result<Catalogue> load_catalogue(const std::string& path) {
  const Result<std::string> bytes = files::read_file(path, "the catalogue", scene::kMostFileBytes);
  if (!bytes) return bytes.error();
  scene::Diagnostics diagnostics(path);
  const std::optional<std::string> text = scene::decode(*bytes, diagnostics);
  // This parser has more advice on bad syntax than the speech library's.
  if (!text || !scene::read_document(*text, diagnostics) || !diagnostics.empty()) return diagnostics.error();
  return parse_catalogue(*text, path);
}

}  // namespace maniple
