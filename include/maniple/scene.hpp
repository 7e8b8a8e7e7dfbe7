// Scenes: a level, bodies, orders, reactions and expectations, read from TOML and played.
// Part of maniple::scene.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "maniple/grid_files.hpp"
#include "maniple/level.hpp"
#include "maniple/speech.hpp"
#include "maniple/world.hpp"

namespace maniple {

/// Where a table and its keys stand in the file. Lines count from 1, and are 0 in what was never in a file.
struct Lines {
  int table = 0;
  std::vector<std::pair<std::string, int>> keys = {};

  bool has(std::string_view key) const;
  /// The key's line, or else the table's.
  int of(std::string_view key) const;
};

struct SceneHeightMap {
  std::string file = {};  ///< As a level's. Empty for none.
  HeightMapDef def = {};
  Lines lines = {};
};

struct SceneTileMap {
  std::string file = {};  ///< As a level's. Empty for none.
  TileMapDef def = {};    ///< Its `space` is not used.
  Lines lines = {};
};

struct SceneLevel {
  std::string file = {};  ///< Absolute, or relative to the scene's folder. Empty for none.
  ImportDef import = {};
  float cell = 0;
  std::vector<Box> boxes = {};
  Lines lines = {};
  SceneHeightMap height_map = {};
  SceneTileMap tile_map = {};
};

enum class PieceKind : std::uint8_t { geometry, door, obstacle, area, link, zone, charger, marker, group };

/// A piece of scenery, a place or a group. Its kind decides which one of the definitions counts.
struct Piece {
  PieceKind kind = PieceKind::obstacle;
  std::string name = {};
  SceneLevel geometry = {};   ///< Its `cell` must be 0, and it has no maps.
  ObstacleDef obstacle = {};  ///< Also of a door.
  AreaDef area = {};
  LinkDef link = {};
  ZoneDef zone = {};
  SpotDef spot = {};                   ///< Of a charger or a marker. The name stands for its `identity`.
  std::vector<std::string> tags = {};  ///< A stage gives each word a bit, so a definition's own must be 0.
  double time = 0;                     ///< s. It enters at the nearest tick, before that tick's actors.
  Lines lines = {};
  /// s after a unit's request at which the scene answers for a door, or for a link `by_game`. By default a
  /// door takes its `open_time` or is refused at once, and a link takes its length at its `speed`.
  std::optional<double> acknowledge = {};
  bool succeeds = true;
};

/// A profile's `avoids` and `ignores`, as the words that pieces are tagged with. Its own bits must be 0.
struct Filter {
  std::vector<std::string> avoids = {};
  std::vector<std::string> ignores = {};

