#include "conformance/ecosystem_judge.hpp"

#include <algorithm>
#include <array>
#include <numbers>

#include "conformance/rays.hpp"

namespace maniple::conformance {
namespace {

constexpr float kLookPeriod = 0.2F;           // s
constexpr float kSightSlack = 0.02F;          // m, and of a cosine
constexpr float kMaxRoamSpeedFactor = 1.05F;  // times its roam speed that a roamer may average
constexpr float kRoamSlack = 1.5F;            // m that a roamer may cover beyond that, for knocks
constexpr float kSwerve = 1;                  // m outside its roam area, to get round others
constexpr float kLunge = 0.25F;               // m more reach, once a Custodian has begun to attack
constexpr float kFeltGap = 0.1F;              // m between two bodies
constexpr float kSuspicionSlack = 0.02F;
constexpr float kDockingReach = 0.5F;  // m, beyond its radius and its tolerance

constexpr Vec3 kLifted = {0, 0.004F, 0};  // m by which a level's rays run above their points

bool is_hostile(const Profile& conduct) {
  return conduct.disposition == Disposition::hostile && conduct.operation != Operation::friendly_roaming;
}

Vec3 up_body(const Pawn& pawn, float share) { return pawn.feet + Vec3{0, share * pawn.shown_height(), 0}; }

bool is_player(const Pawn& pawn) { return pawn.exists && pawn.actor->kind == ActorKind::player; }

}  // namespace

EcosystemJudge::EcosystemJudge(const Stage& stage, const GroundTruth& truth, Axes axes, Faults& faults)
    : stage_(stage), truth_(truth), axes_(axes), faults_(faults) {}

/// The pawn's profile from the scene, unless an order has changed its conduct.
Profile EcosystemJudge::conduct_of(const Pawn& pawn) const {
  return pawn.has_new_conduct && pawn.exists ? stage_.world().body(pawn.id)->profile : pawn.profile();
}

void EcosystemJudge::on_event(const Event& event) {
  const Pawn* pawn = truth_.find(event.who);
  if (pawn == nullptr) return;
  switch (event.kind) {
    case EventKind::move_started: begin(*pawn, event); break;
    case EventKind::move_ended: end(*pawn, event); break;
    case EventKind::path_requested:
      faults_.require(!roams_.contains(pawn) || event.speed <= conduct_of(*pawn).roam_speed, event.who,
                      "is asked to roam at " + std::to_string(event.speed) + " m/s");
      break;
    case EventKind::target_seen:
    case EventKind::sight_lost: on_sight(*pawn, event); break;
    case EventKind::suspicion_raised:
      faults_.require(sees(*pawn, *truth_.find(event.target), kSightSlack), event.who,
                      "suspects a player out of view");
      break;
    case EventKind::hit:
      if (is_player(*pawn)) sights_[{truth_.find(event.target), pawn}].hurt_at = event.tick;
      break;
    case EventKind::support_called: on_call(*pawn, event); break;
    case EventKind::stunned: on_stun(*pawn, event); break;
    case EventKind::stun_ended:
      faults_.require(stuns_.erase({pawn, truth_.find(event.target)}) == 1, event.who, "ends no stun");
      break;
    case EventKind::docked:
    case EventKind::undocked: on_docking(*pawn, event); break;
    case EventKind::unit_reserved:
      faults_.require(reserved_.emplace(pawn, event.owner).second, event.who, "is reserved twice");
      break;
    case EventKind::unit_released:
      faults_.require(reserved_.erase(pawn) == 1, event.who, "is released, and was not reserved");
      break;
    case EventKind::zone_entered:
    case EventKind::zone_left: on_zone(*pawn, event); break;
    default: break;
  }
}

void EcosystemJudge::begin(const Pawn& pawn, const Event& event) {
  if (event.purpose == Purpose::support) return;
  const auto reserver = reserved_.find(&pawn);
  faults_.require(event.owner == (reserver != reserved_.end() ? reserver->second : pawn.id), pawn.id,
                  "starts a move that is not its owner's");
  if (!is_ai_purpose(event.purpose)) return;
  faults_.require(!truth_.is_in_grace(event.tick - 1), pawn.id, "sets out by itself in a grace");
  if (event.purpose == Purpose::pursue) {
    faults_.require(conduct_of(pawn).role >= Role::pacifier && is_claimed_seen(pawn, event.target), pawn.id,
                    "pursues without evidence");
    pursuits_.insert({&pawn, truth_.find(event.target)});
    return;
  }
  // These two have a roam's speed, and not its bounds.
  if (event.purpose == Purpose::patrol || event.purpose == Purpose::investigate) {
    roams_[&pawn] = {};
    return;
  }
  const Vec3 goal = axes_.in(event.destination);
  const float slack = event.purpose == Purpose::dock ? pawn.profile().radius + kDockingReach : kRounding;
  faults_.require(is_in_roam_area(pawn, goal, slack), pawn.id, "roams out of its bounds, to " + text(goal));
  const Piece* zone = truth_.piece(pawn.actor->zone);
  const bool is_over_it =
      zone != nullptr && pawn.feet.y >= zone->zone.volume.at.y + zone->zone.volume.height - kSightSlack;
  roams_[&pawn] = {.zone = zone,
                   .home = pawn.home,
                   .began_within = !is_over_it && is_in_roam_area(pawn, pawn.feet, -kSightSlack)};
}

void EcosystemJudge::end(const Pawn& pawn, const Event& event) {
  if (event.result == Outcome::caught) {
    const Pawn* player = truth_.find(event.target);
    const float slack = conduct_of(pawn).role == Role::custodian ? kLunge : 0;
    faults_.require(player != nullptr && is_in_reach(pawn, *player, slack), pawn.id, "has caught nobody");
  }
  if (event.purpose == Purpose::pursue) pursuits_.erase({&pawn, truth_.find(event.target)});
  const auto ended = roams_.extract(&pawn);
  if (ended.empty()) return;
  const Roam& roam = ended.mapped();
  faults_.require(roam.driven <= kMaxRoamSpeedFactor * conduct_of(pawn).roam_speed * roam.lasted + kRoamSlack,
                  pawn.id, "roamed at " + std::to_string(roam.driven / roam.lasted) + " m/s");
}

void EcosystemJudge::on_sight(const Pawn& pawn, const Event& event) {
  const Pawn& player = *truth_.find(event.target);
  const bool is_seen = event.kind == EventKind::target_seen;
  Sight& sight = sights_[{&pawn, &player}];
  sight.wrong_for = 0;
  faults_.require(std::exchange(sight.is_claimed, is_seen) != is_seen, pawn.id,
                  "reports a change of sight that is none");
  if (!is_seen) return;
  faults_.require(senses(pawn, player, kSightSlack), pawn.id,
                  "cannot see the player at " + text(player.feet));
  faults_.require(sight.most_suspicion + suspicion_gained(pawn, player) >= 1 - kSuspicionSlack ||
                      feels(pawn, player, kSightSlack) || pursuits_.contains({&pawn, &player}),
                  pawn.id, "notices the player too soon");
  faults_.require(apart(axes_.in(event.destination), player.feet) <= pawn.profile().radius, pawn.id,
                  "sees the player somewhere else");
}

void EcosystemJudge::on_call(const Pawn& pawn, const Event& event) {
  const Role role = conduct_of(pawn).role;
  faults_.require(role == Role::spotter || role == Role::general, pawn.id,
                  "has no right to call for support");
  faults_.require(senses(pawn, *truth_.find(event.target), kSightSlack), pawn.id, "calls without evidence");
  faults_.require(!truth_.is_in_grace(event.tick - 1), pawn.id, "calls in a grace");
}

void EcosystemJudge::on_stun(const Pawn& pawn, const Event& event) {
  const Pawn& player = *truth_.find(event.target);
  faults_.require(is_in_reach(pawn, player), pawn.id, "cannot reach the player at " + text(player.feet));
  faults_.require(senses(pawn, player, kSightSlack), pawn.id, "stuns without evidence");
  faults_.require(stuns_.insert({&pawn, &player}).second, pawn.id, "stuns whom it holds stunned");
}

void EcosystemJudge::on_docking(const Pawn& pawn, const Event& event) {
  const std::string charger(stage_.name_of(event.target));
  if (event.kind == EventKind::undocked) {
    const auto ended = docked_.extract(charger);
    faults_.require(!ended.empty() && ended.mapped() == &pawn, pawn.id, "leaves a charger that it is not at");
    return;
  }
  const Piece* piece = truth_.piece(charger);
  const float reach = pawn.profile().radius + pawn.profile().tolerance + kDockingReach;
  faults_.require(piece != nullptr && norm(piece->spot.at - pawn.feet) <= reach, pawn.id,
                  "is not at " + charger);
  faults_.require(docked_.emplace(charger, &pawn).second, pawn.id, "shares " + charger);
}

void EcosystemJudge::on_zone(const Pawn& pawn, const Event& event) {
  const std::pair entry(&pawn, std::string(stage_.name_of(event.target)));
  const bool is_change =
      event.kind == EventKind::zone_entered ? inside_.insert(entry).second : inside_.erase(entry) == 1;
  faults_.require(is_change, pawn.id, "enters or leaves " + entry.second + " twice running");
}

void EcosystemJudge::watch() {
  for (auto& [pawn, roam] : roams_) watch_roam(*pawn, roam);
  for (const Pawn* player : truth_.living) {
    if (!is_player(*player)) continue;
    watch_player(*player);
    for (const Pawn* pawn : truth_.living) {
      if (!is_player(*pawn)) watch_sight(*pawn, *player);
    }
  }
}

/// A host may move a body anywhere at any speed, so only the velocity that the world asks for is judged.
void EcosystemJudge::watch_roam(const Pawn& pawn, Roam& roam) {
  roam.lasted += dt();
  if (pawn.mover == Mover::host_navigates || pawn.on_link) return;
  if (!truth_.is_touched(pawn) && stage_.world().explain(pawn.id)->activity != Activity::yielding)
    roam.driven += norm(level(axes_.in(stage_.world().body(pawn.id)->velocity))) * dt();
  if (pawn.mover != Mover::simulated || !roam.began_within || roam.zone != truth_.piece(pawn.actor->zone))
    return;
  // Loading a save may shift the unit's home, and so its roam area, during a roam.
  if (pawn.home != roam.home || is_in_roam_area(pawn, pawn.feet, 0)) return;
  // Giving way to others overrides the roam area, and may take the unit far outside it.
  const Activity activity = stage_.world().explain(pawn.id)->activity;
  roam.began_within = !truth_.is_touched(pawn) && !is_crowded_out(pawn) && activity != Activity::held &&
                      activity != Activity::detouring;
  faults_.require(!roam.began_within || is_in_roam_area(pawn, pawn.feet, kSwerve), pawn.id,
                  "has strayed out of its bounds");
}

/// Whether another body is close by on the pawn's home side. Bodies step aside before they touch.
bool EcosystemJudge::is_crowded_out(const Pawn& pawn) const {
  return std::ranges::any_of(truth_.living, [&](const Pawn* other) {
    const float gap = norm(other->feet - pawn.feet) - other->profile().radius - pawn.profile().radius;
    return gap < 2 * pawn.profile().radius && apart(other->feet, pawn.home) < apart(pawn.feet, pawn.home);
  });
}

void EcosystemJudge::watch_sight(const Pawn& pawn, const Pawn& player) {
  Sight& sight = sights_[{&pawn, &player}];
  follow_suspicion(pawn, player, sight);
  const bool is_wrong = sight.is_claimed ? !senses(pawn, player, kSightSlack)
                                         : feels(pawn, player, -kSightSlack) || sight.least_suspicion >= 1;
  sight.wrong_for = is_wrong ? sight.wrong_for + dt() : 0;
  const float until_look = sight.least_suspicion >= 1 ? 0 : kLookPeriod;
  if (sight.wrong_for <= until_look + 1.5F * dt()) return;
  sight.wrong_for = 0;
  faults_.require(
      false, pawn.id,
      (sight.is_claimed ? "still claims to see" : "overlooks") + (" the player at " + text(player.feet)));
}

void EcosystemJudge::follow_suspicion(const Pawn& pawn, const Pawn& player, Sight& sight) const {
  const float gained = suspicion_gained(pawn, player);
  const bool may_be_in_view = conduct_of(pawn).notice_time > 0 && sees(pawn, player, kSightSlack);
  const float change = may_be_in_view ? gained : -dt() / std::max(conduct_of(pawn).calm_time, dt());
  sight.most_suspicion = sight.is_claimed ? 1 : std::clamp(sight.most_suspicion + change, 0.0F, 1.0F);
  sight.in_view_for = !sight.is_claimed && sees(pawn, player, -kSightSlack) ? sight.in_view_for + dt() : 0;
  // Suspicion starts at the unit's first look, which may be a whole period away.
  sight.least_suspicion = sight.in_view_for > kLookPeriod + dt() / 2 ? sight.least_suspicion + gained : 0;
}

float EcosystemJudge::suspicion_gained(const Pawn& pawn, const Pawn& player) const {
  const Profile conduct = conduct_of(pawn);
  if (conduct.notice_time == 0 || conduct.sight_range == 0) return 1;
  return dt() * player.visibility /
         (conduct.notice_time * (0.2F + 0.8F * norm(player.feet - pawn.feet) / conduct.sight_range));
}

bool EcosystemJudge::feels(const Pawn& pawn, const Pawn& player, float slack) const {
  if (!is_hostile(conduct_of(pawn)) || (slack < 0 && truth_.is_missing(pawn.feet, kRoundedOut + 1)))
    return false;
  const auto sight = sights_.find({&pawn, &player});
  if (sight != sights_.end() && sight->second.hurt_at == stage_.world().tick()) return true;
  const float rise = player.feet.y - pawn.feet.y;
  return apart(pawn.feet, player.feet) <=
             pawn.profile().radius + player.profile().radius + kFeltGap + slack &&
         rise <= pawn.profile().height + slack && -rise <= player.shown_height() + slack &&
         (slack > 0 || is_clear(truth_, up_body(pawn, 0.5F), up_body(player, 0.5F), Blocks::bodies));
}

void EcosystemJudge::watch_player(const Pawn& player) {
  const BodyInfo body = *stage_.world().body(player.id);
  const bool is_stunned = std::ranges::count(stuns_, &player, &Pair::second) > 0;
  faults_.require(body.is_stunned == is_stunned, player.id, "is stunned or freed without a word");
  const auto is_new = [&](const Event& event) { return event.kind == EventKind::stunned; };
  // A stunned player still gets out from under an obstacle, perhaps within one step.
  const ReadinessAt now = {body.readiness, truth_.version()};
  const bool has_stayed_ready =
      std::exchange(last_readiness_[&player], now) == now && body.readiness == Readiness::ready;
  if (is_stunned && has_stayed_ready && std::ranges::none_of(stage_.world().events(), is_new))
    faults_.require(norm(level(axes_.in(body.velocity))) == 0, player.id, "is moved while stunned");
  for (const Piece* zone : truth_.pieces(PieceKind::zone)) {
    const Volume& volume = zone->zone.volume;
    const float gap = gap_to_sides(volume, player.feet);
    const float up = player.feet.y - volume.at.y;
    const bool is_true =
        inside_.contains({&player, zone->name})
            ? gap <= kRounding && up > -player.profile().step && up < volume.height + kRounding
            : gap >= -kRounding || up < 0 || up > volume.height - kRounding;
    faults_.require(is_true, player.id, "is on the other side of the edge of " + zone->name);
  }
}

bool EcosystemJudge::sees(const Pawn& pawn, const Pawn& player, float slack) const {
  const Profile conduct = conduct_of(pawn);
  if (!is_hostile(conduct) || player.visibility == 0 ||
      norm(player.feet - pawn.feet) > conduct.sight_range + slack)
    return false;
  for (int part = 0; slack < 0 && part <= 16; ++part) {
    const Vec3 point = pawn.feet + (player.feet - pawn.feet) * (static_cast<float>(part) / 16);
    if (truth_.is_missing(point, kRoundedOut + 1)) return false;
  }
  const Vec3 eye = up_body(pawn, 0.9F);
  const Vec3 ahead = axes_.in(stage_.world().body(pawn.id)->facing);
  const float least_cosine = std::cos(conduct.field_of_view * std::numbers::pi_v<float> / 360) - slack;
  return std::ranges::any_of(std::array{up_body(player, 0.9F), up_body(player, 0.5F)}, [&](Vec3 point) {
    const Vec3 ray = point - eye;
    return ray.x * ahead.x + ray.z * ahead.z >= least_cosine * norm(ray) * norm(ahead) &&
           (!conduct.direct_sight || is_clear(truth_, eye + kLifted, point + kLifted, Blocks::sight));
  });
}

bool EcosystemJudge::is_in_roam_area(const Pawn& pawn, Vec3 point, float slack) const {
  const float radius = conduct_of(pawn).roam_radius;
  const bool is_near_home = apart(point, pawn.home) <= radius + slack;
  const Piece* zone = truth_.piece(pawn.actor->zone);
  if (zone == nullptr) return is_near_home;
  const Volume& volume = zone->zone.volume;
  return gap_to_sides(volume, point) <= slack &&
         (is_near_home || gap_to_sides(volume, pawn.home) >= radius / 2);
}

bool EcosystemJudge::is_in_reach(const Pawn& pawn, const Pawn& player, float slack) const {
  const float reach = pawn.profile().radius + player.profile().radius + conduct_of(pawn).stun_reach;
  return can_touch(truth_, pawn, player, reach + slack + kRounding);
}

bool EcosystemJudge::is_claimed_seen(const Pawn& pawn, Id target) const {
  const auto found = sights_.find({&pawn, truth_.find(target)});
  return found != sights_.end() && found->second.is_claimed;
}

void EcosystemJudge::close() {
  for (const auto& [charger, pawn] : docked_) faults_.require(false, pawn->id, "stays docked in a grace");
}

}  // namespace maniple::conformance
