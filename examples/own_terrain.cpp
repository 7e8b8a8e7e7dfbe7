// With maniple::core alone, the game answers for the ground. Here that is an endless plain.
#include <iostream>
#include <maniple/world.hpp>

namespace {

using maniple::Answer;
using maniple::Vec3;

class Plain final : public maniple::Terrain, public maniple::Surface {
 public:
  maniple::Result<const Surface*> surface(const maniple::Build& /*build*/) override { return this; }

  maniple::Place locate(Vec3 point, float /*reach*/) const override {
    return {Answer::yes, {point.x, 0, point.z}};
  }
  maniple::Ground ground(Vec3 /*point*/) const override { return {.found = Answer::yes, .height = 0}; }
  void edges_near(Vec3 /*point*/, float /*reach*/, std::vector<maniple::Edge>& edges) const override {
    edges.clear();
  }
  maniple::Trace trace(Vec3 /*from*/, Vec3 /*to*/) const override {
    return {.clear = Answer::yes, .fraction = 1};
  }
  maniple::Search find_path(Vec3 /*from*/, Vec3 /*to*/, std::vector<Vec3>& corners) const override {
    corners.clear();
    return {.found = Answer::yes};
  }
};

}  // namespace

int main() {
  Plain plain;
  maniple::World world({.terrain = &plain});
  const auto spears = world.add_squad({.count = 8});
  if (!spears) {
    std::cerr << spears.error().message << '\n';
    return 2;
  }
  world.move(*spears, {.to = {20, 0, 0}});

  while (true) {
    world.step();
    for (const maniple::Event& event : world.events()) {
      if (event.kind != maniple::EventKind::move_ended) continue;
      std::cout << name(event.result) << " at tick " << event.tick << '\n';
      return event.result == maniple::Outcome::arrived ? 0 : 1;
    }
  }
}
