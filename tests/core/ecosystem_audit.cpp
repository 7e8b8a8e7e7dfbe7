#include "core/ecosystem_audit.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/test_world.hpp"

namespace maniple::test {
namespace {

const Event* move_of(const EcosystemAudit::Moves& moves, Id who) {
  const auto found = std::ranges::find(moves, who, [](const auto& entry) { return entry.second.who; });
  return found != moves.end() ? &found->second : nullptr;
}

bool is_hostile(const Profile& profile) {
  return profile.disposition == Disposition::hostile && profile.operation != Operation::friendly_roaming;
}

bool may_move_itself(const Profile& profile) {
  return profile.operation != Operation::commanded && profile.operation != Operation::stationary;
}

Pastime pastime_for(Purpose purpose) {
  if (purpose == Purpose::roam) return Pastime::roaming;
  return purpose == Purpose::dock ? Pastime::docking : Pastime::pursuing;
}

}  // namespace

void EcosystemAudit::IdPairs::add(Id first, Id second, const char* what) {
  EXPECT_FALSE(has(first, second)) << what << " began twice";
  pairs.emplace_back(first, second);
}

void EcosystemAudit::IdPairs::remove(Id first, Id second, const char* what) {
  EXPECT_EQ(std::erase(pairs, std::pair(first, second)), 1U) << what << " ended that had not begun";
}

bool EcosystemAudit::IdPairs::has(Id first, Id second) const {
  return std::ranges::count(pairs, std::pair(first, second)) > 0;
}

Id EcosystemAudit::IdPairs::second_of(Id first) const {
  const auto found = std::ranges::find(pairs, first, &std::pair<Id, Id>::first);
  return found != pairs.end() ? found->second : Id{};
}

Id EcosystemAudit::IdPairs::first_of(Id second) const {
  const auto found = std::ranges::find(pairs, second, &std::pair<Id, Id>::second);
  return found != pairs.end() ? found->first : Id{};
}

void EcosystemAudit::on_event(const World& world, const Event& event, const Moves& moves) {
  switch (event.kind) {
    case EventKind::move_started: on_move_started(world, event); break;
    case EventKind::target_seen:
      EXPECT_TRUE(is_hostile(world.body(event.who)->profile)) << "a friendly unit saw a target";
      seen_.add(event.who, event.target, "a sighting");
      break;
    case EventKind::sight_lost: seen_.remove(event.who, event.target, "a sighting"); break;
    case EventKind::support_called: on_call(world, event); break;
    case EventKind::stunned: on_stun(world, event, moves); break;
    case EventKind::stun_ended: stunned_.remove(event.who, event.target, "a stun"); break;
    case EventKind::docked:
      EXPECT_FALSE(docked_.first_of(event.target)) << "two units at one charger";
      EXPECT_FALSE(docked_.second_of(event.who)) << "one unit at two chargers";
      docked_.add(event.who, event.target, "a docking");
      break;
    case EventKind::undocked: docked_.remove(event.who, event.target, "a docking"); break;
    case EventKind::unit_reserved:
      EXPECT_FALSE(reserver_of(event.who)) << "two groups have reserved one unit";
      EXPECT_EQ(move_of(moves, event.who), nullptr) << "a unit was reserved with a move in hand";
      reserved_.add(event.who, event.owner, "a reservation");
      break;
    case EventKind::unit_released:
      EXPECT_EQ(move_of(moves, event.who), nullptr) << "a group's move has outlived its reservation";
      reserved_.remove(event.who, event.owner, "a reservation");
      break;
    case EventKind::zone_entered: inside_.add(event.who, event.target, "a stay in a zone"); break;
    case EventKind::zone_left: inside_.remove(event.who, event.target, "a stay in a zone"); break;
    case EventKind::formation_failed:
    case EventKind::formation_released:
      EXPECT_FALSE(reserved_.first_of(event.who)) << "a formation has ended with a unit reserved";
      break;
    case EventKind::formation_accepted:
      EXPECT_FALSE(event.owner && is_in_grace(event.tick - 1)) << "a call was answered in a grace";
      break;
    default: break;
  }
  formations_.on_event(world, event);
}

void EcosystemAudit::on_move_started(const World& world, const Event& event) const {
  const Id reserver = reserver_of(event.who);
  EXPECT_EQ(event.owner, reserver ? reserver : event.who) << "a move is not its unit's owner's";
  EXPECT_FALSE(docked_.second_of(event.who)) << "a docked unit set out";
  if (!is_ai_purpose(event.purpose)) return;
  const BodyInfo body = *world.body(event.who);
  EXPECT_FALSE(reserver || body.squad) << name(event.purpose) << " by a unit that is another's";
  EXPECT_FALSE(is_in_grace(event.tick - 1)) << name(event.purpose) << " in a grace";
  EXPECT_TRUE(may_move_itself(body.profile))
      << name(event.purpose) << " though " << name(body.profile.operation);
  if (event.purpose != Purpose::pursue) return;
  EXPECT_EQ(body.profile.role, Role::pacifier);
  EXPECT_TRUE(seen_.has(event.who, event.target)) << "a pursuit without evidence";
}

void EcosystemAudit::on_call(const World& world, const Event& event) {
  const Profile profile = world.body(event.who)->profile;
  const std::uint64_t tick = event.tick - 1;
  EXPECT_TRUE(profile.role == Role::spotter || profile.role == Role::general);
  EXPECT_TRUE(seen_.has(event.who, event.target)) << "a call without evidence";
  EXPECT_FALSE(is_in_grace(tick)) << "a call in a grace";
  std::erase_if(calls_, [&](const Call& call) { return call.expires <= tick; });
  EXPECT_EQ(std::ranges::count(calls_, event.target, &Call::about), 0) << "two calls about one player";
  const float interval = std::ceil(profile.call_interval * static_cast<float>(tick_rate) - 1e-3F);
  calls_.push_back({event.target, tick + static_cast<std::uint64_t>(interval)});
}

void EcosystemAudit::on_stun(const World& world, const Event& event, const Moves& moves) {
  const BodyInfo body = *world.body(event.who);
  const BodyInfo target = *world.body(event.target);
  EXPECT_EQ(body.profile.role, Role::pacifier);
  EXPECT_TRUE(seen_.has(event.who, event.target)) << "a stun without evidence";
  EXPECT_FALSE(is_in_grace(event.tick - 1)) << "a stun in a grace";
  EXPECT_FALSE(reserver_of(event.who) || body.squad || move_of(moves, event.who) != nullptr)
      << "a stun by a unit that is another's";
  EXPECT_LE(apart(body.position, target.position),
            body.profile.radius + target.profile.radius + body.profile.stun_reach + kRounding);
  stunned_.add(event.who, event.target, "a stun");
}

void EcosystemAudit::check(const World& world, const Moves& moves) const {
  for (const IdPairs* id_pairs : {&reserved_, &docked_, &seen_, &stunned_, &inside_}) {
    for (const auto& [first, second] : id_pairs->pairs)
      ASSERT_TRUE(world.exists(first) && world.exists(second)) << "no event has ended what a removal did";
  }
  for (const Id id : world.ids()) {
    if (world.body(id)->is_player) {
      check_player(world, id);
      continue;
    }
    const Event* move = move_of(moves, id);
    check_owner(world, id, move);
    check_pastime(world, id, move);
    check_charger(world, id);
    check_knowledge(world, id);
  }
  for (const Id charger : world.all(Kind::charger)) {
    const Id user = world.spot(charger)->claimed_by;
    const Result<UnitInfo> unit = world.unit(user);
    EXPECT_TRUE(!user || (unit && unit->charger == charger)) << "a charger is claimed for nobody";
  }
  formations_.check(world);
  for (const Id group : world.all(Kind::group)) {
    const GroupInfo info = *world.group(group);
    for (const Id unit : info.reserved) EXPECT_EQ(reserver_of(unit), group);
  }
}

void EcosystemAudit::check_owner(const World& world, Id id, const Event* move) const {
  const BodyInfo body = *world.body(id);
  const UnitInfo unit = *world.unit(id);
  EXPECT_EQ(unit.reserved_by, reserver_of(id));
  EXPECT_FALSE(unit.reserved_by && body.squad) << "a soldier is reserved";
  const bool is_busy = move != nullptr && move->purpose != Purpose::roam && move->purpose != Purpose::dock;
  const bool is_barred = is_busy || unit.reserved_by || body.squad || body.readiness != Readiness::ready ||
                         body.profile.operation == Operation::stationary;
  EXPECT_FALSE(is_barred && unit.is_summonable) << "it can be summoned, and must not be";
  EXPECT_TRUE(is_barred || unit.is_summonable || body.profile.warm_up > 0)
      << "a free unit cannot be summoned";
}

void EcosystemAudit::check_pastime(const World& world, Id id, const Event* move) const {
  const BodyInfo body = *world.body(id);
  const Pastime pastime = world.unit(id)->pastime;
  const bool has_ai_move = move != nullptr && is_ai_purpose(move->purpose);
  if (has_ai_move) {
    EXPECT_EQ(pastime, pastime_for(move->purpose));
  }
  if (pastime == Pastime::none) return;
  EXPECT_FALSE(reserver_of(id)) << name(pastime) << " while it is reserved";
  EXPECT_FALSE(body.squad) << name(pastime) << " as a soldier";
  EXPECT_TRUE(move == nullptr || has_ai_move) << name(pastime) << " under orders";
  EXPECT_FALSE(is_in_grace(world.tick() - 1)) << name(pastime) << " in a grace";
  EXPECT_TRUE(may_move_itself(body.profile)) << name(pastime) << " though " << name(body.profile.operation);
  // A link may drop the unit under an obstacle late in a step, after the unit's AI has run.
  const bool has_left_link = std::ranges::any_of(world.events(), [&](const Event& event) {
    return event.kind == EventKind::link_left && event.who == id;
  });
  EXPECT_TRUE(body.readiness == Readiness::ready || body.readiness == Readiness::on_link || has_left_link)
      << name(pastime) << " while " << name(body.readiness);
}

void EcosystemAudit::check_charger(const World& world, Id id) const {
  const UnitInfo unit = *world.unit(id);
  EXPECT_EQ(docked_.second_of(id), unit.pastime == Pastime::docked ? unit.charger : Id{});
  EXPECT_EQ(static_cast<bool>(unit.charger),
            unit.pastime == Pastime::docked || unit.pastime == Pastime::docking);
  if (!unit.charger) return;
  const Result<SpotInfo> charger = world.spot(unit.charger);
  EXPECT_TRUE(charger && charger->claimed_by == id) << "it uses a charger that is not its own";
}

void EcosystemAudit::check_knowledge(const World& world, Id id) const {
  const UnitInfo unit = *world.unit(id);
  for (const Sighting& sighting : unit.sightings)
    EXPECT_EQ(sighting.in_sight, seen_.has(id, sighting.target));
}

void EcosystemAudit::check_player(const World& world, Id id) const {
  EXPECT_EQ(world.body(id)->is_stunned, static_cast<bool>(stunned_.first_of(id)));
}

std::size_t EcosystemAudit::leases(const World& world) const {
  const auto is_claimed = [&](Id charger) { return static_cast<bool>(world.spot(charger)->claimed_by); };
  const auto still_holds = [&](const Call& call) {
    return call.expires >= world.tick() && world.exists(call.about);
  };
  return reserved_.pairs.size() + stunned_.pairs.size() +
         static_cast<std::size_t>(std::ranges::count_if(world.all(Kind::charger), is_claimed) +
                                  std::ranges::count_if(calls_, still_holds));
}

bool EcosystemAudit::is_empty() const {
  return formations_.is_empty() &&
         std::ranges::all_of(std::array{&reserved_, &docked_, &seen_, &stunned_, &inside_},
                             [](const IdPairs* id_pairs) { return id_pairs->pairs.empty(); });
}

}  // namespace maniple::test
