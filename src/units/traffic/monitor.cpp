#include "units/traffic/monitor.hpp"

#include <utility>

#include "units/course.hpp"
#include "units/errands.hpp"
#include "units/following.hpp"
#include "units/traffic/dead_ends.hpp"
#include "units/traffic/detour.hpp"
#include "units/traffic/plugs.hpp"
#include "units/traffic/settings.hpp"

namespace maniple {
namespace {

constexpr float kYieldTime = 0.5F;   // s
constexpr float kYieldSpeed = 1.2F;  // m/s
constexpr float kLongestDetour = 8;  // s

class Monitor {
 public:
  Monitor(Units& units, Row row, Neighbours& neighbours, Surveyor& surveyor, std::span<const Shield> shields)
      : units_(units),
        clock_(units.clock),
        row_(row),
        body_(units.bodies.rows[row]),
        walker_(own_walker(units, row)),
        progress_(walker_.progress),
        neighbours_(neighbours),
        surveyor_(surveyor),
        shields_(shields) {}

  void watch() {
    if (body_.gives_way && walker_.phase == Phase::travelling && !is_returning(walker_)) stand_up_to_block();
    if (is_returning(walker_)) note_if_carried_off();
    if (pens_in_blocker()) go_last();
    const bool gets_on = walker_.phase == Phase::travelling &&
                         clock_.seconds_since(progress_.own_when) < traffic::kStalled &&
                         clock_.seconds_since(progress_.remedied) > traffic::kBlockedAfter;
    // Some bodies are looked at between their turns too.
    if (gets_on && Rota(clock_, traffic::kPeriod).due(units_.bodies.ids[row_]))
      progress_.in_vain += traffic::kPeriod;
    const bool is_in_vain = progress_.wasted(body_.profile.speed) > traffic::kLongestInVain;
    if (stalled() < traffic::kStalled && !is_in_vain) return;
    const HoldUp hold_up = find_hold_up(units_, row_, awaited_by(units_, row_));
    wait_on(hold_up);
    const bool is_cornered = hold_up.is_immovable ? is_pushed_back_onto(hold_up.cause)
                                                  : body_.gives_way && progress_.tried == Remedy::none;
    if (is_in_vain || stalled() > traffic::kBlockedAtLast) {
      end(hold_up.cause ? hold_up.cause : progress_.obstacle);
    } else if (is_content()) {
      if (stalled() > traffic::kYieldAfter) end(body_.blocker);
    } else if (is_cornered) {
      get_out_of_corner();
    } else if (hold_up.is_immovable || progress_.tried != Remedy::none) {
      get_round(hold_up.is_immovable ? hold_up.cause : progress_.obstacle);
    } else if (walker_.phase == Phase::travelling) {
      get_past_friends();
    }
  }

 private:
  float stalled() const { return stalled_for(units_, row_); }

  /// Behind what may not be moved, friends who only shuffle to and fro give no reason to wait.
  void wait_on(const HoldUp& hold_up) {
    if (progress_.tried != Remedy::other_route || !is_at_plug(units_, row_, walker_))
      progress_.wait_on(progress_.tried == Remedy::none ? hold_up.progress : hold_up.new_ground);
  }

  void end(Id cause) { give_up(units_, row_, cause); }

  /// A follower that has come up to those who stand round its target has no reason to get past them. Nor has
  /// a body that is walking back to its place, once it is too low in rank to move anybody.
  bool is_content() const {
    if (!body_.blocker) return false;
    if (is_returning(walker_)) return walker_.right_of_way.return_level == 0;
    return walker_.stand_off > 0 && is_own_company(units_, row_, body_.blocker);
  }

  /// Its own way leads away from that body, so only its pusher holds it up.
  bool is_pushed_back_onto(Id cause) const {
    const Vec3 here = units_.bodies.positions[row_];
    return body_.gives_way && body_.blocker == cause &&
           dot(between(here, walker_.course.aim), between(here, units_.bodies.positions[units_.row(cause)])) <
               0;
  }

