#include "conformance/way_judge.hpp"

#include <algorithm>

#include "conformance/rays.hpp"

namespace maniple::conformance {
namespace {

constexpr float kDoorReach = 4;      // radii from a door's face to the centre of its opener ...
constexpr float kDoorSlack = 0.5F;   // ... and m more
constexpr float kBoardingRange = 4;  // radii from the entrance for each who boards, and from the exit
constexpr int kAttemptsBeforeBlocked = 5;
constexpr double kEndsAfterLoss = 0.5;  // s from a lost answer to the end of its move

Id way_of(const Event& event) { return event.link ? event.link : event.target; }

}  // namespace

WayJudge::WayJudge(const Stage& stage, const GroundTruth& truth, Axes axes, Faults& faults)
    : stage_(stage), truth_(truth), axes_(axes), faults_(faults) {}

const Piece& WayJudge::piece_of(const Event& event) const {
  return *std::ranges::find(stage_.scene().pieces, stage_.name_of(way_of(event)), &Piece::name);
}

bool WayJudge::was_ordered(std::string_view verb, const Piece& piece) const {
  return std::ranges::any_of(
      stage_.given(), [&](const Order& order) { return order.verb == verb && order.who == piece.name; });
}

void WayJudge::on_restore() {
  for (const auto& [serial, request] : open_) expected_.insert(serial);
}

void WayJudge::on_event(const Event& event) {
  switch (event.kind) {
    case EventKind::door_requested:
    case EventKind::crossing_requested:
      if (expected_.erase(event.serial) == 1) break;
      if (event.link) {
        on_crossing_request(event, piece_of(event));
      } else {
        on_door_request(event, piece_of(event));
      }
      faults_.require(!truth_.is_locked(piece_of(event)), event.who, "asks for what is locked");
      faults_.require(open_.emplace(event.serial, event).second, event.who, "asks under a used serial");
      break;
    case EventKind::door_opened:
    case EventKind::door_abandoned:
    case EventKind::crossing_ended: on_end(event, piece_of(event)); break;
    default: break;
  }
}

void WayJudge::on_door_request(const Event& event, const Piece& door) {
  const Pawn& pawn = *truth_.find(event.who);
  faults_.require(door.obstacle.operable && pawn.profile().opens_doors &&
                      !share_a_tag(door.tags, pawn.actor->filter.avoids),
                  event.who, "tries a door that is not its to open");
  faults_.require(std::ranges::count(truth_.shut(), &door) == 1, event.who, "tries a door that is open");
  faults_.require(
      gap_to_sides(door.obstacle.volume, pawn.feet) < kDoorReach * pawn.profile().radius + kDoorSlack,
      event.who, "tries a door from afar");
  faults_.require(
      std::ranges::none_of(open_, [&](const auto& other) { return way_of(other.second) == event.target; }),
      event.who, "tries a door that another is opening");
  auto& [last, count] = attempts_[&pawn];
  count = std::exchange(last, event.target) == event.target ? count + 1 : 1;
}

void WayJudge::on_crossing_request(const Event& event, const Piece& link) {
  const Pawn& pawn = *truth_.find(event.who);
  const LinkDef& def = link.link;
  const auto is_onward = [&](const Event& request) {
    const Vec3 to = axes_.in(request.destination);
    return norm(to - def.to) < norm(to - def.from);
  };
  int aboard = 1;
  for (const auto& [serial, other] : open_) {
    if (other.link != event.link) continue;
    ++aboard;
    faults_.require(is_onward(other) == is_onward(event), event.who, "boards against those who are crossing");
  }
  faults_.require(def.by_game && aboard <= def.capacity, event.who, "boards a link that has no place for it");
  faults_.require(def.two_way || is_onward(event), event.who, "boards at the wrong end");
  const float range =
      1 + kDoorSlack + kBoardingRange * pawn.profile().radius * static_cast<float>(def.capacity);
  faults_.require(norm(pawn.feet - (is_onward(event) ? def.from : def.to)) < range, event.who,
                  "boards from afar");
}

void WayJudge::on_end(const Event& event, const Piece& piece) {
  expected_.erase(event.serial);
  const auto request = open_.find(event.serial);
  const bool is_open =
      request != open_.end() && request->second.who == event.who && way_of(request->second) == way_of(event);
  faults_.require(is_open, event.who, "ends a request that is not open");
  if (!is_open) return;
  judge_conclusion(request->second, event, piece);
  if (event.conclusion == Conclusion::timed_out) lost_answers_[truth_.find(event.who)] = event.tick;
  open_.erase(request);
}

void WayJudge::judge_conclusion(const Event& request, const Event& end, const Piece& piece) {
  const Pawn& pawn = *truth_.find(end.who);
  const double waited = static_cast<double>(end.tick - request.tick) / stage_.scene().tick_rate;
  const bool is_answered = waited >= answer_delay(piece);
  const bool is_due = waited >= request.timeout - kRounding;
  bool is_true = false;
  switch (end.conclusion) {
    case Conclusion::completed:
      is_true = (is_answered && piece.succeeds) || (!end.link && (is_due || was_ordered("open", piece)));
      break;
    case Conclusion::failed:
      is_true = (is_answered && !piece.succeeds) || was_ordered("set_locked", piece);
      break;
    case Conclusion::timed_out: is_true = end.link && is_due; break;
    case Conclusion::removed: is_true = !pawn.exists || truth_.piece(piece.name) == nullptr; break;
    case Conclusion::cancelled: is_true = !end.link || pawn.was_placed || !pawn.exists; break;
    default: break;
  }
  faults_.require(is_true, end.who,
                  "has a request that is falsely said to be " + std::string(name(end.conclusion)));
  if (!end.link || end.conclusion != Conclusion::completed || pawn.was_placed || !pawn.exists) return;
  faults_.require(norm(pawn.feet - axes_.in(request.destination)) <
                      3 * kBoardingRange * pawn.profile().radius + kDoorSlack,
                  end.who, "has crossed, and is not at the far end");
}

void WayJudge::watch() {
  const World& world = stage_.world();
  for (const Serial serial : std::exchange(expected_, {}))
    faults_.require(false, open_.at(serial).who, "has a request that was not made again after a restore");
  for (const auto& [serial, request] : open_) {
    faults_.require(world.tick() != request.tick + stage_.scene().tick_at(request.timeout) + 2, request.who,
                    "has a request that has outlived its time");
  }
  for (const Piece* door : truth_.pieces(PieceKind::door)) {
    if (!door->obstacle.operable) continue;
    // An answer of the scene's takes effect at once, and is reported by the next step.
    const Id id = stage_.id_of(door->name);
    if (std::ranges::any_of(open_, [&](const auto& entry) { return way_of(entry.second) == id; })) continue;
    faults_.require(*world.is_open(id) == (std::ranges::count(truth_.shut(), door) == 0) &&
                        *world.is_locked(id) == truth_.is_locked(*door),
                    id, "has changed with no event or order");
  }
}

bool WayJudge::explains(const Event& ending, std::span<const Pawn* const> members) const {
  return std::ranges::any_of(members, [&](const Pawn* pawn) {
    const auto lost = lost_answers_.find(pawn);
    const auto tried = attempts_.find(pawn);
    if (ending.result == Outcome::timed_out)
      return lost != lost_answers_.end() &&
             ending.tick <= lost->second + stage_.scene().tick_at(kEndsAfterLoss);
    return ending.result == Outcome::blocked && tried != attempts_.end() &&
           tried->second.first == ending.blocker && tried->second.second >= kAttemptsBeforeBlocked;
  });
}

}  // namespace maniple::conformance
