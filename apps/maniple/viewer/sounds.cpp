#include "viewer/sounds.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "io/json.hpp"

namespace maniple::cli {

void write_sounds(std::span<const Sound> sounds, const Stage& stage, Packet& packet) {
  if (sounds.empty()) return;
  packet.set("sounds", json_list(sounds, [&stage](const Sound& sound) {
               return fmt::format(R"({{"tick":{},"who":{},"rate":{}}})", sound.line.tick,
                                  json_text(stage.name_of(sound.line.who)), kSpeechRate);
             }));
  for (const Sound& sound : sounds) {
    Numbers coarse(sound.samples->size());
    std::ranges::transform(*sound.samples, coarse.begin(), [](std::int16_t sample) { return sample / 256; });
    packet.append(coarse);
  }
}

}  // namespace maniple::cli
