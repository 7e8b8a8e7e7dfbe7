#include "traffic/kit/squad_trips.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include "base/angle.hpp"
#include "trips/places.hpp"

namespace maniple::traffic_kit {
namespace {

constexpr std::size_t kSquads = 4;
constexpr SquadDef kSquad = {.count = 9, .per_row = 3, .profile = {.speed = 3.5F}};
constexpr float kFarthest = 100;  // m of path from the first squad's start, so that the squads meet
constexpr int kDrawsForEachTry = 2000;
constexpr int kTries = 200;

/// Where a squad stands.
struct Stand {
  Vec3 anchor;
  Vec2 facing;
  std::vector<Vec3> slots;
};

/// None unless each slot is a straight walk from the anchor.
std::optional<Stand> draw_stand(const Mesh& mesh, const Surface& surface, std::mt19937& dice) {
  const std::optional<Vec3> anchor = test::draw_place(mesh, surface, dice);
  if (!anchor) return {};
  Stand stand = {*anchor, rotation(radians(static_cast<float>(dice() % 360) - 180)), {}};
  for (int i = 0; i < kSquad.count; ++i) {
    const int rank = i / kSquad.per_row;
    const Vec2 offset = {static_cast<float>(-rank),
                         static_cast<float>(2 * (i % kSquad.per_row) + 1 - kSquad.per_row) / 2};
    const Vec3 slot = *anchor + turned(stand.facing, offset * kSquad.spacing);
    if (surface.trace(*anchor, slot).clear != Answer::yes) return {};
    stand.slots.push_back(slot);
  }
  return stand;
}

bool overlap(const Stand& one, const Stand& other) {
  return std::ranges::any_of(one.slots, [&](Vec3 slot) {
    return std::ranges::any_of(other.slots,
                               [&](Vec3 taken) { return span_of(slot, taken) < kSquad.spacing; });
  });
}

/// The starts and then the goals, or fewer if the first lies on an island without room for the rest.
std::vector<Stand> draw_stands(const Mesh& mesh, const Surface& surface, std::mt19937& dice) {
  std::vector<Stand> stands;
  const auto is_connected = [&](Vec3 anchor) {
    const Vec3 first = stands.front().anchor;
    return distance(first, anchor) <= kFarthest &&
           test::route_length(surface, first, anchor).value_or(2 * kFarthest) <= kFarthest;
  };
  for (int draw = 0; draw < kDrawsForEachTry && stands.size() < 2 * kSquads; ++draw) {
    const std::optional<Stand> stand = draw_stand(mesh, surface, dice);
    if (!stand) continue;
    const auto peers = std::span(stands).subspan(stands.size() / kSquads * kSquads);
    if (std::ranges::any_of(peers, [&](const Stand& peer) { return overlap(*stand, peer); })) continue;
    if (stands.empty() || is_connected(stand->anchor)) stands.push_back(*stand);
  }
  return stands;
}

}  // namespace

Start make_squad_trip(const std::filesystem::path& file, Level& level, unsigned seed) {
  const Surface& surface = *checked(level.surface({}));
  std::mt19937 dice(seed);
  std::vector<Stand> stands;
  for (int tries = 0; stands.size() < 2 * kSquads; ++tries) {
    if (tries == kTries) throw std::runtime_error(file.string() + ": there is no room for four squads");
    stands = draw_stands(level.mesh(), surface, dice);
  }
  Start start = {.name = file.filename().string() + "-" + std::to_string(seed),
                 .summary = "four squads of nine",
                 .scene = {.seed = seed, .level = {.file = std::filesystem::absolute(file).string()}},
                 .queueing = 60};
  for (std::size_t i = 0; i < kSquads; ++i) {
    SquadDef def = kSquad;
    def.at = stands[i].anchor;
    def.facing = raised(stands[i].facing);
    const Stand& goal = stands[kSquads + i];
    add_actor(start.scene, ActorKind::squad, def, MoveDef{.to = goal.anchor, .facing = raised(goal.facing)});
  }
  return start;
}

}  // namespace maniple::traffic_kit
