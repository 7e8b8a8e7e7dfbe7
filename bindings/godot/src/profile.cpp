#include "profile.hpp"

#include <atomic>

#include "api.g.hpp"
#include "godot/class.hpp"

namespace binding {
namespace {

// Resources may be loaded on any thread.
std::atomic<std::uint64_t> revisions = 0;
std::atomic<std::uint64_t> noticed_changes = 0;

}  // namespace

Profile::Profile() : revision_(++revisions) {}

void Profile::changed() {
  revision_ = ++revisions;
  if (is_in_use_) ++noticed_changes;
}

maniple_profile Profile::values_of(const gd::Variant& profile, Preset preset) {
  if (const auto own = gd::instance_of<Profile>(profile)) return own->values_;
  maniple_profile values = maniple_default_profile();
  if (preset != nullptr) preset(&values);
  return values;
}

std::uint64_t Profile::revision_of(const gd::Variant& profile) {
  const auto own = gd::instance_of<Profile>(profile);
  if (!own) return 0;
  own->is_in_use_ = true;
  return own->revision_;
}

std::uint64_t Profile::changes_in_use() { return noticed_changes; }

void Profile::register_class() {
  const gd::Class<Profile> type("ManipleProfile", "Resource");
  add_profile_properties(type, &Profile::values_);

  const auto maker = [&](const char* name, Preset preset) {
    const auto make = [preset](gd::Instance* /*none*/, std::span<const gd::Variant> /*arguments*/) {
      gd::Variant made = gd::Variant::create("ManipleProfile");
      preset(&gd::instance_of<Profile>(made)->values_);
      return made;
    };
    type.add({.name = name, .result = gd::counted("ManipleProfile"), .run = make, .is_static = true});
  };
  maker("soldier", maniple_soldier_profile);
  maker("custodian", maniple_custodian_profile);
  maker("player", maniple_player_profile);
}

}  // namespace binding
