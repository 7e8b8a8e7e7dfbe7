// Whether the subject can really get out, and where. It is judged on the bodies and the level as they stand.
#pragma once

#include <span>
#include <vector>

#include "formations/formation.hpp"
#include "geometry/enclosure.hpp"

namespace maniple {

/// Holds memory only.
class ContainmentSolver {
 public:
  /// Works the answer out again if anything that it depends on has changed, and reports a new one.
  void update(Formation& formation, const FormationContext& ctx);

  /// Frees what it kept for formations that have ended.
  void prune(std::span<const Formation> formations);

 private:
  enum class Certainty : std::uint8_t { sure, doubtful_too };

  /// A formation keeps its own, as they need no work while only its subject moves.
  struct Enclosures {
    Id formation;
    Enclosure sure;
    Enclosure doubtful_too;
  };

  Enclosures& enclosures_of(Id formation);

  Containment measure(Formation& formation, Row subject, bool is_inside, const FormationContext& ctx);
  void gather_barriers(const Formation& formation, const UnitView& ctx, const BodyParams& subject,
                       Certainty trust);
  /// The widest way through the barriers that are gathered, whose gaps become the formation's.
  Containment widest_gap(Formation& formation, Enclosure& enclosure, Vec2 inside);
  Gap gap_of(const Formation& formation, const BarrierGap& passage) const;

  std::vector<Barrier> barriers_;
  std::vector<Enclosures> enclosures_;
};

}  // namespace maniple