  friend bool operator==(const Filter&, const Filter&) = default;
};

struct NamedProfile {
  std::string name = {};
  Profile profile = {};
  Filter filter = {};
  bool speaks = true;
  Lines lines = {};
};

enum class ActorKind : std::uint8_t { unit, squad, player };

/// A unit, a squad or a player; a Custodian is a unit. The soldiers of a squad `red` are named `red.0`,
/// `red.1` and so on.
struct Actor {
  ActorKind kind = ActorKind::unit;
  std::string name = {};
  std::string profile = {};  ///< The named profile that `def.profile` and `filter` already include, if any.
  SquadDef def = {};         ///< A unit or a player uses only `at`, `facing` and `profile`.
  Filter filter = {};
  double time = 0;        ///< s. It enters at the nearest tick, before that tick's orders.
  std::string zone = {};  ///< These three are for a unit.
  std::string group = {};
  std::optional<Vec3> home = {};
  bool speaks = true;  ///< If the scene has `speech`. For a squad, its soldiers.
  /// Of a squad. A stage gives each name a number, so `def.tactics.team` must be 0.
  std::string team = {};
  Lines lines = {};
  PatrolDef patrol = {};  ///< Of a unit.
};

struct Order {
  double time = 0;        ///< s. It is given just before the step that leaves the nearest tick.
  std::string verb = {};  ///< The `do` key, in lower case. It decides which of the fields below count.
  std::string who = {};   ///< Or the `name` of a verb that has one. Empty if it acts on no one thing.
  MoveDef move =
      {};  ///< move; `to` also for walk, teleport and reserve's `nearest_to`; `patience` for follow
  std::string place = {};   ///< A marker or a body, for whose place at the time `move.to` then stands.
  std::string owner = {};   ///< move, follow, stop, lock
  std::string target = {};  ///< follow; form's `around`; converse's `with`
  float gap = FollowDef{}.gap;
  std::string squad = {};          ///< enlist
  Region region = {};              ///< load, unload
  int count = ReserveDef{}.count;  ///< reserve; the next two also for form
  std::string zone = {};
  std::string group = {};
  float seconds = 0;  ///< grace, lock
  /// conduct: the unit takes the conduct of this named profile, if there is one, and then each value of
  /// `conduct` that is not the default or whose key is among `keys`.
  std::string profile = {};
  Profile conduct = {};
  std::vector<std::string> keys = {};
  /// form: `target`, `zone`, `group` and `marker` stand for its ids, `place` for its `at`, and `move.facing`
  /// for its `facing`.
  FormDef form = {};
  std::string slots_file =
      {};  ///< What `form.slots` were read from, if anything; named as the level's file is.
  std::string marker = {};
  float speed = 1.5F;              ///< advance: m/s
  Way way = Way::front;            ///< open_way
  Reply reply = Reply::accepted;   ///< answer
  Controls axes = LockDef{}.axes;  ///< lock; for controls, those that are enabled
  std::string token = {};          ///< lock, unlock: a word by which the one finds the other
  CameraDef camera = {};
  float grace = WakeDef{}.grace;  ///< wake; the next too
  std::vector<std::string> tags = {};
  std::vector<std::string> squads = {};  ///< move_together's `who`
  float amount = 0;                      ///< damage, whose `attacker` is `target`
  /// tactics: the squad takes each value of `tactics` that is not the default or whose key is among
  /// `tactics_keys`, and joins `team` if that is given. An empty name is no team.
  Tactics tactics = {};
  std::vector<std::string> tactics_keys = {};
  std::optional<std::string> team = {};
  Lines lines = {};
  PatrolDef patrol = {};
  float radius = NoiseDef{}.radius;  ///< noise, whose `at` is `move.to`
  float visibility = 1;
  float height = 0;
  bool locked = true;  ///< set_locked
};

/// Has an action follow each event of one kind, and plays the game's part in it.
struct SceneCue {
  EventKind event = EventKind::captured;
  CueDef def = {};
  std::optional<double> acknowledge = {};  ///< s after the request; by default never.
  bool succeeds = true;
  Lines lines = {};
};

/// That an event happens between two times, both included.
struct EventClaim {
  std::string event = {};
  std::vector<std::pair<std::string, std::string>> fields =
      {};                         ///< Keys, and the values that they must have.
  std::optional<int> count = {};  ///< Exactly so often; by default at least once.
  double after = 0;               ///< s
  std::optional<double> by = {};  ///< s; by default the end.
};

/// That a body, or every soldier of a squad, is near a point.
struct PlaceClaim {
  std::string who = {};
  Vec3 at = {};
  float within = 0.5F;              ///< m, height included
  std::optional<double> time = {};  ///< s; by default the end.
};

struct Expectation {
  std::variant<EventClaim, PlaceClaim> claim = {};
  Lines lines = {};
};

/// Orders to give whenever an event happens. A name in them may be `$who`, `$target` or another of the
/// event's fields, and a `place` may also be `$destination`.
struct Reaction {
  EventClaim when = {};            ///< Its `count` is the most times that it reacts.
  double delay = 0;                ///< s. With 0, the orders are given before the step after the event.
  std::vector<Order> orders = {};  ///< The `time` of each is a further delay.
  Lines lines = {};
};

struct Scene {
  std::string path = {};  ///< UTF-8. Messages name it, and the level's file is found from it.
  std::uint64_t seed = 0;
  double duration = 60;  ///< s
  int tick_rate = 30;
  bool speech = false;
  std::string catalogue = {};  ///< A file of lines, named as the level's is. Empty for the built-in ones.
  SceneLevel level = {};
  std::vector<NamedProfile> profiles = {};
  std::vector<Piece> pieces = {};  ///< Those of one tick enter by kind, and then in this order.
  std::vector<Actor> actors = {};  ///< Those of one tick enter the world in this order.
  std::vector<SceneCue> cues = {};
  std::vector<Order> orders = {};        ///< Those of one tick are given in this order.
  std::vector<Reaction> reactions = {};  ///< Their orders come before the timed ones of the same tick.
  std::vector<Expectation> expectations = {};
  Lines lines = {};

