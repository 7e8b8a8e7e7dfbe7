// A game's way of moving its bodies.
#pragma once

#include <memory>
#include <random>

#include "conformance/truth.hpp"

namespace maniple::conformance {

class Judge;

/// What a host has to work with.
struct Game {
  World& world;
  Truth& truth;
  Judge& judge;
  Axes axes;
  float dt = 0;  ///< s
  std::mt19937 random;

  /// From 0 to 1, and the same with every standard library.
  float chance() { return static_cast<float>(random() % 4096) / 4096; }
  /// The velocity that the world asks for, in the scene's axes.
  Vec3 velocity(const Pawn& pawn) const { return axes.in(world.body(pawn.id)->velocity); }
};

/// After each step a host hears the events, moves each of its pawns, and then has its say.
class Host {
 public:
  virtual ~Host() = default;

  virtual Mover mover() const = 0;
  /// The pawn has entered, or the script has teleported it.
  virtual void place(Game& /*game*/, Pawn& /*pawn*/) {}
  virtual void hear(Game& /*game*/, const Event& /*event*/) {}
  virtual void move(Game& game, Pawn& pawn) = 0;
  /// The last thing before a step, when the positions have been reported.
  virtual void answer(Game& /*game*/) {}
};

std::unique_ptr<Host> bullet_host();
std::unique_ptr<Host> sluggish_host();
std::unique_ptr<Host> unreal_host();

/// A terrain that is no `Level`, and speaks only in the given space.
std::unique_ptr<Terrain> foreign_terrain(Terrain& source, const Space& space);

}  // namespace maniple::conformance
