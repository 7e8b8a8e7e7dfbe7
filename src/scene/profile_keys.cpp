#include "scene/profile_keys.hpp"

#include <algorithm>
#include "scene/wording.hpp"

namespace maniple::scene {
namespace {

constexpr std::array kKeys = std::to_array<ProfileKey>({
    {"radius", &Profile::radius},
    {"height", &Profile::height},
    {"step", &Profile::step},
    {"slope", &Profile::slope},
    {"speed", &Profile::speed},
    {"tolerance", &Profile::tolerance},
    {"settle", &Profile::settle},
    {"health", &Profile::health},
    {"damage", &Profile::damage},
    {"attack_interval", &Profile::attack_interval},
    {"attack_range", &Profile::attack_range},
    {"wind_up", &Profile::wind_up},
    {"operation", &Profile::operation},
    {"disposition", &Profile::disposition},
    {"role", &Profile::role},
    {"patience", &Profile::patience},
    {"warm_up", &Profile::warm_up},
    {"idle_weight", &Profile::idle_weight},
    {"roam_weight", &Profile::roam_weight},
    {"observe_weight", &Profile::observe_weight},
    {"dock_weight", &Profile::dock_weight},
    {"pause", &Profile::pause},
    {"dock_time", &Profile::dock_time},
    {"roam_speed", &Profile::roam_speed},
    {"roam_radius", &Profile::roam_radius},
    {"roam_minimum", &Profile::roam_minimum},
    {"sight_range", &Profile::sight_range},
    {"field_of_view", &Profile::field_of_view},
    {"direct_sight", &Profile::direct_sight},
    {"call_interval", &Profile::call_interval},
    {"repath_distance", &Profile::repath_distance},
    {"stun_reach", &Profile::stun_reach},
    {"stun_time", &Profile::stun_time},
    {"shield", &Profile::shield},
    {"support_pattern", &Profile::support_pattern},
    {"support_count", &Profile::support_count},
    {"support_radius", &Profile::support_radius},
    {"support_time", &Profile::support_time},
    {"support_custodian", &Profile::support_custodian},
    {"support_gate", &Profile::support_gate},
    {"stalk_range", &Profile::stalk_range},
    {"attack_time", &Profile::attack_time},
    {"talk_interval", &Profile::talk_interval},
});

constexpr std::size_t place_of(std::string_view key) {
  return static_cast<std::size_t>(std::ranges::find(kKeys, key, &ProfileKey::key) - kKeys.begin());
}

constexpr std::size_t kArmsFrom = place_of("health");
constexpr std::size_t kConductFrom = place_of("operation");

}  // namespace

void ProfileKey::copy(const Profile& from, Profile& to) const {
  std::visit([&](auto member) { to.*member = from.*member; }, field);
}

bool ProfileKey::differs(const Profile& one, const Profile& other) const {
  return std::visit([&](auto member) { return one.*member != other.*member; }, field);
}

std::span<const ProfileKey> profile_keys() { return kKeys; }
std::span<const ProfileKey> body_keys() { return profile_keys().first(kArmsFrom); }
std::span<const ProfileKey> arms_keys() { return profile_keys().first(kConductFrom).subspan(kArmsFrom); }
std::span<const ProfileKey> conduct_keys() { return profile_keys().subspan(kConductFrom); }
std::span<const ProfileKey> keys_of(ActorKind kind) {
  return kind == ActorKind::player ? body_keys() : profile_keys();
}

const NamedProfile* find_profile(std::span<const NamedProfile> profiles, std::string_view name) {
  static const NamedProfile kReadyMade = {.name = std::string(kSoldierProfile), .profile = kSoldier};
  const auto found = std::ranges::find(profiles, name, &NamedProfile::name);
  if (found != profiles.end()) return &*found;
  // It is a fixed word, so any case will do, unless that could be a slip for a profile of the scene's own.
  const auto is_soldier = [](std::string_view word) {
    return word.size() == kSoldierProfile.size() && lower_case(std::string(word)) == kSoldierProfile;
  };
  const bool is_meant = is_soldier(name) && std::ranges::none_of(profiles, is_soldier, &NamedProfile::name);
  return is_meant ? &kReadyMade : nullptr;
}

bool gives(const NamedProfile& named, const ProfileKey& entry) {
  return named.lines.has(entry.key) || entry.differs(named.profile, {});
}

bool sets(const Order& order, const ProfileKey& entry) {
  return entry.differs(order.conduct, {}) || std::ranges::find(order.keys, entry.key) != order.keys.end();
}

}  // namespace maniple::scene
