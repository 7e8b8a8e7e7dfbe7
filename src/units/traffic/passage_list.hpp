// The narrow places that lie ahead of a body or a block, sorted into streets, single file and junctions.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "terrain/formation_corridor.hpp"

namespace maniple {

struct Flow;

enum class PassageKind : std::uint8_t {
  street,  ///< Two can pass. Opposed crowds take turns, and wait where it begins. A wide door is one too.
  single_file,  ///< A door, an aisle or a link. All take turns.
  junction,  ///< Between two streets. Crowds whose ways cross or merge take turns, and wait in their streets.
};

/// One for each square metre that the middle of the way passes through.
struct CrossSection {
  Vec3 middle;
  Vec2 heading;
  float width = 0;  ///< m of surface; 0 for a link
  float ahead = 0;  ///< m from the front of the body or the block; negative once that has passed
  PassageKind kind = PassageKind::street;
  bool follows_on = false;    ///< It is of the same passage as the last one.
  bool is_in_street = false;  ///< Two can pass, and the walls go on side by side for some way.
  Vec2 origin;                ///< As in `Flow`.
};

/// Whether there is room for a block each way.
constexpr bool can_split(const CrossSection& section, float radius) {
  return section.is_in_street && section.width >= min_two_way_width(radius);
}

/// Whether a flow in a junction comes from another street, and crosses or joins the way through a
/// cross-section.
bool crosses(const CrossSection& section, const Flow& flow, float radius);

/// Two links between the same two places, such as a ladder and the drop beside it, have the same one.
Chokepoint chokepoint_of_link(Vec3 from, Vec3 to);

/// Holds memory only. It is filled in from `begin` to `finish`.
class PassageList {
 public:
  /// m behind it, from which a body should be told of narrow places: it may be in the junction after them.
  static constexpr float kLookBehind = 20;

  /// With `keeps_right`, a junction is crossed from the right half of one street to that of the next.
  void begin(float radius, bool keeps_right = false);
  /// It comes first, unless another that is added lies behind the body too.
  void start_after(const Chokepoint& chokepoint, float ahead) { behind_ = {chokepoint, ahead}; }
  /// In the order met.
  void add(const Chokepoint& chokepoint, float ahead);
  /// Adds those of a route that lie further on, and its link. The route ends so many metres ahead.
  void add(const Route& route, float end);
  /// Finds the streets and the junctions.
  void finish();
  /// All of that, for a whole route.
  void read(const Route& route, float radius, bool keeps_right = false);

  std::span<const CrossSection> sections() const { return sections_; }

 private:
  void mark_streets();
  bool is_unbroken(const CrossSection& last, const CrossSection& next) const;
  void add_junction(const CrossSection& next);

  std::vector<CrossSection> chokepoints_;
  std::vector<CrossSection> sections_;  ///< Those that count, and the junctions between them.
  std::optional<std::pair<Chokepoint, float>> behind_;
  float radius_ = 0;
  bool keeps_right_ = false;
};

}  // namespace maniple
