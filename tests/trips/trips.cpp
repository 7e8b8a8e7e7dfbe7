#include "trips/trips.hpp"

#include <iomanip>
#include <optional>
#include <random>
#include <utility>

#include "base/vec.hpp"
#include "maniple/world.hpp"
#include "trips/places.hpp"

namespace maniple::test {
namespace {

constexpr float kShortestTrip = 1;   // m
constexpr float kLongestTrip = 300;  // m
constexpr int kDrawsForEach = 2000;

void walk_trip(World& world, const TripsDef& def, Vec3 from, Vec3 to, float route, Trips& trips) {
  const Id unit = *world.add_unit({.at = from, .profile = def.profile});
  const Serial serial = *world.move(unit, {.to = to});
  Vec3 at = world.positions().front();
  float walked = 0;
  std::optional<Outcome> result;
  while (!result) {
    world.step();
    const Vec3 before = std::exchange(at, world.positions().front());
    walked += distance_xz(before, at);
    if (at != before) trips.seconds += 1 / static_cast<float>(def.tick_rate);
    for (const Event& event : world.events()) {
      if (event.kind == EventKind::move_ended && event.serial == serial) result = event.result;
    }
  }
  world.remove(unit);
  // The next unit would give way to this one's claims on chokepoints, so wait until they expire.
  for (int tick = 0; tick < def.tick_rate; ++tick) world.step();
  ++trips.made;
  trips.arrived += result == Outcome::arrived ? 1 : 0;
  trips.route += route;
  trips.walked += walked;
  if (walked / route <= trips.worst) return;
  trips.worst = walked / route;
  trips.worst_from = from;
  trips.worst_to = to;
}

}  // namespace

std::ostream& operator<<(std::ostream& out, const Trips& trips) {
  const auto put = [&](Vec3 point) {
    out << std::setprecision(9) << '[' << point.x << ", " << point.y << ", " << point.z << ']';
  };
  out << std::setprecision(4) << trips.arrived << " of " << trips.made << " arrive, at "
      << trips.route / trips.seconds << " m/s and " << trips.walked / trips.route
      << " of their routes; at worst " << trips.worst << ", from ";
  put(trips.worst_from);
  out << " to ";
  put(trips.worst_to);
  return out;
}

Trips walk_trips(Level& level, const TripsDef& def) {
  const Profile& profile = def.profile;
  const Surface& surface = **level.surface({profile.radius, profile.height, profile.step, profile.slope});
  World world({.terrain = &level, .tick_rate = def.tick_rate});
  std::mt19937 rng(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the trips are the same in every run.
  Trips trips;
  for (int draw = 0; draw < kDrawsForEach * def.count && trips.made < def.count; ++draw) {
    const std::optional<Vec3> from = draw_place(level.mesh(), surface, rng);
    const std::optional<Vec3> to = draw_place(level.mesh(), surface, rng);
    const float route = from && to ? route_length(surface, *from, *to).value_or(0) : 0;
    if (route >= kShortestTrip && route <= kLongestTrip) walk_trip(world, def, *from, *to, route, trips);
  }
  return trips;
}

}  // namespace maniple::test