  /// The tick nearest to a time, or the even one of two.
  std::uint64_t tick_at(double seconds) const;
  /// The level's file as the program must open it; empty if there is none.
  std::string level_path() const;
  /// Likewise the files of its height map and its tile map.
  std::vector<std::string> map_paths() const;
  /// And those of its added geometry.
  std::vector<std::string> geometry_paths() const;
  /// And those that its formations' slots were read from.
  std::vector<std::string> slots_paths() const;
  /// And its catalogue.
  std::string catalogue_path() const;
  /// In the order in which they enter. A team's `Tactics::team` is its place here, from 1.
  std::vector<std::string> teams() const;
};

/// No time in a scene may be later than this many seconds.
inline constexpr double kLongestScene = 1e7;

/// Reads and checks a scene. An error's message has a line `file:line: cause` for each mistake.
Result<Scene> load_scene(const std::string& path);
/// The same for a file's bytes: UTF-8, or UTF-16 with a byte order mark.
Result<Scene> parse_scene(std::string_view bytes, const std::string& path);
/// The mistakes in a scene's values and names; for one that was made or changed in code.
Status check(const Scene& scene);
/// The text of a file at `path` that reads back as this scene, with the level's file named from there.
/// Slots are written out in it.
std::string format_scene(const Scene& scene, const std::string& path);

/// `parse_catalogue` for a file, which may be in either encoding that a scene may.
Result<Catalogue> load_catalogue(const std::string& path);

/// Loads the scene's level. The scene gives `boxes`, `cell` and any grids, and `def` the rest.
Result<Level> load_scene_level(const Scene& scene, LevelDef def = {});

struct SceneErrors {
  std::vector<Error::Detail> errors = {};  ///< By line. Empty if the scene can start.
  std::size_t left_out = 0;                ///< Errors after the first thousand are only counted.
  std::string text = {};                   ///< All of them, as `load_scene` would word its error.
};

/// Finds all that would keep a scene from starting, without playing it. `load_scene` stops at the errors in
/// the scene's own text; this also opens its files and places its bodies. `def` is as for `load_scene_level`.
SceneErrors check_scene_file(const std::string& path, const LevelDef& def = {});

/// Spells out control characters, so that a name from a scene stays on one line and cannot steer a terminal.
std::string printable(std::string_view text);

/// A unit of a formation, and the place that it has settled on.
struct SceneSlot {
  std::string who = {};
  Vec3 at = {};
};

/// An event as logs and expectations see it, with names in place of ids.
struct SceneEvent {
  using Value = std::variant<std::string, std::uint64_t, Vec3, float, std::vector<SceneSlot>>;

  std::uint64_t tick = 0;
  std::string_view event = {};
  std::vector<std::pair<std::string_view, Value>> fields = {};

  /// The value of a field that is text; empty if there is no such field.
  std::string_view text(std::string_view key) const;
};

struct Verdict {
  enum class State : std::uint8_t { held, failed, undecided };

  State state = State::undecided;
  int line = 0;
  std::string message = {};  ///< If it failed: `file:line:`, what was expected and what happened.
};

struct NamedId {
  std::string name;
  Id id;
};

/// How a scene is put on. None of it is in a scene's file.
struct StageDef {
  ParallelFor parallel_for = {};
  /// Of the stage's world. The scene, its events and its expectations stay in metres, Y up, at the feet.
  Space space = {};
  /// Who moves each actor's bodies. Left empty, all are simulated.
  std::function<Mover(const Actor&)> mover = {};
};

/// A scene being played. To start again without a new bake, open another stage on the same terrain.
class Stage {
 public:
  /// Checks the scene and adds its scenery and actors to a new world. `terrain` must outlive the stage.
  static Result<Stage> open(Scene scene, Terrain& terrain, StageDef def = {});
  Stage(Stage&&) noexcept;
  Stage& operator=(Stage&&) noexcept;
  ~Stage();

  /// Gives the orders that are due, steps the world and judges the expectations. It may go on past the end.
  void step();
  /// Whether the scene's duration has been played.
  bool finished() const;
  /// Of the last step, in order.
  std::span<const SceneEvent> events() const;
  /// The lines that began in the last step, for `Voices`. Each is also among the events, as `speech`.
  std::span<const Utterance> speech() const;
  /// The orders that the last step began with, those of reactions included, whether or not they were obeyed.
  std::span<const Order> given() const;
  /// One for each expectation, as things stand. None is undecided once the stage has finished.
  std::vector<Verdict> verdicts() const;

  /// Puts an actor into the world now, and into the scene with the present `time`.
  Status add(Actor actor);
  /// Puts orders into the scene with the present `time`, so that the next step gives them. If one is wrong,
  /// none is taken.
  Status give(std::vector<Order> orders);
  /// A scene that ends in the present state, hash and all. It has no expectations: they were of another
  /// story.
  Scene played() const;

  /// The bytes of a file: the world, the names, what reactions and cues owe, what has been said, and the
  /// evidence for the expectations.
  std::string snapshot() const;
  /// Goes back, or forward, to a snapshot of a stage on the same level, whose scene was the same as this one
  /// up to then. `events` is then empty. If it fails, nothing has changed.
  Status resume(std::string_view bytes);

  const Scene& scene() const;
  const World& world() const;
  /// For a host to report and answer between steps. What is done here is no part of `played`.
  World& world();
  /// Every unit, soldier and player in the order of entry, removed ones included.
  std::span<const NamedId> bodies() const;
  /// Both know squads, pieces, formations and what has been removed too. For a stranger they give nothing.
  /// A formation's name stands for the latest that had it.
  Id id_of(std::string_view name) const;
  std::string_view name_of(Id id) const;

 private:
  struct Parts;
  explicit Stage(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace maniple
