#include "units/traffic/load_routing.hpp"

#include <algorithm>

#include "units/traffic/settings.hpp"

namespace maniple {
namespace {

constexpr float kAlong = 0.5F;           // cosine
constexpr float kBesideEntrance = 0.7F;  // m
constexpr float kMaxDiscountedFiles = 5;
constexpr std::uint32_t kMaxWork = 4000;  // for each of a block's further searches
constexpr int kMaxSearches = 3;

/// The heaviest load in each direction, among some flows.
struct Streams {
  Vec2 heading;
  float passing = 0;
  float opposing = 0;
  float width = 0;

  void add(const Flow& flow) {
    const float agreement = dot(flow.heading, heading);
    if (std::abs(agreement) < kAlong || flow.is_in_junction) return;
    float& most = agreement > 0 ? passing : opposing;
    most = std::max(most, flow.load.bodies());
    width = std::max(width, flow.width);
  }

  /// The extra cost of one metre.
  float cost(float radius) const {
    const float files = 1 + std::floor(width / (traffic::kFileWidth * radius));
    if (width >= min_two_way_width(radius)) return traffic::kPassingCostInLanes * passing / files;
    const float against = traffic::kOpposingCost / std::min(files, kMaxDiscountedFiles);
    return (against * opposing + traffic::kPassingCost * passing) / files;
  }
};

Streams streams_at(const FlowTable& flows, const CrossSection& section) {
  Streams streams = {.heading = section.heading};
  flows.for_each_at(section.middle, [&](const Flow& flow) { streams.add(flow); });
  return streams;
}

/// The junctions at which a block would take turns with crowds.
struct Crossings {
  float cost = 0;                        ///< m
  std::span<const CrossSection> street;  ///< The street after the busiest junction.
};

Crossings crossings_of(const FlowTable& flows, std::span<const CrossSection> sections, float radius) {
  const auto is_junction = [](const CrossSection& section) { return section.kind == PassageKind::junction; };
  Crossings found;
  float worst = 0;
  for (auto next = std::ranges::find_if(sections, is_junction); next != sections.end();) {
    float bodies = 0;
    for (; is_junction(*next); ++next) {
      flows.for_each_at(next->middle, [&](const Flow& flow) {
        if (crosses(*next, flow, radius)) bodies = std::max(bodies, flow.load.bodies());
      });
    }
    const auto street = next;
    next = std::find_if(street + 1, sections.end(), [&](const CrossSection& section) {
      return is_junction(section) || !section.follows_on;
    });
    if (bodies >= traffic::kCrowd) found.cost += traffic::kCrossingCost * bodies;
    if (bodies > worst) found.street = {street, next};
    worst = std::max(worst, bodies);
    next = std::find_if(next, sections.end(), is_junction);
  }
  return found;
}

class LoadCosts final : public EntranceCosts {
 public:
  LoadCosts(const FlowTable& flows, Vec3 from, float radius, std::span<const CrossSection> avoided)
      : flows_(flows), from_(flat(from)), radius_(radius), avoided_(avoided) {}

  bool any_within(Vec2 min, Vec2 max) const override {
    return min.x < from_.x + traffic::kLoadHorizon && max.x > from_.x - traffic::kLoadHorizon &&
           min.z < from_.z + traffic::kLoadHorizon && max.z > from_.z - traffic::kLoadHorizon;
  }

  // Flows lie on the middle line of a passage. The side of a tile may cut a street in two, so that line is
  // looked for a little beyond the entrance's ends.
  float cost_of(const Entrance& entrance) const override {
    const float width = entrance.width();
    if (width > chokepoint_width(radius_) + kBesideEntrance) return 0;
    const Vec3 middle = lerp(entrance.right, entrance.left, 0.5F);
    if (std::ranges::any_of(avoided_, [&](const CrossSection& section) {
          return distance_3d(section.middle, middle) < section.width / 2;
        }))
      return traffic::kLoadHorizon;
    const Vec2 across = direction(offset_xz(entrance.left, entrance.right), {1, 0});
    const float margin = kBesideEntrance + section_spacing(0, width) / 2;
    const Vec2 reach = Vec2{std::abs(across.x), std::abs(across.z)} * (width / 2) + Vec2{margin, margin};
    const FlowCell low = cell_of(middle + -reach);
    const FlowCell high = cell_of(middle + reach);
    Streams streams = {.heading = -right_of(across)};
    for (std::int32_t x = low.x; x <= high.x; ++x) {
      for (std::int32_t z = low.z; z <= high.z; ++z)
        flows_.for_each_in({x, z}, middle.y, [&](const Flow& flow) { streams.add(flow); });
    }
    return streams.cost(radius_) * traffic::kEntranceLength;
  }

