#include "soak/trial.hpp"

#include "conformance/play.hpp"
#include "soak/playwright.hpp"

namespace maniple::soak {
namespace {

using namespace conformance;

constexpr unsigned kSlice = 100;   // scenes, which show every kind of event
constexpr unsigned kWhole = 1000;  // scenes, which show every pattern and outcome too

std::string entry(std::string_view what, std::string_view how) {
  return std::string(what) + ": " + std::string(how);
}

/// Half of the scenes have hosts, which are dealt every fourth or fifth actor.
Production production_for(unsigned seed) {
  Production production = {.seed = seed};
  if (seed % 2 == 0) return production;
  production.hosts = {nullptr, sluggish_host(), nullptr, nullptr, unreal_host(),
                      nullptr, nullptr,         nullptr, nullptr};
  if (seed % 4 == 1) production.space = kUnreal;
  return production;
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

/// The hashes and the lines of some ticks in which no host says anything.
std::string excursion(Stage& stage, int ticks) {
  std::string story;
  for (; ticks > 0; --ticks) {
    stage.step();
    story += std::to_string(stage.world().hash());
    for (const Utterance& line : stage.speech()) story += line.text;
  }
  return story;
}

/// Plays on and comes back, twice, and loads its own save. The play is then judged on from the restored
/// state.
void roll_back(Stage& stage, int ticks, std::vector<std::string>& faults) {
  World& world = stage.world();
  const std::string when = "tick " + std::to_string(world.tick()) + ": ";
  const std::uint64_t hash = world.hash();
  const std::string bytes = stage.snapshot();
  const auto come_back = [&] {
    const Status resumed = stage.resume(bytes);
    if (!resumed) faults.push_back(when + "its own snapshot is refused: " + resumed.error().message);
    if (resumed && world.hash() != hash) faults.push_back(when + "a rollback gives another state");
    return static_cast<bool>(resumed);
  };
  const std::string first = excursion(stage, ticks);
  if (!come_back()) return;
  if (excursion(stage, ticks) != first) faults.push_back(when + "it plays otherwise after a rollback");
  come_back();
  if (const Status loaded = world.load_save(world.save()); !loaded)
    faults.push_back(when + "its own save is refused: " + loaded.error().message);
}

}  // namespace

Venue::Venue(unsigned seed)
    : grounds(seed / kSeedsToALevel), level(*make_level(grounds.mesh, {.cell = grounds.cell})) {}

std::vector<std::string> play_trial(Venue& venue, const TrialDef& def, Tally& tally) {
  const Scene scene = Playwright(venue.grounds, def.seed).write(def.acts);
  Dice dice(~def.seed);
  // A stage's snapshot spells out its whole scene, so a long one takes fewer.
  const int between_rollbacks = (def.acts == 1 ? 30 : 240) * scene.tick_rate;
  auto next_rollback = 1 + static_cast<std::uint64_t>(dice.below(between_rollbacks));
  std::vector<std::string> faults;
  Production production = production_for(def.seed);
  production.interlude = [&](Stage& stage) {
    count(stage, tally);
    if (def.after_step) def.after_step(stage);
    if (stage.world().tick() != next_rollback || stage.finished()) return false;
    next_rollback += 1 + dice.below(between_rollbacks);
    roll_back(stage, 1 + dice.below(scene.tick_rate), faults);
    ++tally["rollbacks"];
    return true;
  };
  const Review review = play(scene, venue.level, production);
  faults.insert(faults.end(), review.faults.begin(), review.faults.end());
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
    want_all("", EventKind::unit_died);
    want_all("purpose", Purpose::retreat);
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
