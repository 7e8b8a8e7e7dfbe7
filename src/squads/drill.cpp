#include "squads/drill.hpp"

namespace maniple {
namespace {

constexpr float kDressing = 0.5F;          // s in which it would get back to its slot ...
constexpr float kDressingToHalt = 0.2F;    // ... as the block halts,
constexpr float kDressingInAStream = 10;   // ... and sideways, while it makes way for a stream
constexpr float kHaltsFrom = 0.7F;         // s before the end
constexpr float kOutOfPlace = 1.5F;        // m, from which it looks where it is going
constexpr float kLeftBehind = 2.5F;        // m
constexpr float kAhead = 0.5F;             // m before its slot, from which it waits for that
constexpr std::uint8_t kOpensFor = 10;     // roll calls
constexpr std::uint8_t kMostTrouble = 12;  // roll calls
constexpr std::uint8_t kHiddenTrouble = 4;
constexpr float kFarSighted = 1000;   // m
constexpr float kFightsAt = 0.8F;     // of its range
constexpr float kClosingIn = 0.25F;   // s
constexpr float kEdgingIn = 0.7F;     // m/s, past comrades who are fighting
constexpr float kSlowestStep = 0.1F;  // m/s

class Drill {
 public:
  Drill(Units& units, std::span<const Squad> squads, std::span<const Pose> poses, Calls& calls)
      : units_(units),
        bodies_(units.bodies),
        squads_(squads),
        poses_(poses),
        calls_(calls),
        roll_calls_(units.clock, kRollCallPeriod) {}

  Intent decide(Row row, const Walker& walker) {
    if (walker.squad != squad_) attend_to(walker.squad);
    Intent intent;
    if (units_.fighters[row].state == SoldierState::engage) {
      intent = fight(row);
    } else {
      intent = walker.phase == Phase::posted ? stand(row, walker) : keep_step(row);
    }
    intent.party = static_cast<std::int32_t>(walker.squad.index);
    intent.team = walker.team;
    return intent;
  }

 private:
  void attend_to(Id squad) {
    squad_ = squad;
    const std::uint32_t row = units_.row(squad);
    march_ = &squads_[row].march;
    pose_ = poses_[row];
    is_called_ = roll_calls_.due(squad);
    is_halting_ = march_->ends_on_slots && march_->end - march_->along <= kHaltsFrom * march_->pace;
  }

  Intent stand(Row row, const Walker& walker) {
    const Body& body = bodies_.rows[row];
    if (body.asleep && units_.fighters[row].state == SoldierState::follow_slot) return {.rank = kIdleRank};
    const float off = distance(bodies_.positions[row], units_.stations[row].goal);
    const bool is_displaced =
        off > std::min(kNudge, body.profile.tolerance) && bodies_.velocities[row] == Vec3{};
    if (is_displaced || body.overlapped || off > body.profile.radius) calls_.for_falling_out.push_back(row);
    return {.facing = walker.final_facing, .rank = kIdleRank};
  }

  Intent keep_step(Row row) {
    Station& station = units_.stations[row];
    const Body& body = bodies_.rows[row];
    const Vec3 here = bodies_.positions[row];
    if (here.y > body.floor) return {};
    if (march_->along >= march_->end && march_->ends_on_slots) return dress(row);

    const MovingSlot slot = slot_at(*march_, pose_, station);
    const Vec2 way = slot.drift == pose_.heading ? slot.drift : direction(slot.drift, pose_.heading);
    const Vec2 error = slot.at - flat(here);
    station.lag = dot(error, way);
    // It never walks back to a slot that is coming.
    const bool waits = station.lag < -kAhead && march_->pace > 0 && !is_halting_;
    if (is_called_) answer_roll_call(row, station, waits ? Vec2{} : error);
    if (waits && station.lag < -kOutOfPlace) return {.facing = way};

    const float haste = is_halting_ ? 1 / kDressingToHalt : 1 / kDressing;
    const float sideways =
        cross(way, error) * (station.opens_for > 0 && !is_halting_ ? 1 / kDressingInAStream : haste);
    Vec2 wish = slot.drift * march_->pace + way * (station.lag * haste);
    if (waits && dot(wish, way) < 0) wish = {};
    wish = at_most(wish + right_of(way) * sideways, body.profile.speed);
    const bool is_astray = length_squared(error) > square(kOutOfPlace) && station.opens_for == 0;
    if (march_->pace == 0 && length_squared(wish) < square(kSlowestStep)) return {.facing = pose_.heading};
    return {.wish = wish,
            .facing = is_astray ? Vec2{} : way,
            .sight = is_halting_ || (march_->pace == 0 && !is_astray) ? 0 : kFarSighted,
            .in_step = !is_astray};
  }

