#include "units/steering.hpp"

#include "ownership/aspects.hpp"
#include "units/course.hpp"
#include "units/links.hpp"
#include "units/moves.hpp"
#include "units/routing.hpp"
#include "units/traffic/making_way.hpp"
#include "units/traffic/monitor.hpp"
#include "units/traffic/plugs.hpp"
#include "units/traffic/settings.hpp"

namespace maniple {
namespace {

constexpr float kFinalApproach = 2.5F;  // radii
constexpr float kNearGoal = 6;          // radii
constexpr float kHomewardSpeed = 2;     // m/s
constexpr float kHomewardTime = 1;      // s
constexpr float kProgress = 0.1F;       // m
constexpr float kNearWall = 1.5F;       // m
constexpr float kBesideWall = 0.5F;     // m
constexpr float kCornerPeriod = 0.1F;   // s
constexpr float kViewPeriod = 0.4F;     // s
constexpr float kStreamMemory = 10;     // s
constexpr float kResponseLag = 0.12F;   // s
constexpr float kSlowestTurn = 0.5F;    // m/s
constexpr float kStraight = 0.1F;       // m/s sideways
constexpr float kSweptBack = 1;         // m
constexpr float kPlansHomeFrom = 1.5F;  // m

class Steering {
 public:
  Steering(Units& units, Calls& calls)
      : units_(units),
        bodies_(units.bodies),
        calls_(calls),
        dt_(units.clock.beat_length),
        corners_(units.clock, kCornerPeriod),
        views_(units.clock, kViewPeriod),
        attention_(units.clock, traffic::kPeriod),
        lowers_returns_(Rota(units.clock, traffic::kReturnLevelLasts).due({})) {}

  Intent decide(Row row) {
    Walker& walker = own_walker(units_, row);
    const Body& body = bodies_.rows[row];
    if (is_driven(units_, row)) note_push(units_, row, walker);
    RightOfWay& right = walker.right_of_way;
    if (lowers_returns_ && right.return_level > 0 && right.waits_since == 0) --right.return_level;
    Intent intent = is_pinned(body) ? while_pinned(row, walker) : by_phase(row, walker);
    if (!is_pinned(body)) intent.rank = rank_of(units_, row, walker);
    if (units_.clock.tick < walker.refuge.until && !is_pinned(body)) take_refuge(units_, row, walker, intent);
    if (!units_.players.empty() && !is_pinned(body)) intent.leader = leader_of(row);
    intent.party = static_cast<std::int32_t>((walker.group ? walker.group : owner_of(units_, row)).index);
    intent.team = walker.team;
    if (walker.sidles) intent.facing = walker.final_facing;
    if (walker.is_rooted && !walker.on_duty) intent.firm = true;
    if (walker.is_player) intent.firm = intent.meek = intent.player = true;
    intent.locked = walker.is_player && is_held(row);
    // A locked player does not coast on what a host or an escape has left it with.
    if (intent.locked && !is_pinned(bodies_.rows[row]))
      units_.bodies.velocities[row] = {0, bodies_.velocities[row].y, 0};
    if (walker.is_player && units_.ledger.holder(resource_of(bodies_.ids[row], Aspect::look)))
      intent.facing = flat(bodies_.facings[row]);
    if (bodies_.positions[row].y > bodies_.rows[row].floor) {
      walker.progress.wait_on(units_.clock.tick);
      intent.wish = {};
      intent.sight = 0;
      intent.firm = true;  // Or it could be shoved into the floor that it falls past.
    }
    if ((attention_.due(bodies_.ids[row]) && wants_attention(row, walker)) ||
        has_met_goal_holder(row, walker) || is_near_end_of_retreat(units_, row))
      calls_.for_attention.push_back(row);
    return intent;
  }

 private:
  Intent by_phase(Row row, Walker& walker) {
    switch (walker.phase) {
      case Phase::standing: return stand(row, walker);
      case Phase::halting: return come_to_rest(row, walker);
      case Phase::travelling: return travel(row, walker);
      case Phase::held: return {.wish = walker.manoeuvre.velocity, .facing = towards_aim(row, walker)};
      case Phase::backing_out: return {.wish = walker.manoeuvre.velocity};
      case Phase::yielding: return give_way(row, walker);
      case Phase::detouring: return detour(row, walker);
      case Phase::pushing: return push(row, walker);
      case Phase::stuck:
      case Phase::marching:
      case Phase::posted:
      case Phase::planning:
      case Phase::waiting: break;
    }
    return {};
  }

