#include <algorithm>
#include <map>
#include <utility>

#include "maniple/scene.hpp"
#include "scene/check/checks.hpp"
#include "scene/events.hpp"
#include "scene/formation_names.hpp"
#include "scene/names.hpp"
#include "scene/play/expectation_tracker.hpp"
#include "scene/play/geometry.hpp"
#include "scene/play/orders.hpp"
#include "scene/play/reactions.hpp"
#include "scene/play/spawner.hpp"
#include "scene/play/stage_snapshot.hpp"
#include "scene/play/stage_speech.hpp"

namespace maniple {

struct Stage::Parts {
  Parts(Scene source, Terrain& terrain, StageDef def, std::vector<Mesh> meshes)
      : scene(std::move(source)),
        space(def.space),
        world({.terrain = &terrain,
               .tick_rate = scene.tick_rate,
               .seed = scene.seed,
               .parallel_for = def.parallel_for,
               .space = space}),
        spawner(scene, std::move(def), std::move(meshes)),
        expectations(scene, space),
        reactions(scene) {
    for (std::size_t index = 0; index < scene.orders.size(); ++index) {
      order_schedule.emplace(scene.tick_at(scene.orders[index].time), index);
    }
  }

  double now() const { return static_cast<double>(world.tick()) / scene.tick_rate; }

  // At the end of a step, so that `add` between two steps comes after them, as it does in the scene.
  void spawn_due() {
    for (const scene::Spawner::Failure& failure : spawner.spawn_due(world.tick(), world, names))
      events.push_back(scene::refusal(world.tick(), failure.name, scene::rejection_for(failure.error.code)));
  }

  void give(const Order& order, bool is_resolved = true) {
    std::optional<SceneEvent> refusal =
        is_resolved ? scene::give_order(order, scene, spawner.teams(), names, host, space, world)
                    : scene::refusal(world.tick() + 1, order.who, scene::Rejection::absent);
    if (refusal) events.push_back(*std::move(refusal));
  }

  // Reactions first, so that an order given by hand has the last word.
  void give_due_orders() {
    given.clear();
    unlisted.clear();
    for (scene::Reactions::Due& due : reactions.take_due(world.tick()))
      give(given.emplace_back(std::move(due.order)), due.is_resolved);
    const auto [first, end] = order_schedule.equal_range(world.tick());
    for (auto due = first; due != end; ++due) give(scene.orders[unlisted.emplace_back(due->second)]);
  }

  std::span<const Order> list_given() {
    given.reserve(given.size() + unlisted.size());
    for (const std::size_t index : std::exchange(unlisted, {})) given.push_back(scene.orders[index]);
    return given;
  }

  void answer_requests() {
    host.acknowledge_those_due(scene, names, world);
    for (const Id custodian : host.deliver_decisions(world)) {
      events.push_back(
          scene::refusal(world.tick(), std::string(names.name_of(custodian)), scene::Rejection::not_asked));
    }
  }

  void react() {
    for (SceneEvent& runaway : reactions.trigger(events, world)) events.push_back(std::move(runaway));
  }

  void gather_events() {
    const auto refusals = std::ssize(events);
    scene::name_support(world, names);
    events.reserve(events.size() + world.events().size());
    for (const Event& event : world.events()) {
      if (!host.on_event(event)) continue;
      events.push_back(scene::with_names(event, world, names, space));
      speech.add_event(event);
    }
    std::ranges::inplace_merge(events, events.begin() + refusals, {}, &SceneEvent::tick);
  }

  void speak() {
    speech.speak(scene, world, names);
    for (const Utterance& line : speech.lines()) events.push_back(scene::with_names(line, names));
  }

