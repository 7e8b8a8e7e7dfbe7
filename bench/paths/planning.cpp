#include "planning.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "../measure.hpp"
#include "city.hpp"
#include "maniple/world.hpp"

namespace maniple::bench {
namespace {

constexpr int kRuns = 3;
constexpr int kMarchTicks = 30 * kTickRate;
constexpr float kStride = kMarcher.speed / kTickRate;
constexpr float kLongOrder = 400;  // m

/// No two are in the same square of 2 m.
class Starts {
 public:
  bool claim(Vec3 place) {
    return taken_.emplace(floor_to_int(place.x / 2), floor_to_int(place.z / 2)).second;
  }

 private:
  std::set<std::pair<int, int>> taken_;
};

std::vector<Trip> long_trips(TestGround& ground, int count) {
  Starts starts;
  Starts goals;
  std::vector<Trip> trips;
  while (std::ssize(trips) < count) {
    const std::optional<Trip> trip = ground.random_trip(kLongOrder, kEndless);
    if (!trip) break;
    if (starts.claim(trip->from) && goals.claim(trip->to)) trips.push_back(*trip);
  }
  return trips;
}

std::vector<Id> add_units(World& world, std::span<const Trip> trips) {
  std::vector<Id> units;
  for (const Trip& trip : trips) units.push_back(*world.add_unit({.at = trip.from, .profile = kMarcher}));
  for (int tick = 0; tick < 2 * kTickRate; ++tick) world.step();
  return units;
}

double mean_of(std::span<const double> times) {
  return std::accumulate(times.begin(), times.end(), 0.0) / static_cast<double>(times.size());
}

double share_walking(const World& world) {
  const auto walks = [](Vec3 velocity) { return length(flat(velocity)) > 0.1F; };
  return static_cast<double>(std::ranges::count_if(world.velocities(), walks)) /
         static_cast<double>(world.velocities().size());
}

/// The mean time to open or shut a door, including the step that applies the change.
double door_seconds(float side) {
  // A block of the city is repeated, so that the doors and all round them are the same at each size.
  constexpr float kBlock = 192;
  constexpr std::size_t kDoors = 40;
  const City block = make_city(kBlock, 1);
  LevelDef def = {.boxes = {{{0, -1, 0}, {side, 0, side}}}, .cell = 0.2F};
  for (int x = 0; static_cast<float>(x + 1) * kBlock <= side; ++x) {
    for (int z = 0; static_cast<float>(z + 1) * kBlock <= side; ++z) {
      const Vec2 shift = Vec2{static_cast<float>(x), static_cast<float>(z)} * kBlock;
      for (const Box& box : std::span(block.boxes).subspan(1))
        def.boxes.push_back({box.min + shift, box.max + shift});
    }
  }
  Level level = *make_level({}, def);
  World world({.terrain = &level});
  world.add_unit({.at = {2, 0, 2}});
  std::vector<Id> doors;
  for (std::size_t i = 0; i < kDoors; ++i) {
    const Box& box = block.doors[i * block.doors.size() / kDoors];
    const Vec3 middle = with_y(flat(lerp(box.min, box.max, 0.5F)));
    doors.push_back(*world.add_obstacle(
        {.volume = {.at = middle, .length = box.max.x - box.min.x, .width = box.max.z - box.min.z},
         .open = true}));
  }
  double least = std::numeric_limits<double>::max();
  for (int run = 0; run < kRuns; ++run) {
    const double start = processor_seconds();
    for (const bool open : {false, true}) {
      for (const Id door : doors) {
        world.set_open(door, open);
        world.step();
      }
    }
    least = std::min(least, (processor_seconds() - start) / (2 * kDoors));
  }
  return least;
}

}  // namespace

// Each tick counts with its least time in some runs, which leaves out what else the machine was doing.
void measure_orders(TestGround& ground, int count) {
  const std::vector<Trip> trips = long_trips(ground, count);
  if (trips.empty()) return;
  std::vector<double> ticks(kTickRate + kMarchTicks, std::numeric_limits<double>::max());
  double walking = 0;
  for (int run = 0; run < kRuns; ++run) {
    World world({.terrain = &ground.level(), .tick_rate = kTickRate});
    const std::vector<Id> units = add_units(world, trips);
    for (std::size_t tick = 0; tick < ticks.size(); ++tick) {
      const double start = processor_seconds();
      for (std::size_t i = 0; i < units.size() && tick == 0; ++i) world.move(units[i], {.to = trips[i].to});
      world.step();
      ticks[tick] = std::min(ticks[tick], processor_seconds() - start);
      if (tick + 1 == kTickRate) walking = share_walking(world);
    }
  }
  const double march = mean_of(std::span(ticks).subspan(kTickRate));
  const auto worst = std::ranges::max_element(ticks);
  fmt::print(
      "{} long orders in one tick: {:.1f}% are under way after 1 s. The worst tick, number {}, takes {:.2f} "
      "ms, which is "
      "{:.1f} times the {:.2f} ms of the march that follows.\n",
      trips.size(), 100 * walking, worst - ticks.begin() + 1, 1e3 * *worst, *worst / march, 1e3 * march);
}

// Steering is the first thing that a step hands to `parallel_for`, and all the planning comes before it.
void measure_followers(TestGround& ground, int count) {
  std::vector<Trip> places;
  for (Starts starts; std::ssize(places) < count;) {
    if (const Vec3 place = ground.random_place(); starts.claim(place)) places.push_back({place});
  }
  double steers = 0;
  const auto one_by_one = [&](std::size_t tasks, const std::function<void(std::size_t)>& task) {
    if (steers == 0) steers = processor_seconds();
    for (std::size_t i = 0; i < tasks; ++i) task(i);
  };
  World world({.terrain = &ground.level(), .tick_rate = kTickRate, .parallel_for = one_by_one});
  const Trip walk =
      ground.random_trip(kLongOrder, kEndless).value_or(Trip{ground.random_place(), ground.random_place()});
  std::vector<Vec3> corners;
  ground.surface().find_path(walk.from, walk.to, corners);
  corners.push_back(walk.to);
  // The host moves the player, so that its followers cannot hem it in.
  const Id player = *world.add_player({.at = walk.from, .profile = kMarcher, .mover = Mover::host_collides});
  for (const Id unit : add_units(world, places)) world.follow(unit, {.target = player});

  std::vector<double> planning;
  std::vector<double> ticks;
  float walked = 0;
  Vec3 at = walk.from;
  auto corner = corners.begin();
  for (int tick = 0; tick < 2 * kMarchTicks; ++tick) {
    if (distance_xz(at, *corner) < kStride && corner + 1 != corners.end()) ++corner;
    const Vec2 stride = clamp_length(offset_xz(at, *corner), kStride);
    at = at + stride;
    walked += length(stride);
    world.report(player, at);
    steers = 0;
    const double start = processor_seconds();
    world.step();
    ticks.push_back(processor_seconds() - start);
    planning.push_back(steers - start);
  }
  const auto share_from = [&](int tick) {
    return 100 * mean_of(std::span(planning).subspan(tick)) / mean_of(std::span(ticks).subspan(tick));
  };
  fmt::print(
      "{} followers of a player who walks {:.0f} m in {} s: planning is {:.1f}% of a tick of {:.2f} ms, and "
      "{:.1f}% in "
      "the second half. At the end {:.1f}% are walking.\n",
      count, walked, 2 * kMarchTicks / kTickRate, share_from(0), 1e3 * mean_of(ticks),
      share_from(kMarchTicks), 100 * share_walking(world));
}

void measure_doors() {
  const double small = door_seconds(200);
  const double large = door_seconds(2000);
  fmt::print(
      "Opening or shutting a door takes {:.2f} ms on a level of 200 m, and {:.2f} ms on one of 2 km.\n",
      1e3 * small, 1e3 * large);
}

}  // namespace maniple::bench
