// Replays the seeds, and each input that has found a fault. A text input starts with a comment that its
// verdict must contain, so the test fails if the input no longer reaches the check that it is kept for.
#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "fuzz/targets/targets.hpp"

namespace maniple::fuzz {

void PrintTo(const Target& target, std::ostream* out) { *out << target.name; }

namespace {

using Fuzz = testing::TestWithParam<Target>;

TEST_P(Fuzz, SeedsArePlayedAndKeptInputsGetTheirVerdicts) {
  const Target& target = GetParam();
  const std::vector<std::string> seeds = target.seeds();
  ASSERT_FALSE(seeds.empty());
  for (const std::string& seed : seeds) EXPECT_EQ(target.run(seed), kPlayed) << seed;

  const auto folder = std::filesystem::path(MANIPLE_SOURCE_DIR) / "tests/fuzz/kept" / target.name;
  if (!exists(folder)) return;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const std::filesystem::path& file = entry.path();
    std::ostringstream bytes;
    bytes << std::ifstream(file, std::ios::binary).rdbuf();
    const std::string input = bytes.str();
    const std::string verdict = file.extension() == ".bin" ? kPlayed : input.substr(2, input.find('\n') - 2);
    EXPECT_THAT(target.run(input), testing::HasSubstr(verdict)) << file;
  }
}

INSTANTIATE_TEST_SUITE_P(Targets, Fuzz, testing::ValuesIn(all_targets()), testing::PrintToStringParamName());

}  // namespace
}  // namespace maniple::fuzz
