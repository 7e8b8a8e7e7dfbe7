// Every scene, with every host.
#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>

#include "conformance/play.hpp"

namespace maniple::conformance {
namespace {

namespace fs = std::filesystem;

// The limits within which an example scene is played here too.
constexpr int kMaxBodies = 24;
constexpr double kLongest = 45;  // s

bool is_small(const fs::path& file) {
  const Result<Scene> scene = load_scene(file.string());
  if (!scene) return true;  // So that the scene's test reports the error.
  int bodies = 0;
  for (const Actor& actor : scene->actors) bodies += actor.kind == ActorKind::squad ? actor.def.count : 1;
  return bodies <= kMaxBodies && scene->duration <= kLongest;
}

std::vector<std::string> scenes_in(const fs::path& folder, bool only_small) {
  std::vector<std::string> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(MANIPLE_SOURCE_DIR / folder)) {
    const fs::path& file = entry.path();
    if (file.extension() == ".toml" && (!only_small || is_small(file)))
      files.push_back((folder / file.filename()).generic_string());
  }
  std::ranges::sort(files);
  return files;
}

bool has_scenery(const Scene& scene) {
  return std::ranges::any_of(scene.pieces,
                             [](const Piece& piece) { return piece.kind <= PieceKind::link; }) ||
         std::ranges::any_of(
             scene.orders, [](const Order& order) { return order.verb == "load" || order.verb == "unload"; });
}

std::vector<std::pair<std::string, PlayDef>> play_defs_for(const Scene& scene, unsigned seed) {
  const Space inches = {39.37F, Up::z, Handedness::right};
  const Space unity = {1, Up::y, Handedness::left, Pivot::centre};
  std::vector<std::pair<std::string, PlayDef>> all = {
      {"Bullet", {.hosts = {bullet_host()}}},
      {"the sluggish host", {.hosts = {sluggish_host()}}},
      {"the Unreal-like host", {.space = kUnreal, .hosts = {unreal_host()}}},
      {"mixed hosts", {.space = unity, .hosts = {unreal_host(), sluggish_host(), nullptr}}},
  };
  // Only a `Level` takes scenery.
  if (!has_scenery(scene))
    all.push_back({"a host's terrain",
                   {.space = inches, .hosts = {nullptr, sluggish_host()}, .has_own_terrain = true}});
  for (auto& [name, play_def] : all) play_def.seed = seed;
  return all;
}

class Conformance : public testing::TestWithParam<std::string> {};

TEST_P(Conformance, NothingFalseIsClaimedAndWhatCanArriveDoes) {
  const Result<Scene> scene = load_scene(MANIPLE_SOURCE_DIR "/" + GetParam());
  ASSERT_TRUE(scene) << scene.error().message;
  Result<Level> level = load_scene_level(*scene);
  ASSERT_TRUE(level) << level.error().message;

  const PlayResult model = play(*scene, *level, {});
  EXPECT_THAT(model.faults, testing::IsEmpty()) << "when simulated";
  EXPECT_THAT(model.move_records, testing::Not(testing::IsEmpty())) << "the scene has no move to judge";
  for (const Verdict& verdict : model.verdicts)
    EXPECT_EQ(verdict.state, Verdict::State::held) << verdict.message;

  const auto seed =
      static_cast<unsigned>(GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed() : 0);
  for (const auto& [name, play_def] : play_defs_for(*scene, seed)) {
    const PlayResult played = play(*scene, *level, play_def);
    EXPECT_THAT(played.faults, testing::IsEmpty()) << "with " << name << ", seed " << seed;
    EXPECT_THAT(hosted_regressions(model.move_records, played.move_records, scene->tick_rate),
                testing::IsEmpty())
        << "with " << name << ", seed " << seed;
    EXPECT_THAT(hosted_regressions(model.formation_records, played.formation_records), testing::IsEmpty())
        << "with " << name << ", seed " << seed;
    EXPECT_EQ(played.missions, model.missions) << "with " << name << ", seed " << seed;
  }
}

std::string name_of(const testing::TestParamInfo<std::string>& test) {
  std::string name = fs::path(test.param).stem().string();
  std::ranges::replace_if(name, [](unsigned char pending) { return std::isalnum(pending) == 0; }, '_');
  return name;
}

INSTANTIATE_TEST_SUITE_P(Own, Conformance, testing::ValuesIn(scenes_in("tests/conformance/scenes", false)),
                         name_of);
INSTANTIATE_TEST_SUITE_P(Example, Conformance, testing::ValuesIn(scenes_in("scenes", true)), name_of);

}  // namespace
}  // namespace maniple::conformance
