#include "commands/audit/plan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "commands/audit/sample_points.hpp"
#include "simulation/sample_formations.hpp"

namespace maniple::cli::audit {
namespace {

Error mistake(const Scene& scene, std::string_view cause) {
  return {ErrorCode::invalid_argument, fmt::format("{}: {}", scene.path, cause)};
}

Error unknown(const Scene& scene, std::string_view what, const std::string& name,
              const std::vector<std::string>& known) {
  return mistake(
      scene, fmt::format("--{0} \"{1}\" is no {0} of this scene; {2}", what, name,
                         known.empty() ? "it has none" : fmt::format("it has {}", fmt::join(known, ", "))));
}

/// The level and its scenery at tick 0. A trial has no use for sight, so whatever stops bodies is made to
/// stop sight too, and the ledge probe's rays find it.
Scene scenery_only(const Scene& scene) {
  Scene base = {.path = scene.path, .seed = scene.seed, .tick_rate = scene.tick_rate, .level = scene.level};
  for (Piece piece : scene.pieces) {
    if (piece.kind > PieceKind::link || scene.tick_at(piece.time) > 0 ||
        piece.obstacle.blocks == Blocks::sight)
      continue;
    piece.obstacle.blocks = Blocks::both;
    piece.geometry.import.see_through.clear();
    for (Box& box : piece.geometry.boxes)
      box.blocks = box.blocks == Blocks::bodies ? Blocks::both : box.blocks;
    base.pieces.push_back(std::move(piece));
  }
  return base;
}

/// The body, its shield and its role as a Blocker, without any autonomy.
Actor passive_copy(ActorKind kind, const Profile& own, Filter filter, const Scene& base) {
  Profile profile = {own.radius, own.height, own.step, own.slope, own.speed, own.tolerance, own.settle};
  if (kind == ActorKind::unit) {
    profile.shield = own.shield;
    if (own.role == Role::blocker) profile.role = own.role;
  }
  const auto is_unused = [&](const std::string& tag) {
    return std::ranges::none_of(base.pieces,
                                [&](const Piece& piece) { return std::ranges::count(piece.tags, tag) > 0; });
  };
  std::erase_if(filter.avoids, is_unused);
  std::erase_if(filter.ignores, is_unused);
  return {.kind = kind, .def = {.profile = profile}, .filter = std::move(filter)};
}

Result<std::vector<Actor>> unit_types_of(const Scene& scene, const std::string& chosen, const Scene& base) {
  std::vector<Actor> unit_types;
  const auto add_type = [&](const Profile& profile, const Filter& filter) {
    if (profile.operation != Operation::stationary || !chosen.empty())
      unit_types.push_back(passive_copy(ActorKind::unit, profile, filter, base));
  };
  for (const Actor& actor : scene.actors) {
    if (chosen.empty() && actor.kind == ActorKind::unit && actor.def.profile.role != Role::custodian)
      add_type(actor.def.profile, actor.filter);
  }
  if (!unit_types.empty()) return unit_types;
  std::vector<std::string> known;
  for (const NamedProfile& named : scene.profiles) {
    known.push_back(named.name);
    const bool is_a_players = std::ranges::any_of(scene.actors, [&](const Actor& actor) {
      return actor.kind == ActorKind::player && actor.profile == named.name;
    });
    if (chosen.empty() ? !is_a_players : named.name == chosen) add_type(named.profile, named.filter);
  }
  if (unit_types.empty() && !chosen.empty()) return unknown(scene, "profile", chosen, known);
  if (unit_types.empty()) add_type({}, {});
  return unit_types;
}

template <class T>
void sort_unique(std::vector<T>& values) {
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

void fill_defaults(Settings& settings, const Scene& scene) {
  if (settings.patterns.empty()) {
    for (Pattern pattern{}; can_close(pattern); pattern = static_cast<Pattern>(settings.patterns.size()))
      settings.patterns.push_back(pattern);
  }
  if (settings.subject_radii.empty()) {
    for (const Actor& actor : scene.actors) {
      if (actor.kind == ActorKind::player) settings.subject_radii.push_back(actor.def.profile.radius);
    }
  }
  if (settings.subject_radii.empty()) settings.subject_radii = {PlayerDef{}.profile.radius};
  constexpr float kWalkingSpeed = 1.4F;  // m/s
  if (settings.subject == Behaviour::walks && settings.subject_speed == 0)
    settings.subject_speed = kWalkingSpeed;
  if (settings.subject != Behaviour::stands) settings.track = true;
  sort_unique(settings.patterns);
  sort_unique(settings.subject_radii);
}

Result<std::vector<int>> counts_of(const Settings& settings, const Scene& scene) {
  const Result<std::vector<FormationInfo>> usual = sample_formations();
  if (!usual) return usual.error();
  std::vector<int> counts;
  for (const Pattern pattern : settings.patterns) {
    if (pattern == Pattern::cinematic)
      return mistake(scene, "--patterns has cinematic, which only chooses among others; name those instead");
    const Status valid = check(FormDef{.pattern = pattern,
                                       .count = settings.count,
                                       .radius = settings.radius,
                                       .assembly = settings.assembly,
                                       .track = settings.track});
    if (!valid) return mistake(scene, "--" + valid.error().message);
    const std::size_t own = (*usual)[static_cast<std::size_t>(pattern)].slots.size();
    counts.push_back(settings.count > 0 ? settings.count : static_cast<int>(own));
  }
  return counts;
}

Result<std::optional<Volume>> zone_of(const Scene& scene, const std::string& name) {
  if (name.empty()) return std::optional<Volume>();
  std::vector<std::string> known;
  for (const Piece& piece : scene.pieces) {
    if (piece.kind != PieceKind::zone) continue;
    if (piece.name == name) return std::optional(piece.zone.volume);
    known.push_back(piece.name);
  }
  return unknown(scene, "zone", name, known);
}

std::string fingerprint_of(const Plan& plan, const Level& level, const World& world) {
  Scene bodies = {.seed = plan.base.seed, .tick_rate = plan.base.tick_rate, .actors = plan.unit_types};
  bodies.actors.push_back(plan.subject);
  std::string text = fmt::format("{} {} {} {}", level.identity(), plan.base.level.cell, world.hash(),
                                 format_scene(bodies, {}));
  for (const Vec3 point : plan.points) text += fmt::format("{} {} {} ", point.x, point.y, point.z);
  // FNV-1a: `std::hash` differs between machines.
  std::uint64_t digest = 0xcbf29ce484222325;
  for (const char letter : text) digest = (digest ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
  return fmt::format("{:016x}", digest);
}

}  // namespace

Result<Plan> make_plan(const Scene& scene, Settings settings) {
  fill_defaults(settings, scene);
  if (const auto zone = zone_of(scene, settings.zone); !zone) return zone.error();
  Plan plan = {.settings = std::move(settings), .base = scenery_only(scene)};
  Result<std::vector<Actor>> unit_types = unit_types_of(scene, plan.settings.profile, plan.base);
  if (!unit_types) return unit_types.error();
  plan.unit_types = *std::move(unit_types);
  Result<std::vector<int>> counts = counts_of(plan.settings, scene);
  if (!counts) return counts.error();
  plan.counts = *std::move(counts);

  const auto player = std::ranges::find(scene.actors, ActorKind::player, &Actor::kind);
  plan.subject = player == scene.actors.end()
                     ? passive_copy(ActorKind::player, PlayerDef{}.profile, {}, plan.base)
                     : passive_copy(ActorKind::player, player->def.profile, player->filter, plan.base);
  const auto is_taken = [&](const Piece& piece) {
    return std::ranges::any_of(std::array{"player", "unit", "trial"},
                               [&](const char* word) { return piece.name.starts_with(plan.prefix + word); });
  };
  while (std::ranges::any_of(plan.base.pieces, is_taken)) plan.prefix += "audit_";
  plan.subject.name = plan.prefix + "player";
  return plan;
}

Status complete_plan(Plan& plan, const Scene& scene, Level& level) {
  std::vector<Profile> bodies;
  bodies.reserve(plan.unit_types.size() + plan.settings.subject_radii.size());
  for (const Actor& unit : plan.unit_types) bodies.push_back(unit.def.profile);
  for (const float radius : plan.settings.subject_radii)
    bodies.emplace_back(plan.subject.def.profile).radius = radius;
  for (const Profile& body : bodies) {
    const Result<const Surface*> surface = level.surface({body.radius, body.height, body.step, body.slope});
    if (!surface) return mistake(scene, surface.error().message);
  }

  Result<Stage> stage = Stage::open(plan.base, level);
  if (!stage) return stage.error();
  Result<Mesh> mesh = whole_mesh(plan.base, level);
  if (!mesh) return mesh.error();
  plan.mesh = *std::move(mesh);
  Profile slimmest = plan.subject.def.profile;
  slimmest.radius = plan.settings.subject_radii.front();
  Result<std::vector<Vec3>> points =
      choose_points(plan.mesh, stage->world(), slimmest, plan.settings, *zone_of(scene, plan.settings.zone));
  if (!points) return mistake(scene, points.error().message);
  plan.points = *std::move(points);
  plan.fingerprint = fingerprint_of(plan, level, stage->world());
  return Done{};
}

}  // namespace maniple::cli::audit
