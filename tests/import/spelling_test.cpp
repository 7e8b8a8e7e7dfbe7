#include "level/import/common/spelling.hpp"

#include <gtest/gtest.h>

#include <vector>

namespace maniple {
namespace {

std::string suggestion(std::string_view word) {
  const std::vector<std::string> known{"radius", "roam_radius", "speed", "seed", "tick_rate", "to", "wedge"};
  return nearest_word(word, known);
}

TEST(Spelling, FindsTheWordBehindATypo) {
  EXPECT_EQ(suggestion("raduis"), "radius");
  EXPECT_EQ(suggestion("wege"), "wedge");
  EXPECT_EQ(suggestion("speeed"), "speed");
  EXPECT_EQ(suggestion("ot"), "to");
}

TEST(Spelling, IgnoresCase) { EXPECT_EQ(suggestion("RADIUS"), "radius"); }

TEST(Spelling, CompletesAStem) { EXPECT_EQ(suggestion("tick"), "tick_rate"); }

TEST(Spelling, SuggestsNothingForAnUnrelatedWord) {
  EXPECT_EQ(suggestion("colour"), "");
  EXPECT_EQ(suggestion(""), "");
  EXPECT_EQ(nearest_word("radius", {}), "");
}

}  // namespace
}  // namespace maniple
