#include "geometry/formation_patterns.hpp"

#include <array>
#include <span>

#include "base/angle.hpp"

namespace maniple {
namespace {

constexpr Vec2 kForward = {1, 0};
constexpr float kSubjectMargin = 0.1F;  // m at least between the subject and the nearest unit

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

/// The dimensions from which every pattern is laid out.
struct Dimensions {
  int count = 0;
  float radius = 0;       ///< As given, so it may be 0.
  float max_spacing = 0;  ///< m between neighbours that leaves half of the subject's width open
  float min_spacing = 0;  ///< m between neighbours that nearly touch
  float inner = 0;        ///< m, the nearest that a unit may stand to the centre

  float number() const { return static_cast<float>(count); }
  float radius_or(float usual) const { return radius > 0 ? radius : std::max(usual, inner); }
  /// -1 for the left and 1 for the right, in turn.
  static float side_of(int slot) { return slot % 2 == 0 ? -1.0F : 1.0F; }
  static float rank_of(int slot) { return static_cast<float>(slot - slot % 2) / 2; }
  float ranks() const { return rank_of(count + 1); }
};

/// The direction at a fraction of a full turn to the right.
Vec2 bearing(float turns) { return rotation(2 * kPi * (turns > 0.5F ? turns - 1 : turns)); }

template <class Make>
std::vector<PatternSlot> make_slots(const Dimensions& dims, const Make& make) {
  std::vector<PatternSlot> slots;
  slots.reserve(static_cast<std::size_t>(dims.count));
  for (int slot = 0; slot < dims.count; ++slot) slots.push_back(make(slot, static_cast<float>(slot)));
  return slots;
}

PatternSlot facing_in(Vec2 at, Duty duty) { return {at, direction(-at), duty}; }

std::vector<PatternSlot> cross4(const Dimensions& dims) {
  const float radius = dims.radius_or(dims.max_spacing / std::numbers::sqrt2_v<float>);
  return make_slots(dims, [&](int slot, float) {
    const int layer = slot / 4;
    return facing_in(
        bearing(static_cast<float>(slot % 4) / 4) * (radius + dims.max_spacing * static_cast<float>(layer)),
        layer == 0 ? Duty::containment : Duty::post);
  });
}

std::vector<PatternSlot> ring(const Dimensions& dims) {
  const float radius = dims.radius_or(dims.max_spacing / (2 * rotation(kPi / dims.number()).z));
  return make_slots(
      dims, [&](int, float i) { return facing_in(bearing(i / dims.number()) * radius, Duty::containment); });
}

/// Two ranks in a zigzag: the inner watches the subject, and the outer keeps others off.
std::vector<PatternSlot> cordon(const Dimensions& dims) {
  const float depth = 0.6F * dims.max_spacing;
  const float radius =
      dims.radius_or(0.8F * dims.max_spacing / (2 * rotation(kPi / dims.number()).z) - depth / 2);
  return make_slots(dims, [&](int slot, float i) {
    const Vec2 out = bearing(i / dims.number());
    return slot % 2 == 0 ? PatternSlot{out * radius, -out, Duty::containment}
                         : PatternSlot{out * (radius + depth), out, Duty::containment};
  });
}

/// Moves the corners just enough that the slots on each side have room and still contain the subject.
void even_out(const Dimensions& dims, std::span<const float> parts, std::vector<Vec2>& corners) {
  constexpr int kRounds = 60;
  for (int round = 0; round < kRounds; ++round) {
    std::vector<Vec2> next = corners;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const std::size_t j = (i + 1) % corners.size();
      const Vec2 side = corners[j] - corners[i];
      const float lack =
          std::clamp(length(side), dims.min_spacing * parts[i], dims.max_spacing * parts[i]) - length(side);
      next[i] = next[i] - direction(side) * (lack / 3);
      next[j] = next[j] + direction(side) * (lack / 3);
    }
    corners = std::move(next);
  }
}

/// A slot on each corner, and the rest along the sides so as to minimise the widest spacing. The corners are
/// given for a radius of 1, in order to the right.
std::vector<PatternSlot> polygon(const Dimensions& dims, std::vector<Vec2> corners) {
  const auto side = [&](std::size_t i) { return corners[(i + 1) % corners.size()] - corners[i]; };
  std::vector<float> parts(corners.size(), 1);
  const auto sparsest = [&] {
    std::size_t found = 0;
    for (std::size_t i = 1; i < parts.size(); ++i) {
      if (length(side(i)) / parts[i] > 1.001F * length(side(found)) / parts[found]) found = i;
    }
    return found;
  };
  for (auto placed = std::ssize(corners); placed < dims.count; ++placed) ++parts[sparsest()];
  const float radius = dims.radius_or(dims.max_spacing * parts[sparsest()] / length(side(sparsest())));

  for (Vec2& corner : corners) corner = corner * radius;
  if (dims.radius == 0) even_out(dims, parts, corners);

  std::vector<PatternSlot> slots;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    slots.push_back(facing_in(corners[i], Duty::containment));
    for (int part = 1; part < static_cast<int>(parts[i]); ++part) {
      slots.push_back({corners[i] + side(i) * (static_cast<float>(part) / parts[i]),
                       right_of(direction(side(i))), Duty::containment});
    }
  }
  return slots;
}

