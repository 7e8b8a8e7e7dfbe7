#include "formations/wall_survey.hpp"

#include <algorithm>
#include <optional>
#include <tuple>

#include "base/angle.hpp"
#include "formations/members.hpp"
#include "formations/wall_probe.hpp"
#include "units/ai/ai_control.hpp"

namespace maniple {
namespace {

constexpr float kSampleSpacing = 0.5F;  // subject radii between samples along an edge
constexpr float kEdgeSlack = 0.35F;     // m by which an edge may be further from its wall than the radius
constexpr float kFanAngle = 0.7F;       // radians to each side, for the corners that edges cut
constexpr float kSharpCosine = 0.5F;    // cosine of the turn at a corner
constexpr int kCornerRays = 14;
constexpr float kCornerFan = 1.6F;  // radians to each side; a crevice may run on along either edge
constexpr int kBisections = 7;
constexpr float kEdgeQuerySpacing = 2;  // m between edge queries
constexpr std::uint32_t kRaysInATick = 200;
constexpr std::uint32_t kAllProbed = ~0U;

auto sort_key_of(const Edge& edge) {
  return std::tuple(edge.from.x, edge.from.z, edge.from.y, edge.to.x, edge.to.z, edge.to.y);
}

/// The range of heights at which the formation stands.
std::ranges::minmax_result<float> heights_of(const Formation& formation) {
  std::ranges::minmax_result<float> heights = {formation.centre.y, formation.centre.y};
  for (const FormationSlot& slot : formation.slots) {
    if (!is_spare(formation, slot))
      heights = {std::min(heights.min, slot.at.y), std::max(heights.max, slot.at.y)};
  }
  return heights;
}

class WallScanner {
 public:
  WallScanner(Formation& formation, Row subject, const FormationContext& ctx)
      : formation_(formation),
        survey_(formation.survey),
        ctx_(ctx),
        surface_(ctx.bodies.surface(subject)),
        body_(ctx.bodies.rows[subject].params),
        reach_(reach_of(ctx.registry, ctx.agents, ctx.ai, formation) + kSurveyMargin),
        low_(heights_of(formation).min),
        high_(heights_of(formation).max),
        probe_(formation, subject, low_, high_, ctx) {}

  /// Goes on along the edges from where the last call stopped, until it has cast `max_rays`.
  void probe(std::uint32_t max_rays) {
    if (survey_.probed == 0 || survey_.reach != reach_) survey_ = {.reach = reach_};
    origin_ = surface_.locate(formation_.centre, body_.radius + formation_.widest.radius);
    if (survey_.probed == kAllProbed) return;
    const std::vector<Edge> all = edges();
    std::uint32_t first = 0;
    for (const Edge& edge : all) {
      const auto samples = static_cast<std::uint32_t>(
          std::max(1, ceil_to_int(distance_xz(edge.from, edge.to) / (kSampleSpacing * body_.radius))));
      // The place after an edge's samples is its corner.
      for (; survey_.probed <= first + samples; ++survey_.probed) {
        if (probe_.rays() >= max_rays) return;
        if (const std::uint32_t sample = survey_.probed - first; sample < samples) {
          survey_edge(edge, (static_cast<float>(sample) + 0.5F) / static_cast<float>(samples));
        } else if (const auto next = std::ranges::find(all, edge.to, &Edge::from); next != all.end()) {
          survey_corner(edge, *next);
        }
      }
      first += samples + 1;
    }
    survey_.probed = kAllProbed;
  }

  void finish() {
    probe(kAllProbed);
    survey_.is_current = true;
    for (const Link& link : ctx_.scenery.links) {
      if ((link.tags & body_.avoids) != 0) continue;
      add_link_exit(link.from);
      if (link.two_way) add_link_exit(link.to);
    }
    for (std::vector<Vec2>* points : {&survey_.walls, &survey_.open_edges})
      std::ranges::sort(*points, {}, [](Vec2 point) { return std::pair(point.x, point.z); });
    for (const FormationSlot& slot : formation_.slots)
      survey_.height_changes.push_back(height_change_at(slot));
  }

 private:
  /// On a slope the edges of one floor are at many heights, so this also queries along the way to each slot.
  std::vector<Edge> edges() {
    std::vector<Edge> all;
    std::vector<Edge> some;
    surface_.edges_near(formation_.centre, reach_, all);
    for (const FormationSlot& slot : formation_.slots) {
      if (is_spare(formation_, slot) || std::abs(slot.at.y - formation_.centre.y) < body_.step) continue;
      const int queries = ceil_to_int(distance_xz(formation_.centre, slot.at) / kEdgeQuerySpacing);
      for (int query = 1; query <= queries; ++query) {
        surface_.edges_near(
            lerp(formation_.centre, slot.at, static_cast<float>(query) / static_cast<float>(queries)),
            kEdgeQuerySpacing + kSurveyMargin, some);
        all.insert(all.end(), some.begin(), some.end());
      }
    }
    std::ranges::sort(all, {}, sort_key_of);
    const auto duplicates = std::ranges::unique(all, {}, sort_key_of);
    all.erase(duplicates.begin(), duplicates.end());
    return all;
  }

  float height_change_at(const FormationSlot& slot) {
    const std::optional<Row> row = ctx_.registry.find_row(slot.who);
    const float shield = row ? conduct_of(ctx_.agents, ctx_.ai, *row).shield : 0;
    return height_change_round(surface_, ctx_.nav, slot.at,
                               std::max(formation_.widest.radius, shield / 2) + body_.radius);
  }