  std::int32_t leader_of(Row row) const {
    const Move* move = move_of(units_, owner_of(units_, row));
    return move != nullptr && move->purpose == Purpose::follow ? static_cast<std::int32_t>(move->target.index)
                                                               : -1;
  }

  /// The solver does not move this body, so its wish only tells others to make way. One on a rail cannot step
  /// aside. A player whom the host moves may have been stopped by its follower, and then only faces that way.
  Intent while_pinned(Row row, const Walker& walker) const {
    const Body& body = bodies_.rows[row];
    if (walker.is_player && body.readiness == Readiness::ready) {
      const Vec2 way = direction(flat(bodies_.velocities[row]), flat(bodies_.facings[row]));
      return {.wish = way * traffic::kAsideSpeed, .rank = rank_at(level::kPlayer)};
    }
    if (!is_on_rail(body) || units_.lapses[walker.lapse].rail.paused) return {};
    const Vec2 way = direction(between(bodies_.positions[row], units_.lapses[walker.lapse].rail.exit));
    return {.wish = way * traffic::kAsideSpeed, .rank = rank_at(level::kRider)};
  }

  /// It must not push a body off the very spot that it wants, even until its next look.
  bool has_met_goal_holder(Row row, const Walker& walker) const {
    const Body& body = bodies_.rows[row];
    if (!body.blocker || walker.phase != Phase::travelling || !walker.course.last_leg ||
        length_squared(between(bodies_.positions[row], walker.goal)) >
            square(kNearGoal * body.profile.radius))
      return false;
    const std::optional<Row> other = units_.find_row(body.blocker);
    return other && (!walker.squad || units_.walkers[*other].squad != walker.squad);
  }

  bool wants_attention(Row row, const Walker& walker) const {
    if (walker.phase == Phase::stuck || walker.phase == Phase::waiting || walker.taken.by) return true;
    const Body& body = bodies_.rows[row];
    if (is_driven(units_, row) && is_walled_within(body, body.profile.radius)) return true;
    return under_way(walker) && !is_pinned(body) &&
           (walker.course.has_narrows || walker.right_of_way.platoon != 0 ||
            walker.phase != Phase::travelling || body.blocker || body.gives_way ||
            units_.clock.seconds_since(walker.progress.when) > traffic::kStalled);
  }

  bool is_held(Row row) const {
    return static_cast<bool>(units_.ledger.holder(resource_of(bodies_.ids[row], Aspect::control)));
  }

  bool is_still(Row row) const { return bodies_.velocities[row] == Vec3{}; }

  Vec2 towards_aim(Row row, const Walker& walker) const {
    return direction(between(bodies_.positions[row], walker.course.aim));
  }

  /// A body strolls back to its place, unless that is a long way off.
  static float top_speed(const Walker& walker, float left) {
    return walker.errand == Errand::homeward
               ? std::min(walker.speed, std::max(kHomewardSpeed, left / kHomewardTime))
               : walker.speed;
  }

  Intent stand(Row row, Walker& walker) {
    const Intent idle = {.facing = walker.final_facing};
    if (bodies_.rows[row].overlapped && !walker.on_duty) walker.phase = Phase::halting;
    if (walker.is_player || walker.phase != Phase::standing || !is_still(row) || bodies_.rows[row].push.by ||
        units_.clock.tick < walker.manoeuvre.until)
      return idle;
    const float off = distance(bodies_.positions[row], walker.goal);
    if (off > std::min(walker.progress.best + kNudge, walker.tolerance)) {
      walker.phase = Phase::travelling;
      walker.errand = Errand::homeward;
      // Unless it has made way, it may be the host that moves it.
      if (walker.hosted && walker.on_duty && !walker.squad && walker.right_of_way.return_level == 0)
        ++units_.hosted[walker.hosted].restarts;
      walker.progress.start_back(units_.clock.tick, off);
      walker.course = {.branch = walker.course.branch,
                       .branch_leg = kBehind,
                       .aim = walker.goal,
                       .queued = walker.course.queued};
      if (off > kPlansHomeFrom) calls_.for_plans.push_back(row);
    } else if (walker.squad && bodies_.rows[row].asleep && attention_.due(bodies_.ids[row])) {
      calls_.for_posting.push_back(row);
    }
    return idle;
  }

