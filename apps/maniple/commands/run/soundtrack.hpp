// `maniple run --audio`: the speech as the first player hears it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "io/interrupts.hpp"
#include "maniple/scene.hpp"
#include "simulation/speech_audio.hpp"

namespace maniple::cli {

class Soundtrack {
 public:
  explicit Soundtrack(const std::string& path);

  /// Call it for each state of the stage, the one that it starts in included. After the last, whoever is
  /// speaking is let finish.
  void record(const Stage& stage, bool is_last);
  void close();
  /// It has the first failure to open, to synthesise or to write.
  Draft& draft() { return draft_; }

 private:
  void write(const Stage& stage, std::uint64_t frames);

  Draft draft_;
  Result<WavFile> file_;
  SpeechAudio audio_;
  Mixer mixer_;
  std::optional<Ear> ear_;  // It stays where the player last was.
};

}  // namespace maniple::cli
