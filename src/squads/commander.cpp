#include "squads/commander.hpp"

#include <algorithm>
#include <utility>

#include "squads/passage.hpp"
#include "squads/ranks.hpp"
#include "squads/staff.hpp"
#include "squads/trunk.hpp"
#include "terrain/placement.hpp"
#include "units/errands.hpp"
#include "units/readiness.hpp"
#include "units/routing.hpp"

namespace maniple {
namespace {

constexpr float kMovedSlotSpacing = 2.6F;  // radii
// A squad up to this size sets off in one tick, and so in step, whatever that overspends.
constexpr std::size_t kPlannedTogether = 256;
constexpr std::uint64_t kComparisonsForOneWork = 40;
constexpr float kNearItsSlot = 4;  // m, within which a soldier starts a march in the ranks
constexpr float kLooseFor = 3;     // s

float spacing_for(const Layout& layout, const BodyParams& profile) {
  return std::max(layout.spacing, 2 * profile.radius);
}

class Commander {
 public:
  Commander(Units& units, Squad& squad, const Move* move, Surveyor& surveyor, Route& scratch)
      : units_(units),
        squad_(squad),
        move_(move),
        surveyor_(surveyor),
        scratch_(scratch),
        surface_(units.bodies.surface(widest_of(units, squad))),
        profile_(units.bodies.rows[widest_of(units, squad)].profile),
        layout_(squad.layout) {
    layout_.spacing = spacing_for(layout_, profile_);
    speed_ = pace_of(units, squad);
    if (move != nullptr && move->speed > 0) speed_ = std::min(speed_, move->speed);
  }

  Answer give_out(Need need) {
    Answer found =
        lay_out(surface_, profile_, layout_, squad_.anchor, squad_.soldiers.size(), surveyor_, slots_);
    if (found != Answer::yes) return need == Need::march ? Answer::yes : found;
    find_places();
    March march;
    if (need != Need::loose && can_march() &&
        plan_march({surface_, profile_, layout_, squad_.anchor, slots_, places_, squad_.bearing, speed_,
                    units_.flows},
                   surveyor_, scratch_, march)) {
      std::vector<Vec2> starts = starts_of(march);
      if (!allot(starts, need)) return Answer::yes;
      set_off(std::move(march), starts);
    } else if (need != Need::march) {
      found = plan_trunk(surface_, profile_, places_, slots_, surveyor_, scratch_);
      std::vector<Vec2> ends(slots_.size());
      std::ranges::transform(slots_, ends.begin(), flat);
      if (found == Answer::yes && !allot(ends, need)) return Answer::yes;
      if (found == Answer::yes) send_loose(need == Need::loose);
    }
    squad_.allotment = {};
    return found;
  }

 private:
  Row row_of(std::size_t soldier) const { return units_.row(squad_.soldiers[soldier]); }

  /// One that is away fighting counts as being on its slot, unless it is cut off from there.
  void find_places() {
    const Pose pose = pose_of(squad_);
    for (std::size_t i = 0; i < slots_.size(); ++i) {
      const Row row = row_of(i);
      Vec3& place = places_.emplace_back(standing_place(units_, row));
      if (units_.fighters[row].state == SoldierState::follow_slot) continue;
      const Vec3 home = home_of(units_, squad_, pose, row);
      if (surveyor_.find_nearby(units_.bodies.surface(row), place, home, scratch_) == Answer::yes)
        place = home;
    }
    surveyor_.charge(slots_.size());
  }

  bool can_march() const {
    return move_ != nullptr && !move_->target && slots_.size() > 1 &&
           std::ranges::none_of(squad_.soldiers, [&](Id soldier) {
             return is_pinned(units_.bodies.rows[units_.row(soldier)]);
           });
  }

  std::vector<Vec2> starts_of(const March& march) const {
    const Pose pose = pose_at(march, march.start);
    std::vector<Vec2> starts;
    starts.reserve(slots_.size());
    for (std::uint32_t slot = 0; slot < slots_.size(); ++slot)
      starts.push_back(place_at(march, pose, station_for(layout_, march.block, slot, {})));
    return starts;
  }

  /// Whether each is nearer to the slot that it has than to any other could be, with the block as a whole
  /// moved.
  bool can_keep_slots(std::span<const Vec2> targets) const {
    if (!squad_.is_dressed) return false;
    const auto shift = [&](std::size_t i) {
      return targets[units_.stations[row_of(i)].slot] - flat(places_[i]);
    };
    for (std::size_t i = 1; i < places_.size(); ++i) {
      if (length(shift(i) - shift(0)) >= profile_.radius) return false;
    }
    return true;
  }

  /// Fills in `slot_of_`, or else takes the allotment a pass further and returns false.
  bool allot(std::span<const Vec2> targets, Need need) {
    Allotment& allotment = squad_.allotment;
    if (allotment.passes == 0 && can_keep_slots(targets)) {
      for (std::size_t i = 0; i < places_.size(); ++i) slot_of_.push_back(units_.stations[row_of(i)].slot);
      return true;
    }
    if (allotment.passes == 0) {
      allotment.slots.assign(targets.begin(), targets.end());
      allotment.walkers.resize(places_.size());
      std::ranges::transform(places_, allotment.walkers.begin(), flat);
      surveyor_.charge(allotment.improve() / kComparisonsForOneWork);
    }
    if (allotment.is_done()) {
      slot_of_ = allotment.slot_of;
    } else {
      request_slots(units_, squad_, need);
    }
    return allotment.is_done();
  }