  Intent come_to_rest(Row row, Walker& walker) const {
    const Body& body = bodies_.rows[row];
    walker.goal = bodies_.footing(row);
    // Once it has stopped, or something else is moving it, this is its place.
    const bool carried = units_.clock.seconds_since(walker.progress.when) > 1 && !body.overlapped;
    if (body.overlapped) walker.progress.wait_on(units_.clock.tick);
    if (body.asleep || carried) stand_here(walker, 0);
    return {.facing = walker.final_facing};
  }

  static void stand_here(Walker& walker, float off) {
    walker.phase = Phase::standing;
    walker.progress.best = off;
    walker.manoeuvre.until = 0;
    walker.right_of_way.return_level = 0;
    walker.right_of_way.leave_passage();
  }

  /// To and fro along a body that may not be moved.
  bool slides_in_vain(Row row, const Progress& progress) const {
    const Body& body = bodies_.rows[row];
    if (progress.wasted(body.profile.speed) < traffic::kBlockedAfter) return false;
    const std::optional<Row> other = units_.find_row(body.blocker);
    return other && is_immovable(units_, row, *other);
  }

  void note_progress(Row row, Walker& walker, float left) const {
    Progress& progress = walker.progress;
    const Body& body = bodies_.rows[row];
    const float stride = std::min(kProgress, body.profile.speed / 10);
    // The first measure after a change of goal is a mark to beat, not progress. Ground that is lost on a
    // detour must be won back.
    if (progress.best == kUnmeasured || (left > progress.best + kSweptBack && progress.tried == Remedy::none))
      progress.best = left;
    if (left > progress.best - stride) return;
    progress.best = left;
    // A corner that is cut shortens the way without any step.
    if (!progress.has_moved(flat(bodies_.positions[row]), stride / 2, body.profile.radius)) return;
    const bool is_old_ground = left > progress.record - kSweptBack;
    if (is_old_ground && (slides_in_vain(row, progress) || is_at_plug(units_, row, walker))) return;
    progress.advance(units_.clock.tick);
    progress.obstacle = {};
    if (is_old_ground) return;
    progress.record = left;
    progress.record_when = units_.clock.tick;
    progress.way_round = progress.in_vain = 0;
    progress.dead_ends = 0;
  }

  void look(Row row, Walker& walker) {
    const Id id = bodies_.ids[row];
    const Body& body = bodies_.rows[row];
    bool sound = true;
    if (!walker.course.last_leg && !walker.course.at_link) {
      const float stride = 2 * body.profile.speed * dt_;
      const bool upon_it = length_squared(between(bodies_.positions[row], walker.course.aim)) <
                           square(stride + body.profile.radius);
      if (upon_it || corners_.due(id)) sound = round_corner(units_, row, walker);
    }
    // A swing takes it off the line from which the aim was seen.
    const bool is_due = views_.due(id) || (walker.course.branch_leg != 0 && corners_.due(id) &&
                                           is_turning(row, walker.course, towards_aim(row, walker)));
    if (sound && is_due && body.open < std::max(kNearWall, kViewPeriod * walker.speed))
      sound = keep_aim_in_view(units_, row, walker);
    if (!sound) calls_.for_plans.push_back(row);
    if (walker.course.is_coarse && walker.course.backlog == Backlog::none && views_.due(id) &&
        exact_to_go(units_, walker, bodies_.positions[row]) < known_ahead(body.profile))
      calls_.for_upkeep.push_back(row);
  }

  /// m/s, for all but the bend at the aim.
  float cruising_speed(Row row, const Walker& walker, float left) const {
    float speed = top_speed(walker, left);
    if (walker.stand_off > 0)
      speed = std::min(speed, std::max(walker.pace, (left - walker.stand_off) / kFollowTime));
    // The free response lags by a good tenth of a second, so it starts to slow that much sooner.
    const float lag = kResponseLag * speed;
    if (left >= speed + lag && walker.course.last_leg) return speed;
    const float room = std::max(left - lag, left / 2);
    return std::min(speed, braking_speed(units_.clock, bodies_.rows[row].profile, room, walker.pace));
  }

