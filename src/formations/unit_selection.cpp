#include "formations/unit_selection.hpp"

#include <algorithm>
#include <array>

#include "formations/plugged_passage.hpp"
#include "geometry/matching.hpp"
#include "units/ai/ai_control.hpp"
#include "units/moves/reservations.hpp"

namespace maniple {
namespace {

constexpr double kEmptyCost = 1e11;
constexpr double kImpossibleCost = 1e14;
constexpr float kWaitForRoom = 100;  // m that count for a slot behind a tracked subject, who may yet move
constexpr float kLeastGain = 1e-3F;  // m by which a candidate must beat the shortlist, to join it

/// Where a body would stand for each of some places. Like bodies stand alike, so the last answer is kept.
class StandingPlaces {
 public:
  explicit StandingPlaces(std::span<const Vec3> places) : places_(places) {}

  /// Leaves out the places that the body cannot stand on.
  std::span<const Vec3> of(const Bodies& bodies, Row row) {
    const BodyParams& params = bodies.rows[row].params;
    if (known_ && are_alike(bodies, *known_, row)) return goals_;
    known_ = row;
    goals_.clear();
    indices_.clear();
    for (std::size_t i = 0; i < places_.size(); ++i) {
      const Place end = bodies.surface(row).locate(places_[i], params.tolerance / 2);
      if (end.found != Answer::yes || std::abs(end.at.y - places_[i].y) > params.height / 2) continue;
      goals_.push_back(end.at);
      indices_.push_back(i);
    }
    return goals_;
  }

  std::vector<float> walks_of(Row row, const FormationContext& ctx) {
    const Surface& surface = ctx.bodies.surface(row);
    std::vector<float> walks(places_.size(), kEndless);
    const Place start = surface.locate(ctx.bodies.floor_point(row), ctx.bodies.rows[row].params.radius);
    if (start.found != Answer::yes) return walks;
    ctx.nav.measure(surface, start.at, of(ctx.bodies, row), lengths_);
    for (std::size_t i = 0; i < indices_.size(); ++i) walks[indices_[i]] = lengths_[i];
    return walks;
  }

  static bool are_alike(const Bodies& bodies, Row a, Row b) {
    return &bodies.surface(a) == &bodies.surface(b) &&
           bodies.rows[a].params.tolerance == bodies.rows[b].params.tolerance &&
           bodies.rows[a].params.height == bodies.rows[b].params.height;
  }

 private:
  std::span<const Vec3> places_;
  std::optional<Row> known_;
  std::vector<Vec3> goals_;
  std::vector<std::size_t> indices_;  ///< In `places_`, for each of `goals_`.
  std::vector<float> lengths_;
};

std::vector<Vec3> places_of(const Formation& formation, std::span<const FormationSlot> slots) {
  std::vector<Vec3> places;
  places.reserve(slots.size());
  for (const FormationSlot& slot : slots) places.push_back(place_of(formation, slot));
  return places;
}

/// Matching by column generation, with lazy costs. Only a shortlist is matched, and a path is measured only
/// when a matching uses it. A straight line is never longer than the path, so a best matching that uses only
/// measured paths, and whose duals no other candidate can beat, is the true optimum.
class SlotMatcher {
 public:
  SlotMatcher(const Formation& formation, std::span<const FormationSlot> slots,
              std::span<const Row> candidates, const FormationContext& ctx)
      : slots_(slots), ctx_(ctx), places_(places_of(formation, slots)), standing_(places_) {
    float extent = 0;
    const Vec3 middle = slots.size() == 1 ? places_.front() : formation.centre;
    for (const Vec3 place : places_) extent = std::max(extent, distance_xz(middle, place));
    others_.reserve(candidates.size());
    for (const Row row : candidates) {
      if (ctx.bodies.rows[row].params.radius > formation.widest.radius) continue;
      const Vec3 at = ctx.bodies.floor_point(row);
      others_.push_back({row, at, distance_xz(at, middle) - extent,
                         conduct_of(ctx.agents, ctx.ai, row).role == Role::blocker});
    }
    ctx.nav.add_work(candidates.size() / 4);
    if (!others_.empty())
      plug_ = PluggedPassage::find(formation, ctx.bodies.surface(others_.front().row), formation.centre, ctx);
    if (formation.chase.is_on) no_way_round_ = kWaitForRoom;
  }

