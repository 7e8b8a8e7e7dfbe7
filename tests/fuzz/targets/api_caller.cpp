#include "fuzz/targets/api_caller.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "fuzz/targets/targets.hpp"

namespace maniple::fuzz {
namespace {

constexpr int kLongestPlay = 4;  // s
constexpr int kLargestSquad = 12;
constexpr std::array<const char*, 4> kIdentities = {nullptr, nullptr, "twin", "\xff\n"};

void succeed(maniple_status status) {
  require(status == MANIPLE_OK, "a valid call succeeds", maniple_last_error());
}

template <class Info>
maniple_status fetch(maniple_status (*function)(maniple_world*, maniple_id, Info*), maniple_world* world,
                     maniple_id id) {
  Info info = {.size = sizeof info};
  return function(world, id, &info);
}

}  // namespace

ApiCaller::ApiCaller(ChoiceStream& choices, maniple_terrain* terrain, bool is_level)
    : choices_(choices), terrain_(terrain), is_level_(is_level) {
  maniple_world_def def = maniple_default_world_def();
  def.terrain = terrain;
  def.tick_rate = choices.among(std::array{10, 30, 10, 1, 4, 1000});
  def.path_budget = choices.among(std::array{def.path_budget, def.path_budget, 1U, ~0U});
  if (choices.one_in(8))
    def.space = {choices.among(std::array{1.0F, 2.0F, 1e6F}), 0, choices.below(2), choices.below(2), 0.1F};
  ticks_left_ = kLongestPlay * std::min(def.tick_rate, 15);
  succeed(maniple_world_create(&def, &world_));
  succeed(maniple_snapshot_create(&snapshot_));

  maniple_player_def player = maniple_default_player_def();
  maniple_world_add_player(world_, &player, nullptr);
  maniple_profile guard = maniple_default_profile();
  guard.shield = 2;
  for (const float x : {-3.0F, 3.0F}) {
    for (const float z : {-2.0F, 2.0F}) {
      const maniple_unit_def unit = {sizeof unit, {x, 0, z}, {1, 0, 0}, &guard};
      maniple_world_add_unit(world_, &unit, nullptr);
    }
  }
  maniple_squad_def squad = maniple_default_squad_def();
  squad.count = 3;
  squad.at = {-8, 0, 0};
  maniple_world_add_squad(world_, &squad, nullptr);
  maniple_world_add_group(world_, nullptr);
}

ApiCaller::~ApiCaller() {
  succeed(maniple_snapshot_destroy(snapshot_));
  succeed(maniple_world_destroy(world_));
}

void ApiCaller::call() {
  constexpr std::array kCalls = {&ApiCaller::step,
                                 &ApiCaller::step,
                                 &ApiCaller::step,
                                 &ApiCaller::add_body,
                                 &ApiCaller::add_body,
                                 &ApiCaller::add_place,
                                 &ApiCaller::change_scenery,
                                 &ApiCaller::give_order,
                                 &ApiCaller::give_order,
                                 &ApiCaller::change_body,
                                 &ApiCaller::change_body,
                                 &ApiCaller::form,
                                 &ApiCaller::direct_encounter,
                                 &ApiCaller::answer,
                                 &ApiCaller::ask,
                                 &ApiCaller::roll_back};
  const maniple_status status = (this->*choices_.among(kCalls))();
  require(status < MANIPLE_BUSY, "no call fails for a reason of the library's own", maniple_last_error());
}

void ApiCaller::require_round_trip() {
  std::array<uint64_t, 2> hashes{};
  maniple_byte_list bytes = {};
  succeed(maniple_world_hash(world_, &hashes.front()));
  succeed(maniple_world_snapshot(world_, snapshot_));
  succeed(maniple_snapshot_encode(snapshot_, &bytes));
  succeed(maniple_snapshot_decode(snapshot_, bytes));
  succeed(maniple_world_restore(world_, snapshot_));
  succeed(maniple_world_hash(world_, &hashes.back()));
  require(hashes.front() == hashes.back(), "a snapshot gives back the state that it was taken of");
  succeed(maniple_world_save(world_, &bytes));
  succeed(maniple_world_load_save(world_, bytes));
}

maniple_id ApiCaller::some(maniple_kind kind) {
  maniple_id_list ids = {};
  succeed(maniple_world_all(world_, kind, &ids));
  if (ids.count == 0 || choices_.one_in(16)) return {static_cast<uint32_t>(choices_.below(24)), 1};
  return ids.data[choices_.below(ids.count)];
}

maniple_status ApiCaller::step() {
  for (int steps = 1 + choices_.below(6); steps > 0 && ticks_left_ > 0; --steps, --ticks_left_) {
    succeed(maniple_world_step(world_));
    for (maniple_event event = {.size = sizeof event};
         maniple_world_poll_event(world_, &event) == MANIPLE_OK;) {
      if (event.epoch != 0 || event.kind == MANIPLE_EVENT_PATH_REQUESTED ||
          event.kind == MANIPLE_EVENT_SUPPORT_REQUESTED || event.kind == MANIPLE_EVENT_ACTION_REQUESTED)
        requests_.insert(requests_.begin(), maniple_event_request(event));
    }
  }
  maniple_bodies bodies = {.size = sizeof bodies};
  succeed(maniple_world_bodies(world_, &bodies));
  for (const maniple_vec3* column : {bodies.positions, bodies.facings, bodies.velocities}) {
    for (const maniple_vec3& value : std::span(column, bodies.count))
      require(std::isfinite(value.x + value.y + value.z), "every body's pose is finite");
  }
  return MANIPLE_OK;
}

maniple_status ApiCaller::add_body() {
  const maniple_profile given = profile();
  const maniple_mover mover = choices_.one_in(4) ? choices_.word(3) : MANIPLE_MOVER_SIMULATED;
  const int kind = choices_.below(5);
  const maniple_unit_def unit = {sizeof unit, choices_.point(),           choices_.direction(), &given, 0,
                                 mover,       choices_.among(kIdentities)};
  if (kind < 2) return maniple_world_add_unit(world_, &unit, nullptr);
  const maniple_player_def player = {sizeof player, unit.at, unit.facing, &given, 0, mover};
  if (kind == 2) return maniple_world_add_player(world_, &player, nullptr);
  const maniple_tactics squad_tactics = tactics();
  const maniple_squad_def squad = {sizeof squad,
                                   choices_.below(kLargestSquad),
                                   unit.at,
                                   unit.facing,
                                   choices_.word(3),
                                   choices_.among(std::array{3, 1, 2, 100000}),
                                   0.8F + choices_.up_to(1),
                                   &given,
                                   0,
                                   mover,
                                   &squad_tactics};
  return maniple_world_add_squad(world_, &squad, nullptr);
}

maniple_status ApiCaller::add_place() {
  if (choices_.one_in(4)) {
    const maniple_zone_def zone = {sizeof zone, volume()};
    return maniple_world_add_zone(world_, &zone, nullptr);
  }
  const maniple_spot_def spot = {sizeof spot,
                                 choices_.point(),
                                 choices_.direction(),
                                 0,
                                 0,
                                 choices_.one_in(2),
                                 choices_.one_in(2),
                                 choices_.one_in(2),
                                 choices_.up_to(2),
                                 choices_.up_to(2),
                                 choices_.among(kIdentities)};
  return (choices_.one_in(3) ? maniple_world_add_charger : maniple_world_add_marker)(world_, &spot, nullptr);
}

maniple_status ApiCaller::change_scenery() {
  const maniple_volume block = volume();
  const maniple_vec3 at = block.at;
  const maniple_region region = {{at.x - block.length, -2, at.z - block.width},
                                 {at.x + block.length, block.height, at.z + block.width}};
  const auto tags = static_cast<maniple_tags>(choices_.below(4));
  const maniple_obstacle_def obstacle = {sizeof obstacle, block, choices_.word(3), false, tags};
  const maniple_area_def area = {sizeof area, block, choices_.up_to(8), tags};
  const maniple_link_def link = {sizeof link, at,  choices_.point(), choices_.one_in(2), choices_.up_to(9),
                                 1,           tags};
  switch (choices_.below(8)) {
    case 0: return maniple_world_add_obstacle(world_, &obstacle, nullptr);
    case 1: return maniple_world_add_area(world_, &area, nullptr);
    case 2: return maniple_world_add_link(world_, &link, nullptr);
    case 3: return maniple_world_set_open(world_, some(MANIPLE_KIND_OBSTACLE), choices_.one_in(2));
    case 4: return maniple_world_unload(world_, region);
    case 5: return maniple_world_load(world_, region);
    case 6: return maniple_world_terrain_changed(world_, region);
    default: break;
  }
  // The triangle usually leaves out the last corner. A wide triangle is skipped, as its bake is slow but not
  // a bug.
  const std::array<maniple_vec3, 4> corners = {
      at, choices_.point(), choices_.point(), {choices_.extreme(), 0, 0}};
  const auto is_far = [](maniple_vec3 corner) { return std::abs(corner.x) + std::abs(corner.z) > 60; };
  if (std::ranges::any_of(std::span(corners).first(3), is_far) || bakes_left_-- <= 0) return MANIPLE_OK;
  const maniple_triangle triangle = {0, 1, choices_.among(std::array{2U, 2U, 2U, 1U, 4U})};
  const maniple_mesh mesh = {sizeof mesh, {corners.data(), corners.size()}, {&triangle, 1}};
  return maniple_world_add_geometry(world_, &mesh, nullptr);
}

maniple_status ApiCaller::give_order() {
  const maniple_id who = actor();
  const maniple_move_def def = move();
  const std::array squads = {some(MANIPLE_KIND_SQUAD), some(MANIPLE_KIND_SQUAD)};
  const maniple_follow_def follow = {sizeof follow, body(), choices_.up_to(3), def.patience, def.owner};
  maniple_serial serial = 0;
  maniple_serial_list serials = {};
  switch (choices_.below(8)) {
    case 1: return maniple_world_move_together(world_, {squads.data(), squads.size()}, &def, &serials);
    case 2: return maniple_world_follow(world_, who, &follow, &serial);
    case 3: return maniple_world_walk(world_, some(MANIPLE_KIND_PLAYER), def.to);
    case 4: return maniple_world_stop(world_, who, def.owner);
    default: return maniple_world_move(world_, who, &def, &serial);
  }
}

maniple_status ApiCaller::change_body() {
  const maniple_id unit = some(MANIPLE_KIND_UNIT);
  const maniple_id squad = some(MANIPLE_KIND_SQUAD);
  const maniple_vec3 point = choices_.point();
  switch (choices_.below(12)) {
    case 0: return maniple_world_teleport(world_, choices_.one_in(2) ? squad : body(), point);
    case 1: return maniple_world_remove(world_, choices_.one_in(2) ? unit : anything());
    case 2: return maniple_world_enlist(world_, squad, unit);
    case 3: return maniple_world_discharge(world_, unit);
    case 4:
      return maniple_world_damage(world_, unit, choices_.up_to(300) * (choices_.one_in(4) ? -1.0F : 1.0F),
                                  body());
    case 5: return maniple_world_set_zone(world_, unit, some(MANIPLE_KIND_ZONE));
    case 6: return maniple_world_set_group(world_, unit, some(MANIPLE_KIND_GROUP));
    case 7: return maniple_world_set_home(world_, unit, point);
    case 8: return maniple_world_set_mover(world_, choices_.one_in(2) ? squad : body(), choices_.word(3));
    case 9: return maniple_world_report(world_, body(), point, choices_.direction());
    case 10: {
      const maniple_tactics given = tactics();
      return maniple_world_set_tactics(world_, squad, &given);
    }
    default: {
      const maniple_profile given = profile();
      return maniple_world_set_conduct(world_, unit, &given);
    }
  }
}

maniple_status ApiCaller::form() {
  maniple_form_def def = maniple_default_form_def();
  def.pattern = choices_.one_in(2) ? choices_.word(MANIPLE_PATTERN_CINEMATIC + 1) : MANIPLE_PATTERN_RING;
  def.around = body();
  def.at = {choices_.one_in(4), choices_.point()};
  def.count = choices_.among(std::array{4, 3, 4, 6, 1, 0});
  def.radius = choices_.up_to(3);
  def.assembly = choices_.word(3);
  def.escape = choices_.one_in(2) ? choices_.word(7) : 0;
  def.escape_time = choices_.up_to(1);
  def = choices_.corrupted(def);
  maniple_support_def support = {sizeof support,     choices_.word(4),   choices_.word(2),
                                 choices_.one_in(2), choices_.one_in(4), some_or_none(MANIPLE_KIND_MARKER),
                                 choices_.up_to(4),  choices_.up_to(30)};
  const std::array<maniple_slot_def, 2> slots = {{{choices_.up_to(3), 0, 180, choices_.word(4), true},
                                                  {0, choices_.up_to(3), 0, 0, choices_.one_in(2)}}};
  def.support = choices_.one_in(2) ? &support : nullptr;
  def.slots = {slots.data(), choices_.one_in(4) ? slots.size() : 0};
  def.alternatives = {};
  maniple_id id = {};
  return maniple_world_form(world_, &def, &id);
}

maniple_status ApiCaller::direct_encounter() {
  const maniple_id player = some(MANIPLE_KIND_PLAYER);
  const maniple_id formation = some(MANIPLE_KIND_FORMATION);
  const maniple_vec3 point = choices_.point();
  const float seconds = choices_.up_to(2);
  const maniple_controls axes = {choices_.one_in(2), choices_.one_in(2)};
  const maniple_reserve_def reserve = {
      sizeof reserve, choices_.word(4), point, {some_or_none(MANIPLE_KIND_ZONE), {}}};
  const maniple_cue_def cue = {sizeof cue, seconds, choices_.one_in(4), axes};
  const maniple_lock_def lock = {sizeof lock, axes, some_or_none(MANIPLE_KIND_UNIT), seconds};
  const maniple_camera_def camera = {sizeof camera, point, choices_.direction(), choices_.up_to(180)};
  const maniple_wake_def wake = {sizeof wake, 0, seconds};
  maniple_serial token = 0;
  switch (choices_.below(11)) {
    case 0: return maniple_world_advance(world_, formation, point, seconds);
    case 1: return maniple_world_open_way(world_, formation, choices_.word(3));
    case 2: return maniple_world_reserve(world_, some(MANIPLE_KIND_GROUP), &reserve, nullptr);
    case 3: return maniple_world_release(world_, choices_.one_in(2) ? formation : anything());
    case 4: return maniple_world_set_grace(world_, seconds);
    case 5: return maniple_world_set_cue(world_, MANIPLE_EVENT_FORMATION_ACCEPTED + choices_.below(20), &cue);
    case 6: return maniple_world_lock(world_, player, &lock, &token);
    case 7: return maniple_world_set_controls(world_, player, axes);
    case 8: return maniple_world_set_camera(world_, player, &camera);
    case 9: return maniple_world_converse(world_, some(MANIPLE_KIND_UNIT), some(MANIPLE_KIND_UNIT));
    default: return maniple_world_wake(world_, player, &wake, nullptr);
  }
}

maniple_status ApiCaller::answer() {
  const maniple_request request =
      choices_.among(std::span(requests_).first(std::min<size_t>(requests_.size(), 3)));
  switch (choices_.below(4)) {
    case 0: return maniple_world_answer_path(world_, request, choices_.word(3));
    case 1: return maniple_world_answer_support(world_, request, choices_.word(3));
    case 2: return maniple_world_acknowledge(world_, request, choices_.one_in(2));
    default: return maniple_world_unlock(world_, choices_.below(16));
  }
}

maniple_status ApiCaller::ask() {
  const maniple_debug_draw draw = maniple_default_debug_draw();
  maniple_explanation explanation = {.size = sizeof explanation};
  maniple_answer seen = 0;
  maniple_id_list ids = {};
  const maniple_vec3 point = choices_.point();
  switch (choices_.below(12)) {
    case 0: return maniple_world_explain(world_, actor(), nullptr, &explanation);
    case 1: return maniple_world_draw(world_, &draw);
    case 2: return maniple_world_sight(world_, point, choices_.point(), &seen);
    case 3: return maniple_world_bodies_within(world_, point, choices_.up_to(9), &ids);
    case 4: return fetch(maniple_world_body, world_, body());
    case 5: return fetch(maniple_world_unit, world_, body());
    case 6: return fetch(maniple_world_squad, world_, actor());
    case 7: return fetch(maniple_world_formation, world_, some(MANIPLE_KIND_FORMATION));
    case 8: return fetch(maniple_world_group, world_, anything());
    case 9: return fetch(maniple_world_spot, world_, anything());
    default: return ask_level();
  }
}

maniple_status ApiCaller::ask_level() {
  const maniple_build build = {0.4F, 1.8F, 0.45F, 45};
  const maniple_vec3 from = choices_.point();
  const maniple_vec3 to = choices_.point();
  maniple_place place = {};
  maniple_ground ground = {};
  maniple_trace trace = {};
  maniple_search search = {};
  maniple_edge_list edges = {};
  maniple_vec3_list corners = {};
  return std::max({maniple_level_locate(terrain_, build, from, choices_.up_to(9), &place),
                   maniple_level_ground(terrain_, build, from, &ground),
                   maniple_level_edges_near(terrain_, build, from, choices_.up_to(9), &edges),
                   maniple_level_trace(terrain_, build, from, to, &trace),
                   maniple_level_find_path(terrain_, build, from, to, &search, &corners),
                   maniple_level_way_out(terrain_, build, from, &place)});
}

maniple_status ApiCaller::roll_back() {
  if (choices_.one_in(16)) require_round_trip();
  return (choices_.one_in(3) ? maniple_world_restore : maniple_world_snapshot)(world_, snapshot_);
}

}  // namespace maniple::fuzz
