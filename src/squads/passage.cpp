#include "squads/passage.hpp"

#include <algorithm>

namespace maniple {
namespace {

constexpr float kSameGap = 2;        // radii
constexpr float kAgreeing = 0.3F;    // cosine
constexpr float kLongestQueue = 60;  // s
constexpr float kHopefulFor = 3;     // s since those ahead last got on

struct Rivals {
  bool is_opposed = false;
  bool has_block = false;
  std::uint64_t turn = 0;  ///< The lowest going its way.
  Tick progress = 0;
};

void read_claims_on(Units& units, const Squad& squad, const Narrow& narrow, float radius, Rivals& rivals) {
  units.claims.for_each_near(narrow.middle, kSameGap * radius, [&](const Claim& claim) {
    const float agreement = dot(claim.heading, narrow.heading);
    rivals.is_opposed = rivals.is_opposed || agreement < -kAgreeing || claim.contested != 0;
    if (agreement < kAgreeing) return;
    rivals.turn = rivals.turn == 0 ? claim.turn : std::min(rivals.turn, claim.turn);
    const std::optional<Row> holder = units.find_row(claim.holder);
    if (!holder || units.walkers[*holder].squad == squad.id ||
        units.walkers[*holder].phase != Phase::marching)
      return;
    rivals.has_block = true;
    rivals.progress = std::max(rivals.progress, claim.progress);
  });
}

}  // namespace

Passage approach_narrows(Units& units, Squad& squad) {
  March& march = squad.march;
  const auto is_near = [&](const Pinch& pinch) {
    return pinch.from <= march.along && march.along <= pinch.to;
  };
  if (std::ranges::none_of(march.pinches, is_near)) {
    march.turn = 0;
    return Passage::clear;
  }
  const auto marches = [&](Id soldier) { return is_in_ranks(units.walkers[units.row(soldier)]); };
  const auto holder = std::ranges::find_if(squad.soldiers, marches);
  if (holder == squad.soldiers.end()) return Passage::clear;
  const float radius = units.bodies.rows[units.row(*holder)].profile.radius;
  Rivals rivals;
  for (const Pinch& pinch : march.pinches) {
    if (is_near(pinch)) read_claims_on(units, squad, pinch.narrow, radius, rivals);
  }
  if (rivals.is_opposed) return Passage::contested;
  if (march.turn == 0 && rivals.has_block) {
    if (march.since == 0) march.since = units.clock.tick;
    march.when = std::max(march.when, rivals.progress);
    units.walkers.at(squad.record).progress.hear(rivals.progress);
    const bool is_in_vain = units.clock.seconds_since(march.when) > kHopefulFor ||
                            units.clock.seconds_since(march.since) > kLongestQueue;
    return is_in_vain ? Passage::contested : Passage::queue;
  }

  if (std::exchange(march.since, 0) != 0) march.when = units.clock.tick;
  if (march.turn == 0) march.turn = rivals.turn != 0 ? rivals.turn : ++units.claims.last_turn;
  for (const Pinch& pinch : march.pinches) {
    if (!is_near(pinch)) continue;
    const Narrow& narrow = pinch.narrow;
    units.claims.stake(
        {narrow.middle, narrow.heading, narrow.width, march.turn, *holder, units.clock.tick, march.when},
        kSameGap * radius / 2);
  }
  return Passage::clear;
}

}  // namespace maniple