  std::optional<std::vector<std::optional<Row>>> solve() {
    enlist(others_.size(), slots_.size());
    Matching matching = match_shortlist();
    for (bool is_bounded = false;;) {
      std::size_t rivals = gather_rivals(matching);
      if (rivals > shortlist_.size() && has_detours_ && !std::exchange(is_bounded, true)) {
        bound_walks(rivals);
        rivals = gather_rivals(matching);
      }
      if (rivals == 0) break;
      enlist(rivals, std::max(shortlist_.size(), slots_.size()));
      matching = match_shortlist();
    }

    std::vector<std::optional<Row>> rows(slots_.size());
    for (std::size_t index = 0; index < slots_.size(); ++index) {
      const std::size_t column = matching.columns[index];
      if (cost_of(index, column) >= kImpossibleCost) return std::nullopt;
      if (column < shortlist_.size()) rows[index] = shortlist_[column].unit.row;
    }
    return rows;
  }

 private:
  struct Candidate {
    Row row = 0;
    Vec3 at;
    float least_walk = 0;  ///< m; no slot is nearer
    bool is_blocker = false;
  };

  struct Column {
    Candidate unit;
    std::vector<float> walks;  ///< m to each slot, or a lower bound
    bool is_measured = false;
    std::size_t sees = ~std::size_t{0};  ///< A slot to which the unit has a straight walk.
  };

  float handicap(std::size_t index, bool is_blocker) const {
    return slots_[index].duty != Duty::post && !is_blocker ? kBlockerPreference : 0;
  }

  float least_walk(const Candidate& unit, std::size_t index) const {
    return std::max(unit.least_walk, distance_xz(unit.at, places_[index]));
  }

  /// The columns beyond the shortlist leave a slot empty.
  double cost_of(std::size_t index, std::size_t column) const {
    if (column >= shortlist_.size()) return slots_[index].required ? kImpossibleCost : kEmptyCost;
    const Column& own = shortlist_[column];
    const double counted = own.walks[index] + handicap(index, own.unit.is_blocker);
    return std::min(counted * counted, kImpossibleCost);
  }

  /// Moves the nearest `most` of the first `among` others to the shortlist.
  void enlist(std::size_t among, std::size_t most) {
    const std::span<Candidate> eligible = std::span(others_).first(among);
    const auto count = static_cast<std::ptrdiff_t>(std::min(among, most));
    std::ranges::partial_sort(eligible, eligible.begin() + count, {},
                              [](const Candidate& unit) { return std::pair(unit.least_walk, unit.row); });
    for (const Candidate& unit : eligible.first(count)) {
      Column& column = shortlist_.emplace_back(Column{unit, std::vector<float>(slots_.size())});
      for (std::size_t index = 0; index < slots_.size(); ++index)
        column.walks[index] = least_walk(unit, index);
    }
    others_.erase(others_.begin(), others_.begin() + count);
  }

  Matching match_shortlist() {
    const auto optional =
        static_cast<std::size_t>(std::ranges::count(slots_, false, &FormationSlot::required));
    for (int round = 0;; ++round) {
      std::erase_if(shortlist_,
                    [](const Column& column) { return std::ranges::min(column.walks) == kEndless; });
      const std::size_t columns = std::max(shortlist_.size() + optional, slots_.size());
      costs_.resize(slots_.size() * columns);
      for (std::size_t index = 0; index < slots_.size(); ++index) {
        for (std::size_t column = 0; column < columns; ++column)
          costs_[index * columns + column] = cost_of(index, column);
      }
      Matching matching = cheapest_matching(costs_, columns);
      ctx_.nav.add_work(costs_.size() * slots_.size() / 64);
      if (are_exact(matching, round > 0)) return matching;
    }
  }

  /// Whether the matching uses only true lengths. If not, some more are now known. A wall that hides one slot
  /// from a unit is likely to hide others, so one search measures them all. With `is_wary` that is done for
  /// all the shortlist, as soon as one unit needs it.
  bool are_exact(const Matching& matching, bool is_wary) {
    bool all = true;
    for (std::size_t index = 0; index < slots_.size(); ++index) {
      if (matching.columns[index] >= shortlist_.size()) continue;
      Column& column = shortlist_[matching.columns[index]];
      if (column.is_measured || column.sees == index) continue;
      if (!(plug_ && plug_->separates(column.unit.at, places_[index])) &&
          ctx_.nav.trace(ctx_.bodies.surface(column.unit.row), column.unit.at, places_[index]).clear ==
              Answer::yes) {
        column.sees = index;
      } else {
        measure(column);
        all = false;
      }
    }
    if (!all && is_wary) std::ranges::for_each(shortlist_, [&](Column& column) { measure(column); });
    return all;
  }

