// The random-operations test, with units that roam, dock, watch and pursue. Groups reserve the units,
// formations summon them, graces stop them, and zones, chargers and groups are added and removed.
#include <gmock/gmock.h>

#include <array>
#include <set>
#include <string>

#include "core/random_operations.hpp"
#include "core/test_world.hpp"

namespace maniple::test {
namespace {

constexpr int kEcosystems = 64;
constexpr std::size_t kCrowded = 20;  // bodies

class RandomEcosystemOperations final : public RandomOperations {
 public:
  /// `reached` collects the situations that occur.
  RandomEcosystemOperations(int seed, std::set<std::string>& reached)
      : RandomOperations(seed), reached_(reached) {
    for (int i = 0; i < 3; ++i) keep_id(world.add_charger({.at = any_point()}));
    for (int i = 0; i < 2; ++i) {
      Profile profile;
      choose_conduct(profile);
      keep_id(world.add_unit({.at = any_point(), .profile = profile}));
    }
    const Id west = *world.add_zone({.volume = {.at = {-5, 0, 0}, .length = 14, .width = 16}});
    keep_id(west);
    keep_id(world.add_unit({.at = {-3, 0, 0}, .profile = {.operation = Operation::roaming}}));
    EXPECT_TRUE(world.set_zone(world.ids().back(), west));
    // Glass, so that there are players who can be seen and not reached.
    if (seed % 2 == 0)
      keep_id(world.add_obstacle({{.at = {-7, 0, 0}, .length = 0.1F, .width = 16}, Blocks::bodies}));
    keep_id(world.add_group());
    keep_id(world.add_player({.at = any_point(), .mover = any_mover()}));
  }

 private:
  void choose_conduct(Profile& profile) override {
    profile.operation = below(2) == 0 ? Operation::roaming : static_cast<Operation>(below(5));
    profile.disposition = below(2) == 0 ? Disposition::hostile : Disposition::friendly;
    profile.role = below(2) == 0 ? Role::pacifier : static_cast<Role>(below(5));
    profile.warm_up = below(5) == 0 ? between(0, 2) : 0;
    if (below(4) != 0) profile.dock_weight = between(0, 20);
    profile.pause = between(0.1F, 1);
    profile.dock_time = between(0.5F, 6);
    profile.roam_speed = between(2, 6);
    profile.sight_range = between(2, 14);
    profile.field_of_view = between(60, 360);
    profile.direct_sight = below(6) != 0;
    profile.call_interval = between(0.1F, 4);
    profile.stun_time = below(6) == 0 ? 0 : between(0, 3);
    profile.support_time = below(3) == 0 ? 0 : between(1, 8);
    profile.support_pattern = below(2) == 0 ? Pattern::ring : Pattern::wall;
    profile.support_count = profile.support_pattern == Pattern::ring ? 3 : 1;
    profile.shield = below(3) == 0 ? between(0.5F, 2) : 0;
  }

  void make_random_call() override {
    switch (below(19)) {
      case 0: add_place(); break;
      case 1: remove_random_entity(); break;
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
      case 12: form(); break;
      case 13:
      case 14: steer_formation(); break;
      default: RandomOperations::make_random_call(); break;
    }
  }

  void stop_autonomy() override {
    grant_grace(1000);
    for (const Id formation : world.all(Kind::formation)) EXPECT_TRUE(world.release(formation));
  }

