#include <algorithm>
#include <cmath>
#include <utility>

#include "maniple/speech.hpp"

namespace maniple {
namespace {

constexpr float kFullStrength = 1.0F / kMostVoices;
constexpr float kClose = 5;  // m within which a voice gets no louder
// Short of 1, since a voice that is in one ear only is tiring.
constexpr float kWidestPan = 0.85F;

/// The left and right gains, with constant-power panning.
std::pair<float, float> gains_for(Vec3 source, const std::optional<Ear>& ear) {
  float strength = kFullStrength;
  float pan = 0;
  if (ear) {
    const Vec3 way = {source.x - ear->at.x, source.y - ear->at.y, source.z - ear->at.z};
    const float distance = std::sqrt(way.x * way.x + way.y * way.y + way.z * way.z);
    const float facing = std::sqrt(ear->facing.x * ear->facing.x + ear->facing.z * ear->facing.z);
    if (!std::isfinite(distance)) return {0, 0};
    // By the inverse of the distance, and fading out over the last quarter of earshot.
    strength *= kClose / std::max(distance, kClose) * std::clamp(4 * (1 - distance / kEarshot), 0.0F, 1.0F);
    if (distance * facing > 0 && std::isfinite(facing))
      pan = kWidestPan * (way.z * ear->facing.x - way.x * ear->facing.z) / (distance * facing);
  }
  return {strength * std::sqrt((1 - pan) / 2), strength * std::sqrt((1 + pan) / 2)};
}

}  // namespace

void Mixer::play(Sound sound) {
  const Id silenced = sound.line.interrupts;
  std::erase_if(playing_,
                [silenced](const Playing& voice) { return silenced && voice.sound.line.who == silenced; });
  if (sound.samples) playing_.push_back({std::move(sound)});
}

Samples Mixer::render(std::size_t frames, const std::optional<Ear>& ear,
                      const std::function<std::optional<Vec3>(Id)>& place_of) {
  std::vector<float> sum(2 * frames);
  for (Playing& voice : playing_) {
    Utterance& line = voice.sound.line;
    if (place_of) line.at = place_of(line.who).value_or(line.at);
    const auto [left, right] = gains_for(line.at, ear);
    const float old_left = voice.next == 0 ? left : voice.left;
    const float old_right = voice.next == 0 ? right : voice.right;
    const Samples& samples = *voice.sound.samples;
    // The gains glide, since a step in them would click.
    for (std::size_t frame = 0; frame < frames && voice.next < samples.size(); ++frame) {
      const float share = static_cast<float>(frame + 1) / static_cast<float>(frames);
      const auto sample = static_cast<float>(samples[voice.next++]);
      sum[2 * frame] += sample * (old_left + (left - old_left) * share);
      sum[2 * frame + 1] += sample * (old_right + (right - old_right) * share);
    }
    voice.left = left;
    voice.right = right;
  }
  std::erase_if(playing_, [](const Playing& voice) { return voice.next == voice.sound.samples->size(); });
  Samples mixed(sum.size());
  std::ranges::transform(sum, mixed.begin(), [](float value) {
    return static_cast<std::int16_t>(std::lrint(std::clamp(value, -32767.0F, 32767.0F)));
  });
  return mixed;
}

}  // namespace maniple
