// Generates the actors, permanent scenery, cues and reactions of a scene.
#include "conformance/axes.hpp"
#include "soak/scene_generator.hpp"

namespace maniple::soak {

using namespace conformance;

SceneGenerator::SceneGenerator(const RandomLevel& layout, unsigned seed)
    : layout_(layout),
      rng_(seed),
      partial_rng_(~seed),
      pen_rng_(seed ^ 0x55555555U),
      guard_rng_(seed ^ 0x33333333U),
      way_rng_(seed ^ 0x0F0F0F0FU),
      chase_rng_(seed ^ 0x00FF00FFU) {
  scene_ = {.path = "soak.toml",
            .seed = seed,
            .tick_rate = rng_.one_of({10, 10, 15, 20, 20, 30, 30, 60}),
            .speech = true,
            .level = {.file = "soak.obj", .cell = layout.cell}};
  add_permanent_pieces();
  add_players_and_friends();
  add_hostiles();
  make_guards();
  hand_ways_to_units();
  add_cues();
  add_reactions();
}

Piece& SceneGenerator::add_piece(PieceKind kind, const std::string& name, double time) {
  return scene_.pieces.emplace_back(Piece{.kind = kind, .name = name, .time = time});
}

Actor& SceneGenerator::add_actor(ActorKind kind, const std::string& name, Vec3 at, const Profile& profile) {
  if (kind == ActorKind::unit) units_.push_back(name);
  return scene_.actors.emplace_back(Actor{.kind = kind,
                                          .name = name,
                                          .def = {.at = at, .facing = rng_.heading(), .profile = profile},
                                          .time = round_begins_});
}

/// A random profile. There are few radii, as each needs a bake.
Profile SceneGenerator::any_body() {
  return {.radius = rng_.one_of({0.3F, 0.4F, 0.4F, 0.4F, 0.6F}),
          .speed = rng_.between(3, 8),
          .patience = rng_.between(2, 8)};
}

void SceneGenerator::add_permanent_pieces() {
  for (std::size_t i = 0; i < layout_.doorways.size(); ++i) {
    Piece& door = add_piece(PieceKind::door, "door" + std::to_string(i), 0);
    door.obstacle = {layout_.doorways[i], rng_.one_of({Blocks::both, Blocks::both, Blocks::bodies}), true};
    if (i == 0) door.tags = {"staff"};
  }
  const Region& deck = layout_.deck;
  const float z = rng_.between(deck.min.z + 1, deck.max.z - 1);
  Piece& ladder = add_piece(PieceKind::link, "ladder", 0);
  ladder.link = {{deck.min.x - 0.9F, 0, z}, {deck.min.x + 0.9F, deck.min.y, z}, true, rng_.between(1.5F, 5)};
  ladder.tags = {"wet"};
  add_piece(PieceKind::zone, "zone", 0).zone.volume = {layout_.open_place(rng_), rng_.heading(),
                                                       rng_.between(8, 16), rng_.between(8, 16)};
  add_piece(PieceKind::group, "crew", 0);
  for (int i = 0; i < 2; ++i) {
    add_piece(PieceKind::charger, "charger" + std::to_string(i), 0).spot = {layout_.open_place(rng_),
                                                                            rng_.heading()};
    add_piece(PieceKind::marker, "cell" + std::to_string(i), 0).spot = {
        .at = layout_.open_place(rng_), .wake = true, .cooling = 5};
  }
  const Vec3 staging = rng_.among(layout_.doorways).at;
  add_piece(PieceKind::marker, "wings", 0).spot = {.at = staging + Vec3{rng_.between(0, 1), 0, 0},
                                                   .facing = {-1, 0, 0},
                                                   .staging = true,
                                                   .conceals = true};
}

void SceneGenerator::add_players_and_friends() {
  add_actor(ActorKind::player, "hero", layout_.place_in_court(rng_, 1.5F),
            {.radius = rng_.one_of({0.3F, 0.4F}), .speed = 4});
  add_actor(ActorKind::player, "rogue", layout_.open_place(rng_),
            {.radius = 0.3F, .speed = rng_.between(2, 6)});
  const Profile usual = any_body();
  const bool has_mixed_bodies = rng_.one_in(4);
  const float shield = rng_.one_of({0.0F, 1.4F, 2.2F, 2.2F});
  for (int left = 8 + rng_.below(5); left > 0; --left) {
    Profile guard = has_mixed_bodies ? any_body() : usual;
    guard.shield = shield;
    guard.role = rng_.one_in(3) ? Role::blocker : Role::standard;
    guard.operation = rng_.one_in(4) ? Operation::friendly_roaming : Operation::commanded;
    add_actor(ActorKind::unit, unique_name("guard"), layout_.place_in_court(rng_, 9), guard);
  }
  for (int left = 3; left > 0; --left) {
    Profile profile = any_body();
    profile.operation = Operation::roaming;
    profile.dock_weight = rng_.between(1, 8);
    profile.pause = rng_.between(0.3F, 2);
    profile.dock_time = rng_.between(1, 5);
    profile.warm_up = rng_.one_of({0.0F, 0.0F, 1.0F});
    Actor& roamer = add_actor(ActorKind::unit, roamers_.emplace_back(unique_name("roamer")),
                              layout_.open_place(rng_), profile);
    roamer.group = "crew";
    if (rng_.one_in(2)) roamer.zone = "zone";
    if (rng_.one_in(6)) roamer.filter.avoids = {"wet"};
  }
}

void SceneGenerator::add_hostiles() {
  const auto hostile = [&](Role role) {
    Profile profile = any_body();
    profile.operation = rng_.one_of({Operation::roaming, Operation::detailed});
    profile.disposition = Disposition::hostile;
    profile.role = role;
    profile.sight_range = rng_.between(4, 14);
    profile.field_of_view = rng_.between(60, 360);
    profile.stun_time = rng_.between(0.5F, 2.5F);
    return profile;
  };
  Profile spotter = hostile(rng_.one_of({Role::spotter, Role::general}));
  if (rng_.one_in(2)) spotter.operation = Operation::stationary;
  spotter.warm_up = 2;
  spotter.call_interval = rng_.between(3, 10);
  spotter.support_count = 3 + rng_.below(4);
  spotter.support_radius = rng_.one_of({0.0F, 2.2F});
  spotter.support_time = rng_.between(2, 8);
  spotter.support_custodian = static_cast<SupportAt>(rng_.below(4));
  spotter.support_gate = spotter.support_custodian != SupportAt::never && rng_.one_in(2);
  spotter.support_track = chase_rng_.one_in(2);
  add_actor(ActorKind::unit, "spotter", layout_.open_place(rng_), spotter);

  Profile pacifier = hostile(Role::pacifier);
  pacifier.stun_reach = rng_.between(0.2F, 1.5F);
  add_actor(ActorKind::unit, "pacifier", layout_.open_place(rng_), pacifier);

  Profile custodian = hostile(Role::custodian);
  custodian.radius = 0.4F;
  custodian.talk_interval = 5;
  if (rng_.one_in(4)) custodian.operation = Operation::commanded;
  Vec3 start = layout_.open_place(rng_);
  while (start.x < 2) start = layout_.open_place(rng_);
  add_actor(ActorKind::unit, "custodian", start, custodian);
}

void SceneGenerator::add_squads() {
  squads_.clear();
  soldiers_.clear();
  for (const char* team : {"red", "blue", ""}) {
    Profile profile = any_body();
    profile.speed = rng_.between(2.5F, 5);
    profile.tolerance = rng_.one_of({0.12F, 0.5F});
    profile.health = rng_.between(20, 70);
    const Vec3 at = layout_.open_place(rng_);
    Actor& squad = add_actor(ActorKind::squad, squads_.emplace_back(unique_name("squad")), at, profile);
    squad.team = team;
    squad.def.count = 2 + rng_.below(6);
    squad.def.formation = static_cast<Shape>(rng_.below(3));
    squad.def.per_row = 2 + rng_.below(3);
    squad.def.spacing = rng_.between(1.3F, 1.7F);
    squad.def.tactics = {.brain = !squad.team.empty() && !rng_.one_in(3),
                         .retreat_below = rng_.between(0.2F, 0.8F),
                         .retreat_distance = 10};
    if (rng_.one_in(3)) squad.def.tactics.rally = layout_.open_place(rng_);
    if (rng_.one_in(12)) squad.filter.ignores = {"staff"};
    for (int i = 0; i < squad.def.count; ++i) soldiers_.push_back(squad.name + "." + std::to_string(i));
  }
}

void SceneGenerator::add_cues() {
  for (const EventKind kind :
       {EventKind::captured, EventKind::staging_ready, EventKind::formation_established, EventKind::stunned,
        EventKind::gate_opened, EventKind::conversation_started}) {
    if (kind != EventKind::captured && rng_.one_in(2)) continue;
    const bool can_hold = kind == EventKind::staging_ready || kind == EventKind::formation_established;
    SceneCue cue = {kind,
                    {rng_.between(0.5F, 2), can_hold && rng_.one_in(2), {rng_.one_in(2), rng_.one_in(2)}}};
    if (!rng_.one_in(3)) cue.acknowledge = rng_.between(0, 1.5F);
    cue.succeeds = !cue.acknowledge || !rng_.one_in(4);
    scene_.cues.push_back(cue);
  }
}

void SceneGenerator::add_reactions() {
  scene_.reactions.push_back(
      {.when = {"action_ended", {{"cue", "captured"}}},
       .orders = {{.verb = "wake", .who = "$target", .grace = static_cast<float>(rng_.below(3))}}});
  scene_.reactions.push_back({.when = {"support_requested"},
                              .orders = {{.verb = "answer",
                                          .who = "custodian",
                                          .reply = rng_.one_in(5) ? Reply::declined : Reply::accepted}}});
  for (const char* pattern : {"escort_cage", "search_line"}) {
    scene_.reactions.push_back(
        {.when = {"formation_established", {{"pattern", pattern}}},
         .delay = 1,
         .orders = {
             {.verb = "advance", .who = "$name", .move = {layout_.place_in_court(rng_, 6)}, .speed = 2}}});
  }
  scene_.reactions.push_back(
      {.when = {"formation_established"},
       .delay = 1.5,
       .orders = {{.verb = "open_way", .who = "$name", .way = rng_.one_of({Way::front, Way::back})},
                  {.time = 2, .verb = "open_way", .who = "$name", .way = Way::none}}});
  if (rng_.one_in(3))
    scene_.reactions.push_back(
        {.when = {"gate_opened"},
         .delay = rng_.between(0, 2),
         .orders = {rng_.one_in(2) ? Order{.verb = "release", .who = "$name"}
                                   : Order{.verb = "walk", .who = "$target", .place = "$destination"}}});
}

}  // namespace maniple::soak
