// All that is the same for each trial of an audit.
#pragma once

#include <string>
#include <vector>

#include "commands/audit/settings.hpp"
#include "maniple/scene.hpp"

namespace maniple::cli::audit {

struct Plan {
  Settings settings;              ///< With its defaults filled in.
  Scene base;                     ///< The level and its scenery at tick 0, and nothing else.
  std::vector<Actor> unit_types;  ///< The kinds of unit, which are taken in turn.
  Actor subject;                  ///< The player. Each trial sets its place and radius.
  std::string prefix;       ///< Begins the names of a trial's bodies, so that they differ from the scenery's.
  std::vector<int> counts;  ///< Of units, for each of the settings' patterns.
  Mesh mesh;                ///< Of the level and the added geometry.
  std::vector<Vec3> points;  ///< On the floor.
  std::string fingerprint;   ///< Of the level, the scenery and the bodies, wherever their files lie.
};

/// Checks the settings against the scene. It needs no level.
Result<Plan> make_plan(const Scene& scene, Settings settings);
/// Adds the mesh, the points and the fingerprint, and bakes for every body that the trials will have.
Status complete_plan(Plan& plan, const Scene& scene, Level& level);

}  // namespace maniple::cli::audit
