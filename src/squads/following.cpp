#include "squads/following.hpp"

#include <algorithm>
#include <utility>

#include "units/agents/goals.hpp"
#include "units/agents/path_follower.hpp"
#include "units/agents/speed_limits.hpp"
#include "units/moves/following.hpp"
#include "units/moves/moving_goal.hpp"

namespace maniple {
namespace {

constexpr float kFarBehind = 12;          // m from their slots, beyond which soldiers need no speed control
constexpr float kMaxTargetJump = 10;      // m that the target may move between two updates
constexpr float kReformDistance = 1;      // m that the target must have moved
constexpr float kAboutTurn = 0.5F;        // cosine; a squad at rest forms again for a sharper turn
constexpr float kStoppingTime = 0.15F;    // s of the target's movement, plus a period, added to the gap
constexpr float kLeadTime = 0.6F;         // s, plus a period, by which a soldier's goal leads its slot
constexpr float kCatchUpTime = 1.5F;      // s in which a soldier would make up a lag
constexpr float kMinSpeedShare = 0.5F;    // of the squad's speed, for a soldier that is ahead of its slot
constexpr float kMinCatchUpSpeed = 0.5F;  // m/s
constexpr float kBendLength = 1.5F;       // m to each side of a corner over which a rank turns
constexpr float kOffTheWall = 0.9F;       // of the room beside the path, that a squeezed rank takes

/// How far a slot lies behind the anchor (x), and to its right (z).
Vec2 back_and_right(const Squad& squad, const BodyParams& widest, std::size_t slot) {
  Layout layout = squad.layout;
  layout.spacing = std::max(layout.spacing, 2 * widest.radius);
  layout.facing = {1, 0};
  const Vec2 offset = slot_offset(layout, slot);
  return {-offset.x, offset.z};
}

/// The shortest distance to go of any soldier, in metres.
float min_distance_to_go(const Registry& registry, const Bodies& bodies, const Agents& agents,
                         const Squad& squad) {
  float least = kWorldExtent;
  for (const Id soldier : squad.soldiers) {
    const Row row = registry.row(soldier);
    const Agent& agent = agents[row];
    least = std::min(least, is_on_own_way(agent) ? distance_to_go(agent, bodies.floor_point(row)) : 0);
  }
  return least;
}

/// The ranks of a squad, laid along a path from `Tracking::tail`.
class FollowingRanks {
 public:
  FollowingRanks(const TrafficContext& ctx, Squad& squad, const Move& move, const Route& path, Row widest)
      : ctx_(ctx),
        squad_(squad),
        move_(move),
        tracking_(tracking_of(ctx.registry, move)),
        path_(path),
        start_(tracking_.tail),
        surface_(ctx.bodies.surface(widest)),
        widest_(ctx.bodies.rows[widest].params),
        depth_(back_and_right(squad, widest_, squad.soldiers.size() - 1).x) {
    for (std::size_t slot = 0; slot < squad.soldiers.size(); ++slot)
      half_width_ = std::max(half_width_, std::abs(back_and_right(squad, widest_, slot).z));
  }

  /// m that the ranks advance in a period. Like a following unit, they give up some gap before they slow.
  float advance_in(float period) const {
    const float matched = matching_speed(tracking_.velocity, heading_at(path_.length));
    const float stand_off = stand_off_for(ctx_.registry, move_);
    // The front rank's goals, which lead that rank, must be on the path.
    const float headway =
        std::max(matched * (kStoppingTime + period), matched * (kLeadTime + period) - stand_off);
    const float excess = path_.length - depth_ - stand_off - headway;
    const float slack = headway + (move_.reach == GoalReach::whole ? kGapSlack * move_.gap : 0);
    // The soldiers have moved on since the last period, and are not called back.
    const float walked = std::clamp(excess + slack, 0.0F, tracking_.pace * period);
    const float stride = matched * period;
    if (matched == 0) return std::max(excess, walked);
    return std::max(excess, stride * speed_share(excess - stride, stride + slack));
  }

  Vec2 facing_after(float advance) const { return heading_at(advance + depth_); }

