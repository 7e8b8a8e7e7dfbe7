#include "fuzz/targets/seed_scenes.hpp"

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "maniple/snapshot.hpp"

namespace maniple::fuzz {
namespace {

template <class T>
T value_or_abort(Result<T> result) {
  require(static_cast<bool>(result), "what is valid is accepted", result ? "" : result.error().message);
  return *std::move(result);
}

std::string seed_scene_file(std::string_view name) {
  std::ostringstream text;
  text << std::ifstream(MANIPLE_SOURCE_DIR "/tests/fuzz/seed_scenes/" + std::string(name) + ".toml").rdbuf();
  return text.str();
}

std::vector<Id> everything_in(const World& world) {
  std::vector<Id> ids;
  for (auto kind = static_cast<int>(Kind::formation); kind >= 0; --kind) {
    for (const Id id : world.all(static_cast<Kind>(kind))) ids.push_back(id);
  }
  return ids;
}

void step_and_answer(World& world, int steps) {
  for (int step = 0; step < steps; ++step) {
    world.step();
    for (const Event& event : std::vector(world.events().begin(), world.events().end())) {
      const Request request = {event.who, event.serial, event.epoch};
      if (event.kind == EventKind::path_requested) world.answer(request, PathResult::reached);
      if (event.kind == EventKind::action_requested) world.acknowledge(request);
    }
  }
}

void give_orders(World& world, Id id, Kind kind) {
  const Vec3 to = {static_cast<float>(id.index % 7) * 3 - 10, 0, static_cast<float>(id.index % 3)};
  if (kind == Kind::squad || (kind == Kind::unit && id.index % 3 == 0)) world.move(id, {.to = to});
  if (kind == Kind::unit && id.index % 7 == 1) world.damage(id, 1000);
  if (kind == Kind::player) world.wake(id);
  if (kind == Kind::formation && !world.advance(id, to)) world.open_way(id, Way::front);
}

}  // namespace

void require(bool holds, std::string_view promise, std::string_view detail) {
  if (holds) return;
  std::fprintf(stderr, "Broken: %s\n%s\n", std::string(promise).c_str(), std::string(detail).c_str());
  std::abort();
}

std::string seed_scene_text(std::string_view name) { return seed_scene_file(name) + yard_text(); }

std::string yard_text() { return seed_scene_file("yard"); }

Level& yard() {
  static Level level =
      value_or_abort(load_scene_level(value_or_abort(parse_scene(yard_text(), "yard.toml"))));
  return level;
}

Result<Stage> stage_on(Level& level, Scene scene) {
  const auto mover = [](const Actor& actor) {
    if (actor.name.starts_with("collided")) return Mover::host_collides;
    return actor.name.starts_with("navigated") ? Mover::host_navigates : Mover::simulated;
  };
  return Stage::open(std::move(scene), level, {.mover = mover});
}

Stage seed_scene_at(std::string_view name, std::uint64_t tick) {
  Stage stage =
      value_or_abort(stage_on(yard(), value_or_abort(parse_scene(seed_scene_text(name), "seed.toml"))));
  while (stage.world().tick() < tick) stage.step();
  return stage;
}

void query_everything(const World& world) {
  for (const Id id : everything_in(world)) {
    require(static_cast<bool>(world.user_data(id)), "all that is listed exists");
    switch (*world.kind(id)) {
      case Kind::unit: world.unit(id); [[fallthrough]];
      case Kind::player: value_or_abort(world.body(id)), world.explain(id); break;
      case Kind::squad: value_or_abort(world.squad(id)), world.explain(id); break;
      case Kind::charger:
      case Kind::marker: value_or_abort(world.spot(id)); break;
      case Kind::group: value_or_abort(world.group(id)); break;
      case Kind::formation: value_or_abort(world.formation(id)); break;
      default: break;
    }
  }
  NullDraw draw;
  world.draw(draw);
  world.bodies_within({}, 5);
  world.save();
}

void exercise(World& world, int steps) {
  query_everything(world);
  step_and_answer(world, steps);
  for (const Id id : everything_in(world)) give_orders(world, id, *world.kind(id));
  step_and_answer(world, 2);
  for (const Id id : everything_in(world)) {
    // Scenery stays, since removing it carves the level again, which would take most of the time.
    const Result<Kind> kind = world.kind(id);
    if (kind && (*kind < Kind::obstacle || *kind > Kind::geometry)) world.remove(id);
  }
  world.step();
}

void require_round_trip(const World& world, Terrain& terrain, int tick_rate) {
  Snapshot snapshot;
  world.snapshot(snapshot);
  World twin({.terrain = &terrain, .tick_rate = tick_rate});
  value_or_abort(twin.restore(value_or_abort(Snapshot::decode(snapshot.encode()))));
  require(twin.hash() == world.hash(), "a snapshot gives back the state that it was taken of");
  value_or_abort(twin.load_save(world.save()));
}

}  // namespace maniple::fuzz
