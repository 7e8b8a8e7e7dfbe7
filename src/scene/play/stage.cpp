#include <algorithm>
#include <map>
#include <utility>

#include "maniple/scene.hpp"
#include "scene/events.hpp"
#include "scene/names.hpp"
#include "scene/play/cast.hpp"
#include "scene/play/judge.hpp"
#include "scene/verbs.hpp"

namespace maniple {

struct Stage::Parts {
  Parts(Scene source, Terrain& terrain, ParallelFor parallel_for)
      : scene(std::move(source)),
        world({.terrain = &terrain,
               .tick_rate = scene.tick_rate,
               .seed = scene.seed,
               .parallel_for = std::move(parallel_for)}),
        judge(scene) {
    for (std::size_t index = 0; index < scene.orders.size(); ++index) {
      agenda.emplace(scene.tick_at(scene.orders[index].time), index);
    }
  }

  void give_due_orders() {
    const auto [first, end] = agenda.equal_range(world.tick());
    for (auto due = first; due != end; ++due) {
      const Order& order = scene.orders[due->second];
      const Status given = scene::find_verb(order.verb)->give(world, names.id_of(order.who), order, names);
      // The world reports its own refusals.
      if (!given && given.error().code != ErrorCode::refused) {
        events.push_back(scene::refusal(world.tick() + 1, order.who, given.error().code));
      }
    }
  }

  void gather_events() {
    const auto refusals = std::ssize(events);
    for (const Event& event : world.events()) events.push_back(scene::with_names(event, names));
    std::ranges::inplace_merge(events, events.begin() + refusals, {}, &SceneEvent::tick);
  }

  Scene scene;
  World world;
  scene::Names names;
  scene::Judge judge;
  // Indices of orders by their tick. Equal keys stay in the order in which they were put in.
  std::multimap<std::uint64_t, std::size_t> agenda;
  std::vector<SceneEvent> events;
};

Result<Stage> Stage::open(Scene scene, Terrain& terrain, ParallelFor parallel_for) {
  if (const Status sound = check(scene); !sound) return sound.error();
  auto parts = std::make_unique<Parts>(std::move(scene), terrain, std::move(parallel_for));
  if (const Status added = scene::add_actors(parts->scene, parts->world, parts->names); !added)
    return added.error();
  parts->judge.watch(parts->world, parts->names, {});
  return Stage(std::move(parts));
}

Stage::Stage(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Stage::Stage(Stage&&) noexcept = default;
Stage& Stage::operator=(Stage&&) noexcept = default;
Stage::~Stage() = default;

void Stage::step() {
  parts_->events.clear();
  parts_->give_due_orders();
  parts_->world.step();
  parts_->gather_events();
  parts_->judge.watch(parts_->world, parts_->names, parts_->events);
}

bool Stage::finished() const { return world().tick() >= scene().tick_at(scene().duration); }
std::span<const SceneEvent> Stage::events() const { return parts_->events; }
std::vector<Verdict> Stage::verdicts() const { return parts_->judge.verdicts(world().tick()); }
const Scene& Stage::scene() const { return parts_->scene; }
const World& Stage::world() const { return parts_->world; }
std::span<const NamedId> Stage::bodies() const { return parts_->names.bodies(); }
Id Stage::id_of(std::string_view name) const { return parts_->names.id_of(name); }
std::string_view Stage::name_of(Id id) const { return parts_->names.name_of(id); }

}  // namespace maniple
