#include "maniple/encounter.hpp"

namespace maniple {

std::string_view name(SupportAt moment) {
  switch (moment) {
    case SupportAt::never: return "never";
    case SupportAt::accepted: return "accepted";
    case SupportAt::established: return "established";
    case SupportAt::contained: return "contained";
  }
  return {};
}

std::string_view name(SupportIntent intent) {
  switch (intent) {
    case SupportIntent::capture: return "capture";
    case SupportIntent::observe: return "observe";
  }
  return {};
}

std::string_view name(Arrival arrival) {
  switch (arrival) {
    case Arrival::direct: return "direct";
    case Arrival::marker: return "marker";
    case Arrival::gate: return "gate";
    case Arrival::concealed: return "concealed";
  }
  return {};
}

std::string_view name(Reply reply) {
  switch (reply) {
    case Reply::accepted: return "accepted";
    case Reply::adopted: return "adopted";
    case Reply::declined: return "declined";
  }
  return {};
}

std::string_view name(Hunt hunt) {
  switch (hunt) {
    case Hunt::none: return "none";
    case Hunt::searching: return "searching";
    case Hunt::stalking: return "stalking";
    case Hunt::pursuing: return "pursuing";
    case Hunt::attacking: return "attacking";
    case Hunt::holding: return "holding";
  }
  return {};
}

std::string_view name(Conclusion conclusion) {
  switch (conclusion) {
    case Conclusion::completed: return "completed";
    case Conclusion::failed: return "failed";
    case Conclusion::timed_out: return "timed_out";
    case Conclusion::cancelled: return "cancelled";
    case Conclusion::removed: return "removed";
    case Conclusion::not_loaded: return "not_loaded";
    case Conclusion::no_custodian: return "no_custodian";
    case Conclusion::declined: return "declined";
    case Conclusion::busy: return "busy";
    case Conclusion::blocked: return "blocked";
    case Conclusion::no_room: return "no_room";
    case Conclusion::escaped: return "escaped";
    case Conclusion::hostile: return "hostile";
    case Conclusion::parted: return "parted";
  }
  return {};
}

std::string_view name(Axis axis) {
  switch (axis) {
    case Axis::movement: return "movement";
    case Axis::look: return "look";
  }
  return {};
}

}  // namespace maniple