  bool is_walking_freely() const {
    return !body_.blocker &&
           dot(flat(units_.bodies.velocities[row_]),
               direction(between(units_.bodies.positions[row_], walker_.course.aim))) > walker_.speed / 2;
  }

  /// A rank is too wide to get round, and would sweep it along. So the ranks part for it.
  void stand_up_to_block() {
    const std::optional<Row> pusher = units_.find_row(body_.push.by);
    if (!pusher || units_.walkers[*pusher].phase != Phase::marching) return;
    const float left = to_go(walker_, units_.bodies.footing(row_));
    if (progress_.record == kUnmeasured) progress_.record = left;
    if (left - progress_.record < traffic::kSweptByBlock) return;
    const auto age = static_cast<std::uint64_t>(std::max(level_of(body_.push.rank) - level::kNewestMove, 0));
    RightOfWay& right = walker_.right_of_way;
    right.number = std::min(right.number, std::max(units_.last_number - age, std::uint64_t{2}) - 1);
  }

  /// A move that gets on well displaces it by contact alone, without any push.
  void note_if_carried_off() {
    const std::optional<Row> other = units_.find_row(body_.blocker);
    if (other && units_.walkers[*other].phase == Phase::marching)
      walker_.right_of_way.return_level = level::kReturning;
  }

  void try_remedy(Remedy remedy) {
    progress_.tried = remedy;
    progress_.remedied = clock_.tick;
  }

  /// The remedies for what may not be moved, in their order.
  void get_round(Id cause) {
    const std::optional<Row> other = units_.find_row(cause);
    if (!other || !is_immovable(units_, row_, *other)) {
      progress_.tried = Remedy::none;
      return;
    }
    if (stalled() < traffic::kYieldAfter) return;
    const bool is_at_it = body_.blocker == cause && walker_.phase == Phase::travelling;
    const bool is_due = clock_.seconds_since(progress_.remedied) > traffic::kDetourAfter;
    if (walker_.phase != Phase::held) progress_.obstacle = cause;
    if (cause == walker_.taken.by) {
      end_if_overdue(cause);
      return;
    }
    if (progress_.tried == Remedy::none || is_due) let_idle_blocker_out();
    // Its other route may have known nothing of this body, or a plug that left no way round may have opened.
    const bool needs_route =
        progress_.tried == Remedy::other_route
            ? is_at_it && (!is_plug(units_, cause) || is_at_plug(units_, row_, walker_))
            : progress_.tried == Remedy::detour && (walker_.phase != Phase::detouring || body_.blocker);
    if (needs_route && is_due) {
      find_other_route(*other);
    } else if (progress_.tried == Remedy::other_route) {
      end_if_overdue(cause);
    } else if (progress_.tried == Remedy::none) {
      try_remedy(Remedy::yield);
      if (is_at_it) yield();
    } else if (progress_.tried == Remedy::yield && stalled() > traffic::kDetourAfter) {
      try_remedy(Remedy::detour);
      if (!is_at_it || !detour()) find_other_route(*other);
    }
  }

  void end_if_overdue(Id cause) {
    if (stalled() > traffic::kBlockedAfter && !awaits_route(walker_) && !is_walking_freely()) end(cause);
  }

  /// An idle friend that it has pushed up against what may not be moved may be all that stops the gap.
  void let_idle_blocker_out() {
    const std::optional<Row> ahead = units_.find_row(body_.blocker);
    if (ahead && !units_.walkers[*ahead].on_duty && !is_immovable(units_, row_, *ahead))
      let_out(units_, *ahead, row_);
  }

