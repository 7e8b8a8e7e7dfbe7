#include "formations/plugged_passage.hpp"

#include <algorithm>

#include "base/angle.hpp"
#include "units/traffic/static_blockers.hpp"

namespace maniple {
namespace {

constexpr float kSqueeze = 0.02F;  // m to spare, for a unit to pass between the subject and an edge

Vec2 plug_bearing(int number, int of) {
  return rotation(2 * kPi * static_cast<float>(number) / static_cast<float>(of) - kPi);
}

}  // namespace

std::optional<PluggedPassage> PluggedPassage::find(const Formation& formation, const Surface& surface,
                                                   Vec3 subject_at, const FormationContext& ctx) {
  const std::optional<Row> subject = ctx.registry.find_row(formation.subject);
  if (!subject || formation.fit == Fit::pattern || formation.sealing_gap == 0 || !ctx.nav.can_find_around())
    return std::nullopt;
  const float clearance = formation.widest.radius + formation.subject_radius + kSqueeze;
  const Place origin = surface.locate(subject_at, clearance);
  if (origin.found != Answer::yes) return std::nullopt;
  PluggedPassage plug;
  plug.subject_ = *subject;
  plug.at_ = subject_at;
  std::array<bool, kBearings> has_room{};
  for (int bearing = 0; bearing < kBearings; ++bearing) {
    const Vec3 beside = with_y(flat(subject_at) + plug_bearing(bearing, kBearings) * clearance, origin.at.y);
    has_room[bearing] = ctx.nav.trace(surface, origin.at, beside).fraction >= 1;
  }
  const auto start = static_cast<int>(std::ranges::find(has_room, false) - has_room.begin());
  int sides = 0;
  for (int step = 1; step < kBearings && start < kBearings; ++step) {
    const int bearing = (start + step) % kBearings;
    if (has_room[bearing] && !has_room[(bearing + kBearings - 1) % kBearings]) ++sides;
    if (has_room[bearing]) plug.sides_[bearing] = sides;
  }
  return sides > 1 ? std::optional(plug) : std::nullopt;
}

int PluggedPassage::side_of(Vec3 point) const {
  int side = 0;
  float nearest = -kEndless;
  for (int bearing = 0; bearing < kBearings; ++bearing) {
    const float along =
        sides_[bearing] != 0 ? dot(plug_bearing(bearing, kBearings), offset_xz(at_, point)) : -kEndless;
    if (along > std::exchange(nearest, std::max(nearest, along))) side = sides_[bearing];
  }
  return side;
}

void PluggedPassage::go_round(Row row, std::span<const Vec3> places, float no_way, std::span<float> walks,
                              const FormationContext& ctx) const {
  const std::array prisms = prisms_of(ctx.bodies.rows[subject_].params, at_);
  // One search serves for all the places of a side.
  struct Detour {
    Vec3 to;
    float length = 0;
  };
  std::array<std::optional<Detour>, kBearings> detours;
  for (std::size_t index = 0; index < places.size(); ++index) {
    if (walks[index] == kEndless) continue;
    std::optional<Detour>& detour = detours[static_cast<std::size_t>(side_of(places[index]))];
    if (!detour) {
      const PathQuery query = {.from = ctx.bodies.floor_point(row), .to = places[index]};
      const bool is_found = ctx.nav.find_around(ctx.bodies.surface(row), query, prisms, ctx.scratch);
      detour = {places[index], is_found ? ctx.scratch.length + ctx.scratch.crossing.beyond : kEndless};
    }
    walks[index] = detour->length == kEndless
                       ? std::min(walks[index] + no_way, kEndless)
                       : std::max(walks[index], detour->length - distance_xz(detour->to, places[index]));
  }
}

}  // namespace maniple
