#include "commands/run/summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

namespace maniple::cli {
namespace {

constexpr std::size_t kMostSetbacks = 8;

bool is_own_move(const SceneEvent& event) {
  const std::string_view purpose = event.text("purpose");
  return purpose == name(Purpose::roam) || purpose == name(Purpose::dock) ||
         purpose == name(Purpose::pursue) || purpose == name(Purpose::search) ||
         purpose == name(Purpose::advance) || purpose == name(Purpose::charge) ||
         purpose == name(Purpose::retreat);
}

/// What `who` did to `target`; empty for an event that is no encounter.
std::string_view deed_of(std::string_view event) {
  if (event == name(EventKind::target_seen)) return "saw";
  if (event == name(EventKind::support_called)) return "called for support against";
  if (event == name(EventKind::captured)) return "captured";
  if (event == name(EventKind::woke)) return "woke";
  if (event == name(EventKind::conversation_started)) return "talked with";
  return event == name(EventKind::stunned) ? "stunned" : "";
}

std::string describe_deed(const SceneEvent& event) {
  const std::string_view who = event.text("who");
  const std::string_view target = event.text("target");
  if (event.event == name(EventKind::woke)) return fmt::format("{} woke at {}", target, who);
  return fmt::format("{} {} {}", who, deed_of(event.event), target);
}

/// Whether a move that it has in hand is one that was ordered.
bool takes_orders(const UnitInfo& unit, const World& world) {
  return unit.pastime == Pastime::none && unit.hunt == Hunt::none && !unit.engaged_by &&
         !world.formation(unit.reserved_by);
}

// A trapped body has an event of its own, with or without a move, so its move's end is not listed again.
bool is_setback(const SceneEvent& event) {
  const std::string_view result = event.text("result");
  return event.event == name(EventKind::order_refused) || event.event == name(EventKind::trapped) ||
         result == name(Outcome::unreachable) || result == name(Outcome::blocked) ||
         result == name(Outcome::timed_out) || result == name(Outcome::fell_short) ||
         result == name(Outcome::partial);
}

void append_count(std::string& list, std::size_t count, std::string_view what) {
  if (count > 0) list += fmt::format("{}{} {}", list.empty() ? "" : ", ", count, what);
}

std::string describe_moves(const Account& account) {
  std::string list;
  for (const auto& [result, count] : account.results) append_count(list, count, result);
  append_count(list, account.unfinished_moves(), "still under way");
  append_count(list, account.refusals, account.refusals == 1 ? "order refused" : "orders refused");
  return list.empty() ? "none" : list;
}

struct Label {
  std::string_view key;
  std::string_view one;
};

std::string describe_counts(const Account::Counts& counts, std::initializer_list<Label> labels) {
  std::string list;
  for (const auto& [key, one] : labels) {
    const auto found = counts.find(key);
    if (found != counts.end())
      append_count(list, found->second, fmt::format("{}{}", one, found->second == 1 ? "" : "s"));
  }
  return list;
}

std::string describe_setback(const SceneEvent& event, int tick_rate) {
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

std::string describe_verdicts(const Account& account) {
  std::string list;
  append_count(list, account.verdicts_that(Verdict::State::held), "held");
  append_count(list, account.verdicts_that(Verdict::State::failed), "FAILED");
  append_count(list, account.verdicts_that(Verdict::State::undecided), "undecided, as the run was cut short");
  return list;
}

std::string row(std::string_view label, std::string_view text) {
  return fmt::format("  {:<14}{}\n", label, printable(text));
}

std::string describe_life(const Account& account, int tick_rate) {
  std::string text;
  if (!account.own_moves.empty()) {
    text += row("autonomy", describe_counts(account.own_moves, {{name(Purpose::roam), "roam"},
                                                                {name(Purpose::dock), "charger visit"},
                                                                {name(Purpose::pursue), "pursuit"},
                                                                {name(Purpose::search), "search walk"},
                                                                {name(Purpose::advance), "advance"},
                                                                {name(Purpose::charge), "charge"},
                                                                {name(Purpose::retreat), "retreat"}}));
  }
  if (!account.encounters.empty()) {
    text += row("encounters", describe_counts(account.encounters,
                                              {{name(EventKind::target_seen), "sighting"},
                                               {name(EventKind::support_called), "support call"},
                                               {name(EventKind::stunned), "stun"},
                                               {name(EventKind::captured), "capture"},
                                               {name(EventKind::woke), "wake"},
                                               {name(EventKind::conversation_started), "conversation"}}));
  }
  for (const SceneEvent& event : account.firsts) {
    text += row("", fmt::format("first at {:.2f} s: {}", static_cast<double>(event.tick) / tick_rate,
                                describe_deed(event)));
  }
  std::string actions;
  for (const auto& [conclusion, count] : account.actions) append_count(actions, count, conclusion);
  if (!actions.empty()) text += row("actions", actions);
  return text;
}

}  // namespace

void Account::start_from(const Stage& stage) {
  const World& world = stage.world();
  first_tick = world.tick();
  if (first_tick == 0) return;
  std::set<Serial> serials;
  for (const Id body : world.ids()) {
    const Result<UnitInfo> unit = world.unit(body);
    if (unit && !takes_orders(*unit, world)) continue;
    if (const Result<Explanation> doing = world.explain(body); doing->owner) serials.insert(doing->serial);
  }
  // What a commander does in any other stance, it has decided by itself.
  for (const Actor& actor : stage.scene().actors) {
    const Id id = stage.id_of(actor.name);
    const Result<SquadInfo> squad = world.squad(id);
    if (squad && squad->stance != Stance::hold) serials.erase(world.explain(id)->serial);
  }
  inherited_moves = serials.size();
}

void Account::count(const Stage& stage) {
  lines_spoken += stage.speech().size();
  for (const SceneEvent& event : stage.events()) {
    if (!battle.count(event)) note(event, stage.scene().tick_rate);
  }
}

void Account::note(const SceneEvent& event, int tick_rate) {
  formations.count(event, tick_rate);
  // A formation answers for the moves of its units and its mission, which it may give again and again.
  const std::string_view purpose = event.text("purpose");
  if (purpose == name(Purpose::formation) || purpose == name(Purpose::support)) return;
  if (event.event == name(EventKind::action_ended)) ++actions[std::string(event.text("conclusion"))];
  if (is_own_move(event)) {
    if (event.event == name(EventKind::move_started)) ++own_moves[std::string(purpose)];
    return;
  }
  if (!deed_of(event.event).empty() && ++encounters[std::string(event.event)] == 1) firsts.push_back(event);
  if (event.event == name(EventKind::order_refused)) ++refusals;
  if (event.event == name(EventKind::link_left)) ++crossings;
  if (event.event == name(EventKind::move_started)) ++moves;
  if (event.event == name(EventKind::move_ended)) ++results[std::string(event.text("result"))];
  if (is_setback(event)) note_setback(event);
}

void Account::note_setback(const SceneEvent& event) {
  if (setbacks.size() < kMostSetbacks) {
    setbacks.push_back(event);
  } else {
    ++setbacks_left_out;
  }
}

std::size_t Account::unfinished_moves() const {
  std::size_t unfinished = inherited_moves + moves;
  for (const auto& [result, count] : results) unfinished -= count;
  return unfinished;
}

std::size_t Account::verdicts_that(Verdict::State state) const {
  return static_cast<std::size_t>(std::ranges::count(verdicts, state, &Verdict::state));
}

std::string hash_text(const World& world) { return fmt::format("{:016x}", world.hash()); }

std::string describe(const Account& account, const Stage& stage) {
  const Scene& scene = stage.scene();
  const std::size_t bodies = stage.bodies().size();
  const auto ticks = static_cast<double>(stage.world().tick());
  std::string text = fmt::format("{}: {} {}, {:g} s at {} ticks a second\n", printable(scene.path), bodies,
                                 bodies == 1 ? "body" : "bodies", ticks / scene.tick_rate, scene.tick_rate);
  const double steps = ticks - static_cast<double>(account.first_tick);
  if (account.first_tick > 0)
    text += row("resumed", fmt::format("at {:g} s", (ticks - steps) / scene.tick_rate));
  if (!account.save.empty()) text += row("save", account.save);
  text += row("moves", describe_moves(account));
  for (const SceneEvent& event : account.setbacks) text += row("", describe_setback(event, scene.tick_rate));
  if (account.setbacks_left_out > 0)
    text += row("", fmt::format("and {} more; --events lists all", account.setbacks_left_out));
  text += describe_life(account, scene.tick_rate);
  std::string_view label = "formations";
  for (const std::string& line : account.formations.lines()) text += row(std::exchange(label, ""), line);
  label = "battle";
  for (const std::string& line : account.battle.lines(stage)) text += row(std::exchange(label, ""), line);
  if (account.crossings > 0) text += row("links", fmt::format("{} crossed", account.crossings));
  if (scene.speech)
    text += row("speech",
                fmt::format("{} {}", account.lines_spoken, account.lines_spoken == 1 ? "line" : "lines"));
  if (!account.verdicts.empty()) text += row("expectations", describe_verdicts(account));
  std::string time = fmt::format("{:.2f} s to load", account.loading_seconds);
  if (steps > 0) {
    time += fmt::format(", {:.2f} s to play ({:.3f} ms a tick)", account.playing_seconds,
                        1000 * account.playing_seconds / steps);
  }
  return text + row("time", time) + row("hash", hash_text(stage.world()));
}

}  // namespace maniple::cli
