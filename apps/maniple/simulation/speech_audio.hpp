// The sound of a stage's speech, for the WAV file, the replay and the live page alike.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "maniple/scene.hpp"

namespace maniple::cli {

class SpeechAudio {
 public:
  /// Call it after each step. The thread starts with the first line.
  void request(const Stage& stage);
  /// The sounds that are ready now.
  std::vector<Sound> collect(const Stage& stage);
  /// `request`, and then all the sounds, however long they take to synthesise.
  std::vector<Sound> request_and_wait(const Stage& stage);
  /// An error if a line has had no sound, other than by being late.
  Status status() const;

 private:
  std::optional<Result<Voices>> voices_;
};

}  // namespace maniple::cli
