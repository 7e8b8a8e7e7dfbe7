// Saves, and snapshots of worlds and of stages. An input's first line is a seed scene, a tick of it and the
// steps to play afterwards, such as "cage 90 8". The rest are edits to the file that was written at that
// tick.
#include <algorithm>
#include <memory>
#include <sstream>

#include "base/archive/seal.hpp"
#include "fuzz/targets/editable_archive.hpp"
#include "fuzz/targets/seed_scenes.hpp"
#include "maniple/snapshot.hpp"

namespace maniple::fuzz {
namespace {

constexpr std::array kTicks = {1, 20, 45, 85, 110, 150, 205};
constexpr std::array kSteps = {2, 2, 2, 8, 8, 30};

struct Format {
  archive::FileKind kind;
  std::string (*write)(const Stage& stage);
  /// `stage` is as the last input left it.
  Status (*play)(Stage& stage, std::string_view bytes, int steps);
};

/// One tick of a seed scene, and the file that was written then.
struct Checkpoint {
  Checkpoint(const Format& format, Stage at_tick)
      : stage(std::move(at_tick)),
        file(format.write(stage)),
        sealed(*archive::unseal(format.kind, ~0U, file)),
        original(std::string(sealed.content)) {}

  Stage stage;
  std::string file;
  archive::Sealed sealed;
  EditableArchive original;
};

struct InputHeader {
  Checkpoint* checkpoint = nullptr;
  int steps = 0;
};

InputHeader header_of(const Format& format, std::span<const std::string> lines) {
  static std::map<std::string, std::unique_ptr<Checkpoint>> checkpoints;
  std::string seed_name;
  int tick = 0;
  int steps = 0;
  if (!lines.empty()) std::istringstream(lines.front()) >> seed_name >> tick >> steps;
  if (std::ranges::count(kSeedScenes, seed_name) == 0 || tick < 0 || tick > kTicks.back()) return {};
  std::unique_ptr<Checkpoint>& checkpoint =
      checkpoints[std::string(format.kind.magic) + seed_name + std::to_string(tick)];
  if (!checkpoint) checkpoint = std::make_unique<Checkpoint>(format, seed_scene_at(seed_name, tick));
  return {checkpoint.get(), std::min(steps, kSteps.back())};
}

template <const Format& Of>
std::string run_edited(std::string_view input) {
  const std::vector<std::string> lines = lines_of(input);
  const auto [checkpoint, steps] = header_of(Of, lines);
  if (checkpoint == nullptr) return "there is no such checkpoint";
  const std::optional<std::string> content = checkpoint->original.edited(std::span(lines).subspan(1));
  if (!content) return "an edit does not apply";
  const Status played =
      Of.play(checkpoint->stage, archive::seal(Of.kind, {checkpoint->sealed.version, *content}), steps);
  return played ? kPlayed : played.error().message;
}

std::vector<std::string> unedited_checkpoints() {
  std::vector<std::string> seeds;
  for (const std::string_view seed_name : kSeedScenes) {
    for (const int tick : kTicks)
      seeds.push_back(std::string(seed_name) + " " + std::to_string(tick) + " 2\n");
  }
  return seeds;
}

template <const Format& Of>
bool mutate_edited(std::string& input, Rng& rng) {
  std::vector<std::string> lines = lines_of(input);
  // Edits that are refused at once would otherwise hide all that are added to them.
  if (header_of(Of, lines).checkpoint == nullptr || rng() % 2 == 0)
    lines = lines_of(one_of(unedited_checkpoints(), rng));
  lines[0] = lines[0].substr(0, lines[0].rfind(' ') + 1) + std::to_string(one_of(kSteps, rng));
  const EditableArchive& original = header_of(Of, lines).checkpoint->original;
  for (auto edits = 1 + (rng() % 4); edits > 0; --edits) mutate_edits(lines, 1, original, rng);
  input = joined(lines);
  return true;
}

std::string snapshot_of(const Stage& stage) {
  Snapshot snapshot;
  stage.world().snapshot(snapshot);
  return snapshot.encode();
}

Status play_snapshot(Stage& /*stage*/, std::string_view bytes, int steps) {
  const Result<Snapshot> snapshot = Snapshot::decode(bytes);
  if (!snapshot) return snapshot.error();
  World world({.terrain = &yard()});
  Status restored = world.restore(*snapshot);
  if (restored) exercise(world, steps);
  return restored;
}

Status play_save(Stage& stage, std::string_view bytes, int steps) {
  Snapshot snapshot;
  stage.world().snapshot(snapshot);
  World world({.terrain = &yard()});
  world.restore(snapshot);
  if (Status loaded = world.load_save(bytes); !loaded) {
    require(world.hash() == stage.world().hash(), "a save that is refused changes nothing");
    return loaded;
  }
  require_round_trip(world, yard(), stage.scene().tick_rate);
  exercise(world, steps);
  return Done{};
}

Status play_stage(Stage& stage, std::string_view bytes, int steps) {
  if (Status resumed = stage.resume(bytes); !resumed) return resumed;
  for (int step = 0; step < steps; ++step) stage.step();
  stage.verdicts();
  stage.snapshot();
  return Done{};
}

constexpr Format kSave = {
    {"MNPLSAVE", "save"}, [](const Stage& stage) { return stage.world().save(); }, play_save};
constexpr Format kSnapshot = {{"MNPLWRLD", "snapshot"}, snapshot_of, play_snapshot};
constexpr Format kStage = {
    {"MNPLSTAG", "snapshot"}, [](const Stage& stage) { return stage.snapshot(); }, play_stage};

}  // namespace

Target save_target() { return {"save", run_edited<kSave>, unedited_checkpoints, mutate_edited<kSave>}; }
Target stage_target() { return {"stage", run_edited<kStage>, unedited_checkpoints, mutate_edited<kStage>}; }
Target snapshot_target() {
  return {"snapshot", run_edited<kSnapshot>, unedited_checkpoints, mutate_edited<kSnapshot>};
}

}  // namespace maniple::fuzz
