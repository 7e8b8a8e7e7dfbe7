// The simulation. Give orders, call `step` at the tick rate, then read the events and the bodies.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "maniple/debug_draw.hpp"
#include "maniple/defs.hpp"
#include "maniple/events.hpp"
#include "maniple/result.hpp"
#include "maniple/scenery.hpp"

namespace maniple {

class Snapshot;

/// Whether a body has ground to act on. One that is not ready takes orders, and acts on them once it is.
enum class Readiness : std::uint8_t {
  ready,
  floor_missing,  ///< Its floor is not loaded. Nothing moves it.
  escaping,       ///< It is walking out from under an obstacle.
  trapped,        ///< It has no way out, or no floor. Nothing moves it.
  on_link,
  adrift,  ///< The host has it away from any floor that it could walk on.
};

std::string_view name(Readiness readiness);

/// One unit or player as it stands now.
struct BodyInfo {
  Vec3 position;  ///< Of its pivot.
  Vec3 facing;
  Vec3 velocity;  ///< m/s
  Profile profile;
  Id squad;  ///< Names nothing unless it is a soldier.
  bool is_player = false;
  Mover mover = Mover::simulated;
  Readiness readiness = Readiness::ready;
  Vec3 ground;          ///< The floor under it, even while it is in the air.
  Vec3 capsule_bottom;  ///< Its feet, plus the space's `hover`.
  Vec3 capsule_centre;  ///< That, plus half its height.
  Vec3 safe_position;   ///< Of its pivot, when it last stood ready on walkable floor.
  Vec3 safe_facing;
  bool is_stunned = false;
  /// Of a player: the axes that the game has enabled and nobody has locked. A host should heed no others.
  Controls controls = {};
  float health = 0;  ///< What is left of its profile's.
  SoldierState state = SoldierState::follow_slot;
  Id enemy = {};         ///< Whom it is engaged with.
  float visibility = 0;  ///< Of a player, as last set.
  float height = 0;      ///< m: its profile's, or what `set_height` has given a player.
};

/// What a unit is doing of its own accord.
enum class Pastime : std::uint8_t {
  none,
  idling,
  roaming,
  observing,
  docking,
  docked,
  watching,
  pursuing,
  patrolling,
  investigating
};

std::string_view name(Pastime pastime);

/// All that a unit knows of one player.
struct Sighting {
  Id target;
  Vec3 at;                 ///< Where it last saw them ...
  std::uint64_t tick = 0;  ///< ... and when.
  bool in_sight = false;
};

/// Whose a unit is, and what it knows.
struct UnitInfo {
  Pastime pastime = Pastime::none;
  Vec3 home;
  Id zone;
  Id group;
  Id reserved_by;
  Id charger;  ///< The one that it has claimed.
  bool is_summonable = false;
  std::vector<Sighting> sightings;
  Hunt hunt = Hunt::none;
  Id engaged_by;          ///< The formation whose mission it is on, or whoever it is in conversation with.
  int patrol_point = -1;  ///< The point of its patrol that it walks to next; -1 if it has no patrol.
  float suspicion = 0;    ///< Its highest, from 0 to 1 ...
  Id suspect = {};        ///< ... and of which player.
};

/// A charger or a marker.
struct SpotInfo {
  Vec3 at;
  Vec3 facing;
  Tags tags = 0;
  Id claimed_by;
};

struct GroupInfo {
  std::vector<Id> members;
  std::vector<Id> reserved;
};

enum class FormationState : std::uint8_t {
  assembling,
  established,
  advancing,
  tracking,   ///< Moving with its subject. It assembles once that is shut in.
  searching,  ///< Spread out round the place where its subject was last seen.
};

std::string_view name(FormationState state);

struct Containment {
  Opening opening = Opening::assembling;  ///< `none` if the subject is contained.
  Vec3 way_out =
      {};           ///< The middle of the widest gap, sealed or not; or the drop, link or whatever leads out.
  float width = 0;  ///< m, of that gap. 0 if the way out is no gap between two things.
};

/// The clear space from a unit or a shield to the next, or to a wall.
struct Gap {
  Vec3 from;
  Vec3 to;
  bool is_passable = false;  ///< For the subject.
};

struct SlotInfo {
  Id who;   ///< Names nothing if it is empty.
  Vec3 at;  ///< Where its unit should be now: on the outer ring, beside an open lane, or in the pattern.
  Vec3 facing;
  Duty duty = Duty::post;
  bool required = true;
  bool is_moved = false;  ///< The level has no room where the pattern has it.
  float shield = 0;  ///< m, the width of the shield that is up. A host that moves bodies must make it solid.
};

struct FormationInfo {
  Pattern pattern = Pattern::ring;
  FormationState state = FormationState::assembling;
  Id subject;
  Vec3 centre;
  Vec3 facing;
  Way open_way = Way::none;
  Containment containment;
  std::vector<SlotInfo> slots;
  std::vector<Gap> gaps;
};

/// One squad as it stands now, or as it will stand when its move has arrived.
struct SquadInfo {
  Vec3 anchor;
  Vec3 facing;
  Shape formation = Shape::line;
  int per_row = 0;
  float spacing = 0;
  std::vector<Id> soldiers;  ///< In the order in which they joined.
  std::vector<Vec3> slots;   ///< Where each of them is bound.
  Vec3 commander = {};       ///< Where the anchor has got to.
  bool is_in_step = false;   ///< It is on the march as one block.
  Tactics tactics = {};
  Stance stance = Stance::hold;
  int fallen = 0;  ///< How many of its soldiers have died or been removed.
};

/// What a body is doing. For a squad, what its soldier who is worst off is doing.
enum class Activity : std::uint8_t {
  standing,
  falling,
  planning,           ///< Its turn in the path budget has not come.
  waiting_for_world,  ///< The terrain's answer is unknown.
  walking,
  queueing,   ///< For a narrow place or a link, behind others who go its way.
  held,       ///< Waiting for its turn at a door, a street, a junction or a link.
  yielding,   ///< Making way for another body, or stepping back from one that may not be moved.
  detouring,  ///< Walking round a body that may not be moved.
  settling,   ///< On its goal, until the settle time is over or the rest of its squad has come.
  returning,  ///< To the place that it was pushed off.
  displaced,  ///< Off its place or beside its goal, which another body keeps it from.
  crossing,   ///< Along a link.
  escaping,   ///< From under an obstacle.
  trapped,
  fighting,
  opening_door,
};

std::string_view name(Activity activity);

/// The answer to "why is it standing there?".
struct Explanation {
  Id owner;           ///< The unit, squad or group whose move it is on; names nothing if it has none.
  Serial serial = 0;  ///< Of that move.
  Activity activity = Activity::standing;
  Id waits_for;      ///< The body that it is behind, blocked by, waiting for or making way for, if any.
  std::string text;  ///< All that in a sentence or two, with how its last move ended if it has none now.
};

/// What a host says of a path that it was asked to walk.
enum class PathResult : std::uint8_t {
  reached,  ///< Maniple checks this against the positions reported.
  failed,   ///< There is no way there.
  unknown,  ///< The host's own world is not loaded there. The move waits, and asks again.
};

/// Call a world from one thread at a time. A call that fails changes nothing, though a refusal is also an
/// event. A span is good until the next call that is not const.
class World {
 public:
  /// If `def` is wrong, every call that adds something returns the reason.
  explicit World(WorldDef def);
  World(World&&) noexcept;
  World& operator=(World&&) noexcept;
  ~World();

