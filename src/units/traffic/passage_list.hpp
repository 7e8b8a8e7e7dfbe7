// The chokepoints ahead of a body or a block, sorted into streets, single file and junctions.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "terrain/march_corridor.hpp"
#include "units/traffic/flow_table.hpp"

namespace maniple {

enum class PassageKind : std::uint8_t {
  street,       ///< Two can pass, as in a wide door. Opposed crowds take turns, and wait at its start.
  single_file,  ///< A door, an aisle or a link. All bodies take turns.
  junction,     ///< Between two streets. Crowds that cross or merge take turns, and wait in their streets.
};

/// A passage has one cross-section for each square metre that its middle line passes through.
struct CrossSection {
  Vec3 middle;
  Vec2 heading;
  float width = 0;  ///< m of surface; 0 for a link
  float ahead = 0;  ///< m from the front of the body or the block; negative once that has passed
  PassageKind kind = PassageKind::street;
  bool follows_on = false;               ///< Part of the same passage as the previous section.
  bool is_in_street = false;             ///< Two can pass, and the walls go on side by side for some way.
  Vec2 origin;                           ///< As in `Flow`.
  mutable std::uint32_t flow = kNoFlow;  ///< Kept by `flow_of`, and valid until the table is aged.
};

/// Whether there is room for a block each way.
constexpr bool can_split(const CrossSection& section, float radius) {
  return section.is_in_street && section.width >= min_two_way_width(radius);
}

/// Whether a flow in a junction comes from another street, and crosses or joins the way through `section`.
bool crosses(const CrossSection& section, const Flow& flow, float radius);

/// Two links between the same two places, such as a ladder and the drop beside it, share a chokepoint.
Chokepoint chokepoint_of_link(Vec3 from, Vec3 to);

/// The junctions to list. A body asks for its turn at one at a time, but is load on all.
enum class Junctions : std::uint8_t { all, up_to_next };

/// Holds only scratch memory, no state. Call `begin`, then `add`, then `finish`.
class PassageList {
 public:
  /// m behind a body within which chokepoints are listed, since it may be in the junction after them.
  static constexpr float kLookBehind = 20;

  /// With `keeps_right`, a junction is crossed from the right half of one street to that of the next.
  void begin(float radius, bool keeps_right = false);
  /// Puts this chokepoint first, unless another that is added also lies behind the body.
  void start_after(const Chokepoint& chokepoint, float ahead) { behind_ = {chokepoint, ahead}; }
  /// Add chokepoints in the order in which the body meets them.
  void add(const Chokepoint& chokepoint, float ahead);
  /// Adds a route's chokepoints that lie further on, and its link. The route ends `end` metres ahead.
  void add(const Route& route, float end);
  /// Finds the streets and the junctions.
  void finish(Junctions junctions = Junctions::all);
  /// `begin`, `add` and `finish` for a whole route.
  void read(const Route& route, float radius, bool keeps_right = false);

  std::span<const CrossSection> sections() const { return sections_; }

 private:
  void append(const Chokepoint& chokepoint, float ahead);
  void mark_streets();
  bool is_unbroken(const CrossSection& last, const CrossSection& next) const;
  void add_junction(const CrossSection& last, const CrossSection& next);

  std::vector<CrossSection> chokepoints_;
  std::vector<CrossSection> sections_;  ///< The chokepoints that count, and the junctions between them.
  std::optional<std::pair<Chokepoint, float>> behind_;
  FlowCell last_cell_;  ///< Of the last of `chokepoints_`.
  float radius_ = 0;
  bool keeps_right_ = false;
};

}  // namespace maniple
