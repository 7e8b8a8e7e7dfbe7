#include "commands/audit/trial.hpp"

#include <fmt/core.h>

namespace maniple::cli::audit {
namespace {

constexpr int kFiles = 4;
constexpr float kLoose = 6;  // radii between units as they start, where there is room
constexpr float kClose = 2.5F;
constexpr float kApart = 0.05F;  // m

/// Each point has its own facing, so that patterns meet walls at all angles.
Vec3 facing_at(std::size_t point) {
  constexpr std::array<Vec3, 7> kFacings = {
      {{1, 0, 0}, {-1, 0, 1}, {0, 0, -1}, {1, 0, 2}, {-1, 0, 0}, {3, 0, -1}, {0, 0, 1}}};
  return kFacings[point % kFacings.size()];
}

/// A body that can go only where every type of unit can.
Actor least_mobile_of(std::span<const Actor> unit_types) {
  Actor worst = unit_types.front();
  Profile& body = worst.def.profile;
  for (const Actor& unit : unit_types) {
    const Profile& own = unit.def.profile;
    body = {std::max(body.radius, own.radius), std::max(body.height, own.height),
            std::min(body.step, own.step), std::min(body.slope, own.slope)};
    for (const std::string& tag : unit.filter.avoids) {
      if (std::ranges::count(worst.filter.avoids, tag) == 0) worst.filter.avoids.push_back(tag);
    }
    std::erase_if(worst.filter.ignores,
                  [&](const std::string& tag) { return std::ranges::count(unit.filter.ignores, tag) == 0; });
  }
  return worst;
}

/// A squad's slots move to free floor that can be walked to from its anchor, which is just what is wanted.
Result<std::vector<Vec3>> slots_of(Stage& stage, Actor squad) {
  while (squad.def.count > 0) {
    const Status added = stage.add(squad);
    if (added) break;
    if (added.error().code != ErrorCode::off_level) return added.error();
    squad.def.count = squad.def.count * 3 / 4;
  }
  if (squad.def.count == 0) return std::vector<Vec3>();
  const Id id = stage.id_of(squad.name);
  std::vector<Vec3> slots = stage.world().squad(id)->slots;
  stage.world().remove(id);
  return slots;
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
void play_to_result(Stage& stage, const std::string& formation, Trial& trial) {
  const World& world = stage.world();
  PositionHistory history;
  while (trial.tick == 0 && !stage.finished()) {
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

std::vector<Trial> trials_at(const Plan& plan, std::size_t point) {
  std::vector<Trial> trials;
  for (const Pattern pattern : plan.settings.patterns) {
    for (const float radius : plan.settings.subject_radii) trials.push_back({point, pattern, radius});
  }
  return trials;
}

Result<std::vector<Vec3>> find_start_positions(const Plan& plan, Level& level, std::size_t point) {
  Result<Stage> stage = Stage::open(plan.base, level);
  if (!stage) return stage.error();
  const Vec3 centre = plan.points[point];
  const int wanted = std::ranges::max(plan.counts);
  Actor squad = least_mobile_of(plan.unit_types);
  const float radius = squad.def.profile.radius;
  squad.kind = ActorKind::squad;

  // Take slots in turn from two loose blocks on opposite sides, skipping their front ranks. A tight block
  // supplies the rest.
  std::array<std::vector<Vec3>, 3> blocks;
  for (std::size_t block = 0; block < blocks.size(); ++block) {
    const Vec3 facing = kCompass[(point + 4 * block) % kCompass.size()];
    squad.name = fmt::format("{}unit{}", plan.prefix, block);
    squad.def = {.count = (block < 2 ? wanted / 2 + 1 : wanted) + kFiles,
                 .at = centre,
                 .facing = facing,
                 .per_row = std::max(kFiles, static_cast<int>(std::sqrt(wanted))),
                 .spacing = (block < 2 ? kLoose : kClose) * radius,
                 .profile = squad.def.profile};
    Result<std::vector<Vec3>> slots = slots_of(*stage, squad);
    if (!slots) return slots.error();
    blocks[block] = *std::move(slots);
  }
  std::vector<Vec3> starts;
  const auto offer = [&](const std::vector<Vec3>& block, std::size_t slot) {
    const auto is_on = [&](Vec3 other) { return distance_xz(other, block[slot]) < 2 * radius + kApart; };
    if (slot < block.size() &&
        distance_xz(centre, block[slot]) > radius + plan.settings.subject_radii.back() + kApart &&
        std::ranges::none_of(starts, is_on))
      starts.push_back(block[slot]);
  };
  for (std::size_t slot = kFiles; slot < std::max(blocks[0].size(), blocks[1].size()); ++slot) {
    offer(blocks[0], slot);
    offer(blocks[1], slot);
  }
  for (std::size_t slot = 0; slot < blocks[2].size(); ++slot) offer(blocks[2], slot);
  return starts;
}

std::optional<Scene> scene_of(const Plan& plan, const Trial& trial, std::span<const Vec3> starts) {
  const Settings& settings = plan.settings;
  const auto count = static_cast<std::size_t>(
      plan.counts[std::ranges::find(settings.patterns, trial.pattern) - settings.patterns.begin()]);
  if (starts.size() < count) return std::nullopt;
  Scene scene = plan.base;
  scene.duration = 2 * FormDef{}.timeout;
  Actor& subject = scene.actors.emplace_back(plan.subject);
  subject.def.at = plan.points[trial.point];
  subject.def.profile.radius = trial.subject_radius;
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
                            .jump = settings.jump}}};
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
  play_to_result(*stage, formation, trial);
  if (trial.tick == 0) {
    return Error{ErrorCode::refused, fmt::format("{}: the {} at point {} never gave an answer",
                                                 plan.base.path, name(trial.pattern), trial.point)};
  }
  World& world = stage->world();
  for (const Id unit : world.all(Kind::unit)) trial.units.push_back(world.body(unit)->ground);
  if (trial.result == TrialResult::failed || !can_close(trial.pattern)) return Done{};

  const FormationInfo claim = *world.formation(stage->id_of(formation));
  const Containment& said = claim.containment;
  trial.result = said.opening == Opening::none ? TrialResult::sealed : TrialResult::leaks;
  trial.reason = said.opening == Opening::none ? "" : name(said.opening);
  trial.way_out = said.way_out;
  trial.width = said.width;
  if (trial.is_false()) return Done{};
  const EscapeContext context = {world,
                                 level,
                                 stage->id_of(plan.subject.name),
                                 plan.base.tick_rate,
                                 plan.settings.jump,
                                 link_ends_for(plan)};
  trial.verification = verify_claim(context, claim);
  return Done{};
}

}  // namespace maniple::cli::audit
