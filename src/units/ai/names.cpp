#include "maniple/world.hpp"

namespace maniple {

std::string_view name(Operation operation) {
  switch (operation) {
    case Operation::detailed: return "detailed";
    case Operation::commanded: return "commanded";
    case Operation::stationary: return "stationary";
    case Operation::roaming: return "roaming";
    case Operation::friendly_roaming: return "friendly_roaming";
  }
  return {};
}

std::string_view name(Disposition disposition) {
  switch (disposition) {
    case Disposition::friendly: return "friendly";
    case Disposition::hostile: return "hostile";
  }
  return {};
}

std::string_view name(Role role) {
  switch (role) {
    case Role::standard: return "standard";
    case Role::blocker: return "blocker";
    case Role::spotter: return "spotter";
    case Role::general: return "general";
    case Role::pacifier: return "pacifier";
    case Role::custodian: return "custodian";
  }
  return {};
}

std::string_view name(Pastime pastime) {
  switch (pastime) {
    case Pastime::none: return "none";
    case Pastime::idling: return "idling";
    case Pastime::roaming: return "roaming";
    case Pastime::observing: return "observing";
    case Pastime::docking: return "docking";
    case Pastime::docked: return "docked";
    case Pastime::watching: return "watching";
    case Pastime::pursuing: return "pursuing";
  }
  return {};
}

}  // namespace maniple
