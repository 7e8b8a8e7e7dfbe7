#include "city.hpp"

#include <array>
#include <random>

namespace maniple::bench {
namespace {

constexpr float kHalfWall = 0.2F;  // m
constexpr float kWallHeight = 3;   // m

/// A rectangle of ground; the first of each pair is along X.
struct Plot {
  std::array<float, 2> low;
  std::array<float, 2> high;

  float size(int axis) const { return high[axis] - low[axis]; }
  int longer() const { return size(0) >= size(1) ? 0 : 1; }
};

class CityBuilder {
 public:
  CityBuilder(City& city, std::uint32_t seed) : city_(city), engine_(seed) {}

  void lay_streets(const Plot& plot) {
    const int axis = plot.longer();
    if (plot.size(axis) < 70) {
      fill_block(plot);
      return;
    }
    const float street = between(4, 10);
    for (const Plot& part : split(plot, axis, between(30, plot.size(axis) - 30), street)) lay_streets(part);
  }

 private:
  /// The standard fixes an engine's numbers, and not a distribution's.
  float between(float low, float high) { return low + (high - low) * static_cast<float>(engine_() % 1001) / 1000; }

  static std::array<Plot, 2> split(const Plot& plot, int axis, float at, float gap) {
    std::array<Plot, 2> parts = {plot, plot};
    parts[0].high[axis] = plot.low[axis] + at - gap / 2;
    parts[1].low[axis] = plot.low[axis] + at + gap / 2;
    return parts;
  }

  static Box box_on(const Plot& plot) {
    return {{plot.low[0], 0, plot.low[1]}, {plot.high[0], kWallHeight, plot.high[1]}};
  }

  /// Across a plot, at a place on one of its axes.
  void add_wall(Plot plot, int axis, float at, int doors) {
    const int along = 1 - axis;
    plot.low[axis] = at - kHalfWall;
    plot.high[axis] = at + kHalfWall;
    plot.low[along] -= kHalfWall;
    plot.high[along] += kHalfWall;
    for (; doors > 0; --doors) {
      const float stretch = plot.size(along) / static_cast<float>(doors);
      const float middle = between(1.8F, stretch - 1.8F);
      const auto [wall, rest] = split(plot, along, middle, between(1.6F, 2.4F));
      city_.boxes.push_back(box_on(wall));
      Plot door = plot;
      door.low[along] = wall.high[along];
      door.high[along] = rest.low[along];
      city_.doors.push_back(box_on(door));
      plot = rest;
    }
    city_.boxes.push_back(box_on(plot));
  }

  void divide_into_rooms(const Plot& plot) {
    const int axis = plot.longer();
    if (plot.size(axis) < 14) return;
    const float at = between(5, plot.size(axis) - 5);
    add_wall(plot, axis, plot.low[axis] + at, 1 + static_cast<int>(plot.size(1 - axis) / 15));
    for (const Plot& part : split(plot, axis, at, 0)) divide_into_rooms(part);
  }

  void fill_block(const Plot& plot) {
    if (between(0, 1) < 0.15F) {
      for (auto stalls = static_cast<int>(plot.size(0) * plot.size(1) / 150); stalls > 0; --stalls) {
        Plot stall{};
        for (const int axis : {0, 1}) {
          stall.low[axis] = between(plot.low[axis], plot.high[axis] - 5);
          stall.high[axis] = stall.low[axis] + between(0.5F, 5);
        }
        city_.boxes.push_back(box_on(stall));
      }
      return;
    }
    for (const int axis : {0, 1}) {
      add_wall(plot, axis, plot.low[axis], static_cast<int>(between(0.5F, 2.5F)));
      add_wall(plot, axis, plot.high[axis], static_cast<int>(between(0.5F, 2.5F)));
    }
    divide_into_rooms(plot);
  }

  City& city_;
  std::mt19937 engine_;
};

}  // namespace

City make_city(float side, std::uint32_t seed) {
  City city{side, {{{0, -1, 0}, {side, 0, side}}}};
  CityBuilder(city, seed).lay_streets({{5, 5}, {side - 5, side - 5}});
  return city;
}

}  // namespace maniple::bench