  void after_step() override {
    for (const Event& event : world.events()) {
      reached_.emplace(name(event.kind));
      if (event.kind == EventKind::order_refused) reach("refused", name(event.reason));
      if (event.kind == EventKind::formation_accepted && event.owner) reach("formation", "called for");
      if (event.kind == EventKind::formation_failed || event.kind == EventKind::formation_released)
        reach("dismissed", name(event.dismissal));
      if (event.kind != EventKind::move_ended) continue;
      reach(event.owner == event.who || event.purpose == Purpose::formation ? name(event.purpose)
                                                                            : "group's move",
            name(event.result));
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

  /// Records what the entity is doing when `what` happens to it.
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
    for (const Id id : world.all(Kind::formation)) reach(what, name(world.formation(id)->state));
  }

  /// A random id, usually a live one of this kind, but sometimes stale or of another kind.
  Id any(Kind kind) {
    const Id id = any_live(kind);
    return !id || below(12) == 0 ? any_id() : id;
  }

  /// A random live id of this kind. Pursuits, stuns and roams are short, so pursuers, stunned players and the
  /// zones of roamers are favoured.
  Id any_live(Kind kind) {
    const std::vector<Id> all = world.all(kind);
    for (const Id id : all) {
      if (kind == Kind::unit && world.unit(id)->pastime == Pastime::pursuing && below(2) == 0) return id;
      if (kind == Kind::player && world.body(id)->is_stunned) return id;
    }
    for (const Id id : kind == Kind::zone ? world.all(Kind::unit) : std::vector<Id>{}) {
      const UnitInfo unit = *world.unit(id);
      if (world.exists(unit.zone) && unit.pastime == Pastime::roaming) return unit.zone;
    }
    return all.empty() ? Id{} : all[below(static_cast<int>(all.size()))];
  }

  void add_place() {
    const Volume volume = {
        any_point_near_body(), {between(0.1F, 1), 0, between(-1, 1)}, between(3, 20), between(3, 20)};
    switch (below(8)) {
      case 0:
      case 1: keep_id(world.add_zone({.volume = volume})); break;
      case 2: keep_id(world.add_group()); break;
      case 3: keep_id(world.add_marker({.at = any_point_near_body()})); break;
      case 4: keep_id(world.add_player({.at = any_point(), .mover = any_mover()})); break;
      default: keep_id(world.add_charger({.at = any_point_near_body()})); break;
    }
  }

  void remove_random_entity() {
    const std::array kinds = {Kind::zone, Kind::charger, Kind::marker,   Kind::group,
                              Kind::unit, Kind::player,  Kind::formation};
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
    choose_conduct(profile);
    switch (below(6)) {
      case 0: succeeded(world.set_group(unit, any(Kind::group))); break;
      case 1: succeeded(world.set_home(unit, any_point_near_body())); break;
      case 2: succeeded(world.set_conduct(unit, profile)); break;
      case 3: keep_id(world.add_unit({.at = any_point(), .profile = profile, .mover = any_mover()})); break;
      default: succeeded(world.set_zone(unit, any(Kind::zone))); break;
    }
  }

  void reserve() {
    const ReserveDef def = {
        1 + below(2),
        any_point_near_body(),
        {below(4) == 0 ? any(Kind::zone) : Id{}, below(6) == 0 ? any(Kind::group) : Id{}}};
    std::vector<Id> free = world.all(Kind::unit);
    std::erase_if(free, [&](Id id) {
      const UnitInfo unit = *world.unit(id);
      return !unit.is_summonable || (def.among.group && unit.group != def.among.group);
    });
    const Result<std::vector<Id>> taken = world.reserve(any(Kind::group), def);
    if (succeeded(taken)) {
      EXPECT_THAT(*taken, testing::AllOf(testing::SizeIs(def.count), testing::IsSubsetOf(free)));
    } else if (taken.error().code == ErrorCode::refused && !def.among.zone) {
      EXPECT_LT(std::ssize(free), def.count);
    }
  }

  void release() { succeeded(world.release(any(below(3) == 0 ? Kind::unit : Kind::group))); }

  /// Orders a move, usually in the name of the unit's true owner. An order in a formation's name must fail.
  void order_as_owner() {
    const Id id = any(Kind::unit);
    const Result<UnitInfo> unit = world.unit(id);
    if (!unit || world.body(id)->squad) return;
    const Id owner = below(4) == 0 ? any(Kind::group) : unit->reserved_by;
    reach("order", id);
    EXPECT_EQ(succeeded(world.move(
                  id, {.to = any_point_near_body(), .snap = 1, .patience = kPatience, .owner = owner})),
              owner == unit->reserved_by && !world.formation(owner));
  }

  /// Requests a small formation, usually of a pattern that takes further orders. Free units are scarce, so
  /// some are added first.
  void form() {
    const std::array<std::pair<Pattern, int>, 6> patterns = {{{Pattern::ring, 3},
                                                              {Pattern::ring, 4},
                                                              {Pattern::search_line, 1},
                                                              {Pattern::search_line, 2},
                                                              {Pattern::escort_cage, 6},
                                                              {Pattern::airlock, 8}}};
    const auto [pattern, count] = patterns[below(patterns.size())];
    FormDef def = {.pattern = pattern, .around = any(Kind::player), .count = count};
    if (below(3) == 0) def.at = any_point_near_body();
    def.assembly = static_cast<Assembly>(below(3));
    if (pattern == Pattern::ring)
      def.escape = below(2) == 0 ? Escape::conditional : static_cast<Escape>(below(7));
    def.escape_time = between(0.1F, 2);
    def.timeout = between(2, 20);
    def.hold = below(3) == 0 ? between(0.1F, 4) : 0;
    if (below(8) == 0) def.among = {any(Kind::zone), below(2) == 0 ? any(Kind::group) : Id{}};
    for (int more = world.ids().size() < kCrowded ? below(count + 1) : 0; more > 0; --more)
      keep_id(world.add_unit({.at = any_point(), .mover = any_mover()}));
    const Result<Id> formation = world.form(def);
    keep_id(formation);
    if (formation) audit.ecosystem.expect_formation(*formation);
  }

  void steer_formation() {
    const Id id = any(Kind::formation);
    const Vec3 to = any_point();
    switch (below(8)) {
      case 0: succeeded(world.release(id)); break;
      case 1:
      case 2:
      case 3:
        if (succeeded(world.open_way(id, static_cast<Way>(below(3))))) reach("formation", "way opened");
        break;
      default: succeeded(world.advance(id, to, between(0.5F, 4))); break;
    }
  }

  /// Walks a player. A pursued player is teleported instead, since a walk seldom loses the pursuer.
  void push_player() {
    for (const auto& [serial, move] : audit.moves) {
      if (move.purpose != Purpose::pursue || !world.exists(move.target)) continue;
      succeeded(world.teleport(move.target, any_point_near_body()));
      return;
    }
    const Id player = any(Kind::player);
    succeeded(world.walk(player, any_point_near_body()));
  }

  void grant_grace(int seconds) {
    if (seconds > 0) reach_all("grace");
    EXPECT_TRUE(world.set_grace(static_cast<float>(seconds)));
    audit.ecosystem.grace_ends =
        world.tick() + static_cast<std::uint64_t>(seconds * audit.ecosystem.tick_rate);
  }

  std::set<std::string>& reached_;
};

class RandomEcosystem : public testing::TestWithParam<int> {};

TEST_P(RandomEcosystem, NeverGivesAUnitTwoOwnersAndLeaksNothing) {
  std::set<std::string> reached;
  RandomEcosystemOperations(random_seed_for(GetParam(), kEcosystems), reached).play();
}

INSTANTIATE_TEST_SUITE_P(Seed, RandomEcosystem, testing::Range(0, kEcosystems));

TEST(RandomEcosystems, ReachEverySituationThatTheAuditIsFor) {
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
      "remove a charger: docking", "remove a charger: docked", "remove a zone: roaming",
      "formation_established", "formation_halted", "containment_confirmed", "containment_open",
      "formation: called for", "formation: way opened", "formation: arrived", "formation: hosted", "formation: removed",
      "dismissed: released", "dismissed: expired", "dismissed: subject_gone", "dismissed: too_few", "dismissed: no_room",
      "dismissed: not_loaded", "dismissed: grace", "dismissed: unit_lost", "dismissed: timed_out",
      "rollback: assembling", "rollback: established", "rollback: advancing"};
  // clang-format on
  std::set<std::string> reached;
  // Any change to how bodies move changes every run, so seeds are played until all is reached.
  for (int seed = 0; seed < 4 * kEcosystems && !std::ranges::includes(reached, wanted); ++seed)
    RandomEcosystemOperations(seed, reached).play();
  for (const std::string& situation : wanted) EXPECT_TRUE(reached.contains(situation)) << situation;
}

}  // namespace
}  // namespace maniple::test
