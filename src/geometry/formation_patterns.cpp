#include "geometry/formation_patterns.hpp"

#include <array>
#include <span>

#include "base/angle.hpp"

namespace maniple {
namespace {

constexpr Vec2 kForward = {1, 0};
constexpr float kBreathingRoom = 0.1F;  // m between the subject and the nearest unit, at the least

struct Counts {
  int usual;
  int least;
};

constexpr std::array<Counts, 15> kCounts = {{{4, 4},
                                             {8, 3},
                                             {14, 6},
                                             {12, 4},
                                             {10, 6},
                                             {16, 8},
                                             {9, 3},
                                             {10, 2},
                                             {10, 4},
                                             {8, 1},
                                             {8, 1},
                                             {10, 2},
                                             {7, 3},
                                             {12, 2},
                                             {4, 4}}};

/// What all the patterns are drawn with.
struct Plan {
  int count = 0;
  float radius = 0;   ///< As given, so perhaps 0.
  float pitch = 0;    ///< m between neighbours that leaves half of the subject's width open
  float abreast = 0;  ///< m between neighbours that nearly touch
  float inner = 0;    ///< m, the nearest that a unit may stand to the centre

  float number() const { return static_cast<float>(count); }
  float radius_or(float usual) const { return radius > 0 ? radius : std::max(usual, inner); }
  /// -1 for the left and 1 for the right, in turn.
  static float side_of(int seat) { return seat % 2 == 0 ? -1.0F : 1.0F; }
  static float rank_of(int seat) { return static_cast<float>(seat - seat % 2) / 2; }
  float ranks() const { return rank_of(count + 1); }
};

/// A share of a full turn, to the right.
Vec2 bearing(float turns) { return rotation(2 * kPi * (turns > 0.5F ? turns - 1 : turns)); }

template <class Make>
std::vector<PatternSlot> each(const Plan& plan, const Make& make) {
  std::vector<PatternSlot> seats;
  seats.reserve(static_cast<std::size_t>(plan.count));
  for (int seat = 0; seat < plan.count; ++seat) seats.push_back(make(seat, static_cast<float>(seat)));
  return seats;
}

PatternSlot facing_in(Vec2 at, Duty duty) { return {at, direction(-at), duty}; }

std::vector<PatternSlot> cross4(const Plan& plan) {
  const float radius = plan.radius_or(plan.pitch / std::numbers::sqrt2_v<float>);
  return each(plan, [&](int seat, float) {
    const int layer = seat / 4;
    return facing_in(
        bearing(static_cast<float>(seat % 4) / 4) * (radius + plan.pitch * static_cast<float>(layer)),
        layer == 0 ? Duty::containment : Duty::post);
  });
}

std::vector<PatternSlot> ring(const Plan& plan) {
  const float radius = plan.radius_or(plan.pitch / (2 * rotation(kPi / plan.number()).z));
  return each(
      plan, [&](int, float i) { return facing_in(bearing(i / plan.number()) * radius, Duty::containment); });
}

/// Two ranks in a zigzag: the inner watches the subject, and the outer keeps others off.
std::vector<PatternSlot> cordon(const Plan& plan) {
  const float depth = 0.6F * plan.pitch;
  const float radius = plan.radius_or(0.8F * plan.pitch / (2 * rotation(kPi / plan.number()).z) - depth / 2);
  return each(plan, [&](int seat, float i) {
    const Vec2 out = bearing(i / plan.number());
    return seat % 2 == 0 ? PatternSlot{out * radius, -out, Duty::containment}
                         : PatternSlot{out * (radius + depth), out, Duty::containment};
  });
}

/// Moves corners no more than it takes for the seats on each side to have room, and yet hold the subject.
void even_out(const Plan& plan, std::span<const float> parts, std::vector<Vec2>& corners) {
  constexpr int kRounds = 60;
  for (int round = 0; round < kRounds; ++round) {
    std::vector<Vec2> next = corners;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const std::size_t j = (i + 1) % corners.size();
      const Vec2 side = corners[j] - corners[i];
      const float lack =
          std::clamp(length(side), plan.abreast * parts[i], plan.pitch * parts[i]) - length(side);
      next[i] = next[i] - direction(side) * (lack / 3);
      next[j] = next[j] + direction(side) * (lack / 3);
    }
    corners = std::move(next);
  }
}

/// A seat on each corner, and the rest along the sides so that the widest spacing is least. The corners are
/// those of a radius of 1, in order to the right.
std::vector<PatternSlot> polygon(const Plan& plan, std::vector<Vec2> corners) {
  const auto side = [&](std::size_t i) { return corners[(i + 1) % corners.size()] - corners[i]; };
  std::vector<float> parts(corners.size(), 1);
  const auto sparsest = [&] {
    std::size_t found = 0;
    for (std::size_t i = 1; i < parts.size(); ++i) {
      if (length(side(i)) / parts[i] > 1.001F * length(side(found)) / parts[found]) found = i;
    }
    return found;
  };
  for (auto placed = std::ssize(corners); placed < plan.count; ++placed) ++parts[sparsest()];
  const float radius = plan.radius_or(plan.pitch * parts[sparsest()] / length(side(sparsest())));

  for (Vec2& corner : corners) corner = corner * radius;
  if (plan.radius == 0) even_out(plan, parts, corners);

  std::vector<PatternSlot> seats;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    seats.push_back(facing_in(corners[i], Duty::containment));
    for (int part = 1; part < static_cast<int>(parts[i]); ++part) {
      seats.push_back({corners[i] + side(i) * (static_cast<float>(part) / parts[i]),
                       right_of(direction(side(i))), Duty::containment});
    }
  }
  return seats;
}

