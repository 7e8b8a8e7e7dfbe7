#include "units/traffic/waiting_area.hpp"

#include "units/traffic/settings.hpp"

namespace maniple {
namespace {

constexpr float kWiderThanMouth = 1.3F;
constexpr float kMeasuredAt = 0.6F;  // of the room's depth

}  // namespace

bool has_waiting_area(const Surface& surface, const CrossSection& mouth, float radius) {
  if (mouth.width == 0) return true;  // A link's middle is in the air.
  const Vec2 back = mouth.heading * -std::max(traffic::kWaitingArea * radius, kWiderThanMouth * mouth.width);
  const Trace out = surface.trace(mouth.middle, mouth.middle + back);
  if (out.fraction < 1) return false;
  const Vec3 middle = lerp(mouth.middle, with_y(flat(mouth.middle) + back, out.height), kMeasuredAt);
  return surface.trace(middle, middle + right_of(back)).fraction +
             surface.trace(middle, middle + -right_of(back)).fraction >=
         1;
}

bool WaitingAreaCache::has_waiting_area(const Surface& surface, const CrossSection& mouth, float radius) {
  const FlowCell cell = cell_of(mouth.middle);
  Entry& entry = entries_[static_cast<std::uint32_t>(cell.x + 7 * cell.z) % entries_.size()];
  if (entry.surface != &surface || entry.middle != mouth.middle || entry.heading != mouth.heading ||
      entry.width != mouth.width || entry.radius != radius) {
    entry = {&surface,    mouth.middle, mouth.heading,
             mouth.width, radius,       maniple::has_waiting_area(surface, mouth, radius)};
  }
  return entry.has_area;
}

std::optional<float> known_fullness(const FlowTable& flows, const Clock& clock, Vec3 at, Vec2 heading) {
  const std::uint32_t flow = flows.find(at, heading);
  if (flow == kNoFlow || flows.list[flow].fullness_until <= clock.tick) return std::nullopt;
  return flows.list[flow].fullness;
}

float fullness_beyond(const TurnContext& ctx, Vec3 at, Vec2 heading, float radius) {
  if (const std::optional<float> known = known_fullness(ctx.flows, ctx.clock, at, heading)) return *known;
  Flow& flow = ctx.flows.find_or_add(at, heading);
  const float reach = traffic::kFullWithin * radius;
  const Bodies& bodies = ctx.bodies;
  std::uint64_t area = 0;  // In whole cm², so that the sum is the same in any order.
  ctx.neighbours.for_each_within(bodies, at, reach, [&](Row row) {
    const Vec3 there = bodies.positions[row];
    const Vec2 offset = offset_xz(at, there);
    if (dot(offset, heading) > 0 && length_squared(offset) < square(reach) &&
        std::abs(there.y - at.y) < reach / 2)
      area += static_cast<std::uint64_t>(square(100 * bodies.rows[row].params.radius));
  });
  flow.fullness_until = ctx.clock.tick + ctx.clock.ticks(traffic::kHoldTime);
  flow.fullness = std::max(2 * static_cast<float>(area) / square(100 * reach) - traffic::kComfortable, 0.0F);
  return flow.fullness;
}

}  // namespace maniple
