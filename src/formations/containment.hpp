// Decides whether the subject can really get out, and where, from the actual bodies and the level.
#pragma once

#include <vector>

#include "formations/formation.hpp"
#include "geometry/enclosure.hpp"

namespace maniple {

/// Has only caches and scratch buffers, and no gameplay state.
class ContainmentSolver {
 public:
  /// Measures containment again if any of its inputs has changed, and reports a new verdict.
  void update(Formation& formation, const FormationContext& ctx);

  /// Frees the caches of formations that have ended.
  void prune(const Registry& registry);

 private:
  enum class Certainty : std::uint8_t { sure, with_doubtful };

  /// Cached for each formation, since an enclosure stays valid while only the subject moves.
  struct Enclosures {
    Id formation;
    Enclosure sure;
    Enclosure with_doubtful;
  };

  Enclosures& enclosures_of(Id formation);

  Containment measure(Formation& formation, Row subject, bool is_inside, std::optional<Vec3> held_at,
                      const FormationContext& ctx);
  void gather_barriers(const Formation& formation, const UnitView& ctx, const BodyParams& subject,
                       Certainty certainty);
  /// Finds the widest gap in `barriers_`, and stores all the gaps in the formation.
  Containment widest_gap(Formation& formation, Enclosure& enclosure, Vec2 inside);
  Gap gap_of(const Formation& formation, const BarrierGap& opening) const;

  std::vector<Barrier> barriers_;
  std::vector<Enclosures> enclosures_;  ///< In the order of their ids' indices.
};

}  // namespace maniple
