#include "formations/setup.hpp"

#include <algorithm>
#include <bit>
#include <functional>

#include "base/angle.hpp"
#include "formations/crossing_delays.hpp"
#include "formations/gate_room.hpp"
#include "formations/members.hpp"
#include "formations/plugged_passage.hpp"
#include "formations/slot_fitting.hpp"
#include "formations/spare_units.hpp"
#include "formations/tracking.hpp"
#include "formations/unit_selection.hpp"
#include "geometry/formation_patterns.hpp"
#include "units/ai/ai_control.hpp"
#include "units/traffic/static_blockers.hpp"

namespace maniple {
namespace {

constexpr float kSealingGap = 1.8F;  // subject radii between two units, beyond which a pattern is not a cage
constexpr float kSpareGap = 0.4F;    // subject radii, to which spare units narrow the gaps
constexpr std::ptrdiff_t kMostForGate = 256;

std::optional<Dismissal> fault_of(Answer has_room) {
  if (has_room == Answer::yes) return std::nullopt;
  return has_room == Answer::no ? Dismissal::no_room : Dismissal::not_loaded;
}

/// Slots are sized before they are assigned, and take no unit wider than that size. If the candidates differ
/// in width, several sizes may have to be tried.
class FormationSetup {
 public:
  FormationSetup(Formation& formation, const FormDef& def, const FormationContext& ctx)
      : formation_(formation), def_(def), ctx_(ctx), candidates_(candidates_for(ctx, formation)) {
    const int asked = def.slots.empty() ? def.count : static_cast<int>(def.slots.size());
    count_ = asked > 0 ? asked : default_count(def.pattern);
    // The bits of distances sort as the distances do.
    further_.reserve(candidates_.size());
    for (const Row row : candidates_)
      further_.push_back(std::uint64_t{std::bit_cast<std::uint32_t>(distance_of(row))} << 32U | row);
    std::ranges::make_heap(further_, std::greater());
  }

  std::optional<Dismissal> run() {
    const auto required =
        def_.slots.empty() ? count_ : std::ranges::count(def_.slots, true, &SlotDef::required);
    if (candidates_.empty() || std::ssize(candidates_) < required) return Dismissal::too_few;
    const Row last = nearest(std::min<std::size_t>(candidates_.size(), count_) - 1);
    const Row usual = std::ranges::max(nearest_, {}, [&](Row row) { return radius_of(row); });
    const Row favoured = widest_with_blockers(usual, distance_of(last));
    if (favoured != usual && !fill(favoured)) return std::nullopt;
    std::optional<Dismissal> fault = fill(usual);
    // Some of the further units that a gate asked for may have no way there.
    if (fault == Dismissal::too_few && std::ssize(formation_.slots) > count_) {
      most_for_gate_ = 0;
      fault = fill(usual);
    }
    if (fault != Dismissal::too_few) return fault;
    for (std::optional<Row> wider = next_wider(usual); wider; wider = next_wider(*wider)) {
      if (!fill(*wider)) return std::nullopt;
    }
    return fault;
  }

 private:
  float radius_of(Row row) const { return ctx_.bodies.rows[row].params.radius; }
  float distance_of(Row row) const { return distance_3d(ctx_.bodies.positions[row], formation_.centre); }

  /// The candidate of that rank by distance. Few of thousands are asked for, so they are sorted as needed.
  Row nearest(std::size_t rank) {
    for (; nearest_.size() <= rank; further_.pop_back()) {
      std::ranges::pop_heap(further_, std::greater());
      nearest_.push_back(static_cast<Row>(further_.back()));
    }
    return nearest_[rank];
  }

  /// The widest of `widest` and the Blockers that would be preferred to a unit `far` metres away.
  Row widest_with_blockers(Row widest, float far) {
    auto wanted = std::ranges::count_if(pattern_for(widest),
                                        [](const PatternSlot& slot) { return slot.duty != Duty::post; });
    for (std::size_t rank = 0; rank < candidates_.size() && wanted > 0; ++rank) {
      const Row row = nearest(rank);
      if (distance_of(row) > far + kBlockerPreference) break;
      if (conduct_of(ctx_.agents, ctx_.ai, row).role != Role::blocker) continue;
      --wanted;
      if (radius_of(row) > radius_of(widest)) widest = row;
    }
    return widest;
  }

  std::optional<Row> next_wider(Row than) {
    std::optional<Row> next;
    for (std::size_t rank = 0; rank < candidates_.size(); ++rank) {
      const Row row = nearest(rank);
      if (radius_of(row) > radius_of(than) && (!next || radius_of(row) < radius_of(*next))) next = row;
    }
    return next;
  }

  /// The narrowest shield among the nearest units that would fit.
  float narrowest_shield(Row widest) {
    float narrowest = conduct_of(ctx_.agents, ctx_.ai, widest).shield;
    int left = count_;
    for (std::size_t rank = 0; rank < candidates_.size() && left > 0; ++rank) {
      const Row row = nearest(rank);
      if (radius_of(row) > radius_of(widest)) continue;
      --left;
      narrowest = std::min(narrowest, conduct_of(ctx_.agents, ctx_.ai, row).shield);
    }
    return narrowest;
  }

  PatternSizes sizes_for(Row widest) {
    return {radius_of(widest), formation_.subject_radius, narrowest_shield(widest)};
  }

