#include "viewer/combat_tracker.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace maniple::cli {
namespace {

std::uint64_t key_for(Id id) { return (std::uint64_t{id.generation} << 32U) | id.index; }

std::int32_t combat_flags(const BodyInfo& body) {
  // Rounded up, so that a living body never shows 0%.
  const float left = std::clamp(std::ceil(100 * body.health / body.profile.health), 0.0F, 100.0F);
  return static_cast<std::int32_t>((static_cast<std::uint32_t>(body.state) << kSoldierStateShift) |
                                   ((100 - static_cast<std::uint32_t>(left)) << kDamageShift));
}

bool is_in_a_team(std::int32_t group, const Poses& poses) {
  return group >= 0 && poses.squads[(static_cast<std::size_t>(group) * kSquadSize) + kTeamInSquad] != 0;
}

}  // namespace

bool is_shown_in_poses(const SceneEvent& event) {
  return event.event == name(EventKind::hit) || event.event == name(EventKind::attack_started) ||
         (event.event == name(EventKind::unit_died) && !event.text("squad").empty());
}

void CombatTracker::add_new_bodies(const Stage& stage) {
  const std::span<const NamedId> bodies = stage.bodies();
  if (bodies.size() == records_.size()) return;
  for (std::size_t body = records_.size(); body < bodies.size(); ++body)
    numbers_.emplace(key_for(bodies[body].id), body);
  records_.resize(bodies.size());
}

CombatTracker::Record* CombatTracker::find(Id id) {
  const auto found = numbers_.find(key_for(id));
  return found == numbers_.end() ? nullptr : &records_[found->second];
}

void CombatTracker::watch(const Stage& stage) {
  add_new_bodies(stage);
  for (const Event& event : stage.world().events()) {
    Record* record = find(event.kind == EventKind::hit ? event.target : event.who);
    if (record == nullptr) continue;
    const auto tick = static_cast<std::int32_t>(event.tick);
    if (event.kind == EventKind::attack_started) record->attack_tick = tick;
    if (event.kind == EventKind::hit || event.kind == EventKind::unit_died) record->hit_tick = tick;
    if (event.kind != EventKind::unit_died) continue;
    record->is_dead = true;
    record->died_at = event.destination;
    record->squad = event.owner;
  }
}

void CombatTracker::add_to_poses(const Stage& stage, Poses& poses) {
  add_new_bodies(stage);
  std::unordered_map<std::uint64_t, std::int32_t> groups;
  std::int32_t next_group = 0;
  for (const Actor& actor : stage.scene().actors) {
    if (actor.kind == ActorKind::squad) groups.emplace(key_for(stage.id_of(actor.name)), next_group++);
  }
  for (std::size_t body = 0; body < records_.size(); ++body) {
    Record& record = records_[body];
    const std::span<std::int32_t> pose = std::span(poses.bodies).subspan(body * kPoseSize, kPoseSize);
    if (record.is_dead) {
      const std::int32_t group = record.squad ? groups.at(key_for(record.squad)) : kFree;
      const Vec3 at = record.died_at;
      std::ranges::copy(std::array{millimetres(at.x), millimetres(at.y), millimetres(at.z), record.heading,
                                   kDead - (group - kFree)},
                        pose.begin());
    } else if (pose[kGroupInPose] == kAbsent) {
      continue;
    } else if (record.hit_tick > 0 || is_in_a_team(pose[kGroupInPose], poses)) {
      pose[kFlagsInPose] |= combat_flags(*stage.world().body(stage.bodies()[body].id));
    }
    record.heading = pose[kHeadingInPose];
    pose[kAttackTickInPose] = record.attack_tick;
    pose[kHitTickInPose] = record.hit_tick;
  }
}

}  // namespace maniple::cli
