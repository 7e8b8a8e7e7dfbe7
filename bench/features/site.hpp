// The levels that workloads are played on, and the places on them.
#pragma once

#include <filesystem>
#include <map>
#include <memory>

#include "landscapes.hpp"
#include "maniple/level.hpp"
#include "point_grid.hpp"

namespace maniple::bench {

/// A level, baked to a file for the players.
class Site {
 public:
  Site(Level level, std::string file, std::uint32_t seed);

  /// Places are scattered at random, clear of each other, and all can be walked between. Nothing if the level
  /// has no room for so many.
  std::optional<Vec3> place(std::size_t number);

  Level& level() { return level_; }
  const std::string& file() const { return file_; }

 private:
  std::optional<Vec3> random_floor();
  bool can_walk(Vec3 from, Vec3 to) const;
  /// A place in the largest connected part of the level.
  Vec3 find_hub();

  Level level_;
  std::string file_;
  Dice dice_;
  const Surface* surface_;
  std::vector<double> area_up_to_;  ///< For each triangle: of the floors among it and those before it.
  Vec3 hub_;
  std::vector<Vec3> places_;
  PointGrid taken_;
  PointGrid landmarks_;  ///< Some of the places, so that a new one needs only a short path to prove it.
};

/// Makes each site once.
class Sites {
 public:
  /// If a level's file is named, it stands in for every landscape.
  Sites(std::filesystem::path folder, std::uint32_t seed, const std::string& level);

  /// With room for so many bodies.
  Site& get(Landscape landscape, int bodies);
  /// `size`, or less if the named level has no room for a workload of ten times that.
  int fit(int size);

  const std::filesystem::path& folder() const { return folder_; }
  std::uint32_t seed() const { return seed_; }

 private:
  std::filesystem::path folder_;
  std::uint32_t seed_;
  std::unique_ptr<Site> named_;
  std::map<std::pair<Landscape, int>, Site> made_;
};

}  // namespace maniple::bench
