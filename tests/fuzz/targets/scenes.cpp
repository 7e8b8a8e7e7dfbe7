// Scenes. An input is the file itself.
#include <algorithm>
#include <cmath>

#include "fuzz/targets/editable_archive.hpp"
#include "fuzz/targets/seed_scenes.hpp"

namespace maniple::fuzz {
namespace {

constexpr const char* kNowhere = "/nowhere/scene.toml";
constexpr int kMostBodies = 60;
constexpr float kWidestBake = 40;  // m from the origin
constexpr std::array kEdgeCaseValues = {"0",     "-1",    "1",     "2",          "0.05",
                                        "1e-30", "0.001", "7.5",   "10",         "100",
                                        "256",   "1000",  "10000", "32000",      "1e6",
                                        "1e7",   "1e39",  "nan",   "-inf",       "true",
                                        "\"\"",  "[]",    "{}",    "4294967296", "9223372036854775807"};

bool is_small(const SceneLevel& level) {
  const auto is_near = [](Vec3 at) { return std::max(std::abs(at.x), std::abs(at.z)) <= kWidestBake; };
  return level.file.empty() && level.height_map.file.empty() && level.tile_map.file.empty() &&
         std::ranges::all_of(level.boxes,
                             [&](const Box& box) { return is_near(box.min) && is_near(box.max); });
}

/// A large scene is slow, but not a bug. A scene that names files is not played either.
bool is_affordable(const Scene& scene) {
  int bodies = 0;
  for (const Actor& actor : scene.actors)
    bodies = std::min(bodies + (actor.kind == ActorKind::squad ? actor.def.count : 1), kMostBodies + 1);
  return bodies <= kMostBodies && scene.catalogue.empty() && is_small(scene.level) &&
         std::ranges::all_of(scene.pieces, [](const Piece& piece) { return is_small(piece.geometry); });
}

std::vector<std::string> scene_seeds() {
  std::vector<std::string> seeds;
  seeds.reserve(kSeedScenes.size());
  for (const std::string_view seed_name : kSeedScenes) seeds.push_back(seed_scene_text(seed_name));
  return seeds;
}

Status play_scene(Scene scene, bool is_in_yard) {
  std::optional<Level> own;
  if (!is_in_yard) {
    scene.level.cell = std::max(scene.level.cell, 0.25F);
    Result<Level> level = load_scene_level(scene);
    if (!level) return level.error();
    own = *std::move(level);
  }
  Level& level = own ? *own : yard();
  const int tick_rate = scene.tick_rate;
  Result<Stage> stage = stage_on(level, std::move(scene));
  if (!stage) return stage.error();
  for (int step = 0; step < std::min(tick_rate, 12); ++step) stage->step();
  query_everything(stage->world());
  stage->verdicts();
  const Status resumed = stage->resume(stage->snapshot());
  require(static_cast<bool>(resumed), "a stage resumes its own snapshot",
          resumed ? "" : resumed.error().message);
  return Done{};
}

std::string run_scene(std::string_view input) {
  static const std::string kYard = yard_text();
  const Result<Scene> scene = parse_scene(input, kNowhere);
  if (!scene) return scene.error().message;
  const std::string text = format_scene(*scene, kNowhere);
  const Result<Scene> again = parse_scene(text, kNowhere);
  require(static_cast<bool>(again), "a formatted scene can be read", again ? "" : again.error().message);
  require(format_scene(*again, kNowhere) == text, "a formatted scene reads back as itself", text);
  if (!is_affordable(*scene)) return "too costly";
  const Status played = play_scene(*scene, input.ends_with(kYard));
  return played ? kPlayed : played.error().message;
}

/// The place and length of each run of these characters.
std::vector<std::pair<std::size_t, std::size_t>> runs_in(std::string_view text, std::string_view characters) {
  std::vector<std::pair<std::size_t, std::size_t>> runs;
  for (std::size_t from = text.find_first_of(characters); from != std::string_view::npos;) {
    const std::size_t to = std::min(text.find_first_not_of(characters, from), text.size());
    runs.emplace_back(from, to - from);
    from = text.find_first_of(characters, to);
  }
  return runs;
}

/// Changed bytes seldom leave good TOML, so most changes are to a number, a word or a line.
bool mutate_scene(std::string& input, Rng& rng) {
  static const std::vector<std::string> kSeeds = scene_seeds();
  constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz_$";
  if (rng() % 3 == 0) input = one_of(kSeeds, rng);
  const auto way = rng() % 8;
  const auto runs = runs_in(input, way < 3 ? "-.0123456789" : kLetters);
  if (way >= 6 || runs.empty()) return false;
  const auto [place, length] = one_of(runs, rng);
  const std::string other = rng() % 2 == 0 ? input : one_of(kSeeds, rng);
  if (way < 3) {
    input.replace(place, length, one_of(kEdgeCaseValues, rng));
  } else if (way < 5) {
    const auto [from, letters] = one_of(runs_in(other, kLetters), rng);
    input.replace(place, length, other, from, letters);
  } else {
    const std::size_t start = input.rfind('\n', place) + 1;
    const std::vector<std::string> lines = lines_of(other + "\n ");
    input.replace(start, rng() % 2 == 0 ? 0 : input.find('\n', place) - start, one_of(lines, rng) + '\n');
  }
  return true;
}

}  // namespace

Target scene_target() { return {"scene", run_scene, scene_seeds, mutate_scene}; }

}  // namespace maniple::fuzz
