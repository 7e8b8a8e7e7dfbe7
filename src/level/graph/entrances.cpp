#include "level/graph/entrances.hpp"

#include <algorithm>
#include <tuple>

namespace maniple::nav {
namespace {

// A path through the nearest point is longer than the best by about the square of its miss, over the length
// of its legs. So points are far apart, except near a corner, where a leg is short.
constexpr double kSpacing = 4;         // m
constexpr double kCostSpacing = 1.25;  // m, where the cost changes and a path bends
constexpr double kOnePoint = 0.5;      // m; an entrance this narrow has only its middle
constexpr double kOffTheWall = 0.01;   // m
// m from an entrance within which a wall's corner gets a point opposite it
constexpr double kNearCorner = 1.5;
constexpr double kCornerServed = 0.6;  // m; a corner needs no point of its own if one is this near
constexpr double kTouching = 1e-5;     // m

struct Span {
  std::array<std::uint32_t, 2> regions{};
  std::uint32_t polygon = 0;
  const Portal* portal = nullptr;
};

bool continues(const Portal& first, const Portal& second) {
  return norm(second.a - first.b) < kTouching && std::abs(second.a_height - first.b_height) < 1 &&
         dot(normalised(first.b - first.a), normalised(second.b - second.a)) > 1 - kTouching;
}

/// Moves to the front the first span and those in line with it, in order, and returns them.
std::span<Span> take_entrance(std::span<Span> spans) {
  auto end = spans.begin() + 1;
  const auto others =
      std::find_if(end, spans.end(), [&](const Span& one) { return one.regions != spans[0].regions; });
  for (auto next = end; next != others;) {
    const bool is_after = continues(*(end - 1)->portal, *next->portal);
    if (!is_after && !continues(*next->portal, *spans[0].portal)) {
      ++next;
      continue;
    }
    std::rotate(is_after ? end : spans.begin(), next, next + 1);
    next = ++end;
  }
  return {spans.begin(), end};
}

class Sampler {
 public:
  Sampler(const NavTile& tile, const CarvedTile& beyond, std::span<const Span> spans)
      : carved_(*tile.carved),
        beyond_(beyond),
        square_(square_of(tile.key)),
        spans_(spans),
        right_(spans.front().portal->a),
        left_(spans.back().portal->b),
        along_(normalised(left_ - right_)),
        width_(norm(left_ - right_)) {}

  void append_points(std::vector<EntrancePoint>& points) {
    if (width_ < kOnePoint) {
      places_.push_back(width_ / 2);
    } else {
      space_evenly();
      for (const Span& span : spans_) {
        serve_corners(carved_.outlines[span.polygon]);
        serve_corners(beyond_.outlines[span.portal->polygon]);
      }
    }
    for (const double place : places_) {
      const auto span = std::find_if(spans_.begin(), spans_.end() - 1, [&](const Span& one) {
        return dot(one.portal->b - right_, along_) >= place;
      });
      const Portal& portal = *span->portal;
      points.push_back({nearest_between(portal.a, portal.b, right_ + along_ * place),
                        right_,
                        left_,
                        {span->polygon, portal.polygon}});
    }
  }

 private:
  /// An entrance that ends at a corner of its tile goes on in the next tile, which has points of its own.
  double inset_at(Point end) const {
    const bool is_tile_corner = (end.x == square_.min.x || end.x == square_.max.x) &&
                                (end.z == square_.min.z || end.z == square_.max.z);
    return is_tile_corner ? std::min(kSpacing, width_) / 2 : kOffTheWall;
  }

  void space_evenly() {
    const bool bends =
        carved_.polygons[spans_[0].polygon].cost != beyond_.polygons[spans_[0].portal->polygon].cost;
    const double first = inset_at(right_);
    const double rest = width_ - inset_at(left_) - first;
    const int gaps = ceil_to_int(static_cast<float>(rest / (bends ? kCostSpacing : kSpacing)));
    for (int gap = 0; gap <= gaps; ++gap) places_.push_back(first + rest * gap / std::max(gaps, 1));
  }

  void serve_corners(Outline outline) {
    for (const Point corner : outline) {
      const double place = dot(corner - right_, along_);
      const double aside = std::abs(cross(along_, corner - right_));
      const auto serves = [&](double other) { return std::abs(other - place) < kCornerServed + aside / 2; };
      if (aside > kTouching && aside < kNearCorner && place > kOffTheWall && place < width_ - kOffTheWall &&
          std::ranges::none_of(places_, serves))
        places_.push_back(place);
    }
  }

  const CarvedTile& carved_;
  const CarvedTile& beyond_;
  Bounds square_;
  std::span<const Span> spans_;
  Point right_;
  Point left_;
  Point along_;
  double width_;
  std::vector<double> places_;  ///< m from the right end
};

}  // namespace

std::vector<EntrancePoint> entrance_points(const NavTile& tile, std::uint8_t dir, const CarvedTile& beyond) {
  std::vector<Span> spans;
  for (std::uint32_t polygon = 0; polygon < tile.carved->polygons.size(); ++polygon) {
    const std::uint32_t region = tile.carved->polygons[polygon].region;
    for (const Portal& portal : tile.connections->portals[polygon]) {
      if (region == kNone || portal.dir != dir || portal.kind != FloorKind::open) continue;
      const std::uint32_t other = beyond.polygons[portal.polygon].region;
      if (dir != kSelf || region < other) spans.push_back({{region, other}, polygon, &portal});
    }
  }
  std::ranges::sort(spans, {}, [](const Span& span) { return std::tuple(span.regions, span.portal); });
  std::vector<EntrancePoint> points;
  for (std::span<Span> rest = spans; !rest.empty();) {
    const std::span<const Span> entrance = take_entrance(rest);
    Sampler(tile, beyond, entrance).append_points(points);
    rest = rest.subspan(entrance.size());
  }
  return points;
}

}  // namespace maniple::nav