  Scene scene;
  Space space;
  World world;
  scene::Spawner spawner;
  scene::Names names;
  scene::ExpectationTracker expectations;
  scene::Reactions reactions;
  scene::ScriptedHost host;
  scene::StageSpeech speech;
  // Indices of orders by their tick. Equal keys stay in the order in which they were put in.
  std::multimap<std::uint64_t, std::size_t> order_schedule;
  std::vector<Order> given;
  // The indices of the scene's orders that follow those in `given`. They are copied only if somebody asks.
  std::vector<std::size_t> unlisted;
  std::vector<SceneEvent> events;
};

Result<Stage> Stage::open(Scene scene, Terrain& terrain, StageDef def) {
  if (const Status valid = check(scene); !valid) return valid.error();
  if (const Status valid = check(def.space); !valid) return valid.error();
  Result<std::vector<Mesh>> meshes = scene::load_geometry(scene);
  if (!meshes) return meshes.error();
  Result<scene::StageSpeech> speech = scene::StageSpeech::open(scene, def.space);
  if (!speech) return speech.error();
  World scratch({.terrain = &terrain, .parallel_for = def.parallel_for, .space = def.space});
  auto parts = std::make_unique<Parts>(std::move(scene), terrain, std::move(def), *std::move(meshes));
  parts->speech = *std::move(speech);
  scene::Diagnostics diagnostics(parts->scene.path);
  if (const std::optional<ErrorCode> fault =
          parts->spawner.open(parts->world, parts->names, scratch, diagnostics))
    return diagnostics.error(*fault);
  parts->expectations.update(parts->world, parts->names, {});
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
  parts_->answer_requests();
  parts_->spawn_due();
  parts_->react();
  // After the reactions, so that speech never triggers one.
  parts_->speak();
  parts_->expectations.update(parts_->world, parts_->names, parts_->events);
}

Status Stage::add(Actor actor) {
  Scene& scene = parts_->scene;
  actor.time = parts_->now();
  actor.lines = {};
  scene.actors.push_back(std::move(actor));
  scene::Diagnostics diagnostics(scene.path);
  const scene::DeclaredNames declared(scene, diagnostics);
  scene::check_actors(scene, declared, diagnostics);
  scene::check_tags(scene, diagnostics);
  scene::check_name_case(scene, diagnostics);
  Status added = diagnostics.empty() ? parts_->spawner.add(scene.actors.back(), parts_->world, parts_->names)
                                     : diagnostics.error(ErrorCode::invalid_argument);
  if (added) {
    parts_->spawner.schedule(scene.actors.size() - 1);
  } else {
    scene.actors.pop_back();
  }
  return added;
}

Status Stage::give(std::vector<Order> orders) {
  Scene& scene = parts_->scene;
  // They are checked as part of the scene, since one may name a formation that another forms.
  const std::size_t first = scene.orders.size();
  for (Order& order : orders) {
    order.time = parts_->now();
    order.lines = {};
    scene.orders.push_back(std::move(order));
  }
  scene::Diagnostics diagnostics(scene.path);
  const scene::DeclaredNames declared(scene, diagnostics);
  for (const Order& order : std::span(scene.orders).subspan(first))
    scene::check_order(order, scene, declared, diagnostics);
  scene::check_name_case(scene, diagnostics);
  if (!diagnostics.empty()) {
    scene.orders.resize(first);
    return diagnostics.error(ErrorCode::invalid_argument);
  }
  for (std::size_t index = first; index < scene.orders.size(); ++index)
    parts_->order_schedule.emplace(world().tick(), index);
  return Done{};
}

Scene Stage::played() const {
  Scene result = scene();
  result.duration = parts_->now();
  result.expectations.clear();
  return result;
}

std::string Stage::snapshot() const {
  return scene::save_stage(parts_->scene, parts_->world, parts_->names, parts_->expectations,
                           parts_->reactions, parts_->host, parts_->speech.memory());
}

Status Stage::resume(std::string_view bytes) {
  ChorusMemory memory;
  Status resumed = scene::resume_stage(bytes, parts_->scene, parts_->world, parts_->names,
                                       parts_->expectations, parts_->reactions, parts_->host, memory);
  if (!resumed) return resumed;
  parts_->speech.recall(std::move(memory));
  parts_->events.clear();
  parts_->given.clear();
  parts_->unlisted.clear();
  return resumed;
}

bool Stage::finished() const { return world().tick() >= scene().tick_at(scene().duration); }
std::span<const SceneEvent> Stage::events() const { return parts_->events; }
std::span<const Utterance> Stage::speech() const { return parts_->speech.lines(); }
std::span<const Order> Stage::given() const { return parts_->list_given(); }
std::vector<Verdict> Stage::verdicts() const { return parts_->expectations.verdicts(world().tick()); }
const Scene& Stage::scene() const { return parts_->scene; }
const World& Stage::world() const { return parts_->world; }
World& Stage::world() { return parts_->world; }
std::span<const NamedId> Stage::bodies() const { return parts_->names.bodies(); }
Id Stage::id_of(std::string_view name) const { return parts_->names.id_of(name); }
std::string_view Stage::name_of(Id id) const { return parts_->names.name_of(id); }

}  // namespace maniple
