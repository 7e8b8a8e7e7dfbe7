// Orders, scenery, streaming, hosts and rollbacks in any order, with an audit of each tick.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <optional>
#include <random>
#include <vector>

#include "core/audit.hpp"
#include "core/site.hpp"
#include "maniple/snapshot.hpp"

namespace maniple::test {

/// The seed for one of `count` numbered tests. `--gtest_shuffle --gtest_repeat=N` plays other seeds.
int storm_seed(int number, int count);

class ChangingStorm {
 public:
  explicit ChangingStorm(int seed);
  ChangingStorm(const ChangingStorm&) = delete;
  ChangingStorm& operator=(const ChangingStorm&) = delete;
  virtual ~ChangingStorm() = default;

  /// Blows, lets everything come to rest, and then removes it all.
  void play();

 protected:
  static constexpr float kPatience = 5;  // s

  virtual void call_something();
  /// Gives a new actor its conduct.
  virtual void train(Profile& /*profile*/) {}
  virtual void after_step() {}
  virtual void after_restore() {}
  /// When the calls are over, and every move must come to an end.
  virtual void calm_down() {}

  int below(int limit) { return static_cast<int>(random_() % static_cast<unsigned>(limit)); }
  float between(float low, float high) { return low + (high - low) * static_cast<float>(below(1000)) / 1000; }
  /// Of any kind, and perhaps stale.
  Id anything() { return ids_[random_() % ids_.size()]; }
  Id any_body() { return world.ids().empty() ? Id{} : world.ids()[random_() % world.ids().size()]; }
  /// Mostly one that takes orders.
  Id anyone();
  Mover any_mover() { return static_cast<Mover>(std::max(below(5) - 2, 0)); }
  Vec3 anywhere();
  /// Half the time, where it will matter.
  Vec3 somewhere();

  template <class T>
  static bool note(const Result<T>& result) {
    EXPECT_TRUE(result || !result.error().message.empty());
    return static_cast<bool>(result);
  }
  void keep(const Result<Id>& added) {
    if (note(added)) ids_.push_back(*added);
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
  void answer_something();
  void play_host(Id id);

  int seed_;
  std::mt19937 random_;
  bool is_calm_ = false;  ///< The host has stopped knocking its bodies about.
  int endings_ = 0;
  std::vector<Id> ids_ = {Id{}};
  std::vector<Request> asked_;
  Snapshot snapshot_;
  std::optional<Saved> saved_;
};

}  // namespace maniple::test
