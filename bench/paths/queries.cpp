#include "queries.hpp"

#include <DetourNavMeshQuery.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <stdexcept>

#include "../detour_mesh.hpp"
#include "../measure.hpp"
#include "level/graph/update_graph.hpp"
#include "level/navmesh/query/point_queries.hpp"
#include "level/navmesh/update/build_navmesh.hpp"

namespace maniple::bench {
namespace {

constexpr int kRepeats = 3;
constexpr int kMostNodes = 65535;  // Detour's own limit
constexpr int kLongestPath = 8192;

struct Range {
  float least;
  float most;
  int trips;
};
constexpr std::array<Range, 4> kRanges = {{{2, 10, 1000}, {10, 30, 1000}, {30, 150, 500}, {400, 2000, 200}}};

/// Detour is given the polygons of both ends for nothing, where Maniple's time includes finding them.
class DetourPaths {
 public:
  explicit DetourPaths(const nav::NavMesh& source) {
    copy_to_detour(source, mesh_);
    if (dtStatusFailed(query_.init(&mesh_, kMostNodes))) throw std::runtime_error("Detour has no memory");
  }

  std::array<dtPolyRef, 2> polygons_of(const Trip& trip) const {
    constexpr std::array<float, 3> kReach = {0.1F, 1, 0.1F};
    std::array<dtPolyRef, 2> found{};
    query_.findNearestPoly(&trip.from.x, kReach.data(), &filter_, found.data(), nullptr);
    query_.findNearestPoly(&trip.to.x, kReach.data(), &filter_, &found[1], nullptr);
    return found;
  }

  /// The path with both its ends, or none if Detour gave up.
  std::span<const Vec3> find(const Trip& trip, const std::array<dtPolyRef, 2>& ends) {
    int polygons = 0;
    int corners = 0;
    query_.findPath(ends[0], ends[1], &trip.from.x, &trip.to.x, &filter_, corridor_.data(), &polygons,
                    kLongestPath);
    if (polygons == 0 || corridor_[polygons - 1] != ends[1]) return {};
    query_.findStraightPath(&trip.from.x, &trip.to.x, corridor_.data(), polygons, &corners_[0].x, nullptr,
                            nullptr, &corners, kLongestPath);
    return std::span(corners_).first(corners);
  }

 private:
  dtNavMesh mesh_;
  dtNavMeshQuery query_;
  dtQueryFilter filter_;
  std::vector<dtPolyRef> corridor_ = std::vector<dtPolyRef>(kLongestPath);
  std::vector<Vec3> corners_ = std::vector<Vec3>(kLongestPath);
};

float length_through(const Trip& trip, std::span<const Vec3> corners) {
  float sum = 0;
  Vec3 from = trip.from;
  for (const Vec3 corner : corners) sum += distance_xz(std::exchange(from, corner), corner);
  return sum + distance_xz(from, trip.to);
}

/// By the exact search with no limit, which the tests hold against a visibility graph.
float shortest(const nav::NavMesh& mesh, const Trip& trip) {
  nav::CorridorSearch corridors;
  nav::Refiner refiner(corridors);
  refiner.begin(mesh, nav::location_at(mesh, trip.from).on);
  refiner.pass(nav::polygon_point(mesh, nav::location_at(mesh, trip.to).on), kAnyWork);
  return refiner.tighten();
}

struct Totals {
  double seconds = std::numeric_limits<double>::max();
  double excess = 0;
  double worst = 0;
  int found = 0;

  void note(float length, float least) {
    excess += length / least - 1;
    worst = std::max<double>(worst, length / least - 1);
    ++found;
  }

