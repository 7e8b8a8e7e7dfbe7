// The C API, on a level and on a host's terrain. An input is the bytes that choose the calls.
#include "fuzz/targets/caller.hpp"
#include "fuzz/targets/liar.hpp"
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

void make_calls(Dice& dice, maniple_terrain* terrain, bool is_level) {
  Caller caller(dice, terrain, is_level);
  for (int call = 0; call < kMostCalls && !dice.is_spent(); ++call) caller.call();
  caller.require_round_trip();
}

std::string run_on_level(std::string_view input) {
  static maniple_terrain* const kLevel = make_walled_level();
  Dice dice(input);
  make_calls(dice, kLevel, true);
  return kPlayed;
}

std::string run_on_host(std::string_view input) {
  Dice dice(input);
  Liar liar(dice);
  maniple_terrain* terrain = liar.make_terrain();
  make_calls(dice, terrain, false);
  maniple_terrain_destroy(terrain);
  return kPlayed;
}

std::string random_bytes(Luck& luck) {
  std::string bytes(800, '\0');
  for (char& byte : bytes) byte = static_cast<char>(luck() >> 8U);
  return bytes;
}

std::vector<std::string> call_seeds() {
  Luck luck;
  std::vector<std::string> seeds(8);
  for (std::string& seed : seeds) seed = random_bytes(luck);
  return seeds;
}

/// Any bytes are a whole play, so new ones find more than libFuzzer's small changes do at first.
bool mutate_calls(std::string& input, Luck& luck) {
  if (luck() % 2 == 0) return false;
  input = input.substr(0, luck() % 2 == 0 ? 0 : luck() % 400) + random_bytes(luck);
  return true;
}

}  // namespace

Target calls_on_level_target() { return {"calls_on_level", run_on_level, call_seeds, mutate_calls}; }
Target calls_on_host_target() { return {"calls_on_host", run_on_host, call_seeds, mutate_calls}; }

}  // namespace maniple::fuzz