std::vector<PatternSlot> box_room(const Plan& plan) {
  return polygon(plan, {{1, -1}, {1, 1}, {-1, 1}, {-1, -1}});
}

std::vector<PatternSlot> escort_cage(const Plan& plan) {
  std::vector<PatternSlot> seats =
      polygon(plan, {{1.7F, 0}, {0.5F, 1}, {-0.5F, 1}, {-1.7F, 0}, {-0.5F, -1}, {0.5F, -1}});
  for (PatternSlot& seat : seats) seat.facing = kForward;
  return seats;
}

std::vector<PatternSlot> airlock(const Plan& plan) {
  constexpr float kLength = 5.0F / 3;
  std::vector<PatternSlot> seats =
      polygon(plan, {{kLength, -1}, {kLength, 1}, {-kLength, 1}, {-kLength, -1}});
  for (PatternSlot& seat : seats) {
    if (std::abs(seat.facing.x) > 0.95F) seat.duty = Duty::gate;
  }
  return seats;
}

/// Two thirds of a circle, open to the front.
std::vector<PatternSlot> horseshoe(const Plan& plan) {
  const float step = 2.0F / 3 / (plan.number() - 1);
  const float radius = plan.radius_or(std::max(2 * plan.inner, 1.1F * plan.pitch / (2 * kPi * step)));
  return each(plan,
              [&](int, float i) { return facing_in(bearing(1.0F / 6 + i * step) * radius, Duty::wall); });
}

std::vector<PatternSlot> corridor(const Plan& plan) {
  const float radius = plan.radius_or(1.8F * plan.inner);
  const float spacing = std::max(plan.pitch, 0.6F * radius);
  return each(plan, [&](int seat, float) {
    return PatternSlot{
        {(Plan::rank_of(seat) - (plan.ranks() - 1) / 2) * spacing, Plan::side_of(seat) * radius},
        {0, -Plan::side_of(seat)},
        Duty::wall};
  });
}

/// Narrowing to a neck in front that the subject can pass.
std::vector<PatternSlot> funnel(const Plan& plan) {
  const float radius = plan.radius_or(3 * plan.inner);
  const float spacing = std::max(plan.pitch, 0.4F * radius);
  return each(plan, [&](int seat, float) {
    const Vec2 back = {-0.85F, 0.527F * Plan::side_of(seat)};
    return PatternSlot{
        Vec2{radius, 1.2F * plan.inner * Plan::side_of(seat)} + back * (Plan::rank_of(seat) * spacing),
        right_of(back) * Plan::side_of(seat), Duty::wall};
  });
}

std::vector<PatternSlot> line(const Plan& plan, float ahead, float spacing, Duty duty) {
  return each(plan, [&](int, float i) {
    return PatternSlot{
        {ahead, (i - (plan.number() - 1) / 2) * spacing}, ahead > 0 ? -kForward : kForward, duty};
  });
}

