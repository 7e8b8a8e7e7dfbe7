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
  }
  return {};
}

std::string_view name(Purpose purpose) {
  switch (purpose) {
    case Purpose::order: return "order";
    case Purpose::follow: return "follow";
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
  }
  return {};
}

std::string_view name(Refusal refusal) {
  switch (refusal) {
    case Refusal::in_squad: return "in_squad";
    case Refusal::no_soldiers: return "no_soldiers";
  }
  return {};
}

}  // namespace maniple
