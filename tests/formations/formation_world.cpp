#include "formations/formation_world.hpp"

#include <algorithm>
#include <utility>

namespace maniple::test {

FormationWorld::FormationWorld(TestLevel layout, const PlayerDef& who, WorldDef def)
    : TestWorld(std::move(layout), std::move(def)), subject(*(*this)->add_player(who)) {}

std::vector<Id> FormationWorld::add_units(int count, const Profile& profile, Vec3 at) {
  std::vector<Id> units;
  for (int i = 0; i < count; ++i) {
    const auto [file, place] = std::div(i, 8);
    const Vec3 spot = {at.x - static_cast<float>(2 * file), at.y, at.z + static_cast<float>(2 * place - 7)};
    units.push_back(unit(spot, profile));
  }
  return units;
}

Id FormationWorld::form(FormDef def) {
  def.around = subject;
  const Result<Id> formed = (*this)->form(def);
  EXPECT_TRUE(formed) << formed.error().message;
  return formation = *formed;
}

void FormationWorld::step_and_judge() {
  step();
  for (const Event& event : (*this)->events()) {
    if (event.kind != EventKind::formation_established) continue;
    const FormationInfo standing = *(*this)->formation(event.who);
    for (const SlotInfo& slot : standing.slots) {
      if (!slot.required) continue;
      ASSERT_TRUE(slot.who);
      const std::span settled = std::span(track(slot.who)).last(8);
      EXPECT_TRUE(std::ranges::all_of(settled, [&](Vec3 at) { return apart(at, slot.at) <= 0.121F; }))
          << "established with a unit that has not settled";
    }
  }
}

std::string FormationWorld::verdict(float seconds) {
  for (const float end = this->seconds() + seconds; this->seconds() < end;) {
    step_and_judge();
    for (const Event& event : (*this)->events()) {
      if (event.who != formation) continue;
      if (event.kind == EventKind::containment_confirmed) return "contained";
      if (event.kind == EventKind::containment_open) return std::string(name(event.opening));
      if (event.kind == EventKind::formation_failed || event.kind == EventKind::formation_released)
        return std::string(name(event.dismissal));
    }
  }
  return "no word";
}

bool FormationWorld::await(EventKind kind, float seconds) {
  for (const float end = this->seconds() + seconds; this->seconds() < end;) {
    step_and_judge();
    if (std::ranges::count((*this)->events(), kind, &Event::kind) > 0) return true;
  }
  return false;
}

std::string FormationWorld::answer() {
  const Opening opening = info().containment.opening;
  return opening == Opening::none ? "contained" : std::string(name(opening));
}

bool FormationWorld::reaches(Vec3 point, float seconds) {
  EXPECT_TRUE((*this)->walk(subject, point));
  run(seconds);
  return apart(at(subject), point) < 1;
}

std::vector<Id> FormationWorld::members() {
  std::vector<Id> found;
  for (const SlotInfo& slot : info().slots) {
    if (slot.who) found.push_back(slot.who);
  }
  return found;
}

int FormationWorld::reserved() {
  const std::vector<Id> units = (*this)->all(Kind::unit);
  return static_cast<int>(
      std::ranges::count_if(units, [&](Id id) { return static_cast<bool>((*this)->unit(id)->reserved_by); }));
}

}  // namespace maniple::test
