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
constexpr Profile kNormal = {.speed = 3.5F};
constexpr Profile kSlim = {.radius = 0.2F, .speed = 3.5F};
/// A level gets the first of these that it has room for.
constexpr std::array<SquadDef, 5> kSizes = {{{.count = 9, .per_row = 3, .profile = kNormal},
                                             {.count = 6, .per_row = 2, .spacing = 1, .profile = kNormal},
                                             {.count = 4, .per_row = 2, .spacing = 1, .profile = kNormal},
                                             {.count = 4, .per_row = 2, .spacing = 0.5F, .profile = kSlim},
                                             {.count = 2, .per_row = 1, .spacing = 0.5F, .profile = kSlim}}};
constexpr float kFarthest = 100;  // m of path from the first squad's start, so that the squads meet
constexpr int kDrawsForEachTry = 2000;
constexpr int kTriesForEachSize = 30;
constexpr int kMinSuccesses = 2;  // of those tries, so that a trip does not take long to draw

/// Where a squad stands.
struct Placement {
  Vec3 anchor;
  Vec2 facing;
  std::vector<Vec3> slots;
};

/// A random place for a squad, or nothing unless each slot is a straight walk from the anchor.
std::optional<Placement> draw_placement(const SquadDef& squad, const Mesh& mesh, const Surface& surface,
                                        std::mt19937& rng) {
  const std::optional<Vec3> anchor = test::draw_place(mesh, surface, rng);
  if (!anchor) return {};
  Placement placement = {*anchor, rotation(radians(static_cast<float>(rng() % 360) - 180)), {}};
  for (int i = 0; i < squad.count; ++i) {
    const int rank = i / squad.per_row;
    const Vec2 offset = {static_cast<float>(-rank),
                         static_cast<float>(2 * (i % squad.per_row) + 1 - squad.per_row) / 2};
    const Vec3 slot = *anchor + turned(placement.facing, offset * squad.spacing);
    if (surface.trace(*anchor, slot).clear != Answer::yes) return {};
    placement.slots.push_back(slot);
  }
  return placement;
}

bool overlap(const Placement& one, const Placement& other, float spacing) {
  return std::ranges::any_of(one.slots, [&](Vec3 slot) {
    return std::ranges::any_of(other.slots, [&](Vec3 taken) {
      return distance_xz(slot, taken) < spacing && std::abs(slot.y - taken.y) < kNormal.height;
    });
  });
}

/// The starts and then the goals. Returns fewer if the first lies on an island without room for the rest.
std::vector<Placement> draw_placements(const SquadDef& squad, Level& level, std::mt19937& rng) {
  const Surface& surface = *checked(level.surface({.radius = squad.profile.radius}));
  std::vector<Placement> placements;
  const auto is_connected = [&](Vec3 anchor) {
    const Vec3 first = placements.front().anchor;
    return distance_xz(first, anchor) <= kFarthest &&
           test::route_length(surface, first, anchor).value_or(2 * kFarthest) <= kFarthest;
  };
  for (int draw = 0; draw < kDrawsForEachTry && placements.size() < 2 * kSquads; ++draw) {
    const std::optional<Placement> placement = draw_placement(squad, level.mesh(), surface, rng);
    if (!placement) continue;
    const auto peers = std::span(placements).subspan(placements.size() / kSquads * kSquads);
    if (std::ranges::any_of(peers,
                            [&](const Placement& peer) { return overlap(*placement, peer, squad.spacing); }))
      continue;
    if (placements.empty() || is_connected(placement->anchor)) placements.push_back(*placement);
  }
  return placements;
}

bool has_room(const SquadDef& squad, Level& level) {
  std::mt19937 rng(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the choice is the same in every run.
  int found = 0;
  for (int tries = 0; tries < kTriesForEachSize && found < kMinSuccesses; ++tries)
    found += draw_placements(squad, level, rng).size() == 2 * kSquads ? 1 : 0;
  return found == kMinSuccesses;
}

Start start_of(const std::filesystem::path& file, unsigned seed, const SquadDef& squad,
               const std::vector<Placement>& placements) {
  Start start = {.name = file.filename().string() + "-" + std::to_string(seed),
                 .summary = std::string(squad.profile == kNormal ? "four" : "four slim") + " squads of " +
                            std::to_string(squad.count),
                 .scene = {.seed = seed, .level = {.file = std::filesystem::absolute(file).string()}},
                 .queueing = 60};
  for (std::size_t i = 0; i < kSquads; ++i) {
    SquadDef def = squad;
    def.at = placements[i].anchor;
    def.facing = with_y(placements[i].facing);
    const Placement& goal = placements[kSquads + i];
    add_actor(start.scene, ActorKind::squad, def, MoveDef{.to = goal.anchor, .facing = with_y(goal.facing)});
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
  std::mt19937 rng(seed);
  std::vector<Placement> placements;
  // The loop ends, as `has_room` has seen draws succeed.
  while (placements.size() < 2 * kSquads) placements = draw_placements(squad_, level_, rng);
  return start_of(file_, seed, squad_, placements);
}

}  // namespace maniple::traffic_kit