std::vector<PatternSlot> box_room(const Dimensions& dims) {
  return polygon(dims, {{1, -1}, {1, 1}, {-1, 1}, {-1, -1}});
}

std::vector<PatternSlot> escort_cage(const Dimensions& dims) {
  std::vector<PatternSlot> slots =
      polygon(dims, {{1.7F, 0}, {0.5F, 1}, {-0.5F, 1}, {-1.7F, 0}, {-0.5F, -1}, {0.5F, -1}});
  for (PatternSlot& slot : slots) slot.facing = kForward;
  return slots;
}

std::vector<PatternSlot> airlock(const Dimensions& dims) {
  constexpr float kLength = 5.0F / 3;
  std::vector<PatternSlot> slots =
      polygon(dims, {{kLength, -1}, {kLength, 1}, {-kLength, 1}, {-kLength, -1}});
  for (PatternSlot& slot : slots) {
    if (std::abs(slot.facing.x) > 0.95F) slot.duty = Duty::gate;
  }
  return slots;
}

/// Two thirds of a circle, open to the front.
std::vector<PatternSlot> horseshoe(const Dimensions& dims) {
  const float step = 2.0F / 3 / (dims.number() - 1);
  const float radius = dims.radius_or(std::max(2 * dims.inner, 1.1F * dims.max_spacing / (2 * kPi * step)));
  return make_slots(
      dims, [&](int, float i) { return facing_in(bearing(1.0F / 6 + i * step) * radius, Duty::wall); });
}

std::vector<PatternSlot> corridor(const Dimensions& dims) {
  const float radius = dims.radius_or(1.8F * dims.inner);
  const float spacing = std::max(dims.max_spacing, 0.6F * radius);
  return make_slots(dims, [&](int slot, float) {
    return PatternSlot{
        {(Dimensions::rank_of(slot) - (dims.ranks() - 1) / 2) * spacing, Dimensions::side_of(slot) * radius},
        {0, -Dimensions::side_of(slot)},
        Duty::wall};
  });
}

/// Narrows to a neck in front, which the subject can pass.
std::vector<PatternSlot> funnel(const Dimensions& dims) {
  const float radius = dims.radius_or(3 * dims.inner);
  const float spacing = std::max(dims.max_spacing, 0.4F * radius);
  return make_slots(dims, [&](int slot, float) {
    const Vec2 back = {-0.85F, 0.527F * Dimensions::side_of(slot)};
    return PatternSlot{Vec2{radius, 1.2F * dims.inner * Dimensions::side_of(slot)} +
                           back * (Dimensions::rank_of(slot) * spacing),
                       right_of(back) * Dimensions::side_of(slot), Duty::wall};
  });
}

std::vector<PatternSlot> line(const Dimensions& dims, float ahead, float spacing, Duty duty) {
  return make_slots(dims, [&](int, float i) {
    return PatternSlot{
        {ahead, (i - (dims.number() - 1) / 2) * spacing}, ahead > 0 ? -kForward : kForward, duty};
  });
}

/// Two jaws that curve round from behind, with a gap between them at each end.
std::vector<PatternSlot> pincer(const Dimensions& dims) {
  constexpr float kJaw = 0.28F;  // turns
  const float step = kJaw / std::max(dims.ranks() - 1, 1.0F);
  const float radius = dims.radius_or(std::max(3 * dims.inner, 1.2F * dims.max_spacing / (2 * kPi * step)));
  return make_slots(dims, [&](int slot, float) {
    const float along = Dimensions::rank_of(slot) * step;
    const Vec2 out = bearing(0.09F + along);
    return facing_in(Vec2{out.x, out.z * Dimensions::side_of(slot)} * (radius * (1 + along)), Duty::post);
  });
}

