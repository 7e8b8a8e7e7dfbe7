// Which units take which slots: all that could, against all the slots, for the least sum of squared walks.
// Squares, since they send the first of a crowd to the far slots, and so all arrive together.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "formations/formation.hpp"

namespace maniple {

inline constexpr float kBlockerPreference = 20;  ///< m further that a Blocker may be, and still be preferred

/// The metres that a body must walk to stand on each of some places near each other; `kEndless` if it cannot.
std::vector<float> path_lengths_to(Row row, std::span<const Vec3> places, const FormationContext& ctx);

/// The summonable units that the formation's selection admits, but for its subject and its caller.
std::vector<Row> candidates_for(const UnitView& ctx, const Formation& formation);

/// The row for each post. One that is not required may get none; if one that is gets none, there is no
/// answer.
std::optional<std::vector<std::optional<Row>>> assign_formation_slots(const Formation& formation,
                                                                      std::span<const FormationSlot> posts,
                                                                      std::span<const Row> candidates,
                                                                      const FormationContext& ctx);

/// Delays the units whose routes would cross others' too closely.
void stagger_crossings(Formation& formation, const FormationContext& ctx);

}  // namespace maniple
