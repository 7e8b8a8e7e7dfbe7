// A first program: marches a squad through the gate of a keep. Usage: march scenes/keep.obj
#include <iostream>
#include <maniple/level.hpp>
#include <maniple/world.hpp>

namespace {

int report(const maniple::Error& error) {
  std::cerr << error.message << '\n';
  return 2;
}

}  // namespace

int main(int argc, char** argv) {
  auto level = maniple::load_level(argc > 1 ? argv[1] : "keep.obj");
  if (!level) return report(level.error());

  maniple::World world({.terrain = &*level});
  const auto spears = world.add_squad({.count = 24, .at = {-40, 0, 0}});
  if (!spears) return report(spears.error());
  world.move(*spears, {.to = {4, 0, 0}, .formation = maniple::Shape::wedge});

  while (true) {
    world.step();  // A game draws world.positions() here.
    for (const maniple::Event& event : world.events()) {
      if (event.kind != maniple::EventKind::move_ended) continue;
      std::cout << name(event.result) << " at tick " << event.tick << '\n';
      return event.result == maniple::Outcome::arrived ? 0 : 1;
    }
  }
}
