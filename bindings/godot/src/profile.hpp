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
  /// The highest of all revisions.
  static std::uint64_t last_revision();

  Profile();
  void changed() override;

 private:
  maniple_profile values_ = maniple_default_profile();
  std::uint64_t revision_;
};

}  // namespace binding