  Result<Id> add_unit(const UnitDef& def);
  Result<Id> add_player(const PlayerDef& def);
  /// Makes the squad and its soldiers, who start on their slots.
  Result<Id> add_squad(const SquadDef& def);
  /// Removes anything; a squad goes with its soldiers. A squad that loses a soldier closes
  /// ranks.
  Status remove(Id id);
  /// Puts a body, or a squad on its slots, somewhere else. Its own move ends as `cancelled`, and a unit
  /// is at home there.
  Status teleport(Id id, Vec3 to);

  /// Makes a unit a soldier of the squad. Its own move ends as `superseded`, and it walks to a slot.
  Status enlist(Id squad, Id unit);
  /// Makes a soldier a free unit, standing where it is.
  Status discharge(Id soldier);
  Status set_tactics(Id squad, const Tactics& tactics);
  /// Takes from a unit's health, or gives back if `amount` is negative. One that has none left dies in the
  /// next step, whatever it is given meanwhile. `by` is for the events, and a hostile unit notices a player
  /// who hurts it.
  Status damage(Id unit, float amount, Id by = {});

  /// Sends a unit or a squad somewhere. Exactly one `move_ended` will carry the serial.
  Result<Serial> move(Id id, const MoveDef& def);
  /// Sends squads as one, with a move for each: `to` and `facing` are for the middle of their arrangement's
  /// front. They set off together, and at such paces as keep them abreast. If one refuses, none goes.
  Result<std::vector<Serial>> move_together(std::span<const Id> squads, const MoveDef& def);
  /// Keeps a unit or a squad near a body, at that body's pace, or as near as it can get while the body is out
  /// of reach. The move never arrives; it lasts until something else ends it.
  Result<Serial> follow(Id id, const FollowDef& def);
  /// Pushes a player straight at a point, sliding along what is in the way. No path and no events.
  Status walk(Id player, Vec3 to);
  /// Cancels the move or the walk in hand, if there is one. `owner` is as in `MoveDef`.
  Status stop(Id id, Id owner = {});

