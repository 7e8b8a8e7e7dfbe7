// What the game itself knows: its scenery, from the scene's script, and where it has each body.
// All of it is in the scene's metres, at the feet.
#pragma once

#include <deque>
#include <map>
#include <span>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "conformance/axes.hpp"
#include "conformance/floors.hpp"
#include "maniple/scene.hpp"

namespace maniple::conformance {

inline constexpr float kRounding = 0.002F;  // m

struct Pawn {
  Id id;
  std::string name;
  const Actor* actor = nullptr;  ///< Its own, or that of the squad that it entered in.
  Mover mover = Mover::simulated;
  Vec3 feet;
  bool exists = true;
  std::uint64_t last_tick = 0;  ///< At which it existed.
  bool is_put = false;          ///< It has entered, or been put somewhere else, in this step.
  bool on_link = false;         ///< From `link_entered` to `link_left`.
  std::vector<Vec3> track;      ///< Its feet at each step so far.
  Vec3 home;
  bool is_retrained = false;  ///< An order has changed its conduct.
  Vec3 facing;
  Id formation;      ///< In which it has a slot.
  float shield = 0;  ///< m, the width of the one that it holds up.

  /// Within its tolerance, for as long as its profile asks.
  bool has_settled_at(Vec3 goal, int tick_rate) const;
  const Profile& profile() const { return actor->def.profile; }
};

bool share_a_tag(const std::vector<std::string>& some, const std::vector<std::string>& others);

class Truth {
 public:
  Truth(const Scene& scene, const Mesh& level);

  /// Makes the changes that the step which left this tick saw, with the orders that it began with.
  void play_script(std::uint64_t tick, std::span<const Order> given);
  void begin_grace(std::uint64_t tick, double seconds);
  void lengthen_grace(std::uint64_t tick, double seconds);
  /// Of the step that leaves this tick.
  bool is_in_grace(std::uint64_t tick) const { return tick < grace_ends_; }
  /// The tick that the last step to begin with a `load` left.
  std::uint64_t last_loaded() const { return last_loaded_; }
  /// Rises with each change of the scenery.
  int version() const { return version_; }

  /// The level with the geometry that has been added.
  const Mesh& mesh() const { return mesh_; }
  const Floors& floors(const Profile& profile) const;
  /// The doors and obstacles that stop bodies now.
  std::vector<const Piece*> barriers() const;
  /// The doors and obstacles that are not open, whatever they stop.
  std::vector<const Piece*> shut() const;
  /// Those that are there now. The name of one that is not gives null.
  std::vector<const Piece*> pieces(PieceKind kind) const;
  const Piece* piece(std::string_view name) const;
  std::vector<const Piece*> links_for(const Pawn& pawn) const;

  /// m to the nearest obstacle or area that keeps this pawn out; negative inside one.
  float gap_to_scenery(const Pawn& pawn, Vec3 feet) const;
  /// The same for obstacles alone.
  float gap_to_obstacles(const Pawn& pawn, Vec3 feet) const;
  /// m to the nearest wall or drop; 0 where there is no floor.
  float gap_to_walls(const Pawn& pawn, Vec3 feet) const;
  float room(const Pawn& pawn, Vec3 feet) const;
  /// With a margin, regions that were unloaded count as so much larger.
  bool is_missing(Vec3 feet, float margin = 0) const;
  /// Whether some region has been unloaded, and has not come back as a whole.
  bool is_any_missing() const;

  /// Whether another body touches it.
  bool is_jostled(const Pawn& pawn) const;

  Pawn* find(Id id);
  const Pawn* find(Id id) const;

  Pawn& admit(Pawn pawn);
  /// Takes those that exist no more out of `living`.
  void count_the_living();

  std::deque<Pawn> pawns;  ///< All that have ever entered.
  std::vector<Pawn*> living;

 private:
  struct Prop {
    const Piece* piece = nullptr;
    bool open = false;

    bool is_shut() const;
    bool is_barrier() const;
  };

  void obey(const Order& order);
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
  mutable std::map<std::tuple<float, float, float>, Floors> floors_;
  int version_ = 0;
};

}  // namespace maniple::conformance
