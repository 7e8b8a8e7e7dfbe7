// Assigns units to slots, matching all candidates against all slots for the least sum of squared path
// lengths. Squares send the front of a crowd to the far slots, so that all arrive together.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "formations/formation.hpp"

namespace maniple {

inline constexpr float kBlockerPreference = 20;  ///< m further that a Blocker may be, and still be preferred

/// The m that a body must walk to each of `places`, which are near each other; `kEndless` where it cannot.
std::vector<float> path_lengths_to(Row row, std::span<const Vec3> places, const FormationContext& ctx);

/// The summonable units in the formation's selection, except for its subject and its caller.
std::vector<Row> candidates_for(const UnitView& ctx, const Formation& formation);

/// The row for each slot. An optional slot may stay empty. Returns nothing if a required slot would.
std::optional<std::vector<std::optional<Row>>> assign_formation_slots(const Formation& formation,
                                                                      std::span<const FormationSlot> slots,
                                                                      std::span<const Row> candidates,
                                                                      const FormationContext& ctx);

}  // namespace maniple
