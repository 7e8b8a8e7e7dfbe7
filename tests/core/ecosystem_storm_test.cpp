// The storm of changes, among units that roam, charge, watch and pursue. Groups reserve them, graces stop
// them, and zones, chargers and groups come and go under them.
#include <gmock/gmock.h>

#include <array>
#include <set>
#include <string>

#include "core/changing_storm.hpp"
#include "core/rig.hpp"

namespace maniple::test {
namespace {

constexpr int kEcosystems = 64;

class EcosystemStorm final : public ChangingStorm {
 public:
  /// `reached` collects the situations that come about.
  EcosystemStorm(int seed, std::set<std::string>& reached) : ChangingStorm(seed), reached_(reached) {
    for (int i = 0; i < 3; ++i) keep(world.add_charger({.at = anywhere()}));
    for (int i = 0; i < 2; ++i) {
      Profile profile;
      train(profile);
      keep(world.add_unit({.at = anywhere(), .profile = profile}));
    }
    // Glass, so that there are players who can be seen and not reached.
    if (seed % 2 == 0)
      keep(world.add_obstacle({{.at = {-7, 0, 0}, .length = 0.1F, .width = 16}, Blocks::bodies}));
    keep(world.add_group());
    keep(world.add_player({.at = anywhere(), .mover = any_mover()}));
  }

 private:
  void train(Profile& profile) override {
    profile.operation = below(2) == 0 ? Operation::roaming : static_cast<Operation>(below(5));
    profile.disposition = below(2) == 0 ? Disposition::hostile : Disposition::friendly;
    profile.role = below(2) == 0 ? Role::pacifier : static_cast<Role>(below(5));
    profile.warm_up = below(5) == 0 ? between(0, 2) : 0;
    if (below(4) != 0) profile.charge_weight = between(0, 20);
    profile.pause = between(0.1F, 1);
    profile.charge_time = between(0.5F, 6);
    profile.roam_speed = between(2, 6);
    profile.sight_range = between(2, 14);
    profile.field_of_view = between(60, 360);
    profile.direct_sight = below(6) != 0;
    profile.call_interval = between(0.1F, 4);
    profile.stun_time = below(6) == 0 ? 0 : between(0, 3);
    profile.support_time = 0;
  }

  void call_something() override {
    switch (below(16)) {
      case 0: add_place(); break;
      case 1: remove_something(); break;
      case 2: assign(); break;
      case 3: reserve(); break;
      case 4: release(); break;
      case 5:
      case 6: order_as_owner(); break;
      case 7: push_player(); break;
      case 8:
        if (below(3) == 0) grant_grace(below(4) == 0 ? 0 : below(3));
        break;
      case 9:
      case 10:
      case 11: break;  // Leaves the units some time to themselves.
      default: ChangingStorm::call_something(); break;
    }
  }

  void calm_down() override { grant_grace(1000); }

  void after_step() override {
    for (const Event& event : world.events()) {
      reached_.emplace(name(event.kind));
      if (event.kind == EventKind::order_refused) reach("refused", name(event.reason));
      if (event.kind != EventKind::move_ended) continue;
      reach(event.owner == event.who ? name(event.purpose) : "group's move", name(event.result));
      const Result<BodyInfo> body = world.body(event.who);
      if (body && body->readiness != Readiness::ready) reach(name(event.purpose), "unready");
      if (body && event.result == Outcome::arrived && body->mover != Mover::simulated)
        reach(name(event.purpose), "hosted");
    }
  }

  void after_restore() override { reach_all("rollback"); }

  void reach(std::string_view what, std::string_view how) {
    reached_.insert(std::string(what) + ": " + std::string(how));
  }

  /// Notes what a thing is in the middle of.
  void reach(std::string_view what, Id id) {
    if (const Result<UnitInfo> unit = world.unit(id))
      reach(what, unit->reserved_by ? "reserved" : name(unit->pastime));
    if (const Result<BodyInfo> body = world.body(id); body && body->is_stunned) reach(what, "stunned");
    if (const Result<SpotInfo> spot = world.spot(id); spot && spot->claimed_by)
      reach(std::string(what) + " a charger", spot->claimed_by);
    if (const Result<GroupInfo> group = world.group(id); group && !group->reserved.empty())
      reach(what, "a group with reservations");
    for (const Id unit : world.all(Kind::unit)) {
      if (id && world.unit(unit)->zone == id)
        reach(std::string(what) + " a zone", name(world.unit(unit)->pastime));
    }
  }

  void reach_all(std::string_view what) {
    for (const Id id : world.ids()) reach(what, id);
  }

  /// Now and then it is of another kind, or stale.
  Id any(Kind kind) {
    const Id id = any_live(kind);
    return !id || below(12) == 0 ? anything() : id;
  }

  /// Pursuits are short, so it favours a pursuer.
  Id any_live(Kind kind) {
    const std::vector<Id> all = world.all(kind);
    for (const Id id : all) {
      if (kind == Kind::unit && world.unit(id)->pastime == Pastime::pursuing && below(2) == 0) return id;
    }
    return all.empty() ? Id{} : all[below(static_cast<int>(all.size()))];
  }

  void add_place() {
    const Volume volume = {
        somewhere(), {between(0.1F, 1), 0, between(-1, 1)}, between(3, 20), between(3, 20)};
    switch (below(8)) {
      case 0:
      case 1: keep(world.add_zone({.volume = volume})); break;
      case 2: keep(world.add_group()); break;
      case 3: keep(world.add_marker({.at = somewhere()})); break;
      case 4: keep(world.add_player({.at = anywhere(), .mover = any_mover()})); break;
      default: keep(world.add_charger({.at = somewhere()})); break;
    }
  }