 private:
  const FlowTable& flows_;
  Vec2 from_;
  float radius_;
  std::span<const CrossSection> avoided_;
};

template <class Action>
void for_each_load_claim(std::span<const CrossSection> sections, const Load& load, const Action& action) {
  bool is_near = true;
  for (const CrossSection& section : sections) {
    if (section.ahead < -load.length) continue;
    is_near = is_near && (section.follows_on || section.ahead < traffic::kNearPassage);
    const float demand = is_near ? load.bodies : 0;
    action(section, {.radius = load.radius,
                     .load = load.bodies,
                     .demand = demand,
                     .full_width = !load.keeps_right && load.length > 0 ? demand : 0});
  }
}

}  // namespace

void count_load(FlowTable& flows, const Clock& clock, std::span<const CrossSection> sections,
                const Load& load) {
  for_each_load_claim(sections, load, [&](const CrossSection& section, const FlowClaim& claim) {
    claim_flow(flows, clock, section, claim);
  });
}

bool has_flows_for(const FlowTable& flows, std::span<const CrossSection> sections, const Load& load) {
  bool has_all = true;
  for_each_load_claim(sections, load, [&](const CrossSection& section, const FlowClaim& /*claim*/) {
    has_all = has_all && flow_of(flows, section) != kNoFlow;
  });
  return has_all;
}

void count_load(ClaimBuffer& claims, std::span<const CrossSection> sections, const Load& load) {
  for_each_load_claim(sections, load, [&](const CrossSection& section, const FlowClaim& claim) {
    claims.add(section, claim);
  });
}

void shift_load(FlowTable& flows, std::span<const CrossSection> sections, const Load& load) {
  for (const CrossSection& section : sections) {
    if (section.ahead < 0) continue;
    Headcount& count = flows.find_or_add(section, load.radius).load;
    count = {std::max(count.previous + load.bodies, 0.0F), std::max(count.current + load.bodies, 0.0F)};
  }
}

float load_cost(const FlowTable& flows, std::span<const CrossSection> sections, float radius) {
  float cost = 0;
  float last = -traffic::kEntranceLength;
  for (const CrossSection& section : sections) {
    if (section.ahead < 0 || section.kind == PassageKind::junction) continue;
    cost +=
        streams_at(flows, section).cost(radius) * std::min(section.ahead - last, traffic::kEntranceLength);
    last = section.ahead;
  }
  return cost;
}

bool is_clear_gain(float present, float other) {
  return other < present * (1 - traffic::kClearGain) - traffic::kMinGain;
}

bool meets_oncoming(const FlowTable& flows, std::span<const CrossSection> sections, float radius) {
  return std::ranges::any_of(sections, [&](const CrossSection& section) {
    return section.ahead >= 0 && can_split(section, radius) &&
           streams_at(flows, section).opposing >= traffic::kOncomingStream;
  });
}

std::optional<Answer> LoadRouter::find(const PathQuery& query, Route& route,
                                       std::span<const CrossSection> avoided) const {
  const LoadCosts costs(flows, query.from, radius, avoided);
  PathQuery loaded = query;
  loaded.costs = &costs;
  // A kept search would hold on to the old costs, and a pointer to them.
  nav.reset();
  const std::optional<Answer> found = nav.find(surface, loaded, route);
  nav.reset();
  return found;
}

float LoadRouter::total_cost(Vec3 from, Route& route, PassageList& passages) const {
  nav.find_chokepoints(surface, radius, from, route);
  passages.read(route, radius);
  const Crossing& crossing = route.crossing;
  const float beyond = crossing.link ? distance_xz(crossing.from, crossing.to) + crossing.beyond : 0;
  return route.length + beyond + load_cost(flows, passages.sections(), radius);
}

float LoadRouter::choose_lighter_route(Vec3 from, Route& route, PassageList& passages) const {
  std::vector<CrossSection> avoided;
  const auto cost_of = [&](Route& way) {
    const float cost = total_cost(from, way, passages);
    passages.read(way, radius, meets_oncoming(flows, passages.sections(), radius));
    const Crossings crossings = crossings_of(flows, passages.sections(), radius);
    if (crossings.cost > 0) avoided.insert(avoided.end(), crossings.street.begin(), crossings.street.end());
    return cost + crossings.cost;
  };
  const float shortest = route.length;
  float least = cost_of(route);
  Route other;
  // A search cannot see crossings, so each later search avoids the streets that earlier crossings led to.
  avoided.clear();
  for (int search = 0; search < kMaxSearches && least > shortest + traffic::kMinGain; ++search) {
    if (find({.from = from, .to = route.end, .max_work = kMaxWork}, other, avoided) != Answer::yes ||
        other.crossing.link)
      break;
    const std::size_t known = avoided.size();
    if (const float cost = cost_of(other); cost < least - traffic::kMinGain) {
      least = cost;
      route = other;
    }
    if (avoided.size() == known) break;
  }
  passages.read(route, radius);
  return route.length - shortest;
}

}  // namespace maniple
