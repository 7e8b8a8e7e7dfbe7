#include "commands/run/formation_summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace maniple::cli {
namespace {

constexpr std::size_t kMostTimelines = 6;
constexpr std::size_t kLongestLine = 120;
constexpr std::size_t kMostMilestones = 14;

struct Milestone {
  EventKind kind;
  std::string_view word;
};

constexpr std::array kMilestones =
    std::to_array<Milestone>({{EventKind::formation_accepted, "summoned"},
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

void FormationSummary::count(const SceneEvent& event, int tick_rate) {
  const auto* milestone =
      std::ranges::find(kMilestones, event.event, [](Milestone each) { return name(each.kind); });
  if (milestone == kMilestones.end()) return;
  ++counts_[std::string(event.event)];
  const std::string_view called = event.text("name");
  auto timeline = std::ranges::find_if(
      timelines_, [&](const Timeline& each) { return !each.is_over && each.name == called; });
  if (timeline == timelines_.end()) {
    // Only a formation's own events can begin its timeline, and not those of a mission that outlives it.
    if (event.text("pattern").empty()) return;
    if (timelines_.size() == kMostTimelines) {
      is_cut_short_ = true;
      return;
    }
    const std::string_view subject = event.text("target");
    timeline = timelines_.insert(
        timeline, {std::string(called), fmt::format("{}, {}{}{}", called, event.text("pattern"),
                                                    subject.empty() ? "" : " round ", subject)});
  }
  timeline->is_over =
      milestone->kind == EventKind::formation_released || milestone->kind == EventKind::formation_failed;
  if (timeline->milestones.size() == kMostMilestones) {
    timeline->milestones.pop_back();
    timeline->milestones.back() = "...";
  }
  timeline->milestones.push_back(fmt::format("{} at {:.2f} s{}", milestone->word,
                                             static_cast<double>(event.tick) / tick_rate, cause_of(event)));
}

std::vector<std::string> FormationSummary::lines() const {
  if (counts_.empty()) return {};
  std::vector<std::string> lines(1);
  for (const auto& [kind, word] : kMilestones) {
    if (const auto found = counts_.find(name(kind)); found != counts_.end())
      lines[0] += fmt::format("{}{} {}", lines[0].empty() ? "" : ", ", found->second, word);
  }
  for (const Timeline& timeline : timelines_) {
    lines.push_back(timeline.title + ':');
    for (const std::string& milestone : timeline.milestones) {
      if (&milestone != timeline.milestones.data()) lines.back() += ',';
      if (lines.back().size() + milestone.size() > kLongestLine) lines.emplace_back(" ");
      lines.back() += ' ' + milestone;
    }
  }
  if (is_cut_short_) lines.emplace_back("and more; --events lists all");
  return lines;
}

}  // namespace maniple::cli
