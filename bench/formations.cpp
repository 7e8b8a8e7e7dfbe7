#include "formations.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <stdexcept>

#include "base/angle.hpp"
#include "detour_mesh.hpp"
#include "level/terrain/navmesh_surface.hpp"
#include "maniple/world.hpp"
#include "measure.hpp"

namespace maniple::bench {
namespace {

constexpr int kUnits = 32;
constexpr int kRuns = 15;
constexpr int kHeldTicks = 3 * kTickRate;  // after the verdict, in which the player looks for a way out
constexpr int kTurnsEvery = kTickRate / 2;

/// Where the player stands, and the units round it.
struct Ambush {
  std::string_view name;
  LevelDef level;
  std::vector<Vec3> starts;
};

/// In the town, the ring lines the walls of a crossroads 8 m wide, and the units come up its streets.
Ambush make_ambush(Ground ground) {
  Ambush ambush = {ground == Ground::town ? "town" : "open",
                   {.boxes = {{{-40, -1, -40}, {40, 0, 40}}}, .cell = 0.2F}};
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Vec2 out = rotation(kPi / 2 * static_cast<float>(quarter - 1));
    const Vec2 house = (out + right_of(out)) * 9;
    if (ground == Ground::town)
      ambush.level.boxes.push_back({{house.x - 5, 0, house.z - 5}, {house.x + 5, 4, house.z + 5}});
    for (int unit = 0; unit < kUnits / 4; ++unit) {
      const auto along = static_cast<float>(14 + unit + quarter);
      const auto across = static_cast<float>(unit * 3 % 7 - 3);
      ambush.starts.push_back(with_y(out * along + right_of(out) * (across * (along > 15 ? 2.5F : 1))));
    }
  }
  return ambush;
}

class FormationCrowd final : public CrowdUnderTest {
 public:
  FormationCrowd(Level& level, const Ambush& ambush)
      : world_({.terrain = &level, .tick_rate = kTickRate}), player_(*world_.add_player({})) {
    Profile watcher = kMarcher;
    watcher.operation = Operation::commanded;
    watcher.disposition = Disposition::hostile;
    watcher.sight_range = 40;
    watcher.field_of_view = 360;
    for (const Vec3 start : ambush.starts)
      units_.push_back(*world_.add_unit({.at = start, .profile = watcher}));
  }

  void give_orders() override { formation_ = *world_.form({.around = player_, .count = kUnits}); }

  void step() override {
    if (verdict > 0 && (world_.tick() - verdict) % kTurnsEvery == 0) {
      const std::uint64_t turns = (world_.tick() - verdict) / kTurnsEvery;
      world_.walk(player_, with_y(rotation(static_cast<float>(turns % 6) - 3) * 20));
    }
    world_.step();
    for (const Event& event : world_.events()) {
      if (event.kind == EventKind::target_seen) ++sightings;
      if (event.kind == EventKind::containment_confirmed) verdict = static_cast<int>(event.tick);
      if (event.kind == EventKind::containment_open || event.kind == EventKind::formation_failed)
        throw std::runtime_error("the formation did not hold its player");
    }
  }

  /// The positions that the units walk to, in the order of their starts.
  std::vector<Vec3> positions() const override {
    const FormationInfo info = *world_.formation(formation_);
    std::vector<Vec3> slots;
    slots.reserve(units_.size());
    for (const Id unit : units_) slots.push_back(std::ranges::find(info.slots, unit, &SlotInfo::who)->at);
    return slots;
  }

  int verdict = 0;  ///< The tick at which containment was confirmed.
  int sightings = 0;

 private:
  World world_;
  Id player_;
  Id formation_;
  std::vector<Id> units_;
};

/// Every run does the same work, so the least time that a tick ever took is the one least disturbed.
void time_ticks(CrowdUnderTest& crowd, std::vector<double>& least) {
  for (double& seconds : least) {
    const double start = processor_seconds();
    if (&seconds == least.data()) crowd.give_orders();
    crowd.step();
    seconds = std::min(seconds, processor_seconds() - start);
  }
}

double mean_of(std::span<const double> ticks) {
  double sum = 0;
  for (const double seconds : ticks) sum += seconds;
  return sum / static_cast<double>(ticks.size());
}

bool compare(const Ambush& ambush) {
  Level level = *make_level({}, ambush.level);
  dtNavMesh mesh;
  copy_to_detour(static_cast<const nav::NavMeshSurface&>(soldiers_surface(level)).navmesh(), mesh);
  FormationCrowd rehearsal(level, ambush);
  rehearsal.give_orders();
  while (rehearsal.verdict == 0) rehearsal.step();
  if (rehearsal.sightings < kUnits) throw std::runtime_error("not all the units saw the player");
  const std::vector<Vec3> slots = rehearsal.positions();

  std::vector<double> ours(rehearsal.verdict + kHeldTicks, std::numeric_limits<double>::max());
  std::vector<double> theirs(rehearsal.verdict, std::numeric_limits<double>::max());
  for (int run = 0; run < kRuns; ++run) {
    FormationCrowd summons(level, ambush);
    time_ticks(summons, ours);
    time_ticks(*make_detour_crowd(mesh, ambush.starts, slots), theirs);
  }
  const std::span<const double> assembling = std::span(ours).first(theirs.size());
  const double ratio = mean_of(theirs) / mean_of(assembling);
  fmt::print("| {} | {} | {:.1f} | {:.3f} / {:.3f} | {:.2f} / {:.2f} | {:.3f} |\n", ambush.name,
             theirs.size(), ratio, 1e3 * mean_of(assembling), 1e3 * mean_of(theirs),
             1e3 * std::ranges::max(assembling), 1e3 * std::ranges::max(theirs),
             1e3 * mean_of(std::span(ours).last(kHeldTicks)));
  return ratio > 1;
}

}  // namespace

bool measure_formations() {
  fmt::print("| Ground | Ticks | Times faster | Mean tick, ms | Worst tick, ms | Holding, ms |\n");
  fmt::print("|---|--:|--:|--:|--:|--:|\n");
  const bool in_the_open = compare(make_ambush(Ground::open));
  return compare(make_ambush(Ground::town)) && in_the_open;
}

}  // namespace maniple::bench