/// Two jaws that curve round from behind, with a way between them at each end.
std::vector<PatternSlot> pincer(const Plan& plan) {
  constexpr float kJaw = 0.28F;  // turns
  const float step = kJaw / std::max(plan.ranks() - 1, 1.0F);
  const float radius = plan.radius_or(std::max(3 * plan.inner, 1.2F * plan.pitch / (2 * kPi * step)));
  return each(plan, [&](int seat, float) {
    const float along = Plan::rank_of(seat) * step;
    const Vec2 out = bearing(0.09F + along);
    return facing_in(Vec2{out.x, out.z * Plan::side_of(seat)} * (radius * (1 + along)), Duty::post);
  });
}

/// A bench in an arc before the subject, and a guard behind each of its shoulders.
std::vector<PatternSlot> tribunal(const Plan& plan) {
  const float judges = plan.number() - 2;
  const float radius = plan.radius_or(std::max(4 * plan.inner, 0.55F * judges * plan.pitch));
  const float step = std::min(0.06F, 0.36F / judges);
  return each(plan, [&](int seat, float i) {
    if (seat >= 2) return facing_in(bearing((i - 2 - (judges - 1) / 2) * step) * radius, Duty::post);
    return PatternSlot{Vec2{-0.8F, 0.8F * Plan::side_of(seat)} * std::max(0.45F * radius, plan.inner),
                       kForward, Duty::post};
  });
}

/// An avenue that starts at the subject and leads forward.
std::vector<PatternSlot> guard_of_honour(const Plan& plan) {
  const float radius = plan.radius_or(2.4F * plan.inner);
  return each(plan, [&](int seat, float) {
    return PatternSlot{
        {(0.5F + Plan::rank_of(seat)) * std::max(plan.pitch, radius), Plan::side_of(seat) * radius},
        {0, -Plan::side_of(seat)},
        Duty::post};
  });
}

std::vector<PatternSlot> draw(Pattern pattern, const Plan& plan) {
  switch (pattern) {
    case Pattern::cinematic:
    case Pattern::cross4: return cross4(plan);
    case Pattern::ring: return ring(plan);
    case Pattern::cordon: return cordon(plan);
    case Pattern::box_room: return box_room(plan);
    case Pattern::escort_cage: return escort_cage(plan);
    case Pattern::airlock: return airlock(plan);
    case Pattern::horseshoe: return horseshoe(plan);
    case Pattern::corridor: return corridor(plan);
    case Pattern::funnel: return funnel(plan);
    case Pattern::wall: return line(plan, plan.radius_or(3 * plan.inner), plan.pitch, Duty::wall);
    case Pattern::search_line: {
      const float radius = plan.radius_or(3.5F * plan.inner);
      return line(plan, -radius, std::max(plan.pitch, 0.8F * radius), Duty::post);
    }
    case Pattern::pincer: return pincer(plan);
    case Pattern::tribunal: return tribunal(plan);
    case Pattern::guard_of_honour: return guard_of_honour(plan);
  }
  return {};
}

}  // namespace

int default_count(Pattern pattern) { return kCounts[static_cast<std::size_t>(pattern)].usual; }

int least_count(Pattern pattern) { return kCounts[static_cast<std::size_t>(pattern)].least; }

std::vector<PatternSlot> pattern_slots(Pattern pattern, int count, float radius, const PatternSizes& sizes) {
  // Only where neighbours stand side by side does a shield lie across the gap between them.
  const bool shields_count =
      pattern == Pattern::ring || pattern == Pattern::wall || pattern == Pattern::horseshoe;
  const float breadth = std::max(2 * sizes.unit, shields_count ? sizes.shield : 0);
  // Four shields make a square, whose corners are left as open as the gaps of the rest.
  if (pattern == Pattern::cross4 && radius == 0 && sizes.shield > 4 * sizes.unit)
    radius = sizes.shield / 2 + sizes.subject / std::numbers::sqrt2_v<float>;
  std::vector<PatternSlot> seats =
      draw(pattern, {count, radius, breadth + sizes.subject, 2 * sizes.unit + sizes.subject / 4,
                     sizes.unit + sizes.subject + kBreathingRoom});
  if (can_close(pattern) && pattern != Pattern::airlock)
    std::ranges::max_element(seats, {}, [](const PatternSlot& seat) { return direction(seat.at).x; })->duty =
        Duty::gate;
  return seats;
}

}  // namespace maniple