  void yield() {
    const Vec2 forward = direction(between(units_.bodies.positions[row_], walker_.course.aim));
    walker_.phase = Phase::yielding;
    walker_.manoeuvre = {.velocity = direction(right_of(forward) * 0.5F - forward) *
                                     std::min(kYieldSpeed, body_.profile.speed),
                         .until = clock_.tick + clock_.ticks(kYieldTime)};
  }

  bool detour() {
    const std::optional<Detour> detour = find_detour(units_, row_, neighbours_, surveyor_, shields_);
    if (!detour) return false;
    walker_.phase = Phase::detouring;
    walker_.right_of_way.leave_passage();
    walker_.course.aim = detour->aside;
    walker_.manoeuvre = {.onward = detour->onward, .until = clock_.tick + clock_.ticks(kLongestDetour)};
    return true;
  }

  void find_other_route(Row cause) {
    try_remedy(Remedy::other_route);
    note_plug(units_, row_, cause, neighbours_, shields_);
    if (walker_.phase == Phase::detouring) {
      walker_.phase = Phase::travelling;
      take_aim(units_, row_, walker_);
    }
    request_plan(units_, row_);
  }

  /// It pushes the friend in its way, and yet nothing moves. So that friend has nowhere to go but back past
  /// it.
  void get_past_friends() {
    if (std::min(stalled(), clock_.seconds_since(progress_.remedied)) < traffic::kDeadEndAfter) return;
    const Tick last_remedy = std::exchange(progress_.remedied, clock_.tick);
    const std::optional<Row> other = units_.find_row(body_.blocker);
    if (!other) {
      request_plan(units_, row_);
      return;
    }
    if (walker_.on_duty && !walker_.course.at_link && can_never_pass(units_, row_, *other, surveyor_)) {
      end(body_.blocker);
      return;
    }
    // To have come all the way back to the same friend is a worse sign than to be still held up by it.
    const bool is_back = std::exchange(progress_.dead_end, body_.blocker) == body_.blocker &&
                         progress_.own_when + clock_.ticks(traffic::kStalled) > last_remedy;
    progress_.in_vain += is_back ? traffic::kVainReturn : traffic::kDeadEndAfter;
    if (progress_.dead_ends++ % 2 == 0 && let_on(units_, row_)) return;
    let_out(units_, *other, row_);
    go_last();
  }

  /// Those who close in on their places would shut in one of lower rank who is passing through, and could
  /// then only push it to and fro. They lose least by stepping off their places again.
  bool pens_in_blocker() const {
    if (!body_.blocker || !walker_.on_duty || !is_all_but_home(row_)) return false;
    const std::optional<Row> other = units_.find_row(body_.blocker);
    if (!other) return false;
    const Walker& its = units_.walkers[*other];
    return its.on_duty && its.phase == Phase::travelling && !is_all_but_home(*other) &&
           its.right_of_way.number > walker_.right_of_way.number &&
           !(its.squad && its.squad == walker_.squad);
  }

  bool is_all_but_home(Row row) const {
    const Body& body = units_.bodies.rows[row];
    const float near = traffic::kAllButHome * body.profile.radius;
    return !is_walled_within(body, near) &&
           distance(units_.bodies.positions[row], units_.walkers[row].goal) < near;
  }

  void go_last() {
    walker_.right_of_way.number = ++units_.last_number;
    walker_.right_of_way.platoon = 0;
  }

  /// Whoever leads the push may be too far off to notice that it is at a dead end.
  void get_out_of_corner() {
    const std::optional<Row> pusher = units_.find_row(body_.push.by);
    if (!pusher || is_returning(walker_) || stalled() < traffic::kCorneredAfter) return;
    progress_.in_vain += traffic::kCorneredAfter;
    walk_past(units_, row_, *pusher, true);
  }

