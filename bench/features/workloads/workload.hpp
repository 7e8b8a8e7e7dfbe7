// A script that is being written for a site, with the steps that many workloads share.
#pragma once

#include <span>

#include "script.hpp"
#include "site.hpp"

namespace maniple::bench {

inline constexpr Profile kWalker = {.speed = 3.5F};

/// Something that a script has added, and where.
struct Placed {
  Thing thing = 0;
  Vec3 at;
};

class Workload : public Script {
 public:
  Workload(Sites& all, int wanted) : size(wanted), dice(all.seed()), sites(all) {}

  /// Opens a world on a landscape with room for so many bodies. Memory is counted from when it is ready.
  void open(Landscape landscape, int bodies, int threads = 1);
  Site& site() { return *site_; }
  /// One that this workload has not had before.
  Vec3 place();

  /// Adds a unit whose profile is `kWalker`.
  Thing add_walker(Vec3 at) { return add("add_unit", at, walker_, Mover::simulated, 0); }
  std::vector<Placed> add_units(int count, const Profile& kind = kWalker, Mover mover = Mover::simulated);
  std::vector<Placed> add_players(int count);
  /// They all face `facing`, and take turns among the teams, if there are any. A cramped level gets fewer.
  std::vector<Placed> add_squads(int count, int soldiers, Vec3 facing, int teams = 0);
  /// Sends each to where another stands, which is anywhere on the level.
  void change_places(std::span<const Placed> movers);
  /// Adds units, and lets them get under way.
  std::vector<Placed> add_traffic(int count);

  const int size;
  Dice dice;
  Sites& sites;

 private:
  Site* site_ = nullptr;
  std::size_t places_used_ = 0;
  int walker_ = 0;
};

struct Feature {
  std::string_view name;
  int usual_size = 0;
  std::string_view counted;  ///< What the size is a number of.
  void (*write)(Workload&) = nullptr;
  std::string_view baseline = {};   ///< A feature that does the same work, but for one thing.
  bool has_baselines_hash = false;  ///< That thing must not change the result.
};

std::vector<Feature> movement_features();
std::vector<Feature> behaviour_features();
std::vector<Feature> scenery_features();
std::vector<Feature> data_features();

}  // namespace maniple::bench
