#include "scene/scripted_host.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace maniple::scene {
namespace {

auto is_of(const Event& event) {
  return
      [&event](const auto& open) { return open.asked.who == event.who && open.asked.serial == event.serial; };
}

template <class Open>
bool note(std::vector<Open>& known, const Event& event, const Open& open) {
  const auto same = std::ranges::find_if(known, is_of(event));
  if (same != known.end()) {
    same->asked.epoch = open.asked.epoch;
    return false;
  }
  known.push_back(open);
  return true;
}

Request request_for(const ScriptedHost::Asked& asked) { return {asked.who, asked.serial, asked.epoch.value}; }

}  // namespace

bool ScriptedHost::on_event(const Event& event) {
  const Asked asked = {event.who, event.serial, {event.epoch}, event.tick};
  switch (event.kind) {
    case EventKind::action_requested: return note(actions, event, {asked, event.cue});
    case EventKind::support_requested: return note(missions, event, {asked, event.owner});
    case EventKind::action_ended: std::erase_if(actions, is_of(event)); break;
    case EventKind::support_ended: std::erase_if(missions, is_of(event)); break;
    default: break;
  }
  return true;
}

void ScriptedHost::acknowledge_those_due(const Scene& scene, World& world) const {
  for (const Action& action : actions) {
    const auto cue = std::ranges::find(scene.cues, action.cue, &SceneCue::event);
    if (cue == scene.cues.end()) continue;
    const std::optional<double> delay = cue->acknowledge;
    if (delay && action.asked.tick + scene.tick_at(*delay) <= world.tick())
      world.acknowledge(request_for(action.asked), cue->succeeds);
  }
}

std::vector<Id> ScriptedHost::deliver_decisions(World& world) {
  std::vector<Id> unasked;
  for (const Decision& decision : std::exchange(decisions, {})) {
    const auto is_answered = [&](const Mission& mission) {
      return mission.custodian == decision.custodian &&
             world.answer(request_for(mission.asked), decision.reply);
    };
    if (std::ranges::none_of(missions, is_answered)) unasked.push_back(decision.custodian);
  }
  return unasked;
}

bool ScriptedHost::unlock(Id player, const std::string& word, World& world) {
  const auto is_meant = [&](const Token& token) {
    return token.player == player && (word.empty() || token.word == word);
  };
  bool has_unlocked = false;
  for (const Token& token : tokens) {
    if (is_meant(token) && world.unlock(token.serial)) has_unlocked = true;
  }
  std::erase_if(tokens, is_meant);
  return has_unlocked;
}

}  // namespace maniple::scene