  void set_off(March march, std::span<const Vec2> starts) {
    march.is_on = true;
    march.along = march.start;
    march.best = -kWorldExtent;
    march.when = units_.clock.tick;
    march.eagerness = squad_.sets_off_with ? 0 : 1;
    // A block that is under way already keeps its pace, and its turn at a door.
    const Vec2 heading = pose_at(march, march.start).heading;
    for (std::size_t i = 0; i < slots_.size(); ++i)
      march.pace +=
          dot(flat(units_.bodies.velocities[row_of(i)]), heading) / static_cast<float>(slots_.size());
    march.pace = std::clamp(march.pace, 0.0F, speed_ / rate_at(march, march.start));
    march.right_of_way.number = move_->number;
    if (squad_.march.is_on) {
      march.right_of_way.platoon = squad_.march.right_of_way.platoon;
      march.right_of_way.waits_since = squad_.march.right_of_way.waits_since;
    }
    squad_.march = std::move(march);
    squad_.is_dressed = true;
    units_.routes.remove(std::exchange(squad_.trunk, {}));

    Walker& shared = units_.walkers.at(squad_.record);
    shared.phase = Phase::marching;
    shared.on_duty = true;
    shared.right_of_way = {.number = move_->number};
    shared.progress = Progress::from(units_.clock.tick);
    shared.final_facing = layout_.facing;
    for (std::size_t i = 0; i < slots_.size(); ++i) {
      const Row row = row_of(i);
      units_.stations[row] = station_for(layout_, squad_.march.block, slot_of_[i], slots_[slot_of_[i]]);
      fall_in(units_, squad_, row);
      const Vec2 offset = starts[slot_of_[i]] - flat(places_[i]);
      const bool is_apart =
          length(offset) > kNearItsSlot + squad_.march.block.reach && dot(offset, heading) > -kNearItsSlot;
      if (is_apart) own_walker(units_, row);
    }
  }

  void send_loose(bool breaks_ranks) {
    // Time that was lost as a block counts against the move.
    const Tick since = breaks_ranks && squad_.march.is_on ? squad_.march.when : units_.clock.tick;
    squad_.march.is_on = false;
    squad_.is_dressed = true;
    squad_.bearing = layout_.facing;
    squad_.marches_from = std::max(squad_.marches_from, units_.clock.tick + units_.clock.ticks(kLooseFor));
    for (std::size_t i = 0; i < slots_.size(); ++i) {
      const Row row = row_of(i);
      const Vec3 goal = slots_[slot_of_[i]];
      units_.stations[row] = {.goal = goal, .slot = slot_of_[i]};
      send(units_, row,
           {goal, layout_.facing, units_.bodies.rows[row].profile.tolerance, 0, move_ != nullptr, speed_});
      own_walker(units_, row).post = places_[i];
    }
    Walker& shared = units_.walkers.at(squad_.record);
    shared.phase = Phase::posted;
    shared.on_duty = move_ != nullptr;
    shared.right_of_way = {.number = move_ != nullptr ? move_->number : 0};
    shared.final_facing = layout_.facing;

    units_.routes.remove(squad_.trunk);
    squad_.trunk = scratch_.corners.empty() ? Id{} : units_.routes.add(scratch_);
    if (squad_.trunk) join_trunk(units_, squad_, places_);
    for (std::size_t i = 0; i < slots_.size(); ++i) {
      if (i < kPlannedTogether) {
        plan_branch(units_, row_of(i), surveyor_, scratch_);
        own_walker(units_, row_of(i)).progress.when = since;
      } else {
        request_plan(units_, row_of(i));
      }
    }
  }

  Units& units_;
  Squad& squad_;
  const Move* move_;
  Surveyor& surveyor_;
  Route& scratch_;
  const Surface& surface_;
  BodyParams profile_;
  Layout layout_;
  float speed_ = 0;
  std::vector<Vec3> slots_;
  std::vector<Vec3> places_;
  std::vector<std::uint32_t> slot_of_;
};

}  // namespace

Answer lay_out(const Surface& surface, const BodyParams& profile, const Layout& layout, Vec3 anchor,
               std::size_t count, Surveyor& surveyor, std::vector<Vec3>& slots) {
  const Place ground = surface.locate(anchor, kAnchorReach + profile.radius);
  if (ground.found != Answer::yes) return ground.found;
  Layout spaced = layout;
  spaced.spacing = spacing_for(layout, profile);
  std::vector<Vec2> offsets(count);
  for (std::size_t slot = 0; slot < count; ++slot)
    offsets[slot] = between(ground.at, anchor) + slot_offset(spaced, slot);
  const float separation = std::min(spaced.spacing, kMovedSlotSpacing * profile.radius);
  return place_slots(surface, {ground.at, offsets, separation, profile.height}, surveyor, slots);
}

Answer give_out_slots(Units& units, Squad& squad, const Move* move, Need need, Surveyor& surveyor,
                      Route& scratch) {
  if (squad.allotment.passes == 0 || squad.allotment.is_done()) {
    // It must not shun a street for its own load.
    shift_load(units, squad, -1);
    const Answer found = Commander(units, squad, move, surveyor, scratch).give_out(need);
    shift_load(units, squad, 1);
    return found;
  }
  surveyor.charge(squad.allotment.improve() / kComparisonsForOneWork);
  request_slots(units, squad, need);
  return Answer::yes;
}

}  // namespace maniple
