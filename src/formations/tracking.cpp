#include "formations/tracking.hpp"

#include <algorithm>

#include "formations/cage_fitting.hpp"
#include "formations/closing_in.hpp"
#include "formations/members.hpp"
#include "formations/moving_formation.hpp"
#include "formations/moving_slots.hpp"
#include "formations/search.hpp"
#include "formations/setup.hpp"
#include "formations/subject_watch.hpp"
#include "units/moves/lifecycle.hpp"
#include "units/moves/unit_moves.hpp"

namespace maniple {
namespace {

constexpr float kRefitPeriod = 0.1F;    // s
constexpr float kUsualCount = 32;       // of units; a larger formation is fitted less often
constexpr float kBrakingLag = 0.1F;     // s
constexpr float kStrandedTime = 1;      // s after which a unit with no way to its slot is replaced
constexpr float kCentreGain = 4;        // 1/s, at which the centre closes on the subject
constexpr float kCentreBraking = 0.6F;  // of the units' acceleration; they need the rest to keep their places
constexpr float kCentreSnap = 0.02F;    // m from a subject at rest, within which the centre rests too
constexpr float kLookAhead = 0.25F;     // s
constexpr float kAheadCosine = 0.3F;  // A slot within this of the subject's heading must be filled to bar it.
constexpr float kInPlace = 0.8F;      // subject radii from its slot, within which a unit bars the way
constexpr float kLingerTime = 2;      // s after which a cage that cannot seal stands as well as it can
constexpr float kReachPatience = 3;   // s for which no unit may have a way to the subject
constexpr float kRaceTime = 4;        // s over which the units must gain on a fast subject
constexpr float kLeastGainOnSubject = 1;  // m in that time
constexpr float kFastSubject = 0.9F;      // of the slowest unit's speed
constexpr float kCloseBehind = 3;         // m
constexpr float kSearchFrom = 2;          // m from the last seen place, at which a unit has got there

class Tracker {
 public:
  Tracker(Formation& formation, Row widest, const FormationContext& ctx)
      : formation_(formation),
        chase_(formation.chase),
        ctx_(ctx),
        clock_(ctx.clock),
        widest_(widest),
        surface_(ctx.bodies.surface(widest)),
        dt_(1 / static_cast<float>(ctx.clock.rate)) {}

  std::optional<Dismissal> update() {
    watch_subject(formation_, ctx_);
    if (distance_3d(chase_.subject_at, chase_.lingers_at) > formation_.subject_radius) {
      chase_.lingers_at = chase_.subject_at;
      chase_.lingers_since = clock_.tick;
    }
    const bool is_seen = !has_lost_sight(formation_, clock_);
    if (formation_.state == FormationState::searching) {
      if (!is_seen) return keep_searching(formation_, ctx_) ? std::nullopt : std::optional(Dismissal::lost);
      resume();
    } else if (formation_.state == FormationState::assembling) {
      if (is_seen && (lingers() || is_subject_among_slots())) return std::nullopt;
      resume();
    }
    return track(is_seen);
  }

 private:
  void resume() {
    for (FormationSlot& slot : formation_.slots) {
      // A search is slower than a chase.
      if (slot.who && is_on_its_way(ctx_.registry, ctx_.moves, slot)) stand_at(slot, slot.sent_to);
    }
    begin_tracking(formation_, clock_);
  }

  std::optional<Dismissal> track(bool is_seen) {
    move_centre();
    if (clock_.tick >= chase_.next_fit) {
      if (const std::optional<Dismissal> fault = refit()) return fault;
      // An ordinary assembly has more ways of getting the last unit in, and of giving up.
      if (is_seen && has_stalled()) return halt();
      // A pattern that cannot close would follow its subject for ever.
      if (is_seen && !can_close(formation_.pattern) && is_ready_to_stand()) {
        chase_.is_on = false;
        return halt();
      }
    }
    if (!is_seen && has_closed_in()) {
      begin_search(formation_, ctx_);
      return std::nullopt;
    }
    if (is_outrun()) return Dismissal::outrun;
    if (is_seen && chase_.velocity == Vec2{} && chase_.fitted_at == formation_.centre && is_ready_to_stand())
      return halt();
    steer_members(formation_, ctx_);
    return std::nullopt;
  }

