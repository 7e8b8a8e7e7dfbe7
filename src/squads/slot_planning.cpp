#include "squads/slot_planning.hpp"

#include <algorithm>
#include <utility>

#include "squads/march/block_passages.hpp"
#include "squads/march/march_planner.hpp"
#include "squads/ranks.hpp"
#include "squads/shared_path.hpp"
#include "terrain/slot_placement.hpp"
#include "units/agents/goals.hpp"
#include "units/agents/local_paths.hpp"
#include "units/off_mesh/readiness.hpp"

namespace maniple {
namespace {

constexpr float kMovedSlotSpacing = 2.6F;  // radii
// A squad up to this size is planned in one tick, even over budget, so that it sets off together.
constexpr std::size_t kPlannedTogether = 256;
constexpr std::uint64_t kComparisonsPerWork = 40;
constexpr float kJoinDistance = 4;  // m, within which a soldier starts a march in the ranks
constexpr float kMinLooseTime = 3;  // s

float spacing_for(const Layout& layout, const BodyParams& params) {
  return std::max(layout.spacing, 2 * params.radius);
}

class SlotPlanner {
 public:
  SlotPlanner(const UnitContext& ctx, Squad& squad, const Move* move, NavQuery& nav, Route& scratch)
      : ctx_(ctx),
        squad_(squad),
        move_(move),
        nav_(nav),
        scratch_(scratch),
        widest_(widest_of(ctx.registry, ctx.bodies, squad)),
        surface_(ctx.bodies.surface(widest_)),
        params_(ctx.bodies.rows[widest_].params),
        layout_(squad.layout) {
    layout_.spacing = spacing_for(layout_, params_);
    speed_ = slowest_speed_of(ctx.registry, ctx.bodies, squad);
    if (move != nullptr && move->speed > 0) speed_ = std::min(speed_, move->speed);
  }

  Answer plan(PlanRequest request) {
    Answer found =
        lay_out_slots(surface_, params_, layout_, squad_.anchor, squad_.soldiers.size(), nav_, slots_);
    if (found != Answer::yes) return request == PlanRequest::march ? Answer::yes : found;
    find_positions();
    March march;
    if (request != PlanRequest::loose && can_march() &&
        plan_march({surface_, params_, layout_, squad_.anchor, slots_, positions_, squad_.bearing, speed_,
                    ctx_.traffic.flows},
                   nav_, scratch_, march)) {
      std::vector<Vec2> starts = starts_of(march);
      if (!assign(starts, request)) return Answer::yes;
      start_march(std::move(march), starts);
    } else if (request != PlanRequest::march) {
      found = plan_shared_path(surface_, params_, positions_, slots_, nav_, scratch_);
      std::vector<Vec2> ends(slots_.size());
      std::ranges::transform(slots_, ends.begin(), flat);
      if (found == Answer::yes && !assign(ends, request)) return Answer::yes;
      if (found == Answer::yes) start_loose(request == PlanRequest::loose);
    }
    squad_.assignment = {};
    return found;
  }

 private:
  Row row_of(std::size_t soldier) const { return ctx_.registry.row(squad_.soldiers[soldier]); }

  /// A soldier that is away fighting counts as being on its slot, unless it is cut off from the slot.
  void find_positions() {
    const BlockPose pose = pose_of(squad_);
    for (std::size_t i = 0; i < slots_.size(); ++i) {
      const Row row = row_of(i);
      Vec3& position = positions_.emplace_back(path_start(ctx_.bodies, ctx_.agents, row));
      if (ctx_.agents.combat[row].state == SoldierState::follow_slot) continue;
      const Vec3 leash_origin = leash_origin_of(ctx_.bodies, ctx_.agents, squad_, pose, row);
      if (nav_.find_nearby(ctx_.bodies.surface(row), position, leash_origin, scratch_) == Answer::yes)
        position = leash_origin;
    }
    nav_.add_work(slots_.size());
  }

