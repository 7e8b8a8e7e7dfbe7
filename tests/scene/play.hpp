// A small scene on a stage, with a log of its events.
#pragma once

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "maniple/scene.hpp"

namespace maniple {

// Lines 1 to 5, so that what a test adds starts on line 6.
inline constexpr std::string_view kOpening = R"(level.boxes = [{ min = [-12, -1, -12], max = [12, 0, 12] }]
unit = [{ name = "scout", at = [-6, 0, 0] }]
squad = [{ name = "red", count = 2, per_row = 2, at = [0, 0, -6] }]
player = [{ name = "hero", at = [0, 0, 6] }]
duration = 6
)";

template <class T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  return *std::move(result);
}

struct Play {
  explicit Play(std::string_view rest, std::string_view opening = kOpening)
      : scene(must(parse_scene(std::string(opening) + std::string(rest), "s.toml"))),
        level(must(load_scene_level(scene))),
        stage(must(Stage::open(scene, level))) {}

  void until(std::uint64_t tick) {
    while (stage.world().tick() < tick) {
      stage.step();
      for (const SceneEvent& event : stage.events()) {
        std::string line(event.event);
        for (const std::string_view key : {"who", "result", "reason", "blocker"}) {
          if (!event.text(key).empty()) line += ' ' + std::string(event.text(key));
        }
        log.push_back(line);
      }
    }
  }

  void to_the_end() { until(scene.tick_at(scene.duration)); }
  BodyInfo body(std::string_view name) const { return must(stage.world().body(stage.id_of(name))); }

  std::vector<Verdict::State> states() const {
    std::vector<Verdict::State> found;
    for (const Verdict& verdict : stage.verdicts()) found.push_back(verdict.state);
    return found;
  }

  Scene scene;
  Level level;
  Stage stage;
  std::vector<std::string> log;
};

}  // namespace maniple