  /// The last few inches.
  Intent dress(Row row) {
    Station& station = units_.stations[row];
    const Physique& profile = bodies_.rows[row].profile;
    const Vec2 offset = between(bodies_.positions[row], station.goal);
    station.lag = length(offset);
    if (station.lag < kOnTheSpot) return {.facing = pose_.forward};
    const float speed = std::min({profile.speed, braking_speed(units_.clock, profile, station.lag, 0),
                                  station.lag / closing_time(units_.clock, bodies_.rows[row])});
    return {.wish = offset * (speed / station.lag),
            .facing = station.lag < kOutOfPlace ? pose_.forward : Vec2{}};
  }

  /// One that a wall or a standing body keeps from its slot must find its own way.
  void answer_roll_call(Row row, Station& station, Vec2 error) {
    const Body& body = bodies_.rows[row];
    if (station.opens_for > 0) --station.opens_for;
    if (body.against) station.opens_for = kOpensFor;
    const float off = length(error);
    const bool is_hidden =
        off > 2 * body.profile.radius && body.open < off &&
        bodies_.surface(row).trace(bodies_.footing(row), bodies_.footing(row) + error).fraction < 1;
    const bool is_held_up =
        off > kLeftBehind && dot(flat(bodies_.velocities[row]), error) < off * body.profile.speed / 10;
    const int trouble = is_hidden || is_held_up ? station.trouble + (is_hidden ? kHiddenTrouble : 1) : 0;
    station.trouble = static_cast<std::uint8_t>(trouble < kMostTrouble ? trouble : 0);
    if (trouble >= kMostTrouble) calls_.for_falling_out.push_back(row);
  }

  Intent fight(Row row) const {
    const Body& body = bodies_.rows[row];
    const std::optional<Row> enemy = units_.find_row(units_.fighters[row].enemy);
    if (!enemy || is_pinned(body) || bodies_.positions[row].y > body.floor) return {};
    const Vec2 offset = between(bodies_.positions[row], bodies_.positions[*enemy]);
    const float touching = body.profile.radius + bodies_.rows[*enemy].profile.radius;
    const float stand_off = touching + kFightsAt * (striking_range(units_, row, *enemy) - touching);
    const std::optional<Row> blocker = units_.find_row(body.blocker);
    const bool is_behind_comrade = blocker && units_.walkers[*blocker].team == units_.walkers[row].team;
    const float speed =
        std::min((length(offset) - stand_off) / kClosingIn,
                 is_behind_comrade ? std::min(kEdgingIn, body.profile.speed) : body.profile.speed);
    const Vec2 way = direction(offset);
    return {.wish = speed > kSlowestStep ? way * speed : Vec2{}, .facing = way, .rank = 1, .meek = true};
  }

  Units& units_;
  const Bodies& bodies_;
  std::span<const Squad> squads_;
  std::span<const Pose> poses_;
  Calls& calls_;
  Rota roll_calls_;
  Id squad_;  ///< The rest is of this one.
  const March* march_ = nullptr;
  Pose pose_;
  bool is_called_ = false;
  bool is_halting_ = false;
};

}  // namespace

void drill(Units& units, std::span<const Squad> squads, std::span<const Pose> poses, const Chunk& chunk,
           std::span<Intent> intents, Calls& calls) {
  Drill drill(units, squads, poses, calls);
  bool any_awake = false;
  for (Row row = chunk.begin; row < chunk.end; ++row) {
    const Walker& walker = units.walkers[row];
    if (!is_drilled(units, row, walker)) continue;
    const Intent intent = drill.decide(row, walker);
    any_awake = rouse(units.bodies, row, intent) || any_awake;
    intents[row] = intent;
  }
  calls.any_awake = calls.any_awake || any_awake;
}

}  // namespace maniple
