#include "formations/cage_fitting.hpp"

#include <algorithm>
#include <array>

#include "base/angle.hpp"
#include "formations/cage_outline.hpp"
#include "formations/cut_off_areas.hpp"

namespace maniple {
namespace {

constexpr std::array kScales = {1.0F,  0.85F, 0.7F,
                                0.55F, 0.4F,  0.0F};  // 0 is as tight as the subject allows.
constexpr float kLastResortGap = 1.7F;                // subject radii between bodies; under 1.87 seals
constexpr float kOnSurface = 0.02F;                   // m
constexpr float kCornerCut = 0.3F;  // unit radii by which the outline may be off the surface

struct CagePlace {
  Vec3 at;
  Vec2 facing;
  bool is_spare = false;
};

class CageFitter {
 public:
  CageFitter(Formation& formation, const Surface& surface, Vec3 origin, Vec3 subject_at,
             const FormationContext& ctx)
      : formation_(formation),
        surface_(surface),
        ctx_(ctx),
        origin_(origin),
        subject_at_(subject_at),
        radius_(formation.widest.radius) {}

  /// Whether every slot has its place in the pattern, in view of the centre.
  bool place_pattern() {
    return std::ranges::all_of(formation_.slots, [&](FormationSlot& slot) {
      const std::optional<Vec3> place = walk(origin_, formation_.centre + slot.offset);
      slot.at = place.value_or(origin_);
      return place.has_value();
    });
  }

  bool fit(Row subject, bool has_pattern_places) {
    subject_ = subject;
    CageOutline outline(formation_, surface_, origin_, subject, subject_at_, ctx_);
    dead_ends_ = CutOffAreas(formation_, surface_, origin_, ctx_.nav);
    const auto has_edge = [](const Arc& arc) {
      return std::ranges::any_of(arc.points, &ArcPoint::is_on_edge);
    };
    std::array<std::vector<Arc>, kScales.size()> arcs = {outline.arcs(1)};
    if (has_pattern_places && std::ranges::none_of(arcs[0], has_edge) &&
        std::ranges::all_of(formation_.slots, [&](const FormationSlot& slot) {
          return is_good(slot.at) && !is_cut_off(slot.at);
        }))
      return true;

    const float usual = std::min(formation_.sealing_gap, formation_.subject_radius);
    const float widest = kLastResortGap * formation_.subject_radius;
    for (const float extra : {0.0F, widest - usual}) {
      const PackingLimits limits = {radius_, formation_.sealing_gap + extra, usual + extra,
                                    formation_.least_gap, subject_at_};
      for (std::size_t size = 0; size < kScales.size(); ++size) {
        if (extra == 0 && size > 0) arcs[size] = outline.arcs(kScales[size]);
        // Terrain that is not loaded must not be treated as a wall or a drop.
        if (outline.has_met_unknown()) return false;
        // The subject itself keeps units out of a dead end, whose walls then close that side.
        std::erase_if(arcs[size], [&](const Arc& arc) {
          return !arc.is_loop && !has_edge(arc) && is_cut_off(arc.points[arc.points.size() / 2].at);
        });
        if (fill(arcs[size], limits)) return true;
      }
    }
    return false;
  }

 private:
  std::optional<Vec3> walk(Vec3 from, Vec3 to) const {
    const Trace trace = ctx_.nav.trace(surface_, from, with_y(flat(to), from.y));
    if (trace.clear == Answer::unknown || trace.fraction < 1) return std::nullopt;
    const Place place = surface_.locate(with_y(flat(to), trace.height), kOnSurface);
    return place.found == Answer::yes ? std::optional(place.at) : std::nullopt;
  }

  bool is_cut_off(Vec3 at) const { return dead_ends_.may_contain(offset_xz(origin_, at)); }

  /// Whether a unit can get to the place, and the subject could not pass over or under it there.
  bool is_good(Vec3 at) const {
    const float change =
        height_change_round(ctx_.bodies.surface(subject_), ctx_.nav, at, radius_ + formation_.subject_radius);
    return !dead_ends_.contains(offset_xz(origin_, at)) &&
           !might_pass(change, formation_.widest, ctx_.bodies.rows[subject_].params);
  }

