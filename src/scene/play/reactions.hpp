// Turns events into orders. It sees only what a step has reported, and its orders are given before a later
// step, so no chain of reactions can run within one tick.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "maniple/scene.hpp"

namespace maniple::scene {

/// The value of one field of the event that triggered a reaction.
struct Binding {
  std::string field;
  std::string name;  ///< Empty if it is a point.
  Vec3 point;
};

/// An order that a reaction has yet to give.
struct PendingOrder {
  std::uint64_t tick = 0;
  std::size_t reaction = 0;
  std::size_t order = 0;
  std::vector<Binding> bindings;
};

struct TriggerCount {
  std::uint64_t times = 0;
  bool has_run_away = false;
};

/// For a snapshot. Only reactions that have begun are saved and numbered, as the others may be edited.
/// Snapshots store the members of these structs by name.
struct SavedReactions {
  std::vector<TriggerCount> tallies;
  std::vector<PendingOrder> promises;
};

/// Whether any event up to this tick can have triggered the reaction.
bool has_begun(const Reaction& reaction, const Scene& scene, std::uint64_t tick);

class Reactions {
 public:
  struct Due {
    Order order;
    bool is_resolved = true;  ///< False if it refers to a field that its event did not have.
  };

  /// `scene` must be checked, and outlive this with its reactions unchanged.
  explicit Reactions(const Scene& scene);

  /// Call it after each step. The result is a refusal for each reaction that has just run away.
  std::vector<SceneEvent> trigger(std::span<const SceneEvent> events, const World& world);
  /// In the order of their events, and then of the file.
  std::vector<Due> take_due(std::uint64_t tick);

  SavedReactions save(std::uint64_t tick) const;
  bool fits(const SavedReactions& saved, std::uint64_t tick) const;
  void resume(const SavedReactions& saved, std::uint64_t tick);

 private:
  bool is_triggered(std::size_t index, const SceneEvent& event) const;
  void schedule_orders(std::size_t index, const SceneEvent& event, std::uint64_t tick);
  std::vector<std::size_t> active_at(std::uint64_t tick) const;

  const Scene* scene_;
  std::vector<TriggerCount> counts_;
  std::multimap<std::uint64_t, PendingOrder> pending_;  // By tick. Equal keys keep the order of entry.
};

}  // namespace maniple::scene
