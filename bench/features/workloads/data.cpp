// Questions to a world, and its state as data: hashes, snapshots, saves and scenes.
#include <fmt/core.h>

#include <fstream>

#include "workloads/workload.hpp"

namespace maniple::bench {
namespace {

constexpr int kQuestions = 1000;
constexpr int kRounds = 10;

void reading(Workload& work) {
  work.open(Landscape::field, work.size);
  const std::vector<Placed> units = work.add_traffic(work.size);
  for (int round = 0; round < kRounds; ++round) {
    work.play(1);
    work.lap("poses, for all", [&] { work.call("read_poses"); });
    work.lap("body, for all", [&] {
      for (const Placed& unit : units) work.call("body", unit.thing);
    });
  }
  for (int i = 0; i < kQuestions; ++i) work.timed("explain", units[i % units.size()].thing);
}

/// Every unit's move is superseded in every tick, which makes two events for each.
void events(Workload& work) {
  work.open(Landscape::field, work.size);
  const std::vector<Placed> units = work.add_units(work.size);
  for (int round = 0; round < kRounds; ++round) {
    work.change_places(units);
    work.play(1, "tick");
  }
  work.evidence.event = EventKind::move_ended;
}

void bodies_within(Workload& work) {
  work.open(Landscape::field, work.size);
  const std::vector<Placed> units = work.add_traffic(work.size);
  for (int i = 0; i < kQuestions; ++i) {
    if (i % (kQuestions / kRounds) == 0) work.play(1);
    work.timed("bodies_within", units[i % units.size()].at, 6.3F);
  }
}

void sight(Workload& work) {
  work.open(Landscape::town, work.size);
  for (int i = 0; i < work.size / 10; ++i)
    work.add("add_obstacle", Volume{work.place(), work.dice.direction()});
  work.play(1);
  for (int i = 0; i < std::min(kQuestions, work.size); ++i) {
    Vec3 eye = work.place();
    eye.y += 1.6F;
    work.timed("sight", eye, offset(eye, work.dice.direction(), 27));
  }
}

void paths(Workload& work) {
  work.open(Landscape::city, work.size);
  Vec3 from = work.place();
  for (int i = 0; i < std::min(kQuestions, work.size); ++i) {
    const Vec3 to = work.place();
    work.timed("find_path", std::exchange(from, to), to);
  }
}

void snapshots(Workload& work) {
  work.open(Landscape::field, work.size);
  work.add_traffic(work.size);
  // The first snapshot allocates, and a game that rolls back uses its snapshots again.
  work.call("snapshot");
  for (int round = 0; round < kRounds; ++round) {
    work.play(1);
    work.timed("hash");
    work.timed("snapshot");
    work.play(1);
    work.timed("restore");
    work.play(1, "the tick after restore");
  }
  for (int round = 0; round < 3; ++round) {
    work.timed("encode");
    work.timed("decode");
  }
  work.evidence.bytes = true;
}

void saves(Workload& work) {
  work.open(Landscape::field, work.size);
  const int walker = work.profile(kWalker);
  for (int name = 1; name <= work.size; ++name)
    work.add("add_unit", work.place(), walker, Mover::simulated, name);
  work.play(1);
  work.timed("save");
  work.timed("load_save");
  work.evidence.bytes = true;
}

void stage(Workload& work) {
  work.open(Landscape::field, work.size);
  const auto point = [&] {
    const Vec3 at = work.place();
    return fmt::format("[{:.4f}, {:.4f}, {:.4f}]", at.x, at.y, at.z);
  };
  const std::string path = work.sites.folder() / fmt::format("{}.toml", work.size);
  std::ofstream scene(path);
  scene << fmt::format("duration = 5\n[level]\nfile = '{}'\n", work.site().file());
  for (int i = 0; i < work.size; ++i) {
    scene << fmt::format("[[unit]]\nname = 'u{}'\nspeed = 3.5\nat = {}\n", i, point());
    scene << fmt::format("[[order]]\ntime = {}\ndo = 'move'\nwho = 'u{}'\nto = {}\n", i % 4, i, point());
  }
  work.timed("open_stage", path);
  for (int tick = 0; tick < 5 * kTicksASecond; ++tick) work.timed("step_stage");
}

}  // namespace

std::vector<Feature> data_features() {
  return {
      {"reading", 1000, "units", reading},
      {"events", 1000, "units", events},
      {"bodies_within", 1000, "units", bodies_within},
      {"sight", 1000, "bodies' room", sight},
      {"paths", 1000, "bodies' room", paths},
      {"snapshots", 1000, "units", snapshots},
      {"saves", 10000, "names", saves},
      {"stage", 1000, "units", stage},
  };
}

}  // namespace maniple::bench
