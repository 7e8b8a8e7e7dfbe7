#include "profile.hpp"

#include <atomic>

#include "godot/class.hpp"
#include "words.hpp"

namespace binding {
namespace {

// Resources may be loaded on any thread.
std::atomic<std::uint64_t> revisions = 0;

}  // namespace

Profile::Profile() : revision_(++revisions) {}

void Profile::changed() { revision_ = ++revisions; }

maniple_profile Profile::values_of(const gd::Variant& profile, Preset preset) {
  if (const auto own = gd::instance_of<Profile>(profile)) return own->values_;
  maniple_profile values = maniple_default_profile();
  if (preset != nullptr) preset(&values);
  return values;
}

std::uint64_t Profile::revision_of(const gd::Variant& profile) {
  const auto own = gd::instance_of<Profile>(profile);
  return own ? own->revision_ : 0;
}

std::uint64_t Profile::last_revision() { return revisions; }

void Profile::register_class() {
  const gd::Class<Profile> type("ManipleProfile", "Resource");
  const auto field = [&](const char* name, const gd::Type& of, auto member) {
    type.property(name, of, &Profile::values_, member);
  };
  const gd::Type weight = gd::range("-1,1000,0.01");  // -1 leaves it to the operation.
  field("operation", choice("Operation"), &maniple_profile::operation);
  field("disposition", choice("Disposition"), &maniple_profile::disposition);
  field("role", choice("Role"), &maniple_profile::role);
  type.group("Body");
  field("radius", metres("0.05,10"), &maniple_profile::radius);
  field("height", metres("0.2,30"), &maniple_profile::height);
  field("step", metres("0,10"), &maniple_profile::step);
  field("slope", gd::range("0,85,0.1", "degrees"), &maniple_profile::slope);
  field("speed", speed("0.05,100"), &maniple_profile::speed);
  field("tolerance", metres("0.01,10"), &maniple_profile::tolerance);
  field("settle", seconds("0,60"), &maniple_profile::settle);
  field("avoids", tags(), &maniple_profile::avoids);
  field("ignores", tags(), &maniple_profile::ignores);
  field("patience", seconds("0,1000000"), &maniple_profile::patience);
  field("warm_up", seconds("0,3600"), &maniple_profile::warm_up);
  type.group("Combat");
  field("health", gd::range("0.001,1000,0.001", "or_greater"), &maniple_profile::health);
  field("damage", gd::range("0,1000,0.01", "or_greater"), &maniple_profile::damage);
  field("attack_interval", seconds("0.05,3600"), &maniple_profile::attack_interval);
  field("attack_range", metres("0,30"), &maniple_profile::attack_range);
  field("wind_up", seconds("0,3600"), &maniple_profile::wind_up);
  type.group("Pastimes");
  field("idle_weight", weight, &maniple_profile::idle_weight);
  field("roam_weight", weight, &maniple_profile::roam_weight);
  field("observe_weight", weight, &maniple_profile::observe_weight);
  field("dock_weight", weight, &maniple_profile::dock_weight);
  field("pause", seconds("0.1,3600"), &maniple_profile::pause);
  field("dock_time", seconds("0.1,3600"), &maniple_profile::dock_time);
  field("roam_speed", speed("0.05,100"), &maniple_profile::roam_speed);
  field("roam_radius", metres("0.1,1000"), &maniple_profile::roam_radius);
  field("roam_minimum", metres("0,1000"), &maniple_profile::roam_minimum);
  type.group("Sight");
  field("sight_range", metres("0,1000"), &maniple_profile::sight_range);
  field("field_of_view", gd::range("0,360,0.1", "degrees"), &maniple_profile::field_of_view);
  field("direct_sight", {}, &maniple_profile::direct_sight);
  type.group("Pursuit");
  field("repath_distance", metres("0.05,100"), &maniple_profile::repath_distance);
  field("stun_reach", metres("0.05,10"), &maniple_profile::stun_reach);
  field("stun_time", seconds("0,3600"), &maniple_profile::stun_time);
  field("stalk_range", metres("0,1000"), &maniple_profile::stalk_range);
  field("attack_time", seconds("0,60"), &maniple_profile::attack_time);
  field("talk_interval", seconds("0,3600"), &maniple_profile::talk_interval);
  type.group("Formations");
  field("shield", metres("0,10"), &maniple_profile::shield);
  field("call_interval", seconds("0.1,3600"), &maniple_profile::call_interval);
  field("support_pattern", choice("Pattern"), &maniple_profile::support_pattern);
  field("support_count", gd::range("0,256,1"), &maniple_profile::support_count);
  field("support_radius", metres("0,100"), &maniple_profile::support_radius);
  field("support_time", seconds("0,1000000"), &maniple_profile::support_time);
  field("support_custodian", choice("SupportAt"), &maniple_profile::support_custodian);
  field("support_gate", {}, &maniple_profile::support_gate);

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
