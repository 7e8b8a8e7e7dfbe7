// The interface of a host: a game's own way of moving its bodies.
#pragma once

#include <memory>
#include <random>

#include "conformance/ground_truth.hpp"

namespace maniple::conformance {

class Judge;

/// What a host has to work with.
struct Game {
  World& world;
  GroundTruth& truth;
  Judge& judge;
  Axes axes;
  float dt = 0;  ///< s
  std::mt19937 random;

  /// A random number from 0 to 1, the same with every standard library.
  float chance() { return static_cast<float>(random() % 4096) / 4096; }
  /// The velocity that the world asks for, in the scene's axes.
  Vec3 velocity(const Pawn& pawn) const { return axes.in(world.body(pawn.id)->velocity); }
};

/// After each step a host receives the events, moves each of its pawns, and then answers requests.
class Host {
 public:
  virtual ~Host() = default;

  virtual Mover mover() const = 0;
  /// Called when the pawn has been added, or the script has teleported it.
  virtual void place(Game& /*game*/, Pawn& /*pawn*/) {}
  virtual void on_event(Game& /*game*/, const Event& /*event*/) {}
  virtual void move(Game& game, Pawn& pawn) = 0;
  /// Called last before a step, after the positions have been reported.
  virtual void answer(Game& /*game*/) {}
};

std::unique_ptr<Host> bullet_host();
std::unique_ptr<Host> sluggish_host();
std::unique_ptr<Host> unreal_host();

/// A terrain that is not a `Level`, and works only in the given space.
std::unique_ptr<Terrain> foreign_terrain(Terrain& source, const Space& space);

}  // namespace maniple::conformance
