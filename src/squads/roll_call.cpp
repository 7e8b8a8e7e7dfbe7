#include "squads/roll_call.hpp"

#include <algorithm>

#include "squads/drill.hpp"
#include "squads/passage.hpp"
#include "squads/ranks.hpp"
#include "units/errands.hpp"
#include "units/moves.hpp"
#include "units/traffic/monitor.hpp"
#include "units/traffic/settings.hpp"

namespace maniple {
namespace {

constexpr float kStarting = 0.5F;  // of a soldier's acceleration
constexpr float kStopping = 0.35F;

// The block slows a little for its worst laggard, and halts when all lag.
constexpr float kInStep = 0.25F;  // m
constexpr float kForLaggard = 0.15F;
constexpr float kForStraggler = 0.3F;
constexpr float kMeanLagToSlow = 0.6F;  // m
constexpr float kMeanLagToHalt = 3;     // m

constexpr float kStalledAfter = 2.5F;   // s
constexpr float kDressesFor = 1.5F;     // s
constexpr float kFallsInFrom = 1.5F;    // m
constexpr float kOutAtLeast = 1;        // s
constexpr float kFetchPeriod = 1;       // s
constexpr float kRetryAfter = 2;        // s, and longer each time
constexpr float kWorthFormingFor = 15;  // m
constexpr std::uint8_t kMostMarches = 12;

struct Tally {
  std::uint32_t in_ranks = 0;
  std::uint32_t stragglers = 0;
  std::uint32_t at_grips = 0;  ///< With an enemy ahead.
  bool is_held_back = false;   ///< One of those is left far behind.
  float total_lag = 0;
  float worst_lag = 0;

  float mean_lag() const { return total_lag / static_cast<float>(std::max(in_ranks, 1U)); }
};

class RollCall {
 public:
  RollCall(Units& units, std::span<const Squad> squads, Squad& squad, Surveyor& surveyor)
      : units_(units),
        squads_(squads),
        squad_(squad),
        march_(squad.march),
        surveyor_(surveyor),
        pose_(pose_at(march_, march_.along)) {}

  void call(const Traffic::Leader& leader, Neighbours& neighbours, Itinerary& itinerary) {
    squad_.bearing = pose_.forward;
    for (const Id soldier : squad_.soldiers) count(units_.row(soldier));
    if (march_.along >= march_.end) {
      finish();
      return;
    }
    const Id awaited = pass_through(units_, squad_, neighbours, itinerary);
    const bool is_at_grips = tally_.is_held_back || 3 * tally_.at_grips >= march_.block.files;
    const bool halts = awaits_the_others() || is_at_grips;
    march_.eagerness = halts || awaited ? 0 : std::min(eagerness(), leader.eagerness);
    march_.when = std::max(march_.when, halts ? units_.clock.tick : leader.progress);
    if (awaited)
      march_.when =
          std::max(march_.when, find_hold_up(units_, units_.row(squad_.soldiers.front()), awaited).progress);
    note_progress();
    Progress& shared = units_.walkers.at(squad_.record).progress;
    shared.obstacle = awaited;
    shared.wait_on(march_.when);

    const auto soldiers = static_cast<std::uint32_t>(squad_.soldiers.size());
    const bool is_stalled = units_.clock.seconds_since(march_.when) > (awaited ? 2 : 1) * kStalledAfter;
    if (is_stalled || 3 * tally_.stragglers > soldiers + 1) break_ranks();
  }

 private:
  void count(Row row) {
    const Station& station = units_.stations[row];
    if (units_.fighters[row].state == SoldierState::engage) {
      count_fighter(row);
    } else if (!is_in_ranks(units_.walkers[row])) {
      fetch(row);
    } else {
      // One with a record of its own must tell those who wait for it what the shared record would.
      if (!units_.walkers[row].is_shared)
        units_.walkers.edit(row).progress = units_.walkers.at(squad_.record).progress;
      ++tally_.in_ranks;
      tally_.total_lag += std::max(station.lag, 0.0F);
      tally_.worst_lag = std::max(tally_.worst_lag, station.lag);
    }
  }

  /// Only an enemy ahead holds a block. One that is ordered away leaves the leash to bring its soldiers
  /// along.
  void count_fighter(Row row) {
    const std::optional<Row> enemy = units_.find_row(units_.fighters[row].enemy);
    if (!enemy) return;
    const Vec3 here = units_.bodies.positions[row];
    const Vec2 offset = between(here, units_.bodies.positions[*enemy]);
    if (dot(offset, pose_.heading) <= 0 || length(offset) > striking_range(units_, row, *enemy)) return;
    const float lag = dot(place_at(march_, pose_, units_.stations[row]) - flat(here), pose_.heading);
    tally_.at_grips += lag > -kInStep ? 1 : 0;
    tally_.is_held_back = tally_.is_held_back || lag > squad_.doctrine.leash / 3;
  }

  /// A straggler makes for where its slot will be, and falls in when that is near and in view.
  void fetch(Row row) {
    const Walker& walker = units_.walkers[row];
    const Body& body = units_.bodies.rows[row];
    const Vec3 here = units_.bodies.footing(row);
    const float off = length(place_at(march_, pose_, units_.stations[row]) - flat(here));
    ++tally_.stragglers;
    if (is_pinned(body) || walker.phase == Phase::stuck || walker.phase == Phase::waiting) return;
    if (off < kFallsInFrom &&
        surveyor_.trace(units_.bodies.surface(row), here, ground_of_slot(row, 0)).clear == Answer::yes) {
      units_.stations[row].lag = units_.stations[row].behind = 0;
      fall_in(units_, squad_, row);
    } else if (walker.goal == units_.stations[row].goal
                   ? units_.clock.seconds_since(walker.progress.own_when) < kOutAtLeast
                   : is_time_to_aim(row)) {
      const Vec3 goal = ground_of_slot(row, march_.pace * kFetchPeriod + march_.eagerness * off);
      if (distance(goal, walker.goal) > kInStep) redirect(units_, row, goal);
    }
  }

