// Holds a play with hosts against the simulated play of the same scene.
#include <algorithm>

#include "conformance/judge.hpp"

namespace maniple::conformance {
namespace {

using Stories = std::map<Serial, Story>;

/// A reaction may give its order many times.
const Story* first_of_line(const Stories& stories, int line) {
  const auto found =
      std::ranges::find(stories, line, [](const auto& entry) { return entry.second.order.lines.table; });
  return found != stories.end() ? &found->second : nullptr;
}

bool has_come_off(const Stories& stories, Purpose purpose) {
  return std::ranges::any_of(stories, [&](const auto& entry) {
    const std::optional<Event>& end = entry.second.end;
    return end && end->purpose == purpose &&
           (end->result == Outcome::arrived || end->result == Outcome::caught);
  });
}

std::vector<std::string> idle_pastimes(const Stories& simulated, const Stories& hosted) {
  std::vector<std::string> faults;
  for (const Purpose purpose : {Purpose::roam, Purpose::dock, Purpose::pursue}) {
    if (!has_come_off(simulated, purpose) || has_come_off(hosted, purpose)) continue;
    std::string fault = "no move to " + std::string(name(purpose)) + " came off, as one did when simulated";
    for (const auto& [serial, story] : hosted) {
      if (story.end && story.end->purpose == purpose)
        fault += "; " + story.who + "'s was " + std::string(name(story.end->result)) + " at tick " +
                 std::to_string(story.end->tick);
    }
    faults.push_back(fault);
  }
  return faults;
}

}  // namespace

std::vector<std::string> shortcomings(const std::map<Serial, Story>& simulated,
                                      const std::map<Serial, Story>& hosted, int tick_rate) {
  std::uint64_t longest = 0;
  for (const auto& [serial, model] : simulated) {
    if (model.end && model.end->result == Outcome::arrived)
      longest = std::max(longest, model.end->tick - model.start.tick);
  }
  const std::uint64_t allowed = kSlowness * longest + kGrace * tick_rate;
  std::vector<std::string> faults = idle_pastimes(simulated, hosted);
  for (const auto& [serial, model] : simulated) {
    const int line = model.order.lines.table;
    if (line == 0 || first_of_line(simulated, line) != &model) continue;
    if (!model.end || (model.end->result != Outcome::arrived && !model.kept_up)) continue;
    const Story* twin = first_of_line(hosted, line);
    const std::string move = model.who + "'s move of line " + std::to_string(line);
    if (twin == nullptr || !twin->end) {
      faults.push_back(move + " was not played out");
      continue;
    }
    const Event& end = *twin->end;
    const bool is_late = end.tick - twin->start.tick > allowed;
    const bool has_failed = model.kept_up ? !twin->kept_up : end.result == Outcome::blocked;
    if (has_failed || (is_late && !model.kept_up)) {
      faults.push_back(move + " came off by tick " + std::to_string(model.end->tick) +
                       " when simulated, but ended as " + std::string(name(end.result)) + " at tick " +
                       std::to_string(end.tick));
    }
  }
  return faults;
}

std::vector<std::string> shortcomings(const std::vector<Muster>& simulated,
                                      const std::vector<Muster>& hosted) {
  std::vector<std::string> faults;
  for (const Muster& model : simulated) {
    Muster best;
    bool is_called_off = false;
    for (const Muster& twin : hosted) {
      if (twin.name != model.name) continue;
      best.has_stood = best.has_stood || twin.has_stood;
      best.has_sealed = best.has_sealed || twin.has_sealed;
      best.story += twin.story;
      is_called_off = is_called_off || (twin.end && twin.end->dismissal == Dismissal::released);
    }
    if (is_called_off) continue;
    if (model.has_stood && !best.has_stood) {
      faults.push_back(model.name + " was established only when simulated" + best.story);
    } else if (model.has_sealed && !best.has_sealed) {
      faults.push_back(model.name + " was confirmed only when simulated" + best.story);
    }
  }
  return faults;
}

}  // namespace maniple::conformance