  Result<Id> add_zone(const ZoneDef& def);
  Result<Id> add_charger(const SpotDef& def);
  Result<Id> add_marker(const SpotDef& def);
  /// A group has members, whom a selection can be limited to, and can reserve units, members or not.
  Result<Id> add_group();
  /// A unit has one zone and one group at most. The id that names nothing takes it out.
  Status set_zone(Id unit, Id zone);
  Status set_group(Id unit, Id group);
  /// The place round which it roams; at first, where it was put.
  Status set_home(Id unit, Vec3 home);
  /// Gives a unit the conduct of a profile. Its body and its arms stay as they are.
  Status set_conduct(Id unit, const Profile& profile);
  /// Makes summonable units the group's own until they are released: all that were asked for, or none.
  Result<std::vector<Id>> reserve(Id group, const ReserveDef& def);
  /// Frees a reserved unit or all of a group's, or ends a formation. Their moves end as `cancelled`.
  Status release(Id id);
  /// For this long from now no unit roams, pursues or calls for support, and no formation is summoned. 0 ends
  /// a grace.
  Status set_grace(float seconds);

  /// Gives a unit the points that it walks when it is left alone, in place of its other pastimes.
  Status set_patrol(Id unit, const PatrolDef& def);
  /// Reports a sound. The hostile units that hear it go to look.
  Status noise(const NoiseDef& def);
  /// Scales how fast units come to notice a player: 0 to 10, and at first 1. With 0 no unit sees the player.
  Status set_visibility(Id player, float visibility);
  /// The height in metres at which units see and touch a player, as for a crouch; 0 is its profile's. It
  /// needs no bake, and does not change where the player can walk.
  Status set_height(Id player, float height);
  /// How near a unit is to noticing a player, from 0 to 1. It is 1 while the unit has the player in sight.
  Result<float> suspicion(Id unit, Id player) const;

  /// Summons units that are there already into a formation. That there are too few, or no room, is no error:
  /// the id is then stale at once, and `formation_failed` says why.
  Result<Id> form(const FormDef& def);
  /// Walks an established Escort Cage or Search Line to another centre, at `speed` m/s, and establishes it
  /// again.
  Status advance(Id formation, Vec3 to, float speed = 1.5F);
  /// Opens an end of an Airlock, once the other is shut, or a conditional escape. `none` shuts them.
  Status open_way(Id formation, Way way);

  /// Answers a `support_requested`, within 2 s. False, and nothing changes, if the request is stale.
  bool answer(const Request& request, Reply reply);
  /// Has events of one kind followed by actions. Any from `formation_accepted` to `woke` can be a cue, and so
  /// can `stunned` and those of conversations.
  Status set_cue(EventKind cue, const CueDef& def);
  /// Ends an action, the opening of a door, or a crossing that the game carries out. False, and nothing
  /// changes, if it is over or from before a restore.
  bool acknowledge(const Request& action, bool succeeded = true);
  /// Takes a token on a player's controls. An axis is free once no token is left on it.
  Result<Serial> lock(Id player, const LockDef& def);
  /// False if the token has ended already.
  bool unlock(Serial token);
  /// The axes that the game itself has enabled, at first both. No lock ever changes this.
  Status set_controls(Id player, Controls enabled);
  /// Until this is called, a player is taken to see all round from its eyes.
  Status set_camera(Id player, const CameraDef& def);
  /// Starts a conversation between a friendly unit and a Custodian, or says why they cannot have one.
  Status converse(Id unit, Id custodian);
  /// Puts a player at a wake marker, ends whatever holds it, and starts a grace. Call it while the game hides
  /// the jump. If no marker will do, nothing changes and the error says why.
  Result<Wake> wake(Id player, const WakeDef& def = {});

  /// What a game keeps from one sitting to the next, as bytes. Unlike a snapshot it outlives edits to the
  /// level.
  std::string save() const;
  /// Its records apply to the units and markers that have their identities, now or when those are added.
  Status load_save(std::string_view bytes);
  /// Leaves the unit of this identity out of all later saves. The record of an absent unit is dropped. A unit
  /// that is in the world stays, and loses its identity. False if no unit or record has the identity.
  bool forget(std::string_view identity);
  /// The identities of the units that are on record but not in the world, sorted.
  std::vector<std::string> remembered() const;