  void remove_something() {
    const std::array kinds = {Kind::zone, Kind::charger, Kind::marker, Kind::group, Kind::unit, Kind::player};
    const Id id = any_live(kinds[below(kinds.size())]);
    if (!id) return;
    reach("remove", id);
    EXPECT_TRUE(world.remove(id));
    const std::uint64_t hash = world.hash();
    for (const Status& stale :
         {world.remove(id), world.release(id), world.set_zone(id, id), world.set_home(id, {})})
      EXPECT_TRUE(!stale && stale.error().code == ErrorCode::stale_id);
    EXPECT_EQ(world.hash(), hash);
  }

  void assign() {
    const Id unit = any(Kind::unit);
    Profile profile;
    train(profile);
    switch (below(6)) {
      case 0: note(world.set_group(unit, any(Kind::group))); break;
      case 1: note(world.set_home(unit, somewhere())); break;
      case 2: note(world.set_conduct(unit, profile)); break;
      case 3: keep(world.add_unit({.at = anywhere(), .profile = profile, .mover = any_mover()})); break;
      default: note(world.set_zone(unit, any(Kind::zone))); break;
    }
  }

  void reserve() {
    const ReserveDef def = {
        1 + below(2),
        somewhere(),
        {below(4) == 0 ? any(Kind::zone) : Id{}, below(6) == 0 ? any(Kind::group) : Id{}}};
    std::vector<Id> free = world.all(Kind::unit);
    std::erase_if(free, [&](Id id) {
      const UnitInfo unit = *world.unit(id);
      return !unit.is_summonable || (def.among.group && unit.group != def.among.group);
    });
    const Result<std::vector<Id>> taken = world.reserve(any(Kind::group), def);
    if (note(taken)) {
      EXPECT_THAT(*taken, testing::AllOf(testing::SizeIs(def.count), testing::IsSubsetOf(free)));
    } else if (taken.error().code == ErrorCode::refused && !def.among.zone) {
      EXPECT_LT(std::ssize(free), def.count);
    }
  }

  void release() { note(world.release(any(below(3) == 0 ? Kind::unit : Kind::group))); }

  /// Mostly in the name of the unit's true owner.
  void order_as_owner() {
    const Id id = any(Kind::unit);
    const Result<UnitInfo> unit = world.unit(id);
    if (!unit || world.body(id)->squad) return;
    const Id owner = below(4) == 0 ? any(Kind::group) : unit->reserved_by;
    reach("order", id);
    EXPECT_EQ(note(world.move(id, {.to = somewhere(), .snap = 1, .patience = kPatience, .owner = owner})),
              owner == unit->reserved_by);
  }

  void push_player() { note(world.walk(any(Kind::player), somewhere())); }

  void grant_grace(int seconds) {
    if (seconds > 0) reach_all("grace");
    EXPECT_TRUE(world.set_grace(static_cast<float>(seconds)));
    audit.ecosystem.grace_ends =
        world.tick() + static_cast<std::uint64_t>(seconds * audit.ecosystem.tick_rate);
  }

  std::set<std::string>& reached_;
};

class StormInTheEcosystem : public testing::TestWithParam<int> {};

TEST_P(StormInTheEcosystem, NeverGivesAUnitTwoOwnersAndLeaksNothing) {
  std::set<std::string> reached;
  EcosystemStorm(storm_seed(GetParam(), kEcosystems), reached).play();
}

INSTANTIATE_TEST_SUITE_P(Seed, StormInTheEcosystem, testing::Range(0, kEcosystems));

TEST(StormsInTheEcosystem, ReachEverySituationThatTheAuditIsFor) {
  // clang-format off
  const std::set<std::string> wanted = {
      "target_seen", "sight_lost", "support_called", "stunned", "stun_ended", "docked", "undocked",
      "unit_reserved", "unit_released", "zone_entered", "zone_left",
      "refused: reserved", "refused: not_reserved", "refused: too_few",
      "roam: arrived", "roam: superseded", "roam: cancelled", "roam: removed", "roam: unready", "roam: hosted",
      "dock: arrived", "dock: superseded", "dock: cancelled", "dock: unready", "dock: hosted",
      "pursue: caught", "pursue: target_lost", "pursue: unreachable", "pursue: superseded", "pursue: cancelled",
      "group's move: arrived", "group's move: superseded", "group's move: cancelled",
      "order: roaming", "order: docked", "order: pursuing", "order: reserved",
      "grace: roaming", "grace: docked", "grace: pursuing", "grace: stunned",
      "rollback: roaming", "rollback: docked", "rollback: pursuing", "rollback: reserved", "rollback: stunned",
      "remove: docked", "remove: pursuing", "remove: reserved", "remove: stunned", "remove: a group with reservations",
      "remove a charger: docking", "remove a charger: docked", "remove a zone: roaming"};
  // clang-format on
  std::set<std::string> reached;
  for (int seed = 0; seed < kEcosystems && !std::ranges::includes(reached, wanted); ++seed)
    EcosystemStorm(seed, reached).play();
  for (const std::string& situation : wanted) EXPECT_TRUE(reached.contains(situation)) << situation;
}

}  // namespace
}  // namespace maniple::test
