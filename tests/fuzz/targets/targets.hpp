// What libFuzzer drives, and what the kept inputs are replayed through.
#pragma once

#include <random>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace maniple::fuzz {

using Rng = std::minstd_rand;

/// The verdict on an input that was accepted, and played to its end.
inline constexpr const char* kPlayed = "played";

struct Target {
  std::string_view name;
  /// Returns `kPlayed`, or why the input went no further. A failed check aborts.
  std::string (*run)(std::string_view input);
  /// Inputs that are all played.
  std::vector<std::string> (*seeds)();
  /// Changes an input in a way that suits its form. False leaves that to libFuzzer.
  bool (*mutate)(std::string& input, Rng& rng);
};

Target scene_target();
Target obj_target();
Target gltf_target();
Target draco_target();
Target height_map_target();
Target tile_map_target();
Target baked_target();
Target save_target();
Target snapshot_target();
Target stage_target();
Target calls_on_level_target();
Target calls_on_host_target();

inline std::vector<Target> all_targets() {
  return {scene_target(),      obj_target(),      gltf_target(),           draco_target(),
          height_map_target(), tile_map_target(), baked_target(),          save_target(),
          snapshot_target(),   stage_target(),    calls_on_level_target(), calls_on_host_target()};
}

/// Aborts unless `holds`, which libFuzzer reports as a crash.
void require(bool holds, std::string_view promise, std::string_view detail = {});

template <class List>
const auto& one_of(const List& list, Rng& rng) {
  return list[rng() % list.size()];
}

}  // namespace maniple::fuzz
