#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_map>
#include <vector>

#include "scene/check/checks.hpp"
#include "scene/limits.hpp"
#include "scene/profile_keys.hpp"
#include "scene/wording.hpp"

namespace maniple::scene {
namespace {

class Profiles {
 public:
  Profiles(const Scene& scene, Mistakes& mistakes) : scene_(&scene), mistakes_(&mistakes) {
    for (const NamedProfile& named : scene.profiles) {
      std::vector<Error>& faults = faults_[named.name] = faults_of(named.profile);
      for (const Error& fault : faults) Values(named.lines, mistakes).accept(fault);
    }
  }

  // Whether the actor's profile is sound. A fault that it only inherits has been reported already.
  bool check_use(const Actor& actor) const {
    const Values values(actor.lines, *mistakes_);
    const auto named = faults_.find(actor.profile);
    if (!actor.profile.empty() && find_profile(scene_->profiles, actor.profile) == nullptr)
      values.reject("profile", unknown_profile(actor.profile, *scene_, values));
    const std::vector<Error> faults = faults_of(actor.def.profile);
    for (const Error& fault : faults) {
      const std::string_view field = fault.field;
      const bool is_inherited = named != faults_.end() && !actor.lines.has(field) &&
                                std::ranges::find(named->second, field, &Error::field) != named->second.end();
      if (!is_inherited) values.accept(fault);
    }
    return faults.empty();
  }

 private:
  const Scene* scene_;
  Mistakes* mistakes_;
  std::unordered_map<std::string_view, std::vector<Error>> faults_;
};

// Each field is tried alone in a sound definition, so that one fault hides no other.
void check_placing(const Actor& actor, bool has_sound_profile, const Values& values) {
  const SquadDef& def = actor.def;
  values.point("at", def.at);
  values.accept(check(SquadDef{.facing = def.facing}));
  if (actor.kind != ActorKind::squad) return;
  values.accept(check(SquadDef{.count = def.count}));
  values.accept(check(SquadDef{.per_row = def.per_row}));
  if (has_sound_profile) values.accept(check(SquadDef{.spacing = def.spacing, .profile = def.profile}));
}

void check_haunts(const Actor& actor, const Roster& roster, const Values& values) {
  if (actor.kind != ActorKind::unit && (!actor.zone.empty() || !actor.group.empty() || actor.home))
    values.reject("zone", fmt::format("zone, group and home are for units, and {} is {}", quote(actor.name),
                                      with_article(noun_of(actor.kind))));
  roster.require(actor.zone, std::array{Noun::zone}, "zone", actor.lines.of("zone"));
  roster.require(actor.group, std::array{Noun::group}, "group", actor.lines.of("group"));
  if (actor.home) values.point("home", *actor.home);
}

void check_haunts_exist(const Actor& actor, const Scene& scene, const Roster& roster, const Values& values) {
  for (const auto& [key, name] : {std::pair("zone", actor.zone), std::pair("group", actor.group)}) {
    const double entry = roster.entry_time(name);
    if (entry <= actor.time || scene.tick_at(entry) == scene.tick_at(actor.time)) continue;
    values.reject(key,
                  fmt::format("{} enters at {} s, but its {} {} only at {} s; give the two the same time",
                              quote(actor.name), actor.time, key, quote(name), entry));
  }
}

std::size_t bodies_of(const Actor& actor) {
  if (actor.kind != ActorKind::squad) return 1;
  // A count that is out of range is a mistake of its own.
  return check(SquadDef{.count = actor.def.count}) ? static_cast<std::size_t>(actor.def.count) : 0;
}

void check_head_count(const Scene& scene, Mistakes& mistakes) {
  std::size_t bodies = 0;
  for (const Actor& actor : scene.actors) {
    bodies += bodies_of(actor);
    if (bodies <= kMostBodies) continue;
    mistakes.add(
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
std::vector<Error> faults_of(Profile profile) {
  std::vector<Error> faults;
  for (Status status = check(profile); !status; status = check(profile)) {
    const std::string_view field = status.error().field;
    if (std::ranges::find(faults, field, &Error::field) != faults.end()) break;
    faults.push_back(status.error());
    for (const ProfileKey& entry : profile_keys()) {
      if (entry.key == field) entry.copy({}, profile);
    }
  }
  return faults;
}

std::string unknown_profile(const std::string& name, const Scene& scene, const Values& values) {
  if (values.has_many_mistakes()) return "no profile is named " + quote(name);
  std::vector<std::string> names;
  names.reserve(scene.profiles.size() + 1);
  for (const NamedProfile& named : scene.profiles) names.push_back(named.name);
  names.emplace_back(kSoldierProfile);
  std::string advice = suggest(name, names);
  if (advice.empty()) advice = fmt::format("; define it under [profile.{}]", quote(name));
  return fmt::format("no profile is named {}{}", quote(name), advice);
}

void check_actors(const Scene& scene, const Roster& roster, Mistakes& mistakes) {
  const Profiles profiles(scene, mistakes);
  for (const Actor& actor : scene.actors) {
    const Values values(actor.lines, mistakes);
    values.named("name", actor.name);
    const bool has_time = values.in_range("time", actor.time, 0, kLongestScene, "s");
    check_haunts(actor, roster, values);
    if (has_time) check_haunts_exist(actor, scene, roster, values);
    check_placing(actor, profiles.check_use(actor), values);
  }
  check_head_count(scene, mistakes);
  check_teams(scene, mistakes);
}

}  // namespace maniple::scene
