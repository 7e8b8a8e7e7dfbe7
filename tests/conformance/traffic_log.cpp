#include "conformance/traffic_log.hpp"

#include "conformance/ecosystem_judge.hpp"

#include <algorithm>
#include <utility>

#include "conformance/faults.hpp"

namespace maniple::conformance {
namespace {

constexpr double kRecentTime = 4;         // s
constexpr float kStride = 1;              // m that count as progress
constexpr float kStrideTime = 5;          // s of walking that count instead, for a slow body
constexpr float kTouchGap = 0.1F;         // m between two bodies
constexpr float kMinAsked = 0.05F;        // m in a second, below which a host is not expected to move a body
constexpr float kMinObeyed = 0.25F;       // of what was asked
constexpr float kCylinderSpacing = 0.1F;  // m along a track or a shield

float speed_of(const Pawn& pawn, const MoveRecord* move) {
  const Profile& profile = pawn.profile();
  if (move == nullptr) return profile.speed;
  const bool roams = is_ai_purpose(move->start.purpose) && move->start.purpose != Purpose::pursue;
  return std::min(profile.speed, roams ? profile.roam_speed : move->order.move.speed.value_or(profile.speed));
}

void add_shield(std::vector<Cylinder>& cylinders, const Cylinder& bearer, Vec3 half) {
  const int parts = static_cast<int>(std::ceil(norm(half) / kCylinderSpacing));
  for (int part = 1; part <= parts; ++part) {
    const Vec3 offset = half * (static_cast<float>(part) / static_cast<float>(parts));
    cylinders.push_back({bearer.at + offset, kCylinderSpacing, bearer.height});
    cylinders.push_back({bearer.at - offset, kCylinderSpacing, bearer.height});
  }
}

}  // namespace

TrafficLog::TrafficLog(const Stage& stage, const GroundTruth& truth, const Axes& axes)
    : stage_(stage), truth_(truth), axes_(axes) {}

void TrafficLog::record(std::span<const OpenMove> moves) {
  const std::uint64_t tick = stage_.world().tick();
  if (std::exchange(scenery_, truth_.version()) != truth_.version() && tick > 1) scenery_changed_ = tick;
  std::map<const Pawn*, const MoveRecord*> move_of;
  for (const OpenMove& move : moves) {
    for (const Pawn* member : move.members) move_of[member] = move.record;
  }
  for (const Pawn* pawn : truth_.living) record(*pawn, move_of[pawn]);
  for (auto& [pawn, history] : histories_) {
    while (!history.samples.empty() && !is_recent(history.samples.front().tick)) history.samples.pop_front();
  }
  std::erase_if(histories_, [](const auto& entry) { return entry.second.samples.empty(); });
}

void TrafficLog::record(const Pawn& pawn, const MoveRecord* move) {
  const World& world = stage_.world();
  const BodyInfo body = *world.body(pawn.id);
  History& history = histories_[&pawn];
  const bool is_new = history.samples.empty() || pawn.was_placed;
  if (is_new || norm(pawn.feet - history.mark) > std::min(kStride, kStrideTime * speed_of(pawn, move))) {
    history.mark = pawn.feet;
    history.progressed = world.tick();
  }
  if (pawn.mover == Mover::host_collides) record_host(pawn, body, history);

  Sample sample = {
      .tick = world.tick(),
      .feet = pawn.feet,
      .place = pawn.feet,
      .half_shield = Vec3{-pawn.facing.z, 0, pawn.facing.x} * (pawn.shield / 2),
      .is_idle = move == nullptr || move->start.purpose == Purpose::follow || waits_for_world(pawn),
      .is_fixed = is_fixed(pawn, body),
      .is_fighting = body.state == SoldierState::engage};
  if (body.squad) {
    const SquadInfo squad = *world.squad(body.squad);
    const auto slot = std::ranges::find(squad.soldiers, pawn.id) - squad.soldiers.begin();
    sample.place = axes_.in(squad.slots.at(slot));
    sample.team = squad.tactics.team;
  } else if (!sample.is_idle) {
    sample.place = axes_.in(move->start.destination);
  } else if (move == nullptr && !is_new && !sample.is_fixed && history.samples.back().is_idle) {
    sample.place = history.samples.back().place;  // An idle body returns after giving way.
  }
  history.samples.push_back(sample);
}

void TrafficLog::record_host(const Pawn& pawn, const BodyInfo& body, History& history) const {
  const int tick_rate = stage_.scene().tick_rate;
  if (history.samples.empty() || stage_.world().tick() % tick_rate == 0) {
    const float asked = norm(history.asked);
    if (asked > kMinAsked && apart(pawn.feet, history.asked_from) < kMinObeyed * asked)
      history.refused = stage_.world().tick();
    history.asked = {};
    history.asked_from = pawn.feet;
  }
  history.asked = history.asked + level(axes_.in(body.velocity)) * (1 / static_cast<float>(tick_rate));
}

bool TrafficLog::is_fixed(const Pawn& pawn, const BodyInfo& body) const {
  const Operation operation = pawn.has_new_conduct ? body.profile.operation : pawn.profile().operation;
  const auto is_formed = [](FormationState state) {
    return state == FormationState::established || state == FormationState::advancing;
  };
  const bool holds_a_formation =
      pawn.formation && (pawn.shield > 0 || is_formed(stage_.world().formation(pawn.formation)->state));
  return pawn.actor->kind == ActorKind::player || operation == Operation::stationary || holds_a_formation ||
         body.state == SoldierState::engage || is_pinned(pawn, body) || is_held_by_host(pawn);
}

bool TrafficLog::is_pinned(const Pawn& pawn, const BodyInfo& body) const {
  switch (body.readiness) {
    case Readiness::floor_missing: return truth_.is_missing(pawn.feet, kRoundedOut);
    case Readiness::on_link: return waits_for_world(pawn);
    case Readiness::trapped:
    case Readiness::adrift: return true;
    default: return false;
  }
}

bool TrafficLog::waits_for_world(const Pawn& pawn) const {
  return truth_.is_any_missing() && stage_.world().explain(pawn.id)->activity == Activity::waiting_for_world;
}

bool TrafficLog::is_recent(std::uint64_t tick) const {
  return tick + stage_.scene().tick_at(kRecentTime) >= stage_.world().tick();
}

const std::deque<TrafficLog::Sample>& TrafficLog::samples_of(const Pawn& body) const {
  static const std::deque<Sample> kNoSamples;
  const auto found = histories_.find(&body);
  return found == histories_.end() ? kNoSamples : found->second.samples;
}

bool TrafficLog::are_enemies(const Pawn& one, const Pawn& other) const {
  const auto team_of = [&](const Pawn& body) {
    return samples_of(body).empty() ? 0 : samples_of(body).back().team;
  };
  return team_of(one) != 0 && team_of(other) != 0 && team_of(one) != team_of(other);
}

bool TrafficLog::is_immovable(const Pawn& body, const Pawn& mover) const {
  return are_enemies(body, mover) || std::ranges::any_of(samples_of(body), &Sample::is_fixed);
}

std::vector<Cylinder> TrafficLog::cylinders_for(const Pawn& mover) const {
  std::vector<Cylinder> cylinders;
  for (const auto& [body, history] : histories_) {
    const bool is_enemy = are_enemies(*body, mover);
    const Sample* last = nullptr;
    for (const Sample& sample : history.samples) {
      if (body == &mover || (!is_enemy && !sample.is_fixed)) continue;
      if (last != nullptr && &sample != &history.samples.back() &&
          norm(sample.feet - last->feet) + norm(sample.half_shield - last->half_shield) < kCylinderSpacing)
        continue;
      last = &sample;
      const Cylinder cylinder = {sample.feet, body->profile().radius, body->profile().height};
      cylinders.push_back(cylinder);
      add_shield(cylinders, cylinder, sample.half_shield);
    }
  }
  return cylinders;
}

bool TrafficLog::takes(const Pawn& body, const Pawn& mover, Vec3 goal) const {
  const auto covers = [&](Vec3 at) {
    return gap_to({at, body.profile().radius, body.profile().height}, mover, goal, goal) < kTouchGap;
  };
  const bool is_enemy = are_enemies(body, mover);
  return std::ranges::any_of(samples_of(body), [&](const Sample& sample) {
    const bool stays = sample.is_idle || sample.is_fixed || is_enemy ||
                       norm(sample.feet - sample.place) <= body.profile().tolerance;
    return covers(sample.place) || (stays && covers(sample.feet));
  });
}

bool TrafficLog::is_standing(const Pawn& body) const {
  const std::size_t second = std::min<std::size_t>(stage_.scene().tick_rate, body.track.size());
  return std::ranges::all_of(std::span(body.track).last(second),
                             [&](Vec3 feet) { return norm(feet - body.feet) < kStride; });
}

bool TrafficLog::has_fought(const Pawn& body) const {
  return std::ranges::any_of(samples_of(body), &Sample::is_fighting);
}

bool TrafficLog::is_held_by_host(const Pawn& body) const {
  if (body.mover == Mover::host_navigates) return true;
  const auto found = histories_.find(&body);
  return found != histories_.end() && found->second.refused && is_recent(*found->second.refused);
}

bool TrafficLog::has_scenery_changed() const {
  return scenery_ != truth_.version() || (scenery_changed_ && is_recent(*scenery_changed_));
}

Vec3 TrafficLog::place_of(const Pawn& body) const {
  return samples_of(body).empty() ? body.feet : samples_of(body).back().place;
}

std::uint64_t TrafficLog::last_progress(const Pawn& body) const {
  const auto found = histories_.find(&body);
  return found == histories_.end() ? body.last_tick : found->second.progressed;
}

}  // namespace maniple::conformance
