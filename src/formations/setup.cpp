#include "formations/setup.hpp"

#include <algorithm>

#include "base/angle.hpp"
#include "formations/escape_lanes.hpp"
#include "formations/members.hpp"
#include "formations/slot_assignment.hpp"
#include "formations/slot_placement.hpp"
#include "geometry/formation_patterns.hpp"
#include "units/ai/ai_control.hpp"

namespace maniple {
namespace {

/// Slots are sized before they are cast, and take no unit that is wider than they were sized for. Where the
/// candidates differ, more than one size may have to be tried.
class Muster {
 public:
  Muster(Formation& formation, const FormDef& def, const FormationContext& ctx)
      : formation_(formation),
        def_(def),
        ctx_(ctx),
        candidates_(candidates_for(ctx, formation)),
        nearest_(candidates_) {
    const int asked = def.slots.empty() ? def.count : static_cast<int>(def.slots.size());
    count_ = asked > 0 ? asked : default_count(def.pattern);
    std::ranges::sort(nearest_, {}, [&](Row row) { return std::pair(how_far(row), row); });
  }

  std::optional<Dismissal> run() {
    const auto required =
        def_.slots.empty() ? count_ : std::ranges::count(def_.slots, true, &SlotDef::required);
    if (nearest_.empty() || std::ssize(nearest_) < required) return Dismissal::too_few;
    const std::span<const Row> enough =
        std::span(nearest_).first(std::min<std::size_t>(nearest_.size(), count_));
    const Row usual = std::ranges::max(enough, {}, [&](Row row) { return radius_of(row); });
    const Row favoured = widest_with_blockers(usual, how_far(enough.back()));
    if (favoured != usual && !fill(favoured)) return std::nullopt;
    const std::optional<Dismissal> fault = fill(usual);
    if (fault != Dismissal::too_few) return fault;
    for (std::optional<Row> wider = next_wider(usual); wider; wider = next_wider(*wider)) {
      if (!fill(*wider)) return std::nullopt;
    }
    return fault;
  }

 private:
  float radius_of(Row row) const { return ctx_.bodies.rows[row].params.radius; }
  float how_far(Row row) const { return span_of(ctx_.bodies.positions[row], formation_.centre); }

  /// The widest of this unit and of the Blockers that would be preferred to one that is `far` away.
  Row widest_with_blockers(Row widest, float far) const {
    auto wanted = std::ranges::count_if(seats_for(widest),
                                        [](const PatternSlot& seat) { return seat.duty != Duty::post; });
    for (const Row row : nearest_) {
      if (conduct_of(ctx_.agents, ctx_.ai, row).role != Role::blocker) continue;
      if (wanted-- == 0 || how_far(row) > far + kBlockerPreference) break;
      if (radius_of(row) > radius_of(widest)) widest = row;
    }
    return widest;
  }

  std::optional<Row> next_wider(Row than) const {
    std::optional<Row> next;
    for (const Row row : nearest_) {
      if (radius_of(row) > radius_of(than) && (!next || radius_of(row) < radius_of(*next))) next = row;
    }
    return next;
  }

  /// Of the nearest units that would fit.
  float barest_shield(Row widest) const {
    float barest = conduct_of(ctx_.agents, ctx_.ai, widest).shield;
    int left = count_;
    for (const Row row : nearest_) {
      if (radius_of(row) > radius_of(widest)) continue;
      if (left-- == 0) break;
      barest = std::min(barest, conduct_of(ctx_.agents, ctx_.ai, row).shield);
    }
    return barest;
  }

  std::vector<PatternSlot> seats_for(Row widest) const {
    if (def_.slots.empty())
      return pattern_slots(def_.pattern, count_, def_.radius,
                           {radius_of(widest), formation_.subject_radius, barest_shield(widest)});
    std::vector<PatternSlot> seats;
    seats.reserve(def_.slots.size());
    for (const SlotDef& slot : def_.slots)
      seats.push_back(
          {{slot.forward, slot.right}, rotation(radians(slot.heading)), slot.duty, slot.required});
    return seats;
  }

  std::optional<Dismissal> lay_out(Row widest) {
    const Vec2 facing = formation_.facing;
    formation_.widest = ctx_.bodies.rows[widest].params;
    formation_.slots.clear();
    for (const PatternSlot& seat : seats_for(widest))
      formation_.slots.push_back(
          {turned(facing, seat.at), direction(turned(facing, seat.facing)), seat.duty, seat.required});
    const Surface& surface = ctx_.bodies.surface(widest);
    if (const Place ground = surface.locate(formation_.centre, radius_of(widest) + formation_.subject_radius);
        ground.found == Answer::yes)
      formation_.centre.y = ground.at.y;
    if (const auto fault = find_room(formation_, surface, candidates_, ctx_)) return fault;
    if (formation_.assembly == Assembly::ceremonial) place_staging_slots(formation_, surface, ctx_);
    return std::nullopt;
  }

  std::optional<Dismissal> fill(Row widest) {
    if (const auto fault = lay_out(widest)) return fault;
    const auto rows = assign_formation_slots(formation_, formation_.slots, candidates_, ctx_);
    if (!rows) return Dismissal::too_few;
    report(ctx_.registry, formation_, EventKind::formation_accepted);
    for (std::size_t post = 0; post < rows->size(); ++post) {
      if (const std::optional<Row> row = (*rows)[post])
        add_member(ctx_, formation_, formation_.slots[post], *row);
    }
    if (formation_.assembly == Assembly::balanced) stagger_crossings(formation_, ctx_);
    return std::nullopt;
  }

  Formation& formation_;
  const FormDef& def_;
  const FormationContext& ctx_;
  std::vector<Row> candidates_;
  std::vector<Row> nearest_;  ///< The same, from the centre outwards.
  int count_ = 0;
};

}  // namespace

std::optional<Dismissal> set_up_formation(Formation& formation, const FormDef& def,
                                          const FormationContext& ctx) {
  if (ctx.clock.tick < ctx.ai.grace_ends) return Dismissal::grace;
  return Muster(formation, def, ctx).run();
}

std::optional<Dismissal> find_room(Formation& formation, const Surface& surface, std::span<const Row> bearers,
                                   const FormationContext& ctx) {
  float widest_shield = 0;
  for (const Row row : bearers)
    widest_shield = std::max(widest_shield, conduct_of(ctx.agents, ctx.ai, row).shield);
  Answer answer = place_formation_slots(formation, surface, ctx);
  if (answer == Answer::yes) answer = place_escape_lanes(formation, surface, widest_shield, ctx);
  if (answer == Answer::yes) return std::nullopt;
  return answer == Answer::no ? Dismissal::no_room : Dismissal::not_loaded;
}

}  // namespace maniple
