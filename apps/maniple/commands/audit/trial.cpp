#include "commands/audit/trial.hpp"

#include <fmt/core.h>

#include "commands/audit/runaway.hpp"

namespace maniple::cli::audit {
namespace {

constexpr float kFlightStep = 1;  // m between the points of a flight that are kept

/// Each point has its own facing, so that patterns meet walls at all angles.
Vec3 facing_at(std::size_t point) {
  constexpr std::array<Vec3, 7> kFacings = {
      {{1, 0, 0}, {-1, 0, 1}, {0, 0, -1}, {1, 0, 2}, {-1, 0, 0}, {3, 0, -1}, {0, 0, 1}}};
  return kFacings[point % kFacings.size()];
}

std::vector<Vec3> link_ends_for(const Plan& plan) {
  std::vector<Vec3> ends;
  for (const Piece& piece : plan.base.pieces) {
    if (piece.kind != PieceKind::link ||
        std::ranges::find_first_of(piece.tags, plan.subject.filter.avoids) != piece.tags.end())
      continue;
    ends.push_back(piece.link.from);
    if (piece.link.two_way) ends.push_back(piece.link.to);
  }
  return ends;
}

/// Steps until the formation fails or says whether it contains, which its timeout makes sure of.
void play_to_result(Stage& stage, const std::string& formation, Id subject, Runaway runaway, Trial& trial) {
  World& world = stage.world();
  PositionHistory history;
  while (trial.tick == 0 && !stage.finished()) {
    if (const std::optional<Vec3> to = runaway.steer()) {
      world.walk(subject, *to);
      trial.walks.push_back({world.tick(), *to});
    }
    const Vec3 at = world.body(subject)->ground;
    if (!trial.walks.empty() && (trial.flight.empty() || distance_xz(trial.flight.back(), at) > kFlightStep))
      trial.flight.push_back(at);
    stage.step();
    history.record(world);
    for (const Event& event : world.events()) {
      if (event.kind == EventKind::formation_established) {
        if (!history.have_settled(world, *world.formation(stage.id_of(formation)), stage.scene().tick_rate))
          trial.verification.false_claim = FalseClaim::unsettled;
      } else if (event.kind == EventKind::formation_failed) {
        trial.result = TrialResult::failed;
        trial.reason = name(event.dismissal);
        trial.tick = event.tick;
      } else if (event.kind == EventKind::containment_confirmed ||
                 event.kind == EventKind::containment_open) {
        trial.result = TrialResult::established;
        trial.tick = event.tick;
      }
    }
  }
  if (!trial.walks.empty()) trial.flight.push_back(world.body(subject)->ground);
}

template <class Enum, std::size_t N>
std::string_view word_for(Enum value, const std::array<std::string_view, N>& words) {
  const auto index = static_cast<std::size_t>(value);
  return index < N ? words[index] : "";
}

}  // namespace

std::string_view name(TrialResult result) {
  return word_for<TrialResult, 5>(result, {"sealed", "established", "leaks", "failed", "skipped"});
}

std::string_view name(FalseClaim claim) {
  return word_for<FalseClaim, 4>(claim, {"none", "unsettled", "escaped", "shut_gap"});
}

std::string_view name(WayOut direction) {
  return word_for<WayOut, 6>(direction, {"none", "gap", "away", "drop", "low_wall", "link"});
}

std::string_view name(Behaviour behaviour) {
  return word_for<Behaviour, 3>(behaviour, {"stands", "walks", "flees"});
}

std::vector<Trial> trials_at(const Plan& plan, std::size_t point) {
  std::vector<Trial> trials;
  for (const Pattern pattern : plan.settings.patterns) {
    for (const float radius : plan.settings.subject_radii) trials.push_back({point, pattern, radius});
  }
  return trials;
}

std::optional<Scene> scene_of(const Plan& plan, const Trial& trial, std::span<const Vec3> starts) {
  const Settings& settings = plan.settings;
  const auto count = static_cast<std::size_t>(
      plan.counts[std::ranges::find(settings.patterns, trial.pattern) - settings.patterns.begin()] +
      settings.spare);
  if (starts.size() < count) return std::nullopt;
  Scene scene = plan.base;
  scene.duration = 2 * FormDef{}.timeout;
  Actor& subject = scene.actors.emplace_back(plan.subject);
  subject.def.at = plan.points[trial.point];
  subject.def.profile.radius = trial.subject_radius;
  if (settings.subject_speed > 0) subject.def.profile.speed = settings.subject_speed;
  for (std::size_t number = 0; number < count; ++number) {
    Actor& unit = scene.actors.emplace_back(plan.unit_types[number % plan.unit_types.size()]);
    unit.name = fmt::format("{}unit{}", plan.prefix, number + 1);
    unit.def.at = starts[number];
  }
  scene.orders = {{.verb = "form",
                   .who = plan.prefix + "trial",
                   .move = {.facing = facing_at(trial.point)},
                   .target = plan.subject.name,
                   .form = {.pattern = trial.pattern,
                            .count = settings.count,
                            .radius = settings.radius,
                            .assembly = settings.assembly,
                            .jump = settings.jump,
                            .track = settings.track}}};
  return scene;
}

Status run_trial(const Plan& plan, Level& level, std::span<const Vec3> starts, Trial& trial) {
  std::optional<Scene> scene = scene_of(plan, trial, starts);
  if (!scene) {
    trial.reason = "units_do_not_fit";
    return Done{};
  }
  const std::string formation = scene->orders.front().who;
  Result<Stage> stage = Stage::open(*std::move(scene), level);
  if (!stage) {
    if (stage.error().code != ErrorCode::off_level) return stage.error();
    const auto& details = stage.error().details;
    const bool is_subject =
        std::ranges::find(details, plan.subject.name, &Error::Detail::subject) != details.end();
    trial.reason = is_subject ? "player_does_not_fit" : "units_do_not_fit";
    return Done{};
  }
  World& world = stage->world();
  const Id subject = stage->id_of(plan.subject.name);
  const Profile body = world.body(subject)->profile;
  const Result<const Surface*> surface = level.surface({body.radius, body.height, body.step, body.slope});
  if (!surface) return surface.error();
  play_to_result(*stage, formation, subject,
                 {world, **surface, subject, plan.settings.subject, plan.base.tick_rate}, trial);
  if (trial.tick == 0) {
    return Error{ErrorCode::refused, fmt::format("{}: the {} at point {} never gave an answer",
                                                 plan.base.path, name(trial.pattern), trial.point)};
  }
  for (const Id unit : world.all(Kind::unit)) trial.units.push_back(world.body(unit)->ground);
  if (trial.result == TrialResult::failed || !can_close(trial.pattern)) return Done{};

  const FormationInfo claim = *world.formation(stage->id_of(formation));
  const Containment& said = claim.containment;
  trial.result = said.opening == Opening::none ? TrialResult::sealed : TrialResult::leaks;
  trial.reason = said.opening == Opening::none ? "" : name(said.opening);
  trial.way_out = said.way_out;
  trial.width = said.width;
  if (trial.is_false()) return Done{};
  const EscapeContext context = {
      world, level, subject, plan.base.tick_rate, plan.settings.jump, link_ends_for(plan)};
  trial.verification = verify_claim(context, claim);
  return Done{};
}

}  // namespace maniple::cli::audit
