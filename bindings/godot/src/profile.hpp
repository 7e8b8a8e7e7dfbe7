// ManipleProfile: a kind of unit, as a Resource.
#pragma once

#include <maniple/maniple.h>

#include "godot/instance.hpp"

namespace binding {

class Profile : public gd::Instance {
 public:
  using Preset = maniple_status (*)(maniple_profile*);

  static void register_class();
  /// The values of a ManipleProfile or, if it is null, of the preset or else the default.
  static maniple_profile values_of(const gd::Variant& profile, Preset preset);
  /// A number that changes with every change to that profile, and 0 for null.
  static std::uint64_t revision_of(const gd::Variant& profile);
  /// Counts the changes to profiles whose revision has been asked for. No node depends on any other.
  static std::uint64_t changes_in_use();

  Profile();
  void changed() override;

 private:
  maniple_profile values_ = maniple_default_profile();
  std::uint64_t revision_;
  bool is_in_use_ = false;
};

}  // namespace binding
