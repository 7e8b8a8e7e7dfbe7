#include "conformance/service_judge.hpp"

#include <algorithm>

#include "conformance/rays.hpp"

namespace maniple::conformance {
namespace {

constexpr float kTalkingGap = 5;   // m between the bodies, once they have come to rest
constexpr float kLongestTalk = 8;  // s
constexpr float kWakesWithin = 1;  // m of its marker

Vec3 eye_of(const Pawn& pawn) { return pawn.feet + Vec3{0, 0.9F * pawn.profile().height, 0}; }

}  // namespace

ServiceJudge::ServiceJudge(const Stage& stage, const GroundTruth& truth, Axes axes, Faults& faults)
    : stage_(stage), truth_(truth), axes_(axes), faults_(faults) {}

void ServiceJudge::on_event(const Event& event) {
  const std::pair axis(truth_.find(event.who), event.axis);
  switch (event.kind) {
    case EventKind::action_requested:
    case EventKind::action_ended: on_action(event); break;
    case EventKind::control_locked:
      faults_.require(locked_.insert(axis).second, event.who, "is locked twice running");
      break;
    case EventKind::control_restored:
      faults_.require(locked_.erase(axis) == 1, event.who, "is freed, and was not locked");
      freed_.erase(axis);
      break;
    case EventKind::conversation_started:
    case EventKind::conversation_beat:
    case EventKind::conversation_ended: on_conversation(event); break;
    case EventKind::staged_unseen: on_concealment(event); break;
    case EventKind::woke: {
      const Piece* marker = truth_.piece(stage_.name_of(event.who));
      const bool is_moved_on = std::ranges::count(stage_.given(), "teleport", &Order::verb) > 0 ||
                               std::ranges::count(stage_.given(), "wake", &Order::verb) > 1;
      const Vec3 feet = is_moved_on ? axes_.in(event.destination) : truth_.find(event.target)->feet;
      faults_.require(marker != nullptr && marker->spot.wake && norm(feet - marker->spot.at) <= kWakesWithin,
                      event.target, "has not woken at a wake marker");
      break;
    }
    default: break;
  }
}

void ServiceJudge::on_action(const Event& event) {
  if (event.kind == EventKind::action_ended) {
    faults_.require(actions_.erase(event.serial) == 1, event.who, "ends an action that is not open");
    return;
  }
  // After a restore the action is requested again, and keeps its first deadline.
  const auto [open, is_new] = actions_.emplace(event.serial, event);
  faults_.require(is_new || std::exchange(open->second.epoch, event.epoch) != event.epoch, event.who,
                  "asks for an action twice");
}

void ServiceJudge::on_conversation(const Event& event) {
  if (event.kind == EventKind::conversation_ended) {
    faults_.require(talks_.erase(event.serial) == 1, event.who, "ends a conversation that is not open");
    return;
  }
  const auto [talk, is_new] = talks_.emplace(event.serial, event);
  talk->second.timeout = kLongestTalk;
  faults_.require(is_new == (event.kind == EventKind::conversation_started), event.who, "talks out of turn");
  // An order starts a conversation before the step, in which the two may walk on.
  if (is_new && std::ranges::count(stage_.given(), "converse", &Order::verb) > 0) return;
  const Pawn& one = *truth_.find(event.who);
  const Pawn& other = *truth_.find(event.target);
  faults_.require(norm(one.feet - other.feet) <=
                          kTalkingGap + one.profile().radius + other.profile().radius + kRounding &&
                      is_clear(truth_, eye_of(one), eye_of(other), Blocks::sight),
                  event.who, "talks to one who is out of earshot or out of sight");
}

void ServiceJudge::on_concealment(const Event& event) {
  const Pawn& custodian = *truth_.find(event.owner);
  for (const Pawn* player : truth_.living) {
    if (player->actor->kind != ActorKind::player || cameras_.contains(player->name)) continue;
    faults_.require(!is_clear(truth_, eye_of(*player),
                              custodian.feet + Vec3{0, custodian.profile().height / 2, 0}, Blocks::sight),
                    custodian.id, "is put where " + player->name + " can see it");
  }
}

void ServiceJudge::watch() {
  for (const Order& order : stage_.given()) {
    if (order.verb == "camera") cameras_.insert(order.who);
  }
  watch_deadlines(actions_, "has an action that outlasts its timeout");
  watch_deadlines(talks_, "has a conversation without an end");
  watch_speech();
  // The stage acknowledges actions after a step, so the event that frees an axis may be a step late.
  const auto were_free = std::exchange(freed_, {});
  for (const auto& [player, axis] : locked_) {
    if (!player->exists) continue;
    const Controls controls = stage_.world().body(player->id)->controls;
    if (!(axis == Axis::movement ? controls.movement : controls.look)) continue;
    faults_.require(!were_free.contains({player, axis}), player->id, "has the use of a locked axis");
    freed_.emplace(player, axis);
  }
}

void ServiceJudge::watch_deadlines(std::map<Serial, Event>& open, const char* fault) {
  for (const auto& [serial, start] : open) {
    if (stage_.world().tick() == start.tick + stage_.scene().tick_at(start.timeout) + 3)
      faults_.require(false, start.who, fault);
  }
}

void ServiceJudge::watch_speech() {
  for (const Utterance& line : stage_.speech()) {
    const Pawn* pawn = truth_.find(line.who);
    faults_.require(pawn != nullptr && pawn->exists && pawn->actor->kind != ActorKind::player &&
                        pawn->actor->speaks && pawn->profile().role != Role::custodian,
                    line.who, "speaks, and has no voice");
  }
}

}  // namespace maniple::conformance
