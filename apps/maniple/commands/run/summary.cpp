#include "commands/run/summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "simulation/hash_text.hpp"

namespace maniple::cli {
namespace {

constexpr std::size_t kMostFailuresListed = 8;

bool is_own_move(const SceneEvent& event) {
  const std::string_view purpose = event.text("purpose");
  return purpose == name(Purpose::roam) || purpose == name(Purpose::dock) ||
         purpose == name(Purpose::pursue) || purpose == name(Purpose::search) ||
         purpose == name(Purpose::advance) || purpose == name(Purpose::charge) ||
         purpose == name(Purpose::retreat) || purpose == name(Purpose::patrol) ||
         purpose == name(Purpose::investigate);
}

/// What `who` did to `target`; empty for an event that is no encounter.
std::string_view encounter_verb(std::string_view event) {
  if (event == name(EventKind::target_seen)) return "saw";
  if (event == name(EventKind::support_called)) return "called for support against";
  if (event == name(EventKind::captured)) return "captured";
  if (event == name(EventKind::woke)) return "woke";
  if (event == name(EventKind::conversation_started)) return "talked with";
  return event == name(EventKind::stunned) ? "stunned" : "";
}

std::string describe_encounter(const SceneEvent& event) {
  const std::string_view who = event.text("who");
  const std::string_view target = event.text("target");
  if (event.event == name(EventKind::woke)) return fmt::format("{} woke at {}", target, who);
  return fmt::format("{} {} {}", who, encounter_verb(event.event), target);
}

/// Whether the unit's present move, if it has one, was ordered.
bool moves_by_order(const UnitInfo& unit, const World& world) {
  return unit.pastime == Pastime::none && unit.hunt == Hunt::none && !unit.engaged_by &&
         !world.formation(unit.reserved_by);
}

// A trapped body has an event of its own, with or without a move, so its move's end is not listed again.
bool is_failure(const SceneEvent& event) {
  const std::string_view result = event.text("result");
  return event.event == name(EventKind::order_refused) || event.event == name(EventKind::trapped) ||
         result == name(Outcome::unreachable) || result == name(Outcome::blocked) ||
         result == name(Outcome::timed_out) || result == name(Outcome::fell_short) ||
         result == name(Outcome::partial);
}

void append_count(std::string& list, std::size_t count, std::string_view what) {
  if (count > 0) list += fmt::format("{}{} {}", list.empty() ? "" : ", ", count, what);
}

std::string describe_moves(const RunSummary& summary) {
  std::string list;
  for (const auto& [result, count] : summary.results) append_count(list, count, result);
  append_count(list, summary.unfinished_moves(), "still under way");
  append_count(list, summary.refusals, summary.refusals == 1 ? "order refused" : "orders refused");
  return list.empty() ? "none" : list;
}

struct Label {
  std::string_view key;
  std::string_view one;
};

std::string describe_counts(const RunSummary::Counts& counts, std::initializer_list<Label> labels) {
  std::string list;
  for (const auto& [key, one] : labels) {
    const auto found = counts.find(key);
    if (found != counts.end())
      append_count(list, found->second, fmt::format("{}{}", one, found->second == 1 ? "" : "s"));
  }
  return list;
}

std::string describe_failure(const SceneEvent& event, int tick_rate) {
  std::string what(event.text("result"));
  const std::string_view blocker = event.text("blocker");
  if (event.event == name(EventKind::trapped)) {
    what = blocker.empty() ? "trapped, with no floor" : "trapped";
  } else if (what == name(Outcome::timed_out)) {
    what += ", waiting for a part of the level that is not loaded";
  } else if (what == name(Outcome::partial)) {
    what += ", as near as it could get to a goal that is out of reach";
  } else if (event.text("reason") == "runaway") {
    what = fmt::format("the reaction on line {} was switched off, as its orders keep multiplying",
                       std::get<std::uint64_t>(event.fields.back().second));
  } else if (what.empty()) {
    what = fmt::format("order refused ({})", event.text("reason"));
    if (!event.text("detail").empty()) what += fmt::format(": {}", event.text("detail"));
  }
  if (!blocker.empty()) what += fmt::format(" by {}", blocker);
  const std::string_view who = event.text("who");
  return fmt::format("{:.2f} s{}{}: {}", static_cast<double>(event.tick) / tick_rate, who.empty() ? "" : ", ",
                     who, what);
}

std::string describe_verdicts(const RunSummary& summary) {
  std::string list;
  append_count(list, summary.count_verdicts(Verdict::State::held), "held");
  append_count(list, summary.count_verdicts(Verdict::State::failed), "FAILED");
  append_count(list, summary.count_verdicts(Verdict::State::undecided),
               "undecided, as the run was cut short");
  return list;
}

std::string labelled_line(std::string_view label, std::string_view text) {
  return fmt::format("  {:<14}{}\n", label, printable(text));
}

std::string describe_autonomy(const RunSummary& summary, int tick_rate) {
  std::string text;
  if (!summary.own_moves.empty()) {
    text += labelled_line(
        "autonomy", describe_counts(summary.own_moves, {{name(Purpose::roam), "roam"},
                                                        {name(Purpose::dock), "charger visit"},
                                                        {name(Purpose::patrol), "patrol leg"},
                                                        {name(Purpose::investigate), "investigation walk"},
                                                        {name(Purpose::pursue), "pursuit"},
                                                        {name(Purpose::search), "search walk"},
                                                        {name(Purpose::advance), "advance"},
                                                        {name(Purpose::charge), "charge"},
                                                        {name(Purpose::retreat), "retreat"}}));
  }
  if (!summary.encounters.empty()) {
    text += labelled_line(
        "encounters",
        describe_counts(summary.encounters, {{name(EventKind::target_seen), "sighting"},
                                             {name(EventKind::support_called), "support call"},
                                             {name(EventKind::stunned), "stun"},
                                             {name(EventKind::captured), "capture"},
                                             {name(EventKind::woke), "wake"},
                                             {name(EventKind::conversation_started), "conversation"}}));
  }
  for (const SceneEvent& event : summary.first_encounters) {
    text +=
        labelled_line("", fmt::format("first at {:.2f} s: {}", static_cast<double>(event.tick) / tick_rate,
                                      describe_encounter(event)));
  }
  std::string actions;
  for (const auto& [conclusion, count] : summary.actions) append_count(actions, count, conclusion);
  if (!actions.empty()) text += labelled_line("actions", actions);
  return text;
}

Json battle_json(const BattleSummary& battle, const Stage& stage) {
  Json teams = Json::object();
  for (const TeamSummary& team : count_teams(stage)) {
    teams[team.name] = {{"standing", team.standing},
                        {"fallen", team.fallen},
                        {"squads", team.squads},
                        {"retreating", team.retreating},
                        {"wiped_out", team.wiped_out}};
  }
  return {{"hits", battle.hits}, {"deaths", battle.deaths}, {"teams", teams}};
}

Json expectations_json(const RunSummary& summary) {
  Json failed = Json::array();
  for (const Verdict& verdict : summary.verdicts) {
    if (verdict.state == Verdict::State::failed)
      failed.push_back({{"line", verdict.line}, {"message", verdict.message}});
  }
  return {{"held", summary.count_verdicts(Verdict::State::held)},
          {"failed", failed.size()},
          {"undecided", summary.count_verdicts(Verdict::State::undecided)},
          {"failures", failed}};
}

}  // namespace

void RunSummary::start_from(const Stage& stage) {
  const World& world = stage.world();
  first_tick = world.tick();
  if (first_tick == 0) return;
  std::set<Serial> serials;
  for (const Id body : world.ids()) {
    const Result<UnitInfo> unit = world.unit(body);
    if (unit && !moves_by_order(*unit, world)) continue;
    if (const Result<Explanation> doing = world.explain(body); doing->owner) serials.insert(doing->serial);
  }
  // A squad in any stance but `hold` moves by its own AI.
  for (const Actor& actor : stage.scene().actors) {
    const Id id = stage.id_of(actor.name);
    const Result<SquadInfo> squad = world.squad(id);
    if (squad && squad->stance != Stance::hold) serials.erase(world.explain(id)->serial);
  }
  inherited_moves = serials.size();
}

void RunSummary::count(const Stage& stage) {
  lines_spoken += stage.speech().size();
  for (const SceneEvent& event : stage.events()) {
    if (!battle.count(event)) count_event(event, stage.scene().tick_rate);
  }
}

void RunSummary::count_event(const SceneEvent& event, int tick_rate) {
  formations.count(event, tick_rate);
  // The moves that a formation gives its units and its Custodian may be repeated often, and are not counted.
  const std::string_view purpose = event.text("purpose");
  if (purpose == name(Purpose::formation) || purpose == name(Purpose::support)) return;
  if (event.event == name(EventKind::action_ended)) ++actions[std::string(event.text("conclusion"))];
  if (is_own_move(event)) {
    if (event.event == name(EventKind::move_started)) ++own_moves[std::string(purpose)];
    return;
  }
  if (!encounter_verb(event.event).empty() && ++encounters[std::string(event.event)] == 1)
    first_encounters.push_back(event);
  if (event.event == name(EventKind::order_refused)) ++refusals;
  if (event.event == name(EventKind::link_left)) ++crossings;
  if (event.event == name(EventKind::move_started)) ++moves;
  if (event.event == name(EventKind::move_ended)) ++results[std::string(event.text("result"))];
  if (is_failure(event)) add_failure(event);
}

void RunSummary::add_failure(const SceneEvent& event) {
  if (failures.size() < kMostFailuresListed) {
    failures.push_back(event);
  } else {
    ++failures_left_out;
  }
}

std::size_t RunSummary::unfinished_moves() const {
  std::size_t unfinished = inherited_moves + moves;
  for (const auto& [result, count] : results) unfinished -= count;
  return unfinished;
}

std::size_t RunSummary::count_verdicts(Verdict::State state) const {
  return static_cast<std::size_t>(std::ranges::count(verdicts, state, &Verdict::state));
}

std::string describe(const RunSummary& summary, const Stage& stage) {
  const Scene& scene = stage.scene();
  const std::size_t bodies = stage.bodies().size();
  const auto ticks = static_cast<double>(stage.world().tick());
  std::string text = fmt::format("{}: {} {}, {:g} s at {} ticks a second\n", printable(scene.path), bodies,
                                 bodies == 1 ? "body" : "bodies", ticks / scene.tick_rate, scene.tick_rate);
  const double steps = ticks - static_cast<double>(summary.first_tick);
  if (summary.first_tick > 0)
    text += labelled_line("resumed", fmt::format("at {:g} s", (ticks - steps) / scene.tick_rate));
  if (!summary.save.empty()) text += labelled_line("save", summary.save);
  text += labelled_line("moves", describe_moves(summary));
  for (const SceneEvent& event : summary.failures)
    text += labelled_line("", describe_failure(event, scene.tick_rate));
  if (summary.failures_left_out > 0)
    text += labelled_line("", fmt::format("and {} more; --events lists all", summary.failures_left_out));
  text += describe_autonomy(summary, scene.tick_rate);
  std::string_view label = "formations";
  for (const std::string& line : summary.formations.lines())
    text += labelled_line(std::exchange(label, ""), line);
  label = "battle";
  for (const std::string& line : summary.battle.lines(stage))
    text += labelled_line(std::exchange(label, ""), line);
  if (summary.crossings > 0) text += labelled_line("links", fmt::format("{} crossed", summary.crossings));
  if (scene.speech)
    text += labelled_line(
        "speech", fmt::format("{} {}", summary.lines_spoken, summary.lines_spoken == 1 ? "line" : "lines"));
  if (!summary.verdicts.empty()) text += labelled_line("expectations", describe_verdicts(summary));
  std::string time = fmt::format("{:.2f} s to load", summary.loading_seconds);
  if (steps > 0) {
    time += fmt::format(", {:.2f} s to play ({:.3f} ms a tick)", summary.playing_seconds,
                        1000 * summary.playing_seconds / steps);
  }
  return text + labelled_line("time", time) + labelled_line("hash", hash_text(stage.world()));
}

Json summary_json(const RunSummary& summary, const Stage& stage) {
  Json ended = Json::object();
  for (const auto& [result, count] : summary.results) ended[result] = count;
  return {{"ticks", stage.world().tick()},
          {"tick_rate", stage.scene().tick_rate},
          {"seed", stage.scene().seed},
          {"hash", hash_text(stage.world())},
          {"bodies", stage.world().ids().size()},
          {"moves_started", summary.moves},
          {"moves_ended", ended},
          {"own_moves", summary.own_moves},
          {"encounters", summary.encounters},
          {"formations", summary.formations.counts()},
          {"actions", summary.actions},
          {"battle", battle_json(summary.battle, stage)},
          {"lines_spoken", summary.lines_spoken},
          {"orders_refused", summary.refusals},
          {"expectations", expectations_json(summary)}};
}

}  // namespace maniple::cli
