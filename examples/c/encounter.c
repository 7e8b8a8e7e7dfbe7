/* Maniple from plain C99: a squad marches through a door, and guards seal a player in a cage.
 * It takes neither on Maniple's word, but checks both on where the bodies are. */
#include <maniple/maniple.h>
#include <stdio.h>
#include <stdlib.h>

enum { TICK_RATE = 30, SOLDIERS = 9, GUARDS = 8 };
static const float kSpacing = 1.5F;
static const float kCageRadius = 2.4F;

static void require(bool holds, const char* otherwise) {
  if (holds) return;
  fprintf(stderr, "%s\n", otherwise);
  exit(EXIT_FAILURE);
}

static void check(maniple_status status) {
  if (status != MANIPLE_OK) require(false, maniple_last_error());
}

static bool is_within(maniple_vec3 a, maniple_vec3 b, float metres) {
  return (a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z) <= metres * metres;
}

static maniple_vec3 position_of(maniple_world* world, maniple_id id) {
  maniple_body_info body = {.size = sizeof body};
  check(maniple_world_body(world, id, &body));
  return body.position;
}

static int bodies_within(maniple_world* world, maniple_vec3 point, float metres) {
  maniple_bodies bodies = {.size = sizeof bodies};
  check(maniple_world_bodies(world, &bodies));
  int count = 0;
  for (size_t i = 0; i < bodies.count; ++i) count += is_within(bodies.positions[i], point, metres);
  return count;
}

/* A game's loop, for a minute at most. */
static maniple_event step_until(maniple_world* world, maniple_event_kind kind, maniple_id who) {
  maniple_event event = {.size = sizeof event};
  for (int tick = 0; tick < 60 * TICK_RATE; ++tick) {
    check(maniple_world_step(world));
    while (maniple_world_poll_event(world, &event) == MANIPLE_OK) {
      if (event.kind == kind && maniple_same_id(event.who, who)) return event;
    }
  }
  require(false, "The event did not come within a minute.");
  return event;
}

/* A yard, parted at x = 0 by a wall with a door 3 m wide. */
static maniple_world* make_world(void) {
  const maniple_box boxes[] = {{.min = {-24, -1, -12}, .max = {24, 0, 12}},
                               {.min = {-0.5F, 0, -12}, .max = {0.5F, 3, -1.5F}},
                               {.min = {-0.5F, 0, 1.5F}, .max = {0.5F, 3, 12}}};
  maniple_level_def yard = maniple_default_level_def();
  yard.boxes = (maniple_box_list){boxes, sizeof boxes / sizeof boxes[0]};

  maniple_world_def def = maniple_default_world_def();
  def.tick_rate = TICK_RATE;
  check(maniple_make_level(NULL, &yard, &def.terrain));
  maniple_world* world = NULL;
  check(maniple_world_create(&def, &world));
  check(maniple_terrain_destroy(def.terrain)); /* The world keeps it alive. */
  return world;
}

static void march(maniple_world* world) {
  maniple_squad_def line = maniple_default_squad_def();
  line.count = SOLDIERS;
  line.at = (maniple_vec3){-12, 0, 4};
  line.spacing = kSpacing;
  maniple_id squad;
  check(maniple_world_add_squad(world, &line, &squad));

  maniple_move_def move = maniple_default_move_def();
  move.to = (maniple_vec3){16, 0, 0};
  move.facing = (maniple_optional_vec3){true, {1, 0, 0}};
  move.formation = MANIPLE_SHAPE_WEDGE;
  check(maniple_world_move(world, squad, &move, NULL));
  const maniple_event end = step_until(world, MANIPLE_EVENT_MOVE_ENDED, squad);
  require(end.result == MANIPLE_OUTCOME_ARRIVED, "The squad did not arrive.");

  /* A wedge is a tip, and pairs that are each one spacing further back and one wider. */
  for (int file = -SOLDIERS / 2; file <= SOLDIERS / 2; ++file) {
    const maniple_vec3 place = {move.to.x - kSpacing * (float)abs(file), 0, kSpacing * (float)file / 2};
    require(bodies_within(world, place, 0.35F) == 1, "A place in the wedge has no soldier.");
  }
  printf("%d soldiers stand in a wedge beyond the door at tick %d.\n", SOLDIERS, (int)end.tick);
}

/* Pushes the player at a point for two seconds, and says whether it was ever outside the ring. */
static bool gets_out(maniple_world* world, maniple_id player, maniple_vec3 centre, maniple_vec3 to) {
  bool is_out = false;
  check(maniple_world_walk(world, player, to));
  for (int tick = 0; tick < 2 * TICK_RATE; ++tick) {
    check(maniple_world_step(world));
    is_out = is_out || !is_within(position_of(world, player), centre, kCageRadius);
  }
  return is_out;
}

/* It tries 24 directions, each from the centre. */
static int ways_out(maniple_world* world, maniple_id player, maniple_vec3 centre) {
  int count = 0;
  for (int x = -3; x <= 3; ++x) {
    for (int z = -3; z <= 3; ++z) {
      if (abs(x) != 3 && abs(z) != 3) continue;
      check(maniple_world_teleport(world, player, centre));
      count += gets_out(world, player, centre, (maniple_vec3){centre.x + (float)x, 0, centre.z + (float)z});
    }
  }
  return count;
}

static void cage(maniple_world* world) {
  maniple_player_def intruder = maniple_default_player_def();
  intruder.at = (maniple_vec3){-12, 0, 0};
  maniple_id player;
  check(maniple_world_add_player(world, &intruder, &player));

  maniple_profile blocker = maniple_default_profile();
  blocker.role = MANIPLE_ROLE_BLOCKER;
  blocker.shield = 1.6F;
  maniple_unit_def guard = maniple_default_unit_def();
  guard.profile = &blocker;
  for (int i = 0; i < GUARDS; ++i) {
    guard.at = (maniple_vec3){-19 + 2 * (float)i, 0, -9};
    check(maniple_world_add_unit(world, &guard, NULL));
  }

  maniple_form_def ring = maniple_default_form_def();
  ring.pattern = MANIPLE_PATTERN_RING;
  ring.around = player;
  ring.count = GUARDS;
  ring.radius = kCageRadius;
  maniple_id formation;
  check(maniple_world_form(world, &ring, &formation));
  const maniple_event sealed = step_until(world, MANIPLE_EVENT_CONTAINMENT_CONFIRMED, formation);

  const int on_ring = bodies_within(world, intruder.at, kCageRadius + 0.35F) -
                      bodies_within(world, intruder.at, kCageRadius - 0.35F);
  require(on_ring == GUARDS, "The guards are not all on the ring.");
  require(ways_out(world, player, intruder.at) == 0, "The player walked out of a sealed cage.");
  check(maniple_world_release(world, formation));
  require(ways_out(world, player, intruder.at) > 0, "The player is still held, with the shields down.");
  printf("%d guards seal the cage at tick %d, and it holds until released.\n", GUARDS, (int)sealed.tick);
}

int main(void) {
  maniple_world* world = make_world();
  march(world);
  cage(world);
  check(maniple_world_destroy(world));
  return EXIT_SUCCESS;
}
