#include "maniple/world.hpp"

namespace maniple {

std::string_view name(Pattern pattern) {
  switch (pattern) {
    case Pattern::cross4: return "cross4";
    case Pattern::ring: return "ring";
    case Pattern::cordon: return "cordon";
    case Pattern::box_room: return "box_room";
    case Pattern::escort_cage: return "escort_cage";
    case Pattern::airlock: return "airlock";
    case Pattern::horseshoe: return "horseshoe";
    case Pattern::corridor: return "corridor";
    case Pattern::funnel: return "funnel";
    case Pattern::wall: return "wall";
    case Pattern::search_line: return "search_line";
    case Pattern::pincer: return "pincer";
    case Pattern::tribunal: return "tribunal";
    case Pattern::guard_of_honour: return "guard_of_honour";
    case Pattern::cinematic: return "cinematic";
  }
  return {};
}

std::string_view name(Duty duty) {
  switch (duty) {
    case Duty::post: return "post";
    case Duty::wall: return "wall";
    case Duty::gate: return "gate";
    case Duty::containment: return "containment";
  }
  return {};
}

std::string_view name(FormationPurpose purpose) {
  switch (purpose) {
    case FormationPurpose::containment: return "containment";
    case FormationPurpose::display: return "display";
  }
  return {};
}

std::string_view name(Assembly assembly) {
  switch (assembly) {
    case Assembly::rapid: return "rapid";
    case Assembly::balanced: return "balanced";
    case Assembly::ceremonial: return "ceremonial";
  }
  return {};
}

std::string_view name(Escape escape) {
  switch (escape) {
    case Escape::none: return "none";
    case Escape::gap: return "gap";
    case Escape::funnel: return "funnel";
    case Escape::weak_link: return "weak_link";
    case Escape::delayed: return "delayed";
    case Escape::degrading: return "degrading";
    case Escape::conditional: return "conditional";
  }
  return {};
}

std::string_view name(Way way) {
  switch (way) {
    case Way::none: return "none";
    case Way::front: return "front";
    case Way::back: return "back";
  }
  return {};
}

std::string_view name(Opening opening) {
  switch (opening) {
    case Opening::none: return "none";
    case Opening::assembling: return "assembling";
    case Opening::advancing: return "advancing";
    case Opening::display: return "display";
    case Opening::open_pattern: return "open_pattern";
    case Opening::escape: return "escape";
    case Opening::gate: return "gate";
    case Opening::unit_off_slot: return "unit_off_slot";
    case Opening::subject_away: return "subject_away";
    case Opening::gap: return "gap";
    case Opening::drop: return "drop";
    case Opening::low_wall: return "low_wall";
    case Opening::link: return "link";
    case Opening::other_floor: return "other_floor";
    case Opening::unknown_terrain: return "unknown_terrain";
  }
  return {};
}

std::string_view name(Dismissal dismissal) {
  switch (dismissal) {
    case Dismissal::released: return "released";
    case Dismissal::expired: return "expired";
    case Dismissal::degraded: return "degraded";
    case Dismissal::subject_gone: return "subject_gone";
    case Dismissal::too_few: return "too_few";
    case Dismissal::no_room: return "no_room";
    case Dismissal::not_loaded: return "not_loaded";
    case Dismissal::grace: return "grace";
    case Dismissal::unit_lost: return "unit_lost";
    case Dismissal::timed_out: return "timed_out";
  }
  return {};
}

std::string_view name(FormationState state) {
  switch (state) {
    case FormationState::assembling: return "assembling";
    case FormationState::established: return "established";
    case FormationState::advancing: return "advancing";
  }
  return {};
}

}  // namespace maniple
