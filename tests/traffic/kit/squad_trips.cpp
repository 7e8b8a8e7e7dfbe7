#include "traffic/kit/squad_trips.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <random>

#include "base/angle.hpp"
#include "trips/places.hpp"

namespace maniple::traffic_kit {
namespace {

constexpr std::size_t kSquads = 4;
constexpr Profile kWalker = {.speed = 3.5F};
constexpr Profile kSlimWalker = {.radius = 0.2F, .speed = 3.5F};
/// A level gets the first of these that it has room for.
constexpr std::array<SquadDef, 5> kSizes = {
    {{.count = 9, .per_row = 3, .profile = kWalker},
     {.count = 6, .per_row = 2, .spacing = 1, .profile = kWalker},
     {.count = 4, .per_row = 2, .spacing = 1, .profile = kWalker},
     {.count = 4, .per_row = 2, .spacing = 0.5F, .profile = kSlimWalker},
     {.count = 2, .per_row = 1, .spacing = 0.5F, .profile = kSlimWalker}}};
constexpr float kFarthest = 100;  // m of path from the first squad's start, so that the squads meet
constexpr int kDrawsForEachTry = 2000;
constexpr int kTriesForEachSize = 30;
constexpr int kLeastSuccesses = 2;  // of those tries, so that a trip does not take long to draw

/// Where a squad stands.
struct Stand {
  Vec3 anchor;
  Vec2 facing;
  std::vector<Vec3> slots;
};

/// None unless each slot is a straight walk from the anchor.
std::optional<Stand> draw_stand(const SquadDef& squad, const Mesh& mesh, const Surface& surface,
                                std::mt19937& dice) {
  const std::optional<Vec3> anchor = test::draw_place(mesh, surface, dice);
  if (!anchor) return {};
  Stand stand = {*anchor, rotation(radians(static_cast<float>(dice() % 360) - 180)), {}};
  for (int i = 0; i < squad.count; ++i) {
    const int rank = i / squad.per_row;
    const Vec2 offset = {static_cast<float>(-rank),
                         static_cast<float>(2 * (i % squad.per_row) + 1 - squad.per_row) / 2};
    const Vec3 slot = *anchor + turned(stand.facing, offset * squad.spacing);
    if (surface.trace(*anchor, slot).clear != Answer::yes) return {};
    stand.slots.push_back(slot);
  }
  return stand;
}

bool overlap(const Stand& one, const Stand& other, float spacing) {
  return std::ranges::any_of(one.slots, [&](Vec3 slot) {
    return std::ranges::any_of(other.slots, [&](Vec3 taken) {
      return distance(slot, taken) < spacing && std::abs(slot.y - taken.y) < kWalker.height;
    });
  });
}

/// The starts and then the goals, or fewer if the first lies on an island without room for the rest.
std::vector<Stand> draw_stands(const SquadDef& squad, Level& level, std::mt19937& dice) {
  const Surface& surface = *checked(level.surface({.radius = squad.profile.radius}));
  std::vector<Stand> stands;
  const auto is_connected = [&](Vec3 anchor) {
    const Vec3 first = stands.front().anchor;
    return distance(first, anchor) <= kFarthest &&
           test::route_length(surface, first, anchor).value_or(2 * kFarthest) <= kFarthest;
  };
  for (int draw = 0; draw < kDrawsForEachTry && stands.size() < 2 * kSquads; ++draw) {
    const std::optional<Stand> stand = draw_stand(squad, level.mesh(), surface, dice);
    if (!stand) continue;
    const auto peers = std::span(stands).subspan(stands.size() / kSquads * kSquads);
    if (std::ranges::any_of(peers, [&](const Stand& peer) { return overlap(*stand, peer, squad.spacing); }))
      continue;
    if (stands.empty() || is_connected(stand->anchor)) stands.push_back(*stand);
  }
  return stands;
}

bool has_room(const SquadDef& squad, Level& level) {
  std::mt19937 dice(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the choice is the same in every run.
  int found = 0;
  for (int tries = 0; tries < kTriesForEachSize && found < kLeastSuccesses; ++tries)
    found += draw_stands(squad, level, dice).size() == 2 * kSquads ? 1 : 0;
  return found == kLeastSuccesses;
}

Start start_of(const std::filesystem::path& file, unsigned seed, const SquadDef& squad,
               const std::vector<Stand>& stands) {
  Start start = {.name = file.filename().string() + "-" + std::to_string(seed),
                 .summary = std::string(squad.profile == kWalker ? "four" : "four slim") + " squads of " +
                            std::to_string(squad.count),
                 .scene = {.seed = seed, .level = {.file = std::filesystem::absolute(file).string()}},
                 .queueing = 60};
  for (std::size_t i = 0; i < kSquads; ++i) {
    SquadDef def = squad;
    def.at = stands[i].anchor;
    def.facing = raised(stands[i].facing);
    const Stand& goal = stands[kSquads + i];
    add_actor(start.scene, ActorKind::squad, def, MoveDef{.to = goal.anchor, .facing = raised(goal.facing)});
  }
  return start;
}

}  // namespace

SquadTrips::SquadTrips(std::filesystem::path file)
    : file_(std::move(file)), level_(checked(load_level(file_.string()))) {
  const auto* const size =
      std::ranges::find_if(kSizes, [&](const SquadDef& squad) { return has_room(squad, level_); });
  if (size == kSizes.end()) throw std::runtime_error(file_.string() + ": there is no room for four squads");
  squad_ = *size;
}

Start SquadTrips::make_start(unsigned seed) {
  std::mt19937 dice(seed);
  std::vector<Stand> stands;
  // This ends, as `has_room` has seen draws succeed.
  while (stands.size() < 2 * kSquads) stands = draw_stands(squad_, level_, dice);
  return start_of(file_, seed, squad_, stands);
}

}  // namespace maniple::traffic_kit
