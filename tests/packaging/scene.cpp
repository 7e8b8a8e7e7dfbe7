// Plays a scene to its end. Usage: scene FILE
#include <algorithm>
#include <maniple/scene.hpp>

int main(int count, char** words) {
  const auto scene = maniple::load_scene(words[count - 1]);
  if (!scene) return 1;
  auto level = maniple::load_scene_level(*scene);
  if (!level) return 1;
  auto stage = maniple::Stage::open(*scene, *level);
  if (!stage) return 1;
  while (!stage->finished()) stage->step();

  const auto verdicts = stage->verdicts();
  const auto has_held = [](const maniple::Verdict& verdict) {
    return verdict.state == maniple::Verdict::State::held;
  };
  return !verdicts.empty() && std::ranges::all_of(verdicts, has_held) ? 0 : 1;
}
