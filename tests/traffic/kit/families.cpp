#include "traffic/kit/families.hpp"

#include <algorithm>
#include <array>
#include <iomanip>
#include <map>
#include <sstream>

#include "base/angle.hpp"
#include "traffic/kit/layouts.hpp"

namespace maniple::traffic_kit {
namespace {

constexpr std::array kWidths = {1.2F, 1.5F, 2.0F, 2.6F, 3.2F, 4.0F, 6.0F, 8.0F};  // m
constexpr std::array kSpeeds = {1.5F, 2.5F, 3.5F, 3.5F, 5.0F, 8.0F};              // m/s
constexpr std::array kRadii = {0.25F, 0.4F, 0.6F, 0.9F};                          // m
constexpr float kLeeway = 0.39F;  // m beyond a body's own width that it needs, after the bake's rounding

enum class Crowd : std::uint8_t { units, squads, both };
constexpr std::array kCrowdNames = {"units", "squads", "units and squads"};

Layout lay_out_door_or_streets(float width, Rng& rng) {
  return rng.one_in(2) ? lay_out_door(width, rng) : lay_out_streets(width, rng);
}

struct Family {
  const char* name;
  Layout (*lay_out)(float width, Rng& rng);
  Mover mover = Mover::simulated;
};

constexpr std::array<Family, 8> kFamilies = {{{"doors", lay_out_door},
                                              {"streets", lay_out_streets},
                                              {"junctions", lay_out_junction},
                                              {"rings", lay_out_ring},
                                              {"rooms", lay_out_rooms},
                                              {"mazes", lay_out_maze},
                                              {"links", lay_out_links},
                                              {"hosted", lay_out_door_or_streets, Mover::host_collides}}};

/// The parameters that are drawn once for a start.
struct Params {
  float width = 0;
  Crowd crowd = Crowd::units;
  float degrees = 0;  ///< The level's rotation.
  float speed = 0;    ///< 0 if each group has its own.
  bool mixes_radii = false;
};

Params draw_params(unsigned seed, Rng& rng) {
  return {.width = kWidths.at(seed % kWidths.size()),
          .crowd = static_cast<Crowd>(seed % kCrowdNames.size()),
          .degrees = rng.one_in(4) ? 0 : static_cast<float>(rng.below(360) - 180),
          .speed = rng.one_in(5) ? 0 : rng.among(kSpeeds),
          .mixes_radii = rng.one_in(4)};
}

std::string summary_of(const Params& params) {
  std::ostringstream text;
  text << params.width << " m, " << kCrowdNames.at(static_cast<std::size_t>(params.crowd)) << ", ";
  if (params.speed > 0) text << params.speed << " m/s";
  text << (params.speed > 0 ? "" : "mixed speeds") << (params.mixes_radii ? ", mixed radii" : "")
       << ", turned " << params.degrees;
  return text.str();
}

Vec3 turned_point(Vec3 point, Vec2 turn) { return with_y(turned(turn, flat(point)), point.y); }

/// Fills a scene with the groups of a layout.
class Populator {
 public:
  Populator(const Params& params, int most_abreast, Rng& rng, Scene& scene)
      : params_(params),
        turn_(rotation(radians(params.degrees))),
        most_abreast_(most_abreast),
        rng_(rng),
        scene_(scene) {}

  void add_journey(const Journey& journey) {
    if (!journey.suits_squads && params_.crowd == Crowd::squads) return;
    const SquadDef group = draw_group(journey.from);
    if (journey.suits_squads && draws_squad()) {
      add_actor(scene_, ActorKind::squad, group,
                MoveDef{.to = anchor(group, journey.to), .facing = facing(journey.to)});
      return;
    }
    for (int i = 0; i < group.count; ++i) {
      pools_[{journey.pool, group.profile.radius}].push_back(scene_.orders.size());
      add_unit(group, journey.from, i, MoveDef{.to = place(group, journey.to, i)});
    }
  }

  void add_parked(const Plot& plot) {
    const SquadDef group = draw_group(plot);
    if (draws_squad()) {
      add_actor(scene_, ActorKind::squad, group, {});
      return;
    }
    for (int i = 0; i < group.count; ++i) add_unit(group, plot, i, {});
  }

  void shuffle_goals() {
    for (const auto& [pool, orders] : pools_) {
      std::vector<MoveDef> moves;
      for (const std::size_t order : orders) moves.push_back(scene_.orders[order].move);
      shuffle(moves, rng_);
      for (std::size_t i = 0; i < orders.size(); ++i) scene_.orders[orders[i]].move = moves[i];
    }
  }

 private:
  bool draws_squad() {
    return params_.crowd == Crowd::both ? rng_.one_in(2) : params_.crowd == Crowd::squads;
  }

