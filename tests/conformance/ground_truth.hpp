// The ground truth: the scenery according to the scene's script, and where the game has each body.
// All positions are of the feet, in the scene's metres.
#pragma once

#include <deque>
#include <map>
#include <span>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "conformance/axes.hpp"
#include "conformance/floor_grid.hpp"
#include "maniple/scene.hpp"

namespace maniple::conformance {

inline constexpr float kRounding = 0.002F;  // m

struct Pawn {
  Id id;
  std::string name;
  const Actor* actor = nullptr;  ///< Its own, or that of the squad that it was added with.
  Mover mover = Mover::simulated;
  Vec3 feet;
  bool exists = true;
  std::uint64_t last_tick = 0;   ///< The last tick at which it existed.
  bool was_placed = false;       ///< It was added or teleported in this step.
  bool on_link = false;          ///< From `link_entered` to `link_left`.
  std::optional<Event> carried;  ///< The request, while the game has it on a link.
  std::vector<Vec3> track;       ///< Its feet at each step so far.
  Vec3 home;
  bool has_new_conduct = false;  ///< An order has changed its conduct.
  Vec3 facing;
  Id formation;      ///< The formation in which it has a slot.
  float shield = 0;  ///< m, the width of its raised shield.
  float visibility = 1;
  float crouch = 0;  ///< m, the height that an order has given a player.

  /// Whether the pawn has been within its tolerance of the goal for its profile's settle time.
  bool has_settled_at(Vec3 goal, int tick_rate) const;
  const Profile& profile() const { return actor->def.profile; }
  float shown_height() const { return crouch > 0 ? crouch : profile().height; }
};

bool share_a_tag(const std::vector<std::string>& some, const std::vector<std::string>& others);

/// Whether the shut doors that a pawn could open count as in its way.
enum class Doors : std::uint8_t { solid, passable };

/// Seconds after a request at which the scene answers for a door or a link; infinite if it never does.
double answer_delay(const Piece& piece);

class GroundTruth {
 public:
  GroundTruth(const Scene& scene, const Mesh& level);

  /// Applies the scenery changes and the orders `given` of the step that began at `tick`.
  void play_script(std::uint64_t tick, std::span<const Order> given);
  /// What units have done to a door or a link. `WayJudge` checks that they had the right to.
  void set_open(std::string_view door, bool open);
  void lock(std::string_view door_or_link);
  bool is_locked(const Piece& piece) const;
  void begin_grace(std::uint64_t tick, double seconds);
  void lengthen_grace(std::uint64_t tick, double seconds);
  /// Whether the step that begins at `tick` is in a grace.
  bool is_in_grace(std::uint64_t tick) const { return tick < grace_ends_; }
  /// The tick at which the last step with a `load` order began.
  std::uint64_t last_loaded() const { return last_loaded_; }
  /// Rises with each change of the scenery.
  int version() const { return version_; }

  /// The level with the geometry that has been added.
  const Mesh& mesh() const { return mesh_; }
  const FloorGrid& floors(const Profile& profile) const;
  /// The doors and obstacles that stop bodies now.
  std::vector<const Piece*> barriers() const;
  /// The doors and obstacles that are not open, whatever they block.
  std::vector<const Piece*> shut() const;
  /// The pieces that exist now. `piece` returns null for any other name.
  std::vector<const Piece*> pieces(PieceKind kind) const;
  const Piece* piece(std::string_view name) const;
  std::vector<const Piece*> links_for(const Pawn& pawn) const;

  /// m to the nearest obstacle or area that keeps this pawn out; negative inside one.
  float gap_to_scenery(const Pawn& pawn, Vec3 feet, Doors doors = Doors::solid) const;
  /// The same for obstacles alone.
  float gap_to_obstacles(const Pawn& pawn, Vec3 feet, Doors doors = Doors::solid) const;
  /// m to the nearest wall or drop; 0 where there is no floor.
  float gap_to_walls(const Pawn& pawn, Vec3 feet) const;
  float room(const Pawn& pawn, Vec3 feet) const;
  /// Whether the point is unloaded, with each unloaded region grown by `margin`.
  bool is_missing(Vec3 feet, float margin = 0) const;
  /// Whether some region has been unloaded, and has not come back as a whole.
  bool is_any_missing() const;

  /// Whether another body touches the pawn.
  bool is_touched(const Pawn& pawn) const;

  Pawn* find(Id id);
  const Pawn* find(Id id) const;

  Pawn& add_pawn(Pawn pawn);
  /// Takes the pawns that no longer exist out of `living`.
  void drop_removed();

  std::deque<Pawn> pawns;  ///< Every pawn that was ever added.
  std::vector<Pawn*> living;

 private:
  struct Prop {
    const Piece* piece = nullptr;
    bool open = false;
    bool locked = false;

    bool yields_to(const Pawn& pawn) const;
    bool is_shut() const;
    bool is_barrier() const;
  };

  Prop* find_prop(std::string_view name);
  void apply_order(const Order& order);
  void gather_mesh();

  const Scene* scene_;
  const Mesh* level_;
  Mesh mesh_;
  std::unordered_map<std::uint64_t, Pawn*> by_id_;
  std::multimap<std::uint64_t, const Piece*> entrances_;
  std::vector<Prop> props_;
  std::vector<Order> streaming_;
  std::uint64_t grace_ends_ = 0;
  std::uint64_t last_loaded_ = 0;
  mutable std::map<std::tuple<float, float, float>, FloorGrid> floors_;
  int version_ = 0;
};

}  // namespace maniple::conformance
