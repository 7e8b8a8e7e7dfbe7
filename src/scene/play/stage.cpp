#include <algorithm>
#include <map>
#include <utility>

#include "maniple/scene.hpp"
#include "scene/check/checks.hpp"
#include "scene/events.hpp"
#include "scene/formations.hpp"
#include "scene/names.hpp"
#include "scene/play/cast.hpp"
#include "scene/play/geometry.hpp"
#include "scene/play/judge.hpp"
#include "scene/play/orders.hpp"
#include "scene/play/reactions.hpp"
#include "scene/play/resume.hpp"
#include "scene/play/talk.hpp"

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
        cast(scene, std::move(def), std::move(meshes)),
        judge(scene, space),
        reactions(scene) {
    for (std::size_t index = 0; index < scene.orders.size(); ++index) {
      agenda.emplace(scene.tick_at(scene.orders[index].time), index);
    }
  }

  double now() const { return static_cast<double>(world.tick()) / scene.tick_rate; }

  // At the end of a step, so that `add` between two steps comes after them, as it does in the scene.
  void admit_those_due() {
    for (const scene::Cast::Absence& absence : cast.admit(world.tick(), world, names))
      events.push_back(scene::refusal(world.tick(), absence.name, scene::rejection_for(absence.error.code)));
  }

  void give(const Order& order, bool is_whole = true) {
    given.push_back(order);
    std::optional<SceneEvent> refusal =
        is_whole ? scene::give_order(order, scene, names, stand_in, space, world)
                 : scene::refusal(world.tick() + 1, order.who, scene::Rejection::absent);
    if (refusal) events.push_back(*std::move(refusal));
  }

  // Reactions first, so that an order given by hand has the last word.
  void give_due_orders() {
    given.clear();
    for (const scene::Reactions::Due& due : reactions.take_due(world.tick())) give(due.order, due.is_whole);
    const auto [first, end] = agenda.equal_range(world.tick());
    for (auto due = first; due != end; ++due) give(scene.orders[due->second]);
  }

  void answer_requests() {
    stand_in.acknowledge_those_due(scene, world);
    for (const Id custodian : stand_in.deliver_decisions(world)) {
      events.push_back(
          scene::refusal(world.tick(), std::string(names.name_of(custodian)), scene::Rejection::not_asked));
    }
  }

  void react() {
    for (SceneEvent& runaway : reactions.hear(events, world)) events.push_back(std::move(runaway));
  }

  void gather_events() {
    const auto refusals = std::ssize(events);
    scene::name_support(world, names);
    for (const Event& event : world.events()) {
      if (!stand_in.hear(event)) continue;
      events.push_back(scene::with_names(event, world, names, space));
      talk.note(event);
    }
    std::ranges::inplace_merge(events, events.begin() + refusals, {}, &SceneEvent::tick);
  }

  void speak() {
    talk.speak(scene, world, names);
    for (const Utterance& line : talk.lines()) events.push_back(scene::with_names(line, names));
  }

  Scene scene;
  Space space;
  World world;
  scene::Cast cast;
  scene::Names names;
  scene::Judge judge;
  scene::Reactions reactions;
  scene::StandIn stand_in;
  scene::Talk talk;
  // Indices of orders by their tick. Equal keys stay in the order in which they were put in.
  std::multimap<std::uint64_t, std::size_t> agenda;
  std::vector<Order> given;
  std::vector<SceneEvent> events;
};

Result<Stage> Stage::open(Scene scene, Terrain& terrain, StageDef def) {
  if (const Status sound = check(scene); !sound) return sound.error();
  if (const Status sound = check(def.space); !sound) return sound.error();
  Result<std::vector<Mesh>> meshes = scene::load_geometry(scene);
  if (!meshes) return meshes.error();
  Result<scene::Talk> talk = scene::Talk::open(scene, def.space);
  if (!talk) return talk.error();
  World rehearsal({.terrain = &terrain, .parallel_for = def.parallel_for, .space = def.space});
  auto parts = std::make_unique<Parts>(std::move(scene), terrain, std::move(def), *std::move(meshes));
  parts->talk = *std::move(talk);
  scene::Mistakes mistakes(parts->scene.path);
  if (const std::optional<ErrorCode> fault =
          parts->cast.open(parts->world, parts->names, rehearsal, mistakes))
    return mistakes.error(*fault);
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
  parts_->answer_requests();
  parts_->admit_those_due();
  parts_->react();
  // After the reactions, which therefore never hear it.
  parts_->speak();
  parts_->judge.watch(parts_->world, parts_->names, parts_->events);
}

Status Stage::add(Actor actor) {
  Scene& scene = parts_->scene;
  actor.time = parts_->now();
  actor.lines = {};
  scene.actors.push_back(std::move(actor));
  scene::Mistakes mistakes(scene.path);
  const scene::Roster roster(scene, mistakes);
  scene::check_actors(scene, roster, mistakes);
  scene::check_tags(scene, mistakes);
  scene::check_spellings(scene, mistakes);
  Status added = mistakes.empty() ? parts_->cast.add(scene.actors.back(), parts_->world, parts_->names)
                                  : mistakes.error(ErrorCode::invalid_argument);
  if (added) {
    parts_->cast.book(scene.actors.size() - 1);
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
  scene::Mistakes mistakes(scene.path);
  const scene::Roster roster(scene, mistakes);
  for (const Order& order : std::span(scene.orders).subspan(first))
    scene::check_order(order, scene, roster, mistakes);
  scene::check_spellings(scene, mistakes);
  if (!mistakes.empty()) {
    scene.orders.resize(first);
    return mistakes.error(ErrorCode::invalid_argument);
  }
  for (std::size_t index = first; index < scene.orders.size(); ++index)
    parts_->agenda.emplace(world().tick(), index);
  return Done{};
}

Scene Stage::played() const {
  Scene result = scene();
  result.duration = parts_->now();
  result.expectations.clear();
  return result;
}

std::string Stage::snapshot() const {
  return scene::save_stage(parts_->scene, parts_->world, parts_->names, parts_->judge, parts_->reactions,
                           parts_->stand_in, parts_->talk.memory());
}

Status Stage::resume(std::string_view bytes) {
  ChorusMemory speech;
  Status resumed = scene::resume_stage(bytes, parts_->scene, parts_->world, parts_->names, parts_->judge,
                                       parts_->reactions, parts_->stand_in, speech);
  if (!resumed) return resumed;
  parts_->talk.recall(std::move(speech));
  parts_->events.clear();
  parts_->given.clear();
  return resumed;
}

bool Stage::finished() const { return world().tick() >= scene().tick_at(scene().duration); }
std::span<const SceneEvent> Stage::events() const { return parts_->events; }
std::span<const Utterance> Stage::speech() const { return parts_->talk.lines(); }
std::span<const Order> Stage::given() const { return parts_->given; }
std::vector<Verdict> Stage::verdicts() const { return parts_->judge.verdicts(world().tick()); }
const Scene& Stage::scene() const { return parts_->scene; }
const World& Stage::world() const { return parts_->world; }
World& Stage::world() { return parts_->world; }
std::span<const NamedId> Stage::bodies() const { return parts_->names.bodies(); }
Id Stage::id_of(std::string_view name) const { return parts_->names.id_of(name); }
std::string_view Stage::name_of(Id id) const { return parts_->names.name_of(id); }

}  // namespace maniple
