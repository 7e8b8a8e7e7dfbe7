#include "soak/run_scene.hpp"

#include "conformance/play.hpp"
#include "soak/scene_generator.hpp"

namespace maniple::soak {
namespace {

using namespace conformance;

constexpr unsigned kSlice = 100;   // scenes, which show every kind of event
constexpr unsigned kWhole = 1000;  // scenes, which show every pattern and outcome too

std::string entry(std::string_view what, std::string_view how) {
  return std::string(what) + ": " + std::string(how);
}

/// Half of the scenes have hosts, which move every fourth or fifth actor.
PlayDef play_def_for(unsigned seed) {
  PlayDef play_def = {.seed = seed};
  if (seed % 2 == 0) return play_def;
  play_def.hosts = {nullptr, sluggish_host(), nullptr, nullptr, unreal_host(),
                    nullptr, nullptr,         nullptr, nullptr};
  if (seed % 4 == 1) play_def.space = kUnreal;
  return play_def;
}

void count(const Stage& stage, Tally& tally) {
  ++tally["ticks"];
  if (!stage.speech().empty()) tally["speech"] += stage.speech().size();
  for (const Event& event : stage.world().events()) {
    ++tally[std::string(name(event.kind))];
    if (event.kind == EventKind::move_started) ++tally[entry("purpose", name(event.purpose))];
    if (event.kind == EventKind::move_ended) ++tally[entry("result", name(event.result))];
    if (event.kind == EventKind::formation_established) ++tally[entry("established", name(event.pattern))];
    if (event.kind == EventKind::containment_open) ++tally[entry("open", name(event.opening))];
    if (event.kind == EventKind::support_ended) ++tally[entry("mission", name(event.conclusion))];
    if (event.kind != EventKind::move_ended || event.result != Outcome::arrived) continue;
    const Result<BodyInfo> body = stage.world().body(event.who);
    if (!body) ++tally["arrived: squad"];
    if (body && body->mover == Mover::host_collides) ++tally["arrived: host_collides"];
    if (body && body->mover == Mover::host_navigates) ++tally["arrived: host_navigates"];
  }
}

/// Plays some ticks without the hosts, and returns their hashes and spoken lines.
std::string play_ahead(Stage& stage, int ticks) {
  std::string trace;
  for (; ticks > 0; --ticks) {
    stage.step();
    trace += std::to_string(stage.world().hash());
    for (const Utterance& line : stage.speech()) trace += line.text;
  }
  return trace;
}

/// Plays on and rolls back twice, and then loads the world's own save. The judges continue from the restored
/// state.
void roll_back(Stage& stage, int ticks, std::vector<std::string>& faults) {
  World& world = stage.world();
  const std::string when = "tick " + std::to_string(world.tick()) + ": ";
  const std::uint64_t hash = world.hash();
  const std::string bytes = stage.snapshot();
  const auto restore = [&] {
    const Status resumed = stage.resume(bytes);
    if (!resumed) faults.push_back(when + "its own snapshot is refused: " + resumed.error().message);
    if (resumed && world.hash() != hash) faults.push_back(when + "a rollback gives another state");
    return static_cast<bool>(resumed);
  };
  const std::string first = play_ahead(stage, ticks);
  if (!restore()) return;
  if (play_ahead(stage, ticks) != first) faults.push_back(when + "it plays otherwise after a rollback");
  restore();
  if (const Status loaded = world.load_save(world.save()); !loaded)
    faults.push_back(when + "its own save is refused: " + loaded.error().message);
}

}  // namespace

SoakLevel::SoakLevel(unsigned seed)
    : layout(seed / kSeedsToALevel), level(*make_level(layout.mesh, {.cell = layout.cell})) {}

std::vector<std::string> run_scene(SoakLevel& soak_level, const RunDef& def, Tally& tally) {
  const Scene scene = SceneGenerator(soak_level.layout, def.seed).generate(def.rounds);
  Rng rng(~def.seed);
  // A stage's snapshot spells out its whole scene, so a long one takes fewer.
  const int between_rollbacks = (def.rounds == 1 ? 30 : 240) * scene.tick_rate;
  auto next_rollback = 1 + static_cast<std::uint64_t>(rng.below(between_rollbacks));
  std::vector<std::string> faults;
  PlayDef play_def = play_def_for(def.seed);
  play_def.after_step = [&](Stage& stage) {
    count(stage, tally);
    if (def.after_step) def.after_step(stage);
    if (stage.world().tick() != next_rollback || stage.finished()) return false;
    next_rollback += 1 + rng.below(between_rollbacks);
    roll_back(stage, 1 + rng.below(scene.tick_rate), faults);
    ++tally["rollbacks"];
    return true;
  };
  const PlayResult played = play(scene, soak_level.level, play_def);
  faults.insert(faults.end(), played.faults.begin(), played.faults.end());
  return faults;
}

std::vector<std::string> missing_from(const Tally& tally, unsigned scenes) {
  std::vector<std::string> wanted;
  const auto want_all = [&]<class Word>(std::string_view what, Word last) {
    for (int word = 0; word <= static_cast<int>(last); ++word) {
      const std::string_view spelt = name(static_cast<Word>(word));
      wanted.push_back(what.empty() ? std::string(spelt) : entry(what, spelt));
    }
  };
  if (scenes >= kSlice) {
    wanted = {"speech", "rollbacks", "arrived: squad", "arrived: host_collides", "arrived: host_navigates"};
    want_all("purpose", Purpose::investigate);
    want_all("", EventKind::crossing_ended);
  }
  if (scenes >= kWhole) {
    want_all("established", Pattern::guard_of_honour);
    want_all("result", Outcome::trapped);
    wanted.insert(wanted.end(),
                  {"result: caught", "open: escape", "open: gate", "open: gap", "mission: completed"});
  }
  std::erase_if(wanted, [&](const std::string& one) { return tally.contains(one); });
  return wanted;
}

}  // namespace maniple::soak
