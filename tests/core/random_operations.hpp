// A random-operations test: orders, scenery, streaming, hosts and rollbacks, with an audit of each tick.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <optional>
#include <random>
#include <vector>

#include "core/audit.hpp"
#include "core/test_level.hpp"
#include "maniple/snapshot.hpp"

namespace maniple::test {

/// The seed for one of `count` numbered tests. `--gtest_shuffle --gtest_repeat=N` plays other seeds.
int random_seed_for(int number, int count);

class RandomOperations {
 public:
  explicit RandomOperations(int seed);
  RandomOperations(const RandomOperations&) = delete;
  RandomOperations& operator=(const RandomOperations&) = delete;
  virtual ~RandomOperations() = default;

  /// Makes the random calls, lets everything come to rest, and then removes it all.
  void play();

 protected:
  static constexpr float kPatience = 5;  // s

  virtual void make_random_call();
  /// Chooses a new actor's conduct.
  virtual void choose_conduct(Profile& /*profile*/) {}
  virtual void after_step() {}
  virtual void after_restore() {}
  /// Called after the last random call, when every move must come to an end.
  virtual void stop_autonomy() {}

  int below(int limit) { return static_cast<int>(random_() % static_cast<unsigned>(limit)); }
  float between(float low, float high) { return low + (high - low) * static_cast<float>(below(1000)) / 1000; }
  /// A random id of any kind, which may be stale.
  Id any_id() { return ids_[random_() % ids_.size()]; }
  Id any_body() { return world.ids().empty() ? Id{} : world.ids()[random_() % world.ids().size()]; }
  /// A random id, usually of a unit or a squad that takes orders.
  Id any_actor();
  Mover any_mover() { return static_cast<Mover>(std::max(below(5) - 2, 0)); }
  Vec3 any_point();
  /// A random point, which half the time is beside a body.
  Vec3 any_point_near_body();

  template <class T>
  static bool succeeded(const Result<T>& result) {
    EXPECT_TRUE(result || !result.error().message.empty());
    return static_cast<bool>(result);
  }
  void keep_id(const Result<Id>& added) {
    if (succeeded(added)) ids_.push_back(*added);
  }

  float rate;
  Level level;
  World world;
  Audit audit;

 private:
  struct Saved {
    Audit audit;
    std::vector<Id> ids;
    std::uint64_t hash;
  };

  void maybe_roll_back();
  void step();
  void run(float seconds);
  bool has_orders() const;
  void come_to_rest();
  void remove_everything();
  void add_actor();
  void add_door(const Volume& volume, bool open);
  void add_scenery();
  void change_level();
  void change_actor();
  void give_order();
  void answer_random_request();
  void move_hosted(Id id);

  int seed_;
  std::mt19937 random_;
  bool is_host_steady_ = false;  ///< The host has stopped knocking its bodies about.
  int endings_ = 0;
  std::vector<Id> ids_ = {Id{}};
  std::vector<Request> asked_;
  Snapshot snapshot_;
  std::optional<Saved> saved_;
};

}  // namespace maniple::test
