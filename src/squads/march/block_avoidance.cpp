#include "squads/march/block_avoidance.hpp"

#include <algorithm>

#include "squads/brain.hpp"
#include "squads/combat.hpp"
#include "squads/squad_pass.hpp"
#include "units/moves/lifecycle.hpp"

namespace maniple {
namespace {

constexpr float kAlongFiles = 0.9994F;  // cosine
constexpr float kFollowing = 0.5F;      // cosine
constexpr float kOvertakes = 1.2F;      // times the speed of the block ahead
constexpr float kOpensBefore = 2;       // s
constexpr float kOpensIn = 0.5F;        // s
constexpr float kStaysOpen = 1;         // s
constexpr float kMaxSpread = 3;         // m that an outer file may move out to make room for lanes
constexpr float kSlowsFrom = 2;         // m beyond the block's own spacing
constexpr std::uint32_t kNoFootprint = ~0U;

template <class Footprint>
Footprint footprint_of(const Squad& squad, std::uint32_t row) {
  const March& march = squad.march;
  if (!march.is_active) {
    const auto files = static_cast<float>(std::min(squad.soldiers.size(), file_count(squad.layout)));
    const std::size_t last = squad.soldiers.size() - 1;
    const Vec2 forward = squad.layout.facing;
    const float half_width = (files - 1) * squad.layout.spacing / 2;
    const Vec2 head = flat(squad.anchor) + slot_offset(squad.layout, 0) + right_of(forward) * half_width;
    return {row,     head, head + forward * dot(slot_offset(squad.layout, last), forward),
            forward, {},   half_width,
            0,       true};
  }
  const BlockPose pose = pose_at(march, march.along);
  const bool is_square =
      march.lanes.empty() && pose.spin == 0 && std::abs(dot(pose.forward, pose.heading)) > kAlongFiles;
  return {row,
          place_at(march, pose, {}),
          place_at(march, pose, {.back = march.block.depth}),
          pose.forward,
          pose.heading * march.speed,
          march.block.half_width,
          0,
          is_square};
}

/// m to the right, from the middle of a block to the middle of a pair of files.
float pairs_at(const OpenRanks& ranks, float half_width, float spacing) {
  return ranks.shift - half_width + (spacing + ranks.widening) * (ranks.first_alone ? -0.5F : 0.5F);
}

}  // namespace

float openness_of(const OpenRanks& ranks, const Clock& clock) {
  if (clock.tick >= ranks.until) return 0;
  const float left =
      static_cast<float>(ranks.until - clock.tick) / static_cast<float>(clock.rate) - kStaysOpen;
  return std::clamp(std::min(clock.seconds_since(ranks.from), left) / kOpensIn, 0.0F, 1.0F);
}

void BlockAvoidance::index_blocks(const Registry& registry, const Bodies& bodies, const Agents& agents,
                                  std::span<const Squad> squads) {
  is_indexed_ = true;
  footprints_.clear();
  footprint_of_.assign(squads.size(), kNoFootprint);
  tree_.clear();
  for (std::uint32_t row = 0; row < squads.size(); ++row) {
    prefetch_squads_after(squads, row);
    const Squad& squad = squads[row];
    if (squad.soldiers.empty() || !squad.has_slots) continue;
    const Row first = registry.row(squad.soldiers.front());
    if (!squad.march.is_active && is_under_way(agents[first])) continue;
    footprint_of_[row] = static_cast<std::uint32_t>(footprints_.size());
    Footprint& footprint = footprints_.emplace_back(footprint_of<Footprint>(squad, row));
    footprint.floor = bodies.rows[first].floor;
    footprint.height = bodies.rows[first].params.height;
    footprint.is_square =
        footprint.is_square && squad.layout.shape != Shape::wedge && squad.battle.fighting == 0;
    const Vec3 centre = with_y((footprint.head + footprint.tail) * 0.5F);
    const float reach = length({length(footprint.head - footprint.tail) / 2, footprint.half_width}) +
                        2 * squad.layout.spacing + kOpensBefore * length(footprint.velocity) + kSlowsFrom / 2;
    footprint.surroundings = grown({centre, centre}, reach, 0, 0);
    tree_.add(footprint_of_[row], footprint.surroundings);
  }
  tree_.build();
}

bool BlockAvoidance::is_behind(const Footprint& own, const Footprint& other) {
  const Vec2 heading = direction(own.velocity);
  const Vec2 gap = other.tail - own.head;
  return dot(gap, heading) > -length(own.head - own.tail) / 2 &&
         std::abs(cross(heading, gap)) < own.half_width + other.half_width &&
         dot(other.head + other.tail - own.head - own.tail, heading + direction(other.velocity)) > 0;
}

BlockAvoidance::Limit BlockAvoidance::avoid(const AgentView& ctx, std::span<Squad> squads, Squad& squad) {
  Limit limit;
  if (squads.size() < 2) return limit;
  if (!is_indexed_) index_blocks(ctx.registry, ctx.bodies, ctx.agents, squads);
  const std::uint32_t found = footprint_of_[ctx.registry.row(squad.id)];
  if (found == kNoFootprint) return limit;
  const Footprint& own = footprints_[found];
  const Vec2 heading = direction(own.velocity);

  near_.clear();
  near_.reserve(squads.size());
  tree_.for_each_touching(own.surroundings, [&](std::uint32_t index) {
    const Footprint& other = footprints_[index];
    const Vec2 apart = (other.head + other.tail - own.head - own.tail) * 0.5F;
    if (&other != &own &&
        std::abs(cross(heading, apart)) <= own.half_width + other.half_width + squad.layout.spacing &&
        std::abs(other.floor - own.floor) <= own.height + length(apart) / 2 &&
        !are_at_war(squad, squads[other.squad]))
      near_.push_back(index);
  });
  std::ranges::sort(near_);
  for (const std::uint32_t index : near_) avoid_block(ctx, squads, own, footprints_[index], limit);
  return limit;
}

void BlockAvoidance::avoid_block(const AgentView& ctx, std::span<Squad> squads, const Footprint& own,
                                 const Footprint& other, Limit& limit) {
  const Squad& ours = squads[own.squad];
  const Squad& theirs = squads[other.squad];
  const Vec2 heading = direction(own.velocity);
  const bool goes_through =
      theirs.battle.fighting > 0 && !is_brain_purpose(move_of(ctx.registry, ctx.moves, ours.id)->purpose);
  const bool follows = dot(direction(other.velocity), heading) > kFollowing &&
                       ours.march.speed < kOvertakes * theirs.march.speed && !goes_through;
  if (!follows) {
    if (own.is_square && other.is_square) open_ranks(ctx.clock, ctx.registry, ctx.bodies, squads, own, other);
    return;
  }
  const float share = (dot(other.tail - own.head, heading) - ours.march.block.spacing) / kSlowsFrom;
  if (!is_behind(own, other) || share >= limit.throttle) return;
  limit.throttle = std::max(share, 0.0F);
  limit.progress = theirs.march.progress_tick;
}

void BlockAvoidance::open_ranks(const Clock& clock, const Registry& registry, const Bodies& bodies,
                                std::span<Squad> squads, const Footprint& own, const Footprint& other) {
  Squad& ours = squads[own.squad];
  Squad& theirs = squads[other.squad];
  const float spacing = ours.layout.spacing;
  const float facing = dot(own.forward, other.forward);
  const auto radius = [&](const Squad& squad) {
    return bodies.rows[registry.row(squad.soldiers.front())].params.radius;
  };
  const float abreast = kCloseOrder * std::max(radius(ours), radius(theirs));
  const auto paired = [&](const Squad& squad) {
    return std::sqrt(std::max(square(abreast) - square(squad.layout.spacing / 2), 0.0F));
  };
  // The spacing of files for both blocks. A block that is already open has fixed it.
  float file_spacing =
      std::max({spacing, theirs.layout.spacing, abreast + (paired(ours) + paired(theirs)) / 2});
  for (const Squad* squad : {&ours, &theirs}) {
    if (clock.tick < squad->open_ranks.until)
      file_spacing = squad->layout.spacing + squad->open_ranks.widening;
  }
  const auto spread = [&](const Footprint& block) {
    return block.half_width * (file_spacing / squads[block.squad].layout.spacing - 1);
  };
  if (std::abs(facing) < kAlongFiles || std::max(std::abs(spread(own)), std::abs(spread(other))) > kMaxSpread)
    return;

  const float apart = dot(other.head + other.tail - own.head - own.tail, own.forward) / 2;
  const float gap =
      std::abs(apart) - (length(own.head - own.tail) + length(other.head - other.tail)) / 2 - spacing;
  const float closing = dot(own.velocity - other.velocity, own.forward) * (apart < 0 ? -1.0F : 1.0F);
  if (gap > kOpensBefore * std::max(closing, 0.0F)) return;

  // Opens a block's ranks or keeps them open. Returns whether they were closed.
  const auto open = [&](const Footprint& block) {
    Squad& squad = squads[block.squad];
    OpenRanks& ranks = squad.open_ranks;
    const bool was_closed = clock.tick >= ranks.until;
    if (was_closed) {
      ranks = {.from = clock.tick,
               .widening = file_spacing - squad.layout.spacing,
               .closing = (file_spacing - paired(squad)) / 2,
               .stagger = squad.layout.spacing / 2,
               .shift = -spread(block)};
    } else if (openness_of(ranks, clock) == 0) {
      ranks.from = clock.tick;
    }
    ranks.until = clock.tick + clock.ticks(kStaysOpen + 2 * kOpensIn);
    return was_closed;
  };
  const bool may_shift = open(own);
  const bool other_may_shift = open(other);
  if (!may_shift && !other_may_shift) return;

  // m that this block must shift to its right, for its pairs to lie midway between the other block's.
  const float side = facing < 0 ? -1 : 1;
  float off = cross(own.forward, other.head - own.head) +
              side * pairs_at(theirs.open_ranks, other.half_width, theirs.layout.spacing) -
              pairs_at(ours.open_ranks, own.half_width, spacing) - file_spacing;
  const int files = floor_to_int(off / file_spacing + 0.5F);
  off -= static_cast<float>(files) * file_spacing;
  (may_shift ? ours : theirs).open_ranks.first_alone = files % 2 != 0;
  const float share = may_shift && other_may_shift ? 0.5F : 1;
  if (may_shift) ours.open_ranks.shift += off * share;
  if (other_may_shift) theirs.open_ranks.shift -= side * off * share;
}

}  // namespace maniple
