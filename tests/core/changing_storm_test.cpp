#include "core/changing_storm.hpp"

namespace maniple::test {
namespace {

constexpr int kSeeds = 64;

class StormOfChanges : public testing::TestWithParam<int> {};

TEST_P(StormOfChanges, BreaksNoPromiseAndLeaksNothing) {
  ChangingStorm(storm_seed(GetParam(), kSeeds)).play();
}

INSTANTIATE_TEST_SUITE_P(Seed, StormOfChanges, testing::Range(0, kSeeds));

}  // namespace
}  // namespace maniple::test
