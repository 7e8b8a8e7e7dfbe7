#include "viewer/combat_tracker.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace maniple::cli {
namespace {

std::uint64_t key_for(Id id) { return (std::uint64_t{id.generation} << 32U) | id.index; }

std::int32_t condition_of(const BodyInfo& body) {
  // Rounded up, so that whoever lives has some left.
  const float left = std::clamp(std::ceil(100 * body.health / body.profile.health), 0.0F, 100.0F);
  return static_cast<std::int32_t>((static_cast<std::uint32_t>(body.state) << kSoldierStateShift) |
                                   ((100 - static_cast<std::uint32_t>(left)) << kWoundsShift));
}

bool is_in_a_team(std::int32_t group, const Poses& poses) {
  return group >= 0 && poses.squads[(static_cast<std::size_t>(group) * kSquadSize) + kTeamInSquad] != 0;
}

}  // namespace

bool is_told_by_poses(const SceneEvent& event) {
  return event.event == name(EventKind::hit) || event.event == name(EventKind::attack_started) ||
         (event.event == name(EventKind::unit_died) && !event.text("squad").empty());
}

void Blows::enrol_newcomers(const Stage& stage) {
  const std::span<const NamedId> bodies = stage.bodies();
  if (bodies.size() == records_.size()) return;
  for (std::size_t body = records_.size(); body < bodies.size(); ++body)
    numbers_.emplace(key_for(bodies[body].id), body);
  records_.resize(bodies.size());
}

Blows::Record* Blows::find(Id id) {
  const auto found = numbers_.find(key_for(id));
  return found == numbers_.end() ? nullptr : &records_[found->second];
}

void Blows::watch(const Stage& stage) {
  enrol_newcomers(stage);
  for (const Event& event : stage.world().events()) {
    Record* record = find(event.kind == EventKind::hit ? event.target : event.who);
    if (record == nullptr) continue;
    const auto tick = static_cast<std::int32_t>(event.tick);
    if (event.kind == EventKind::attack_started) record->swung = tick;
    if (event.kind == EventKind::hit || event.kind == EventKind::unit_died) record->struck = tick;
    if (event.kind != EventKind::unit_died) continue;
    record->is_dead = true;
    record->grave = event.destination;
    record->squad = event.owner;
  }
}

void Blows::mark(const Stage& stage, Poses& poses) {
  enrol_newcomers(stage);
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
      const Vec3 at = record.grave;
      std::ranges::copy(std::array{millimetres(at.x), millimetres(at.y), millimetres(at.z), record.heading,
                                   kFallen - (group - kFree)},
                        pose.begin());
    } else if (pose[kGroupInPose] == kAbsent) {
      continue;
    } else if (record.struck > 0 || is_in_a_team(pose[kGroupInPose], poses)) {
      pose[kLookInPose] |= condition_of(*stage.world().body(stage.bodies()[body].id));
    }
    record.heading = pose[kHeadingInPose];
    pose[kSwungInPose] = record.swung;
    pose[kStruckInPose] = record.struck;
  }
}

}  // namespace maniple::cli