  template <class Work>
  void time(std::size_t trips, const Work& work) {
    const double start = processor_seconds();
    for (std::size_t trip = 0; trip < trips; ++trip) work(trip);
    seconds = std::min(seconds, (processor_seconds() - start) / static_cast<double>(trips));
  }
};

void compare_range(TestGround& ground, DetourPaths& detour, const Range& range) {
  std::vector<Trip> trips;
  std::vector<std::array<dtPolyRef, 2>> ends;
  while (std::ssize(trips) < range.trips) {
    const std::optional<Trip> trip = ground.random_trip(range.least, range.most);
    if (!trip) return;
    trips.push_back(*trip);
    ends.push_back(detour.polygons_of(*trip));
  }
  Totals ours;
  Totals theirs;
  std::vector<Vec3> corners;
  const Surface& surface = ground.surface();
  for (std::size_t i = 0; i < trips.size(); ++i) {
    const float least = shortest(ground.surface().navmesh(), trips[i]);
    if (surface.find_path(trips[i].from, trips[i].to, corners).found == Answer::yes)
      ours.note(length_through(trips[i], corners), least);
    if (const std::span<const Vec3> path = detour.find(trips[i], ends[i]); !path.empty())
      theirs.note(length_through(trips[i], path), least);
  }
  for (int repeat = 0; repeat < kRepeats; ++repeat) {
    ours.time(trips.size(), [&](std::size_t i) { surface.find_path(trips[i].from, trips[i].to, corners); });
    theirs.time(trips.size(), [&](std::size_t i) { detour.find(trips[i], ends[i]); });
  }
  fmt::print(
      "| {} | {} to {} | {:.1f} | {:.1f} / {:.1f} | {:.1f}% / {:.1f}% | {:.1f}% / {:.1f}% | {:.1f}% / "
      "{:.1f}% |\n",
      ground.name(), range.least, range.most, theirs.seconds / ours.seconds, 1e6 * ours.seconds,
      1e6 * theirs.seconds, 100 * ours.excess / ours.found, 100 * theirs.excess / theirs.found,
      100 * ours.worst, 100 * theirs.worst, 100.0 * ours.found / range.trips,
      100.0 * theirs.found / range.trips);
  std::fflush(stdout);
}

}  // namespace

void print_query_heading() {
  fmt::print("| Level | Apart, m | Times faster | µs | Over the shortest | At worst | Found |\n");
  fmt::print("|---|--:|--:|--:|--:|--:|--:|\n");
}

void compare_memory(TestGround& ground) {
  const nav::NavMesh& mesh = ground.surface().navmesh();
  const auto held_by = [](const auto& make) {
    const double before = heap_bytes();
    const auto held = make();
    return (heap_bytes() - before) / 1e6;
  };
  const double whole =
      held_by([&] { return nav::build_navmesh(mesh.store, mesh.build, mesh.edits, nullptr, {}); });
  const double graph = held_by([&] {
    nav::NavMesh bare = mesh;
    for (std::uint32_t tile = 0; tile < bare.tiles.size(); ++tile) bare.tiles.edit(tile).graph = nullptr;
    nav::update_graph(bare, {}, bare.tiles.keys(), true, {});
    return bare;
  });
  const double searches = held_by([&] {
    auto surface = std::make_unique<nav::NavMeshSurface>(
        std::shared_ptr<const nav::NavMesh>(std::shared_ptr<int>(), &mesh));
    std::vector<Vec3> corners;
    for (int trip = 0; trip < kRanges.back().trips; ++trip)
      surface->find_path(ground.random_place(), ground.random_place(), corners);
    return surface;
  });
  const double theirs = held_by([&] {
    auto copy = std::make_unique<dtNavMesh>();
    copy_to_detour(mesh, *copy);
    return copy;
  });
  const double with_query = held_by([&] { return std::make_unique<DetourPaths>(mesh); });
  fmt::print(
      "\nThe {} has {} polygons. Maniple's navmesh is {:.1f} MB, of which the graph is {:.1f}, and its "
      "searches hold "
      "{:.2f} MB. Detour's navmesh is {:.1f} MB, and its searches hold {:.2f} MB.\n",
      ground.name(), mesh.polygon_count, whole, graph, searches, theirs, with_query - theirs);
}

void compare_queries(TestGround& ground) {
  DetourPaths detour(ground.surface().navmesh());
  for (const Range& range : kRanges) compare_range(ground, detour, range);
}

}  // namespace maniple::bench