  /// Scenery needs a `Level`. It changes the level for this world alone, at once; bodies heed it from the
  /// next step. A host's own terrain takes only operable doors and links `by_game`, and answers for them
  /// itself.
  Result<Id> add_obstacle(const ObstacleDef& def);
  Status set_open(Id obstacle, bool open);
  Result<bool> is_open(Id obstacle) const;
  /// No unit plans to open a door, or to take a link, while that is locked. `set_open` still opens the door.
  Status set_locked(Id door_or_link, bool locked);
  Result<bool> is_locked(Id door_or_link) const;
  Result<Id> add_area(const AreaDef& def);
  /// A body takes it only while there is room to stand within a metre and its radius of each end.
  Result<Id> add_link(const LinkDef& def);
  /// Adds floors and walls to the level. The tiles that they touch are baked before this returns.
  Result<Id> add_geometry(Mesh mesh);
  /// Streams a part of a `Level` out or in. The region is rounded outward, by 2 m at most.
  Status unload(const Region& region);
  Status load(const Region& region);
  /// For a host's own terrain: its answers within the region have changed.
  Status terrain_changed(const Region& region);
  /// Whether a ray gets from one point to the other, past the level and its obstacles. Bodies hide nothing.
  Result<Answer> sight(Vec3 from, Vec3 to) const;

  /// Hands a body, or all the soldiers of a squad, to another mover. A move in hand goes on.
  Status set_mover(Id id, Mover mover);
  /// Says where a body that the host moves really is. Call it before each step. A zero `facing` keeps
  /// Maniple's. Any body may be reported while the game carries it along a link.
  Status report(Id body, Vec3 position, Vec3 facing = {});
  /// Answers a `path_requested`. False, and nothing changes, if the request is over or from before a restore.
  bool answer(const Request& request, PathResult result);

  /// Copies all gameplay state. A snapshot that is used again keeps its memory.
  void snapshot(Snapshot& into) const;
  /// Goes back, or forward, to a snapshot of a world on the same level. The next step repeats the
  /// requests that were open then.
  Status restore(const Snapshot& snapshot);

  /// Advances by one tick.
  void step();
  /// What the last step, and the calls before it, brought about; in order.
  std::span<const Event> events() const;
  std::uint64_t tick() const;
  /// Of all gameplay state. The same calls give the same hash on any thread count and vector width.
  std::uint64_t hash() const;

  /// All units and players, in arrays that share one order. Removing a body changes that order.
  std::span<const Id> ids() const;
  std::span<const Vec3> positions() const;
  std::span<const Vec3> facings() const;
  /// For a body that the host collides, this is the velocity to give it now.
  std::span<const Vec3> velocities() const;
  /// The pose one tick ago, for drawing between ticks. After a teleport it is the new pose.
  std::span<const Vec3> previous_positions() const;
  std::span<const Vec3> previous_facings() const;

  bool exists(Id id) const;
  Result<Kind> kind(Id id) const;
  std::vector<Id> all(Kind kind) const;
  Result<BodyInfo> body(Id id) const;
  Result<UnitInfo> unit(Id id) const;
  Result<SpotInfo> spot(Id id) const;
  Result<GroupInfo> group(Id id) const;
  Result<FormationInfo> formation(Id id) const;
  /// The seconds of grace that are left.
  float grace() const;
  Result<SquadInfo> squad(Id id) const;
  /// The same as `SquadInfo::tactics`, without the work of listing its soldiers.
  Result<Tactics> tactics(Id squad) const;
  /// The bodies whose feet are within `radius` metres of the point, nearest first.
  std::vector<Id> bodies_within(Vec3 point, float radius) const;
  /// Of a unit or a marker; empty if it has none. It is no part of the hash.
  Result<std::string> identity(Id id) const;
  /// The host's own value. It is no part of the hash. A unit that has died keeps it until the next step.
  Result<std::uint64_t> user_data(Id id) const;
  Status set_user_data(Id id, std::uint64_t value);

  /// `name_of` gives the text the host's own names for bodies and squads.
  Result<Explanation> explain(Id id, const std::function<std::string(Id)>& name_of = {}) const;
  /// Draws the layers "paths", "slots", "right of way" (turns), "load", "doors", "links", "areas",
  /// "unloaded", "geometry", "sight", "zones", "patrols", "noises", "shields", "gaps" and "encounters".
  void draw(DebugDraw& draw) const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// The first thing wrong with a definition, if anything is. `Error::field` names the field.
Status check(const WorldDef& def);
Status check(const Profile& profile);
Status check(const SquadDef& def);
Status check(const Tactics& tactics);
Status check(const MoveDef& def);
Status check(const FollowDef& def);
Status check(const ObstacleDef& def);
Status check(const AreaDef& def);
Status check(const LinkDef& def);
Status check(const ZoneDef& def);
Status check(const SpotDef& def);
Status check(const ReserveDef& def);
Status check(const PatrolDef& def);
Status check(const NoiseDef& def);
Status check(const FormDef& def);
Status check(const SupportDef& def);
Status check(EventKind cue, const CueDef& def);
Status check(const LockDef& def);
Status check(const CameraDef& def);
Status check(const WakeDef& def);
Status check(const Region& region);
Status check(const Mesh& mesh);
Status check(const Space& space);

}  // namespace maniple