  /// Whether half of the units have come to the last seen place, or the first has waited there for the
  /// others.
  bool has_closed_in() const {
    const auto there = std::ranges::count_if(formation_.slots, [&](const FormationSlot& slot) {
      return is_near_slot(ctx_, formation_, slot, kSearchFrom);
    });
    return 2 * there >= std::ssize(formation_.slots) || (there > 0 && lingers());
  }

  /// A unit that has barred the way may stray further than one that has yet to, as the cage brakes.
  bool is_filled(const FormationSlot& slot) const {
    const float near = std::max(kInPlace * formation_.subject_radius, 2 * formation_.widest.tolerance);
    const float stray = length(chase_.velocity) * (chase_.is_barred ? kBrakingLag + dt_ : dt_);
    return !slot.required || is_near_slot(ctx_, formation_, slot, near + stray);
  }

  /// m that a slot must be from the subject, for its unit to stand there.
  float standing_room() const {
    return formation_.widest.radius + formation_.subject_radius - formation_.widest.tolerance / 2;
  }

  /// m by which the subject has come too near to a slot.
  float encroachment() const {
    float most = 0;
    for (const FormationSlot& slot : formation_.slots) {
      if (slot.required) most = std::max(most, standing_room() - distance_xz(slot.at, chase_.subject_at));
    }
    return most;
  }

  bool is_subject_inside() const {
    const Vec2 offset = offset_xz(formation_.centre, chase_.subject_at);
    const auto is_beyond = [&](const FormationSlot& slot) {
      return slot.required && dot(offset_xz(chase_.subject_at, slot.at), offset) > 0;
    };
    return std::abs(chase_.subject_at.y - formation_.centre.y) <
               formation_.widest.height / 2 + length(offset) &&
           length(offset) < extent_of(formation_) &&
           (formation_.fit != Fit::pattern || length(offset) < standing_room() ||
            std::ranges::any_of(formation_.slots, is_beyond));
  }

  /// Whether the subject is inside the formation, and leaves each unit room to stand.
  bool is_subject_among_slots() const { return encroachment() == 0 && is_subject_inside(); }

  bool is_way_barred(Vec2 heading) const {
    return can_close(formation_.pattern) && formation_.fit != Fit::loose && is_subject_inside() &&
           (chase_.is_barred || encroachment() == 0) &&
           std::ranges::all_of(formation_.slots, [&](const FormationSlot& slot) {
             return dot(direction(offset_xz(formation_.centre, slot.at)), heading) < kAheadCosine ||
                    is_filled(slot);
           });
  }

