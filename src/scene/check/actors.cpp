#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "scene/check/checks.hpp"
#include "scene/profile_keys.hpp"
#include "scene/wording.hpp"

namespace maniple::scene {
namespace {

// `maniple::check` stops at the first fault, so each one found is mended to uncover the next.
std::vector<Error> faults_of(Profile profile) {
  std::vector<Error> faults;
  for (Status status = check(profile); !status; status = check(profile)) {
    const std::string_view field = field_of(status.error());
    if (std::ranges::find(faults, field, field_of) != faults.end()) break;
    faults.push_back(status.error());
    for (const auto& [key, member] : kProfileKeys) {
      if (key == field) profile.*member = Profile{}.*member;
    }
  }
  return faults;
}

class Profiles {
 public:
  Profiles(const std::vector<NamedProfile>& profiles, Mistakes& mistakes) : mistakes_(&mistakes) {
    for (const NamedProfile& named : profiles) {
      names_.push_back(named.name);
      std::vector<Error>& faults = faults_[named.name] = faults_of(named.profile);
      for (const Error& fault : faults) Values(named.lines, mistakes).accept(fault);
    }
  }

  // Whether the actor's profile is sound. A fault that it only inherits has been reported already.
  bool check_use(const Actor& actor) const {
    const Values values(actor.lines, *mistakes_);
    const auto named = faults_.find(actor.profile);
    if (named == faults_.end() && !actor.profile.empty()) values.reject("profile", unknown(actor.profile));
    const std::vector<Error> faults = faults_of(actor.def.profile);
    for (const Error& fault : faults) {
      const std::string_view field = field_of(fault);
      const bool is_inherited = named != faults_.end() && !actor.lines.has(field) &&
                                std::ranges::find(named->second, field, field_of) != named->second.end();
      if (!is_inherited) values.accept(fault);
    }
    return faults.empty();
  }

 private:
  std::string unknown(const std::string& name) const {
    std::string advice = mistakes_->full() ? "" : suggest(name, names_);
    if (advice.empty()) advice = fmt::format("; define it under [profile.{}]", quote(name));
    return fmt::format("no profile is named {}{}", quote(name), advice);
  }

  Mistakes* mistakes_;
  std::vector<std::string> names_;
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

}  // namespace

void check_actors(const Scene& scene, Mistakes& mistakes) {
  const Profiles profiles(scene.profiles, mistakes);
  for (const Actor& actor : scene.actors) {
    const Values values(actor.lines, mistakes);
    values.named("name", actor.name);
    values.in_range("time", actor.time, 0, kLongestScene, "s");
    check_placing(actor, profiles.check_use(actor), values);
  }
}

}  // namespace maniple::scene
