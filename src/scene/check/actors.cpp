#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_map>
#include <vector>

#include "scene/check/checks.hpp"
#include "scene/limits.hpp"
#include "scene/messages.hpp"
#include "scene/profile_keys.hpp"

namespace maniple::scene {
namespace {

class Profiles {
 public:
  Profiles(const Scene& scene, Diagnostics& diagnostics) : scene_(&scene), diagnostics_(&diagnostics) {
    for (const NamedProfile& named : scene.profiles) {
      std::vector<Error>& faults = faults_[named.name] = errors_of(named.profile);
      for (const Error& fault : faults) TableChecker(named.lines, diagnostics).accept(fault);
    }
  }

  // Whether the actor's profile is valid. An error that it only inherits has been reported already.
  bool check_use(const Actor& actor) const {
    const TableChecker checker(actor.lines, *diagnostics_);
    const auto named = faults_.find(actor.profile);
    if (!actor.profile.empty() && find_profile(scene_->profiles, actor.profile) == nullptr)
      checker.reject("profile", unknown_profile(actor.profile, *scene_, checker));
    const std::vector<Error> faults = errors_of(actor.def.profile);
    for (const Error& fault : faults) {
      const std::string_view field = fault.field;
      const bool is_inherited = named != faults_.end() && !actor.lines.has(field) &&
                                std::ranges::find(named->second, field, &Error::field) != named->second.end();
      if (!is_inherited) checker.accept(fault);
    }
    return faults.empty();
  }

 private:
  const Scene* scene_;
  Diagnostics* diagnostics_;
  std::unordered_map<std::string_view, std::vector<Error>> faults_;
};

void check_placing(const Actor& actor, bool has_valid_profile, const TableChecker& checker) {
  const SquadDef& def = actor.def;
  checker.point("at", def.at);
  checker.accept(check(SquadDef{.facing = def.facing}));
  if (actor.kind != ActorKind::squad) return;
  checker.check_keys(kSquadShapeKeys, def);
  if (has_valid_profile) checker.accept(check(SquadDef{.spacing = def.spacing, .profile = def.profile}));
}

void check_roaming(const Actor& actor, const DeclaredNames& declared, const TableChecker& checker) {
  if (actor.kind != ActorKind::unit && (!actor.zone.empty() || !actor.group.empty() || actor.home))
    checker.reject("zone", fmt::format("zone, group and home are for units, and {} is {}", quote(actor.name),
                                       with_article(entity_kind_of(actor.kind))));
  declared.require(actor.zone, std::array{EntityKind::zone}, "zone", actor.lines.of("zone"));
  declared.require(actor.group, std::array{EntityKind::group}, "group", actor.lines.of("group"));
  if (actor.home) checker.point("home", *actor.home);
  if (actor.kind != ActorKind::unit && actor.patrol != PatrolDef{})
    checker.reject("patrol", fmt::format("patrol is for units, and {} is {}", quote(actor.name),
                                         with_article(entity_kind_of(actor.kind))));
  check_patrol(actor.patrol, "patrol", "patrol_start", checker);
}

void check_roaming_order(const Actor& actor, const Scene& scene, const DeclaredNames& declared,
                         const TableChecker& checker) {
  for (const auto& [key, name] : {std::pair("zone", actor.zone), std::pair("group", actor.group)}) {
    const double entry = declared.entry_time(name);
    if (entry <= actor.time || scene.tick_at(entry) == scene.tick_at(actor.time)) continue;
    checker.reject(key,
                   fmt::format("{} enters at {} s, but its {} {} only at {} s; give the two the same time",
                               quote(actor.name), actor.time, key, quote(name), entry));
  }
}

std::size_t bodies_of(const Actor& actor) {
  if (actor.kind != ActorKind::squad) return 1;
  // A count that is out of range is a mistake of its own.
  return check(SquadDef{.count = actor.def.count}) ? static_cast<std::size_t>(actor.def.count) : 0;
}

/// Bodies that enter late count too, since no name is ever forgotten.
void check_head_count(const Scene& scene, Diagnostics& diagnostics) {
  std::size_t bodies = 0;
  for (const Actor& actor : scene.actors) {
    bodies += bodies_of(actor);
    if (bodies <= kMostBodies) continue;
    diagnostics.add(
        actor.lines.of("count"),
        fmt::format("a scene may have {} bodies, and this has {}; use fewer", kMostBodies, bodies_in(scene)));
    return;
  }
}

}  // namespace

std::size_t bodies_in(const Scene& scene) {
  std::size_t bodies = 0;
  for (const Actor& actor : scene.actors) bodies += bodies_of(actor);
  return bodies;
}

// `maniple::check` stops at the first fault, so each one found is mended to uncover the next.
std::vector<Error> errors_of(Profile profile) {
  std::vector<Error> faults;
  for (Status status = check(profile); !status; status = check(profile)) {
    const std::string_view field = status.error().field;
    if (std::ranges::find(faults, field, &Error::field) != faults.end()) break;
    faults.push_back(status.error());
    const Profile defaults;
    kProfileKeys(
        [&](const Key& key, auto& value, const auto& by_default) {
          if (key.field.name == field) value = by_default;
        },
        profile, defaults);
  }
  return faults;
}

std::string unknown_profile(const std::string& name, const Scene& scene, const TableChecker& checker) {
  if (checker.has_many_errors()) return "no profile is named " + quote(name);
  std::vector<std::string> names;
  names.reserve(scene.profiles.size() + 1);
  for (const NamedProfile& named : scene.profiles) names.push_back(named.name);
  names.emplace_back(kSoldierProfile);
  std::string advice = suggest(name, names);
  if (advice.empty()) advice = fmt::format("; define it under [profile.{}]", quote(name));
  return fmt::format("no profile is named {}{}", quote(name), advice);
}

void check_patrol(const PatrolDef& patrol, std::string_view points_key, std::string_view start_key,
                  const TableChecker& checker) {
  if (const Status valid = check(PatrolDef{patrol.points, patrol.mode}); !valid)
    checker.reject(points_key, valid.error().message);
  // After another mistake, the points are most likely there but could not be read.
  if (patrol.points.empty() && !checker.has_no_errors_yet()) return;
  checker.in_range(start_key, patrol.start, 0,
                   static_cast<double>(std::max<std::size_t>(patrol.points.size(), 1) - 1), "");
}

void check_actors(const Scene& scene, const DeclaredNames& declared, Diagnostics& diagnostics) {
  const Profiles profiles(scene, diagnostics);
  for (const Actor& actor : scene.actors) {
    const TableChecker checker(actor.lines, diagnostics);
    checker.named("name", actor.name);
    const bool has_time = checker.in_range("time", actor.time, 0, kLongestScene, "s");
    check_roaming(actor, declared, checker);
    if (has_time) check_roaming_order(actor, scene, declared, checker);
    check_placing(actor, profiles.check_use(actor), checker);
  }
  check_head_count(scene, diagnostics);
  check_teams(scene, diagnostics);
}

}  // namespace maniple::scene
