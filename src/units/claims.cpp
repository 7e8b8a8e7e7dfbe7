#include "units/claims.hpp"

#include <algorithm>

namespace maniple {
namespace {

constexpr float kLife = 2 * Claims::kPeriod;

}  // namespace

std::size_t Claims::first_from(float x) const {
  const auto first = std::ranges::lower_bound(by_x, x, {}, [](const Claim& claim) { return claim.at.x; });
  return static_cast<std::size_t>(first - by_x.begin());
}

void Claims::stake(const Claim& claim, float reach) {
  constexpr float kOneRenewal = kPeriod / kLife;
  bool renewed = false;
  for_each_near(claim.at, reach, [&](Claim& old) {
    if (renewed || dot(old.heading, claim.heading) < 0.5F) return;
    renewed = true;
    old.turn = std::min(old.turn, claim.turn);
    old.holder = claim.holder;
    old.renewed = claim.renewed;
    old.progress = std::max(old.progress, claim.progress);
    old.traffic += kOneRenewal;
  });
  if (renewed) return;
  by_x.insert(by_x.begin() + static_cast<std::ptrdiff_t>(first_from(claim.at.x)), claim)->traffic =
      kOneRenewal;
}

void Claims::age(const Clock& clock) {
  std::erase_if(by_x, [&](const Claim& claim) { return clock.tick - claim.renewed > clock.ticks(kLife); });
  const float fading = std::max(0.0F, 1 - 1 / (kLife * static_cast<float>(clock.rate)));
  for (Claim& claim : by_x) claim.traffic *= fading;
}

}  // namespace maniple
