// The sound of a stage's speech, for the WAV file, the replay and the live page alike.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "maniple/scene.hpp"

namespace maniple::cli {

class Dubbing {
 public:
  /// Call it after each step. The thread starts with the first line.
  void hear(const Stage& stage);
  /// Those that happen to be ready.
  std::vector<Sound> collect(const Stage& stage);
  /// `hear`, and then all of its sounds, however long they take.
  std::vector<Sound> await(const Stage& stage);
  /// An error if a line has had no sound, other than by being late.
  Status status() const;

 private:
  std::optional<Result<Voices>> voices_;
};

}  // namespace maniple::cli