  void move_centre() {
    const Vec2 offset = offset_xz(formation_.centre, chase_.subject_at);
    const Vec2 pull = offset + chase_.subject_velocity * kLookAhead;
    const Place anchor = floor_by_subject();
    chase_.is_barred = is_way_barred(direction(pull));
    if (chase_.is_barred || anchor.found != Answer::yes) {
      const float braking = kCentreBraking * acceleration(formation_.widest) * dt_;
      chase_.velocity = chase_.velocity - clamp_length(chase_.velocity, braking);
    } else if (length(pull) < kCentreSnap) {
      chase_.velocity = {};
    } else {
      chase_.velocity =
          chase_.subject_velocity + clamp_length(offset, formation_.subject_radius) * kCentreGain;
    }
    // Units that brake more slowly than the centre let the subject on to their slots, which then give way.
    const float overrun = chase_.is_barred ? encroachment() : 0;
    const Vec2 stride = chase_.velocity * dt_ + direction(offset) * (overrun > 0 ? overrun + kCentreSnap : 0);
    if (anchor.found != Answer::yes ||
        (stride == Vec2{} &&
         (chase_.is_barred || std::abs(anchor.at.y - formation_.centre.y) < formation_.widest.step)))
      return;

    // The centre stays in view of the subject, and no further off than the subject could be in a cage.
    const Vec3 was = formation_.centre;
    const Vec2 wanted = clamp_length(stride - offset, length(formation_.slots.front().offset));
    const Vec2 from_anchor = offset_xz(anchor.at, chase_.subject_at) + wanted;
    const Vec3 walked = walk_towards(surface_, ctx_.nav, anchor.at, from_anchor);
    const bool is_beside_wall =
        distance_xz(walked, chase_.subject_at + wanted) < formation_.subject_radius / 2;
    formation_.centre = is_beside_wall ? with_y(flat(chase_.subject_at) + wanted, walked.y) : walked;
    for (FormationSlot& slot : formation_.slots) slot.at = slot.at + offset_xz(was, formation_.centre);
  }

  std::optional<Dismissal> refit() {
    const float crowd = std::max(static_cast<float>(formation_.slots.size()) / kUsualCount, 1.0F);
    chase_.next_fit = clock_.tick + std::max<Tick>(1, clock_.ticks(kRefitPeriod * crowd));
    if (chase_.fitted_at != formation_.centre || !is_subject_among_slots() || formation_.fit == Fit::loose)
      place_tracking_slots(formation_, surface_, ctx_);
    const SlotReach reach = assign_moving_slots(formation_, surface_, ctx_);
    if (const std::optional<Dismissal> fault = judge_reach(reach)) return fault;
    return replace_lost_members(formation_, ctx_) ? std::nullopt : std::optional(Dismissal::unit_lost);
  }

  std::optional<Dismissal> judge_reach(const SlotReach& reach) {
    const Place floor = floor_by_subject();
    const bool are_all_coming = floor.found == Answer::yes && reach.has_any && reach.stranded.empty();
    if (!are_all_coming || reach.is_waiting || chase_.lag > kCloseBehind) chase_.close_since = clock_.tick;
    if (are_all_coming || is_way_unknown(floor)) chase_.phase_began = clock_.tick;
    const float waited = clock_.seconds_since(chase_.phase_began);
    if (!reach.has_any || floor.found != Answer::yes)
      return waited > kReachPatience ? std::optional(Dismissal::out_of_reach) : std::nullopt;
    if (waited > kStrandedTime) {
      chase_.phase_began = clock_.tick;
      for (const std::size_t slot : reach.stranded) {
        if (!replace_member(formation_, formation_.slots[slot], ctx_)) return Dismissal::unit_lost;
      }
    }
    return reach.is_plugged && has_stalled() ? std::optional(Dismissal::no_room) : std::nullopt;
  }

  Place floor_by_subject() const {
    return surface_.locate(chase_.subject_at, formation_.widest.radius + formation_.subject_radius);
  }

  /// Terrain that is not loaded is waited for.
  bool is_way_unknown(const Place& floor) const {
    return floor.found == Answer::unknown ||
           (floor.found == Answer::yes && ctx_.nav.find(surface_, ctx_.bodies.floor_point(widest_), floor.at,
                                                        ctx_.scratch) == Answer::unknown);
  }

  bool lingers() const { return clock_.seconds_since(chase_.lingers_since) > kLingerTime; }
  /// Whether the units have had their time beside a subject that stays put.
  bool has_stalled() const { return lingers() && clock_.seconds_since(chase_.close_since) > kLingerTime; }

