// Short, busy scenes on one small level, which give the targets something valid to start from.
#pragma once

#include <array>

#include "fuzz/targets/targets.hpp"
#include "maniple/scene.hpp"

namespace maniple::fuzz {

inline constexpr std::array<std::string_view, 4> kSeedScenes = {"march", "battle", "cage", "works"};

/// A file of tests/fuzz/seed_scenes, followed by yard.toml.
std::string seed_scene_text(std::string_view name);

/// The level of every seed scene.
Level& yard();
std::string yard_text();

/// A body whose name starts with "collided" or "navigated" is moved by the host, which never reports it.
Result<Stage> stage_on(Level& level, Scene scene);
Stage seed_scene_at(std::string_view name, std::uint64_t tick);

/// Calls every query of a world on everything in it.
void query_everything(const World& world);
/// Steps a world, gives orders to all that is in it, steps on, and takes it apart.
void exercise(World& world, int steps);
/// Checks that a world's snapshot and save can be read back, and that the snapshot gives the same state.
void require_round_trip(const World& world, Terrain& terrain, int tick_rate);

class NullDraw final : public DebugDraw {
 public:
  bool begin_layer(std::string_view /*name*/) override { return true; }
  void line(Vec3 /*from*/, Vec3 /*to*/, Colour /*colour*/) override {}
  void triangle(Vec3 /*a*/, Vec3 /*b*/, Vec3 /*c*/, Colour /*colour*/) override {}
  void circle(Vec3 /*centre*/, float /*radius*/, Colour /*colour*/) override {}
};

}  // namespace maniple::fuzz
