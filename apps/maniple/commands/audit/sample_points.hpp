// Where an audit tries its formations.
#pragma once

#include <optional>
#include <vector>

#include "commands/audit/settings.hpp"
#include "maniple/scene.hpp"

namespace maniple::cli::audit {

using Triangle = std::array<Vec3, 3>;

/// The level's triangles, and those of the scene's added geometry.
Result<Mesh> whole_mesh(const Scene& scene, const Level& level);
/// The triangles that stop bodies.
std::vector<Triangle> solid_triangles(const Mesh& mesh);
/// The upward part of the unit normal: 1 for a level floor, 0 for a wall.
float normal_y(const Triangle& triangle);

/// A point for each storey of each square of a grid: the place nearest to its middle where `world` lets such
/// a player stand, or with `random` only one place, if the player can stand just there.
Result<std::vector<Vec3>> choose_points(const Mesh& mesh, World& world, const Profile& player,
                                        const Settings& settings, const std::optional<Volume>& zone);

}  // namespace maniple::cli::audit
