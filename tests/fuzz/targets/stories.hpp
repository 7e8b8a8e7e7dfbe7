// Short, busy scenes on one small level, which give the targets something valid to start from.
#pragma once

#include <array>

#include "fuzz/targets/targets.hpp"
#include "maniple/scene.hpp"

namespace maniple::fuzz {

inline constexpr std::array<std::string_view, 4> kStories = {"march", "battle", "cage", "works"};

/// A file of tests/fuzz/stories, with the level's after it.
std::string story_text(std::string_view name);

/// The level of every story.
Level& yard();
std::string yard_text();

/// A body whose name starts with "collided" or "navigated" is the host's, which never reports it.
Result<Stage> stage_on(Level& level, Scene scene);
Stage story_at(std::string_view name, std::uint64_t tick);

/// Asks a world everything about everything in it.
void question(const World& world);
/// Steps a world, gives orders to all that is in it, steps on, and takes it apart.
void exercise(World& world, int steps);
/// That what a world writes of itself can be read back, and gives the same state.
void require_round_trip(const World& world, Terrain& terrain, int tick_rate);

class BlindDraw final : public DebugDraw {
 public:
  bool begin_layer(std::string_view /*name*/) override { return true; }
  void line(Vec3 /*from*/, Vec3 /*to*/, Colour /*colour*/) override {}
  void triangle(Vec3 /*a*/, Vec3 /*b*/, Vec3 /*c*/, Colour /*colour*/) override {}
  void circle(Vec3 /*centre*/, float /*radius*/, Colour /*colour*/) override {}
};

}  // namespace maniple::fuzz
