#include "commands/run/formation_summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace maniple::cli {
namespace {

constexpr std::size_t kMostStories = 6;
constexpr std::size_t kLongestLine = 120;
constexpr std::size_t kMostTurns = 14;

struct Turn {
  EventKind kind;
  std::string_view word;
};

constexpr std::array kTurns = std::to_array<Turn>({{EventKind::formation_accepted, "summoned"},
                                                   {EventKind::formation_established, "established"},
                                                   {EventKind::formation_halted, "halted"},
                                                   {EventKind::containment_confirmed, "sealed"},
                                                   {EventKind::containment_open, "open"},
                                                   {EventKind::support_requested, "support asked"},
                                                   {EventKind::support_refused, "support refused"},
                                                   {EventKind::gate_opened, "gate opened"},
                                                   {EventKind::gate_crossed, "gate crossed"},
                                                   {EventKind::gate_sealed, "gate sealed"},
                                                   {EventKind::gate_abandoned, "gate abandoned"},
                                                   {EventKind::support_ended, "support ended"},
                                                   {EventKind::formation_released, "released"},
                                                   {EventKind::formation_failed, "failed"}});

template <class T>
T field(const SceneEvent& event, std::string_view key) {
  return std::get<T>(
      std::ranges::find(event.fields, key, [](const auto& each) { return each.first; })->second);
}

std::string cause_of(const SceneEvent& event) {
  if (const std::string_view conclusion = event.text("conclusion"); !conclusion.empty())
    return fmt::format(" ({})", conclusion);
  const std::string_view reason = event.text("reason");
  if (reason.empty() || reason == name(Dismissal::released)) return {};
  if (reason != name(Opening::gap)) return fmt::format(" ({})", reason);
  const auto at = field<Vec3>(event, "destination");
  const auto width = field<float>(event, "width");
  if (width == 0) return " (gap)";
  return fmt::format(" (a gap of {:.2f} m at [{:.2f}, {:.2f}, {:.2f}])", width, at.x, at.y, at.z);
}

}  // namespace

void FormationAccount::count(const SceneEvent& event, int tick_rate) {
  const auto* turn = std::ranges::find(kTurns, event.event, [](Turn each) { return name(each.kind); });
  if (turn == kTurns.end()) return;
  ++counts_[std::string(event.event)];
  const std::string_view called = event.text("name");
  auto story =
      std::ranges::find_if(stories_, [&](const Story& each) { return !each.is_over && each.name == called; });
  if (story == stories_.end()) {
    // Only a formation's own events can begin its story, and not those of a mission that it has left behind.
    if (event.text("pattern").empty()) return;
    if (stories_.size() == kMostStories) {
      is_cut_short_ = true;
      return;
    }
    const std::string_view subject = event.text("target");
    story =
        stories_.insert(story, {std::string(called), fmt::format("{}, {}{}{}", called, event.text("pattern"),
                                                                 subject.empty() ? "" : " round ", subject)});
  }
  story->is_over = turn->kind == EventKind::formation_released || turn->kind == EventKind::formation_failed;
  if (story->turns.size() == kMostTurns) {
    story->turns.pop_back();
    story->turns.back() = "...";
  }
  story->turns.push_back(fmt::format("{} at {:.2f} s{}", turn->word,
                                     static_cast<double>(event.tick) / tick_rate, cause_of(event)));
}

std::vector<std::string> FormationAccount::lines() const {
  if (counts_.empty()) return {};
  std::vector<std::string> lines(1);
  for (const auto& [kind, word] : kTurns) {
    if (const auto found = counts_.find(name(kind)); found != counts_.end())
      lines[0] += fmt::format("{}{} {}", lines[0].empty() ? "" : ", ", found->second, word);
  }
  for (const Story& story : stories_) {
    lines.push_back(story.title + ':');
    for (const std::string& turn : story.turns) {
      if (&turn != story.turns.data()) lines.back() += ',';
      if (lines.back().size() + turn.size() > kLongestLine) lines.emplace_back(" ");
      lines.back() += ' ' + turn;
    }
  }
  if (is_cut_short_) lines.emplace_back("and more; --events lists all");
  return lines;
}

}  // namespace maniple::cli
