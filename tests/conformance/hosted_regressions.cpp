// Compares a run with hosts against the simulated run of the same scene.
#include <algorithm>

#include "conformance/judge.hpp"

namespace maniple::conformance {
namespace {

using MoveRecords = std::map<Serial, MoveRecord>;

/// The first move that a line of the scene ordered. A reaction may give its order many times.
const MoveRecord* first_of_line(const MoveRecords& move_records, int line) {
  const auto found =
      std::ranges::find(move_records, line, [](const auto& entry) { return entry.second.order.lines.table; });
  return found != move_records.end() ? &found->second : nullptr;
}

bool has_succeeded(const MoveRecords& move_records, Purpose purpose) {
  return std::ranges::any_of(move_records, [&](const auto& entry) {
    const std::optional<Event>& end = entry.second.end;
    return end && end->purpose == purpose &&
           (end->result == Outcome::arrived || end->result == Outcome::caught);
  });
}

std::vector<std::string> missing_pastimes(const MoveRecords& simulated, const MoveRecords& hosted) {
  std::vector<std::string> faults;
  for (const Purpose purpose :
       {Purpose::roam, Purpose::dock, Purpose::pursue, Purpose::patrol, Purpose::investigate}) {
    if (!has_succeeded(simulated, purpose) || has_succeeded(hosted, purpose)) continue;
    std::string fault = "no move to " + std::string(name(purpose)) + " came off, as one did when simulated";
    for (const auto& [serial, log] : hosted) {
      if (log.end && log.end->purpose == purpose)
        fault += "; " + log.who + "'s was " + std::string(name(log.end->result)) + " at tick " +
                 std::to_string(log.end->tick);
    }
    faults.push_back(fault);
  }
  return faults;
}

}  // namespace

std::vector<std::string> hosted_regressions(const std::map<Serial, MoveRecord>& simulated,
                                            const std::map<Serial, MoveRecord>& hosted, int tick_rate) {
  std::uint64_t longest = 0;
  for (const auto& [serial, model] : simulated) {
    if (model.end && model.end->result == Outcome::arrived)
      longest = std::max(longest, model.end->tick - model.start.tick);
  }
  const std::uint64_t allowed = kSlowness * longest + kGrace * tick_rate;
  std::vector<std::string> faults = missing_pastimes(simulated, hosted);
  for (const auto& [serial, model] : simulated) {
    const int line = model.order.lines.table;
    if (line == 0 || first_of_line(simulated, line) != &model) continue;
    if (!model.end || (model.end->result != Outcome::arrived && !model.kept_up)) continue;
    const MoveRecord* counterpart = first_of_line(hosted, line);
    const std::string move = model.who + "'s move of line " + std::to_string(line);
    if (counterpart == nullptr || !counterpart->end) {
      faults.push_back(move + " was not played out");
      continue;
    }
    const Event& end = *counterpart->end;
    const bool is_late = end.tick - counterpart->start.tick > allowed;
    const bool has_failed = model.kept_up ? !counterpart->kept_up : end.result == Outcome::blocked;
    if (has_failed || (is_late && !model.kept_up)) {
      faults.push_back(move + " came off by tick " + std::to_string(model.end->tick) +
                       " when simulated, but ended as " + std::string(name(end.result)) + " at tick " +
                       std::to_string(end.tick));
    }
  }
  return faults;
}

std::vector<std::string> hosted_regressions(const std::vector<FormationRecord>& simulated,
                                            const std::vector<FormationRecord>& hosted) {
  std::vector<std::string> faults;
  for (const FormationRecord& model : simulated) {
    FormationRecord best;
    bool is_called_off = false;
    for (const FormationRecord& counterpart : hosted) {
      if (counterpart.name != model.name) continue;
      best.was_established = best.was_established || counterpart.was_established;
      best.was_sealed = best.was_sealed || counterpart.was_sealed;
      best.log += counterpart.log;
      is_called_off = is_called_off || (counterpart.end && counterpart.end->dismissal == Dismissal::released);
    }
    if (is_called_off) continue;
    if (model.was_established && !best.was_established) {
      faults.push_back(model.name + " was established only when simulated" + best.log);
    } else if (model.was_sealed && !best.was_sealed) {
      faults.push_back(model.name + " was confirmed only when simulated" + best.log);
    }
  }
  return faults;
}

}  // namespace maniple::conformance