  Units& units_;
  const Clock& clock_;
  Row row_;
  const Body& body_;
  Walker& walker_;
  Progress& progress_;
  Neighbours& neighbours_;
  Surveyor& surveyor_;
  std::span<const Shield> shields_;
};

void retry_if_clear(Units& units, Row row) {
  Walker& walker = own_walker(units, row);
  if (walker.on_duty) return;
  if (walker.progress.failure != Outcome::blocked || !walker.progress.obstacle) {
    halt(units, row);
    return;
  }
  const std::optional<Row> other = units.find_row(walker.progress.obstacle);
  if (other && length(flat(units.bodies.positions[*other]) - walker.progress.mark) <
                   units.bodies.rows[row].profile.radius)
    return;
  redirect(units, row, true_goal(walker));
  walker.errand = Errand::homeward;
}

}  // namespace

Id awaited_by(const Units& units, Row row) {
  const Walker& walker = units.walkers[row];
  const Body& body = units.bodies.rows[row];
  const bool remembers =
      walker.phase == Phase::held || walker.phase == Phase::yielding || walker.phase == Phase::marching;
  return remembers && walker.progress.obstacle && !body.gives_way ? walker.progress.obstacle : body.blocker;
}

bool is_immovable(const Units& units, Row row, Row other) {
  const Walker& own = units.walkers[row];
  const Walker& its = units.walkers[other];
  const Body& body = units.bodies.rows[other];
  const bool is_riding = is_on_rail(body) && !units.lapses[its.lapse].rail.paused;
  return its.is_player || (own.team != 0 && its.team != 0 && own.team != its.team) ||
         (its.is_rooted && !its.on_duty) || (is_pinned(body) && !is_riding) ||
         units.fighters[other].state == SoldierState::engage || own.taken.by == units.bodies.ids[other];
}

HoldUp find_hold_up(const Units& units, Row row, Id first) {
  HoldUp hold_up;
  Row last = row;
  std::optional<Row> next = units.find_row(first);
  for (int hops = 0; next && *next != row && hops < traffic::kLongestChain; ++hops) {
    const Walker& walker = units.walkers[*next];
    // An enemy who holds a turn is waited for like anybody else.
    const bool is_in_the_way = units.bodies.rows[last].blocker == units.bodies.ids[*next];
    hold_up.cause = units.bodies.ids[*next];
    hold_up.is_immovable = is_in_the_way && is_immovable(units, last, *next);
    // Only true times are passed back, so a ring of bodies cannot keep each other hopeful. What a body waits
    // for is no reason for it not to make way.
    if (is_in_the_way && (units.bodies.rows[*next].push.by || is_returning(walker)) && !is_in_ranks(walker)) {
      hold_up.progress = std::max(hold_up.progress, walker.progress.own_when);
    } else if (under_way(walker)) {
      hold_up.progress = std::max(hold_up.progress, walker.progress.when);
    }
    hold_up.new_ground = std::max(hold_up.new_ground, walker.progress.record_when);
    if (hold_up.is_immovable || units.clock.seconds_since(hold_up.progress) < traffic::kStalled / 2) break;
    last = *next;
    next = units.find_row(awaited_by(units, last));
  }
  return hold_up;
}

void give_up(Units& units, Row row, Id cause) {
  Walker& walker = own_walker(units, row);
  give_up(walker, Outcome::blocked);
  walker.progress.obstacle = cause;
  if (const std::optional<Row> other = units.find_row(cause))
    walker.progress.mark = flat(units.bodies.positions[*other]);
}

void monitor_progress(Units& units, Row row, Neighbours& neighbours, Surveyor& surveyor,
                      std::span<const Shield> shields) {
  const Phase phase = units.walkers[row].phase;
  if (phase == Phase::stuck) {
    retry_if_clear(units, row);
  } else if (phase == Phase::waiting) {
    request_plan(units, row);
  } else if (phase == Phase::backing_out) {
    back_out(units, row, surveyor);
  } else if (under_way(units.walkers[row]) && phase != Phase::marching) {
    Monitor(units, row, neighbours, surveyor, shields).watch();
  }
}

}  // namespace maniple
