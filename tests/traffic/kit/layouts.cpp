#include "traffic/kit/layouts.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "base/angle.hpp"

namespace maniple::traffic_kit {
namespace {

constexpr float kPlotSide = 7.5F;  // m: five soldiers at the default spacing, and room to the edge
constexpr float kPlotPitch = 9;    // m, which leaves an aisle between two groups
constexpr float kPlazaHalf = 14;   // m to each side of a plaza's mouth: three plots across
constexpr float kPlazaDepth = 22;  // m: an apron, a row of starts and a row of goals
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
struct Plaza {
  Vec2 arm;
  float offset = 0;
  float height = 0;

  /// Starts are in row 0 and goals in row 1, so that no goal is on a start.
  Plot plot(int row, int column) const {
    const Vec2 at = {offset + kApron + (static_cast<float>(row) + 0.5F) * kPlotPitch,
                     static_cast<float>(column - 1) * kPlotPitch};
    return {with_y(turned(arm, at), height), row == 0 ? -arm : arm, kPlotSide};
  }
};

/// Each plaza sends up to three groups to other plazas: all by the same turn, or each column by its own.
void add_plazas(Layout& layout, const std::vector<Plaza>& plazas, Rng& rng) {
  const int count = static_cast<int>(plazas.size());
  for (const Plaza& plaza : plazas) {
    add_floor(layout, turned(plaza.arm, {plaza.offset, -kPlazaHalf}),
              turned(plaza.arm, {plaza.offset + kPlazaDepth, kPlazaHalf}), plaza.height);
  }
  std::vector<int> from_columns = {0, 1, 2};
  std::vector<int> to_columns = from_columns;
  shuffle(from_columns, rng);
  shuffle(to_columns, rng);
  const int groups = 1 + rng.below(3);
  const bool turns_differ = rng.one_in(2);
  int turn = count == 4 && rng.one_in(3) ? 2 : 1 + rng.below(count - 1);
  for (int group = 0; group < groups; ++group) {
    for (int from = 0; from < count; ++from) {
      const int to = (from + turn) % count;
      layout.journeys.push_back(
          {plazas[from].plot(0, from_columns[group]), plazas[to].plot(1, to_columns[group]), 1 + to});
    }
    if (turns_differ) turn = 1 + rng.below(count - 1);
  }
}

void add_opposite_plazas(Layout& layout, float offset, Rng& rng) {
  add_plazas(layout, {{kArms[0], offset}, {kArms[2], offset}}, rng);
}

/// Two plazas, and between them a block with parallel gaps at `middles`, in rising order of Z.
Layout two_plazas_and_gaps(float half_length, const std::vector<float>& middles, float width, Rng& rng) {
  Layout layout;
  add_floor(layout, {-half_length, -kPlazaHalf}, {half_length, kPlazaHalf});
  float from = -kPlazaHalf;
  for (const float middle : middles) {
    add_wall(layout, {-half_length, from}, {half_length, middle - width / 2});
    from = middle + width / 2;
  }
  add_wall(layout, {-half_length, from}, {half_length, kPlazaHalf});
  add_opposite_plazas(layout, half_length, rng);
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

  /// Adds `count` groups, each of which goes to the cell that another leaves.
  void add_journeys(Layout& layout, int count, bool suit_squads, Rng& rng) const {
    std::vector<int> order(cells());
    std::iota(order.begin(), order.end(), 0);
    shuffle(order, rng);
    const auto plot = [&](int place) {
      return Plot{with_y(centre(order[place % count])), rng.among(kArms), std::min(side, kPlotSide)};
    };
    for (int i = 0; i < count; ++i) layout.journeys.push_back({plot(i), plot(i + 1), 0, suit_squads});
  }
};

/// Which sides of each cell are open, by arm: a spanning tree from a randomised depth-first search.
std::vector<std::array<bool, 4>> carve_maze(const Grid& grid, Rng& rng) {
  std::vector<std::array<bool, 4>> open(grid.cells());
  std::vector<int> trail = {rng.below(grid.cells())};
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
    const int arm = rng.among(arms);
    trail.push_back(grid.neighbour(cell, arm));
    open[cell].at(arm) = open[trail.back()].at((arm + 2) % 4) = true;
  }
  return open;
}

}  // namespace

Layout lay_out_door(float width, Rng& rng) {
  const float middle = rng.between(-5, 5);
  return two_plazas_and_gaps(kWallHalf, {middle}, width, rng);
}

