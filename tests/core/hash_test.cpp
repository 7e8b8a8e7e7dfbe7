// The hash reads records as words of memory. These hold it against a plain walk over their fields.
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <algorithm>
#include <cstddef>
#include <set>
#include <span>
#include <vector>

#include "maniple/mesh.hpp"
#include "world/persistence/record_sums.hpp"
#include "world/state.hpp"

namespace maniple::test {
namespace {

/// Gives each empty list two elements, so that a state has every field, and finds the bytes of every number.
struct FieldFinder {
  std::vector<std::span<std::byte>> numbers;
  std::vector<float*> floats;
  std::vector<std::span<std::byte>> plain_lists;

  template <class T>
  void number(T& value) {
    numbers.push_back(std::as_writable_bytes(std::span(&value, 1)));
    if constexpr (std::is_same_v<T, float>) floats.push_back(&value);
  }
  template <class List>
  void length(List& list) {
    if constexpr (requires { list.resize(2); }) list.resize(2);
    if constexpr (std::is_trivially_copyable_v<typename List::value_type>)
      plain_lists.push_back(std::as_writable_bytes(std::span(list)));
  }
  void record(std::string_view /*names*/) {}
};

class StateHash : public testing::Test {
 protected:
  StateHash() { visit(fields, state); }

  State state;
  FieldFinder fields;
};

TEST_F(StateHash, EveryByteOfEveryFieldChangesIt) {
  ASSERT_GT(fields.numbers.size(), 2000);
  std::set<std::uint64_t> hashes = {hash_of(state)};
  for (const std::span<std::byte>& number : fields.numbers) {
    for (std::byte& byte : number) {
      byte ^= std::byte{1};
      ASSERT_TRUE(hashes.insert(hash_of(state)).second) << "number " << &number - fields.numbers.data();
      byte ^= std::byte{1};
    }
  }
}

TEST_F(StateHash, AZeroAtTheEndOfAListChangesIt) {
  const std::uint64_t before = hash_of(state);
  state.bodies.velocities.emplace_back();
  EXPECT_NE(hash_of(state), before);
}

TEST_F(StateHash, TheSignOfAFloatCountsUnlessItIsZero) {
  const auto hash_with = [&](float* field, float value) {
    *field = value;
    return hash_of(state);
  };
  for (float* field : fields.floats) {
    ASSERT_EQ(hash_with(field, -0.0F), hash_with(field, 0.0F));
    ASSERT_NE(hash_with(field, -1), hash_with(field, 1));
  }
  const std::uint64_t before = hash_of(state);
  state.bodies.ids[0].index = 0x80000000;
  EXPECT_NE(hash_of(state), before) << "an integer with the bits of -0";
}

TEST_F(StateHash, PaddingAndDerivedMembersDoNotChangeIt) {
  const std::uint64_t before = hash_of(state);
  std::set<const std::byte*> of_state;
  for (const std::span<std::byte> number : fields.numbers) {
    for (const std::byte& byte : number) of_state.insert(&byte);
  }
  std::size_t changed = 0;
  for (const std::span<std::byte> list : fields.plain_lists) {
    for (std::byte& byte : list) {
      if (of_state.contains(&byte)) continue;
      byte = std::byte{1};
      ++changed;
    }
  }
  state.ledger.epoch = {7};
  EXPECT_GT(changed, 100);
  EXPECT_NE(state.bodies.rows[0].surface.value, nullptr);
  EXPECT_EQ(hash_of(state), before);
}

TEST(MeshHash, IsWhatFilesHold) {
  const Mesh mesh = {.vertices = {{0, -0.0F, 0}, {1, 2, 3}, {4, 5, 6}}, .triangles = {{0, 1, 2}}};
  EXPECT_EQ(hash_of(mesh), 0x09b0918f0f159dd8U);
}

/// One record as platforms with different pointers would lay it out.
template <class Pointer>
struct PortedRecord {
  std::uint8_t flag = 0;
  Derived<Pointer> pointer;
  float measure = 0;
  std::uint16_t small = 0;
  std::uint64_t large = 0;
};
MANIPLE_FIELDS(PortedRecord<std::uint32_t>, flag, pointer, measure, small, large)
MANIPLE_FIELDS(PortedRecord<std::uint64_t>, flag, pointer, measure, small, large)

template <class Pointer>
std::vector<std::uint64_t> ported_sums(std::size_t count, std::size_t swapped_with_first = 0) {
  std::vector<PortedRecord<Pointer>> records;
  records.reserve(count);
  for (std::size_t number = 0; number < count; ++number) {
    const auto i = static_cast<std::uint8_t>(number);
    records.push_back({i, {~Pointer{i}}, -static_cast<float>(i % 3), 999, ~std::uint64_t{i}});
  }
  std::swap(records.front(), records[swapped_with_first]);
  std::vector<std::uint64_t> sums(count);
  sums.resize(RecordLayout<PortedRecord<Pointer>>::sum(records, sums.data()));
  return sums;
}

TEST(RecordSums, AreTheSameForAnySizeOfPointerOnEveryVectorTarget) {
  static_assert(sizeof(PortedRecord<std::uint32_t>) < sizeof(PortedRecord<std::uint64_t>));
  for (std::size_t count = 1; count <= 3 * kRecordsPerSum; ++count) {
    const std::vector<std::uint64_t> expected = ported_sums<std::uint32_t>(count);
    EXPECT_EQ(expected.size(), (count + kRecordsPerSum - 1) / kRecordsPerSum);
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
      hwy::SetSupportedTargetsForTest(target);
      hwy::GetChosenTarget().Update(target);
      EXPECT_EQ(ported_sums<std::uint64_t>(count), expected) << count << " on " << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
    hwy::GetChosenTarget().Update(hwy::SupportedTargets());
  }
}

TEST(RecordSums, DependOnTheOrderOfTheRecords) {
  constexpr std::size_t kCount = 2 * kRecordsPerSum + 3;
  std::set<std::vector<std::uint64_t>> seen;
  for (std::size_t other = 0; other < kCount; ++other) seen.insert(ported_sums<std::uint64_t>(kCount, other));
  EXPECT_EQ(seen.size(), kCount);
}

}  // namespace
}  // namespace maniple::test