  /// Moves the slots and the soldiers' goals. False if some soldier did not get a proper slot to stand on.
  bool move_on(float advance, float speed, float period, NavQuery& nav, Route& scratch) {
    tracking_.tail = floor_at(advance);
    squad_.anchor = floor_at(advance + depth_);
    squad_.layout.facing = squad_.bearing = facing_after(advance);
    ctx_.agents.table.at(squad_.shared_agent).final_facing = squad_.bearing;
    is_in_shape_ = path_.corners.empty();
    for (const Id soldier : squad_.soldiers) {
      const Row row = ctx_.registry.row(soldier);
      if (ctx_.agents.combat[row].state != SoldierState::follow_slot) {
        is_in_shape_ = false;
        continue;
      }
      const Vec2 slot = back_and_right(squad_, widest_, ctx_.agents.slots[row].slot);
      const float along = advance + depth_ - slot.x;
      const float lead = std::min(speed * (kLeadTime + period), path_.length - along);
      ctx_.agents.slots[row].goal = beside(along + lead, slot.z);
      move_goal(ctx_, row, ctx_.agents.slots[row].goal, true, nav, scratch);
      set_speed(row, speed, lead);
    }
    return is_in_shape_;
  }

  /// Squeezed slots are fine to walk after, but not to stand on, so this requests proper slots if the front
  /// rank has room. In a passage those would be found beyond the target, so there the squad stops as it is.
  void come_to_rest() {
    const Vec2 half = right_of(squad_.bearing) * half_width_;
    if (surface_.trace(squad_.anchor, squad_.anchor + half).fraction +
            surface_.trace(squad_.anchor, squad_.anchor + -half).fraction >
        1) {
      request_slots(ctx_.agents, squad_);
      return;
    }
    for (const Id soldier : squad_.soldiers) {
      const Row row = ctx_.registry.row(soldier);
      if (ctx_.agents.combat[row].state == SoldierState::follow_slot && is_near_slot(row, 0)) stop(ctx_, row);
    }
  }

 private:
  bool is_near_slot(Row row, float lead) const {
    return distance_to_go(ctx_.agents[row], ctx_.bodies.floor_point(row)) - lead <
           squad_.layout.spacing + 2 * widest_.radius;
  }

  /// The start of the leg that contains a point of the path, and that point at an approximate height.
  std::pair<Vec3, Vec3> leg_and_point(float along) const {
    Vec3 from = start_;
    along = std::max(along, 0.0F);
    for (std::size_t leg = 0; leg <= path_.corners.size(); ++leg) {
      const Vec3 to = leg < path_.corners.size() ? path_.corners[leg].at : path_.end;
      const float size = distance_xz(from, to);
      if (along < size) return {from, lerp(from, to, along / size)};
      along -= size;
      from = to;
    }
    return {from, from};
  }

  Vec3 floor_at(float along) const {
    const auto [from, point] = leg_and_point(along);
    const Ground ground = surface_.ground(with_y(flat(point), surface_.trace(from, point).height));
    return ground.found == Answer::yes ? with_y(flat(point), ground.height) : from;
  }

  Vec2 heading_at(float along) const {
    return direction(
        offset_xz(leg_and_point(along - kBendLength).second, leg_and_point(along + kBendLength).second),
        squad_.layout.facing);
  }

  /// A point beside the path. A wall squeezes the files on its side towards the path.
  Vec3 beside(float along, float right) {
    const Vec3 middle = floor_at(along);
    if (right == 0) return middle;
    const Vec2 sideways = right_of(heading_at(along));
    const float room =
        surface_.trace(middle, middle + sideways * (right > 0 ? half_width_ : -half_width_)).fraction;
    const Vec3 spot = middle + sideways * (room < 1 ? right * room * kOffTheWall : right);
    const Ground ground = surface_.ground(with_y(flat(spot), surface_.trace(middle, spot).height));
    is_in_shape_ = is_in_shape_ && room == 1 && ground.found == Answer::yes;
    return ground.found == Answer::yes ? with_y(flat(spot), ground.height) : middle;
  }

  void set_speed(Row row, float speed, float lead) {
    Agent& agent = detach_agent(ctx_, row);
    const float lag = distance_to_go(agent, ctx_.bodies.floor_point(row)) - lead;
    const float wanted = speed > 0 ? std::max(speed + lag / kCatchUpTime, kMinSpeedShare * speed)
                                   : std::max(lag / kFollowTime, kMinCatchUpSpeed);
    agent.speed = std::min(wanted, ctx_.bodies.rows[row].params.speed);
    agent.target_speed = speed;
    agent.final_facing = squad_.bearing;
    agent.has_move = true;
    // The first soldier through a door keeps its slot, since the other slots have yet to come through.
    agent.has_taken_far_slot = true;
    if (is_near_slot(row, lead)) agent.progress.advance(ctx_.clock.tick);
  }

