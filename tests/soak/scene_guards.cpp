// Generates what guards do: patrols, noises, and players who hide, crouch and strike.
#include <algorithm>

#include "soak/scene_generator.hpp"

namespace maniple::soak {

PatrolDef SceneGenerator::any_patrol() {
  PatrolDef patrol = {.mode = guard_rng_.one_of({PatrolMode::loop, PatrolMode::to_and_fro})};
  for (int left = 1 + guard_rng_.below(4); left > 0; --left) {
    PatrolPoint point = {guard_rng_.one_in(5) ? layout_.anywhere(guard_rng_)
                                              : layout_.open_place(guard_rng_)};
    if (guard_rng_.one_in(3)) point.pause = guard_rng_.between(0.1F, 2);
    if (guard_rng_.one_in(3)) point.facing = guard_rng_.heading();
    patrol.points.push_back(point);
  }
  patrol.start = guard_rng_.below(static_cast<int>(patrol.points.size()));
  return patrol;
}

void SceneGenerator::make_guards() {
  for (Actor& actor : scene_.actors) {
    Profile& profile = actor.def.profile;
    if (profile.disposition != Disposition::hostile) continue;
    if (guard_rng_.one_in(3)) actor.patrol = any_patrol();
    if (guard_rng_.one_in(2)) profile.hearing = guard_rng_.between(0.5F, 2);
    if (guard_rng_.one_in(3)) profile.notice_time = guard_rng_.between(0.2F, 3);
    profile.calm_time = guard_rng_.between(0, 5);
  }
}

void SceneGenerator::add_stealth() {
  for (int left = guard_rng_.below(6); left > 0; --left) {
    const float time = guard_rng_.between(0.5F, kRound - 6);
    const std::string player = guard_rng_.one_of({"hero", "rogue"});
    const auto guard = guard_rng_.one_of<std::string>({"spotter", "pacifier", "custodian", roamers_.front()});
    Order order = {
        .verb = "noise", .move = {layout_.anywhere(guard_rng_)}, .radius = guard_rng_.between(2, 25)};
    switch (guard_rng_.below(8)) {
      case 0:
        order = {.verb = "patrol", .who = guard, .patrol = guard_rng_.one_in(3) ? PatrolDef{} : any_patrol()};
        break;
      case 1:
        order = {
            .verb = "visibility", .who = player, .visibility = guard_rng_.one_of({0.0F, 0.4F, 1.0F, 3.0F})};
        break;
      case 2: order = {.verb = "height", .who = player, .height = guard_rng_.one_of({0.0F, 0.9F})}; break;
      case 3: order = {.verb = "damage", .who = guard, .target = player, .amount = 0.1F}; break;
      default: break;
    }
    add_order(time, order);
  }
}

}  // namespace maniple::soak