  bool is_time_to_aim(Row row) const {
    constexpr int kCalls = floor_to_int(kFetchPeriod / kRollCallPeriod + 0.5F);
    return (units_.clock.beat / Rota(units_.clock, kRollCallPeriod).beats() + units_.bodies.ids[row].index) %
               kCalls ==
           0;
  }

  /// Or as near to it as can be walked from the middle of the way.
  Vec3 ground_of_slot(Row row, float ahead) {
    const Station& station = units_.stations[row];
    const float along = std::min(march_.along + ahead, march_.end);
    const Vec3 base = march_.marks[leg_at(march_, along - station.back)].centre;
    const Vec2 offset = place_at(march_, pose_at(march_, along), station) - flat(base);
    const Trace walk = surveyor_.trace(units_.bodies.surface(row), base, base + offset);
    const float share = walk.fraction == 1 ? 1 : std::max(walk.fraction - kInStep / length(offset), 0.0F);
    return raised(flat(base) + offset * share, walk.height);
  }

  bool awaits_the_others() {
    const Entity* other = units_.registry.entities.find(squad_.sets_off_with);
    if (other != nullptr && other->kind == Kind::squad && squads_[other->row].is_queued()) return true;
    squad_.sets_off_with = {};
    return false;
  }

  float eagerness() const {
    const float for_one = tally_.stragglers > 0
                              ? kForStraggler
                              : kForLaggard * std::clamp(tally_.worst_lag - kInStep, 0.0F, 1.0F);
    const float for_all =
        std::max(tally_.mean_lag() - kMeanLagToSlow, 0.0F) / (kMeanLagToHalt - kMeanLagToSlow);
    return std::max(1 - std::max(for_one, for_all), 0.0F);
  }

  void note_progress() {
    const float got = march_.along - tally_.mean_lag();
    if (got < march_.best + std::min(0.3F, march_.speed / 10)) return;
    march_.best = got;
    march_.when = squad_.front.gained = units_.clock.tick;
  }

  void finish() {
    if (!march_.ends_on_slots) {
      break_ranks();
      return;
    }
    if (march_.since == 0) march_.since = units_.clock.tick;
    const bool is_dressed = tally_.worst_lag < kOnTheSpot;
    if ((is_dressed && units_.clock.tick > march_.since) ||
        units_.clock.seconds_since(march_.since) > kDressesFor)
      end_march(units_, squad_);
  }

  void break_ranks() {
    if (!squad_.is_queued()) request_slots(units_, squad_, Need::loose);
  }

  Units& units_;
  std::span<const Squad> squads_;
  Squad& squad_;
  March& march_;
  Surveyor& surveyor_;
  Pose pose_;
  Tally tally_;
};

void advance(March& march, float dt) {
  const float ability = acceleration({.speed = march.speed});
  const float rate = 1 + (rate_at(march, march.along) - 1) * (march.hurries ? traffic::kSlowingInTraffic : 1);
  float wanted = march.speed * march.eagerness / rate;
  if (march.ends_on_slots)
    wanted = std::min(wanted, std::sqrt(2 * kStopping * ability / rate * (march.end - march.along)));
  march.pace = std::clamp(wanted, march.pace - ability * dt, march.pace + kStarting * ability / rate * dt);
  march.along += march.pace * dt;
  if (march.along < march.end || !march.ends_on_slots) return;
  march.along = march.end;
  march.pace = 0;
}

/// A loose squad forms a block again once all of it is past whatever broke it up.
void try_to_form_up(Units& units, Squad& squad) {
  if (units.clock.tick < squad.marches_from || squad.marches >= kMostMarches || squad.is_queued()) return;
  squad.marches_from = units.clock.tick + units.clock.ticks(kRetryAfter / 2);
  const Move& move = *move_of(units, squad.id);
  const auto is_free = [&](Id soldier) {
    const Row row = units.row(soldier);
    const Walker& walker = units.walkers[row];
    return walker.phase == Phase::travelling && walker.right_of_way.platoon == 0 &&
           !units.bodies.rows[row].against &&
           units.clock.seconds_since(walker.progress.own_when) < kOutAtLeast;
  };
  if (!move.planned || move.target || !std::ranges::all_of(squad.soldiers, is_free) ||
      distance(centre_of(units, squad), squad.anchor) < kWorthFormingFor)
    return;
  ++squad.marches;
  squad.marches_from = units.clock.tick + units.clock.ticks(kRetryAfter + static_cast<float>(squad.marches));
  request_slots(units, squad, Need::march);
}

}  // namespace

void lead(Units& units, std::span<Squad> squads, Squad& squad, Traffic& traffic, Neighbours& neighbours,
          Itinerary& itinerary, Surveyor& surveyor) {
  if (!squad.march.is_on) {
    try_to_form_up(units, squad);
    return;
  }
  if (Rota(units.clock, kRollCallPeriod).due(squad.id))
    RollCall(units, squads, squad, surveyor)
        .call(traffic.look_out(units, squads, squad), neighbours, itinerary);
  if (squad.march.is_on) advance(squad.march, units.clock.beat_length);
}

}  // namespace maniple
