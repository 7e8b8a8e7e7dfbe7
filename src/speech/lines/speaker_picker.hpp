// Picks which machines speak about an event, among those that can speak in this tick.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "maniple/speech.hpp"

namespace maniple::speech {

class SpeakerPicker {
 public:
  /// The arguments must outlive the picker.
  SpeakerPicker(const ChorusDef& def, std::span<const Event> events, std::span<const Speaker> speakers,
                std::span<const Vec3> listeners);

  /// Null unless the machine exists, may speak and can be heard.
  const Speaker* find(Id id) const;
  /// The event's main speaker, and then the machines that would join a chant: `kMostVoices` at most.
  std::vector<const Speaker*> speakers_for(const Event& event) const;
  bool are_within(Vec3 one, Vec3 other, float metres) const;

 private:
  std::vector<const Speaker*> members_of(Id band) const;
  const Speaker* nearest_witness(const Event& event) const;

  const ChorusDef* def_;
  std::span<const Event> events_;
  std::vector<const Speaker*> available_;  // By id, so that the host's order does not matter.
};

}  // namespace maniple::speech
