#include <fmt/core.h>

#include "scene/check/checks.hpp"
#include "scene/limits.hpp"

namespace maniple::scene {

bool has_maps(const SceneLevel& level) {
  return !level.height_map.file.empty() || !level.tile_map.file.empty();
}

bool has_ground(const SceneLevel& level) {
  return !level.file.empty() || !level.boxes.empty() || has_maps(level);
}

void check_solids(const SceneLevel& level, std::string_view what, Diagnostics& diagnostics) {
  const TableChecker checker(level.lines, diagnostics);
  if (!(level.import.scale > 0)) {
    checker.reject("scale", fmt::format("scale must be more than 0, not {}", level.import.scale));
  }
  for (const Box& box : level.boxes) {
    if (!checker.point("boxes", box.min) || !checker.point("boxes", box.max)) break;
  }
  if (!level.file.empty() || level.lines.has("file") || !has_ground(level)) return;
  const auto needs_file = [&](std::string_view key) {
    checker.reject(
        key, fmt::format("{} applies only to a file, and this {} has none; boxes are in metres with y up",
                         key, what));
  };
  if (level.import.scale != 1) needs_file("scale");
  if (level.import.up != Up::y) needs_file("up");
  if (!level.import.only.empty()) needs_file("only");
  if (!level.import.leave_out.empty()) needs_file("leave_out");
  if (!level.import.see_through.empty()) needs_file("see_through");
  if (!level.import.walk_through.empty()) needs_file("walk_through");
  if (level.import.outside_files) needs_file("outside_files");
}

bool check_profile_count(const Scene& scene, Diagnostics& diagnostics) {
  if (scene.profiles.size() <= kMostProfiles) return true;
  diagnostics.add(scene.profiles[kMostProfiles].lines.table,
                  fmt::format("a scene may have {} profiles, and this has {}; set what differs on each unit",
                              kMostProfiles, scene.profiles.size()));
  return false;
}

void check_scene(const Scene& scene, Diagnostics& diagnostics) {
  if (!check_profile_count(scene, diagnostics)) return;
  if (scene.reactions.size() > kMostReactions) {
    diagnostics.add(
        scene.reactions[kMostReactions].lines.table,
        fmt::format("a scene may have {} reactions, and this has {}; let one serve many, with \"$who\"",
                    kMostReactions, scene.reactions.size()));
  }
  // After another mistake, the level is most likely there but misspelt.
  if (diagnostics.empty() && !has_ground(scene.level)) {
    diagnostics.add(scene.level.lines.table,
                    "there is nothing to stand on; give the scene a [level] with a file, boxes or a map");
  }
  const TableChecker checker(scene.lines, diagnostics);
  checker.in_range("duration", scene.duration, 0, kLongestScene, "s");
  checker.in_range("tick_rate", scene.tick_rate, 1, 1000, "");
  check_solids(scene.level, "level", diagnostics);
  if (scene.level.cell != 0)
    TableChecker(scene.level.lines, diagnostics).in_range("cell", scene.level.cell, 0.01F, 2, "m");
  check_maps(scene.level, diagnostics);
  check_pieces(scene, diagnostics);
  check_tags(scene, diagnostics);
  const DeclaredNames declared(scene, diagnostics);
  check_actors(scene, declared, diagnostics);
  check_name_case(scene, diagnostics);
  check_cues(scene, diagnostics);
  for (const Order& order : scene.orders) check_order(order, scene, declared, diagnostics);
  for (const Reaction& reaction : scene.reactions) check_reaction(reaction, scene, declared, diagnostics);
  for (const Expectation& expectation : scene.expectations)
    check_expectation(expectation, scene, declared, diagnostics);
}

}  // namespace maniple::scene

namespace maniple {

Status check(const Scene& scene) {
  scene::Diagnostics diagnostics(scene.path);
  scene::check_scene(scene, diagnostics);
  if (!diagnostics.empty()) return diagnostics.error(ErrorCode::invalid_argument);
  return Done{};
}

}  // namespace maniple