  bool can_march() const {
    return move_ != nullptr && !move_->target && slots_.size() > 1 &&
           std::ranges::none_of(squad_.soldiers, [&](Id soldier) {
             return is_pinned(ctx_.bodies.rows[ctx_.registry.row(soldier)]);
           });
  }

  std::vector<Vec2> starts_of(const March& march) const {
    const BlockPose pose = pose_at(march, march.start);
    std::vector<Vec2> starts;
    starts.reserve(slots_.size());
    for (std::uint32_t slot = 0; slot < slots_.size(); ++slot)
      starts.push_back(place_at(march, pose, slot_state_for(layout_, march.block, slot, {})));
    return starts;
  }

  /// Whether, apart from a shift of the whole block, each soldier is nearer to its slot than to any other.
  bool can_keep_slots(std::span<const Vec2> targets) const {
    if (!squad_.has_slots) return false;
    const auto shift = [&](std::size_t i) {
      return targets[ctx_.agents.slots[row_of(i)].slot] - flat(positions_[i]);
    };
    for (std::size_t i = 1; i < positions_.size(); ++i) {
      if (length(shift(i) - shift(0)) >= params_.radius) return false;
    }
    return true;
  }

  /// Fills in `slot_of_` and returns true, or else queues the squad for another pass of the assignment.
  bool assign(std::span<const Vec2> targets, PlanRequest request) {
    SlotAssignment& assignment = squad_.assignment;
    if (assignment.passes == 0 && can_keep_slots(targets)) {
      for (std::size_t i = 0; i < positions_.size(); ++i)
        slot_of_.push_back(ctx_.agents.slots[row_of(i)].slot);
      return true;
    }
    if (assignment.passes == 0) {
      assignment.slots.assign(targets.begin(), targets.end());
      assignment.agents.resize(positions_.size());
      std::ranges::transform(positions_, assignment.agents.begin(), flat);
      nav_.add_work(assignment.improve() / kComparisonsPerWork);
    }
    if (assignment.is_done()) {
      slot_of_ = assignment.slot_of;
    } else {
      request_slots(ctx_.agents, squad_, request);
    }
    return assignment.is_done();
  }

  void start_march(March march, std::span<const Vec2> starts) {
    march.is_active = true;
    march.along = march.start;
    march.best_along = -kWorldExtent;
    march.progress_tick = ctx_.clock.tick;
    march.throttle = squad_.waits_for ? 0 : 1;
    // A block that is already under way keeps its pace, and its turn at a door.
    const Vec2 heading = pose_at(march, march.start).heading;
    for (std::size_t i = 0; i < slots_.size(); ++i)
      march.pace += dot(flat(ctx_.bodies.velocities[row_of(i)]), heading) / static_cast<float>(slots_.size());
    march.pace = std::clamp(march.pace, 0.0F, speed_ / rate_at(march, march.start));
    march.right_of_way.priority_number = move_->priority_number;
    if (squad_.march.is_active) {
      march.right_of_way.platoon = squad_.march.right_of_way.platoon;
      march.right_of_way.waits_since = squad_.march.right_of_way.waits_since;
    }
    squad_.march = std::move(march);
    squad_.has_slots = true;
    ctx_.agents.routes.remove(std::exchange(squad_.shared_path, {}));

    Agent& shared = set_shared_agent(ctx_.agents, squad_, Phase::marching, true, layout_.facing);
    shared.right_of_way = {.priority_number = move_->priority_number};
    shared.progress = Progress::from(ctx_.clock.tick);
    for (std::size_t i = 0; i < slots_.size(); ++i) {
      const Row row = row_of(i);
      ctx_.agents.slots[row] = slot_state_for(layout_, squad_.march.block, slot_of_[i], slots_[slot_of_[i]]);
      join_ranks(ctx_.clock, ctx_.agents, squad_, row);
      const Vec2 offset = starts[slot_of_[i]] - flat(positions_[i]);
      const bool is_apart =
          length(offset) > kJoinDistance + squad_.march.block.reach && dot(offset, heading) > -kJoinDistance;
      if (is_apart) detach_agent(ctx_, row);
    }
  }

