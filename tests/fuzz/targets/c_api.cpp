// The C API, on a level and on a host's terrain. An input is the bytes that choose the calls.
#include "fuzz/targets/api_caller.hpp"
#include "fuzz/targets/faulty_terrain.hpp"
#include "fuzz/targets/targets.hpp"

namespace maniple::fuzz {
namespace {

constexpr int kMostCalls = 60;

maniple_terrain* make_walled_level() {
  constexpr std::array<maniple_box, 4> kBoxes = {{{{-14, -1, -8}, {14, 0, 8}},
                                                  {{5, 0, -8}, {5.4F, 3, -1}},
                                                  {{5, 0, 1}, {5.4F, 3, 8}},
                                                  {{10, 0, -8}, {14, 2, -3}}}};
  maniple_level_def def = maniple_default_level_def();
  def.boxes = {kBoxes.data(), kBoxes.size()};
  def.cell = 0.25F;
  maniple_terrain* level = nullptr;
  require(maniple_make_level(nullptr, &def, &level) == MANIPLE_OK &&
              maniple_level_bake(level, {0.4F, 1.8F, 0.45F, 45}) == MANIPLE_OK,
          "a level can be made", maniple_last_error());
  return level;
}

void make_calls(ChoiceStream& choices, maniple_terrain* terrain, bool is_level) {
  ApiCaller caller(choices, terrain, is_level);
  for (int call = 0; call < kMostCalls && !choices.is_empty(); ++call) caller.call();
  caller.require_round_trip();
}

std::string run_on_level(std::string_view input) {
  static maniple_terrain* const kLevel = make_walled_level();
  ChoiceStream choices(input);
  make_calls(choices, kLevel, true);
  return kPlayed;
}

std::string run_on_host(std::string_view input) {
  ChoiceStream choices(input);
  FaultyTerrain faulty(choices);
  maniple_terrain* terrain = faulty.make_terrain();
  make_calls(choices, terrain, false);
  maniple_terrain_destroy(terrain);
  return kPlayed;
}

std::string random_bytes(Rng& rng) {
  std::string bytes(800, '\0');
  for (char& byte : bytes) byte = static_cast<char>(rng() >> 8U);
  return bytes;
}

std::vector<std::string> call_seeds() {
  Rng rng;
  std::vector<std::string> seeds(8);
  for (std::string& seed : seeds) seed = random_bytes(rng);
  return seeds;
}

/// Any bytes are a valid input, so at first random bytes find more than libFuzzer's small changes do.
bool mutate_calls(std::string& input, Rng& rng) {
  if (rng() % 2 == 0) return false;
  input = input.substr(0, rng() % 2 == 0 ? 0 : rng() % 400) + random_bytes(rng);
  return true;
}

}  // namespace

Target calls_on_level_target() { return {"calls_on_level", run_on_level, call_seeds, mutate_calls}; }
Target calls_on_host_target() { return {"calls_on_host", run_on_host, call_seeds, mutate_calls}; }

}  // namespace maniple::fuzz
