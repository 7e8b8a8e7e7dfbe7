// The machines that could speak in one tick, and which of them an event falls to.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "maniple/speech.hpp"

namespace maniple::speech {

class Company {
 public:
  /// All must outlive it.
  Company(const ChorusDef& def, std::span<const Event> events, std::span<const Speaker> speakers,
          std::span<const Vec3> listeners);

  /// Null unless it is there, may speak and can be heard.
  const Speaker* find(Id id) const;
  /// The one who speaks for the event first, and then those who would join a chant: `kMostVoices` at most.
  std::vector<const Speaker*> speakers_for(const Event& event) const;
  bool are_within(Vec3 one, Vec3 other, float metres) const;

 private:
  std::vector<const Speaker*> members_of(Id band) const;
  const Speaker* witness_of(const Event& event) const;

  const ChorusDef* def_;
  std::span<const Event> events_;
  std::vector<const Speaker*> able_;  // By id, so that the host's order does not matter.
};

}  // namespace maniple::speech
