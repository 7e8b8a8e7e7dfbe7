#include "commands/audit/start_positions.hpp"

#include <fmt/core.h>

#include <random>

#include "commands/audit/xz_math.hpp"

namespace maniple::cli::audit {
namespace {

constexpr int kFiles = 4;
constexpr float kLoose = 6;  // radii between units as they start, where there is room
constexpr float kClose = 2.5F;
constexpr float kApart = 0.05F;  // m
constexpr int kDrawsForEach = 400;

/// A body that can go only where every type of unit can.
Actor least_mobile_of(std::span<const Actor> unit_types) {
  Actor worst = unit_types.front();
  Profile& body = worst.def.profile;
  for (const Actor& unit : unit_types) {
    const Profile& own = unit.def.profile;
    body = {std::max(body.radius, own.radius), std::max(body.height, own.height),
            std::min(body.step, own.step), std::min(body.slope, own.slope)};
    for (const std::string& tag : unit.filter.avoids) {
      if (std::ranges::count(worst.filter.avoids, tag) == 0) worst.filter.avoids.push_back(tag);
    }
    std::erase_if(worst.filter.ignores,
                  [&](const std::string& tag) { return std::ranges::count(unit.filter.ignores, tag) == 0; });
  }
  return worst;
}

/// A squad's slots move to free floor that can be walked to from its anchor, which is just what is wanted.
Result<std::vector<Vec3>> slots_of(Stage& stage, Actor squad) {
  while (squad.def.count > 0) {
    const Status added = stage.add(squad);
    if (added) break;
    if (added.error().code != ErrorCode::off_level) return added.error();
    squad.def.count = squad.def.count * 3 / 4;
  }
  if (squad.def.count == 0) return std::vector<Vec3>();
  const Id id = stage.id_of(squad.name);
  std::vector<Vec3> slots = stage.world().squad(id)->slots;
  stage.world().remove(id);
  return slots;
}

Result<std::vector<Vec3>> starts_close_by(const Plan& plan, Stage& stage, std::size_t point) {
  const Vec3 centre = plan.points[point];
  const int wanted = std::ranges::max(plan.counts) + plan.settings.spare;
  Actor squad = least_mobile_of(plan.unit_types);
  const float radius = squad.def.profile.radius;
  squad.kind = ActorKind::squad;

  // Take slots in turn from two loose blocks on opposite sides, skipping their front ranks. A tight block
  // supplies the rest.
  std::array<std::vector<Vec3>, 3> blocks;
  for (std::size_t block = 0; block < blocks.size(); ++block) {
    const Vec3 facing = kCompass[(point + 4 * block) % kCompass.size()];
    squad.name = fmt::format("{}unit{}", plan.prefix, block);
    squad.def = {.count = (block < 2 ? wanted / 2 + 1 : wanted) + kFiles,
                 .at = centre,
                 .facing = facing,
                 .per_row = std::max(kFiles, static_cast<int>(std::sqrt(wanted))),
                 .spacing = (block < 2 ? kLoose : kClose) * radius,
                 .profile = squad.def.profile};
    Result<std::vector<Vec3>> slots = slots_of(stage, squad);
    if (!slots) return slots.error();
    blocks[block] = *std::move(slots);
  }
  std::vector<Vec3> starts;
  const auto offer = [&](const std::vector<Vec3>& block, std::size_t slot) {
    const auto is_on = [&](Vec3 other) { return distance_xz(other, block[slot]) < 2 * radius + kApart; };
    if (slot < block.size() &&
        distance_xz(centre, block[slot]) > radius + plan.settings.subject_radii.back() + kApart &&
        std::ranges::none_of(starts, is_on))
      starts.push_back(block[slot]);
  };
  for (std::size_t slot = kFiles; slot < std::max(blocks[0].size(), blocks[1].size()); ++slot) {
    offer(blocks[0], slot);
    offer(blocks[1], slot);
  }
  for (std::size_t slot = 0; slot < blocks[2].size(); ++slot) offer(blocks[2], slot);
  return starts;
}

/// m on foot, if there is a way.
std::optional<float> walk_between(const Surface& surface, Vec3 from, Vec3 to) {
  std::vector<Vec3> corners;
  if (surface.find_path(from, to, corners).found != Answer::yes) return std::nullopt;
  corners.push_back(to);
  float walk = 0;
  for (const Vec3 corner : corners) walk += distance_xz(std::exchange(from, corner), corner);
  return walk;
}

Result<std::vector<Vec3>> scattered_starts(const Plan& plan, Level& level, World& world, std::size_t point) {
  const Profile body = least_mobile_of(plan.unit_types).def.profile;
  const Result<const Surface*> surface = level.surface({body.radius, body.height, body.step, body.slope});
  if (!surface) return surface.error();
  std::vector<Vec3> starts;
  const Place centre = (*surface)->locate(plan.points[point], 2 * body.radius);
  if (centre.found != Answer::yes) return starts;
  const auto [nearest, furthest] = plan.settings.scatter;
  // The standard fixes this engine's numbers, but not those of any distribution.
  std::mt19937 engine(static_cast<std::uint32_t>(plan.base.seed + point));
  const auto draw = [&] { return furthest * (static_cast<float>(engine() >> 8U) / (1U << 23U) - 1); };
  const int wanted = std::ranges::max(plan.counts) + plan.settings.spare;
  for (int draws = 0; draws < kDrawsForEach * wanted && std::ssize(starts) < wanted; ++draws) {
    const Place place = (*surface)->locate(
        {centre.at.x + draw(), centre.at.y + draw() / 2, centre.at.z + draw()}, body.radius);
    const auto is_on = [&](Vec3 other) { return distance_xz(other, place.at) < 2 * body.radius + kApart; };
    if (place.found != Answer::yes || distance_xz(place.at, centre.at) > furthest ||
        std::ranges::any_of(starts, is_on) || is_on(centre.at))
      continue;
    const std::optional<float> walk = walk_between(**surface, place.at, centre.at);
    if (!walk || *walk < nearest || *walk > furthest) continue;
    // Only a world knows whether an obstacle stands there.
    if (const Result<Id> unit = world.add_unit({.at = place.at, .profile = body})) {
      world.remove(*unit);
      starts.push_back(place.at);
    }
  }
  return starts;
}

}  // namespace

Result<std::vector<Vec3>> find_start_positions(const Plan& plan, Level& level, std::size_t point) {
  Result<Stage> stage = Stage::open(plan.base, level);
  if (!stage) return stage.error();
  return plan.settings.scatter[1] > 0 ? scattered_starts(plan, level, stage->world(), point)
                                      : starts_close_by(plan, *stage, point);
}

}  // namespace maniple::cli::audit