  void start_loose(bool breaks_ranks) {
    // Time lost while marching counts against the move.
    const Tick since = breaks_ranks && squad_.march.is_active ? squad_.march.progress_tick : ctx_.clock.tick;
    squad_.march.is_active = false;
    squad_.has_slots = true;
    squad_.bearing = layout_.facing;
    squad_.next_march_tick =
        std::max(squad_.next_march_tick, ctx_.clock.tick + ctx_.clock.ticks(kMinLooseTime));
    for (std::size_t i = 0; i < slots_.size(); ++i) {
      const Row row = row_of(i);
      const Vec3 goal = slots_[slot_of_[i]];
      ctx_.agents.slots[row] = {.goal = goal, .slot = slot_of_[i]};
      set_goal(ctx_, row,
               {goal, layout_.facing, ctx_.bodies.rows[row].params.tolerance, 0, move_ != nullptr, speed_});
      detach_agent(ctx_, row).leash_origin = positions_[i];
    }
    Agent& shared = set_shared_agent(ctx_.agents, squad_, Phase::on_slot, move_ != nullptr, layout_.facing);
    shared.right_of_way = {.priority_number = move_ != nullptr ? move_->priority_number : 0};

    ctx_.agents.routes.remove(squad_.shared_path);
    squad_.shared_path = scratch_.corners.empty() ? Id{} : ctx_.agents.routes.add(scratch_);
    if (squad_.shared_path) join_shared_path(ctx_, squad_, positions_);
    for (std::size_t i = 0; i < slots_.size(); ++i) {
      if (i < kPlannedTogether) {
        plan_local_path(ctx_, row_of(i), nav_, scratch_);
        detach_agent(ctx_, row_of(i)).progress.progress_tick = since;
      } else {
        request_path(ctx_.bodies, ctx_.agents, row_of(i));
      }
    }
  }

  UnitContext ctx_;
  Squad& squad_;
  const Move* move_;
  NavQuery& nav_;
  Route& scratch_;
  Row widest_;
  const Surface& surface_;
  BodyParams params_;
  Layout layout_;
  float speed_ = 0;
  std::vector<Vec3> slots_;
  std::vector<Vec3> positions_;
  std::vector<std::uint32_t> slot_of_;
};

}  // namespace

Answer lay_out_slots(const Surface& surface, const BodyParams& params, const Layout& layout, Vec3 anchor,
                     std::size_t count, NavQuery& nav, std::vector<Vec3>& slots) {
  const Place ground = surface.locate(anchor, kAnchorReach + params.radius);
  if (ground.found != Answer::yes) return ground.found;
  Layout spaced = layout;
  spaced.spacing = spacing_for(layout, params);
  std::vector<Vec2> offsets(count);
  for (std::size_t slot = 0; slot < count; ++slot)
    offsets[slot] = offset_xz(ground.at, anchor) + slot_offset(spaced, slot);
  const float separation = std::min(spaced.spacing, kMovedSlotSpacing * params.radius);
  return place_slots(surface, {ground.at, offsets, separation, params.height}, nav, slots);
}

Answer assign_slots(const UnitContext& ctx, Squad& squad, const Move* move, PlanRequest request,
                    NavQuery& nav, Route& scratch) {
  if (squad.assignment.passes == 0 || squad.assignment.is_done()) {
    // Remove the squad's own load while planning, or it would avoid the street that it is using.
    shift_load(ctx.registry, ctx.bodies, ctx.traffic, squad, -1);
    const Answer found = SlotPlanner(ctx, squad, move, nav, scratch).plan(request);
    shift_load(ctx.registry, ctx.bodies, ctx.traffic, squad, 1);
    return found;
  }
  nav.add_work(squad.assignment.improve() / kComparisonsPerWork);
  request_slots(ctx.agents, squad, request);
  return Answer::yes;
}

}  // namespace maniple
