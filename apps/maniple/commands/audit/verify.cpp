#include "commands/audit/verify.hpp"

#include <iterator>

namespace maniple::cli::audit {
namespace {

constexpr float kRounding = 0.005F;  // m
constexpr float kToSpare = 0.1F;     // m more than the subject's width, for a gap to be clear
constexpr float kOffAWall = 0.3F;    // m more for each wall, which a navmesh keeps a body further from

bool is_on_a_unit(const World& world, const FormationInfo& claim, Vec3 point) {
  return std::ranges::any_of(claim.slots, [&](const SlotInfo& slot) {
    const Result<BodyInfo> unit = world.body(slot.who);
    return unit &&
           distance(unit->ground, point) <= std::max(unit->profile.radius, slot.shield / 2) + kRounding;
  });
}

bool is_clear(const Scope& scope, const FormationInfo& claim, const Gap& gap) {
  float needed = 2 * scope.world.body(scope.subject)->profile.radius + kToSpare;
  for (const Vec3 end : {gap.from, gap.to}) needed += is_on_a_unit(scope.world, claim, end) ? 0 : kOffAWall;
  return distance(gap.from, gap.to) >= needed;
}

}  // namespace

void Trails::note(const World& world) {
  for (const Id id : world.ids()) {
    auto trail = std::ranges::find(trails_, id, [](const auto& one) { return one.first; });
    if (trail == trails_.end()) trail = trails_.insert(trail, {id, {}});
    trail->second.push_back(world.body(id)->ground);
  }
}

bool Trails::have_settled(const World& world, const FormationInfo& claim, int tick_rate) const {
  return std::ranges::all_of(claim.slots, [&](const SlotInfo& slot) {
    if (!slot.required) return true;
    const Result<BodyInfo> unit = world.body(slot.who);
    const auto trail = std::ranges::find(trails_, slot.who, [](const auto& one) { return one.first; });
    if (!unit || trail == trails_.end()) return false;
    const Profile& body = unit->profile;
    const auto ticks = static_cast<std::size_t>(std::max(1.0F, body.settle * static_cast<float>(tick_rate)));
    return trail->second.size() >= ticks &&
           std::ranges::all_of(std::span(trail->second).last(ticks), [&](Vec3 at) {
             return distance(at, slot.at) <= body.tolerance + kRounding &&
                    std::abs(at.y - slot.at.y) <= body.step + body.tolerance;
           });
  });
}

Finding examine(const Scope& scope, const FormationInfo& claim) {
  const Containment& said = claim.containment;
  std::vector<Gap> bounds;
  if (said.opening == Opening::none) {
    std::ranges::remove_copy_if(claim.gaps, std::back_inserter(bounds), &Gap::is_passable);
    Attempt attempt = prowl(scope, claim, bounds);
    return {attempt.way_out == WayOut::none ? FalseClaim::none : FalseClaim::escaped, std::move(attempt)};
  }
  std::ranges::copy_if(claim.gaps, std::back_inserter(bounds), [&](const Gap& gap) {
    return said.opening == Opening::gap && distance(middle(gap.from, gap.to), said.way_out) <= kRounding;
  });
  Attempt attempt = prowl(scope, claim, bounds);
  const bool is_false = attempt.way_out == WayOut::none && std::ranges::any_of(bounds, [&](const Gap& gap) {
                          return is_clear(scope, claim, gap);
                        });
  return {is_false ? FalseClaim::shut_gap : FalseClaim::none, std::move(attempt)};
}

}  // namespace maniple::cli::audit