/// A bench in an arc before the subject, and a guard behind each of its shoulders.
std::vector<PatternSlot> tribunal(const Dimensions& dims) {
  const float judges = dims.number() - 2;
  const float radius = dims.radius_or(std::max(4 * dims.inner, 0.55F * judges * dims.max_spacing));
  const float step = std::min(0.06F, 0.36F / judges);
  return make_slots(dims, [&](int slot, float i) {
    if (slot >= 2) return facing_in(bearing((i - 2 - (judges - 1) / 2) * step) * radius, Duty::post);
    return PatternSlot{Vec2{-0.8F, 0.8F * Dimensions::side_of(slot)} * std::max(0.45F * radius, dims.inner),
                       kForward, Duty::post};
  });
}

/// Two files that start at the subject and lead forward.
std::vector<PatternSlot> guard_of_honour(const Dimensions& dims) {
  const float radius = dims.radius_or(2.4F * dims.inner);
  return make_slots(dims, [&](int slot, float) {
    return PatternSlot{{(0.5F + Dimensions::rank_of(slot)) * std::max(dims.max_spacing, radius),
                        Dimensions::side_of(slot) * radius},
                       {0, -Dimensions::side_of(slot)},
                       Duty::post};
  });
}

std::vector<PatternSlot> lay_out_pattern(Pattern pattern, const Dimensions& dims) {
  switch (pattern) {
    case Pattern::cinematic:
    case Pattern::cross4: return cross4(dims);
    case Pattern::ring: return ring(dims);
    case Pattern::cordon: return cordon(dims);
    case Pattern::box_room: return box_room(dims);
    case Pattern::escort_cage: return escort_cage(dims);
    case Pattern::airlock: return airlock(dims);
    case Pattern::horseshoe: return horseshoe(dims);
    case Pattern::corridor: return corridor(dims);
    case Pattern::funnel: return funnel(dims);
    case Pattern::wall: return line(dims, dims.radius_or(3 * dims.inner), dims.max_spacing, Duty::wall);
    case Pattern::search_line: {
      const float radius = dims.radius_or(3.5F * dims.inner);
      return line(dims, -radius, std::max(dims.max_spacing, 0.8F * radius), Duty::post);
    }
    case Pattern::pincer: return pincer(dims);
    case Pattern::tribunal: return tribunal(dims);
    case Pattern::guard_of_honour: return guard_of_honour(dims);
  }
  return {};
}

}  // namespace

int default_count(Pattern pattern) { return kCounts[static_cast<std::size_t>(pattern)].usual; }

int least_count(Pattern pattern) { return kCounts[static_cast<std::size_t>(pattern)].least; }

float breadth_in(Pattern pattern, const PatternSizes& sizes) {
  // A shield lies across the gap between neighbours only where they stand side by side.
  const bool shields_count =
      pattern == Pattern::ring || pattern == Pattern::wall || pattern == Pattern::horseshoe;
  return std::max(2 * sizes.unit, shields_count ? sizes.shield : 0);
}

float widest_pitch(Pattern pattern, std::span<const PatternSlot> slots) {
  if (pattern == Pattern::cross4) slots = slots.first(4);
  float widest = 0;
  for (std::size_t index = 0; index < slots.size(); ++index)
    widest = std::max(widest, length(slots[(index + 1) % slots.size()].at - slots[index].at));
  return widest;
}

std::vector<PatternSlot> pattern_slots(Pattern pattern, int count, float radius, const PatternSizes& sizes) {
  const float breadth = breadth_in(pattern, sizes);
  // Four shields make a square, with corner gaps as wide as the gaps of the other patterns.
  if (pattern == Pattern::cross4 && radius == 0 && sizes.shield > 4 * sizes.unit)
    radius = sizes.shield / 2 + sizes.subject / std::numbers::sqrt2_v<float>;
  std::vector<PatternSlot> slots =
      lay_out_pattern(pattern, {count, radius, breadth + sizes.subject, 2 * sizes.unit + sizes.subject / 4,
                                sizes.unit + sizes.subject + kSubjectMargin});
  if (can_close(pattern) && pattern != Pattern::airlock)
    std::ranges::max_element(slots, {}, [](const PatternSlot& slot) { return direction(slot.at).x; })->duty =
        Duty::gate;
  return slots;
}

}  // namespace maniple
