#include "commands/audit/verify.hpp"

#include <iterator>

namespace maniple::cli::audit {
namespace {

constexpr float kRounding = 0.005F;  // m
constexpr float kGapMargin = 0.1F;   // m more than the subject's width, for a gap to be clear
constexpr float kWallMargin = 0.3F;  // m more for each wall, which a navmesh keeps a body further from

bool is_on_a_unit(const World& world, const FormationInfo& claim, Vec3 point) {
  return std::ranges::any_of(claim.slots, [&](const SlotInfo& slot) {
    const Result<BodyInfo> unit = world.body(slot.who);
    return unit &&
           distance_xz(unit->ground, point) <= std::max(unit->profile.radius, slot.shield / 2) + kRounding;
  });
}

bool is_clear(const EscapeContext& context, const FormationInfo& claim, const Gap& gap) {
  float needed = 2 * context.world.body(context.subject)->profile.radius + kGapMargin;
  for (const Vec3 end : {gap.from, gap.to})
    needed += is_on_a_unit(context.world, claim, end) ? 0 : kWallMargin;
  return distance_xz(gap.from, gap.to) >= needed;
}

}  // namespace

void PositionHistory::record(const World& world) {
  for (const Id id : world.ids()) {
    auto path = std::ranges::find(paths_, id, [](const auto& one) { return one.first; });
    if (path == paths_.end()) path = paths_.insert(path, {id, {}});
    path->second.push_back(world.body(id)->ground);
  }
}

bool PositionHistory::have_settled(const World& world, const FormationInfo& claim, int tick_rate) const {
  return std::ranges::all_of(claim.slots, [&](const SlotInfo& slot) {
    if (!slot.required) return true;
    const Result<BodyInfo> unit = world.body(slot.who);
    const auto path = std::ranges::find(paths_, slot.who, [](const auto& one) { return one.first; });
    if (!unit || path == paths_.end()) return false;
    const Profile& body = unit->profile;
    const auto ticks = static_cast<std::size_t>(std::max(1.0F, body.settle * static_cast<float>(tick_rate)));
    return path->second.size() >= ticks &&
           std::ranges::all_of(std::span(path->second).last(ticks), [&](Vec3 at) {
             return distance_xz(at, slot.at) <= body.tolerance + kRounding &&
                    std::abs(at.y - slot.at.y) <= body.step + body.tolerance;
           });
  });
}

Verification verify_claim(const EscapeContext& context, const FormationInfo& claim) {
  const Containment& said = claim.containment;
  std::vector<Gap> bounds;
  if (said.opening == Opening::none) {
    std::ranges::remove_copy_if(claim.gaps, std::back_inserter(bounds), &Gap::is_passable);
    EscapeAttempt attempt = try_to_escape(context, claim, bounds);
    return {attempt.way_out == WayOut::none ? FalseClaim::none : FalseClaim::escaped, std::move(attempt)};
  }
  std::ranges::copy_if(claim.gaps, std::back_inserter(bounds), [&](const Gap& gap) {
    return said.opening == Opening::gap &&
           distance_xz(midpoint_of(gap.from, gap.to), said.way_out) <= kRounding;
  });
  EscapeAttempt attempt = try_to_escape(context, claim, bounds);
  const bool is_false = attempt.way_out == WayOut::none && std::ranges::any_of(bounds, [&](const Gap& gap) {
                          return is_clear(context, claim, gap);
                        });
  return {is_false ? FalseClaim::shut_gap : FalseClaim::none, std::move(attempt)};
}

}  // namespace maniple::cli::audit
