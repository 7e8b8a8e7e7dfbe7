// A host that applies 70% of each velocity, a tick late. Now and then it knocks a body back or teleports it,
// above all a body that has just come to rest and is about to arrive. Bodies collide only with the units of
// formations.
#include <algorithm>
#include <map>
#include <numbers>
#include <utility>

#include "conformance/host.hpp"
#include "conformance/path_search.hpp"

namespace maniple::conformance {
namespace {

constexpr float kVelocityShare = 0.7F;
constexpr float kKnockSpeed = 5;          // m/s
constexpr float kKnockTime = 0.15F;       // s
constexpr float kFurthestLeap = 4;        // m
constexpr float kDisturbanceRate = 0.4F;  // a second, for a body that walks
constexpr int kMaxDisturbances = 2;       // for each body, plus one at rest
constexpr float kRestKnockAfter = 0.15F;  // s at rest
constexpr float kRestKnockChance = 0.5F;

class SluggishHost final : public Host {
 public:
  Mover mover() const override { return Mover::host_collides; }

  void place(Game& /*game*/, Pawn& pawn) override { records_[&pawn] = {}; }

  void move(Game& game, Pawn& pawn) override {
    Record& record = records_.at(&pawn);
    const Vec3 velocity = std::exchange(record.late, game.velocity(pawn)) * kVelocityShare;
    if (game.truth.is_missing(pawn.feet)) return;
    if (pawn.on_link) {
      pawn.feet = pawn.feet + velocity * game.dt;
      return;
    }
    if (pawn.actor->kind != ActorKind::player) disturb(game, pawn, record, norm(velocity));
    record.knocked -= game.dt;
    const Vec3 step = (record.knocked > 0 ? record.knock : velocity) * game.dt;
    pawn.feet = stride(game.truth, pawn, slide_along_formations(game.truth, pawn, step));
  }

 private:
  struct Record {
    Vec3 late;
    Vec3 knock;
    float knocked = 0;  ///< s still to go
    int disturbances = 0;
    bool has_walked = false;
    float rested = 0;  ///< s
  };

  static Vec3 any_direction(Game& game) {
    const float angle = 2 * std::numbers::pi_v<float> * game.chance();
    return {std::cos(angle), 0, std::sin(angle)};
  }

  static void knock(Game& game, Record& record) {
    record.knock = any_direction(game) * kKnockSpeed;
    record.knocked = kKnockTime;
  }

  /// Teleports the pawn to a free place that it could have walked straight to.
  static void teleport(Game& game, Pawn& pawn) {
    const Vec3 to = pawn.feet + any_direction(game) * (kFurthestLeap * (1 + game.chance()) / 2);
    const bool is_free = std::ranges::none_of(game.truth.pawns, [&](const Pawn& other) {
      return apart(other.feet, to) < other.profile().radius + pawn.profile().radius;
    });
    if (is_free && is_straight(game.truth, pawn, pawn.feet, to, {.from_missing = 0})) pawn.feet = to;
  }

  static void disturb(Game& game, Pawn& pawn, Record& record, float speed) {
    const bool walks = speed > pawn.profile().speed / 2;
    record.has_walked = record.has_walked || walks;
    record.rested = speed < 0.05F ? record.rested + game.dt : 0;
    if (record.disturbances >= kMaxDisturbances + 1) return;
    if (record.rested > kRestKnockAfter && std::exchange(record.has_walked, false) &&
        game.chance() < kRestKnockChance) {
      ++record.disturbances;
      knock(game, record);
    } else if (walks && record.disturbances < kMaxDisturbances &&
               game.chance() < kDisturbanceRate * game.dt) {
      ++record.disturbances;
      if (game.chance() < 0.5F) {
        knock(game, record);
      } else {
        teleport(game, pawn);
      }
    }
  }

  std::map<const Pawn*, Record> records_;
};

}  // namespace

std::unique_ptr<Host> sluggish_host() { return std::make_unique<SluggishHost>(); }

}  // namespace maniple::conformance
