// Which nodes belong to a world, and which of them stands for each of its ids.
#pragma once

#include <maniple/c/base.h>

#include <map>
#include <memory>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

namespace binding {

class Member;

/// The order in which nodes are added to a world, and attended to in each tick.
enum class Stage : std::uint8_t { geometry, scenery, formations, squads, bodies };

inline bool is_named(maniple_id id) { return !maniple_same_id(id, {}); }

/// A node is known in snapshots by a key, which is kept in its thing's user data. A key follows from the
/// node's path, so it is the same in the next run of the game.
using Key = std::uint64_t;

class NodeRegistry {
 public:
  using Ticket = std::pair<Stage, std::uint64_t>;

  /// A list that stays as it is, though a script may change the registry while it is walked.
  struct Members {
    std::shared_ptr<const std::vector<std::shared_ptr<Member>>> list;

    auto begin() const { return list->begin(); }
    auto end() const { return list->end(); }
  };

  /// A node is out of date when it enters.
  Ticket enter(const std::shared_ptr<Member>& member);
  void withdraw(Ticket ticket);
  /// By stage, and then in the order in which they came.
  Members all() const;

  void mark_out_of_date(Ticket ticket) { out_of_date_.insert(ticket); }
  void mark_all_out_of_date() { are_all_out_of_date_ = true; }
  /// The first node that is out of date, in the order of `all`, or null. It is then no longer marked.
  std::shared_ptr<Member> take_out_of_date();

  static Key key_of_path(const std::string& path);
  /// Returns the wanted key, or the next that is free.
  Key claim(Key wanted, const std::shared_ptr<Member>& member);
  void give_up(Key key) { by_key_.erase(key); }
  std::shared_ptr<Member> with_user_data(std::uint64_t user_data) const;

  void bind(maniple_id id, const std::shared_ptr<Member>& member);
  /// The id still leads to its node until `forget_retired`, for the events that are still to come.
  void retire(maniple_id id) { retired_.push_back(id); }
  void forget_retired();
  void forget_ids();
  /// True even if its node has been freed.
  bool is_bound(maniple_id id) const;
  std::shared_ptr<Member> with_id(maniple_id id) const;

 private:
  std::uint64_t arrivals_ = 0;
  std::map<Ticket, std::weak_ptr<Member>> members_;
  mutable Members all_;  ///< Made when it is asked for, and kept until a node comes or goes.
  std::set<Ticket> out_of_date_;
  bool are_all_out_of_date_ = false;
  std::unordered_map<Key, std::weak_ptr<Member>> by_key_;
  std::unordered_map<std::uint64_t, std::weak_ptr<Member>> by_id_;
  std::vector<maniple_id> retired_;
};

}  // namespace binding
