#include "maniple/events.hpp"

namespace maniple {

std::string_view name(EventKind kind) {
  switch (kind) {
    case EventKind::move_started: return "move_started";
    case EventKind::move_ended: return "move_ended";
    case EventKind::order_refused: return "order_refused";
    case EventKind::link_entered: return "link_entered";
    case EventKind::link_left: return "link_left";
    case EventKind::trapped: return "trapped";
    case EventKind::path_requested: return "path_requested";
    case EventKind::path_withdrawn: return "path_withdrawn";
    case EventKind::target_seen: return "target_seen";
    case EventKind::sight_lost: return "sight_lost";
    case EventKind::support_called: return "support_called";
    case EventKind::stunned: return "stunned";
    case EventKind::stun_ended: return "stun_ended";
    case EventKind::docked: return "docked";
    case EventKind::undocked: return "undocked";
    case EventKind::unit_reserved: return "unit_reserved";
    case EventKind::unit_released: return "unit_released";
    case EventKind::zone_entered: return "zone_entered";
    case EventKind::zone_left: return "zone_left";
    case EventKind::formation_accepted: return "formation_accepted";
    case EventKind::formation_established: return "formation_established";
    case EventKind::formation_halted: return "formation_halted";
    case EventKind::formation_failed: return "formation_failed";
    case EventKind::formation_released: return "formation_released";
    case EventKind::containment_confirmed: return "containment_confirmed";
    case EventKind::containment_open: return "containment_open";
    case EventKind::support_requested: return "support_requested";
    case EventKind::support_refused: return "support_refused";
    case EventKind::support_accepted: return "support_accepted";
    case EventKind::staged_unseen: return "staged_unseen";
    case EventKind::staging_ready: return "staging_ready";
    case EventKind::support_ended: return "support_ended";
    case EventKind::gate_opened: return "gate_opened";
    case EventKind::gate_crossed: return "gate_crossed";
    case EventKind::gate_sealed: return "gate_sealed";
    case EventKind::gate_abandoned: return "gate_abandoned";
    case EventKind::hunt_changed: return "hunt_changed";
    case EventKind::captured: return "captured";
    case EventKind::woke: return "woke";
    case EventKind::action_requested: return "action_requested";
    case EventKind::action_ended: return "action_ended";
    case EventKind::control_locked: return "control_locked";
    case EventKind::control_restored: return "control_restored";
    case EventKind::conversation_started: return "conversation_started";
    case EventKind::conversation_beat: return "conversation_beat";
    case EventKind::conversation_ended: return "conversation_ended";
    case EventKind::squad_state: return "squad_state";
    case EventKind::attack_started: return "attack_started";
    case EventKind::hit: return "hit";
    case EventKind::unit_died: return "unit_died";
  }
  return {};
}

std::string_view name(Purpose purpose) {
  switch (purpose) {
    case Purpose::order: return "order";
    case Purpose::follow: return "follow";
    case Purpose::roam: return "roam";
    case Purpose::dock: return "dock";
    case Purpose::pursue: return "pursue";
    case Purpose::formation: return "formation";
    case Purpose::support: return "support";
    case Purpose::search: return "search";
    case Purpose::advance: return "advance";
    case Purpose::charge: return "charge";
    case Purpose::retreat: return "retreat";
  }
  return {};
}

std::string_view name(Stance stance) {
  switch (stance) {
    case Stance::hold: return "hold";
    case Stance::advance: return "advance";
    case Stance::charge: return "charge";
    case Stance::retreat: return "retreat";
  }
  return {};
}

std::string_view name(SoldierState state) {
  switch (state) {
    case SoldierState::follow_slot: return "follow_slot";
    case SoldierState::engage: return "engage";
    case SoldierState::returning: return "returning";
  }
  return {};
}

std::string_view name(Outcome outcome) {
  switch (outcome) {
    case Outcome::arrived: return "arrived";
    case Outcome::superseded: return "superseded";
    case Outcome::cancelled: return "cancelled";
    case Outcome::unreachable: return "unreachable";
    case Outcome::blocked: return "blocked";
    case Outcome::removed: return "removed";
    case Outcome::target_lost: return "target_lost";
    case Outcome::timed_out: return "timed_out";
    case Outcome::trapped: return "trapped";
    case Outcome::fell_short: return "fell_short";
    case Outcome::caught: return "caught";
    case Outcome::partial: return "partial";
  }
  return {};
}

std::string_view name(Refusal refusal) {
  switch (refusal) {
    case Refusal::in_squad: return "in_squad";
    case Refusal::no_soldiers: return "no_soldiers";
    case Refusal::reserved: return "reserved";
    case Refusal::not_reserved: return "not_reserved";
    case Refusal::too_few: return "too_few";
  }
  return {};
}

}  // namespace maniple