  /// Whether a subject as fast as the units has kept its lead.
  bool is_outrun() {
    if (clock_.tick == chase_.race_began) chase_.lag_before = chase_.lag;
    if (clock_.seconds_since(chase_.race_began) < kRaceTime) return false;
    float slowest = kEndless;
    for (const FormationSlot& slot : formation_.slots) {
      if (const std::optional<Row> row = ctx_.registry.find_row(slot.who))
        slowest = std::min(slowest, ctx_.bodies.rows[*row].params.speed);
    }
    chase_.race_began = clock_.tick;
    const bool is_fast = std::exchange(chase_.subject_run, 0) > kFastSubject * slowest * kRaceTime;
    const float gain = std::exchange(chase_.lag_before, chase_.lag) - chase_.lag;
    return is_fast && chase_.lag > kCloseBehind && gain < kLeastGainOnSubject;
  }

  bool is_ready_to_stand() const {
    if (formation_.fit == Fit::loose) return chase_.lag < kCloseBehind && formation_.sealing_gap == 0;
    return (!can_close(formation_.pattern) || is_subject_among_slots()) &&
           std::ranges::all_of(formation_.slots, [&](const FormationSlot& slot) { return is_filled(slot); });
  }

  /// Makes the unit's move one to a place that stays put.
  void stand_at(FormationSlot& slot, Vec3 place) {
    Move& move = *move_of(ctx_.registry, ctx_.moves, slot.who);
    move.destination = place;
    move.facing = slot.facing;
    move.speed = 0;
    slot.is_sent = dispatch(ctx_, ctx_.registry.row(slot.who), move) == Answer::yes;
    slot.move.destination = move.destination;
    slot.sent_to = place;
  }

  std::optional<Dismissal> halt() {
    std::vector<Row> rows;
    for (const FormationSlot& slot : formation_.slots) {
      if (const std::optional<Row> row = ctx_.registry.find_row(slot.who)) rows.push_back(*row);
    }
    const std::optional<Dismissal> fault = formation_.fit == Fit::loose
                                               ? place_slots_and_lanes(formation_, surface_, rows, ctx_)
                                               : place_lanes(formation_, surface_, rows, ctx_);
    if (fault) return fault;
    formation_.state = FormationState::assembling;
    formation_.progress_tick = clock_.tick;
    formation_.survey.restart();
    formation_.reassignments = 0;
    for (FormationSlot& slot : formation_.slots) {
      slot.attempts = 0;
      slot.is_sent = false;
      if (slot.who && is_on_its_way(ctx_.registry, ctx_.moves, slot))
        stand_at(slot, place_of(formation_, slot));
    }
    return std::nullopt;
  }

  Formation& formation_;
  Chase& chase_;
  const FormationContext& ctx_;
  const Clock& clock_;
  Row widest_;
  const Surface& surface_;
  float dt_;
};

}  // namespace

void place_tracking_slots(Formation& formation, const Surface& surface, const FormationContext& ctx) {
  formation.chase.fitted_at = formation.centre;
  if (place_cage(formation, surface, formation.chase.subject_at, ctx)) return;
  formation.fit = Fit::loose;
  for (FormationSlot& slot : formation.slots)
    slot.at = nearest_moving_place(formation, slot.offset, surface, ctx);
}

void begin_tracking(Formation& formation, const Clock& clock) {
  Chase& chase = formation.chase;
  formation.state = FormationState::tracking;
  for (FormationSlot& slot : formation.slots) slot.way = Way::none;
  chase.fitted_at = offset_y(formation.centre, 1);
  chase.next_fit = chase.close_since = chase.phase_began = chase.race_began = clock.tick;
  chase.subject_run = 0;
}

std::optional<Dismissal> update_tracking(Formation& formation, const FormationContext& ctx) {
  const std::optional<Row> widest = widest_member(ctx.registry, ctx.bodies, formation);
  if (widest) return Tracker(formation, *widest, ctx).update();
  return replace_lost_members(formation, ctx) && widest_member(ctx.registry, ctx.bodies, formation)
             ? std::nullopt
             : std::optional(Dismissal::unit_lost);
}

}  // namespace maniple
