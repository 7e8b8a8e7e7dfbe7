// ManipleEvent: the argument of every signal that stands for an event, and the request that a game answers.
#pragma once

#include <maniple/maniple.h>

#include <initializer_list>

#include "api.g.hpp"
#include "godot/instance.hpp"

namespace binding {

struct Event : gd::Instance, EventNodes {
  static void register_class();

  /// The node besides `who` that also emits the signal, or null.
  gd::Variant other_party() const;
  /// A new ManipleEvent that says the same.
  gd::Variant to_object() const;

  maniple_event data = {};
  std::uint64_t run = 0;  ///< Of the world that it came from.
};

/// Gives a class a signal for each of these kinds of event.
void add_signals(const gd::AnyClass& type, std::initializer_list<maniple_event_kind> kinds);

}  // namespace binding
