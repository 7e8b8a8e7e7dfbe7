#include "core/random_operations.hpp"

namespace maniple::test {
namespace {

constexpr int kSeeds = 64;

class RandomChanges : public testing::TestWithParam<int> {};

TEST_P(RandomChanges, KeepEveryInvariantAndLeakNothing) {
  RandomOperations(random_seed_for(GetParam(), kSeeds)).play();
}

INSTANTIATE_TEST_SUITE_P(Seed, RandomChanges, testing::Range(0, kSeeds));

}  // namespace
}  // namespace maniple::test