  /// m/s that the bend ahead and the bend behind allow, if that is less than `speed`.
  float speed_in_bends(Row row, const Walker& walker, Vec2 heading, float off, float speed) const {
    const Body& body = bodies_.rows[row];
    const Course& course = walker.course;
    const Vec2 velocity = flat(bodies_.velocities[row]);
    if (!course.last_leg) {
      const float lag = (is_unhindered(body) ? dt_ : kResponseLag) * length(velocity);
      speed = std::min(
          speed, braking_speed(units_.clock, body.profile, std::max(off - lag, 0.0F), course.bend_speed));
    }
    if (!is_turning(row, course, heading)) return speed;
    // It turns first, and gathers speed afterwards.
    const float turning = std::max(dot(heading, velocity), 0.0F) + std::abs(cross(heading, velocity)) / 2;
    return std::min(speed, std::max(turning, kSlowestTurn) + kBraking * acceleration(body.profile) * dt_);
  }

  /// Whether it has yet to finish the turn at a corner that it has passed, or has glanced off a wall.
  bool is_turning(Row row, const Course& course, Vec2 heading) const {
    const Body& body = bodies_.rows[row];
    return may_be_turning(body, course) && is_unhindered(body) &&
           std::abs(cross(heading, flat(bodies_.velocities[row]))) > kStraight;
  }

  static bool may_be_turning(const Body& body, const Course& course) {
    return (course.branch_leg != 0 && course.branch_leg != kBehind) || is_walled_within(body, kBesideWall);
  }

  Intent travel(Row row, Walker& walker) {
    look(row, walker);
    const Body& body = bodies_.rows[row];
    const Course& course = walker.course;
    const Vec2 offset = between(bodies_.positions[row], course.aim);
    const float off = length(offset);
    const float left = off + course.beyond;
    note_progress(row, walker, left);
    const bool on_its_storey = std::abs(body.floor - walker.goal.y) < body.profile.height / 2 + off;
    if (course.last_leg && on_its_storey && off < kFinalApproach * body.profile.radius &&
        walker.stand_off == 0) {
      return approach(row, walker, offset);
    }
    if (course.at_link && off < kBoardsFrom * body.profile.radius) calls_.for_links.push_back(row);
    if (walker.stand_off > 0 && walker.pace == 0 && left < walker.stand_off + kProgress) {
      walker.phase = Phase::halting;
      return {};
    }
    if (off < kTiny) return {};

    const float cruising = cruising_speed(row, walker, left);
    float speed = cruising;
    bool corners = false;
    if (!course.last_leg || may_be_turning(body, course)) {
      const Vec2 heading = offset * (1 / off);
      speed = speed_in_bends(row, walker, heading, off, cruising);
      corners = speed < cruising || is_turning(row, course, heading);
    }
    Intent intent = {.wish = offset * (speed / off), .sight = course.last_leg || course.at_link ? off : left};
    // A follower does not step round its own target.
    if (walker.stand_off > 0) intent.sight = std::max(intent.sight - body.profile.radius, kTiny);
    // Sidesteps have failed, and would only make it dither.
    if (walker.progress.tried != Remedy::none && body.blocker == walker.progress.obstacle) intent.sight = 0;
    intent.corners = corners;
    if (body.against) walker.stream_ends = units_.clock.tick + units_.clock.ticks(kStreamMemory);
    intent.passes_left = course.bends_right && units_.clock.tick >= walker.stream_ends;
    const RightOfWay& right = walker.right_of_way;
    // If the whole queue stands, those who wait may be just the ones in the way.
    intent.queues = right.platoon != 0 && right.in_file &&
                    units_.clock.seconds_since(walker.progress.when) < traffic::kStalled;
    return be_meek(row, walker, intent);
  }

