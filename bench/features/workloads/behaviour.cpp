// What bodies do of their own accord: battles, formations, encounters, pastimes and speech.
#include "workloads/workload.hpp"

namespace maniple::bench {
namespace {

constexpr int kActTicks = 10 * kTicksASecond;
constexpr int kUnitsForEachPlayer = 100;
constexpr int kRingUnits = 8;
constexpr Profile kRoamer = {.speed = 3.5F, .operation = Operation::roaming};
constexpr Profile kShieldBearer = {.speed = 3.5F, .role = Role::blocker, .shield = 1.6F};

constexpr Profile hostile(Role role) {
  return {.speed = 3.5F, .operation = Operation::roaming, .disposition = Disposition::hostile, .role = role};
}

void walk_about(Workload& work, std::span<const Placed> players) {
  for (const Placed& player : players) work.call("walk", player.thing, work.place());
}

void battle(Workload& work) {
  constexpr int kSoldiers = 4;
  work.open(Landscape::field, 10 * work.size);
  work.add_squads(work.size, kSoldiers, work.dice.direction(), 2);
  work.play(2 * kActTicks, "tick");
  work.evidence.event = EventKind::hit;
}

void mass_death(Workload& work) {
  work.open(Landscape::field, work.size);
  for (const Placed& unit : work.add_traffic(work.size)) work.timed("damage", unit.thing, 1000);
  work.play(1, "the tick in which all die");
  work.evidence.event = EventKind::unit_died;
}

void rings(Workload& work, bool has_gates) {
  const std::vector<Placed> players = work.add_players(work.size / kUnitsForEachPlayer);
  work.add_units(std::max(work.size, kRingUnits), kShieldBearer);
  if (has_gates) work.add_units(static_cast<int>(players.size()), kCustodian);
  work.play(2);
  for (const Placed& player : players) {
    work.timed_add("form", player.thing, kRingUnits, has_gates, false);
    work.play(1, "tick");
  }
  work.play((has_gates ? 3 : 1) * kActTicks, "tick");
}

void formations(Workload& work) {
  work.open(Landscape::town, work.size);
  rings(work, false);
  work.evidence.event = EventKind::formation_established;
}

/// Each ring tracks a player who runs off.
void hunts(Workload& work) {
  work.open(Landscape::town, work.size);
  const std::vector<Placed> players = work.add_players(work.size / kUnitsForEachPlayer);
  work.add_units(std::max(work.size, kRingUnits), {});
  walk_about(work, players);
  work.play(2);
  for (const Placed& player : players) {
    work.timed_add("form", player.thing, kRingUnits, false, true);
    work.play(1, "tick");
  }
  work.play(kActTicks, "tick");
  work.evidence.event = EventKind::containment_confirmed;
}

void encounters(Workload& work) {
  work.open(Landscape::field, work.size);
  rings(work, true);
  for (int i = 0; i <= work.size / kUnitsForEachPlayer; ++i) work.add("add_marker", work.place());
  work.timed("wake", work.add_players(1).front().thing);
  work.evidence.event = EventKind::support_accepted;
}

void summon(Workload& work, Thing player, int count) {
  work.play(2);
  work.lap("form, and each tick", [&] {
    work.add("form", player, count, false, false);
    work.call("step");
  });
  work.play(kActTicks, "form, and each tick");
}

/// The few candidates are anywhere in a city, which is 1 km square at ten times the usual size.
void form_from_afar(Workload& work) {
  constexpr int kBodiesAHectare = 333;
  constexpr int kCandidates = 24;
  work.open(Landscape::city, work.size * kBodiesAHectare);
  work.add_units(kCandidates);
  summon(work, work.add_players(1).front().thing, kCandidates);
  work.evidence.event = EventKind::formation_accepted;
}

/// No candidate can reach the subject.
void form_in_shut_room(Workload& work) {
  constexpr float kHalfRoom = 5.3F;  // m
  work.open(Landscape::field, work.size);
  const Placed player = work.add_players(1).front();
  Vec3 facing = work.dice.direction();
  for (int wall = 0; wall < 4; ++wall) {
    work.add("add_obstacle", Volume{offset(player.at, facing, kHalfRoom), facing, 0.4F, 2 * kHalfRoom, 3});
    facing = offset({}, facing, 0, 1);
  }
  for (int added = 0; added < work.size;) {
    const Vec3 at = work.place();
    if (apart(at, player.at) < 2 * kHalfRoom) continue;
    work.add_walker(at);
    ++added;
  }
  summon(work, player.thing, kRingUnits);
  work.evidence.event = EventKind::formation_failed;
}

void groups(Workload& work) {
  work.open(Landscape::town, work.size);
  work.add_units(work.size);
  work.play(2);
  std::vector<Thing> all(1 + work.size / kUnitsForEachPlayer);
  for (Thing& group : all) {
    group = work.add("add_group");
    work.timed("reserve", group, std::min(work.size, kRingUnits), work.place());
  }
  work.play(kTicksASecond, "tick");
  for (const Thing group : all) work.timed("release", group);
  work.evidence.event = EventKind::unit_reserved;
}

void roamers(Workload& work) {
  work.open(Landscape::town, work.size);
  for (int i = 0; i <= work.size / 10; ++i) work.add("add_charger", work.place());
  work.add_units(work.size, kRoamer);
  work.play(kActTicks, "tick");
  work.evidence.event = EventKind::move_started;
}

/// Hostile roamers watch for players. One in fifty calls for support, and as many pursue.
void guards(Workload& work) {
  work.open(Landscape::town, work.size);
  work.add_units(work.size, hostile(Role::standard));
  work.add_units(work.size / 50, hostile(Role::spotter));
  work.add_units(work.size / 50, hostile(Role::pacifier));
  walk_about(work, work.add_players(work.size / kUnitsForEachPlayer));
  work.play(kActTicks, "tick");
  work.evidence.event = EventKind::target_seen;
}

/// Each guard walks to and fro, and there is a noise in each tick.
void patrols(Workload& work) {
  constexpr float kNoiseRadius = 15;  // m
  Profile guard = hostile(Role::standard);
  guard.hearing = 1;
  work.open(Landscape::town, work.size);
  for (const Placed& unit : work.add_units(work.size, guard))
    work.timed("set_patrol", unit.thing, unit.at, work.place());
  for (int tick = 0; tick < kActTicks; ++tick) {
    work.call("noise", work.place(), kNoiseRadius);
    work.play(1, "tick");
  }
  work.evidence.event = EventKind::noise_heard;
}

/// Each zone bounds ten roamers, and players walk through them.
void zones(Workload& work) {
  work.open(Landscape::field, 10 * work.size);
  const int roamer = work.profile(kRoamer);
  std::vector<Placed> all(work.size);
  for (Placed& zone : all) {
    zone.at = work.place();
    const Vec3 under = {zone.at.x, zone.at.y - 1, zone.at.z};
    zone.thing = work.timed_add("add_zone", Volume{under, work.dice.direction(), 17.3F, 13.1F, 4});
  }
  for (int i = 0; i < 10 * work.size; ++i) {
    const Vec3 at = work.place();
    const Placed zone = std::ranges::min(all, {}, [&](const Placed& one) { return apart(one.at, at); });
    work.call("set_zone", work.add("add_unit", at, roamer, Mover::simulated, 0), zone.thing);
  }
  walk_about(work, work.add_players(work.size / 10));
  work.play(kActTicks, "tick");
  work.evidence.event = EventKind::zone_entered;
}

void speech(Workload& work) {
  work.open(Landscape::field, work.size);
  work.add_units(work.size, kRoamer);
  for (int tick = 0; tick < kActTicks; ++tick) {
    work.play(1);
    work.timed("hear");
  }
  work.evidence.event = EventKind::move_started;
}

}  // namespace

std::vector<Feature> behaviour_features() {
  return {
      {"battle", 100, "squads", battle},
      {"mass_death", 1000, "units", mass_death},
      {"formations", 1000, "units", formations},
      {"hunts", 1000, "units", hunts},
      {"form_from_afar", 10, "hectares", form_from_afar},
      {"form_in_shut_room", 200, "units", form_in_shut_room},
      {"encounters", 1000, "units", encounters},
      {"groups", 1000, "units", groups},
      {"roamers", 1000, "units", roamers},
      {"guards", 1000, "units", guards},
      {"patrols", 1000, "units", patrols},
      {"zones", 100, "zones", zones},
      {"speech", 1000, "units", speech},
  };
}

}  // namespace maniple::bench
