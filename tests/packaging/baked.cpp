// Bakes a floor, writes it and reads it back, and so calls into Recast, Zstandard and Bullet.
#include <array>
#include <maniple/level.hpp>

int main() {
  auto floor = maniple::make_level({}, {.boxes = {{.min = {-2, -1, -2}, .max = {2, 0, 2}}}});
  const std::array<maniple::Build, 1> builds = {};
  if (!floor || !maniple::write_baked(*floor, builds, "floor.mlevel")) return 1;
  const auto read = maniple::load_baked("floor.mlevel");
  return read && read->sight({0, 1, 0}, {0, -2, 0}) == maniple::Answer::no ? 0 : 1;
}
