// Bodies that come, go and walk.
#include "workloads/workload.hpp"

namespace maniple::bench {
namespace {

constexpr int kWalkTicks = 5 * kTicksASecond;
constexpr int kSoldiersEach = 37;
constexpr Profile kFastBody = {.speed = 30};
constexpr Profile kGiant = {.radius = 4.3F, .height = 11, .speed = 3.5F};

void walk_everyone(Workload& work, std::span<const Placed> movers) {
  work.play(2);
  work.lap("move, for all", [&] { work.change_places(movers); });
  work.play(kWalkTicks, "tick");
}

void churn(Workload& work) {
  work.open(Landscape::field, work.size);
  const int walker = work.profile(kWalker);
  std::vector<Placed> units(work.size);
  for (Placed& unit : units) {
    unit.at = work.place();
    unit.thing = work.timed_add("add_unit", unit.at, walker, Mover::simulated, 0);
  }
  work.change_places(units);
  work.play(kTicksASecond);
  for (std::size_t i = 0; i < units.size(); i += 10) work.timed("teleport", units[i].thing, work.place());
  for (std::size_t i = 1; i < units.size(); i += 10) work.timed("halt", units[i].thing);
  for (const Placed& unit : units) work.timed("remove", unit.thing);
  work.play(1, "the tick after");
}

template <Landscape Ground, int Threads = 1>
void free_units(Workload& work) {
  work.open(Ground, work.size, Threads);
  walk_everyone(work, work.add_units(work.size));
  work.evidence.under_way = true;
}

void rest(Workload& work) {
  work.open(Landscape::field, work.size);
  work.add_units(work.size);
  work.play(kTicksASecond);
  work.play(kWalkTicks, "tick");
}

/// The same work as `free_units` or `rest`, with one odd body more.
template <const Profile& Odd, bool IsMoving>
void one_among_many(Workload& work) {
  work.open(Landscape::field, work.size);
  const std::vector<Placed> units = work.add_units(work.size);
  const Surface& surface = *must(work.site().level().surface({.radius = Odd.radius, .height = Odd.height}));
  const auto roomy_place = [&] {
    Place found;
    while (found.found != Answer::yes) found = surface.locate(work.place(), 0);
    return found.at;
  };
  const Thing odd = work.add("add_unit", roomy_place(), work.profile(Odd), Mover::simulated, 0);
  if (IsMoving) {
    work.call("move", odd, roomy_place());
    walk_everyone(work, units);
  } else {
    work.play(kTicksASecond);
    work.play(kWalkTicks, "tick");
  }
}

void pile(Workload& work) {
  work.open(Landscape::field, 2 * work.size);
  const Vec3 point = work.place();
  for (int i = 0; i < work.size; ++i) work.add_walker(point);
  work.play(20 * kTicksASecond, "tick");
  work.evidence.overlap = true;
}

void follow(Workload& work) {
  work.open(Landscape::town, work.size);
  const std::vector<Placed> leaders = work.add_units(2 + work.size / 100);
  const std::vector<Placed> units = work.add_units(work.size);
  work.change_places(leaders);
  for (std::size_t i = 0; i < units.size(); ++i)
    work.timed("follow", units[i].thing, leaders[i % leaders.size()].thing);
  work.play(kWalkTicks, "tick");
  work.evidence.under_way = true;
}

template <Landscape Ground>
void squads(Workload& work) {
  work.open(Ground, work.size);
  walk_everyone(work, work.add_squads(work.size / kSoldiersEach, kSoldiersEach, work.dice.direction()));
  work.evidence.event = EventKind::move_started;
}

void move_together(Workload& work) {
  work.open(Landscape::field, work.size);
  const Vec3 facing = work.dice.direction();
  const std::vector<Placed> army = work.add_squads(work.size / kSoldiersEach, kSoldiersEach, facing);
  const auto ahead = [&](const Placed& squad) { return squad.at.x * facing.x + squad.at.z * facing.z; };
  const auto aside = [&](const Placed& squad) { return squad.at.z * facing.x - squad.at.x * facing.z; };
  const auto [left, right] = std::ranges::minmax(army, {}, aside);
  const Placed first = std::ranges::max(army, {}, ahead);
  const Vec3 front = offset(first.at, facing, 0, (aside(left) + aside(right)) / 2 - aside(first));
  for (int order = 1; order <= 3; ++order) {
    const Vec3 to = offset(front, facing, 7.3F * static_cast<float>(order));
    work.timed("move_together", army.front().thing, army.size(), to, facing, 30);
    work.play(kWalkTicks / 3, "tick");
  }
  work.evidence.event = EventKind::move_started;
}

void hosted(Workload& work) {
  work.open(Landscape::town, work.size);
  work.change_places(work.add_units(work.size, kWalker, Mover::host_collides));
  for (int tick = 0; tick < kWalkTicks; ++tick) {
    work.lap("report, for all", [&] { work.call("drive"); });
    work.play(1, "tick");
  }
  work.evidence.under_way = true;
}

}  // namespace

std::vector<Feature> movement_features() {
  return {
      {"churn", 1000, "units", churn},
      {"field", 1000, "units", free_units<Landscape::field>},
      {"fast_body", 1000, "units", one_among_many<kFastBody, true>, "field"},
      {"giant", 1000, "units", one_among_many<kGiant, true>, "field"},
      {"rest", 1000, "units", rest},
      {"fast_body_at_rest", 1000, "units", one_among_many<kFastBody, false>, "rest"},
      {"giant_at_rest", 1000, "units", one_among_many<kGiant, false>, "rest"},
      {"hills", 1000, "units", free_units<Landscape::hills>},
      {"town", 1000, "units", free_units<Landscape::town>},
      {"city", 1000, "units", free_units<Landscape::city>},
      {"two_threads", 1000, "units", free_units<Landscape::town, 2>, "town", true},
      {"horde", 10000, "units", free_units<Landscape::field>},
      {"horde_in_town", 10000, "units", free_units<Landscape::town>},
      {"pile", 500, "units", pile},
      {"follow", 1000, "units", follow},
      {"squads", 1000, "soldiers", squads<Landscape::field>},
      {"squads_in_town", 1000, "soldiers", squads<Landscape::town>},
      {"move_together", 1000, "soldiers", move_together},
      {"hosted", 1000, "units", hosted},
  };
}

}  // namespace maniple::bench
