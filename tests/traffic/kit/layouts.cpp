#include "traffic/kit/layouts.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "base/angle.hpp"

namespace maniple::traffic_kit {
namespace {

constexpr float kPlotSide = 7.5F;  // m: five soldiers at the default spacing, and room to the edge
constexpr float kPlotPitch = 9;    // m, which leaves an aisle between two groups
constexpr float kYardHalf = 14;    // m to each side of a yard's mouth: three plots across
constexpr float kYardDepth = 22;   // m: an apron, a row of starts and a row of goals
constexpr float kApron = 3;        // m
constexpr float kWallHalf = 0.2F;  // m, half the thickness of a thin wall
constexpr float kStorey = 3;       // m
constexpr std::array<Vec2, 4> kArms = {{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

Box box_between(Vec2 a, Vec2 b, float bottom, float top) {
  return {{std::min(a.x, b.x), bottom, std::min(a.z, b.z)}, {std::max(a.x, b.x), top, std::max(a.z, b.z)}};
}

void add_floor(Layout& layout, Vec2 a, Vec2 b, float height = 0) {
  layout.boxes.push_back(box_between(a, b, height - 1, height));
}

void add_wall(Layout& layout, Vec2 a, Vec2 b) { layout.boxes.push_back(box_between(a, b, 0, kStorey)); }

/// The same wall in each quadrant.
void add_mirrored_walls(Layout& layout, Vec2 a, Vec2 b) {
  for (const float x : {-1.0F, 1.0F}) {
    for (const float z : {-1.0F, 1.0F}) add_wall(layout, {a.x * x, a.z * z}, {b.x * x, b.z * z});
  }
}

/// Open ground that begins `offset` metres along one of the arms.
struct Yard {
  Vec2 arm;
  float offset = 0;
  float height = 0;

  /// Starts are in row 0 and goals in row 1, so that no goal is on a start.
  Plot plot(int row, int column) const {
    const Vec2 at = {offset + kApron + (static_cast<float>(row) + 0.5F) * kPlotPitch,
                     static_cast<float>(column - 1) * kPlotPitch};
    return {raised(turned(arm, at), height), row == 0 ? -arm : arm, kPlotSide};
  }
};

/// Each yard sends up to three groups to other yards: all by the same turn, or each column by its own.
void add_yards(Layout& layout, const std::vector<Yard>& yards, Dice& dice) {
  const int count = static_cast<int>(yards.size());
  for (const Yard& yard : yards) {
    add_floor(layout, turned(yard.arm, {yard.offset, -kYardHalf}),
              turned(yard.arm, {yard.offset + kYardDepth, kYardHalf}), yard.height);
  }
  std::vector<int> from_columns = {0, 1, 2};
  std::vector<int> to_columns = from_columns;
  shuffle(from_columns, dice);
  shuffle(to_columns, dice);
  const int groups = 1 + dice.below(3);
  const bool turns_differ = dice.one_in(2);
  int turn = count == 4 && dice.one_in(3) ? 2 : 1 + dice.below(count - 1);
  for (int group = 0; group < groups; ++group) {
    for (int from = 0; from < count; ++from) {
      const int to = (from + turn) % count;
      layout.journeys.push_back(
          {yards[from].plot(0, from_columns[group]), yards[to].plot(1, to_columns[group]), 1 + to});
    }
    if (turns_differ) turn = 1 + dice.below(count - 1);
  }
}

void add_opposite_yards(Layout& layout, float offset, Dice& dice) {
  add_yards(layout, {{kArms[0], offset}, {kArms[2], offset}}, dice);
}

/// Two yards, and between them a block with parallel gaps at `middles`, in rising order of Z.
Layout two_yards_and_gaps(float half_length, const std::vector<float>& middles, float width, Dice& dice) {
  Layout layout;
  add_floor(layout, {-half_length, -kYardHalf}, {half_length, kYardHalf});
  float from = -kYardHalf;
  for (const float middle : middles) {
    add_wall(layout, {-half_length, from}, {half_length, middle - width / 2});
    from = middle + width / 2;
  }
  add_wall(layout, {-half_length, from}, {half_length, kYardHalf});
  add_opposite_yards(layout, half_length, dice);
  return layout;
}

/// Square cells with thin walls between them, centred on the origin. Cells are numbered along X first.
struct Grid {
  int across = 0;
  float side = 0;  ///< m, clear

  int cells() const { return across * across; }
  float pitch() const { return side + 2 * kWallHalf; }
  float half() const { return pitch() * static_cast<float>(across) / 2; }

  Vec2 centre(int cell) const {
    const int row = cell / across;
    return {(static_cast<float>(cell % across) + 0.5F) * pitch() - half(),
            (static_cast<float>(row) + 0.5F) * pitch() - half()};
  }

  /// -1 at the border.
  int neighbour(int cell, int arm) const {
    const int x = cell % across + static_cast<int>(kArms.at(arm).x);
    const int z = cell / across + static_cast<int>(kArms.at(arm).z);
    return x < 0 || z < 0 || x >= across || z >= across ? -1 : z * across + x;
  }

  /// The wall on one side of a cell, with a gap of `gap` metres whose middle is `aside` from the wall's.
  void add_side(Layout& layout, int cell, int arm, float gap = 0, float aside = 0) const {
    const float end = pitch() / 2 + kWallHalf;
    const auto add_part = [&](float from, float to) {
      add_wall(layout, centre(cell) + turned(kArms.at(arm), {side / 2, from}),
               centre(cell) + turned(kArms.at(arm), {end, to}));
    };
    add_part(-end, aside - gap / 2);
    add_part(aside + gap / 2, end);
  }

  /// `count` groups, each of which goes to the cell that another leaves.
  void add_journeys(Layout& layout, int count, bool suit_squads, Dice& dice) const {
    std::vector<int> order(cells());
    std::iota(order.begin(), order.end(), 0);
    shuffle(order, dice);
    const auto plot = [&](int place) {
      return Plot{raised(centre(order[place % count])), dice.among(kArms), std::min(side, kPlotSide)};
    };
    for (int i = 0; i < count; ++i) layout.journeys.push_back({plot(i), plot(i + 1), 0, suit_squads});
  }
};

/// Which sides of each cell are open, by arm: a spanning tree from a randomised depth-first search.
std::vector<std::array<bool, 4>> carve_maze(const Grid& grid, Dice& dice) {
  std::vector<std::array<bool, 4>> open(grid.cells());
  std::vector<int> trail = {dice.below(grid.cells())};
  while (!trail.empty()) {
    const int cell = trail.back();
    std::vector<int> arms;
    for (int arm = 0; arm < 4; ++arm) {
      const int next = grid.neighbour(cell, arm);
      if (next >= 0 && open[next] == std::array<bool, 4>{}) arms.push_back(arm);
    }
    if (arms.empty()) {
      trail.pop_back();
      continue;
    }
    const int arm = dice.among(arms);
    trail.push_back(grid.neighbour(cell, arm));
    open[cell].at(arm) = open[trail.back()].at((arm + 2) % 4) = true;
  }
  return open;
}

}  // namespace

Layout lay_out_door(float width, Dice& dice) {
  const float middle = dice.between(-5, 5);
  return two_yards_and_gaps(kWallHalf, {middle}, width, dice);
}

Layout lay_out_streets(float width, Dice& dice) {
  const float half_length = dice.between(4, 14);
  const auto middles = dice.one_of<std::vector<float>>({{0}, {0}, {-6, 6}, {-9, 0, 9}});
  Layout layout = two_yards_and_gaps(half_length, middles, width, dice);
  if (dice.one_in(2)) return layout;
  const float side = std::min(width, kPlotSide);
  const float pitch = side + 1;
  const int count = std::min(1 + dice.below(6), static_cast<int>(2 * half_length / pitch));
  for (const float middle : middles) {
    for (int i = 0; i < count; ++i)
      layout.parked.push_back({{static_cast<float>(2 * i + 1 - count) * pitch / 2, 0, middle}, {1, 0}, side});
  }
  return layout;
}

Layout lay_out_junction(float width, Dice& dice) {
  const float half = kYardHalf + dice.between(1, 4);
  Layout layout;
  add_floor(layout, {-half, -half}, {half, half});
  add_mirrored_walls(layout, {width / 2, width / 2}, {half, half});
  std::vector<Yard> yards = {{kArms[0], half}, {kArms[1], half}, {kArms[2], half}};
  if (dice.one_in(3)) {
    add_wall(layout, {-width / 2, -half}, {width / 2, -width / 2});
  } else {
    yards.push_back({kArms[3], half});
  }
  add_yards(layout, yards, dice);
  return layout;
}

Layout lay_out_ring(float width, Dice& dice) {
  const float house = std::max(dice.between(3, 7), width / 2 + 1);
  const float outer = house + width;
  const float half = std::max(kYardHalf, outer) + 1;
  Layout layout;
  add_floor(layout, {-half, -half}, {half, half});
  add_wall(layout, {-house, -house}, {house, house});
  add_mirrored_walls(layout, {outer, width / 2}, {half, outer});
  if (dice.one_in(3)) {
    add_mirrored_walls(layout, {0, outer}, {half, half});
    add_opposite_yards(layout, half, dice);
  } else {
    add_mirrored_walls(layout, {width / 2, outer}, {half, half});
    add_yards(layout, {{kArms[0], half}, {kArms[1], half}, {kArms[2], half}, {kArms[3], half}}, dice);
  }
  return layout;
}

Layout lay_out_rooms(float width, Dice& dice) {
  const Grid grid = {2 + dice.below(3), std::max(dice.between(7, 11), width + 2)};
  Layout layout = {.most_abreast = 4};
  add_floor(layout, {-grid.half(), -grid.half()}, {grid.half(), grid.half()});
  const float play = (grid.side - width) / 2;
  for (int cell = 0; cell < grid.cells(); ++cell) {
    for (const int arm : {0, 1}) {
      if (grid.neighbour(cell, arm) >= 0) grid.add_side(layout, cell, arm, width, dice.between(-play, play));
    }
  }
  grid.add_journeys(layout, grid.cells() - dice.below(grid.cells() / 3), true, dice);
  return layout;
}

Layout lay_out_maze(float width, Dice& dice) {
  // An odd number of cells, so that the middle row leads out to the yards.
  const Grid grid = {std::clamp(static_cast<int>(22 / width) | 1, 3, 9), width};
  std::vector<std::array<bool, 4>> open = carve_maze(grid, dice);
  for (int loops = dice.below(grid.across); loops > 0; --loops) {
    const int cell = dice.below(grid.cells());
    if (grid.neighbour(cell, 1) >= 0) open[cell][1] = true;
  }
  const int entrance = grid.across / 2 * grid.across;
  open[entrance][2] = open[entrance + grid.across - 1][0] = true;

  Layout layout = {.most_abreast = 4};
  const float half = grid.half() + kWallHalf;
  add_floor(layout, {-half, -half}, {half, half});
  for (int cell = 0; cell < grid.cells(); ++cell) {
    for (int arm = 0; arm < 4; ++arm) {
      if (arm < 2 || grid.neighbour(cell, arm) < 0)
        grid.add_side(layout, cell, arm, open[cell].at(arm) ? width : 0);
    }
  }
  add_opposite_yards(layout, half, dice);
  grid.add_journeys(layout, 2 + dice.below(grid.cells() / 3), false, dice);
  return layout;
}

/// A link has no width, so a greater `width` gives more links.
Layout lay_out_links(float width, Dice& dice) {
  const int count = std::clamp(static_cast<int>(width / 2) + 1, 1, 4);
  const float speed = dice.between(1.5F, 4);
  const bool two_way = count == 1 || !dice.one_in(3);
  Layout layout = {.most_abreast = 3, .passing = 2 * kStorey / speed};
  for (int i = 0; i < count; ++i) {
    const float z = 2.5F * static_cast<float>(2 * i + 1 - count);
    LinkDef link = {.from = {-1.75F, 0, z}, .to = {1.75F, kStorey, z}};
    link.two_way = two_way;
    link.speed = speed;
    if (i % 2 == 1) std::swap(link.from, link.to);
    layout.links.push_back(link);
  }
  add_yards(layout, {{kArms[0], 0.25F, kStorey}, {kArms[2], 0.25F}}, dice);
  return layout;
}

}  // namespace maniple::traffic_kit
