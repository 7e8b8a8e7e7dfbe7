#include "core/formation_audit.hpp"

#include <gmock/gmock.h>

#include <algorithm>

#include "core/test_world.hpp"

namespace maniple::test {
namespace {

void expect_units_in_place(const World& world, Id id) {
  const FormationInfo formation = *world.formation(id);
  for (const SlotInfo& slot : formation.slots) {
    const Result<BodyInfo> body = world.body(slot.who);
    EXPECT_TRUE(!slot.required ||
                (body && apart(body->position, slot.at) <= body->profile.tolerance + kRounding))
        << "nobody is on the slot at " << testing::PrintToString(slot.at);
  }
}

}  // namespace

void FormationAudit::on_event(const World& world, const Event& event) {
  if (event.kind < EventKind::formation_accepted || event.kind > EventKind::containment_open) return;
  const Id id = event.who;
  const bool is_open = std::ranges::count(open_, id) > 0;
  const bool was_asked_for = std::erase(expected_, id) > 0 || event.owner;
  EXPECT_EQ(std::ranges::count(ended_, id), 0) << name(event.kind) << " after the formation's end";
  if (event.kind == EventKind::formation_accepted) {
    EXPECT_TRUE(was_asked_for && !is_open) << "a formation was accepted that nobody asked for";
    open_.push_back(id);
    return;
  }
  EXPECT_TRUE(is_open || (was_asked_for && event.kind == EventKind::formation_failed))
      << name(event.kind) << " of a formation that was not accepted";
  if (event.kind == EventKind::formation_failed || event.kind == EventKind::formation_released) {
    std::erase(open_, id);
    ended_.push_back(id);
  }
  if (event.kind == EventKind::formation_established) expect_units_in_place(world, id);
}

void FormationAudit::check(const World& world) const {
  EXPECT_TRUE(expected_.empty()) << "a formation was neither accepted nor failed";
  ASSERT_THAT(world.all(Kind::formation), testing::UnorderedElementsAreArray(open_));
  for (const Id id : open_) {
    const FormationInfo formation = *world.formation(id);
    if (formation.containment.opening == Opening::none) expect_units_in_place(world, id);
    std::vector<Id> holders;
    for (const SlotInfo& slot : formation.slots) {
      if (slot.who) holders.push_back(slot.who);
    }
    std::vector<Id> reserved = world.all(Kind::unit);
    std::erase_if(reserved, [&](Id unit) { return world.unit(unit)->reserved_by != id; });
    EXPECT_THAT(holders, testing::UnorderedElementsAreArray(reserved)) << "its slots are not its units'";
  }
}

}  // namespace maniple::test
