// Who and what is in a scene.
#include "conformance/axes.hpp"
#include "soak/playwright.hpp"

namespace maniple::soak {

using namespace conformance;

Playwright::Playwright(const Grounds& grounds, unsigned seed)
    : grounds_(grounds), dice_(seed), partial_dice_(~seed), trap_dice_(seed ^ 0x55555555U) {
  scene_ = {.path = "soak.toml",
            .seed = seed,
            .tick_rate = dice_.one_of({10, 10, 15, 20, 20, 30, 30, 60}),
            .speech = true,
            .level = {.file = "soak.obj", .cell = grounds.cell}};
  furnish();
  cast_company();
  cast_hunters();
  add_cues();
  add_reactions();
}

Piece& Playwright::add_piece(PieceKind kind, const std::string& name, double time) {
  return scene_.pieces.emplace_back(Piece{.kind = kind, .name = name, .time = time});
}

Actor& Playwright::add_actor(ActorKind kind, const std::string& name, Vec3 at, const Profile& profile) {
  if (kind == ActorKind::unit) units_.push_back(name);
  return scene_.actors.emplace_back(Actor{.kind = kind,
                                          .name = name,
                                          .def = {.at = at, .facing = dice_.heading(), .profile = profile},
                                          .time = act_begins_});
}

/// Of few builds, as each is a bake.
Profile Playwright::any_body() {
  return {.radius = dice_.one_of({0.3F, 0.4F, 0.4F, 0.4F, 0.6F}),
          .speed = dice_.between(3, 8),
          .patience = dice_.between(2, 8)};
}

void Playwright::furnish() {
  for (std::size_t i = 0; i < grounds_.doorways.size(); ++i) {
    Piece& door = add_piece(PieceKind::door, "door" + std::to_string(i), 0);
    door.obstacle = {grounds_.doorways[i], dice_.one_of({Blocks::both, Blocks::both, Blocks::bodies}), true};
    if (i == 0) door.tags = {"staff"};
  }
  const Region& deck = grounds_.deck;
  const float z = dice_.between(deck.min.z + 1, deck.max.z - 1);
  Piece& ladder = add_piece(PieceKind::link, "ladder", 0);
  ladder.link = {{deck.min.x - 0.9F, 0, z}, {deck.min.x + 0.9F, deck.min.y, z}, true, dice_.between(1.5F, 5)};
  ladder.tags = {"wet"};
  add_piece(PieceKind::zone, "zone", 0).zone.volume = {grounds_.open_place(dice_), dice_.heading(),
                                                       dice_.between(8, 16), dice_.between(8, 16)};
  add_piece(PieceKind::group, "crew", 0);
  for (int i = 0; i < 2; ++i) {
    add_piece(PieceKind::charger, "charger" + std::to_string(i), 0).spot = {grounds_.open_place(dice_),
                                                                            dice_.heading()};
    add_piece(PieceKind::marker, "cell" + std::to_string(i), 0).spot = {
        .at = grounds_.open_place(dice_), .wake = true, .cooling = 5};
  }
  const Vec3 wings = dice_.among(grounds_.doorways).at;
  add_piece(PieceKind::marker, "wings", 0).spot = {
      .at = wings + Vec3{dice_.between(0, 1), 0, 0}, .facing = {-1, 0, 0}, .staging = true, .conceals = true};
}

void Playwright::cast_company() {
  add_actor(ActorKind::player, "hero", grounds_.place_in_court(dice_, 1.5F),
            {.radius = dice_.one_of({0.3F, 0.4F}), .speed = 4});
  add_actor(ActorKind::player, "rogue", grounds_.open_place(dice_),
            {.radius = 0.3F, .speed = dice_.between(2, 6)});
  const Profile usual = any_body();
  const bool is_motley = dice_.one_in(4);
  const float shield = dice_.one_of({0.0F, 1.4F, 2.2F, 2.2F});
  for (int left = 8 + dice_.below(5); left > 0; --left) {
    Profile guard = is_motley ? any_body() : usual;
    guard.shield = shield;
    guard.role = dice_.one_in(3) ? Role::blocker : Role::standard;
    guard.operation = dice_.one_in(4) ? Operation::friendly_roaming : Operation::commanded;
    add_actor(ActorKind::unit, coin("guard"), grounds_.place_in_court(dice_, 9), guard);
  }
  for (int left = 3; left > 0; --left) {
    Profile profile = any_body();
    profile.operation = Operation::roaming;
    profile.dock_weight = dice_.between(1, 8);
    profile.pause = dice_.between(0.3F, 2);
    profile.dock_time = dice_.between(1, 5);
    profile.warm_up = dice_.one_of({0.0F, 0.0F, 1.0F});
    Actor& roamer = add_actor(ActorKind::unit, roamers_.emplace_back(coin("roamer")),
                              grounds_.open_place(dice_), profile);
    roamer.group = "crew";
    if (dice_.one_in(2)) roamer.zone = "zone";
    if (dice_.one_in(6)) roamer.filter.avoids = {"wet"};
  }
}

void Playwright::cast_hunters() {
  const auto hostile = [&](Role role) {
    Profile profile = any_body();
    profile.operation = dice_.one_of({Operation::roaming, Operation::detailed});
    profile.disposition = Disposition::hostile;
    profile.role = role;
    profile.sight_range = dice_.between(4, 14);
    profile.field_of_view = dice_.between(60, 360);
    profile.stun_time = dice_.between(0.5F, 2.5F);
    return profile;
  };
  Profile spotter = hostile(dice_.one_of({Role::spotter, Role::general}));
  if (dice_.one_in(2)) spotter.operation = Operation::stationary;
  spotter.warm_up = 2;
  spotter.call_interval = dice_.between(3, 10);
  spotter.support_count = 3 + dice_.below(4);
  spotter.support_radius = dice_.one_of({0.0F, 2.2F});
  spotter.support_time = dice_.between(2, 8);
  spotter.support_custodian = static_cast<SupportAt>(dice_.below(4));
  spotter.support_gate = spotter.support_custodian != SupportAt::never && dice_.one_in(2);
  add_actor(ActorKind::unit, "spotter", grounds_.open_place(dice_), spotter);

  Profile pacifier = hostile(Role::pacifier);
  pacifier.stun_reach = dice_.between(0.2F, 1.5F);
  add_actor(ActorKind::unit, "pacifier", grounds_.open_place(dice_), pacifier);

  Profile custodian = hostile(Role::custodian);
  custodian.radius = 0.4F;
  custodian.talk_interval = 5;
  if (dice_.one_in(4)) custodian.operation = Operation::commanded;
  Vec3 lair = grounds_.open_place(dice_);
  while (lair.x < 2) lair = grounds_.open_place(dice_);
  add_actor(ActorKind::unit, "custodian", lair, custodian);
}

void Playwright::cast_squads() {
  squads_.clear();
  soldiers_.clear();
  for (const char* team : {"red", "blue", ""}) {
    Profile profile = any_body();
    profile.speed = dice_.between(2.5F, 5);
    profile.tolerance = dice_.one_of({0.12F, 0.5F});
    profile.health = dice_.between(20, 70);
    const Vec3 at = grounds_.open_place(dice_);
    Actor& squad = add_actor(ActorKind::squad, squads_.emplace_back(coin("squad")), at, profile);
    squad.team = team;
    squad.def.count = 2 + dice_.below(6);
    squad.def.formation = static_cast<Shape>(dice_.below(3));
    squad.def.per_row = 2 + dice_.below(3);
    squad.def.spacing = dice_.between(1.3F, 1.7F);
    squad.def.tactics = {.brain = !squad.team.empty() && !dice_.one_in(3),
                         .retreat_below = dice_.between(0.2F, 0.8F),
                         .retreat_distance = 10};
    if (dice_.one_in(3)) squad.def.tactics.rally = grounds_.open_place(dice_);
    if (dice_.one_in(12)) squad.filter.ignores = {"staff"};
    for (int i = 0; i < squad.def.count; ++i) soldiers_.push_back(squad.name + "." + std::to_string(i));
  }
}

void Playwright::add_cues() {
  for (const EventKind kind :
       {EventKind::captured, EventKind::staging_ready, EventKind::formation_established, EventKind::stunned,
        EventKind::gate_opened, EventKind::conversation_started}) {
    if (kind != EventKind::captured && dice_.one_in(2)) continue;
    const bool can_hold = kind == EventKind::staging_ready || kind == EventKind::formation_established;
    SceneCue cue = {
        kind, {dice_.between(0.5F, 2), can_hold && dice_.one_in(2), {dice_.one_in(2), dice_.one_in(2)}}};
    if (!dice_.one_in(3)) cue.acknowledge = dice_.between(0, 1.5F);
    cue.succeeds = !cue.acknowledge || !dice_.one_in(4);
    scene_.cues.push_back(cue);
  }
}

void Playwright::add_reactions() {
  scene_.reactions.push_back(
      {.when = {"action_ended", {{"cue", "captured"}}},
       .orders = {{.verb = "wake", .who = "$target", .grace = static_cast<float>(dice_.below(3))}}});
  scene_.reactions.push_back({.when = {"support_requested"},
                              .orders = {{.verb = "answer",
                                          .who = "custodian",
                                          .reply = dice_.one_in(5) ? Reply::declined : Reply::accepted}}});
  for (const char* pattern : {"escort_cage", "search_line"}) {
    scene_.reactions.push_back(
        {.when = {"formation_established", {{"pattern", pattern}}},
         .delay = 1,
         .orders = {
             {.verb = "advance", .who = "$name", .move = {grounds_.place_in_court(dice_, 6)}, .speed = 2}}});
  }
  scene_.reactions.push_back(
      {.when = {"formation_established"},
       .delay = 1.5,
       .orders = {{.verb = "open_way", .who = "$name", .way = dice_.one_of({Way::front, Way::back})},
                  {.time = 2, .verb = "open_way", .who = "$name", .way = Way::none}}});
  if (dice_.one_in(3))
    scene_.reactions.push_back(
        {.when = {"gate_opened"},
         .delay = dice_.between(0, 2),
         .orders = {dice_.one_in(2) ? Order{.verb = "release", .who = "$name"}
                                    : Order{.verb = "walk", .who = "$target", .place = "$destination"}}});
}

}  // namespace maniple::soak
