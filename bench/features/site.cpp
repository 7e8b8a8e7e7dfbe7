#include "site.hpp"

#include <fmt/core.h>

namespace maniple::bench {
namespace {

constexpr float kPlacesApart = 1.6F;   // m
constexpr float kLandmarksApart = 30;  // m
constexpr int kMostMisses = 500;       // in a row, after which a level is taken to be full
constexpr int kHubCandidates = 24;
constexpr float kOpenArea = 16;  // m² for each body
constexpr float kTownArea = 30;
constexpr int kFewestBodies = 100;  // that a landscape is made for
constexpr int kPlacesForEach = 30;  // of a workload's usual size: ten times that, and room to move

}  // namespace

Site::Site(Level level, std::string file, std::uint32_t seed)
    : level_(std::move(level)),
      file_(std::move(file)),
      dice_(seed),
      surface_(must(level_.surface({}))),
      taken_(kPlacesApart),
      landmarks_(kLandmarksApart) {
  must(write_baked(level_, std::array{Build{}}, file_));
  const Mesh& mesh = level_.mesh();
  double area = 0;
  for (const auto& [first, second, third] : mesh.triangles) {
    const Vec3 a = mesh.vertices[first];
    const Vec3 b = mesh.vertices[second];
    const Vec3 c = mesh.vertices[third];
    area += std::max(0.0F, (b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z));
    area_up_to_.push_back(area);
  }
  hub_ = find_hub();
}

std::optional<Vec3> Site::random_floor() {
  const Mesh& mesh = level_.mesh();
  const auto chosen = std::ranges::lower_bound(area_up_to_, dice_.between(0, 1) * area_up_to_.back());
  const auto [a, b, c] = mesh.triangles[chosen - area_up_to_.begin()];
  const auto mix = [](Vec3 from, Vec3 to, float share) {
    return Vec3{std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share),
                std::lerp(from.z, to.z, share)};
  };
  const Vec3 on_side = mix(mesh.vertices[b], mesh.vertices[c], dice_.between(0, 1));
  const Place place = surface_->locate(mix(mesh.vertices[a], on_side, std::sqrt(dice_.between(0, 1))), 0);
  return place.found == Answer::yes ? std::optional(place.at) : std::nullopt;
}

bool Site::can_walk(Vec3 from, Vec3 to) const {
  std::vector<Vec3> corners;
  return surface_->find_path(from, to, corners).found == Answer::yes;
}

Vec3 Site::find_hub() {
  std::vector<Vec3> found;
  for (int tries = 0; tries < kMostMisses * kHubCandidates && found.size() < kHubCandidates; ++tries) {
    if (const auto floor = random_floor()) found.push_back(*floor);
  }
  if (found.empty()) throw std::runtime_error("The level has no floor with room for a body.");
  return std::ranges::max(found, {}, [&](Vec3 from) {
    return std::ranges::count_if(found, [&](Vec3 to) { return can_walk(from, to); });
  });
}

std::optional<Vec3> Site::place(std::size_t number) {
  for (int misses = 0; places_.size() <= number; ++misses) {
    if (misses == kMostMisses) return {};
    const std::optional<Vec3> floor = random_floor();
    if (!floor || !taken_.near(*floor).empty()) continue;
    const std::vector<Vec3> landmark = landmarks_.near(*floor);
    if (!can_walk(*floor, landmark.empty() ? hub_ : landmark.front())) continue;
    if (landmark.empty()) landmarks_.add(*floor);
    taken_.add(*floor);
    places_.push_back(*floor);
    misses = 0;
  }
  return places_[number];
}

Sites::Sites(std::filesystem::path folder, std::uint32_t seed, const std::string& level)
    : folder_(std::move(folder)), seed_(seed) {
  if (!level.empty())
    named_ = std::make_unique<Site>(must(load_level(level)), folder_ / "named.mlevel", seed);
}

Site& Sites::get(Landscape landscape, int bodies) {
  if (named_) return *named_;
  const std::pair key = {landscape, std::max(bodies, kFewestBodies)};
  if (const auto found = made_.find(key); found != made_.end()) return found->second;
  const bool is_built_up = landscape == Landscape::town || landscape == Landscape::city;
  const float area = static_cast<float>(key.second) * (is_built_up ? kTownArea : kOpenArea);
  Level level = must(make_level(make_landscape(landscape, area, seed_)));
  const std::string file = folder_ / fmt::format("{}.mlevel", made_.size());
  return made_.try_emplace(key, std::move(level), file, seed_).first->second;
}

int Sites::fit(int size) {
  if (!named_) return size;
  int fitting = 1;
  while (fitting < size && named_->place(static_cast<std::size_t>(fitting + 1) * kPlacesForEach)) ++fitting;
  return fitting;
}

}  // namespace maniple::bench