  void measure(Column& column) {
    has_detours_ = true;
    if (std::exchange(column.is_measured, true)) return;
    column.walks = standing_.walks_of(column.unit.row, ctx_);
    if (plug_) plug_->go_round(column.unit.row, places_, no_way_round_, column.walks, ctx_);
  }

  /// Moves to the front the others that might improve the matching, and returns their number.
  std::size_t gather_rivals(const Matching& matching) {
    // The walk to each slot that a unit must beat: first for other units, and then for Blockers.
    std::array<std::vector<float>, 2> limits;
    std::array<float, 2> longest{};
    for (const std::size_t kind : {0U, 1U}) {
      for (std::size_t index = 0; index < slots_.size(); ++index) {
        limits[kind].push_back(static_cast<float>(std::sqrt(std::max(matching.duals[index], 0.0))) -
                               handicap(index, kind == 1) - kLeastGain);
      }
      longest[kind] = std::ranges::max(limits[kind]);
    }
    const auto is_rival = [&](const Candidate& unit) {
      const std::size_t kind = unit.is_blocker ? 1 : 0;
      for (std::size_t index = 0; index < slots_.size() && unit.least_walk < longest[kind]; ++index) {
        if (least_walk(unit, index) < limits[kind][index]) return true;
      }
      return false;
    };
    return static_cast<std::size_t>(std::ranges::partition(others_, is_rival).begin() - others_.begin());
  }

  /// Raises the `least_walk` of the first `count` others, by one search for each kind of body among them.
  void bound_walks(std::size_t count) {
    std::vector<Vec3> starts;
    std::vector<float> lengths;
    for (std::span<Candidate> rest = std::span(others_).first(count); !rest.empty();) {
      const Row example = std::ranges::min(rest, {}, &Candidate::row).row;
      const std::span<Candidate> later = std::ranges::partition(rest, [&](const Candidate& unit) {
        return StandingPlaces::are_alike(ctx_.bodies, example, unit.row);
      });
      starts.clear();
      for (const Candidate& unit : rest.first(rest.size() - later.size())) starts.push_back(unit.at);
      ctx_.nav.bound_lengths(ctx_.bodies.surface(example), starts, standing_.of(ctx_.bodies, example),
                             lengths);
      for (std::size_t i = 0; i < starts.size(); ++i)
        rest[i].least_walk = std::max(rest[i].least_walk, lengths[i]);
      rest = later;
    }
  }

  std::span<const FormationSlot> slots_;
  const FormationContext& ctx_;
  std::vector<Vec3> places_;
  StandingPlaces standing_;
  std::vector<Column> shortlist_;
  std::vector<Candidate> others_;  ///< In no particular order.
  std::vector<double> costs_;
  std::optional<PluggedPassage> plug_;
  float no_way_round_ = kEndless;  ///< m that count for a slot which the subject keeps a unit from
  bool has_detours_ = false;       ///< Some unit had no straight walk to its slot.
};

}  // namespace

std::vector<float> path_lengths_to(Row row, std::span<const Vec3> places, const FormationContext& ctx) {
  return StandingPlaces(places).walks_of(row, ctx);
}

std::vector<Row> candidates_for(const UnitView& ctx, const Formation& formation) {
  const Selection& among = formation.among;
  const auto is_gone = [&](Id id) { return id && !ctx.registry.entities.contains(id); };
  if (is_gone(among.zone) || is_gone(among.group)) return {};
  std::vector<Row> rows = summonable_units(ctx, among);
  std::erase_if(rows, [&](Row row) {
    return ctx.bodies.ids[row] == formation.subject || ctx.bodies.ids[row] == formation.caller;
  });
  return rows;
}

std::optional<std::vector<std::optional<Row>>> assign_formation_slots(const Formation& formation,
                                                                      std::span<const FormationSlot> slots,
                                                                      std::span<const Row> candidates,
                                                                      const FormationContext& ctx) {
  return SlotMatcher(formation, slots, candidates, ctx).solve();
}

}  // namespace maniple