  bool has_point_near(const std::vector<Vec2>& points, Vec2 point) const {
    const float apart = kSampleSpacing * body_.radius / 2;
    return std::ranges::any_of(points,
                               [&](Vec2 other) { return length_squared(other - point) < square(apart); });
  }

  void survey_edge(const Edge& edge, float share) {
    const Vec2 out = -right_of(direction(offset_xz(edge.from, edge.to)));
    Vec3 foot = lerp(edge.from, edge.to, share);
    if (out == Vec2{} || distance_xz(foot, formation_.centre) > reach_) return;
    if (const Place place = surface_.locate(foot + out * -0.02F, 0.1F); place.found == Answer::yes)
      foot = place.at;
    probe_.take_unknown();
    const Opening opening = probe_edge(foot, out);
    const bool is_unknown =
        probe_.take_unknown() || surface_.ground(foot + out * 0.1F).found == Answer::unknown;
    if (is_unknown || opening != Opening::none)
      add_exit(foot, is_unknown ? Opening::unknown_terrain : opening);
  }

  /// A sharp corner of the floor points into a crevice, whose walls are too far from any edge for
  /// `survey_edge` to find. Casts a fan of rays into the crevice.
  void survey_corner(const Edge& edge, const Edge& next) {
    const Vec2 in = direction(offset_xz(edge.from, edge.to));
    const Vec2 on = direction(offset_xz(next.from, next.to));
    const bool is_sharp = dot(in, on) < kSharpCosine && dot(right_of(in), on) > 0;
    if (!is_sharp || distance_xz(edge.to, formation_.centre) > reach_) return;
    const Vec2 ahead = direction(in - on);
    for (int ray = 0; ray <= kCornerRays; ++ray) {
      const Vec2 turn = rotation(kCornerFan * (2 * static_cast<float>(ray) / kCornerRays - 1));
      find_wall(edge.to, turned(ahead, turn), 3 * body_.radius + kEdgeSlack);
    }
  }

  Opening probe_edge(Vec3 foot, Vec2 out) {
    const float margin = kOtherFloorHeight * body_.height;
    if (foot.y > high_ + margin || foot.y < low_ - margin) return Opening::other_floor;
    const float range = body_.radius + kEdgeSlack;
    const bool has_wall = find_wall(foot, out, range);
    for (const float angle : {-kFanAngle, kFanAngle}) {
      const Vec2 turn = rotation(angle);
      find_wall(foot, turned(out, turn), range / turn.x);
    }
    const Vec2 edge_point = offset_xz(formation_.centre, foot) + out * body_.radius;
    const bool is_barred = has_wall && std::abs(foot.y - formation_.centre.y) < 0.9F * body_.height;
    if (!is_barred && !has_point_near(survey_.open_edges, edge_point))
      survey_.open_edges.push_back(edge_point);
    return has_wall ? Opening::none : probe_.opening_at(foot, out, range);
  }

  /// Records the wall in that direction, if there is one.
  bool find_wall(Vec3 foot, Vec2 way, float range) {
    const std::optional<float> far = probe_.distance_to_wall(foot, way, range, kBisections);
    if (!far) return false;
    if (std::abs(foot.y - formation_.centre.y) >= 0.9F * body_.height) return true;
    const Vec2 point = offset_xz(formation_.centre, foot) + way * *far;
    if (has_point_near(survey_.walls, point)) return true;
    if (probe_.can_stand_at(formation_.centre + point)) return false;
    survey_.walls.push_back(point);
    return true;
  }

  void add_link_exit(Vec3 end) {
    if (distance_xz(end, formation_.centre) > reach_ + kLinkReach) return;
    const Place place = surface_.locate(end, kLinkReach + body_.radius);
    const bool is_level = place.at.y < high_ + body_.height / 2 && place.at.y > low_ - body_.height / 2;
    if (place.found == Answer::yes && is_level) add_exit(place.at, Opening::link);
  }

  /// Records an exit if the subject can reach it. The drops round the top of a crate often cannot be reached.
  void add_exit(Vec3 at, Opening kind) {
    const auto is_same = [&](const Exit& other) {
      return distance_3d(other.at, at) < kSampleSpacing * body_.radius;
    };
    if (std::ranges::any_of(survey_.exits, is_same)) return;
    const bool can_ask = origin_.found == Answer::yes && surface_.trace(at, at).clear == Answer::yes;
    if (!can_ask || ctx_.nav.find_nearby(surface_, origin_.at, at, ctx_.scratch) != Answer::no)
      survey_.exits.push_back({at, kind});
  }

  const Formation& formation_;
  WallSurvey& survey_;
  const FormationContext& ctx_;
  const Surface& surface_;
  const BodyParams& body_;
  float reach_;
  float low_;
  float high_;
  WallProbe probe_;
  Place origin_;
};

}  // namespace

void advance_survey(Formation& formation, Row subject, const FormationContext& ctx) {
  if (formation.survey.probed != kAllProbed) WallScanner(formation, subject, ctx).probe(kRaysInATick);
}

void finish_survey(Formation& formation, Row subject, const FormationContext& ctx) {
  WallScanner(formation, subject, ctx).finish();
}

}  // namespace maniple
