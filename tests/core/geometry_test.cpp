#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <numbers>
#include <numeric>
#include <random>

#include "base/angle.hpp"
#include "crowd/proximity_grid.hpp"
#include "geometry/edge_sliding.hpp"
#include "geometry/enclosure.hpp"
#include "geometry/slot_assignment.hpp"

namespace maniple::test {
namespace {

int pick(int least, int most) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

/// A random point on a lattice, so that ties and coincident points are common.
Vec2 pick_point(int half, float pitch) {
  return Vec2{static_cast<float>(pick(-half, half)), static_cast<float>(pick(-half, half))} * pitch;
}

double cost(const std::vector<Vec2>& agents, const std::vector<Vec2>& slots,
            const std::vector<std::uint32_t>& slot_of) {
  double total = 0;
  for (std::size_t i = 0; i < agents.size(); ++i) {
    total += std::pow(double{agents[i].x} - slots[slot_of[i]].x, 2) +
             std::pow(double{agents[i].z} - slots[slot_of[i]].z, 2);
  }
  return total;
}

std::vector<std::uint32_t> in_order(std::size_t count) {
  std::vector<std::uint32_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  return order;
}

std::vector<std::uint32_t> assigned(const std::vector<Vec2>& agents, const std::vector<Vec2>& slots,
                                    bool is_one_pass = false) {
  SlotAssignment assignment = {.agents = agents, .slots = slots, .is_one_pass = is_one_pass};
  while (!assignment.is_done()) assignment.improve();
  return assignment.slot_of;
}

/// The share by which the cost exceeds the optimum, for slots made by stretching the agents along the axes.
/// That map is the gradient of a convex function, so each agent's own image is known to be its best slot.
double excess_when_stretched(std::size_t count, bool is_one_pass = false) {
  std::mt19937 random(1);
  std::vector<Vec2> agents(count);
  std::vector<Vec2> slots(count);
  std::vector<std::uint32_t> best = in_order(count);
  std::shuffle(best.begin(), best.end(), random);
  for (std::size_t i = 0; i < count; ++i) {
    agents[i] =
        Vec2{static_cast<float>(random() % 6400), static_cast<float>(random() % 6400)} * 0.01F - Vec2{32, 32};
    slots[best[i]] = {1.5F * agents[i].x, 0.7F * agents[i].z};
  }
  const std::vector<std::uint32_t> found = assigned(agents, slots, is_one_pass);
  EXPECT_TRUE(std::ranges::is_permutation(found, best));
  return cost(agents, slots, found) / cost(agents, slots, best) - 1;
}

TEST(Assignment, CostsNoMoreThanTheBestOfAllPermutations) {
  EXPECT_TRUE(rc::check([] {
    std::vector<Vec2> agents(static_cast<std::size_t>(pick(0, 7)));
    std::vector<Vec2> slots(agents.size());
    const int half = pick(1, 30);
    const Vec2 march = pick_point(2, 4000);
    for (Vec2& agent : agents) agent = pick_point(half, 0.5F);
    for (Vec2& slot : slots) slot = march + pick_point(half, 0.5F);
    const std::vector<std::uint32_t> found = assigned(agents, slots);
    std::vector<std::uint32_t> other = in_order(agents.size());
    RC_ASSERT(std::ranges::is_permutation(found, other));
    double least = cost(agents, slots, other);
    while (std::ranges::next_permutation(other).found) least = std::min(least, cost(agents, slots, other));
    RC_ASSERT(cost(agents, slots, found) <= least + 0.01);
  }));
}

TEST(Assignment, IsExactUpToItsLimit) { EXPECT_LT(excess_when_stretched(kExactAssignment), 1e-6); }

TEST(Assignment, IsNearlyTheBestAboveItsLimit) {
  for (const std::size_t count : {kExactAssignment + 1, 5 * kExactAssignment})
    EXPECT_LT(excess_when_stretched(count), 0.02) << count;
}

TEST(Assignment, OnePassGivesAPermutationCloseToTheBest) {
  EXPECT_LT(excess_when_stretched(5 * kExactAssignment, true), 0.1);
}

/// A random star-shaped room round the origin, with notches and sharp points.
std::vector<Edge> pick_room() {
  std::vector<Vec3> corners(static_cast<std::size_t>(pick(4, 14)));
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const float angle =
        2 * std::numbers::pi_v<float> * static_cast<float>(i) / static_cast<float>(corners.size());
    corners[i] = with_y(Vec2{std::cos(angle), std::sin(angle)} * (static_cast<float>(pick(3, 30)) / 10));
  }
  std::vector<Edge> edges(corners.size());
  for (std::size_t i = 0; i < corners.size(); ++i) edges[i] = {corners[i], corners[(i + 1) % corners.size()]};
  return edges;
}

bool crosses(const Edge& edge, Vec3 from, Vec3 to) {
  const auto side = [](Vec3 a, Vec3 b, Vec3 point) { return cross(offset_xz(a, b), offset_xz(a, point)); };
  return side(edge.from, edge.to, from) * side(edge.from, edge.to, to) < 0 &&
         side(from, to, edge.from) * side(from, to, edge.to) <= 0;
}

TEST(Slide, NeverCrossesAnEdgeNorLengthensAStep) {
  EXPECT_TRUE(rc::check([] {
    const std::vector<Edge> edges = pick_room();
    Vec3 at;
    for (int push = 0; push < 10; ++push) {
      const Vec2 desired = pick_point(50, 0.01F);
      for (int substep = 0; substep < 20; ++substep) {
        const Vec2 step = slide_along(edges, at, desired);
        RC_ASSERT(length(step) <= length(desired) + 1e-5F);
        RC_ASSERT(
            std::ranges::none_of(edges, [&](const Edge& edge) { return crosses(edge, at, at + step); }));
        at = at + step;
      }
    }
  }));
}

TEST(Slide, KeepsThePartOfAStepThatRunsAlongTheEdge) {
  const std::vector<Edge> edges = {{{-5, 0, 0}, {5, 0, 0}}};
  const Vec2 step = slide_along(edges, {0, 0, 0.1F}, {0.3F, -0.3F});
  EXPECT_NEAR(step.x, 0.3, 1e-5);
  EXPECT_NEAR(step.z, kSkin - 0.1, 1e-5);
  EXPECT_EQ(slide_along(edges, {0, 0, 0.1F}, {0.3F, 0.3F}), (Vec2{0.3F, 0.3F}));
}

TEST(Slide, AStepThatClipsTheEndOfAnEdgeIsOnlyTurnedClearOfIt) {
  const std::vector<Edge> edges = {{{-5, 0, 0}, {0, 0, 0}}};
  const Vec2 step = slide_along(edges, {-0.1F, 0, 0.1F}, {0.2F, -0.2F});
  EXPECT_NEAR(step.z, -0.2, 0.03);
  EXPECT_FALSE(crosses(edges[0], {-0.1F, 0, 0.1F}, Vec3{-0.1F, 0, 0.1F} + step));
}

TEST(Grid, ASearchMeetsEveryNeighbourAndNoPointTwice) {
  EXPECT_TRUE(rc::check([] {
    const float cell = static_cast<float>(pick(2, 30)) / 10;
    const Vec2 far_apart = pick_point(3, 9000);
    const int half = pick(1, 300);
    std::vector<Vec3> points(static_cast<std::size_t>(pick(1, 120)));
    for (Vec3& point : points)
      point = with_y(pick_point(half, 0.25F) + far_apart * static_cast<float>(pick(0, 1)));
    ProximityGrid grid;
    grid.sort(points, cell);
    const float reach = cell * static_cast<float>(pick(1, 140) << 4 * pick(0, 5)) / 10;
    for (std::uint32_t i = 0; i < points.size(); ++i) {
      RC_ASSERT(grid.order()[grid.indices()[i]] == i);
      std::vector<int> met(points.size());
      ProximityGrid::Runs runs(grid, flat(points[i]), reach);
      for (std::uint32_t begin = 0, end = 0; runs.next(begin, end);) {
        for (std::uint32_t place = begin; place < end; ++place) ++met[grid.order()[place]];
      }
      RC_ASSERT(std::ranges::max(met) == 1);
      for (std::size_t j = 0; j < points.size(); ++j) {
        if (met[j] == 0) RC_ASSERT(distance_xz(points[i], points[j]) >= reach);
      }
    }
  }));
}

TEST(Enclosure, ShieldsAlongOneLineAreAsFarApartAsTheirEnds) {
  for (int degrees = 0; degrees < 360; ++degrees) {
    const Vec2 along = rotation(radians(static_cast<float>(degrees - 180)));
    const Vec2 side = right_of(along);
    // A square of side 6, with a gap of 1 m in the middle of one side.
    const std::vector<Barrier> barriers = {{side * 3 + along * 1.75F, along * 1.25F, 0, 0.3F},
                                           {side * 3 - along * 1.75F, along * 1.25F, 0, 0.3F},
                                           {side * -3, along * 3, 0, 0.3F},
                                           {along * 3, side * 3, 0, 0.3F},
                                           {along * -3, side * 3, 0, 0.3F}};
    Enclosure enclosure;
    enclosure.set(barriers);
    EXPECT_NEAR(enclosure.widest_gap({}, {100, 37}).value_or(BarrierGap{}).slack, 0.4F, 1e-3F) << degrees;
  }
}

}  // namespace
}  // namespace maniple::test
