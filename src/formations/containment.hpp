// Whether the subject can really get out, and where. It is judged on the bodies and the level as they stand.
#pragma once

#include <array>

#include "formations/formation.hpp"
#include "geometry/enclosure.hpp"

namespace maniple {

/// Holds memory only.
class Warden {
 public:
  /// Works the answer out again if anything that it depends on has changed, and reports a new one.
  void judge(Formation& formation, const Field& field);

 private:
  enum class Trust : std::uint8_t { sure, doubtful_too };

  Containment measure(Formation& formation, Row subject, bool is_inside, const Field& field);
  void gather_barriers(const Formation& formation, const Units& units, const Physique& subject, Trust trust);
  /// The widest way through the barriers that are gathered, whose gaps become the formation's.
  Containment widest_gap(Formation& formation, Enclosure& enclosure, Vec2 inside);
  Gap gap_of(const Formation& formation, const Passage& passage) const;

  std::vector<Barrier> barriers_;
  /// Shared out by id, so that each of a few formations keeps its own while only its subject moves. The
  /// second of a pair has the doubtful barriers too.
  std::array<std::pair<Enclosure, Enclosure>, 8> enclosures_;
};

}  // namespace maniple
