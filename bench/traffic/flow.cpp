#include "flow.hpp"

#include <fmt/core.h>

#include <string>
#include <vector>

#include "traffic/kit/play.hpp"

namespace maniple::bench {
namespace {

using traffic_kit::Start;

constexpr Profile kPerson = {.radius = 0.2F, .speed = 1.5F};
constexpr int kFiles = 16;
constexpr int kRanksForEachMetre = 5;  // of width, so that every passage is busy for about as long
constexpr float kSpacing = 0.7F;       // m: two people to a square metre
constexpr float kHallHalf = 10;        // m to each side
constexpr float kApron = 2;            // m between the passage and the first rank
/// The flow counts as steady while the bodies between these shares of the crowd pass.
constexpr double kSteadyFrom = 0.2;
constexpr double kSteadyTo = 0.8;

struct Passage {
  float width = 0;   ///< m
  float length = 0;  ///< m
  bool two_way = false;
};

/// Two halls with the passage between them, along X. Each crowd goes to beyond where the other starts.
Start make_flow_start(const Passage& passage) {
  const std::vector<float> sides = passage.two_way ? std::vector{-1.0F, 1.0F} : std::vector{-1.0F};
  const int ranks = static_cast<int>(passage.width) * kRanksForEachMetre / static_cast<int>(sides.size());
  const float half = passage.length / 2;
  const float back = half + kApron + static_cast<float>(ranks) * kSpacing;
  const float end = back + 5 + static_cast<float>(ranks) * 2 * kSpacing;

  Start start = {.name = "flow", .scene = {.level = {.cell = 0.05F}}, .queueing = 300};
  const std::vector<Box> boxes = {{{-end - 1, -1, -kHallHalf}, {end + 1, 0, kHallHalf}},
                                  {{-half, 0, -kHallHalf}, {half, 3, -passage.width / 2}},
                                  {{-half, 0, passage.width / 2}, {half, 3, kHallHalf}}};
  start.mesh = traffic_kit::checked(make_level({}, {.boxes = boxes})).mesh();
  for (const float side : sides) {
    for (int i = 0; i < ranks * kFiles; ++i) {
      const int rank = i / kFiles;
      const float behind = static_cast<float>(rank) * kSpacing;
      const float z = static_cast<float>(2 * (i % kFiles) + 1 - kFiles) / 2 * kSpacing;
      // The first rank goes farthest and the goals are spread out, so that nothing backs up from them.
      traffic_kit::add_actor(
          start.scene, ActorKind::unit,
          {.at = {side * (half + kApron + behind), 0, z}, .facing = {-side, 0, 0}, .profile = kPerson},
          MoveDef{.to = {-side * (end - 2 * behind), 0, 1.5F * z}});
    }
  }
  return start;
}

void print_flow(const Passage& passage) {
  const Start start = make_flow_start(passage);
  Level level = traffic_kit::make_level_of(start);
  const std::vector<Actor>& actors = start.scene.actors;
  std::vector<bool> has_crossed(actors.size());
  std::vector<double> crossings;  // s at which each body first passed the middle, in rising order
  const traffic_kit::Score score = traffic_kit::play(start, level, [&](const World& world) {
    for (std::size_t i = 0; i < actors.size(); ++i) {
      if (has_crossed[i] || world.positions()[i].x * actors[i].def.at.x > 0) continue;
      has_crossed[i] = true;
      crossings.push_back(static_cast<double>(world.tick()) / start.scene.tick_rate);
    }
  });
  const auto first = static_cast<std::size_t>(kSteadyFrom * score.bodies);
  const auto last = static_cast<std::size_t>(kSteadyTo * score.bodies);
  std::string flow = "jammed";
  if (last < crossings.size()) {
    const double seconds = crossings[last] - crossings[first];
    flow = fmt::format("{:.2f}", static_cast<double>(last - first) / seconds / passage.width);
  }
  fmt::print("| {:<16} | {:>8} | {:>6} | {:>7} | {:>23} | {:>9.1f} | {:>6.1f}% |\n",
             passage.two_way ? "two-way corridor" : "door", passage.width, score.bodies, score.arrived, flow,
             score.reversals_each(), 100 * score.overlap);
}

}  // namespace

void measure_flow() {
  fmt::print(
      "| Passage          | Width, m | Bodies | Arrived | Bodies a metre a second | Reversals | Overlap |\n"
      "|---|--:|--:|--:|--:|--:|--:|\n");
  for (const float width : {1.0F, 2.0F, 3.0F, 4.0F, 5.0F}) print_flow({width, 0.4F});
  for (const float width : {2.0F, 4.0F}) print_flow({width, 10, true});
}

}  // namespace maniple::bench
