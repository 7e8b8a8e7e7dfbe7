#include "conformance/formation_judge.hpp"

#include <algorithm>

#include "formations/cage.hpp"

namespace maniple::conformance {
namespace {

constexpr float kSqueezed = 0.97F;  // of their radii, the least that bodies keep apart
constexpr float kClearGap = 0.3F;   // m to spare, with which a gap is clearly passable
constexpr float kMoved = 0.02F;     // m
constexpr float kEscapeMargin = 2;  // m beyond the furthest unit, at which a subject is out

}  // namespace

FormationJudge::FormationJudge(const Stage& stage, const GroundTruth& truth, Axes axes, Faults& faults)
    : stage_(stage), truth_(truth), axes_(axes), faults_(faults) {}

FormationJudge::Case* FormationJudge::open_case(Id formation) {
  const auto found = std::ranges::find(cases_, formation, &Case::id);
  return found != cases_.end() && !found->record.end ? &*found : nullptr;
}

void FormationJudge::on_event(const Event& event) {
  if (Case* owner = open_case(event.owner)) {
    if (event.kind == EventKind::unit_reserved) owner->reserved.push_back(event.who);
    if (event.kind == EventKind::unit_released) std::erase(owner->reserved, event.who);
  }
  if (event.kind < EventKind::formation_accepted || event.kind > EventKind::containment_open) return;
  const bool is_new = std::ranges::count(cases_, event.who, &Case::id) == 0;
  if (is_new && (event.kind == EventKind::formation_accepted || event.kind == EventKind::formation_failed))
    begin(event);
  Case* formation = open_case(event.who);
  faults_.require(formation != nullptr && (is_new || event.kind != EventKind::formation_accepted), event.who,
                  "has a " + std::string(name(event.kind)) + " out of turn");
  if (formation != nullptr) on_formation_event(*formation, event);
}

void FormationJudge::begin(const Event& event) {
  cases_.push_back({event.who, {event.owner ? "support" : std::string(stage_.name_of(event.who))}});
}

void FormationJudge::on_formation_event(Case& formation, const Event& event) {
  std::string_view word = name(event.kind);
  if (event.kind == EventKind::containment_open) word = name(event.opening);
  if (event.kind == EventKind::formation_failed) word = name(event.dismissal);
  formation.record.log += "; " + std::string(word) + " at tick " + std::to_string(event.tick);
  switch (event.kind) {
    case EventKind::formation_established:
      formation.record.was_established = true;
      judge_establishment(formation);
      break;
    case EventKind::containment_confirmed:
      faults_.require(formation.record.was_established, event.who, "is confirmed before it is established");
      formation.is_confirmed = formation.record.was_sealed = true;
      break;
    case EventKind::containment_open:
      formation.is_confirmed = false;
      judge_opening(formation, event);
      break;
    case EventKind::formation_failed:
    case EventKind::formation_released:
      faults_.require(formation.reserved.empty(), event.who, "ends with units reserved");
      formation.record.end = event;
      break;
    default: break;
  }
}

const Pawn* FormationJudge::in_place(const SlotInfo& slot, float slack) const {
  const Pawn* pawn = truth_.find(slot.who);
  return pawn != nullptr && apart(pawn->feet, axes_.in(slot.at)) <= pawn->profile().tolerance + slack
             ? pawn
             : nullptr;
}

bool FormationJudge::are_in_place(const FormationInfo& info, float slack) const {
  return std::ranges::all_of(
      info.slots, [&](const SlotInfo& slot) { return !slot.required || in_place(slot, slack) != nullptr; });
}

void FormationJudge::judge_establishment(const Case& formation) {
  const FormationInfo info = *stage_.world().formation(formation.id);
  for (const SlotInfo& slot : info.slots) {
    if (!slot.required) continue;
    const Pawn* pawn = truth_.find(slot.who);
    const Vec3 place = axes_.in(slot.at);
    faults_.require(pawn != nullptr && std::ranges::count(formation.reserved, slot.who) == 1 &&
                        pawn->has_settled_at(place, stage_.scene().tick_rate),
                    formation.id, "is established with nobody settled at " + text(place));
  }
}

void FormationJudge::judge_opening(const Case& formation, const Event& event) {
  const FormationInfo info = *stage_.world().formation(formation.id);
  const Pawn* subject = truth_.find(info.subject);
  const auto has_no_footing = [&](const SlotInfo& slot) {
    const Pawn* pawn = truth_.find(slot.who);
    return pawn != nullptr && stage_.world().body(slot.who)->readiness != Readiness::ready &&
           (truth_.is_missing(pawn->feet, kRoundedOut) ||
            truth_.room(*pawn, pawn->feet) < pawn->profile().radius + kClearGap);
  };
  if (event.opening == Opening::unit_off_slot && std::ranges::none_of(info.slots, has_no_footing))
    faults_.require(!are_in_place(info, -kRounding), formation.id, "blames a unit, and all are in place");
  // The flood fill cannot start inside a unit, where a teleport or a host may have put the subject.
  const auto is_under_it = [&](const SlotInfo& slot) {
    const Pawn* pawn = truth_.find(slot.who);
    return pawn != nullptr && apart(pawn->feet, subject->feet) - kRounding <
                                  kSqueezed * (pawn->profile().radius + subject->profile().radius);
  };
  if (event.opening == Opening::gap && event.width > 2 * subject->profile().radius + kClearGap &&
      std::ranges::none_of(info.slots, is_under_it))
    faults_.require(can_get_out(info, kSqueezed), formation.id, "reports a wide gap, and has none");
}

void FormationJudge::watch() {
  for (Case& formation : cases_) {
    if (!formation.record.end && (formation.is_confirmed || formation.was_confirmed)) watch_seal(formation);
    formation.was_confirmed = formation.is_confirmed;
  }
}

/// Also runs in the step in which the formation opens, which must not be because the subject walked out.
void FormationJudge::watch_seal(Case& formation) {
  const FormationInfo info = *stage_.world().formation(formation.id);
  if (!formation.is_confirmed) {
    const Pawn& subject = *truth_.find(info.subject);
    const bool is_away = info.containment.opening == Opening::subject_away && !subject.was_placed;
    // The subject also counts as away without moving, if its floor goes or a door shuts on it.
    faults_.require(!is_away || !can_get_out(info, kSqueezed), info.subject,
                    "has walked out of a formation that was confirmed");
    formation.sealed_at.clear();
    return;
  }
  faults_.require(are_in_place(info, kRounding), formation.id, "is confirmed with a unit off its slot");

  std::vector<Vec3> places = {truth_.find(info.subject)->feet};
  for (const SlotInfo& slot : info.slots) {
    if (const Pawn* pawn = truth_.find(slot.who)) places.push_back(pawn->feet + Vec3{slot.shield, 0, 0});
  }
  const auto is_as_it_was = [](Vec3 now, Vec3 then) { return apart(now, then) < kMoved; };
  if (formation.sealed_in == truth_.version() &&
      std::ranges::equal(places, formation.sealed_at, is_as_it_was))
    return;
  formation.sealed_at = places;
  formation.sealed_in = truth_.version();
  faults_.require(!can_get_out(info, kSqueezed), info.subject, "is called contained, and can get out");
}

/// A flood fill, among the game's own bodies, shields and walls.
bool FormationJudge::can_get_out(const FormationInfo& info, float share) const {
  const Pawn& subject = *truth_.find(info.subject);
  const float radius = subject.profile().radius;
  test::Cage cage = {.start = subject.feet, .radius = radius};
  for (const SlotInfo& slot : info.slots) {
    const Pawn* pawn = truth_.find(slot.who);
    if (pawn == nullptr) continue;
    cage.guards.push_back({pawn->feet, pawn->facing, pawn->profile().radius, pawn->shield});
    cage.reach = std::max(cage.reach, apart(pawn->feet, subject.feet) + kEscapeMargin);
  }
  // The grid's clearance is up to a cell too low, so a subject that leans on a wall may step away from it.
  const FloorGrid& floors = truth_.floors(subject.profile());
  cage.floor_at = [&](Vec3 at) -> std::optional<float> {
    if (apart(at, subject.feet) >= radius && truth_.room(subject, at) < radius - kRounding)
      return std::nullopt;
    const int spot = floors.under(at);
    return spot == FloorGrid::kNone ? at.y : floors.spots()[spot].at.y;
  };
  return !test::flood(cage, share).empty();
}

bool FormationJudge::is_any_assembling() const {
  return std::ranges::any_of(cases_,
                             [](const Case& one) { return !one.record.end && !one.record.was_established; });
}

std::vector<FormationRecord> FormationJudge::formation_records() const {
  std::vector<FormationRecord> all(cases_.size());
  std::ranges::transform(cases_, all.begin(), &Case::record);
  return all;
}

void FormationJudge::close() {
  for (const Case& formation : cases_)
    faults_.require(formation.record.end.has_value(), formation.id, "has been released without a word");
}

}  // namespace maniple::conformance