  /// It shoves nobody off the spot that it is bound for. Without a rank to walk back with, it shoves only
  /// comrades, who have slots elsewhere.
  Intent be_meek(Row row, const Walker& walker, Intent intent) const {
    const Id blocker = bodies_.rows[row].blocker;
    if (!blocker) return intent;
    intent.meek = blocker == walker.taken.by;
    if (const std::optional<Row> other = units_.find_row(blocker); other && is_returning(walker))
      intent.meek = walker.right_of_way.return_level == 0 &&
                    (!walker.squad || units_.walkers[*other].squad != walker.squad);
    return intent;
  }

  Intent approach(Row row, Walker& walker, Vec2 offset) const {
    const Body& body = bodies_.rows[row];
    const float off = length(offset);
    const float speed_now = length(flat(bodies_.velocities[row]));
    const bool can_stop = speed_now <= acceleration(body.profile) * dt_;
    const bool gets_no_nearer =
        off < 0.9F * walker.tolerance && units_.clock.seconds_since(walker.progress.when) > 0.4F;
    // The velocity of a body that the host moves is only a wish, which the host's collision may be refusing.
    if (gets_no_nearer ? can_stop || body.mover != Mover::simulated : can_stop && off < kOnTheSpot) {
      stand_here(walker, off);
      return {.facing = walker.final_facing};
    }
    const float speed =
        off < kOnTheSpot
            ? 0
            : std::min({top_speed(walker, off), braking_speed(units_.clock, body.profile, off, 0),
                        off / closing_time(units_.clock, body)});
    // The last few inches, and a step back into place, are taken without turning round.
    const bool shuffles = walker.errand == Errand::homeward || off < body.profile.radius / 2;
    const Vec2 facing = walker.final_facing == Vec2{} ? flat(bodies_.facings[row]) : walker.final_facing;
    return be_meek(row, walker, {.wish = direction(offset) * speed, .facing = shuffles ? facing : Vec2{}});
  }

  Intent give_way(Row row, Walker& walker) const {
    if (units_.clock.tick >= walker.manoeuvre.until) walker.phase = Phase::travelling;
    return {.wish = walker.manoeuvre.velocity, .facing = flat(bodies_.facings[row]), .meek = true};
  }

  Intent detour(Row row, Walker& walker) {
    const BodyParams& profile = bodies_.rows[row].profile;
    const Vec2 offset = between(bodies_.positions[row], walker.course.aim);
    const float off = length(offset);
    if (off < profile.radius / 2 && walker.course.aim != walker.manoeuvre.onward) {
      walker.course.aim = walker.manoeuvre.onward;
    } else if (off < profile.radius / 2 || units_.clock.tick >= walker.manoeuvre.until) {
      walker.phase = Phase::travelling;
      take_aim(units_, row, walker);
      calls_.for_plans.push_back(row);
    }
    return {.wish = direction(offset) * std::min(walker.speed, braking_speed(units_.clock, profile, off, 1))};
  }

  Intent push(Row row, Walker& walker) const {
    if (is_held(row)) return {};
    const BodyParams& profile = bodies_.rows[row].profile;
    const Vec2 offset = between(bodies_.positions[row], walker.goal);
    const float off = length(offset);
    if (off < kOnTheSpot) {
      walker.phase = Phase::halting;
      return {};
    }
    return {.wish = offset * (std::min({profile.speed, braking_speed(units_.clock, profile, off, 0),
                                        off / closing_time(units_.clock, bodies_.rows[row])}) /
                              off)};
  }

  Units& units_;
  const Bodies& bodies_;
  Calls& calls_;
  float dt_;
  Rota corners_;
  Rota views_;
  Rota attention_;
  bool lowers_returns_;  ///< For all bodies in the same beat.
};

}  // namespace

void steer(Units& units, const Chunk& chunk, std::span<Intent> intents, Calls& calls) {
  calls.for_plans.clear();
  calls.for_upkeep.clear();
  calls.for_attention.clear();
  calls.for_links.clear();
  calls.for_falling_out.clear();
  calls.for_posting.clear();
  calls.any_awake = false;
  Steering steering(units, calls);
  for (Row row = chunk.begin; row < chunk.end; ++row) {
    if (is_drilled(units, row, units.walkers[row])) continue;
    intents[row] = steering.decide(row);
    calls.any_awake = rouse(units.bodies, row, intents[row]) || calls.any_awake;
  }
}

}  // namespace maniple