  bool is_clear(Vec3 at, float pitch) const {
    return std::ranges::none_of(places_,
                                [&](const CagePlace& other) { return distance_xz(other.at, at) < pitch; });
  }

  /// Square to the chain, so that a shield lies along it.
  Vec2 facing_in(std::span<const Vec3> chain, std::size_t index, bool is_loop) const {
    const std::size_t last = chain.size() - 1;
    const Vec3 before = chain[(index + last) % chain.size()];
    const Vec3 after = chain[(index + 1) % chain.size()];
    const Vec2 inward = direction(offset_xz(chain[index], formation_.centre), formation_.facing);
    const bool is_end = !is_loop && (index == 0 || index == last);
    return is_end ? inward : direction(right_of(offset_xz(before, after)), inward);
  }

  bool fill(std::span<const Arc> arcs, const PackingLimits& limits) {
    const auto chains = pack_arcs(arcs, formation_.slots.size(), limits);
    if (!chains || chains->empty()) return false;
    places_.clear();
    for (const std::vector<Vec3>& chain : *chains) {
      for (std::size_t index = 0; index < chain.size(); ++index) {
        const Place place = surface_.locate(chain[index], kCornerCut * radius_);
        if (place.found != Answer::yes || !is_clear(place.at, 2 * radius_) || !is_good(place.at))
          return false;
        places_.push_back({place.at, facing_in(chain, index, arcs.front().is_loop)});
      }
    }
    // Until `place_spares` knows their units, the spare slots only say that those should be near the cage.
    for (std::size_t beside = 0; places_.size() < formation_.slots.size(); ++beside)
      places_.push_back({places_[beside].at, places_[beside].facing, true});
    give_out_places();
    return true;
  }

  /// The slot of the gate gets the needed place that is nearest to its own.
  void give_out_places() {
    std::vector<FormationSlot>& slots = formation_.slots;
    if (const auto gate = std::ranges::find(slots, Duty::gate, &FormationSlot::duty); gate != slots.end()) {
      const auto nearest = std::ranges::min_element(places_, {}, [&](const CagePlace& place) {
        return std::pair(place.is_spare, distance_xz(place.at, formation_.centre + gate->offset));
      });
      std::swap(*nearest, places_[static_cast<std::size_t>(gate - slots.begin())]);
    }
    for (std::size_t index = 0; index < slots.size(); ++index) {
      FormationSlot& slot = slots[index];
      slot.at = places_[index].at;
      slot.required = !places_[index].is_spare;
      slot.pattern_facing = slot.facing;
      if (formation_.pattern != Pattern::escort_cage) slot.facing = places_[index].facing;
    }
    formation_.fit = Fit::ground;
  }

  Formation& formation_;
  const Surface& surface_;
  const FormationContext& ctx_;
  Vec3 origin_;  ///< The nearest place to the centre where the widest unit can stand.
  Vec3 subject_at_;
  float radius_;
  Row subject_ = 0;
  CutOffAreas dead_ends_;
  std::vector<CagePlace> places_;
};

}  // namespace

void unfit_slots(Formation& formation) {
  for (FormationSlot& slot : formation.slots) {
    slot.way = Way::none;
    if (slot.pattern_facing == Vec2{}) continue;
    slot.facing = std::exchange(slot.pattern_facing, {});
    slot.required = true;
  }
  formation.fit = Fit::pattern;
}

bool place_cage(Formation& formation, const Surface& surface, Vec3 subject_at, const FormationContext& ctx) {
  unfit_slots(formation);
  const Place origin = surface.locate(formation.centre, formation.widest.radius + formation.subject_radius);
  if (origin.found != Answer::yes) return false;
  CageFitter fitter(formation, surface, origin.at, subject_at, ctx);
  const bool has_pattern_places = fitter.place_pattern();
  const std::optional<Row> subject = ctx.registry.find_row(formation.subject);
  if (formation.sealing_gap == 0 || !subject) return has_pattern_places;
  if (has_pattern_places && !ctx.nav.has_edge_near(surface, origin.at, extent_of(formation))) return true;
  return fitter.fit(*subject, has_pattern_places);
}

}  // namespace maniple
