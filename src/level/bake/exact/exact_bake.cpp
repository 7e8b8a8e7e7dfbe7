#include "level/bake/exact/exact_bake.hpp"

#include <algorithm>
#include <deque>

#include "level/bake/exact/window_bake.hpp"
#include "level/bake/join_sides.hpp"

namespace maniple::exact {
namespace {

// Past either of these, voxels are quicker.
constexpr std::size_t kMostWindows = 64;
constexpr std::size_t kMostWindowFaces = 8000;  // in all the windows tried

constexpr double kWindowStep = 0.125;  // m; windows' sides are at multiples of this
constexpr double kLeastWindow = 0.25;  // m

/// The one level triangle that covers the footprint, if all the others lie under it and none faces up.
const Triangle* lone_floor(std::span<const store::Face> faces, const store::Footprint& footprint) {
  const auto faces_up = [](const store::Face& face) { return store::normal_of(face.corners)[1] > 0; };
  if (std::ranges::count_if(faces, faces_up) != 1) return nullptr;
  const Triangle& floor = std::ranges::find_if(faces, faces_up)->corners;
  const auto lies_under = [&](const store::Face& face) {
    return store::bounds_of(face.corners).max.y <= floor[0].y;
  };
  const bool is_lone = floor[0].y == floor[1].y && floor[0].y == floor[2].y && footprint.lies_within(floor) &&
                       std::ranges::all_of(faces, lies_under);
  return is_lone ? &floor : nullptr;
}

store::BakeInput input_within(const store::BakeInput& input, TileKey key, const nav::Bounds& bounds) {
  const Point corner = nav::point_of(key.corner());
  store::BakeInput near;
  for (std::size_t i = 0; i < input.faces.size(); ++i) {
    const auto [min, max] = store::bounds_of(input.faces[i].corners);
    if (!bounds.meets({nav::point_of(min) - corner, nav::point_of(max) - corner})) continue;
    near.faces.push_back(input.faces[i]);
    near.is_walkable.push_back(input.is_walkable[i]);
  }
  return near;
}

/// Cuts a window into parts: those clear of `overlap` and the rest, or else two halves. False if it is too
/// small.
bool split_window(nav::Bounds window, const nav::Bounds& overlap, std::vector<nav::Bounds>& parts) {
  const std::size_t before = parts.size();
  const auto cut_off = [&](double Point::* axis, Point nav::Bounds::* kept, Point nav::Bounds::* moved,
                           double at) {
    if (at < window.min.*axis + kLeastWindow || at > window.max.*axis - kLeastWindow) return;
    (parts.emplace_back(window).*kept).*axis = at;
    (window.*moved).*axis = at;
  };
  const auto floored = [](double metres) { return std::floor(metres / kWindowStep) * kWindowStep; };
  for (const auto axis : {&Point::x, &Point::z}) {
    cut_off(axis, &nav::Bounds::max, &nav::Bounds::min, floored(overlap.min.*axis));
    cut_off(axis, &nav::Bounds::min, &nav::Bounds::max, -floored(-(overlap.max.*axis)));
  }
  if (parts.size() == before) {
    const Point size = window.max - window.min;
    const auto axis = size.x > size.z ? &Point::x : &Point::z;
    cut_off(axis, &nav::Bounds::max, &nav::Bounds::min, floored(window.min.*axis + size.*axis / 2));
  }
  parts.push_back(window);
  return parts.size() > before + 1;
}

}  // namespace

std::optional<Tile> bake_exactly(TileKey key, const store::BakeInput& input,
                                 const store::BakeSettings& settings) {
  if (const Triangle* floor = lone_floor(input.faces, store::Footprint(key, settings.margin())))
    return Tile{.polygons = {whole_square(key, (*floor)[0].y)}, .floors = {*floor}};
  const store::SolidInteriors interiors(input.boxes, input.faces);
  WindowBake bake(key, kWholeTile, input, settings, interiors);
  Tile tile;
  if (!bake.find_surfaces() || !bake.append_to(tile)) return std::nullopt;
  return tile;
}

std::optional<Tile> bake_in_windows(TileKey key, const store::BakeInput& input,
                                    const store::BakeSettings& settings) {
  const store::SolidInteriors interiors(input.boxes, input.faces);
  std::vector<nav::Bounds> windows = {kWholeTile};
  std::deque<WindowBake> bakes;
  std::size_t faces = 0;
  for (std::size_t next = 0; next < windows.size(); ++next) {
    const store::BakeInput near = input_within(input, key, windows[next].grown(settings.margin()));
    faces += near.faces.size();
    if (next == kMostWindows || (next > 0 && faces > kMostWindowFaces)) return std::nullopt;
    if (bakes.emplace_back(key, windows[next], near, settings, interiors).find_surfaces()) continue;
    const std::optional<nav::Bounds> overlap = bakes.back().overlap();
    bakes.pop_back();
    if (!overlap || !split_window(windows[next], overlap->grown(settings.margin()), windows))
      return std::nullopt;
  }
  Loop corners;
  for (const WindowBake& bake : bakes) bake.append_corners(corners);
  Tile tile;
  for (WindowBake& bake : bakes) {
    bake.split_seams(corners);
    if (!bake.append_to(tile)) return std::nullopt;
  }
  store::join_sides(tile, settings.build.height / 2);
  return tile;
}

}  // namespace maniple::exact