  /// Notes the gaps to which the pattern may be fitted, if it is one that seals on open ground.
  void note_gaps(std::span<const PatternSlot> slots, const PatternSizes& sizes) {
    formation_.sealing_gap = 0;
    if (!def_.slots.empty() || !def_.around || !can_close(def_.pattern) ||
        def_.purpose != FormationPurpose::containment)
      return;
    const float breadth = breadth_in(def_.pattern, sizes);
    const float gap = widest_pitch(def_.pattern, slots) - breadth;
    if (gap > kSealingGap * sizes.subject) return;
    formation_.sealing_gap = breadth - 2 * sizes.unit + std::max(gap, sizes.subject);
    // A unit that steps aside must leave the Custodian room to pass between its neighbours.
    formation_.least_gap = def_.support.gate ? formation_.sealing_gap : kSpareGap * sizes.subject;
  }

  std::vector<PatternSlot> pattern_for(Row widest) {
    if (def_.slots.empty() && def_.support.gate && def_.radius == 0) {
      const auto fitting =
          std::ranges::count_if(candidates_, [&](Row row) { return radius_of(row) <= radius_of(widest); });
      return slots_with_gate(def_.pattern, def_.count, static_cast<int>(std::min(fitting, most_for_gate_)),
                             sizes_for(widest), widest_custodian(ctx_));
    }
    if (def_.slots.empty()) return pattern_slots(def_.pattern, count_, def_.radius, sizes_for(widest));
    std::vector<PatternSlot> slots;
    slots.reserve(def_.slots.size());
    for (const SlotDef& slot : def_.slots)
      slots.push_back(
          {{slot.forward, slot.right}, rotation(radians(slot.heading)), slot.duty, slot.required});
    return slots;
  }

  std::optional<Dismissal> lay_out(Row widest) {
    const Vec2 facing = formation_.facing;
    formation_.widest = ctx_.bodies.rows[widest].params;
    formation_.slots.clear();
    const std::vector<PatternSlot> pattern = pattern_for(widest);
    note_gaps(pattern, sizes_for(widest));
    for (const PatternSlot& slot : pattern)
      formation_.slots.push_back(
          {turned(facing, slot.at), direction(turned(facing, slot.facing)), slot.duty, slot.required});
    const Surface& surface = ctx_.bodies.surface(widest);
    if (const Place ground = surface.locate(formation_.centre, radius_of(widest) + formation_.subject_radius);
        ground.found == Answer::yes)
      formation_.centre.y = ground.at.y;
    if (def_.track) {
      if (are_too_close(formation_)) return Dismissal::no_room;
      place_tracking_slots(formation_, surface, ctx_);
      return std::nullopt;
    }
    if (const auto fault = place_slots_and_lanes(formation_, surface, candidates_, ctx_)) return fault;
    if (formation_.assembly == Assembly::ceremonial) place_staging_slots(formation_, surface, ctx_);
    return std::nullopt;
  }

  std::optional<Dismissal> fill(Row widest) {
    if (const auto fault = lay_out(widest)) return fault;
    const auto rows = assign_formation_slots(formation_, formation_.slots, candidates_, ctx_);
    if (!rows) return Dismissal::too_few;
    report(ctx_.registry, formation_, EventKind::formation_accepted);
    for (std::size_t i = 0; i < rows->size(); ++i) {
      if (const std::optional<Row> row = (*rows)[i]) add_member(ctx_, formation_, formation_.slots[i], *row);
    }
    place_spares(formation_, ctx_);
    if (def_.track) {
      begin_tracking(formation_, ctx_.clock);
      return std::nullopt;
    }
    if (formation_.assembly == Assembly::balanced) stagger_crossings(formation_, ctx_);
    // The units then plan their ways round a subject who plugs a passage, and do not first run into it.
    if (PluggedPassage::find(formation_, ctx_.bodies.surface(widest), formation_.centre, ctx_))
      add_static_blocker(ctx_, widest, ctx_.registry.row(formation_.subject), ctx_.strangers);
    return std::nullopt;
  }

  Formation& formation_;
  const FormDef& def_;
  const FormationContext& ctx_;
  std::vector<Row> candidates_;
  std::vector<Row> nearest_;            ///< The first candidates by distance from the centre.
  std::vector<std::uint64_t> further_;  ///< A heap of the rest: a distance in the high bits, and a row.
  int count_ = 0;
  std::ptrdiff_t most_for_gate_ = kMostForGate;
};

}  // namespace

std::optional<Dismissal> set_up_formation(Formation& formation, const FormDef& def,
                                          const FormationContext& ctx) {
  if (ctx.clock.tick < ctx.ai.grace_ends) return Dismissal::grace;
  return FormationSetup(formation, def, ctx).run();
}

std::optional<Dismissal> place_lanes(Formation& formation, const Surface& surface, std::span<const Row> units,
                                     const FormationContext& ctx) {
  float widest_shield = 0;
  for (const Row row : units)
    widest_shield = std::max(widest_shield, conduct_of(ctx.agents, ctx.ai, row).shield);
  const Answer has_room = place_escape_lanes(formation, surface, widest_shield, ctx);
  place_spares(formation, ctx);
  return fault_of(has_room);
}

std::optional<Dismissal> place_slots_and_lanes(Formation& formation, const Surface& surface,
                                               std::span<const Row> units, const FormationContext& ctx) {
  const std::optional<Dismissal> fault = fault_of(place_formation_slots(formation, surface, ctx));
  return fault ? fault : place_lanes(formation, surface, units, ctx);
}

}  // namespace maniple
