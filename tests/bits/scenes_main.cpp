// bits_scenes [--write] PINS: plays some of the scenes that are shipped, on levels that Recast bakes.
#include "maniple/scene.hpp"
#include "pins.hpp"

namespace maniple::bits {
namespace {

Pins play_scenes() {
  Pins pins;
  for (const std::string name : {"encounter", "keep", "stairs", "streaming", "ways"}) {
    const Scene scene = must(load_scene(MANIPLE_SOURCE_DIR "/scenes/" + name + ".toml"));
    Level level = must(load_scene_level(scene));
    Stage stage = must(Stage::open(scene, level));
    while (!stage.finished()) {
      stage.step();
      const World& world = stage.world();
      if (stage.finished() || world.tick() % 300 == 0)
        pins.push_back({name, "tick-" + std::to_string(world.tick()), world.hash()});
    }
  }
  return pins;
}

}  // namespace
}  // namespace maniple::bits

int main(int argc, char** argv) {
  using namespace maniple::bits;
  return check_or_write({argv + 1, argv + argc}, play_scenes,
                        [](const Pins& wanted) { return are_same(wanted, play_scenes()); });
}