Layout lay_out_streets(float width, Rng& rng) {
  const float half_length = rng.between(4, 14);
  const auto middles = rng.one_of<std::vector<float>>({{0}, {0}, {-6, 6}, {-9, 0, 9}});
  Layout layout = two_plazas_and_gaps(half_length, middles, width, rng);
  if (rng.one_in(2)) return layout;
  const float side = std::min(width, kPlotSide);
  const float pitch = side + 1;
  const int count = std::min(1 + rng.below(6), static_cast<int>(2 * half_length / pitch));
  for (const float middle : middles) {
    for (int i = 0; i < count; ++i)
      layout.parked.push_back({{static_cast<float>(2 * i + 1 - count) * pitch / 2, 0, middle}, {1, 0}, side});
  }
  return layout;
}

Layout lay_out_junction(float width, Rng& rng) {
  const float half = kPlazaHalf + rng.between(1, 4);
  Layout layout;
  add_floor(layout, {-half, -half}, {half, half});
  add_mirrored_walls(layout, {width / 2, width / 2}, {half, half});
  std::vector<Plaza> plazas = {{kArms[0], half}, {kArms[1], half}, {kArms[2], half}};
  if (rng.one_in(3)) {
    add_wall(layout, {-width / 2, -half}, {width / 2, -width / 2});
  } else {
    plazas.push_back({kArms[3], half});
  }
  add_plazas(layout, plazas, rng);
  return layout;
}

Layout lay_out_ring(float width, Rng& rng) {
  const float house = std::max(rng.between(3, 7), width / 2 + 1);
  const float outer = house + width;
  const float half = std::max(kPlazaHalf, outer) + 1;
  Layout layout;
  add_floor(layout, {-half, -half}, {half, half});
  add_wall(layout, {-house, -house}, {house, house});
  add_mirrored_walls(layout, {outer, width / 2}, {half, outer});
  if (rng.one_in(3)) {
    add_mirrored_walls(layout, {0, outer}, {half, half});
    add_opposite_plazas(layout, half, rng);
  } else {
    add_mirrored_walls(layout, {width / 2, outer}, {half, half});
    add_plazas(layout, {{kArms[0], half}, {kArms[1], half}, {kArms[2], half}, {kArms[3], half}}, rng);
  }
  return layout;
}

Layout lay_out_rooms(float width, Rng& rng) {
  const Grid grid = {2 + rng.below(3), std::max(rng.between(7, 11), width + 2)};
  Layout layout = {.most_abreast = 4};
  add_floor(layout, {-grid.half(), -grid.half()}, {grid.half(), grid.half()});
  const float play = (grid.side - width) / 2;
  for (int cell = 0; cell < grid.cells(); ++cell) {
    for (const int arm : {0, 1}) {
      if (grid.neighbour(cell, arm) >= 0) grid.add_side(layout, cell, arm, width, rng.between(-play, play));
    }
  }
  grid.add_journeys(layout, grid.cells() - rng.below(grid.cells() / 3), true, rng);
  return layout;
}

Layout lay_out_maze(float width, Rng& rng) {
  // An odd number of cells, so that the middle row leads out to the plazas.
  const Grid grid = {std::clamp(static_cast<int>(22 / width) | 1, 3, 9), width};
  std::vector<std::array<bool, 4>> open = carve_maze(grid, rng);
  for (int loops = rng.below(grid.across); loops > 0; --loops) {
    const int cell = rng.below(grid.cells());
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
  add_opposite_plazas(layout, half, rng);
  grid.add_journeys(layout, 2 + rng.below(grid.cells() / 3), false, rng);
  return layout;
}

/// A link has no width, so a greater `width` gives more links.
Layout lay_out_links(float width, Rng& rng) {
  const int count = std::clamp(static_cast<int>(width / 2) + 1, 1, 4);
  const float speed = rng.between(1.5F, 4);
  const bool two_way = count == 1 || !rng.one_in(3);
  Layout layout = {.most_abreast = 3, .passing = 2 * kStorey / speed};
  for (int i = 0; i < count; ++i) {
    const float z = 2.5F * static_cast<float>(2 * i + 1 - count);
    LinkDef link = {.from = {-1.75F, 0, z}, .to = {1.75F, kStorey, z}};
    link.two_way = two_way;
    link.speed = speed;
    if (i % 2 == 1) std::swap(link.from, link.to);
    layout.links.push_back(link);
  }
  add_plazas(layout, {{kArms[0], 0.25F, kStorey}, {kArms[2], 0.25F}}, rng);
  return layout;
}

}  // namespace maniple::traffic_kit
