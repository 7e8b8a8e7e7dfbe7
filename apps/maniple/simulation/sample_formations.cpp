#include "simulation/sample_formations.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numbers>

#include "maniple/scene.hpp"

namespace maniple::cli {
namespace {

constexpr int kUnits = 16;
constexpr float kWaitingAt = 11;  // m from the player

Scene sample_scene() {
  Scene scene = {.path = "the parade ground",
                 .level = {.cell = 0.2F, .boxes = {{{-20, -1, -20}, {20, 0, 20}}}}};
  scene.actors.push_back(
      {.kind = ActorKind::player, .name = "player", .def = {.profile = PlayerDef{}.profile}});
  for (int unit = 0; unit < kUnits; ++unit) {
    const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(unit) / kUnits;
    scene.actors.push_back({.name = std::to_string(unit),
                            .def = {.at = {kWaitingAt * std::cos(angle), 0, kWaitingAt * std::sin(angle)}}});
  }
  return scene;
}

// A formation that is not established fails at its timeout, so this ends.
Result<FormationInfo> establish(Scene scene, Level& level, Pattern pattern) {
  scene.orders = {{.verb = "form", .who = "it", .target = "player", .form = {.pattern = pattern}}};
  Result<Stage> stage = Stage::open(std::move(scene), level);
  if (!stage) return stage.error();
  while (true) {
    stage->step();
    Result<FormationInfo> formation = stage->world().formation(stage->id_of("it"));
    if (!formation) return Error{ErrorCode::refused, fmt::format("{} was not established", name(pattern))};
    if (formation->containment.opening != Opening::assembling) return formation;
  }
}

}  // namespace

Result<std::vector<FormationInfo>> sample_formations() {
  const Scene scene = sample_scene();
  Result<Level> level = load_scene_level(scene);
  if (!level) return level.error();
  std::vector<FormationInfo> formations;
  for (Pattern pattern{}; pattern != Pattern::cinematic; pattern = static_cast<Pattern>(formations.size())) {
    Result<FormationInfo> formation = establish(scene, *level, pattern);
    if (!formation) return formation.error();
    formations.push_back(*std::move(formation));
  }
  return formations;
}

}  // namespace maniple::cli
