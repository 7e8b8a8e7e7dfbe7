// Levels, and changes to them while bodies walk.
#include "workloads/workload.hpp"

namespace maniple::bench {
namespace {

constexpr int kChanges = 30;

/// A town with a walker for each ten bodies that it has room for.
void open_busy_town(Workload& work, int bodies) {
  work.open(Landscape::town, bodies);
  work.add_traffic(2 + bodies / 10);
}

Volume random_volume(Workload& work, float least, float most) {
  return {work.place(), work.dice.direction(), work.dice.between(least, most),
          work.dice.between(least, most)};
}

/// Adds things one by one, lets the bodies heed them, and takes some away again.
template <class Add>
void add_and_remove(Workload& work, const Add& add) {
  open_busy_town(work, work.size * 5 / 2);
  std::vector<Thing> things(work.size);
  for (Thing& thing : things) thing = add();
  work.play(2 * kTicksASecond, "tick");
  for (std::size_t i = 0; i < things.size(); i += 10) work.timed("remove", things[i]);
  work.play(kTicksASecond, "tick");
}

void obstacles(Workload& work) {
  add_and_remove(work, [&] { return work.timed_add("add_obstacle", random_volume(work, 0.5F, 1.7F)); });
}

void areas(Workload& work) {
  add_and_remove(work, [&] {
    const Volume volume = random_volume(work, 2, 7);
    return work.timed_add("add_area", volume, work.dice.between(1.5F, 6));
  });
}

void links(Workload& work) {
  add_and_remove(work, [&] {
    const Vec3 from = work.place();
    return work.timed_add("add_link", from, offset(from, work.dice.direction(), work.dice.between(3, 15)));
  });
}

void doors(Workload& work) {
  open_busy_town(work, 10 * work.size);
  std::vector<Thing> all(work.size);
  for (Thing& door : all)
    door = work.add("add_obstacle", Volume{work.place(), work.dice.direction(), 0.3F, 3.7F});
  work.play(kTicksASecond);
  for (int change = 0; change < 2 * kChanges; ++change) {
    work.timed("set_open", all[change / 2 % all.size()], change % 2 == 0);
    work.play(2, "tick");
  }
}

/// Each piece is a ramp of two triangles, whose top has room to walk under it.
void geometry(Workload& work) {
  open_busy_town(work, work.size);
  for (int change = 0; change < kChanges; ++change) {
    const Vec3 foot = work.place();
    const Vec3 facing = work.dice.direction();
    const Vec3 top = offset({foot.x, foot.y + 2.7F, foot.z}, facing, 7.3F);
    work.triangles(
        {{foot, offset(foot, facing, 0, 2.9F), offset(top, facing, 0, 2.9F), top}, {{0, 1, 2}, {0, 2, 3}}});
    work.timed_add("add_geometry");
    work.play(2, "tick");
  }
}

void streaming(Workload& work) {
  constexpr float kHalfRegion = 23.7F;  // m
  open_busy_town(work, work.size);
  for (int change = 0; change < kChanges / 3; ++change) {
    const Vec3 at = work.place();
    for (const std::string_view call : {"unload", "load"}) {
      work.timed(call, Vec3{at.x - kHalfRegion, at.y - kHalfRegion, at.z - kHalfRegion},
                 Vec3{at.x + kHalfRegion, at.y + kHalfRegion, at.z + kHalfRegion});
      work.play(5, "tick");
    }
  }
}

/// Each lap ends when a body can walk.
template <Landscape Ground>
void bake(Workload& work) {
  Site& site = work.sites.get(Ground, work.size);
  const int walker = work.profile(kWalker);
  const auto add_first = [&] { work.add("add_unit", site.place(0).value(), walker, Mover::simulated, 0); };
  work.triangles(site.level().mesh());
  work.begin_counting_memory();
  work.lap("from triangles", [&] {
    work.call("open_mesh");
    add_first();
  });
  work.close();
  work.lap("from a baked file", [&] {
    work.call("open", 1, site.file());
    add_first();
  });
}

}  // namespace

std::vector<Feature> scenery_features() {
  return {
      {"obstacles", 400, "obstacles", obstacles},
      {"doors", 100, "doors", doors},
      {"areas", 400, "areas", areas},
      {"links", 400, "links", links},
      {"geometry", 1000, "bodies' room", geometry},
      {"streaming", 1000, "bodies' room", streaming},
      {"bake_town", 1000, "bodies' room", bake<Landscape::town>},
      {"bake_hills", 1000, "bodies' room", bake<Landscape::hills>},
  };
}

}  // namespace maniple::bench