  TrafficContext ctx_;
  Squad& squad_;
  const Move& move_;
  Tracking& tracking_;
  const Route& path_;
  Vec3 start_;
  const Surface& surface_;
  BodyParams widest_;
  float depth_;  ///< m from the first rank to the last
  float half_width_ = 0;
  bool is_in_shape_ = true;
};

bool is_left_behind(const Registry& registry, const Bodies& bodies, const Squad& squad, const Move& move,
                    Vec3 target) {
  const Vec3 nearest = bodies.floor_point(nearest_to(registry, bodies, squad, target));
  return distance_3d(nearest, target) > stand_off_for(registry, move) + kReformDistance;
}

/// Moves the slots on if necessary. False if the squad needs new slots instead.
bool try_advance_slots(const TrafficContext& ctx, Squad& squad, Move& move, Vec3 target, float period,
                       NavQuery& nav, Route& path, Route& scratch) {
  Tracking& tracking = tracking_of(ctx.registry, move);
  const bool was_at_rest = tracking.pace == 0;
  const float moved = distance_3d(target, tracking.slots_for);
  if (const float gap = min_distance_to_go(ctx.registry, ctx.bodies, ctx.agents, squad); gap > kFarBehind)
    return was_at_rest && moved <= kRenewalShare * gap;

  const Row widest = widest_of(ctx.registry, ctx.bodies, squad);
  const Surface& surface = ctx.bodies.surface(widest);
  const bool is_in_touch =
      distance_3d(target, move.destination) < kMaxTargetJump + length(tracking.velocity) * period &&
      nav.find_nearby(surface, tracking.tail, target, path) == Answer::yes && path.length < kEndless &&
      !path.crossing.link;
  move.destination = target;
  if (!is_in_touch) return was_at_rest && moved <= kReformDistance;

  FollowingRanks ranks(ctx, squad, move, path, widest);
  const float advance = ranks.advance_in(period);
  if (was_at_rest && advance <= kTargetAtRest * period)
    return moved <= kReformDistance || !is_left_behind(ctx.registry, ctx.bodies, squad, move, target);
  if (was_at_rest && dot(ranks.facing_after(advance), squad.layout.facing) < kAboutTurn) return false;

  const float speed = std::min(advance / period, length(tracking.velocity));
  tracking.pace = speed < kTargetAtRest ? 0 : speed;
  tracking.slots_for = target;
  const bool is_in_shape = ranks.move_on(advance, tracking.pace, period, nav, scratch);
  if (!is_in_shape && tracking.pace == 0) ranks.come_to_rest();
  return true;
}

}  // namespace

Vec3 place_behind(const Surface& surface, Vec3 point, Vec2 facing, float back) {
  constexpr float kShortOfEdge = 0.02F;  // m
  const Trace walk = surface.trace(point, point + facing * -back);
  const float gap = walk.fraction == 1 ? back : std::max(back * walk.fraction - kShortOfEdge, 0.0F);
  return with_y(flat(point) - facing * gap, walk.height);
}

void form_behind(const AgentContext& ctx, Squad& squad, Move& move, Vec3 target) {
  const Row widest = widest_of(ctx.registry, ctx.bodies, squad);
  const Surface& surface = ctx.bodies.surface(widest);
  const float depth = back_and_right(squad, ctx.bodies.rows[widest].params, squad.soldiers.size() - 1).x;
  Tracking& tracking = tracking_of(ctx.registry, move);
  Vec2& facing = squad.layout.facing;
  facing = direction(offset_xz(centre_of(ctx.registry, ctx.bodies, squad), tracking.at), facing);
  squad.anchor = place_behind(surface, target, facing, stand_off_for(ctx.registry, move));
  tracking.tail = place_behind(surface, squad.anchor, facing, depth);
  tracking.pace = 0;
  move.destination = tracking.slots_for = target;
  request_slots(ctx.agents, squad);
}

void update_following_slots(const TrafficContext& ctx, Squad& squad, Move& move, Vec3 target, float period,
                            NavQuery& nav, Route& path, Route& scratch) {
  if (squad.is_queued() ||
      (move.planned && target == move.destination && tracking_of(ctx.registry, move).pace == 0))
    return;
  if (!move.planned || !squad.has_slots ||
      !try_advance_slots(ctx, squad, move, target, period, nav, path, scratch))
    form_behind(ctx, squad, move, target);
}

}  // namespace maniple
