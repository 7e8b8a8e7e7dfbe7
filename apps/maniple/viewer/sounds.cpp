#include "viewer/sounds.hpp"

#include <algorithm>

#include "io/json.hpp"

namespace maniple::cli {

void write_sounds(std::span<const Sound> sounds, const Stage& stage, Packet& packet) {
  if (sounds.empty()) return;
  Json list = Json::array();
  for (const Sound& sound : sounds) {
    list.push_back(
        {{"tick", sound.line.tick}, {"who", stage.name_of(sound.line.who)}, {"rate", kSpeechRate}});
    Numbers coarse(sound.samples->size());
    std::ranges::transform(*sound.samples, coarse.begin(), [](std::int16_t sample) { return sample / 256; });
    packet.append(coarse);
  }
  packet.set("sounds", std::move(list));
}

}  // namespace maniple::cli
