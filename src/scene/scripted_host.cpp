#include "scene/scripted_host.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/vec.hpp"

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

/// Seconds after a request at which the scene answers for a door or a link, if it does.
std::optional<double> delay_of(const Piece& piece) {
  if (piece.acknowledge) return piece.acknowledge;
  if (piece.kind == PieceKind::link) return distance_3d(piece.link.from, piece.link.to) / piece.link.speed;
  return piece.succeeds ? std::nullopt : std::optional(0.0);
}

}  // namespace

bool ScriptedHost::on_event(const Event& event) {
  const Asked asked = {event.who, event.serial, {event.epoch}, event.tick};
  switch (event.kind) {
    case EventKind::action_requested: return note(actions, event, {asked, event.cue});
    case EventKind::support_requested: return note(missions, event, {asked, event.owner});
    case EventKind::door_requested: return note(passages, event, {asked, event.target});
    case EventKind::crossing_requested: return note(passages, event, {asked, event.link});
    case EventKind::door_opened:
    case EventKind::door_abandoned:
    case EventKind::crossing_ended: std::erase_if(passages, is_of(event)); break;
    case EventKind::action_ended: std::erase_if(actions, is_of(event)); break;
    case EventKind::support_ended: std::erase_if(missions, is_of(event)); break;
    default: break;
  }
  return true;
}

void ScriptedHost::acknowledge_those_due(const Scene& scene, const Names& names, World& world) const {
  const auto acknowledge_if_due = [&](const Asked& asked, std::optional<double> delay, bool succeeds) {
    if (delay && asked.tick + scene.tick_at(*delay) <= world.tick())
      world.acknowledge(request_for(asked), succeeds);
  };
  for (const Passage& passage : passages) {
    const auto piece = std::ranges::find(scene.pieces, names.name_of(passage.piece), &Piece::name);
    if (piece != scene.pieces.end()) acknowledge_if_due(passage.asked, delay_of(*piece), piece->succeeds);
  }
  for (const Action& action : actions) {
    const auto cue = std::ranges::find(scene.cues, action.cue, &SceneCue::event);
    if (cue != scene.cues.end()) acknowledge_if_due(action.asked, cue->acknowledge, cue->succeeds);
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