  /// A random block that fits the plot, of bodies that fit the chokepoints.
  SquadDef draw_group(const Plot& plot) {
    Profile profile = {.speed = params_.speed > 0 ? params_.speed : rng_.among(kSpeeds)};
    if (params_.mixes_radii) {
      const auto fits = [&](float radius) { return 2 * radius + kLeeway <= params_.width; };
      profile.radius = kRadii.at(rng_.below(static_cast<int>(std::ranges::count_if(kRadii, fits))));
    }
    SquadDef group = {.facing = facing(plot), .profile = profile};
    group.spacing = std::max(group.spacing, 2 * profile.radius + 0.4F);
    const int room = 1 + static_cast<int>((plot.side - 2 * profile.radius - kLeeway) / group.spacing);
    const auto draw_size = [&] { return std::min(room, most_abreast_ - rng_.below(most_abreast_ / 2 + 1)); };
    group.per_row = draw_size();
    group.count = group.per_row * draw_size();
    group.at = anchor(group, plot);
    return group;
  }

  void add_unit(const SquadDef& group, const Plot& plot, int index, const std::optional<MoveDef>& move) {
    add_actor(scene_, ActorKind::unit,
              {.at = place(group, plot, index), .facing = group.facing, .profile = group.profile}, move);
  }

  Vec3 facing(const Plot& plot) const { return with_y(turned(turn_, plot.facing)); }

  /// The middle of the front rank of a block that is centred on the plot.
  Vec3 anchor(const SquadDef& group, const Plot& plot) const {
    const int ranks = group.count / group.per_row;
    return turned_point(plot.centre + plot.facing * (static_cast<float>(ranks - 1) * group.spacing / 2),
                        turn_);
  }

  Vec3 place(const SquadDef& group, const Plot& plot, int index) const {
    const int rank = index / group.per_row;
    const Vec2 offset = {static_cast<float>(-rank),
                         static_cast<float>(2 * (index % group.per_row) + 1 - group.per_row) / 2};
    return anchor(group, plot) + turned(flat(facing(plot)), offset * group.spacing);
  }

  Params params_;
  Vec2 turn_;
  int most_abreast_;
  Rng& rng_;
  Scene& scene_;
  std::map<std::pair<int, float>, std::vector<std::size_t>> pools_;  ///< Orders, by pool and radius.
};

void add_level(const Layout& layout, Vec2 turn, Start& start) {
  start.mesh = checked(make_level({}, {.boxes = layout.boxes})).mesh();
  for (Vec3& at : start.mesh.vertices) at = turned_point(at, turn);
  for (LinkDef link : layout.links) {
    link.from = turned_point(link.from, turn);
    link.to = turned_point(link.to, turn);
    start.scene.pieces.push_back(
        {.kind = PieceKind::link, .name = "link" + std::to_string(start.scene.pieces.size()), .link = link});
  }
}

/// The bake's cell size in m. A coarse bake is quick, but closes a turned passage that a body only just fits.
float cell_for(const Scene& scene, float width) {
  const auto is_tight = [&](const Actor& actor) { return width - 2 * actor.def.profile.radius < 0.65F; };
  return std::ranges::any_of(scene.actors, is_tight) ? 0.05F : 0.1F;
}

/// s in which every body can pass one place, in as many files as the width has room for.
double queueing_of(const Scene& scene, const Layout& layout, float width) {
  constexpr float kHeadway = 3;  // m from one body to the next, generous so that only a jam runs out of time
  double seconds = 0;
  for (const Actor& actor : scene.actors) {
    const float files = std::max(1.0F, width / (4 * actor.def.profile.radius));
    const float each = (kHeadway / actor.def.profile.speed + 0.5F) / files + layout.passing;
    seconds += static_cast<double>(each) * actor.def.count;
  }
  return seconds;
}

}  // namespace

std::vector<std::string> family_names() {
  std::vector<std::string> names;
  names.reserve(kFamilies.size());
  for (const Family& family : kFamilies) names.emplace_back(family.name);
  return names;
}

Start make_start(const std::string& family, unsigned seed) {
  const auto* const found = std::ranges::find(kFamilies, family, &Family::name);
  if (found == kFamilies.end()) throw std::runtime_error("there is no family \"" + family + "\"");
  Rng rng(seed * 100 + static_cast<unsigned>(found - kFamilies.begin()));
  const Params params = draw_params(seed, rng);
  const Layout layout = found->lay_out(params.width, rng);

  Start start = {family + "-" + std::to_string(seed), summary_of(params), {.seed = seed}, {}, found->mover};
  add_level(layout, rotation(radians(params.degrees)), start);
  Populator populator(params, layout.most_abreast, rng, start.scene);
  for (const Journey& journey : layout.journeys) populator.add_journey(journey);
  for (const Plot& plot : layout.parked) populator.add_parked(plot);
  populator.shuffle_goals();
  if (!layout.parked.empty()) start.summary += ", friends parked";
  start.scene.level.cell = cell_for(start.scene, params.width);
  start.queueing = queueing_of(start.scene, layout, params.width);
  return start;
}

}  // namespace maniple::traffic_kit
